"""The bot: its channel against a model of a server's chat, and the real sidecar against flying-squid."""

import json
import random
import shutil
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import pytest
from prerequisites import require

from hearthwright import HearthwrightError
from hearthwright.chat.bot import Bot, Hearing
from hearthwright.chat.settings import BotSettings
from hearthwright.cli import main
from hearthwright.sandbox.game import Sandbox
from hearthwright.server.channel import NoReplyError
from hearthwright.server.player import PlayerChannel
from hearthwright.server.world import World
from hearthwright.workshop.live import placing, undoing
from hearthwright.workshop.words.requests import Request

VERSION = "1.20.1"


class ChatServer:
    """Kicks as the game does. Its clock moves only when the channel sleeps."""

    def __init__(self, *, level=0, ticks_a_second=20, run=lambda command: ""):
        self.now = self.ticks = self.spam = 0
        self.ticks_a_second, self.run, self.times, self.held = ticks_a_second, run, [], None
        self.channel = PlayerChannel(self.receive, timeout=0.01, clock=lambda: self.now, sleep=self.sleep)
        self.rank(level)

    def rank(self, level):
        self.level = level
        self.channel.stands(level, "overworld")

    def sleep(self, seconds):
        self.now += seconds
        ticks = int(self.now * self.ticks_a_second)
        self.spam, self.ticks = max(0, self.spam - (ticks - self.ticks)), ticks

    def receive(self, line):
        self.spam += 20
        self.times.append(self.now)
        assert self.level or self.spam <= 200, "Kicked for spamming"
        assert len(self.times) < 500 or self.now - self.times[-500] > 1, "Kicked for too many packets"
        assert len(line.removeprefix("/")) <= 256 and line.isprintable() and "§" not in line, "Kicked"
        if self.held is not None:
            self.held.append(line)
        elif line.startswith("/tellraw @s "):
            self.channel.hears(json.loads(line.removeprefix("/tellraw @s ")), "")
        elif line.startswith("/"):
            self.channel.hears("Eve joined the game", "multiplayer.player.joined")
            self.channel.hears("Test passed", "")
            self.channel.hears(self.run(line[1:]), "commands.any")


def test_the_model_kicks_whoever_is_not_paced():
    server = ChatServer()
    with pytest.raises(AssertionError, match="spamming"):
        for _ in range(40):
            server.receive("hello")
            server.sleep(0.5)


@pytest.mark.parametrize("ticks_a_second", [20, 10])
def test_the_bot_is_never_kicked_for_talking(ticks_a_second):
    server, dice = ChatServer(ticks_a_second=ticks_a_second), random.Random(1)
    for number in range(500):
        server.channel.say("§c\n" + "hello " * dice.randrange(1, 80))
        assert number > 6 or server.now == 0, "a short answer comes at once"
        server.sleep(dice.choice([0] * 20 + [0.3, 30]) if number > 6 else 0)
    assert len(server.times) == 500


def test_an_operator_is_quick_and_is_not_kicked_on_losing_the_rank():
    server = ChatServer(level=4, run=str.upper)
    assert [server.channel.send(f"say {n}") for n in range(600)] == [f"SAY {n}" for n in range(600)]
    assert server.now < 15
    server.rank(0)
    server.channel.say("still here")
    with pytest.raises(HearthwrightError, match="not an operator"):
        server.channel.send("list")


def test_a_late_reply_is_not_taken_for_the_next():
    server = ChatServer(level=4, run=str.upper)
    server.held = late = []
    with pytest.raises(NoReplyError):
        server.channel.send("first")

    def catch_up(seconds):
        server.held = None
        while late:
            server.receive(late.pop(0))
        server.now += seconds

    server.channel._sleep = catch_up
    assert server.channel.send("second") == "SECOND"


def test_what_would_kick_the_bot_or_change_another_dimension_is_not_sent():
    server = ChatServer(level=4)
    with pytest.raises(HearthwrightError, match="cannot type"):
        server.channel.send("say §c")
    server.channel.stands(4, "the_nether")
    with pytest.raises(HearthwrightError, match="not in the overworld"):
        server.channel.send("setblock 0 64 0 stone")
    assert not server.times


def test_a_house_is_placed_and_undone_in_commands_of_256_characters():
    sandbox, site = Sandbox(), ((10, 60, 10), (70, 80, 70))
    sandbox.join("Alice", (0.5, 64, 0.5))
    world, land = World(ChatServer(level=4, run=sandbox.run).channel), sandbox.snapshot(site)
    for name in "cow", "marker":
        sandbox.run(f"summon {name} 40.5 64 40.5")
    placed = placing.place(world, Request.of("tiny hut").source(), at=(40, 64, 40))
    assert (placed.status, placed.wrong) == ("placed", 0) and placed.cells > 500
    assert [step for step in placed.done if step.startswith("moved")] == ["moved 1 off the site: Cow"]
    assert undoing.undo(world).status == "undone"
    now = sandbox.snapshot(site)
    assert [now.palette[i] for i in now.grid.flat] == [land.palette[i] for i in land.grid.flat]


def test_bare_text_names_a_sender_only_where_the_protocol_does_not():
    hearing, bare = Hearing(), {"event": "system", "key": "", "text": "<Alice> !build inn"}
    assert hearing.chat_in(bare) == ("Alice", "!build inn")
    assert not hearing.chat_in(bare | {"key": "death.attack.generic"})
    assert not hearing.chat_in(bare | {"text": "* Eve <Alice> !build inn"})
    assert hearing.chat_in({"event": "chat", "player": "Eve", "text": bare["text"]}) == ("Eve", bare["text"])
    assert not hearing.chat_in(bare)


@pytest.fixture
def settings(folder, monkeypatch):
    """They name a port of our own on which nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("MINECRAFT_HOST", "127.0.0.1")
        monkeypatch.setenv("MINECRAFT_PORT", str(closed.getsockname()[1]))
        monkeypatch.setenv("MINECRAFT_VERSION", VERSION)
        monkeypatch.setenv("MINECRAFT_USERNAME", "Builder")
        monkeypatch.setenv("MINECRAFT_AUTH", "offline")
        monkeypatch.delenv("MINECRAFT_RCON_PASSWORD", raising=False)
        yield monkeypatch


def test_without_node_it_says_so(settings, command):
    settings.setenv("PATH", "")
    code, said = command("chat", "--bot", "--allow", "Alice")
    assert (code, "needs Node.js" in said) == (2, True)


def test_a_mineflayer_that_cannot_be_loaded_is_named(settings, command, folder):
    require(shutil.which("node"), "Node.js is not installed")
    (folder / "node_modules").mkdir()
    (folder / "node_modules" / "mineflayer.js").write_text("require('a-part-that-is-missing')")
    code, said = command("chat", "--bot", "--allow", "Alice")
    assert (code, "npm install mineflayer" in said) == (2, True)


class Squid:
    def __init__(self, process):
        self.process, self.events = process, SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        self.port = self.expect("port")

    def _read(self):
        for line in self.process.stdout:
            if line.startswith("{"):
                self.events.put(json.loads(line))

    def do(self, **order):
        print(json.dumps(order), file=self.process.stdin, flush=True)

    def expect(self, key, part=""):
        while part not in str(found := self.events.get(timeout=120).get(key)) or found is None:
            pass
        return found


@pytest.fixture(scope="module")
def squid():
    node = require(shutil.which("node"), "Node.js is not installed")
    probe = [node, "-e", "require.resolve('flying-squid'), require.resolve('mineflayer')"]
    require(
        not subprocess.run(probe, capture_output=True).returncode,
        "NODE_PATH lacks flying-squid or mineflayer",
    )
    script = Path(__file__).with_name("chat_server.js")
    with subprocess.Popen(
        [node, script, VERSION], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Squid(process)
        finally:
            process.kill()


def test_the_bot_answers_a_dry_run_and_ends_when_kicked(squid, settings, capsys):
    settings.setenv("MINECRAFT_PORT", str(squid.port))
    with ThreadPoolExecutor() as pool:
        ending = pool.submit(main, ["chat", "--bot", "--allow", "alice"])
        try:
            squid.expect("text", "Builder joined")
            squid.do(say="!build tiny hut --dry-run")
            answer = squid.expect("text", "Dry run")
            assert answer.startswith('<Builder> Alice: "tiny hut": ') and "passes its checks" in answer
            squid.do(say="!build tiny hut")
            squid.expect("text", "I am not an operator")
        finally:
            squid.do(kick="Builder")
        assert ending.result() == 3
    assert f"was kicked from 127.0.0.1:{squid.port}: Time for bed." in capsys.readouterr().err


def test_a_true_sender_and_a_commands_whole_reply_pass_through_the_sidecar(squid):
    carrier = BotSettings(minecraft_port=squid.port, minecraft_username="Carrier", minecraft_version=VERSION)
    with closing(Bot("127.0.0.1", carrier, timeout=60)) as bot:
        bot.join()
        assert not bot.channel.is_operator
        squid.do(relay={"to": "Carrier", "text": "<Bob> !build inn"})
        squid.do(op="Carrier")
        deadline = time.monotonic() + 60
        while not bot.channel.is_operator and time.monotonic() < deadline:
            time.sleep(0.05)
        assert bot.heard() == [("Alice", "<Bob> !build inn")]
        assert bot.channel.send("list") == f"There are 1 of a max of 20 players online: {'x' * 5000}"
    squid.expect("text", "Carrier left")
