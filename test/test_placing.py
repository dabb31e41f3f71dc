"""Placing and undoing, judged by the sandbox's own blocks and not by what our reading says."""

import json
from dataclasses import replace

import nbtlib
import numpy as np
import pytest
from example_houses import example
from huts import AT, ROUND, assert_as, edit, hut, kinds, place, rules, tags
from servers import world_of
from sweep_placing import Killed, Mortal, after_writes, data_of, leftovers, path_of, wrong_cells

from hearthwright import BlockState, Build, HearthwrightError, load_plan, translate
from hearthwright.sandbox.game import Sandbox
from hearthwright.server.edits import by_hand
from hearthwright.server.watching import Cancelled, Watcher
from hearthwright.server.world import World
from hearthwright.workshop.files.conversion import Conversion
from hearthwright.workshop.live import placing
from hearthwright.workshop.live.builds import builds
from hearthwright.workshop.live.undoing import undo
from hearthwright.workshop.sources import Finished

CHEST, DOOR = "1 64 1", "2 64 4"
HOSTILE = "\"'} run op Eve \\ §c @a <--[HERE] $(x)"
PLAN = """plan:
  project: lakeside
  element: hut
steps[{count}]{{phase,seq,op,a,b,block,note}}:
  1,1,fill,20 63 20,24 63 26,stone,the pad
  1,2,fill,20 64 20,24 66 26,air,the site
  1,3,set,22 64 26,,lantern,a light
{more}acceptance[1]{{phase,at,expect}}:
  1,22 64 26,lantern
quality_contract:
  walkability[1]{{from,to,note}}:
    22 64 21,22 64 25,along it
"""


@pytest.fixture
def sandbox():
    return Sandbox(pace=0.25)


def test_a_house_on_a_wooded_slope_with_commands_dropped_and_back_again():
    sandbox, build = Sandbox(terrain="forest"), example("stone_cottage")
    first = sandbox.snapshot(((-30, 50, -30), (30, 100, 30)))
    sandbox.faults.drop = 200
    placed = place(sandbox, build, (0, 70, 0))
    assert (placed.status, placed.settled, placed.wrong) == ("placed", True, 0)
    assert wrong_cells(sandbox, build, placed.low) == []
    assert undo(world_of(sandbox)).status == "undone"
    assert sandbox.faults.struck > 5
    assert wrong_cells(sandbox, first, (-30, 50, -30)) == []
    assert leftovers(sandbox) == {}


@pytest.mark.parametrize("method", ["fill", "worldedit", "template"])
def test_each_path_does_the_work(method, tmp_path, monkeypatch):
    monkeypatch.setenv("WORLDEDIT_COMMAND_DELAY_MS", "0")
    (tmp_path / "level.dat").touch()
    sandbox = Sandbox(worldedit=True, folder=tmp_path, pace=0.25)
    placed = place(sandbox, method=method, folder=tmp_path if method == "template" else None)
    assert (placed.ok, placed.method, placed.repaired) == (True, method, 0)
    assert set(map(path_of, sandbox.log)) - {None, "fill"} == {method} - {"fill"}
    assert wrong_cells(sandbox, hut(), AT) == []


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_twice_changes_nothing_and_one_undo_returns_chests_and_signs(version):
    sandbox = Sandbox(version, pace=0.25)
    count, line = ("Count:64b", "'\"Mine\"'") if version == "1.20.1" else ("count:64", '"Mine"')
    edit(
        sandbox,
        f'setblock {CHEST} chest{{Items:[{{Slot:5b,id:"minecraft:diamond",{count}}}]}}',
        f"setblock 3 64 3 oak_sign{{front_text:{{messages:[{line},{line},{line},{line}]}}}}",
        "setblock 2 64 2 poppy",
    )
    first = sandbox.snapshot(ROUND)
    assert place(sandbox).status == "placed"
    assert "diamond" not in (held := edit(sandbox, f"data get block {CHEST}")) and "bread" in held
    start = len(sandbox.log)
    again = place(sandbox)
    assert (again.status, again.id) == ("unchanged", 1)
    assert not any(map(path_of, sandbox.log[start:]))
    assert kinds(sandbox) == ["armor_stand"]
    assert undo(world_of(sandbox)).entities == 1
    assert_as(sandbox, first)
    assert len(data_of(first)) == 2 and kinds(sandbox) == []
    with pytest.raises(HearthwrightError, match="nothing to undo"):
        undo(world_of(sandbox))


def test_a_lost_write_is_repaired_and_counted(sandbox):
    lies = ["Changed the block at 2, 65, 1"]

    class Forgetful(Mortal):
        def send(self, command):
            is_torch = command.startswith("setblock") and "wall_torch" in command
            return lies.pop() if is_torch and lies else sandbox.run(command)

    placed = placing.place(World(Forgetful(sandbox), backoff=0), Finished(hut()), at=AT)
    assert (placed.ok, placed.repaired) == (True, 1)
    assert wrong_cells(sandbox, hut(), AT) == []


def test_a_paused_server_is_reported_unsettled():
    placed = place(Sandbox("1.21.4", pause_after=0))
    assert (placed.ok, placed.settled) == (True, False)
    assert "unsettled" in {finding.rule for finding in placed.findings}


def test_far_away_only_our_chunks_are_released(sandbox):
    sandbox.run("forceload add 5000 5000")
    assert place(sandbox, at=(5000, 63, 5000)).ok
    assert sandbox.run("forceload query").endswith("at: [312, 312]")


def test_a_dry_run_only_looks(sandbox):
    planned = place(sandbox, dry_run=True)
    assert (planned.status, planned.low, planned.high, planned.cells) == ("planned", AT, (4, 66, 4), 84)
    assert planned.seconds > 0 and planned.trips > 0
    assert not [each for each in sandbox.log if path_of(each) or "summon" in each or "data m" in each]
    assert builds(world_of(sandbox)).builds == ()
    assert place(sandbox).cells == 84


@pytest.mark.parametrize(
    "dies",
    [
        lambda: lambda command: "run data get entity" in command,
        lambda: lambda command: command == "save-all flush",
        lambda: after_writes(3),
        lambda: lambda command: command.startswith("data merge block"),
        lambda: lambda command: command == "gamerule doTileDrops true",
        lambda: lambda command: 'status:"done"' in command,
    ],
    ids=["reading", "backing up", "writing", "filling a chest", "verified", "summoned"],
)
def test_a_kill_at_any_stage_is_put_right_by_the_same_command(sandbox, dies):
    edit(sandbox, f'setblock {CHEST} chest{{Items:[{{Slot:5b,id:"minecraft:diamond",count:9}}]}}')
    first = sandbox.snapshot(ROUND)
    with pytest.raises(Killed):
        placing.place(World(Mortal(sandbox, dies()), backoff=0), Finished(hut()), at=AT)
    assert leftovers(sandbox)["forced chunks"]
    assert place(sandbox).status == "placed"
    assert wrong_cells(sandbox, hut(), AT) == []
    assert (leftovers(sandbox), kinds(sandbox)) == ({}, ["armor_stand"])
    assert sandbox.run("gamerule doTileDrops").endswith("true")
    assert [each.status for each in builds(world_of(sandbox)).builds] == ["done"]
    assert undo(world_of(sandbox)).ok
    assert_as(sandbox, first)


def test_a_cancelled_build_can_be_resumed_and_a_killed_undo_finished(sandbox):
    first = sandbox.snapshot(ROUND)
    watcher = Watcher(lambda *_: sum(map(bool, map(path_of, sandbox.log))) > 2 and watcher.cancel())
    with pytest.raises(Cancelled, match="--resume"):
        place(sandbox, watcher=watcher)
    assert leftovers(sandbox) == {} and wrong_cells(sandbox, hut(), AT)
    assert placing.resume(world_of(sandbox)).resumed
    assert wrong_cells(sandbox, hut(), AT) == []
    with pytest.raises(Killed):
        undo(World(Mortal(sandbox, after_writes(3)), backoff=0))
    assert undo(world_of(sandbox)).status == "undone"
    assert_as(sandbox, first)


def test_a_half_built_house_is_undone_but_not_over_a_players_block(sandbox):
    first = sandbox.snapshot(ROUND)
    with pytest.raises(Killed):
        placing.place(World(Mortal(sandbox, after_writes(3)), backoff=0), Finished(hut()), at=AT)
    edit(sandbox, "setblock 0 66 0 gold_block")
    assert rules(place(sandbox)) == rules(undo(world_of(sandbox))) == {"edited"}
    assert undo(world_of(sandbox), force=True).ok
    assert_as(sandbox, first)


def test_players_are_never_buried_and_animals_are_moved(sandbox):
    edit(sandbox, "summon cow 2.5 64 2.5")
    player = sandbox.join("Alex", (0.5, 64, 0.5))
    assert rules(place(sandbox)) == {"occupied"}
    assert not any(map(path_of, sandbox.log))
    assert place(sandbox, move_players=True).ok
    cow = next(each for each in sandbox.entities if each.kind == "cow")
    assert not any(0 <= x < 5 and 0 <= z < 5 for x, _, z in (cow.position, player.position))
    sandbox.join("Alex", (2.5, 64, 2.5))
    assert rules(undo(world_of(sandbox))) == {"occupied"}


def test_a_player_who_walks_in_stops_the_work(sandbox):
    arrives = Watcher(lambda stage, *_: stage == "Placing" and sandbox.join("Alex", (0.5, 64, 0.5)))
    stopped = place(sandbox, watcher=arrives)
    assert (stopped.status, rules(stopped)) == ("partial", {"occupied"})
    assert sandbox.snapshot(((0, 64, 0), (0, 65, 0))).map(lambda state: state.name == "air").all()
    sandbox.leave("Alex")
    assert place(sandbox).resumed


@pytest.mark.parametrize(
    "command",
    [
        "setblock 0 65 0 gold_block",
        "setblock 2 64 2 barrel",
        "setblock 5 65 2 wall_torch[facing=east]",
        f'data merge block {CHEST} {{Items:[{{Slot:1b,id:"minecraft:elytra",count:1}}]}}',
    ],
)
def test_later_work_is_not_trampled_without_force(sandbox, command):
    first = sandbox.snapshot(ROUND)
    place(sandbox)
    edit(sandbox, command)
    edited = sandbox.snapshot(ROUND)
    refused = undo(world_of(sandbox))
    assert (refused.status, refused.needs_force) == ("refused", True)
    assert place(sandbox).status == ("unchanged" if "torch" in command else "refused")
    assert_as(sandbox, edited)
    assert undo(world_of(sandbox), force=True).ok
    assert_as(sandbox, first)


def test_use_and_a_neighbours_work_are_no_conflict(sandbox):
    place(sandbox)
    edit(
        sandbox, f"setblock {DOOR} oak_door[half=lower,facing=north,open=true]", "setblock 6 64 2 gold_block"
    )
    assert place(sandbox).status == "unchanged"
    assert undo(world_of(sandbox)).ok
    assert edit(sandbox, "execute if block 6 64 2 gold_block") == "Test passed"


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        ("grass_block", "dirt", False),
        ("copper_block", "exposed_copper", False),
        ("oak_leaves[persistent=false]", "air", False),
        ("oak_leaves[persistent=true]", "air", True),
        ("air", "snow", False),
        ("oak_stairs[facing=east]", "oak_stairs[facing=west]", True),
        ("air", "chest", True),
    ],
)
def test_what_counts_as_a_players_work(was, now, expected):
    assert by_hand(BlockState.parse(was), BlockState.parse(now)) is expected


@pytest.mark.parametrize("order", [(2, 1), (1, 2)])
def test_overlapping_builds_ask_first_and_come_out_in_either_order(sandbox, order):
    first, other = sandbox.snapshot(ROUND), replace(hut("bricks"), entities=())
    place(sandbox)
    assert rules(place(sandbox, other, (4, 63, 0))) == {"overlap"}
    assert place(sandbox, other, (4, 63, 0), force=True).ok
    assert "overlap" in rules(undo(world_of(sandbox), 1))
    for number in order:
        assert undo(world_of(sandbox), number, force=order == (1, 2)).ok
    assert_as(sandbox, first)


def test_grass_that_has_died_under_a_build_comes_back(sandbox):
    assert place(sandbox, at=(0, 64, 0)).ok
    edit(sandbox, "setblock 2 63 2 dirt", "setblock -1 63 2 dirt")
    assert undo(world_of(sandbox)).ok
    left = sandbox.snapshot(((-1, 63, 2), (2, 63, 2)))
    assert (left[0, 0, 0].name, left[3, 0, 0].name) == ("dirt", "grass_block")


def test_what_falls_beyond_the_margin_comes_back(sandbox):
    edit(sandbox, "fill 2 64 2 2 71 2 sand")
    first = sandbox.snapshot(ROUND)
    place(sandbox, Build(grid=np.zeros((1, 1, 1), np.uint16), palette=(BlockState("air"),)), (2, 64, 2))
    assert edit(sandbox, "execute if block 2 71 2 air") == "Test passed"
    assert undo(world_of(sandbox)).ok
    assert_as(sandbox, first)


def test_on_the_ground_twice_is_one_hut_with_a_chest_too_full_for_one_command(sandbox):
    items = ",".join(
        f'{{Slot:{slot}b,id:"minecraft:polished_blackstone_brick_stairs",count:9}}' for slot in range(27)
    )
    build = replace(hut(), block_entities={(1, 1, 1): tags(f'{{id:"minecraft:chest",Items:[{items}]}}')})
    first = sandbox.snapshot(ROUND)
    placed, again = (place(sandbox, build, (2, 200, 2), on_ground=True) for _ in range(2))
    assert (placed.status, placed.low[1], again.status) == ("placed", 64, "unchanged")
    assert [len(each["Items"]) for each in sandbox.snapshot(ROUND).block_entities.values()] == [27]
    assert undo(world_of(sandbox)).ok
    assert_as(sandbox, first)


def test_beside_a_player_turned_in_the_nether():
    sandbox = Sandbox(pace=0.25)
    sandbox.join("Alex", (100.5, 70, 100.5), dimension="the_nether")
    placed = place(sandbox, at=None, near="Alex", conversion=Conversion(rotate=90))
    assert (placed.dimension, placed.low) == ("minecraft:the_nether", (98, 70, 103))
    assert wrong_cells(sandbox, hut().rotated(90), placed.low, dimension="the_nether") == []
    assert undo(world_of(sandbox)).ok


@pytest.mark.parametrize(
    ("build", "at", "words"),
    [
        (hut(), (0, 317, 0), "Place it 1 lower"),
        (hut(), (0, -65, 0), "Place it 1 higher"),
        (hut(), (3e7, 64, 0), "edge of the world"),
        (hut(), (0, 64), "no place"),
        (hut(), None, "Where should it go"),
        (hut().edited({(0, 0, 0): "command_block"}), AT, "--trust"),
        (translate(hut(), "1.21.4").edited({(0, 0, 0): "pale_oak_planks"}), AT, "pale_oak_planks"),
    ],
)
def test_bad_input_is_refused_before_any_write(sandbox, build, at, words):
    with pytest.raises(HearthwrightError, match=words):
        place(sandbox, build, at)
    assert not any(map(path_of, sandbox.log)) and leftovers(sandbox) == {}


def test_a_build_that_fails_its_checks_is_not_placed(sandbox):
    refused = place(sandbox, hut().edited({(2, 2, 4): "air"}))
    assert (refused.status, rules(refused)) == ("refused", {"pairs"})
    assert not any(map(path_of, sandbox.log))


def test_a_plans_contract_is_checked_in_the_world_and_its_commands_need_trust(sandbox, tmp_path):
    def plan(more="", **options):
        (tmp_path / "plan.toon").write_text(PLAN.format(count=3 + bool(more), more=more), "utf-8")
        found = load_plan(tmp_path / "plan.toon")
        return placing.place(world_of(sandbox), Finished(found.build, found), **options)

    moved = plan(at=(-40, 63, 0), conversion=Conversion(rotate=90, mirror="x"))
    assert moved.ok and "checked the plan's contract in the world" in moved.done
    blocking = "  2,1,run,,,,fill 21 64 24 23 66 26 stone\n"
    with pytest.raises(HearthwrightError, match="--trust"):
        plan(blocking)
    broken = plan(blocking, trust=True)
    assert broken.low == (20, 63, 20)
    assert "contract/acceptance" in rules(broken)
    assert (22, 64, 26) in [finding.position for finding in broken.findings]


@pytest.mark.parametrize("version", ["1.21.1", "1.21.11"])
def test_hostile_text_stays_text(version):
    sandbox, name = Sandbox(version, pace=0.25), HOSTILE + "\n'); DROP TABLE changes; --"
    sign = tags("{id:'minecraft:sign',front_text:{messages:['\"\"','\"\"','\"\"','\"\"']}}")
    sign["front_text"]["messages"][0] = nbtlib.String(json.dumps(HOSTILE))
    build = replace(hut().edited({(3, 1, 3): "oak_sign"}), name=name, block_entities={(3, 1, 3): sign})
    assert place(sandbox, build).ok
    assert "run op Eve" in str(sandbox.snapshot(((3, 64, 3), (3, 64, 3))).block_entities)
    assert [each.name for each in builds(world_of(sandbox)).builds] == [name]
    assert undo(world_of(sandbox)).ok
    with pytest.raises(HearthwrightError, match="not a player's name"):
        place(sandbox, at=None, near="@a")


def test_undo_plugs_our_water_before_its_banks_go_and_leaves_the_worlds():
    grid = np.ones((7, 2, 3), np.uint16)
    grid[1:-1, 1, 1] = 2
    trough = Build(grid=grid, palette=tuple(map(BlockState, ("air", "stone", "water"))))
    sandbox = Sandbox(pause_after=None)
    world = world_of(sandbox)
    sandbox.run("setblock 1 63 1 water")
    before = sandbox.snapshot(ROUND)
    assert placing.place(world, Finished(trough), at=(0, 62, 0)).ok
    start = len(sandbox.log)
    assert undo(world).ok
    assert next(filter(path_of, sandbox.log[start:])) == "fill 2 63 1 5 63 1 minecraft:structure_void"
    assert wrong_cells(sandbox, before, ROUND[0]) == []


def test_placing_over_a_pond_does_not_flood_what_grows_round_it():
    sandbox = Sandbox(pause_after=None, pace=0.3)
    sandbox.run("forceload add -1 -1 9 9")
    for what in "-1 64 -1 9 64 9 poppy", "0 64 0 8 65 8 stone", "1 64 1 7 65 7 water", "5 64 1 5 64 4 stone":
        sandbox.run(f"fill {what}")
    grid, untouched = np.zeros((9, 2, 9), np.uint16), np.zeros((9, 2, 9), bool)
    grid[4, 0, 4] = untouched[5, 0, 1:5] = True
    lawn = Build(grid=grid, untouched=untouched, palette=(BlockState("air"), BlockState("stone")))
    assert place(sandbox, lawn, at=(0, 64, 0)).ok
    sandbox.tick(40)
    assert sandbox.snapshot(ROUND).map(lambda state: state.name == "poppy").sum() == 40
