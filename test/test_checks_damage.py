"""Each rule fires at the place of deliberate damage, and none fires on harmless edits."""

from dataclasses import replace

import numpy as np
import pytest
from builds import fill
from test_checks_house import LAMP, LAYOUT, PANE, bed, door, house

from hearthwright.blueprint.document import build_blueprint
from hearthwright.checks.validate import validate
from hearthwright.model.layout import Layout

FLUE = fill((1, 1, 6), (3, 15, 8), "stone_bricks") | fill((2, 2, 7), (2, 15, 7), "air")
HEARTH = FLUE | {(2, 2, 7): "campfire", (3, 2, 7): "air", (3, 3, 7): "air"}
ATTIC = fill((4, 10, 6), (12, 11, 8), "air")

# name: (changes, rule, position or None for any, component)
DAMAGE = {
    "misspelt block": ({(3, 3, 5): "oak_plank"}, "states", (3, 3, 5), "hall"),
    "bad value": ({(12, 2, 4): "smoker[facing=up]"}, "states", (12, 2, 4), "kitchen"),
    "half a door": ({(9, 3, 8): "air"}, "pairs", (9, 2, 8), "hall"),
    "hinges disagree": (
        {(9, 3, 8): "oak_door[facing=east,half=upper,hinge=right]"},
        "pairs",
        (9, 2, 8),
        "hall",
    ),
    "half a bed": ({(11, 6, 8): "air"}, "pairs", (12, 6, 8), "bedroom"),
    "half a chest": ({(12, 6, 4): "chest[type=left]"}, "pairs", (12, 6, 4), "bedroom"),
    "half a peony": ({(1, 2, 1): "peony"}, "pairs", (1, 2, 1), "build"),
    "torch on glass pane": ({(8, 7, 10): "wall_torch[facing=north]"}, "support", (8, 7, 10), "bedroom"),
    "flower on planks": ({(5, 2, 9): "poppy"}, "support", (5, 2, 9), "parlour"),
    "sand in a ceiling": ({(11, 5, 5): "sand"}, "support", (11, 5, 5), "hall"),
    "decaying leaves": ({(1, 2, 1): "oak_leaves"}, "support", (1, 2, 1), "build"),
    "floating blocks": (fill((0, 8, 16), (1, 9, 17), "stone"), "support", (0, 8, 16), "build"),
    "short post": ({(8, 2, 14): "air", (9, 2, 14): "oak_fence"}, "support", (8, 2, 14), "lamp"),
    "post on a slab": ({(8, 2, 14): "oak_slab"}, "support", (8, 2, 14), "lamp"),
    "tread is a full block": ({(6, 3, 4): "oak_planks"}, "reach", (6, 4, 4), "hall"),
    "tread is backwards": ({(7, 4, 4): "oak_stairs[facing=west]"}, "reach", (7, 5, 4), "hall"),
    "stairwell too short": ({(5, 5, 4): "oak_planks"}, "reach", (6, 4, 4), "hall"),
    "iron door": (door((9, 2, 8), "east", "iron_door"), "reach", None, "kitchen"),
    "block on the path": ({(6, 2, 15): "stone"}, "reach", (6, 2, 15), "approach"),
    "puddle on the path": ({(6, 1, 15): "water"}, "reach", (6, 2, 15), "approach"),
    "bed walled in": (
        dict.fromkeys([(10, 6, 8), (11, 6, 7), (12, 6, 7), (11, 6, 9), (12, 6, 9)], "oak_fence"),
        "reach",
        (12, 6, 8),
        "bedroom",
    ),
    "floor fenced off": (fill((10, 2, 7), (12, 2, 7), "barrel"), "reach", (10, 2, 4), "kitchen"),
    "access taken": ({(8, 2, 15): "oak_fence"}, "reach", (8, 2, 15), "lamp"),
    "hole in the floor": ({(6, 5, 7): "air"}, "reach", (6, 5, 7), "bedroom"),
    "furnished attic without a stair": (ATTIC | {(4, 10, 6): "lantern"}, "reach", None, "hall"),
    "loft of planks and slabs without a stair": (
        fill((4, 9, 6), (12, 11, 8), "air")
        | fill((4, 8, 6), (5, 8, 8), "oak_planks")
        | fill((6, 9, 6), (6, 9, 8), "oak_slab")
        | {(8, 8, 7): "air", (8, 6, 9): "lantern", (3, 9, 7): "glowstone"},
        "reach",
        (5, 9, 7),
        "hall",
    ),
    "low lantern": ({(5, 4, 6): "chain", (5, 3, 6): LAMP}, "headroom", (5, 3, 6), "parlour"),
    "low beam": (fill((4, 7, 6), (12, 7, 6), "oak_slab[type=top]"), "headroom", (4, 7, 6), "bedroom"),
    "beam over the stair": ({(7, 6, 4): "oak_log"}, "headroom", (7, 6, 4), "hall"),
    "barrel behind a door": ({(10, 2, 8): "barrel"}, "doors", (10, 2, 8), "hall"),
    "fire behind a door": ({(8, 2, 8): "campfire"}, "doors", (8, 2, 8), "hall"),
    "drop outside the door": ({(6, 1, 12): "air"}, "doors", (6, 2, 12), "hall"),
    "door taken off": (fill((9, 2, 8), (9, 3, 8), "air"), "doors", (9, 2, 8), "hall"),
    "unrecorded door into a wall": (
        door((5, 6, 10), "south") | {(4, 6, 10): "barrel"},
        "doors",
        (5, 6, 11),
        "hall",
    ),
    "window boarded": ({(8, 7, 11): "oak_planks"}, "windows", (8, 7, 11), "hall"),
    "roof against a window": ({(8, 7, 12): "dark_oak_stairs"}, "windows", (8, 7, 12), "hall"),
    "shelves against a window": (fill((11, 2, 10), (11, 4, 10), "bookshelf"), "windows", (11, 4, 10), "hall"),
    "low window hidden": (fill((8, 6, 10), (8, 7, 10), "bookshelf"), "windows", (8, 7, 10), "hall"),
    "sweep filled": ({(9, 5, 14): "oak_planks"}, "clearance", (9, 5, 14), "lamp"),
    "hole in a wall": ({(13, 4, 9): "air"}, "sealed", (13, 4, 9), "kitchen"),
    "slab in a wall": ({(3, 8, 9): "oak_slab"}, "sealed", (3, 8, 9), "bedroom"),
    "pane with one arm": ({(8, 7, 11): "glass_pane[east=true]"}, "sealed", (8, 7, 11), "bedroom"),
    "leaves for a wall": ({(13, 3, 9): "oak_leaves[persistent=true]"}, "sealed", (13, 3, 9), "kitchen"),
    "door hung sideways": (door((6, 2, 11), "east"), "sealed", None, "parlour"),
    "hole in the roof": (fill((5, 9, 9), (5, 12, 9), "air"), "sealed", (5, 9, 9), "bedroom"),
    "flue without a fire": (HEARTH | {(2, 2, 7): "air"}, "sealed", None, "parlour"),
    "bed outdoors": (bed((0, 2, 16)), "sealed", (1, 2, 16), "build"),
    "flood": ({(5, 2, 9): "water"}, "dry", (5, 2, 9), "parlour"),
    "soil": ({(12, 2, 10): "dirt"}, "dry", (12, 2, 10), "kitchen"),
    "turf floor": ({(5, 1, 9): "grass_block"}, "dry", (5, 1, 9), "hall"),
    "dark room": ({(8, 8, 7): "air", (8, 5, 14): "air"}, "light", None, "bedroom"),
    "dim room": (
        {(11, 4, 7): "air", (12, 2, 7): "redstone_torch", (6, 4, 8): "air"},
        "light",
        None,
        "kitchen",
    ),
    "dark path": ({(8, 5, 14): "air", (6, 4, 8): "air"}, "light", None, "approach"),
    "dark entrance": ({(8, 5, 14): "air", (6, 4, 8): "air"}, "light", (6, 2, 12), "hall"),
    "dark attic": (ATTIC, "spawning", (8, 10, 7), "hall"),
    "open fire": ({(5, 2, 9): "fire"}, "fire", (5, 2, 9), "parlour"),
    "lava by the wall": ({(14, 1, 7): "lava"}, "fire", (14, 1, 7), "hall"),
    "no stove": ({(12, 2, 4): "air"}, "furnishing", None, "kitchen"),
    "a staircase is no chair": ({(4, 2, 7): "air"}, "furnishing", None, "parlour"),
    "stove in the next room": ({(12, 2, 4): "air", (8, 2, 6): "smoker"}, "furnishing", None, "kitchen"),
    "stove out of reach": (fill((10, 2, 6), (12, 2, 6), "barrel"), "furnishing", None, "kitchen"),
}

HARMLESS = {
    "rug": fill((5, 2, 6), (7, 2, 10), "red_carpet"),
    "table": {(6, 2, 7): "oak_fence", (6, 3, 7): "oak_pressure_plate"},
    "lantern over furniture": {(12, 3, 5): LAMP, (12, 4, 5): "chain"},
    "beam at the ceiling": fill((4, 8, 6), (12, 8, 6), "oak_log[axis=x]"),
    "door left open": {
        (6, y, 11): f"oak_door[facing=north,half={half},open=true]"
        for y, half in ((2, "lower"), (3, "upper"))
    },
    "window box": {(8, 6, 12): "oak_slab[type=top]", (8, 7, 12): "potted_poppy"},
    "shutter": {(8, 7, 12): "oak_trapdoor[facing=south,open=true]"},
    "cupboard under a tall window": fill((11, 2, 10), (11, 3, 10), "barrel"),
    "wide window": {(7, 7, 11): PANE, (9, 7, 11): PANE},
    "stair backed into a wall": {(3, 8, 9): "oak_stairs[facing=east]"},
    "hearth": HEARTH,
    "slabbed attic": ATTIC | fill((4, 10, 6), (12, 10, 8), "oak_slab"),
    "basin": {(12, 2, 6): "water_cauldron", (10, 2, 4): "stone_stairs[waterlogged=true]"},
    "pond with a boat": fill((0, 1, 14), (2, 1, 16), "water") | {(1, 2, 15): "oak_slab"},
    "tree": fill((1, 2, 17), (1, 4, 17), "oak_log") | fill((0, 5, 16), (2, 5, 18), "oak_leaves"),
    "double chest": {
        (11, 6, 4): "chest[facing=south,type=right]",
        (12, 6, 4): "chest[facing=south,type=left]",
    },
}


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_found_where_it_was_done(name):
    changes, rule, position, component = DAMAGE[name]
    report = validate(house().edited(changes))
    found = [finding for finding in report.findings if finding.rule == rule and finding.severity == "error"]
    assert any(one.component == component and position in (None, one.position) for one in found), (
        report.findings
    )
    assert all(finding.remedy and finding.component and finding.position for finding in report.findings)


@pytest.mark.parametrize("name", HARMLESS)
def test_harmless_edits_pass(name):
    assert validate(house().edited(HARMLESS[name])).findings == ()


@pytest.mark.parametrize(
    "name", ["low beam", "floating blocks", "hole in the roof", "hinges disagree", "bad value", "iron door"]
)
def test_one_cause_is_one_finding_of_its_rule(name):
    changes, rule, *_ = DAMAGE[name]
    assert [finding.rule for finding in validate(house().edited(changes)).findings].count(rule) == 1


def test_each_hole_is_named():
    findings = validate(house().edited({(13, 4, 9): "air", (3, 8, 9): "air"})).findings
    assert [(finding.rule, finding.position) for finding in findings] == [
        ("sealed", (3, 8, 9)),
        ("sealed", (13, 4, 9)),
    ]


def test_a_room_that_can_only_be_dropped_into_is_a_trap():
    build = house().edited(
        fill((9, 2, 8), (9, 3, 8), "oak_planks") | {(11, 5, 5): "air", (11, 2, 5): "barrel"}
    )
    messages = [finding.message for finding in validate(build).findings if finding.component == "kitchen"]
    assert any("cannot get back outside from kitchen" in message for message in messages)


def test_a_dark_passage_that_is_no_room_is_found():
    build = house().edited(DAMAGE["dark room"][0])
    findings = validate(build, layout=replace(LAYOUT, rooms=LAYOUT.rooms[:2], requirements=())).findings
    assert [(finding.rule, finding.position[1]) for finding in findings] == [("light", 6), ("spawning", 6)]


def test_without_an_approach_a_visitor_starts_at_the_edge():
    layout = replace(LAYOUT, approach=())
    moat = fill((1, 1, 1), (15, 1, 17), "water") | fill((2, 1, 2), (14, 1, 16), "stone")
    assert validate(house(), layout=layout).ok
    assert {finding.rule for finding in validate(house().edited(moat), layout=layout).findings} == {"reach"}


def test_an_approach_that_starts_indoors_proves_nothing():
    build = house().edited(fill((6, 2, 11), (6, 3, 11), "oak_planks"))
    (finding,) = validate(build, layout=Layout(rooms=LAYOUT.rooms, approach=((6, 2, 9),))).findings
    assert (finding.rule, finding.component, finding.position) == ("reach", "approach", (6, 2, 9))


def test_unknown_names_are_warnings_in_a_version_newer_than_our_tables():
    report = validate(replace(house().edited({(3, 3, 5): "poplar_planks"}), data_version=9000))
    assert [(finding.rule, finding.severity) for finding in report.findings] == [("states", "warning")]


def test_untouched_ground_carries_what_lies_on_it_but_untouched_air_does_not():
    build = house().edited(fill((0, 0, 0), (16, 0, 18), "air") | {(0, 1, 0): "sand"})
    assert validate(replace(build, untouched=build.map(lambda state: state.name == "air"))).findings == ()
    build = build.edited({(0, 5, 0): "sand"})
    findings = validate(replace(build, untouched=build.map(lambda state: state.name == "air"))).findings
    assert [finding.position for finding in findings] == [(0, 5, 0)]


def test_what_only_the_world_could_hold_is_a_warning():
    steps = [{"op": "fill", "block": "stone", "from": [0, 0, 0], "to": [4, 0, 4]}]
    placed = {
        (1, 1, 1): "torch",
        (7, 0, 7): "poppy",
        (7, 2, 0): "stone",
        (2, 3, 2): "torch",
        (4, 4, 4): "stone",
    }
    steps += [{"op": "set", "block": name, "pos": list(cell)} for cell, name in placed.items()]
    findings = validate(build_blueprint({"steps": steps})).findings
    told = [(each.severity, each.position) for each in findings if each.rule == "support"]
    assert told == [("warning", (2, 3, 2)), ("warning", (4, 4, 4))]


def test_an_unknown_purpose_is_a_note():
    layout = Layout(rooms=(replace(LAYOUT.rooms[0], purposes=("livng",)),))
    (finding,) = validate(house(), layout=layout).findings
    assert (finding.severity, finding.remedy) == ("note", "Did you mean 'living'?")


def test_random_damage_never_breaks_the_validator():
    random = np.random.default_rng(5)
    states = [
        "air",
        "water",
        "ladder",
        "oak_trapdoor",
        "oak_door",
        "red_bed",
        "campfire",
        "vine",
        "mod:thing",
    ]
    for _ in range(8):
        cells = map(tuple, random.integers(house().size, size=(150, 3)).tolist())
        build = house().edited({cell: states[random.integers(len(states))] for cell in cells})
        assert not validate(build).ok
        assert not validate(replace(build, layout=None)).ok
