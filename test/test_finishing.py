from dataclasses import replace

import numpy as np
import pytest

from hearthwright.blocks.neighbours import kind_of
from hearthwright.blocks.registry import registry
from hearthwright.blocks.rotation import rotated
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.formats.files import load
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.settling import settled
from hearthwright.model.build import Build

CELLS = {
    "here": (1, 0, 1),
    "north": (1, 0, 0),
    "east": (2, 0, 1),
    "south": (1, 0, 2),
    "west": (0, 0, 1),
    "up": (1, 1, 1),
}
WALL = "cobblestone_wall"


def among(here, **neighbours):
    empty = Build(grid=np.zeros((3, 2, 3), np.uint16), palette=(AIR,))
    changes = {CELLS[where]: state for where, state in {"here": here, **neighbours}.items()}
    return finished(empty.edited(changes))[CELLS["here"]]


@pytest.mark.parametrize(
    ("here", "east", "arm"),
    [
        ("glass_pane", "stone", "true"),
        ("glass_pane", "iron_bars", "true"),
        ("glass_pane", WALL, "true"),
        ("glass_pane", "oak_fence", "false"),
        ("glass_pane", "oak_leaves", "false"),
        ("glass_pane[east=true]", "air", "false"),
        ("oak_fence", "spruce_fence", "true"),
        ("oak_fence", "nether_brick_fence", "false"),
        ("oak_fence", "pumpkin", "false"),
        ("oak_fence", "oak_slab", "false"),
        ("oak_fence", "oak_stairs[facing=west]", "true"),
        ("oak_fence", "oak_stairs[facing=east]", "false"),
        ("oak_fence", "oak_fence_gate[facing=north]", "true"),
        ("oak_fence", "oak_fence_gate[facing=east]", "false"),
        ("oak_fence", "grass", "false"),
        (WALL, "glass_pane", "low"),
        (WALL, "oak_fence", "none"),
    ],
)
def test_arms(here, east, arm):
    assert among(here, east=east).get("east") == arm


@pytest.mark.parametrize(
    ("up", "height", "post"),
    [
        ("air", "low", "false"),
        ("stone", "tall", "false"),
        ("oak_slab[type=top]", "low", "false"),
        ("torch", "low", "true"),
        ("lantern", "low", "true"),
        (WALL, "low", "true"),
    ],
)
def test_a_straight_wall_follows_the_block_above(up, height, post):
    wall = among(WALL, east="stone", west="stone", up=up)
    assert (wall.get("east"), wall.get("north"), wall.get("up")) == (height, "none", post)


def test_a_wall_has_a_post_at_an_end_or_corner():
    assert among(WALL).get("up") == among(WALL, east=WALL, north=WALL, up="stone").get("up") == "true"


def test_a_gate_drops_between_walls():
    assert among("oak_fence_gate[facing=north]", east=WALL).get("in_wall") == "true"
    assert among("oak_fence_gate[facing=north,in_wall=true]", north=WALL).get("in_wall") == "false"


@pytest.mark.parametrize(
    ("neighbours", "shape"),
    [
        ({"north": "facing=west"}, "outer_left"),
        ({"north": "facing=east"}, "outer_right"),
        ({"south": "facing=west"}, "inner_left"),
        ({"south": "facing=east"}, "inner_right"),
        ({"north": "facing=west", "south": "facing=east"}, "outer_left"),
        ({"north": "facing=west", "east": "facing=north"}, "straight"),
        ({"south": "facing=west", "west": "facing=north"}, "straight"),
        ({"north": "facing=west,half=top"}, "straight"),
    ],
)
def test_stair_corners(neighbours, shape):
    stairs = {side: f"brick_stairs[{properties}]" for side, properties in neighbours.items()}
    assert among("oak_stairs[facing=north]", **stairs).get("shape") == shape


def jumble():
    turning = [block(name, facing=side) for name in ("oak_stairs", "oak_fence_gate") for side in SIDES]
    palette = (*map(block, ("stone", WALL, "oak_fence", "iron_bars", "air", "mod:thing")), *turning)
    grid = np.random.default_rng(1).integers(len(palette), size=(9, 6, 8)).astype(np.uint16)
    return Build(grid=grid, palette=(*palette, block("gold_block")))


def test_the_palette_is_complete_used_and_ordered():
    build = jumble()
    done = finished(build)
    assert done.palette == (AIR, *sorted(set(done.palette) - {AIR}))
    assert len(np.unique(done.grid)) == len(done.palette)
    assert all(registry().complete(state) == state for state in done.palette)
    assert BlockState("mod:thing") in done.palette
    backwards = replace(build, palette=build.palette[::-1], grid=len(build.palette) - 1 - build.grid)
    for same in finished(backwards), finished(done):
        assert same.palette == done.palette
        assert np.array_equal(same.grid, done.grid)


def test_turning_and_finishing_commute():
    def turn(build):
        palette = tuple(rotated(state, 1) for state in build.palette)
        return replace(build, grid=np.rot90(build.grid, axes=(0, 2)), palette=palette)

    assert np.array_equal(
        finished(turn(jumble())).map(str, object), turn(finished(jumble())).map(str, object)
    )


def test_agrees_with_every_state_that_the_game_saved(shared):
    # The other houses there were converted, with their modded blocks replaced afterwards.
    compared = 0
    for path in sorted(shared.glob("craft/houses/*_m[sv]s_*.nbt")):
        build = load(path)
        shaped = build.map(lambda state: kind_of(state.name))
        assert finished(build).map(str, object)[shaped].tolist() == build.map(str, object)[shaped].tolist()
        compared += shaped.sum()
    assert compared > 1000


@pytest.mark.parametrize(
    ("here", "east", "under", "floods"),
    [
        ("oak_fence", "water", "sand", True),
        ("oak_fence", "water", "air", False),
        ("oak_fence", "stone", "sand", False),
        ("oak_stairs[facing=east]", "water", "sand", False),
    ],
)
def test_a_block_between_two_sources_is_waterlogged(here, east, under, floods):
    empty = Build(grid=np.zeros((3, 2, 1), np.uint16), palette=(AIR,))
    build = empty.edited({(0, 1, 0): "water", (1, 1, 0): here, (2, 1, 0): east, (1, 0, 0): under})
    assert (settled(build)[1, 1, 0].get("waterlogged") == "true") == floods


def test_leaves_count_their_way_to_a_log():
    empty = Build(grid=np.zeros((9, 1, 1), np.uint16), palette=(AIR,))
    hedge = settled(
        empty.edited({(x, 0, 0): "oak_leaves[persistent=true]" if x else "oak_log" for x in range(9)})
    )
    assert [hedge[x, 0, 0].get("distance") for x in range(1, 9)] == list("12345677")
