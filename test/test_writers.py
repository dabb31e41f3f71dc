"""Each path gives the same blocks, and the sandbox's log shows which commands did the work."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import nbtlib
import numpy as np
import pytest
from example_houses import example
from servers import DirectChannel, world_of

from hearthwright import Build, HearthwrightError, load_blueprint
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.sandbox.game import Sandbox
from hearthwright.server.channel import NoReplyError
from hearthwright.server.watching import Cancelled, Watcher
from hearthwright.server.world import World
from hearthwright.server.writers import WorldEditLimits, write
from hearthwright.server.writers import worldedit_session as session
from hearthwright.workshop.live.worldedit_settings import WorldEditSettings

CORNER = (-7, 64, 9)
QUICK = WorldEditLimits(delay=0)


@cache
def castle():
    return load_blueprint(Path(__file__).parents[1] / "benchmarks" / "castle.json")


def made(size, cells=(), *, version="1.21.1", fill="air", **more):
    grid, palette = np.zeros(size, np.uint16), (BlockState.parse(fill),)
    build = Build(grid=grid, palette=palette, data_version=registry(version).data_version)
    return replace(build.edited(dict(cells)), **more)


def hut(version="1.21.1"):
    door = {(0, 0, 0): "oak_door[half=lower]", (0, 1, 0): "oak_door[half=upper]"}
    return made((12, 4, 12), door, version=version, fill="stone_bricks")


def box_of(build):
    return CORNER, tuple(int(at) for at in np.add(CORNER, build.size) - 1)


def put(sandbox, build, world=None, *, over_site=False, **options):
    world = world or world_of(sandbox)
    with world.loaded(box_of(build)):
        existing = sandbox.snapshot(box_of(build)) if over_site else None
        return write(world, build, CORNER, existing=existing, **{"worldedit": QUICK} | options)


def differences(sandbox, build):
    """The game counts a leaf's distance for itself."""
    complete = registry(sandbox.game).complete
    ours, theirs = (
        each.map(lambda state: hash(complete(state).having(distance=0)), np.int64)
        for each in (build, sandbox.snapshot(box_of(build)))
    )
    return int(((ours != theirs) & (True if build.untouched is None else ~build.untouched)).sum())


def sent(sandbox, *starts):
    return [command for command in sandbox.log if command.startswith(starts)]


class Meddling(DirectChannel):
    """`meddle(command)` gives a reply in the sandbox's place, or None."""

    def __init__(self, sandbox, meddle):
        super().__init__(sandbox)
        self.meddle = meddle

    def send(self, command):
        reply = self.meddle(command)
        return super().send(command) if reply is None else reply


def meddled(sandbox, meddle):
    return World(Meddling(sandbox, meddle), backoff=0)


def losing_once(sandbox, word, *, runs):
    lost = []

    def meddle(command):
        if word in command and not lost:
            lost.append(runs and sandbox.run(command))
            raise NoReplyError("Cut off.")

    return meddled(sandbox, meddle), lost


@pytest.mark.parametrize("method", ["fill", "worldedit", "template"])
def test_each_path_builds_the_same_house_in_a_forest_and_drops_nothing(method, tmp_path):
    sandbox, house = Sandbox(terrain="forest", worldedit=True, folder=tmp_path), example("stone_cottage")
    written = put(sandbox, house, method=method, folder=tmp_path, over_site=True)
    assert (written.method, written.failures, written.notes) == (method, (), ())
    assert differences(sandbox, house) == 0
    assert not sandbox.drops
    assert bool(sent(sandbox, "//set ", "/set ")) == (method == "worldedit")
    assert len(sent(sandbox, "place template ")) == (method == "template")
    furnishing = [command for command in sent(sandbox, "fill ", "setblock ") if "_stairs" in command]
    assert bool(furnishing) == (method != "template")


def test_fills_keep_to_the_servers_own_limit():
    sandbox = Sandbox()
    sandbox.run("gamerule commandModificationBlockLimit 100")
    assert not put(sandbox, hut()).failures
    assert differences(sandbox, hut()) == 0


def test_a_refused_command_is_reported_and_the_rest_is_built():
    sandbox, build = Sandbox(), made((3, 1, 1), {(0, 0, 0): "stone", (1, 0, 0): "dirt", (2, 0, 0): "glass"})
    refusal = "That position is not loaded"
    written = put(sandbox, build, meddled(sandbox, lambda command: refusal if "dirt" in command else None))
    assert [(each.command, each.reply) for each in written.failures] == [
        ("setblock -6 64 9 minecraft:dirt", refusal)
    ]
    assert written.failures[0].remedy
    assert differences(sandbox, build) == 1


@pytest.mark.parametrize("steps", range(1, 9))
def test_a_cancel_never_leaves_half_a_door(steps):
    sandbox, seen = Sandbox(), []
    watcher = Watcher(lambda *_: seen.append(1) or (len(seen) >= steps and watcher.cancel()))
    door = {(0, 0, 0): "stone", (0, 1, 0): "oak_door[half=lower]", (0, 2, 0): "oak_door[half=upper]"}
    build = made((2, 3, 1), door | {(1, 0, 0): "dirt", (1, 1, 0): "torch", (1, 2, 0): "glass"})
    try:
        put(sandbox, build, watcher=watcher)
    except Cancelled:
        assert differences(sandbox, build) > 0
    assert len([command for command in sandbox.log if "oak_door" in command]) in (0, 2)


@pytest.mark.parametrize("runs", [True, False])
def test_split_data_is_put_together_afresh_after_a_lost_reply(runs):
    name = nbtlib.String('"' + "x" * 80 + '"')
    items = [
        {
            "Slot": nbtlib.Byte(n),
            "id": "minecraft:stick",
            "count": 1,
            "components": {"minecraft:custom_name": name},
        }
        for n in range(20)
    ]
    sandbox = Sandbox()
    build = made((1, 1, 1), fill="chest", block_entities={(0, 0, 0): {"Items": items}})
    world, lost = losing_once(sandbox, "append value", runs=runs)
    assert not put(sandbox, build, world).failures
    assert lost
    kept = sandbox.snapshot(box_of(build)).block_entities[0, 0, 0]["Items"]
    assert [int(item["Slot"]) for item in kept] == list(range(20))


@pytest.mark.parametrize("runs", [True, False])
def test_an_entity_is_summoned_once_whether_or_not_the_lost_command_ran(runs):
    sandbox = Sandbox()
    build = made((1, 2, 1), entities=({"id": "minecraft:armor_stand", "Pos": [0.5, 0.0, 0.5]},))
    world, lost = losing_once(sandbox, "summon minecraft:armor_stand", runs=runs)
    assert not put(sandbox, build, world, tag="ours").failures
    assert lost
    assert len(sent(sandbox, "summon minecraft:armor_stand")) == 1


@pytest.mark.parametrize("version", ["1.20.1", "1.21.11"])
def test_worldedit_is_found_under_either_slash_convention_and_gets_only_allowed_commands(version):
    sandbox, build = Sandbox(version, worldedit=True), hut(version)
    assert put(sandbox, build, method="worldedit").method == "worldedit"
    assert differences(sandbox, build) == 0
    verbs = {command.split()[0].lstrip("/") for command in sent(sandbox, "/")}
    assert verbs == {"world", "sel", "pos1", "pos2", "count", "set", "desel"}


@pytest.mark.parametrize(("verb", "argument"), [("undo", ""), ("set", "stone;op me"), ("set", "stone\nstop")])
def test_anything_else_never_reaches_worldedit(verb, argument):
    sandbox = Sandbox(worldedit=True)
    with pytest.raises(HearthwrightError, match="allowed"):
        session.Session(world_of(sandbox), QUICK).say(verb, argument)
    assert not sandbox.log


def test_selections_are_split_and_the_commands_counted():
    sandbox = Sandbox(worldedit=True)
    written = put(
        sandbox, castle(), method="worldedit", worldedit=replace(QUICK, selection_volume=500, commands=30)
    )
    assert (written.method, written.notes) == ("worldedit", ())
    assert differences(sandbox, castle()) == 0
    assert 20 < len(sent(sandbox, "/")) <= 30
    corners = [command.split()[1].split(",") for command in sandbox.log if "/pos" in command]
    assert max(np.prod(high - low + 1) for low, high in np.array(corners, int).reshape(-1, 2, 3)) <= 500


@pytest.mark.parametrize("fallback", [True, False])
def test_fills_take_over_when_worldedit_fails_in_mid_build(fallback):
    sandbox, full = Sandbox(worldedit=True), "Max blocks changed in an operation reached (10)."
    world = meddled(sandbox, lambda c: full if "/set " in c and sent(sandbox, "/set ", "//set ") else None)
    written = put(sandbox, castle(), world, method="worldedit", worldedit=replace(QUICK, fallback=fallback))
    assert len(sent(sandbox, "/set ", "//set ")) == 1
    assert (differences(sandbox, castle()) == 0) == fallback != written.halted
    assert full in (written.notes[0] if fallback else written.failures[0].reply)


@pytest.mark.parametrize(
    ("word", "reply", "note"),
    [
        ("worldedit version", "Unknown or incomplete command, see below for error<--[HERE]", "not installed"),
        ("worldedit version", "", "FastAsyncWorldEdit"),
        ("worldedit version", "FastAsyncWorldEdit-2.11.0 created by Empire92", "FastAsyncWorldEdit"),
        ("/count", "Counted: 0", "WORLDEDIT_WORLD"),
    ],
)
def test_a_worldedit_that_cannot_be_trusted_gets_no_edit(word, reply, note):
    sandbox = Sandbox(worldedit=True)
    written = put(
        sandbox, hut(), meddled(sandbox, lambda c: reply if word in c else None), method="worldedit"
    )
    assert written.method == "fill"
    assert note in written.notes[0]
    assert not sent(sandbox, "/set ", "//set ")
    assert differences(sandbox, hut()) == 0


def test_edits_are_spaced_and_a_warning_doubles_the_wait(monkeypatch):
    waits, warnings, sandbox = [], ["Slow down!"] * 2, Sandbox(worldedit=True)
    monkeypatch.setattr(session, "sleep", waits.append)
    monkeypatch.setattr(session, "monotonic", lambda: 0.0)
    world = meddled(sandbox, lambda command: warnings.pop() if warnings and "/set " in command else None)
    build = made((8, 2, 8), {(x, 1, z): "dirt" for x in range(8) for z in range(8)}, fill="stone")
    put(sandbox, build, world, method="worldedit", worldedit=WorldEditLimits(delay=0.2))
    assert waits == [0, 0.4, 0.8, 0.8]
    assert differences(sandbox, build) == 0


@pytest.mark.parametrize(("limit", "method"), [(32768, "fill"), (100, "worldedit")])
def test_auto_takes_worldedit_only_where_it_saves_trips(limit, method):
    sandbox, build = Sandbox(worldedit=True), made((20, 10, 20), fill="stone")
    sandbox.run(f"gamerule commandModificationBlockLimit {limit}")
    written = put(sandbox, build)
    assert written.method == method
    assert written.commands <= 2 + 3000 // limit
    assert differences(sandbox, build) == 0


def test_the_settings_switch_worldedit_off_and_refuse_nonsense(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_text("WORLDEDIT_ENABLED=false\nWORLDEDIT_MAX_SELECTION_VOLUME=900\n")
    limits, sandbox = WorldEditSettings.read().limits(), Sandbox(worldedit=True)
    assert limits == WorldEditLimits(enabled=False, selection_volume=900)
    assert put(sandbox, hut(), method="worldedit", worldedit=limits).method == "fill"
    assert not sent(sandbox, "/", "worldedit")
    monkeypatch.setenv("WORLDEDIT_MAX_COMMANDS_PER_BUILD", "many")
    with pytest.raises(HearthwrightError, match="WORLDEDIT_MAX_COMMANDS_PER_BUILD"):
        WorldEditSettings.read()


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_templates_are_named_by_their_content_and_leave_no_file(version, tmp_path):
    sandbox = Sandbox(version, folder=tmp_path)
    before = set(tmp_path.rglob("*"))
    for block in "stone", "dirt", "stone":
        build = made((3, 2, 3), fill=block, version=version)
        assert put(sandbox, build, method="template", folder=tmp_path).method == "template"
        assert differences(sandbox, build) == 0
    first, second, third = sent(sandbox, "place ")
    assert first == third != second
    assert set(tmp_path.rglob("*")) == before


def test_another_servers_folder_falls_back_to_fills_and_does_not_spoil_the_right_one(tmp_path):
    ours, other = tmp_path / "level", tmp_path / "other"
    for folder in ours, other:
        folder.mkdir()
    (tmp_path / "server.properties").write_text("level-name=level\n")
    sandbox = Sandbox(folder=ours)
    for wrong in other, tmp_path / "missing":
        written = put(sandbox, hut(), method="template", folder=wrong)
        assert written.method == "fill"
        assert str(wrong) in written.notes[0]
    assert differences(sandbox, hut()) == 0
    assert not list(other.iterdir())
    assert put(sandbox, hut(), method="template", folder=tmp_path).method == "template"


def test_a_template_spills_no_chest_that_it_replaces(tmp_path):
    sandbox, items = (
        Sandbox(folder=tmp_path),
        [{"Slot": nbtlib.Byte(0), "id": "minecraft:diamond", "count": 3}],
    )
    put(sandbox, made((1, 1, 1), fill="chest", block_entities={(0, 0, 0): {"Items": items}}))
    build = made((2, 1, 1), fill="dirt")
    put(sandbox, build, method="template", folder=tmp_path, over_site=True)
    assert sent(sandbox, "setblock -7 64 9 minecraft:stone")
    assert differences(sandbox, build) == 0
    assert not sandbox.drops
