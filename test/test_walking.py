"""Our movement rules on small courses, and the same courses under prismarine-physics."""

import numpy as np
import pytest
from builds import built, fill
from test_checks_house import LAYOUT, door, house
from walker import walk

from hearthwright.checks.routes import route

UP = "oak_stairs[facing=east]"
START = 0, 1, 0
FLIGHT = {(2, 1, 0): UP, (3, 2, 0): UP} | fill((4, 1, 0), (6, 2, 0), "stone")
LOFT = fill((4, 1, 0), (6, 4, 0), "stone")
LADDER = LOFT | fill((3, 1, 0), (3, 4, 0), "ladder[facing=west]")

# name: (blocks on a stone strip one block wide, the height of its far end, passable there, and back)
COURSES = {
    "level": ({}, 1, True, True),
    "carpet": ({(3, 1, 0): "red_carpet"}, 1, True, True),
    "slab": ({(3, 1, 0): "oak_slab"}, 1, True, True),
    "bed": ({(3, 1, 0): "red_bed"}, 1, True, True),
    "chest": ({(3, 1, 0): "chest"}, 1, False, False),
    "ledge": (fill((3, 1, 0), (6, 1, 0), "stone"), 2, False, True),
    "fence": ({(3, 1, 0): "oak_fence[north=true,south=true]"}, 1, False, False),
    "gate": ({(3, 1, 0): "oak_fence_gate[facing=east]"}, 1, True, True),
    "door": (door((3, 1, 0), "east"), 1, True, True),
    "iron door": (door((3, 1, 0), "east", "iron_door"), 1, False, False),
    "door that opens across the way": (door((3, 1, 0), "north"), 1, False, False),
    "path into a doorway": ({(2, 0, 0): "dirt_path", (3, 3, 0): "stone"}, 1, True, True),
    "slab before a doorway": ({(2, 1, 0): "oak_slab", (3, 3, 0): "stone"}, 1, False, False),
    "carpet in a doorway": ({(3, 1, 0): "red_carpet", (3, 3, 0): "stone"}, 1, True, True),
    "trapdoor overhead": ({(3, 2, 0): "oak_trapdoor[half=top]"}, 1, True, True),
    "slab overhead": ({(3, 2, 0): "oak_slab[type=top]"}, 1, False, False),
    "lantern at the head": ({(3, 2, 0): "lantern[hanging=true]"}, 1, False, False),
    "stairs": (FLIGHT, 3, True, True),
    "three clear over a tread": (FLIGHT | {(2, 5, 0): "stone"}, 3, True, True),
    "two clear over a tread": (FLIGHT | {(2, 4, 0): "stone"}, 3, False, False),
    "backward stair": (FLIGHT | {(3, 2, 0): "oak_stairs[facing=west]"}, 3, False, True),
    "ladder": (LADDER, 5, True, True),
    "ladder that stops short": (LADDER | {(3, 4, 0): "air"}, 5, False, True),
    "ladder that starts high": (LADDER | {(3, 1, 0): "air"}, 5, False, True),
    "hatch": (LADDER | {(3, 4, 0): "oak_trapdoor[facing=west,half=top]"}, 5, True, True),
    "hatch that faces away": (LADDER | {(3, 4, 0): "oak_trapdoor[facing=north,half=top]"}, 5, False, True),
}


def course(blocks):
    return built((7, 9, 1), fill((0, 0, 0), (6, 0, 0), "stone") | blocks)


@pytest.mark.parametrize("name", COURSES)
def test_courses(name):
    blocks, height, there, back = COURSES[name]
    build, end = course(blocks), (6, height, 0)
    assert (route(build, START, end) is not None, route(build, end, START) is not None) == (there, back)


def test_the_physics_player_agrees_on_every_course():
    # The courses lie side by side, so that Node starts once.
    blocks, routes, expected = {}, [], {}
    for number, (name, (own, height, there, back)) in enumerate(COURSES.items()):
        lane = 3 * number
        blocks |= {
            (x, y, lane): state for (x, y, _), state in (fill((0, 0, 0), (6, 0, 0), "stone") | own).items()
        }
        routes += [[(0, 1, lane), (6, height, lane)], [(6, height, lane), (0, 1, lane)]]
        expected |= {f"{name}, there": there, f"{name}, back": back}
    stuck = walk(built((7, 9, 3 * len(COURSES)), blocks), routes)
    assert {name: place is None for name, place in zip(expected, stuck, strict=True)} == expected


@pytest.mark.parametrize(
    "blocks",
    [
        {(3, 0, 0): "water"},
        {(3, 0, 0): "magma_block"},
        {(3, 1, 0): "campfire"},
        {(3, 1, 0): "fire"},
        {(3, 1, 0): "sweet_berry_bush"},
    ],
)
def test_no_route_leads_through_harm_or_over_water(blocks):
    assert route(course(blocks), START, (6, 1, 0)) is None


def test_a_cold_campfire_is_a_step():
    assert route(course({(3, 1, 0): "campfire[lit=false]"}), START, (6, 1, 0))[3] == (3.5, 1 + 7 / 16, 0.5)


@pytest.mark.parametrize(("height", "safe"), [(3, True), (4, False)])
def test_a_drop_of_more_than_three_blocks_is_not_taken(height, safe):
    build = course(fill((4, 1, 0), (6, height, 0), "stone"))
    assert (route(build, (6, height + 1, 0), START) is not None) == safe


def test_a_place_in_the_air_or_outside_has_no_route():
    assert route(course({}), START, (3, 4, 0)) is None
    assert route(course({}), (-1, 1, 0), START) is None


def test_the_physics_player_follows_our_routes_through_the_house():
    gate = LAYOUT.approach[0]
    goals = [(11, 2, 6), (11, 6, 7), (4, 6, 4)]
    routes = [route(house(), *ends) for goal in goals for ends in ((gate, goal), (goal, gate))]
    assert walk(house(), [*routes, LAYOUT.approach, LAYOUT.stairs[0].route]) == [None] * 8


def test_the_physics_player_follows_our_routes_through_clutter():
    random = np.random.default_rng(3)
    things = [
        "oak_slab",
        "oak_fence",
        "chest",
        "red_carpet",
        "lantern",
        "stone",
        UP,
        "oak_stairs[facing=north]",
    ]
    things += ["oak_trapdoor[open=true]", "glass_pane[east=true]", "flower_pot", "anvil"]
    blocks = fill((0, 0, 0), (19, 0, 19), "stone")
    for cell in random.integers((1, 1, 1), (19, 4, 19), size=(330, 3)).tolist():
        blocks[tuple(cell)] = things[random.integers(len(things))]
    build = built((20, 8, 20), blocks)
    places = [(x, 1, z) for x, z in random.integers(20, size=(80, 2)).tolist()]
    routes = [found for ends in zip(places[::2], places[1::2], strict=True) if (found := route(build, *ends))]
    assert len(routes) >= 10
    assert walk(build, routes) == [None] * len(routes)


@pytest.mark.parametrize("top", ["ladder[facing=east]", "oak_trapdoor[facing=east,half=top]"])
def test_the_physics_player_gets_down_a_ladder_that_it_walks_up_to_head_on(top):
    loft = fill((2, 4, 0), (6, 4, 0), "stone") | fill((0, 1, 0), (0, 6, 0), "stone")
    build = course(loft | fill((1, 1, 0), (1, 3, 0), "ladder[facing=east]") | {(1, 4, 0): top})
    ends = (4, 5, 0), (6, 1, 0)
    routes = [route(build, *ends), route(build, *ends[::-1])]
    assert {x for x, y, _ in routes[0] if y > 1 and x < 2} == {1.5 + 3 / 32}
    assert (1.5, 1, 0.5) in routes[0], "it is left at its foot"
    assert walk(build, routes) == [None, None]
