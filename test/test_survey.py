"""Real ground: what a survey tells, and how a build is seated in it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from servers import served, world_of

from hearthwright import BlockState, Build, Design, Ground, Level, Site, Volume, load, save
from hearthwright.blocks.sides import STEP
from hearthwright.model.boxes import moved
from hearthwright.model.errors import FileError, HearthwrightError
from hearthwright.model.layout import Layout
from hearthwright.sandbox.game import Sandbox
from hearthwright.server import chunks
from hearthwright.server.land.cover import Cover
from hearthwright.server.land.seating import seated
from hearthwright.server.land.survey import Survey, load_survey
from hearthwright.server.patches import Patch
from hearthwright.settlement.document import save_design
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.files.conversion import Conversion
from hearthwright.workshop.live.grounding import checked_in_place, generated_on, on_ground
from hearthwright.workshop.sources import DesignSource, SchematicFile

HUT = Design(
    "Hut",
    volumes=[Volume("hall", width=7, depth=7, levels=[Level(["sleeping"])])],
    site=Site(trees="none", margin=2),
)


def blocks(name, *size):
    return Build(grid=np.ones(size, np.uint16), palette=(BlockState.parse("air"), BlockState.parse(name)))


def cover_of(sandbox, box):
    return Cover(Patch(sandbox.snapshot(box), box[0]))


def plant(sandbox, x, z, wood="oak"):
    sandbox.paste(blocks(f"{wood}_leaves[distance=1]", 5, 2, 5), (x - 2, 68, z - 2))
    sandbox.paste(blocks(f"{wood}_log", 1, 5, 1), (x, 64, z))


def test_a_survey_tells_soil_from_trees_water_and_builds(command, folder, monkeypatch):
    sandbox = Sandbox()
    plant(sandbox, -96, 4)
    sandbox.paste(blocks("water", 2, 3, 2), (-90, 61, 1))
    sandbox.paste(blocks("oak_log", 3, 9, 1), (-84, 64, 2))  # a cabin's wall has no crown
    sandbox.paste(blocks("stone", 1, 2, 1), (-98, 64, 9))
    before = sandbox.snapshot(box := ((-100, 50, 0), (-81, 80, 19)))
    with served(sandbox, monkeypatch):
        code, found = command("survey", "--at", -90, 10, "--size", 20, "--json")
    assert code == 0, found
    assert found["columns"] == {"open": 368, "trees": 25, "water": 4, "built": 3}
    assert found["obstructions"] == [{"x": -84, "z": 2, "width": 3, "depth": 1}]
    assert found["flattest"] == {"x": -89, "y": 63, "z": 11, "side": 16, "rise": 0}
    survey = load_survey(folder / "survey.toon")
    heights = survey.ground.heights
    assert (heights[4, 4], heights[10, 1], survey.ground.water[10, 1], heights[2, 9]) == (63, 60, 3, 65)
    assert survey.summary().items() <= found.items()
    assert (sandbox.snapshot(box).map(str, object) == before.map(str, object)).all()
    assert not sandbox.entities and not chunks.marked(world_of(sandbox))


@pytest.fixture
def saved(folder):
    Survey.of(cover_of(Sandbox(terrain="forest"), ((-30, 55, 10), (25, 95, 59))), "x:y").save(
        path := folder / "survey.toon"
    )
    return path


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("survey_version: 1", "survey_version: 2", "newer"),
        ("survey_version: 1", "plan: 1", "no survey_version"),
        ("heights[50]", "heights[49]", "cannot be read"),
        ("  x: -30", "  x: west", "area/x"),
        ("\n  ..", "\n  .", "one size"),
    ],
)
def test_a_damaged_survey_is_refused(saved, old, new, said):
    saved.write_text(saved.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(FileError, match=said):
        load_survey(saved)


def test_a_design_built_on_a_saved_survey_meets_its_ground(command, saved):
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
    save_design(HUT, design := saved.with_name("hut.json"))
    code, made = command("build", design, "--ground", saved, "--rotate", 270, "--mirror", "x", "--json")
    assert code == 0 and "ground" in {each["rule"] for each in made["findings"]}
    build, survey = load(made["output"]), load_survey(saved)
    turf = np.argwhere(build.map(lambda state: state.name == "grass_block"))

    def fit(shift):
        x, y, z = (turf + made["at"] - build.anchor + shift).T
        return (survey.ground.heights[x + 30, z - 10] == y).mean()

    # Some turf is cut down by the walls, but no other place fits as well.
    assert fit(0) > max(0.8, *map(fit, STEP.values()))


@pytest.mark.parametrize("neighbour", ["oak", "birch"])
def test_a_tree_goes_whole_with_what_hangs_on_it_and_its_neighbour_stays(neighbour):
    sandbox = Sandbox()
    plant(sandbox, 0, 0)
    plant(sandbox, 5, 0, neighbour)
    sandbox.paste(blocks("vine[east=true]", 1, 3, 1), (-3, 66, 0))
    sandbox.paste(blocks("snow", 1, 1, 1), (0, 70, 0))
    cover = cover_of(sandbox, ((-9, 60, -9), (12, 75, 9)))
    seat = seated(Patch(blocks("bricks", 1, 1, 1), (0, 64, 0)), cover)
    sandbox.paste(seat.patch.build, seat.patch.corner)
    after = cover_of(sandbox, cover.patch.box)
    assert (seat.felled, after.logs.sum(), after.leaves[12:].sum(), after.growth.sum()) == (1, 5, 49, 0)
    assert not after.leaves[:11].any()


def test_a_design_meets_a_wooded_slope_and_is_checked_where_it_stands():
    sandbox = Sandbox(terrain="forest")
    world, box = world_of(sandbox), ((-32, 55, 0), (31, 100, 63))
    level = int(cover_of(sandbox, box).ground.heights[41, 30])
    sandbox.paste(blocks("bricks", 1, 3, 1), (9, level, 30))
    before = cover_of(sandbox, box)
    grounded = on_ground(world, DesignSource(HUT), x=0, z=30, conversion=Conversion(rotate=90))
    assert grounded.report.ok and grounded.felled
    sandbox.paste(grounded.build, grounded.corner)
    after = cover_of(sandbox, box)
    trees, count = ndimage.label(before.logs | before.leaves, np.ones((3, 3, 3)))
    same = before.patch.build.map(lambda s: s.name, object) == after.patch.build.map(lambda s: s.name, object)
    left = ndimage.mean(same & (after.logs | after.leaves), trees, range(1, count + 1))
    assert (left < 1).sum() and (left[left < 1] < 0.1).all(), "a tree is whole or gone"
    assert same[before.built].all()
    assert (before.ground.heights == after.ground.heights).mean() > 0.93
    door = moved(grounded.corner, grounded.build.layout.doors[0].position)
    sandbox.paste(blocks("stone", 1, 2, 1), door)
    errors = {each.rule for each in checked_in_place(world, grounded).findings if each.severity == "error"}
    assert "doors" in errors and not errors & {"support", "light", "spawning", "requirements"}


def test_a_plots_rim_does_not_dam_a_real_lake():
    sandbox = Sandbox()
    sandbox.paste(blocks("water", 20, 2, 10), (-10, 62, -10))
    pond = blocks("dirt", 7, 2, 7).edited({(x, 1, z): "water" for x in range(1, 6) for z in range(1, 4)})
    plot = replace(pond, layout=Layout(approach=((3, 2, 6),)))
    seat = seated(Patch(plot, (0, 62, -4)), cover_of(sandbox, ((-10, 55, -10), (9, 70, 9))))
    sandbox.paste(seat.patch.build, seat.patch.corner)
    assert cover_of(sandbox, ((-10, 63, -10), (9, 63, -1))).water.all()


def test_a_schematic_is_set_on_the_ground_and_never_on_a_build(folder):
    sandbox = Sandbox()
    sandbox.paste(blocks("air", 1, 2, 3), (-1, 62, -1))
    save(blocks("bricks", 3, 2, 3), hut := folder / "hut.schem")
    world = world_of(sandbox)
    grounded = on_ground(world, SchematicFile(hut), x=0, z=0)
    sandbox.paste(grounded.build, grounded.corner)
    assert grounded.report.ok and checked_in_place(world, grounded).ok
    assert [sandbox.dimension().get((-1, y, 0)).name for y in (62, 63, 64, 66)] == [
        "dirt",
        "dirt",
        "bricks",
        "air",
    ]
    sandbox.paste(blocks("chest", 1, 1, 1), (40, 64, 0))
    assert "chest at 40 64 0" in on_ground(world, SchematicFile(hut), x=40, z=0).report.findings[-1].message


def test_a_design_is_refused_where_it_would_stand_on_a_build():
    ground = Ground(np.zeros((31, 31)), water=np.zeros((31, 31)), obstacles=np.pad([[True]], 15))
    ground = replace(ground, site=(15, 15))
    with pytest.raises(HearthwrightError, match=r"would stand on a build.* x=115, z=15"):
        generated_on(ground, (100, 0), DesignSource(HUT), 0, Amendments(), Conversion())


def test_there_is_no_survey_of_the_void_or_over_another_file(command, folder, monkeypatch):
    (folder / "plan.toon").write_text("plan:")
    with served(Sandbox(terrain="void"), monkeypatch):
        assert "no ground" in command("survey", "--at", "0,0", "--size", "4x4")[1]
        assert "would be lost" in command("survey", "--at", "0,0", "-o", "plan.toon")[1]
        assert "1 to 128" in command("survey", "--at", "0,0", "--size", "5000")[1]
