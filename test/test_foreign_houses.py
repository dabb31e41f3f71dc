"""What the checks say of other people's houses, which have no Layout. Every verdict is model-labelled."""

from collections import Counter
from dataclasses import replace

import pytest
from builds import fill
from example_houses import EXAMPLES, example
from test_checks_house import bed, house

from hearthwright import load, validate
from hearthwright.checks.scene import Scene

# file: (rooms found, warnings by rule). Each warning is true of the blocks unless its comment says otherwise.
HOUSES = {
    # Half plants; a door and a bed beyond an open stairwell; an unlit attic and three unlit voids.
    "cottage_mss_calcite_house": (0, {"pairs": 2, "reach": 2, "doors": 1, "spawning": 4}),
    "cottage_mvs_desert_house": (1, {}),
    # The `mc` houses give doors a mod's `type`, and some keep the old name `grass`.
    "farm_mc_colonial_tavern3": (3, {"states": 2}),
    "farm_mc_nordic_tavern3": (2, {}),
    # Chests in an attic that has no way in.
    "farm_mvs_house": (3, {"reach": 1}),
    "manor_mc_caledonia_residence5": (4, {"states": 1}),
    "manor_mc_colonial_house5": (3, {"states": 2}),
    "manor_mc_medievalspruce_residence5": (3, {"states": 1}),
    "manor_mc_nordic_residence3": (2, {}),
    # Two unlit roof spaces.
    "manor_mvs_azelea_house": (3, {"spawning": 2}),
    # Abandoned: no light is lit on any of its four floors.
    "manor_mvs_tall_house": (4, {"light": 4, "spawning": 1}),
    "organic_mc_shire_house5": (3, {"states": 2}),
    # The hill is hollow and dark behind the walls.
    "organic_mvs_flower_hole": (1, {"spawning": 4}),
    "stilt_mc_nordic_fisherman4": (2, {}),
    # A false alarm: leaves are meant as part of its shell.
    "stilt_mvs_small_swamp_house": (0, {"sealed": 1}),
}


def warnings(build):
    report = validate(build)
    assert report.ok, report.findings
    return Counter(finding.rule for finding in report.findings if finding.severity == "warning")


@pytest.mark.parametrize("name", HOUSES)
def test_a_hand_built_house_passes_with_the_warnings_that_it_earns(shared, name):
    build = load(shared / "craft" / "houses" / f"{name}.nbt")
    assert (len(Scene(build, None).rooms), warnings(build)) == HOUSES[name]


def test_an_unfinished_mansion_has_one_shut_and_unlit_tower(shared):
    assert warnings(load(shared / "files" / "litematic" / "mansion.litematic")) == {"spawning": 1}


VOID = fill((4, 10, 6), (12, 11, 8), "air") | {(8, 10, 7): "torch"}
COUNTER = fill((10, 2, 7), (12, 2, 7), "barrel") | bed((10, 2, 4))

# name: (changes to the plain house, its warnings once the Layout is gone)
HABITS = {
    "a fence for a window": ({(8, 7, 11): "oak_fence[east=true,west=true]"}, {}),
    "scattered leaves": ({(0, 9, 17): "oak_leaves[persistent=true]"}, {}),
    "a torch in a void": (VOID, {}),
    "a chest in a void": (VOID | {(4, 10, 6): "chest"}, {"reach": 1}),
    "a cobweb on the stair": ({(6, 4, 4): "cobweb"}, {}),
    "a counter with a flap": (COUNTER | {(11, 2, 7): "oak_trapdoor[half=top,facing=east]"}, {}),
    "a counter without one": (COUNTER, {"reach": 1}),
    "a wide table": (fill((5, 6, 6), (7, 6, 8), "oak_slab[type=top]") | {(6, 7, 7): "lantern"}, {}),
    "a ditch round the plot": (
        fill((1, 1, 1), (15, 1, 17), "air") | fill((2, 1, 2), (14, 1, 16), "dirt"),
        {},
    ),
    "half a plant": ({(1, 2, 1): "peony"}, {"pairs": 1}),
    "a mod's property": ({(3, 3, 5): "oak_planks[age=1]", (3, 3, 6): "stone[age=2]"}, {"states": 1}),
    "a mod's block": ({(3, 3, 5): "mod:brick"}, {"states": 1}),
    "an old name": ({(1, 2, 1): "grass"}, {"states": 1}),
}


@pytest.mark.parametrize("name", HABITS)
def test_builders_habits_are_not_errors(name):
    changes, expected = HABITS[name]
    assert warnings(replace(house().edited(changes), layout=None)) == expected


@pytest.mark.parametrize("state", ["oak_plank", "smoker[facing=up]"])
def test_a_state_that_no_mod_or_version_explains_is_an_error(state):
    assert not validate(replace(house().edited({(3, 3, 5): state}), layout=None)).ok


def test_an_old_name_is_right_in_an_old_file():
    assert not warnings(replace(house().edited({(1, 2, 1): "grass"}), layout=None, data_version=3120))


def test_our_own_houses_raise_no_alarm_without_their_layouts_and_most_rooms_are_found():
    found = []
    for build in map(example, EXAMPLES):
        bare = replace(build, layout=None)
        assert not warnings(bare), build.name
        floor = {(x, room.y, z) for room in Scene(bare, None).rooms for x, z in room.floor}
        found += [any((x, room.y, z) in floor for x, z in room.floor) for room in build.layout.rooms]
    assert sum(found) > 0.85 * len(found)
