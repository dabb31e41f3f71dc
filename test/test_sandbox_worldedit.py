"""The sandbox's WorldEdit answers and builds as the plugin does."""

import nbtlib
import pytest

from hearthwright.blocks.state import BlockState
from hearthwright.sandbox.tags import Filter
from hearthwright.sandbox.world import NETHER, Dimension
from hearthwright.sandbox.worldedit import WorldEdit

SKY = (-12, 80, -12), (12, 120, 12)
STONE = Filter("stone")


@pytest.fixture
def world():
    return Dimension()


@pytest.fixture
def editor(world):
    editor = WorldEdit({world.name: world, NETHER: Dimension(NETHER)})
    for command in "/world world", "/pos1 0,100,0", "/pos2 3,102,3":
        assert "set" in editor.run(command).lower()
    return editor


@pytest.mark.parametrize(
    ("platform", "game", "works", "unknown"),
    [
        ("paper", "1.21.4", "/world world", "//world world"),
        ("paper", "1.21.8", "//world world", "/world world"),
        ("fabric", "1.21.1", "//world world_minecraft:overworld", "/world world_minecraft:overworld"),
    ],
)
def test_each_platform_has_its_slashes_and_world_names(platform, game, works, unknown):
    editor = WorldEdit({"minecraft:overworld": Dimension(game=game)}, platform=platform)
    assert editor.run("worldedit version").startswith("WorldEdit version 7.")
    assert editor.run(unknown) is editor.run("//version") is editor.run("fill 0 0 0 1 1 1 air") is None
    assert editor.run(works.split()[0].replace("world", "set stone")).startswith(
        "You need to provide a world"
    )
    assert "Not a valid world" in editor.run(works + "x")
    assert editor.run(works).startswith("Set the world override to world")


@pytest.mark.parametrize(
    ("shape", "cells"),
    [
        ("cyl", (9, 37, 97, 349)),
        ("hcyl", (8, 16, 28, 56)),
        ("sphere", (19, 179, 739, 4945)),
        ("hsphere", (18, 98, 278, 1082)),
        ("pyramid", (1, 35, 165, 1330)),
        ("hpyramid", (1, 25, 81, 361)),
    ],
)
def test_shapes_have_worldedits_cells(world, editor, shape, cells):
    assert "created" not in editor.run(f"/{shape} stone 3")
    assert editor.run("/placement pos1") == "Now placing at pos #1.\n"
    for size, count in zip((1, 3, 5, 10), cells, strict=True):
        editor.run(f"/{shape} stone {size}")
        assert world.count(SKY, STONE) == count
        assert editor.run("/undo") == "Undid 1 available edits.\n"


def test_edits_can_be_counted_undone_and_redone(world, editor):
    world.set((1, 100, 1), BlockState("chest"), nbtlib.parse_nbt('{Items:[{id:"apple"}]}'))
    assert editor.run("/set stone") == "Operation completed (48 blocks affected).\n"
    assert editor.run("/walls oak_log[axis=x]") == "36 blocks have been changed.\n"
    assert editor.run("/replace stone 50%glass,50%dirt") == "12 blocks have been replaced.\n"
    assert editor.run("/count glass,dirt") == editor.run("/count !##logs") == "Counted: 12\n"
    assert editor.run("/undo 9") == "Undid 3 available edits.\n"
    assert world.block_data((1, 100, 1))["Items"][0]["id"] == "minecraft:apple"
    assert editor.run("/undo") == "Nothing left to undo.\n"
    assert editor.run("/redo") == "Redid 1 available edits.\n"
    assert (world.count(SKY, STONE), world.drops) == (48, [])


def test_history_holds_fifteen_edits(editor):
    for _ in range(20):
        editor.run("/set stone")
    assert editor.run("/undo 20") == "Undid 15 available edits.\n"


def test_an_edit_updates_its_neighbours(world, editor):
    world.set((4, 100, 0), BlockState("oak_fence"))
    editor.run("/set sand")
    assert world.get((4, 100, 0)).get("west") == "true"
    world.tick(10)
    assert world.height(0, 0) == 67


@pytest.mark.parametrize(
    ("commands", "reply"),
    [
        (["/pos1 0,100,0"], "Position already set."),
        (["/set stoen"], "Block name 'stoen' was not recognized."),
        (["/set stone[axis=x]"], "Unknown property 'axis' for block 'minecraft:stone'"),
        (["/desel", "/set stone"], "Make a region selection first."),
        (["/world world_nether", "/set stone"], "Make a region selection first."),
        (["/pos2 1,two,3"], "Number expected"),
        (["/pos2 4000,100,4000", "/set stone"], "Max blocks changed"),
    ],
)
def test_a_refused_command_changes_nothing(world, editor, commands, reply):
    assert [editor.run(command) for command in commands][-1].startswith(reply)
    assert world.count(SKY, STONE) == 0


def test_an_edit_past_the_limit_is_left_half_done(world, editor):
    editor.run("/limit 10")
    assert editor.run("/set stone") == "Max blocks changed in an operation reached (10).\n"
    assert world.count(SKY, STONE) == 10


def test_it_can_be_made_to_throttle_and_to_fail(world, editor):
    editor.faults.throttle_every, editor.faults.fail_after = 2, 2
    replies = [editor.run(f"/set {block}").split()[:3] for block in ("dirt", "glass", "stone", "glass")]
    assert [words[2] for words in replies] == ["(48", "sending", "(48", "not"]
    assert world.count(SKY, STONE) == 48
