"""`hearthwright clear`, against a sandbox."""

import io
import json
from dataclasses import replace

import nbtlib
import numpy as np
import pytest
from servers import served, world_of
from test_writers import made, meddled, sent

from hearthwright import HearthwrightError, save
from hearthwright.cli.commands import main
from hearthwright.sandbox.faults import Faults
from hearthwright.sandbox.game import Sandbox
from hearthwright.workshop.live.clearing import clear_region
from hearthwright.workshop.live.placing import place
from hearthwright.workshop.live.restoring import restore_all
from hearthwright.workshop.live.undoing import undo
from hearthwright.workshop.sources import SchematicFile

LOW, HIGH = (-3, 64, -3), (4, 68, 4)
AROUND = (-6, 58, -6), (7, 72, 7)
REGION = "--from", "4", "68", "-3", "--to", "-3", "64", "4"
RIG = {
    (0, 0, 0): "obsidian",
    (0, 1, 0): "lantern",
    (2, 0, 2): "stone",
    (2, 0, 3): "cherry_wall_sign[facing=south]",
    (4, 0, 0): "bamboo_sign",
    (5, 2, 5): "oak_log",
    (5, 1, 5): "oak_hanging_sign",
    (7, 0, 7): "chest",
    (6, 0, 2): "oak_door[half=lower]",
    (6, 1, 2): "oak_door[half=upper]",
}


@pytest.fixture
def sandbox():
    sandbox, items = Sandbox(), [{"Slot": nbtlib.Byte(0), "id": "minecraft:diamond", "count": 3}]
    sandbox.paste(made((8, 5, 8), RIG, block_entities={(7, 0, 7): {"Items": items}}), LOW)
    return sandbox


def names(sandbox, box=(LOW, HIGH)):
    return set(sandbox.snapshot(box).map(lambda state: state.name, object).flat) - {"air"}


def picture(sandbox):
    build = sandbox.snapshot(AROUND)
    return build.map(str, object).tolist(), build.block_entities


def writes(sandbox):
    return sent(sandbox, "fill ", "setblock ")


def command(capsys, *words):
    code = main(["clear", *words, "--json"])
    return code, json.loads(capsys.readouterr().out)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_wipe_goes_in_tiles_drops_nothing_and_is_undone(sandbox):
    sandbox.run("gamerule commandModificationBlockLimit 64")
    before, world = picture(sandbox), world_of(sandbox)
    cleared = clear_region(world, HIGH, LOW)
    assert cleared.ok
    assert sum(cleared.removed.values()) == len(RIG)
    assert names(sandbox) == set()
    assert len(writes(sandbox)) == 5
    assert clear_region(world, LOW, HIGH).id is None
    assert undo(world, cleared.id).ok
    assert picture(sandbox) == before
    assert not sandbox.drops


@pytest.mark.parametrize(
    ("blocks", "gone"),
    [
        (["signs"], {"cherry_wall_sign", "bamboo_sign", "oak_hanging_sign"}),
        (["Wellbores", "#logs"], {"obsidian", "lantern", "oak_log", "oak_hanging_sign"}),
        (["minecraft:chest", "oak_door[half=upper]", "stone_slab"], {"chest", "oak_door"}),
    ],
)
def test_chosen_blocks_go_with_what_they_hold_and_nothing_else(sandbox, blocks, gone):
    before, all_names, world = picture(sandbox), names(sandbox), world_of(sandbox)
    foreseen = clear_region(world, LOW, HIGH, blocks=blocks, dry_run=True)
    assert not writes(sandbox)
    cleared = clear_region(world, LOW, HIGH, blocks=blocks)
    assert cleared.ok
    assert cleared.removed == foreseen.removed
    assert set(cleared.removed) == gone == all_names - names(sandbox)
    assert not sandbox.drops
    if "chest" in gone:
        assert undo(world).ok
        assert picture(sandbox) == before


def test_a_block_that_will_not_go_is_listed_and_the_others_go(sandbox):
    world = meddled(
        sandbox, lambda c: "That position is not loaded" if c.startswith("setblock 4 64 4") else None
    )
    cleared = clear_region(world, LOW, HIGH, blocks=["all"])
    assert not cleared.ok
    assert (cleared.remaining, cleared.remaining_at) == ({"chest": 1}, ((4, 64, 4),))
    assert cleared.failures[0].command.startswith("setblock 4 64 4")
    assert "obsidian" in set(cleared.removed) - names(sandbox)


def test_a_wipe_survives_dropped_commands(sandbox):
    sandbox.faults = Faults(drop=15)
    assert clear_region(world_of(sandbox), LOW, HIGH).ok
    assert sandbox.faults.struck
    assert names(sandbox) == set()


def test_a_player_on_top_is_not_dropped_into_the_void():
    sandbox = Sandbox(terrain="void")
    sandbox.paste(made((16, 1, 16), fill="stone"), (-8, 68, -8))
    player = sandbox.join("Alex", (0.5, 69, 0.5))
    with pytest.raises(HearthwrightError, match=r"Alex .* would fall"):
        clear_region(world_of(sandbox), LOW, HIGH)
    assert not writes(sandbox)
    assert clear_region(world_of(sandbox), LOW, HIGH, move_players=True).ok
    below = tuple(int(at) for at in np.floor(player.position) - (0, 1, 0))
    assert names(sandbox, (below, below)) == {"stone"}


def test_a_frame_that_would_drop_stops_the_wipe(sandbox):
    frame = {"id": "minecraft:item_frame", "Pos": [0.5, 0.5, 0.97], "Facing": nbtlib.Byte(2)}
    sandbox.paste(replace(made((1, 1, 1)), entities=(frame,)), (-1, 64, -2))
    with pytest.raises(HearthwrightError, match="would drop"):
        clear_region(world_of(sandbox), LOW, HIGH)
    assert not writes(sandbox)


def test_the_floor_of_the_world_stays():
    sandbox = Sandbox()
    cleared = clear_region(world_of(sandbox), (0, -90, 0), (1, -60, 1))
    assert (cleared.ok, cleared.low) == (True, (0, -63, 0))
    assert names(sandbox, ((0, -64, 0), (1, -60, 1))) == {"bedrock"}


def test_repair_fills_only_air_by_the_default_layers_and_skips_a_full_one():
    sandbox, box = Sandbox(), ((0, 48, 0), (2, 72, 2))
    sandbox.paste(made((1, 2, 1), {(0, 0, 0): "cave_air"}), (1, 55, 1))
    sandbox.paste(made((1, 1, 1), fill="gold_block"), (0, 64, 0))
    cleared = clear_region(world_of(sandbox), *box, blocks=(), repair_terrain=True)
    assert cleared.ok
    assert [(each.block, each.bottom, each.top, each.air, each.filled) for each in cleared.layers] == [
        ("stone", 48, 49, 0, 0),
        ("dirt", 50, 60, 2, 2),
        ("grass_block", 61, 70, 62, 62),
    ]
    assert [command.split()[-2] for command in writes(sandbox)] == ["minecraft:dirt", "minecraft:grass_block"]
    assert "gold_block" in names(sandbox, box)
    assert names(sandbox, ((0, 71, 0), box[1])) == set()
    assert undo(world_of(sandbox)).ok
    assert names(sandbox, ((0, 64, 0), box[1])) == {"gold_block"}


def test_failing_batches_are_halved_and_a_failed_layer_costs_nothing_else(sandbox):
    def meddle(command):
        if command.endswith(" keep"):
            low, high = np.array(command.split()[1:7], int).reshape(2, 3)
            if "clay" in command or np.prod(high - low + 1) > 20:
                return "An unexpected error occurred trying to execute that command"
        return None

    layers = "clay=64", "dirt=66..65"
    cleared = clear_region(meddled(sandbox, meddle), LOW, HIGH, repair_terrain=True, layers=layers)
    assert (cleared.ok, cleared.remaining) == (False, {})
    assert [(each.air, each.filled, bool(each.failures)) for each in cleared.layers] == [
        (64, 0, True),
        (128, 128, False),
    ]
    assert names(sandbox) == {"dirt"}


def test_the_command_shows_asks_and_only_then_clears(sandbox, monkeypatch, capsys):
    with served(sandbox, monkeypatch):
        assert main(["clear", *REGION, "--dry-run"]) == 0
        assert "Would remove 10 blocks" in capsys.readouterr().out
        for stdin, said in (io.StringIO("y\n"), "--yes"), (Terminal("n\n"), "Go ahead?"):
            monkeypatch.setattr("sys.stdin", stdin)
            assert main(["clear", *REGION]) == 2
            shown = capsys.readouterr().err
            assert "1 chest" in shown
            assert said in shown
        assert not writes(sandbox)
        monkeypatch.setattr("sys.stdin", Terminal("y\n"))
        assert main(["clear", *REGION]) == 0
        assert "hearthwright undo 1" in capsys.readouterr().out
    assert names(sandbox) == set()


def test_a_server_that_changes_nothing_gives_exit_1(sandbox, monkeypatch, capsys):
    sandbox.faults = Faults(deaf=True)
    with served(sandbox, monkeypatch):
        code, told = command(capsys, *REGION, "--blocks", "obsidian,oak_door[half=upper,open=false]", "--yes")
    assert (code, told["ok"], told["removed"]) == (1, False, {})
    assert told["remaining"] == {"oak_door": 2, "obsidian": 1, "lantern": 1}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--from -500 0 -500 --to 500 255 500", "Clear it in parts"),
        ("--from 0 0 0", "two corners"),
        ("--repair-terrain", "needs a region"),
        ("--from 0 400 0 --to 1 401 1", "outside the heights"),
        ("--from 0 64 0 --to 1 65 1 --blocks obsidain", "'obsidian'"),
        ("--from 0 64 0 --to 1 65 1 --blocks #nonsense", "no block tag"),
        ("--from 0 64 0 --to 1 65 1 --blocks stone;stop", "not a block"),
        ("--from 0 64 0 --to 1 65 1 --repair-terrain --layers stone=0-64,dirt=64-70", "overlap"),
        ("--from 0 90 0 --to 1 95 1 --repair-terrain", "none is in the region"),
    ],
)
def test_bad_input_is_refused_and_nothing_written(sandbox, monkeypatch, capsys, words, said):
    with served(sandbox, monkeypatch):
        monkeypatch.setenv("MINECRAFT_VERSION", "1.21.1")
        code, told = command(capsys, *words.split(), "--yes")
    assert code == 2
    assert said in f"{told['error']['message']} {told['error']['remedy']}"
    assert not writes(sandbox)


def test_without_a_region_builds_are_undone_newest_first_but_not_a_players_work(
    monkeypatch, capsys, tmp_path
):
    sandbox = Sandbox()
    before = picture(sandbox)
    for block, at in ("bricks", (0, 63, 0)), ("glass", (30, 64, 0)), ("clay", (1, 64, 1)):
        save(made((2, 2, 2), fill=block), path := tmp_path / f"{block}.schem")
        assert place(world_of(sandbox), SchematicFile(path), at=at, force=True).ok
    sandbox.paste(made((1, 1, 1), fill="gold_block"), (30, 64, 0))
    with served(sandbox, monkeypatch, timeout=0.5):
        assert [each["id"] for each in command(capsys, "--dry-run")[1]["builds"]] == [3, 2, 1]
        code, told = command(capsys, "--yes")
    assert code == 1
    assert [(each["id"], each["undone"]) for each in told["builds"]] == [(3, True), (2, False), (1, True)]
    assert picture(sandbox) == before
    assert names(sandbox, ((30, 64, 0), (31, 65, 1))) == {"glass", "gold_block"}


def test_a_build_that_a_clearing_removed_is_not_in_the_way_of_taking_back_the_rest(tmp_path):
    sandbox = Sandbox()
    save(made((2, 1, 1), fill="bricks"), path := tmp_path / "bricks.schem")
    for x in 0, 4:
        assert place(world_of(sandbox), SchematicFile(path), at=(x, 64, 0)).ok
    assert clear_region(world_of(sandbox), (0, 64, 0), (4, 64, 0), blocks=["bricks"]).ok
    assert [each.id for each in restore_all(world_of(sandbox), dry_run=True).builds] == [2]
