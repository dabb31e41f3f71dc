"""Fire, lava and monsters at the edges of their reach, and floors that nothing carries."""

from dataclasses import replace

import pytest
from builds import built, fill
from test_checks_house import house

from hearthwright import Design, Level, Volume, generate, validate
from hearthwright.architecture.cavities import spawn_proofed
from hearthwright.model.layout import Layout, RoomRecord

YARD = fill((0, 0, 0), (10, 1, 10), "stone")
ETERNAL = {(5, 1, 5): "netherrack", (5, 2, 5): "fire"}
LAVA = {(5, 1, 5): "lava"}

# name: (blocks in a stone yard, whether anything catches)
FIRES = {
    "beside planks": ({(5, 2, 5): "fire", (6, 2, 5): "oak_planks"}, True),
    "two aside": (ETERNAL | {(7, 2, 5): "oak_planks"}, True),
    "three aside": (ETERNAL | {(8, 2, 5): "oak_planks"}, False),
    "two aside, behind stone": (ETERNAL | {(6, 2, 5): "stone", (7, 2, 5): "oak_planks"}, False),
    "five above": (ETERNAL | {(5, 7, 5): "white_wool"}, True),
    "six above": (ETERNAL | {(5, 8, 5): "white_wool"}, False),
    "through a stone lid": (ETERNAL | fill((3, 3, 3), (7, 3, 7), "stone") | {(5, 5, 5): "hay_block"}, True),
    "on stone, where it dies out": ({(5, 2, 5): "fire", (7, 2, 5): "oak_planks"}, False),
    "nether wood": (ETERNAL | {(6, 2, 5): "crimson_planks"}, False),
    "trapdoor": (ETERNAL | {(6, 2, 5): "oak_trapdoor"}, False),
    "waterlogged slab": (ETERNAL | {(6, 2, 5): "oak_slab[waterlogged=true]"}, False),
    "campfire": ({(5, 2, 5): "campfire", (6, 2, 5): "oak_planks"}, False),
    "soul fire": ({(5, 1, 5): "soul_soil", (5, 2, 5): "soul_fire", (6, 2, 5): "oak_planks"}, False),
    "lava level with planks": (LAVA | {(6, 1, 5): "oak_planks"}, True),
    "lava three aside and two below": (LAVA | {(8, 3, 5): "oak_planks"}, True),
    "lava four aside": (LAVA | {(9, 3, 5): "oak_planks"}, False),
    "lava under glass": (LAVA | fill((4, 2, 4), (6, 2, 6), "glass") | {(5, 4, 5): "oak_planks"}, False),
    "lava beside hay": (LAVA | {(6, 2, 5): "hay_block"}, False),
    "lava in a cauldron": ({(5, 2, 5): "lava_cauldron", (6, 2, 5): "oak_planks"}, False),
}

CELL = {(2, 2, 2): "air", (2, 3, 2): "air"}

# name: (hollows in a block of stone, whether a monster can spawn)
HOLLOWS = {
    "two high": (CELL, True),
    "one high": ({(2, 2, 2): "air"}, False),
    "top slab for a floor": (CELL | {(2, 1, 2): "oak_slab[type=top]"}, True),
    "bottom slab for a floor": (CELL | {(2, 1, 2): "oak_slab"}, False),
    "glass floor": (CELL | {(2, 1, 2): "glass"}, False),
    "leaf floor": (CELL | {(2, 1, 2): "oak_leaves[persistent=true]"}, False),
    "carpet": (CELL | {(2, 2, 2): "red_carpet"}, False),
    "button": (CELL | {(2, 2, 2): "oak_button[face=floor]"}, False),
    "water": (CELL | {(2, 2, 2): "water"}, False),
    "cobweb": (CELL | {(2, 2, 2): "cobweb"}, True),
    "one candle": (CELL | {(1, 3, 2): "candle[lit=true]"}, False),
    "trapdoor overhead": (CELL | {(2, 3, 2): "oak_trapdoor[half=top]"}, True),
    "slab overhead": (CELL | {(2, 3, 2): "oak_slab[type=top]"}, False),
    "low, but wide enough for a spider": (
        fill((1, 2, 1), (3, 2, 3), "air") | {(2, 3, 2): "oak_slab[type=top]"},
        True,
    ),
    "open to the sky": (CELL | {(2, 4, 2): "air"}, False),
}


def found(build, rule):
    return [finding for finding in validate(build).findings if finding.rule == rule]


@pytest.mark.parametrize("name", FIRES)
def test_fire_reaches_as_far_as_in_the_game(name):
    blocks, catches = FIRES[name]
    assert len(found(built((11, 10, 11), YARD | blocks), "fire")) == catches


@pytest.mark.parametrize("name", HOLLOWS)
def test_monsters_spawn_where_the_game_lets_them(name):
    blocks, spawns = HOLLOWS[name]
    findings = found(built((5, 5, 5), fill((0, 0, 0), (4, 4, 4), "stone") | blocks), "spawning")
    assert [finding.position for finding in findings] == [(2, 2, 2)] * spawns


def test_the_generator_fills_a_pocket_that_nobody_can_enter():
    hollow = house().edited(fill((4, 10, 6), (12, 11, 8), "air"))
    mended = spawn_proofed(hollow)
    assert not validate(hollow).ok
    assert validate(mended).ok
    assert mended[8, 11, 7].name == "oak_planks"


def test_the_generator_lays_a_rug_in_a_dark_corner_that_can_be_entered():
    dark = house().edited({(8, 8, 7): "air", (8, 5, 14): "air", (5, 2, 6): "red_carpet"})
    (finding,) = found(dark, "spawning")
    mended = spawn_proofed(dark)
    assert not found(mended, "spawning")
    assert mended[finding.position].name == "red_carpet"


@pytest.mark.parametrize(
    ("piers", "carried"), [((0, 10), True), ((1, 9), True), ((0, 8), False), ((5,), False), ((), False)]
)
def test_a_floor_spans_between_posts_but_its_wall_stands_only_two_beyond_them(piers, carried):
    blocks = YARD | fill((0, 6, 4), (10, 6, 5), "oak_planks")
    for x in piers:
        blocks |= fill((x, 2, 4), (x, 5, 5), "oak_fence")
    floor = tuple((x, z) for x in range(11) for z in (4, 5))
    room = RoomRecord(
        name="a", purposes=(), volume="", level=0, y=7, floor=floor, box=((0, 7, 4), (10, 8, 5))
    )
    findings = found(built((11, 10, 11), blocks, layout=Layout(rooms=(room,))), "support")
    assert any(finding.component == "a" and "The floor" in finding.message for finding in findings) != carried


def test_a_deep_overhang_needs_posts_whether_or_not_the_layout_lists_them():
    levels = Level("living"), Level("sleeping", overhang=3, overhang_sides="east")
    build = generate(Design("Jettied", volumes=Volume("hall", levels=levels), attachments=()))
    (propped,) = (part for part in build.layout.components if part.kind == "overhang")
    ground = min(room.y for room in build.layout.rooms) - 1
    cut = build.edited({(x, y, z): "air" for x, top, z in propped.posts for y in range(ground, top + 1)})
    unlisted = replace(build.layout, components=tuple(set(build.layout.components) - {propped}))
    assert validate(build, layout=unlisted).ok
    assert any("blocks out from" in each.message for each in found(replace(cut, layout=unlisted), "support"))
