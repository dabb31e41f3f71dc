from dataclasses import replace

import pytest
from contracts import row
from example_houses import example

from hearthwright.blocks.sides import beside
from hearthwright.checks.contract.drafting import contract_of
from hearthwright.checks.contract.inspect import inspect

ORIGIN = (-120, 60, 340)
HOUSE = "brick_townhouse"


def world(cell):
    return " ".join(str(at + low) for at, low in zip(cell, ORIGIN, strict=True))


def broken(changes, *, infer=False):
    """The rows of the sound house that the changed one fails, read back without a Layout."""
    house = example(HOUSE)
    rows = contract_of(replace(house, layout=None) if infer else house, ORIGIN)
    rows = [replace(each, line=number) for number, each in enumerate(rows)]
    found = inspect(replace(house.edited(changes), layout=None), rows, ORIGIN).findings
    return [(rows[int(each.message.replace(",", ":").split(":")[0].split()[1])], each) for each in found]


@pytest.mark.parametrize("infer", [False, True])
@pytest.mark.parametrize("name", [HOUSE, "hillside_burrow", "wizards_tower"])
def test_a_house_keeps_its_contract_without_its_layout(name, infer):
    house = example(name)
    bare = replace(house, layout=None)
    rows = contract_of(bare if infer else house, ORIGIN)
    assert {"acceptance", "walkability", "doors", "headroom", "connectivity"} <= {each.table for each in rows}
    assert inspect(bare, rows, ORIGIN).findings == ()


def test_every_room_door_and_stair_has_a_row():
    layout, rows = example(HOUSE).layout, contract_of(example(HOUSE), ORIGIN)
    notes = {each.cells.get("note") for each in rows}
    assert {f"entrance to {room.name}" for room in layout.rooms} <= notes
    assert {f"up {stair.component}" for stair in layout.stairs} <= notes
    doors = {each.cells["at"] for each in rows if each.table == "doors"}
    assert doors == {world(door.position) for door in layout.doors if door.kind != "opening"}


@pytest.mark.parametrize("infer", [False, True])
@pytest.mark.parametrize("filling", ["air", "stone"])
def test_a_door_that_is_removed_or_walled_up_fails_its_row(filling, infer):
    door = next(door for door in example(HOUSE).layout.doors if door.kind == "inside").position
    failed = broken(dict.fromkeys((door, beside(door, "up")), filling), infer=infer)
    assert [each.cells["at"] for each, _ in failed if each.table == "doors"] == [world(door)]
    assert any(each.table == "walkability" for each, _ in failed) == (filling == "stone")


def test_a_blocked_entrance_fails_the_approach_and_names_the_block():
    door = example(HOUSE).layout.doors[0]
    head = beside(beside(door.position, door.facing), "up")
    failed = broken({head: "gold_block"})
    assert {each.table for each, _ in failed} >= {"doors", "connectivity"}
    assert all(found.position == head for _, found in failed)


@pytest.mark.parametrize("infer", [False, True])
def test_filled_headroom_fails_the_stair(infer):
    head = beside(example(HOUSE).layout.stairs[0].route[2], "up")
    failed = broken({head: "gold_block"}, infer=infer)
    assert {each.table for each, _ in failed} == {"headroom", "walkability"}
    assert {found.position for each, found in failed if each.table == "headroom"} == {head}


def test_sites_take_their_names_from_the_layout():
    house = example(HOUSE)
    named = [row("connectivity", "approach", house.layout.rooms[-1].name, "walk")]
    assert inspect(house, named, ORIGIN).ok
    assert not inspect(replace(house, layout=None), named, ORIGIN).ok
