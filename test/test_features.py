"""Site features, judged on whole generated builds."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from builds import component
from scipy import ndimage

from hearthwright import (
    Choice,
    Design,
    DesignError,
    Entrance,
    Feature,
    Join,
    Level,
    Site,
    Volume,
    generate,
    validate,
)
from hearthwright.architecture.site.features.feature import SiteFeature
from hearthwright.architecture.site.features.placement import summed
from hearthwright.architecture.site.features.planning import KINDS
from hearthwright.blocks.kinds import wet
from hearthwright.blocks.light import emission
from hearthwright.design.vocabulary import FEATURES
from hearthwright.geometry.rect import Rect
from hearthwright.model.ground import Ground

FARM = ("well", "windmill", "field", "field", "pen", "woodpile", "cart")
PARK = ("stall", "pool", "garden", "pond", "orchard")
CASTLE = ("moat", "curtain_wall", "well", "field")
SITES = [
    *((FARM, terrain, seed) for seed, terrain in enumerate(("level", "slope", "hill"))),
    *((PARK, terrain, seed) for seed, terrain in enumerate(("level", "slope", "shore", "level"))),
    *((CASTLE, terrain, seed) for seed, terrain in enumerate(("level", "slope", "shore"))),
    (("moat", "pen"), "level", 3),
    *((("jetty",), terrain, seed) for seed, terrain in enumerate(("shore", "water", "shore", "water"))),
]


def design(features, terrain="level", **site):
    return Design(
        "Plot",
        volumes=[Volume("hall", width=11, depth=9)],
        entrance=Entrance(side="south"),
        site=Site(terrain=terrain, features=features, **site),
    )


@cache
def built(features, terrain="level", seed=0):
    return generate(design(features, terrain), seed)


def rect(record):
    (x0, _, z0), (x1, _, z1) = record.box
    return Rect(x0, z0, x1, z1)


def within(build, name, test):
    low, high = component(build, name).box
    return build.map(test)[tuple(slice(a, b + 1) for a, b in zip(low, high, strict=True))]


def extent(mask):
    cells = np.argwhere(mask)
    return sorted((np.ptp(cells, axis=0) + 1)[::2].tolist())


def of_features(build):
    return [record for record in build.layout.components if record.kind in FEATURES]


def test_every_word_has_a_component():
    assert sorted(KINDS) == sorted(FEATURES)
    assert {kind for features, _, _ in SITES for kind in features} == set(FEATURES)


@pytest.mark.parametrize(("features", "terrain", "seed"), SITES)
def test_features_are_built_lit_and_pass_the_checks(features, terrain, seed):
    build = built(features, terrain, seed)
    assert [f.message for f in validate(build).findings if f.severity == "error"] == []
    assert sorted(record.kind for record in of_features(build)) == sorted(features)
    required = {requirement.component for requirement in build.layout.requirements}
    for record in of_features(build):
        assert record.name in required
        assert within(build, record.name, lambda state: emission(state) > 12).any(), record.name


@pytest.mark.parametrize(("features", "terrain", "seed"), SITES)
def test_water_is_held_on_every_side(features, terrain, seed):
    build = built(features, terrain, seed)
    water = np.pad(build.map(wet), 1)
    air = np.pad(build.map(lambda state: state.name == "air"), 1, constant_values=True)
    assert water.any()
    for axis, shift in (0, 1), (0, -1), (2, 1), (2, -1), (1, 1):
        assert not (water & np.roll(air, shift, axis)).any()


@pytest.mark.parametrize(("features", "terrain", "seed"), SITES[:7])
def test_features_leave_room_and_keep_off_the_entrance(features, terrain, seed):
    build = built(features, terrain, seed)
    x, _, z = next(door.position for door in build.layout.doors if door.kind == "entrance")
    hall, rects = rect(component(build, "hall")), [rect(record) for record in of_features(build)]
    for first, second in combinations([hall, *rects], 2):
        assert not first.grown(1).overlap(second)
    for each in rects:
        assert not each.overlap(Rect(x - 2, z, x + 2, z + 99))
        assert each.overlap(hall.grown(20))


def test_the_layout_differs_between_seeds():
    def places(build):
        x, z = rect(component(build, "hall")).center
        return {(r.name, rect(r).x0 - x, rect(r).z0 - z) for r in of_features(build)}

    assert len(places(built(PARK, "level", 0)) & places(built(PARK, "level", 3))) < 3


@pytest.mark.parametrize("side", ["north", "east", "south", "west"])
def test_a_stated_side_is_honoured(side):
    build = built((Feature("windmill", side=side),))
    hall, (x, z) = rect(component(build, "hall")), rect(component(build, "windmill")).center
    past = {"north": hall.z0 - z, "south": z - hall.z1, "west": hall.x0 - x, "east": x - hall.x1}
    assert past[side] >= max(past.values()) - 1 > 0
    assert side != "south" or not hall.x0 <= x <= hall.x1


def test_stated_sizes_and_crops_are_in_the_blocks():
    features = (
        Feature("field", width=12, depth=4, crop="carrots"),
        Feature("field", crop="pumpkins"),
        Feature("pool", width=9, depth=3),
        Feature("pond", width=10, depth=4),
    )
    build = built(features)
    assert validate(build).ok
    assert extent(within(build, "field", lambda state: state.name == "carrots")) == [4, 12]
    assert within(build, "field-2", lambda state: state.name == "pumpkin").any()
    assert extent(within(build, "pool", wet)) == [3, 9]
    assert extent(within(build, "pond", wet)) == [4, 10]
    moist = ndimage.binary_dilation(build.map(wet), np.ones((9, 1, 9), bool))
    assert moist[build.map(lambda state: state.name == "farmland")].all()


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("end", ["least", "most"])
@pytest.mark.parametrize("kind", [kind for kind, maker in KINDS.items() if issubclass(maker, SiteFeature)])
def test_each_kind_builds_at_the_limits_of_its_size(kind, end):
    width, depth = getattr(KINDS[kind].widths, end), getattr(KINDS[kind].depths, end)
    terrain = "water" if kind == "jetty" else "level"
    build = generate(design((Feature(kind, width=width, depth=depth),), terrain, trees="none"), len(end))
    assert [f.message for f in validate(build).findings if f.severity == "error"] == []
    assert rect(component(build, kind)).width * rect(component(build, kind)).depth >= width * depth


def test_choices_reach_the_resolved_design():
    first, second = (f for f in built(FARM).layout.design["site"]["features"] if f["kind"] == "field")
    assert {"side", "width", "depth", "crop"} <= first.keys()
    assert first["crop"] != second["crop"]


def test_the_windmill_is_lower_than_the_house_and_its_sweep_is_checked():
    build = built(FARM)
    mill, hall = component(build, "windmill"), component(build, "hall")
    assert 9 <= mill.box[1][1] - mill.box[0][1] <= 12
    assert mill.box[1][1] <= hall.box[1][1]
    fouled = validate(build.edited({mill.clear[0]: "oak_planks"}))
    assert any(f.rule == "clearance" and f.component == "windmill" for f in fouled.findings)


def test_the_sails_are_their_own_mirror_image():
    sails = within(built(FARM), "windmill", lambda state: state.name == "birch_trapdoor")
    face = sails[ndimage.find_objects(sails.astype(int))[0]].squeeze()
    assert face.shape[0] == face.shape[1] >= 7
    assert np.array_equal(face, face[::-1])
    assert np.array_equal(face, face.T)


@pytest.mark.parametrize(("features", "terrain", "seed"), [SITES[7], SITES[8], SITES[10]])
def test_the_path_crosses_the_moat_between_the_parapets(features, terrain, seed):
    build = built(features, terrain, seed)
    flooded = build.map(wet).any(axis=1)
    over = [place for place in build.layout.approach if flooded[place[::2]]]
    assert len(over) >= 4
    for x, y, z in over:
        assert all(build[x + u, y - 1, z].name.endswith("_slab") for u in (-1, 0, 1))
        assert all(build[x + u, y, z].name != "air" for u in (-2, 2))


def test_a_missing_crop_fails_the_checks():
    build = built((Feature("field", crop="wheat"),))
    wheat = map(tuple, np.argwhere(build.map(lambda state: state.name == "wheat")).tolist())
    findings = validate(build.edited(dict.fromkeys(wheat, "air"))).findings
    assert any(f.rule == "requirements" and f.component == "field" for f in findings)


def test_the_wall_stands_inside_the_moat_and_the_path_crosses_both():
    build = built(CASTLE)
    hall, wall, moat = (rect(component(build, name)) for name in ("hall", "curtain_wall", "moat"))
    assert wall.overlap(hall) == hall
    assert moat.overlap(wall) == wall
    assert wall.overlap(rect(component(build, "well"))) == rect(component(build, "well"))
    assert not wall.overlap(rect(component(build, "field")))
    flooded = build.map(wet).any(axis=1)
    assert any(flooded[x, z] for x, _, z in build.layout.approach)
    assert any(build[x, y + 3, z].name.endswith("_fence") for x, y, z in build.layout.approach)


def test_a_moat_alone_rings_the_house():
    build = built(("moat", "pen"), "level", 3)
    dry, _ = ndimage.label(~build.map(wet).any(axis=1))
    assert dry[rect(component(build, "hall")).center] != dry[0, 0]


def test_the_jetty_stands_on_posts_in_water():
    build = built(("jetty",), "shore", 0)
    jetty = component(build, "jetty")
    assert len(jetty.posts) >= 4
    x, y, z = jetty.access[1]
    assert wet(build[x, y - 2, z])


@pytest.mark.parametrize(
    ("features", "terrain", "words"),
    [
        (("jetty", "pond"), "level", "needs open water"),
        (("moat",), "water", "stands in water"),
        (("moat", "moat"), "level", "only one moat"),
        ((Feature("well", width=7),), "level", "width of 7"),
        ((Feature("curtain_wall", width=12),), "level", "width of 12"),
        ((Feature("pen", crop="wheat"),), "level", "has no crop"),
        ((Feature("moat", side="east"),), "level", "has no side"),
        (("mine:dovecote",), "level", "No component was given for the site feature"),
    ],
)
def test_what_cannot_be_is_refused(features, terrain, words):
    with pytest.raises(DesignError, match=words) as refusal:
        generate(design(features, terrain))
    assert refusal.value.fields[0].startswith("site/features/0")
    assert refusal.value.remedy


def test_a_curtain_wall_rings_a_house_of_any_length():
    hall = Volume("hall", width=27, depth=7, levels=Level())
    wing = Volume("wing", width=19, depth=7, levels=Level(), join=Join("hall", "east"))
    build = generate(Design("Test", volumes=(hall, wing), site=Site(features=("curtain_wall",))))
    assert build.layout.design["site"]["features"][0]["width"] > 48


def test_a_choice_passes_over_sizes_that_cannot_be():
    build = built((Feature("stall", width=Choice(1, 2, 7)),))
    assert build.layout.design["site"]["features"][0]["width"] == 7


def test_obstacles_are_left_alone():
    obstacles = np.zeros((60, 60), bool)
    obstacles[:19] = True
    ground = Ground(np.zeros((60, 60), int), obstacles=obstacles)
    assert validate(generate(design(("pen", "well")), ground=ground)).ok
    with pytest.raises(DesignError, match="no room for the orchard"):
        generate(design(("orchard",)), ground=Ground(np.zeros((25, 25), int)))


def test_a_design_without_features_gets_up_to_two_small_ones():
    chosen = [[record.kind for record in of_features(built(None, "level", seed))] for seed in range(6)]
    assert all(len(kinds) <= 2 for kinds in chosen)
    assert len({kind for kinds in chosen for kind in kinds}) > 1
    assert {kind for kinds in chosen for kind in kinds} <= {"woodpile", "cart", "garden", "well"}
    assert of_features(built(())) == []


def test_summed_adds_up_a_rectangle_of_offsets():
    field = np.random.default_rng(0).integers(9, size=(12, 10))
    assert summed(field, Rect(-2, 1, 1, 3))[5, 4] == field[3:7, 5:8].sum()
