"""Commands and replies, over a channel in process and over real RCON to a sandbox."""

import logging
import socket
import traceback

import pytest
from servers import PASSWORD, served, world_of

from hearthwright.blocks.games import GAMES
from hearthwright.model.errors import CommandError, HearthwrightError, ServerError, UnreachableError
from hearthwright.sandbox.game import Sandbox
from hearthwright.server import chunks, exchange
from hearthwright.server.channel import NoReplyError, NotSentError
from hearthwright.server.exchange import UncertainError
from hearthwright.server.replies import Kind, parse, plain
from hearthwright.server.watching import Cancelled, Watcher
from hearthwright.server.world import World
from hearthwright.workshop.live.connecting import ServerSettings, connect

FILL, FILLED = "fill 0 0 0 1 1 1 stone", "Successfully filled 8 block(s)"
FAR = (5000, 64, 5000), (5040, 70, 5200)


class Scripted:
    longest = 1446

    def __init__(self, *replies):
        self.replies, self.sent = list(replies), []

    def send(self, command):
        self.sent.append(command)
        reply = self.replies.pop(0)
        if isinstance(reply, Exception):
            raise reply
        return reply


@pytest.fixture(autouse=True)
def no_settings(folder, monkeypatch):
    for name in ServerSettings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.mark.parametrize(
    ("command", "text", "kind", "count"),
    [
        (FILL, f"§a{FILLED}\n", Kind.DONE, 8),
        (FILL, "No blocks were filled", Kind.UNCHANGED, 0),
        (
            FILL,
            "Too many blocks in the specified area (maximum 32768, specified 40000)",
            Kind.TOO_MANY,
            32768,
        ),
        (FILL, "Too many blocks in the specified area (maximum 9, but specified 40000)", Kind.TOO_MANY, 9),
        (
            FILL,
            "Unknown or incomplete command. See below for error\nfill<--[HERE]",
            Kind.NOT_UNDERSTOOD,
            None,
        ),
        (FILL, "An unexpected error occurred while trying to execute that command", Kind.REFUSED, None),
        (FILL, "There are 0 of a max of 20 players online: ", Kind.LOST, None),
        (FILL, "8 Blöcke gefüllt", Kind.UNKNOWN, None),
        (f"execute in the_end run {FILL}", "", Kind.LOST, None),
        (f"execute if loaded 0 0 0 run {FILL}", "", Kind.SILENT, None),
        ("execute if block 0 0 0 air", "", Kind.LOST, None),
        ("execute if block 0 0 0 air if block 0 1 0 air", "", Kind.SILENT, None),
        ("execute if entity @a", "Test passed, count: 3", Kind.PASSED, 3),
        ("execute if entity @a", "Test passed. Count: 3", Kind.PASSED, 3),
        ("gamerule advance_time false", "Game rule advance_time is already set to false", Kind.UNCHANGED, 0),
        ("time set 6000", "Clock minecraft:overworld is already set to 6000 tick(s)", Kind.UNCHANGED, 6000),
        ("time query day", "Timeline minecraft:day is at 6000 tick(s)", Kind.VALUE, 6000),
        ("place template a:b", 'There is no template with ID "a:b"', Kind.REFUSED, None),
        (
            "data get block 0 0",
            "Expected ...x has the following contents: <--[HERE]",
            Kind.NOT_UNDERSTOOD,
            None,
        ),
    ],
)
def test_replies_are_understood(command, text, kind, count):
    reply = parse(command, plain(text))
    assert (reply.kind, reply.count) == (kind, count)


def test_colour_codes_stay_in_printed_data():
    text = '0, 0, 0 has the following block data: {a: "§cRed"}'
    assert World(Scripted(text)).run("data get block 0 0 0").value == '{a: "§cRed"}'


@pytest.mark.parametrize("text", ["That position is not loaded", "Filled, I suppose"])
def test_a_failure_names_the_command_the_reply_and_a_remedy(text):
    with pytest.raises(ServerError) as caught:
        World(Scripted(text)).run(FILL)
    error = caught.value
    assert (error.command, error.reply) == (FILL, text)
    assert FILL in error.message and text in error.message and error.remedy


def test_three_retries_back_off_and_are_audited(monkeypatch):
    waits, trail = [], []
    monkeypatch.setattr(exchange.time, "sleep", waits.append)
    channel = Scripted(NoReplyError("Late."), "", NotSentError("Closed."), FILLED)
    assert World(channel, audit=lambda *row: trail.append(row)).run(FILL).count == 8
    assert waits == [0.5, 1, 2]
    assert [reply for _, reply in trail] == ["(no reply)", "", "(no reply)", FILLED]


@pytest.mark.parametrize(("fault", "error"), [("", ServerError), (NoReplyError("Late."), UnreachableError)])
def test_there_is_no_fourth_retry(fault, error):
    with pytest.raises(error, match=FILL):
        World(Scripted(*[fault] * 4, FILLED), backoff=0).run(FILL)


@pytest.mark.parametrize("fault", ["", NoReplyError("Late.")])
def test_what_is_unsafe_to_repeat_is_resent_only_if_it_never_left(fault):
    channel = Scripted(NotSentError("Closed."), fault, "Summoned new Pig")
    with pytest.raises(UncertainError):
        World(channel, backoff=0).run("summon pig", repeatable=False)
    assert len(channel.sent) == 2


def test_silence_is_believed_only_the_second_time():
    world, chain = World(Scripted("", "Test passed", "", "")), "execute if loaded 0 0 0 if loaded 16 0 0"
    assert [world.run(chain).kind, world.run(chain).kind] == [Kind.PASSED, Kind.SILENT]


@pytest.mark.parametrize("version", GAMES)
def test_the_version_and_limits_are_detected(version):
    world = world_of(Sandbox(version))
    assert (world.game.name, world.fill_limit, world.heights) == (version, 32768, (-64, 319))


@pytest.mark.parametrize("heights", [(-128, 639), (0, 127)])
def test_a_datapacks_heights_are_measured(heights):
    class Tall(Scripted):
        def send(self, command):
            inside = heights[0] <= int(command.split()[4]) <= heights[1]
            return "Test failed" if inside else "That position is out of this world!"

    assert World(Tall()).heights == heights


def test_another_dimension_hides_no_error():
    sandbox = Sandbox()
    nether = world_of(sandbox).within("Nether")
    assert nether.attempt("setblock 900 70 900 gold_block").kind is Kind.NOT_LOADED
    with nether.loaded(((900, 0, 900),) * 2):
        nether.run("setblock 900 70 900 gold_block")
        assert nether.heights == (0, 255)
    assert sandbox.dimension("the_nether").get((900, 70, 900)).name == "gold_block"
    with pytest.raises(HearthwrightError, match="no dimension"), nether.within("moon").loaded(FAR):
        pass


def test_only_our_chunks_are_released_also_after_a_failure():
    sandbox = Sandbox()
    world = world_of(sandbox)
    world.run("forceload add 5016 5100")
    sandbox.faults.drop = 5
    with pytest.raises(ZeroDivisionError), world.loaded(FAR):
        with world.loaded((FAR[0], FAR[0])):
            pass
        assert world.run("fill 5000 64 5000 5040 64 5200 stone").count == 41 * 201
        raise ZeroDivisionError
    assert chunks.marked(world) == {(313, 318)}


def test_a_cancel_while_loading_leaves_no_mark():
    world, watcher = world_of(Sandbox()), Watcher(lambda _, done, total: done and watcher.cancel())
    with pytest.raises(Cancelled), world.loaded(FAR, watcher=watcher):
        pass
    assert not chunks.marked(world)


def test_marks_are_told_before_they_are_made_so_that_they_can_be_released_after_a_kill():
    sandbox, told = Sandbox(), []
    world, later = world_of(sandbox), world_of(sandbox)

    def note(_, row, held):
        assert not chunks.marked(later) & set(row)
        told.extend(row)

    world.loader.on_marks = note
    with world.loaded(FAR):
        assert len(told) == len(chunks.marked(later)) == 4 * 14
        later.loader.release(later, told)
        assert not chunks.marked(later)


def test_rcon_takes_the_longest_command_and_joins_a_split_reply(monkeypatch):
    with served(Sandbox(), monkeypatch), connect() as world:
        for key in "abcdefg":
            start = f'data modify storage a:b {key} set value "é'
            world.run(longest := start + "x" * (1445 - len(start.encode())) + '"')
        assert len(world.run("data get storage a:b").value) > 2 * 4096
        assert world.run("list").count == 0
        with pytest.raises(CommandError):
            world.run(f"{longest} ")


@pytest.mark.parametrize("fault", ["disconnect", "silence"])
def test_rcon_connects_anew(fault, monkeypatch):
    sandbox = Sandbox()
    setattr(sandbox.faults, fault, 3)
    with served(sandbox, monkeypatch, timeout=0.4), connect() as world:
        assert [world.run(f"time set {n}").count for n in range(1, 4)] == [1, 2, 3]
    assert sandbox.faults.struck


def test_a_wrong_password_is_exit_3_and_is_never_shown(command, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    wrong = "wrong-" + PASSWORD
    with served(Sandbox(), monkeypatch):
        code, printed = command("doctor", "--password", wrong)
        settings = ServerSettings.given(password=wrong)
        with pytest.raises(UnreachableError) as caught, connect(settings):
            pass
        _, misspelt = command("doctor", "--pasword", wrong)
    assert code == 3 and "rcon.password" in printed
    trace = traceback.TracebackException.from_exception(
        caught.value.with_traceback(caught.tb.tb_next), capture_locals=True
    )
    assert PASSWORD not in printed + misspelt + caplog.text + repr(settings) + "".join(trace.format())


def test_a_closed_port_is_exit_3_with_the_steps(command):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and not listening
        code, said = command(
            "doctor", "--host", "127.0.0.1", "--port", ours.getsockname()[1], "--password", "x"
        )
    assert code == 3 and "enable-rcon=true" in said


@pytest.mark.parametrize("given", [{"port": "70000"}, {"host": "a:1"}, {"game": "1.12"}])
def test_bad_settings_are_named(given):
    with pytest.raises(HearthwrightError, match=r"MINECRAFT_\w+ as given is not valid"):
        ServerSettings.given(**given)


def test_doctor_reads_dot_env_and_changes_nothing(command, folder):
    sandbox = Sandbox("1.21.4", worldedit=True, pause_after=0)
    with served(sandbox) as variables:
        (folder / ".env").write_text(
            "".join(f"{name}={value}\r\n" for name, value in variables.items()), "utf-8"
        )
        code, found = command("doctor", "--json", "--game", "1.20.1")
        _, printed = command("doctor")
    assert (code, found["detected_game"], found["paused"], found["fill_limit"]) == (0, "1.21.4", True, 32768)
    assert {"version", "paused", "encryption"} <= {each["rule"] for each in found["findings"]}
    assert f"WorldEdit: {found['worldedit']}" in printed and "unencrypted" in printed
    assert not [sent for sent in sandbox.log if " run " in sent or " add " in sent or " set " in sent]
