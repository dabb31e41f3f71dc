"""Builds as plans, and back."""

from dataclasses import replace

import nbtlib
import numpy as np
import pytest
import toon_format
from example_houses import example
from sweep_plans import AT, as_bedrock_holds_it, differences, saved, with_doors_blocked

from hearthwright import load
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blocks.support import needs
from hearthwright.blueprint.plans.cells import point_of
from hearthwright.blueprint.plans.reading import load_plan
from hearthwright.blueprint.plans.writing import write_plan
from hearthwright.formats.writing import Options
from hearthwright.geometry.masks import cells_of
from hearthwright.model.boxes import between, moved
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError


def solid(size, block="stone", **more):
    return Build(grid=np.ones(size, np.uint16), palette=(AIR, BlockState.parse(block)), **more)


def document(build, **options):
    return toon_format.decode(write_plan(build, Options(at=AT, **options)).content)


@pytest.mark.parametrize("bedrock", [False, True])
@pytest.mark.parametrize("name", ["stone_cottage", "stilt_water_cabin"])
def test_a_house_comes_back_and_keeps_its_contract(folder, name, bedrock):
    build = example(name)
    plan = load_plan(saved(build, folder, bedrock))
    assert not differences(as_bedrock_holds_it(build) if bedrock else build, plan.build)
    assert (plan.at, plan.build.anchor, plan.bedrock) == (AT, build.anchor, bedrock)
    assert {row.table for row in plan.contract} >= {"acceptance", "walkability", "doors", "headroom"}
    assert plan.inspect().ok
    assert "contract/walkability" in {each.rule for each in plan.inspect(with_doors_blocked(plan)).findings}


@pytest.mark.parametrize("bedrock", [False, True])
def test_no_step_undoes_another_or_comes_before_its_support(folder, bedrock):
    build = example("stilt_water_cabin")
    plan = toon_format.decode(saved(build, folder, bedrock).read_bytes())
    origin, placed_by = between(build.anchor, AT), np.full(build.size, -1)
    for number, step in enumerate(plan["steps"]):
        low, cells = between(origin, point_of(step["a"], "a")), np.zeros(build.size, bool)
        if step["block"] == "minecraft:air":
            assert step["phase"] == 1
        elif step["op"] == "place-structure":
            part = load(next(folder.glob(step["block"].removeprefix("mcb:") + ".*")))
            cells[tuple(map(slice, low, moved(low, part.size)))] = part.map(lambda state: state != AIR)
        elif step["op"] in ("fill", "set"):
            high = between(origin, point_of(step["b"] or step["a"], "b"))
            cells[tuple(map(slice, low, moved(high, (1, 1, 1))))] = True
        assert (placed_by[cells] == -1).all()
        placed_by[cells] = number
    assert ((placed_by >= 0) == build.map(lambda state: state != AIR)).all()
    for cell in cells_of(build.map(lambda state: bool(needs(state)))):
        for need in needs(build[cell]):
            holders = [moved(cell, by) for by, holds in need.options if holds(build[moved(cell, by)])]
            assert min(placed_by[holder] for holder in holders) <= placed_by[cell]


def test_repeats_become_one_structure_only_where_that_saves_steps():
    def posts(count):
        blocks = "cobblestone", "oak_log", "oak_fence", "lantern"
        changes = {(3 * n, y, 0): block for n in range(count) for y, block in enumerate(blocks)}
        return document(solid((3 * count, 4, 1), "air").edited(changes))

    plan = posts(5)
    (blueprint,) = plan["blueprints"]
    assert [step["block"] for step in plan["steps"] if step["phase"] > 1] == [blueprint["structure"]] * 5
    assert blueprint["structure"] == f"mcb:unnamed_{blueprint['element']}"
    assert "blueprints" not in posts(2)


def test_large_fills_are_split():
    plan = document(solid((50, 30, 50)))
    corners = np.array([[point_of(step[key], key) for key in "ab"] for step in plan["steps"]])
    volumes = (corners[:, 1] - corners[:, 0] + 1).prod(axis=1)
    assert volumes.max() <= 32768 and volumes.sum() == 75000
    assert plan["materials"] == [{"role": "shell", "block": "minecraft:stone", "count": 75000}]


@pytest.mark.parametrize("game", ["1.21.1", "26.1"])
def test_text_stays_text_and_entities_keep_their_places(folder, game):
    words = 'Zoë\'s "hut", §4\\ \nsteps[1]{op,note}:\n  run,say hello\n```'
    frame = {"id": "minecraft:item_frame", "Pos": [0.5, 0.5, 0.03125], "Facing": nbtlib.Byte(3)}
    build = solid(
        (1, 1, 1),
        "barrel[facing=up,open=false]",
        name=words,
        block_entities={(0, 0, 0): {"Lock": words}},
        entities=(frame,),
        data_version=registry(game).data_version,
    )
    plan = load_plan(saved(build, folder))
    assert (plan.build.name, plan.raw, plan.build.entities) == (words, (), (frame,))
    assert not differences(build, plan.build) and plan.build.data_version == build.data_version


def test_equal_builds_give_equal_bytes():
    build = example("stone_cottage")
    backwards = (len(build.palette) - build.grid) % len(build.palette)
    other = replace(build, grid=backwards.astype(np.uint16), palette=(AIR, *build.palette[:0:-1]))
    assert write_plan(build, Options(at=AT)) == write_plan(replace(build), Options(at=AT))
    assert document(other)["materials"] == document(build)["materials"]


@pytest.mark.parametrize(
    ("at", "words"), [(None, "--at"), ((0, 311, 0), "-64 to 310"), ((0, -65, 0), "-64 to 310")]
)
def test_a_plan_needs_a_place_in_the_world(at, words):
    with pytest.raises(FileError, match=words):
        write_plan(solid((1, 10, 1)), Options(at=at))


def test_an_old_games_grass_is_not_taken_for_bedrocks(folder):
    build = solid((1, 1, 1), "grass", data_version=registry("1.20.1").data_version)
    assert load_plan(saved(build, folder)).build[0, 0, 0].name == "grass"


def test_a_state_that_the_game_would_reject_is_refused():
    with pytest.raises(FileError, match="cannot have north_east"):
        document(solid((1, 1, 1), "oak_fence[north_east=true]"))
