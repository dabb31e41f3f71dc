from dataclasses import replace

import pytest
from contracts import COLUMNS, findings, planned, row, said
from nbtlib import parse_nbt

from hearthwright.checks.contract.inspect import inspect, regions_of
from hearthwright.model.contract import Row

YARD = ("0 63 0 14 63 10 grass_block", "0 64 0 14 72 10 air")
WALL = (*YARD, "7 64 0 7 67 10 bricks")
DOOR = ("7 64 8 oak_door[facing=east,half=lower]", "7 65 8 oak_door[facing=east,half=upper]")
HOUSE = (*WALL, *DOOR)
STAIR = (
    *YARD,
    *(f"{3 + n} {64 + n} 2 oak_stairs[facing=east]" for n in range(3)),
    "6 66 0 9 66 4 oak_planks",
)
ACROSS = row("walkability", "2 64 2", "12 64 2", "yard to garden", line=9)
UPSTAIRS = row("walkability", "1 64 2", "8 67 2")
THE_DOOR = row("doors", "7 64 8", "west", 2)
FLIGHT = row("headroom", "3 64 2", "5 66 2", 2)
FLOOR = row("headroom", "1 64 1", "4 64 4", 2)
MIX = row("block_mix_ratios", "6 64 0", "8 67 10", "bricks, granite", 0.7)
ROAD = (*YARD, "1 63 2 13 63 2 gravel")
TRACK = (*YARD, "1 64 2 5 64 2 rail[shape=east_west]", "6 64 2 rail[shape=ascending_east]")
TRACK += ("7 64 2 7 64 8 stone", "7 65 2 rail[shape=south_west]", "7 65 3 7 65 8 rail[shape=north_south]")
BY_RAIL = row("connectivity", "1 64 3", "7 65 8", "rail")
HILL = (*YARD, "3 64 3 11 65 7 dirt", "5 66 4 9 68 6 stone")
RELIEF = row("silhouette", "0 60 0", "14 90 10", 20, 3)
MIRROR = row("asymmetry", 7, 5, 20, 0.3)
COAST = ("0 63 0 14 63 10 water", "0 63 0 14 63 4 sand")
EDGE = row("edge_irregularity", "0 63 5", "14 63 5", 7)
SEA = ("0 58 0 14 58 4 sand", "0 59 0 14 62 4 water")
WATER = row("water_continuity", "0 62 2", "14 62 2", 15)
CORE = ("0 20 0 12 30 12 stone", "0 20 0 0 30 12 andesite")
FOUNDATION = row("foundation_naturalised", "0 0", "12 12", 22, 28, 3)

KEPT = {
    "a block": (HOUSE, row("acceptance", "7 64 8", "minecraft:oak_door")),
    "some properties": (HOUSE, row("acceptance", " 7  65 8 ", "Oak_Door[half=upper]")),
    "the other column": (HOUSE, Row("acceptance", {"At": "7 64 0", "block": "bricks"})),
    "a Bedrock id": (HOUSE, row("acceptance", "7 64 8", "wooden_door")),
    "Bedrock states": (HOUSE, row("acceptance", "7 65 8", 'wooden_door ["upper_block_bit"=true]')),
    "an old Bedrock id": (("0 0 0 birch_planks",), row("acceptance", "0 0 0", 'planks["wood_type":"birch"]')),
    "a detour through a door": (HOUSE, ACROSS),
    "floor blocks as points": (HOUSE, row("walkability", "2 63 2", "12 63 2")),
    "a stair": (STAIR, UPSTAIRS),
    "a door": (HOUSE, THE_DOOR),
    "a door named by its sill": (HOUSE, row("doors", "7 63 8", "East", 2)),
    "an iron door": ((*WALL, *(step.replace("oak", "iron") for step in DOOR)), THE_DOOR),
    "a carpeted low room": ((*YARD, "0 66 0 6 66 6 stone", "2 64 2 red_carpet"), FLOOR),
    "an open stair": (STAIR, FLIGHT),
    "a mixed wall": ((*WALL, "7 64 0 7 65 10 granite"), MIX),
    "a road": (ROAD, row("connectivity", "1 64 3", "13 64 2", "road")),
    "a road of one block": (ROAD, row("connectivity", "1 64 2", "13 64 2", "gravel")),
    "waypoints": (HOUSE, row("connectivity", "2 64 2", "12 64 2", "6 64 8 > 9 64 8")),
    "a track that climbs and turns": (TRACK, BY_RAIL),
    "a bridge": (
        (*ROAD, "6 62 0 8 63 10 water", "6 63 2 8 63 2 oak_planks"),
        row("connectivity", "1 64 2", "13 64 2", "footbridge"),
    ),
    "a hill": (HILL, RELIEF),
    "a lopsided hill": ((*HILL, "2 64 1 6 69 4 stone", "1 64 5 3 66 8 stone"), MIRROR),
    "a ragged coast": ((*COAST, "5 63 5 9 63 6 sand"), EDGE),
    "deep water": (SEA, WATER),
    "a varied face": ((*CORE, "12 20 0 12 30 12 tuff"), FOUNDATION),
    "a gentle seam": (HILL, row("seam", "0 5", "4 5", 2)),
}
BROKEN = {
    "Expected stone at 7 64 0, but the finished plan has bricks": (
        WALL,
        row("acceptance", "7 64 0", "stone"),
    ),
    "half=lower": (HOUSE, row("acceptance", "7 64 8", "oak_door[half=upper]")),
    "Expected wooden_door": (HOUSE, row("acceptance", "7 64 8", 'wooden_door["upper_block_bit"=true]')),
    'Line 9, "yard to garden": There is no way to walk from 2 64 2 to 12 64 2': (WALL, ACROSS),
    "The stone at 8 65 8 is in the way": ((*HOUSE, "8 65 8 stone"), ACROSS),
    "stone at 7 64 2 stands a whole block high": ((*YARD, "7 64 0 14 64 10 stone"), ACROSS),
    "stone at 4 67 2 is": ((*STAIR, "4 67 2 stone"), UPSTAIRS),
    "cannot walk back": ((*STAIR, "3 64 2 5 66 2 air"), row("walkability", "8 67 2", "1 64 2")),
    "8 67 2 is in mid-air, 3 blocks above the grass_block at 8 63 2": (YARD, UPSTAIRS),
    "7 64 8, only bricks": (WALL, THE_DOOR),
    "not its two matching halves": ((*WALL, DOOR[0]), THE_DOOR),
    "faces east, so it does not lie across": (HOUSE, row("doors", "7 64 8", "north", 1)),
    "east side of the door at 7 64 8 is not clear for 2 blocks: chest at 9 64 8": (
        (*HOUSE, "9 64 8 chest"),
        THE_DOOR,
    ),
    "6 64 8 is in mid-air": ((*HOUSE, "5 60 8 6 63 8 air"), THE_DOOR),
    "stone at 2 65 2 leaves 1 of the 2 blocks": ((*YARD, "2 65 2 stone"), FLOOR),
    "over the oak_stairs at 3 64 2": ((*STAIR, "3 66 2 stone"), FLIGHT),
    "oak_stairs at 2 65 2 leaves 1 of": (
        (*YARD, "0 65 0 6 65 6 oak_stairs", "1 65 1 4 65 1 air", "1 65 2 1 65 4 air"),
        row("headroom", "1 64 1", "4 66 4", 2),
    ),
    "no floor or stair to measure from": (YARD, row("headroom", "1 67 1", "2 68 2", 2)),
    "bricks is 100.0% of the blocks (44 of 44), over the limit of 70%, and there is no granite": (WALL, MIX),
    "not on the road, which ends at 6 64 2": (
        (*ROAD, "7 63 2 dirt"),
        row("connectivity", "1 64 2", "13 64 2", "road"),
    ),
    "no cobblestone within 2 blocks": (ROAD, row("connectivity", "1 64 2", "13 64 2", "cobblestone")),
    "crosses no footbridge": (ROAD, row("connectivity", "1 64 2", "13 64 2", "footbridge")),
    "bricks at 7 65 2 is in the way": (HOUSE, row("connectivity", "2 64 2", "12 64 2", "7 65 2")),
    "as far as the rail at 6 64 2": ((*TRACK, "7 65 2 rail[shape=north_south]"), BY_RAIL),
    "too flat": (YARD, RELIEF),
    "is a mirror image": (HILL, MIRROR),
    "dead straight for 15 blocks, from 0 63 4 to 14 63 4": (COAST, EDGE),
    "air at 6 60 2": ((*SEA, "6 60 2 air"), WATER),
    "2 kinds of block (andesite, stone)": (CORE, FOUNDATION),
    "steps by 3 between the dirt at 4 65 5 and the stone at 5 68 5": (HILL, row("seam", "0 5", "9 5", 2)),
}
UNKNOWN = {
    "no kind of row called 'door'": (YARD, Row("door", {})),
    "`at` is '1 64'": (YARD, row("acceptance", "1 64", "air")),
    "has a block 'brics'": (YARD, row("acceptance", "1 64 1", "brics")),
    "`facing` is 'up'": (HOUSE, row("doors", "7 64 8", "up", 2)),
    "`sample_count` is '99999999'": (YARD, row("silhouette", "0 60 0", "9 70 9", 99999999, 3)),
    "the limit is 4,096": (YARD, row("seam", "0 0", "9000000 0", 1)),
    "partly outside": (YARD, row("headroom", "-9000000 0 -9000000", "9000000 99 9000000", 2)),
    "20 64 1 lies outside the plan, which covers 0 63 0 to 14 72 10": (
        YARD,
        row("acceptance", "20 64 1", "air"),
    ),
    "3 64 3 is never set": ((YARD[0], "0 70 0 stone"), row("acceptance", "3 64 3", "air")),
    "open only if the world happens to be empty there: 2 64 2": ((YARD[0], "0 70 0 stone"), ACROSS),
    "a cell that decides the headroom": ((YARD[0], "0 70 0 stone"), FLOOR),
    "whether a wall, a drop or a path lies to its west: 6 64 8 lies outside": (
        ("7 63 0 14 63 10 stone", "7 64 0 14 67 10 air", *DOOR),
        THE_DOOR,
    ),
    "where 'mill' is": (YARD, row("connectivity", "mill", "1 64 1", "road")),
    "`via` is 'airship'": (YARD, row("connectivity", "2 64 2", "1 64 1", "airship")),
    "a running game": (YARD, row("event_trigger", "block.use", "pull the lever", "block.use", 2)),
}


@pytest.mark.parametrize("case", KEPT)
def test_a_row_that_holds_gives_no_finding(case):
    assert findings(*KEPT[case]) == []


@pytest.mark.parametrize("words", BROKEN)
def test_a_broken_row_says_what_was_found(words):
    message = said(*BROKEN[words])
    assert words in message
    assert "Cannot be checked" not in message


@pytest.mark.parametrize("words", UNKNOWN)
def test_a_row_that_cannot_be_checked_is_an_error(words):
    message = said(*UNKNOWN[words])
    assert message.count("Cannot be checked") == 1
    assert words in message


@pytest.mark.parametrize("junk", ["", "x", "-1", "1 2 3", "9999999 -9999999 3", "1e9", "7 64 8", "3"])
def test_any_cell_may_hold_junk(junk):
    build, origin = planned(*HOUSE)
    for _, good in KEPT.values():
        for column in good.cells:
            rows = [Row(good.table, {**good.cells, column: junk})]
            assert all(finding.remedy for finding in inspect(build, rows, origin).findings)
            assert len(regions_of(rows)) <= 1


@pytest.mark.parametrize("table", COLUMNS)
def test_an_empty_row_is_never_skipped(table):
    assert [(found.rule, found.severity) for found in findings(YARD, row(table))] == [
        (f"contract/{table}", "error")
    ]


def test_an_id_of_both_editions_follows_the_plan():
    steps, stairs = ["0 0 0 cobblestone_stairs"], row("acceptance", "0 0 0", "stone_stairs")
    assert not said(steps, stairs, bedrock=True)
    assert said(steps, stairs, bedrock=False)


def test_sites_take_their_names_from_other_rows():
    named = row("connectivity", "Yard", "the-garden", "walk")
    assert not said(HOUSE, ACROSS, named)
    assert [found.rule for found in findings(WALL, ACROSS, named)][1:] == ["contract/connectivity"]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("front_text.messages.0", "Inn", ""),
        ("front_text.messages[0]", '{"text":"Inn"}', ""),
        ("is_waxed", "1b", ""),
        ("front_text.messages.0", "Pub", "has 'Inn' in"),
        ("is_waxed", "0", "has '1' in"),
        ("back_text.color", "red", "there is no `back_text`"),
    ],
)
def test_block_entity_fields(path, value, words):
    build, origin = planned("5 64 5 oak_sign")
    sign = parse_nbt("""{is_waxed:1b,front_text:{messages:['{"text":"Inn"}']}}""")
    build = replace(build, block_entities={(0, 0, 0): sign})
    found = inspect(build, [row("block_entity_nbt", "5 64 5", path, value)], origin).findings
    assert [words in finding.message for finding in found] == [True] * bool(words)


def test_a_plan_without_a_contract_gets_a_warning():
    build, origin = planned(*YARD)
    report = inspect(build, [row("acceptance", "1 64 1", "air")], origin)
    assert [finding.severity for finding in report.findings] == ["warning"]


def test_regions_hold_what_the_rows_look_at():
    rows = [row("acceptance", "1 2 3", "air"), FLOOR, THE_DOOR, row("doors", "nowhere")]
    assert regions_of(rows) == (((1, 2, 3), (1, 2, 3)), ((1, 63, 1), (4, 67, 4)), ((5, 59, 6), (9, 69, 10)))


TOWN_HALL = (
    "120 63 -340 132 63 -330 grass_block",
    "120 64 -340 132 72 -330 stone_bricks",
    "121 65 -339 131 71 -331 air",
    "126 64 -340 oak_door",
    "123 65 -337 oak_fence",
    "122 71 -338 lantern",
)
ITS_CONTRACT = [
    (row("acceptance", "126 64 -340", "minecraft:oak_door"), None),
    (row("acceptance", "121 65 -339", "minecraft:stone_bricks"), "has air there"),
    (row("walkability", "122 65 -339", "127 65 -334", "front door to living room"), None),
    (row("walkability", "127 65 -334", "127 67 -333", "living room to upstairs via stair"), "mid-air"),
    (row("walkability", "127 67 -333", "130 67 -335", "upstairs to bedroom"), "mid-air"),
    (row("doors", "122 65 -339", "south", 2), "The nearest is the oak_door at 126 64 -340"),
    (row("doors", "127 66 -333", "east", 2), "no door at 127 66 -333"),
    (row("headroom", "126 65 -335", "127 66 -334", 2), None),
    (row("headroom", "127 66 -334", "128 67 -333", 2), "no floor or stair"),
    (
        row("block_mix_ratios", "120 64 -340", "132 72 -330", "stone_bricks,mossy_stone_bricks", 0.7),
        "there is no mossy_stone_bricks",
    ),
    (row("silhouette", "-55 105 -47", "55 130 63", 8, 3), "wholly outside the plan"),
]


@pytest.mark.parametrize(("promise", "words"), ITS_CONTRACT)
def test_the_documented_town_hall_fails_its_own_contract(promise, words):
    message = said(TOWN_HALL, promise)
    assert words in message if words else not message


def test_a_finding_has_the_builds_own_position():
    (found,) = findings(TOWN_HALL, row("doors", "126 64 -340", "south", 2, line=31))
    assert (found.rule, found.position) == ("contract/doors", (6, 1, 0))
    assert found.message.startswith(
        "Line 31: The door is not whole: oak_door at 126 64 -340 and stone_bricks"
    )
