from functools import cache
from random import Random

import numpy as np
import pytest
from builds import part
from gardens import can_climb_the_hedge, kinds, maze_floor, puzzle, size_of, spills, steps_from

from hearthwright import DesignError, Garden, Ground, Terrain, generate, load, save, validate
from hearthwright.blocks.state import block
from hearthwright.settlement.garden.labyrinth import labyrinth

ELEMENTS = ("parterre", "fountain", "pool", "terrace", "topiary", "allee", "pergola", "gazebo", "bench")
SMALL = Garden(width=21, depth=21)


@cache
def maze(shape):
    size = {"width": 33} if shape == "round" else {"width": 27, "depth": 24}
    return generate(Garden("maze", shape=shape, elements="fountain", **size), 2)


@cache
def formal():
    return generate(Garden(width=28, elements=ELEMENTS, colours="blue", stone="brick"), 1, game="1.20.1")


@cache
def small():
    return generate(SMALL, 0)


def names(build):
    return {state.name for state in build.palette}


def test_stated_elements_colours_and_stone_are_in_the_blocks():
    build = formal()
    assert not validate(build).findings
    assert kinds(build) >= {*ELEMENTS, "gate"}
    assert size_of(part(build, "garden"))[0] == 28
    (x0, _, z0), (x1, _, z1) = part(build, "garden").box
    inside = {build.palette[number].name for number in np.unique(build.grid[x0 : x1 + 1, :, z0 : z1 + 1])}
    assert {"cornflower", "bricks", "water", "lantern"} <= inside
    assert not {"poppy", "rose_bush", "dandelion", "allium"} & inside


def test_each_part_is_promised_a_walk_from_the_gate():
    layout = formal().layout
    assert all(each.access for each in layout.components if each.kind != "garden")
    assert {place for each in layout.components for place in each.access} == set(layout.walks[0].goals)


def test_no_water_spills_and_no_leaf_decays():
    for build in formal(), maze("round"):
        assert "water" in names(build) and not spills(build)
        assert all(state.get("persistent") != "false" for state in build.palette)


def test_what_is_not_wanted_is_left_out():
    build = generate(Garden(width=23, depth=45, without=("fountain", "pool", "terrace", "bench")), 0)
    assert "water" not in names(build)
    assert not kinds(build) & {"terrace", "bench"}


def test_seeds_differ_in_layout():
    builds = [generate(Garden(width=23, depth=49), seed) for seed in range(3)]
    assert len({tuple((each.kind, each.box) for each in build.layout.components) for build in builds}) == 3


def test_a_seed_gives_the_same_blocks_again():
    again = generate(SMALL, 0)
    assert np.array_equal(small().grid, again.grid) and small().palette == again.palette


def test_without_its_lights_the_walks_are_dark():
    build = small()
    lights = np.argwhere(build.map(lambda state: state.name.endswith(("lantern", "froglight"))))
    dark = build.edited({tuple(cell): block("stone") for cell in lights.tolist()})
    assert validate(build).ok
    assert any(found.rule == "walks" and "dark" in found.message for found in validate(dark).findings)


@pytest.mark.parametrize("shape", ["square", "round"])
def test_a_maze_is_a_puzzle_with_no_short_cut(shape):
    build = maze(shape)
    assert validate(build).ok
    assert size_of(part(build, "maze")) == {"square": (27, 24), "round": (33, 33)}[shape]
    steps, straight, false_turnings = puzzle(build)
    assert steps >= 4 * straight and false_turnings >= 2
    clear, _, _ = maze_floor(build)
    a, b, c, d = clear[:-1, :-1], clear[1:, 1:], clear[1:, :-1], clear[:-1, 1:]
    assert not ((a == b) & (c == d) & (a != c)).any(), "two hedges meet only at their corners"
    assert not can_climb_the_hedge(build)


def test_a_stool_would_be_a_way_onto_the_hedge():
    build = maze("square")
    x, y, z = part(build, "maze").access[0]
    stone = block("stone")
    assert can_climb_the_hedge(build.edited({(x, y, z - 1): stone, (x, y + 1, z - 2): stone}))


def test_a_saved_maze_that_is_walled_off_fails(tmp_path):
    save(maze("square"), tmp_path / "maze.litematic")
    build = load(tmp_path / "maze.litematic")
    assert validate(build).ok
    clear, entrance, goal = maze_floor(build)
    inwards = steps_from(clear, entrance)
    (x0, y, z0), _ = part(build, "maze").box
    halfway = np.argwhere(inwards == inwards[goal] // 2).tolist()
    hedge = block("oak_leaves", persistent=True)
    walled = build.edited({(x0 + x, y + up, z0 + z): hedge for x, z in halfway for up in (1, 2, 3)})
    failed = {(found.rule, found.component) for found in validate(walled).findings}
    assert ("walks", "the way through the maze") in failed


@pytest.mark.parametrize(("shape", "size"), [("square", 23), ("square", 30), ("round", 34), ("round", 39)])
def test_seeds_give_different_mazes_that_can_all_be_solved(shape, size):
    plans = [labyrinth((size, size), shape, Random(seed)) for seed in range(4)]
    assert all(plan.ways[plan.centre] for plan in plans)
    assert len({plan.hedge.tobytes() for plan in plans}) == len(plans)


def test_it_is_terraced_into_a_slope_with_its_gate_downhill_and_keeps_off_obstacles():
    x, z = np.indices((58, 40))
    ground = Ground(60 + x // 5, obstacles=z < 8)
    build = generate(Garden(width=48, depth=25), 0, ground=ground)
    assert validate(build).ok and "terrace" in kinds(build) and not spills(build)
    assert size_of(part(build, "garden")) == (48, 25)
    assert build.ground_corner[2] >= 8
    start = np.add(build.layout.walks[0].start, build.ground_corner)
    assert start[0] < 8 and start[1] == ground.heights[start[0], start[2]] + 1


def test_it_stands_on_a_terrain_and_faces_as_told():
    terrain = Terrain("hills", water="none", width=48, depth=48, planting="none")
    build = generate(Garden(width=21, depth=23, facing="east", terrain=terrain), 0)
    assert validate(build).ok
    assert part(build, "gate").box[0][0] == part(build, "garden").box[1][0]


def test_the_size_that_a_refusal_offers_is_enough():
    elements = ("fountain", "pool", "gazebo")
    with pytest.raises(DesignError) as caught:
        generate(Garden(width=21, depth=21, elements=elements), 0)
    assert "21 wide and 41 deep" in caught.value.remedy
    assert kinds(generate(Garden(width=21, depth=41, elements=elements), 0)) >= set(elements)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"width": 500}, "128"),
        ({"elements": "fontain"}, "fountain"),
        ({"elements": "pool", "without": "pool"}, "both wanted and not"),
        ({"shape": "round"}, "Only a maze"),
        ({"kind": "maze", "elements": "parterre"}, "no parterre"),
        ({"kind": "maze", "elements": ("pool", "gazebo")}, "only one"),
        ({"kind": "maze", "shape": "round", "width": 40, "depth": 50}, "as wide as"),
        ({"kind": "maze", "shape": "round", "width": 25}, "33"),
    ],
)
def test_refusals_say_why(fields, said):
    with pytest.raises(DesignError) as caught:
        generate(Garden(**fields), 0)
    assert said in f"{caught.value.message} {caught.value.remedy}"


@pytest.mark.parametrize("size, water", [(20, 0), (40, 3)])
def test_ground_that_is_too_small_or_flooded_is_refused(size, water):
    ground = Ground(np.full((size, size), 60), water=np.full((size, size), water))
    with pytest.raises(DesignError, match="dry land"):
        generate(SMALL, 0, ground=ground)
