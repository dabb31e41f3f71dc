"""!build through a log file, with the sandbox behind real RCON."""

import json
import re
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest
from servers import PASSWORD, served, world_of

import hearthwright
from hearthwright.chat import desk
from hearthwright.chat.log import Log
from hearthwright.chat.orders import Order, is_for_us, read_order
from hearthwright.chat.serving import serve
from hearthwright.chat.settings import allowed_players
from hearthwright.sandbox.game import Sandbox
from hearthwright.workshop.live.builds import standing
from hearthwright.workshop.live.connecting import ServerSettings
from hearthwright.workshop.studio.errands import Errands

INFO = "[12:00:01] [Server thread/INFO]: "
PLAYERS = ["Alice", "Bob", *(f"Guest{n}" for n in range(10))]


def append(path, text):
    with path.open("ab") as file:
        file.write(text.encode())


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("!build stone cottage", {"words": "stone cottage"}),
        ("!BUILD  inn --at 1,64,-3 --dry-run", {"words": "inn", "at": (1, 64, -3), "dry_run": True}),
        ("!build --at -0.5 64 3 2 storey inn", {"words": "2 storey inn", "at": (-1, 64, 3)}),
        (
            "!build inn --at=1, 2, 3 --seed=7 with a porch",
            {"words": "inn with a porch", "at": (1, 2, 3), "seed": 7},
        ),
        ("!build inn --export schematic", {"words": "inn", "suffix": ".schem"}),
        ("!build inn \u2014export Function", {"words": "inn", "suffix": ".mcfunction"}),
        ("!build bob's half-timbered inn", {"words": "bob's half-timbered inn"}),
        ("!build", {"verb": "help"}),
        ("!build Undo #3", {"verb": "undo", "number": 3}),
    ],
)
def test_an_order_is_read_as_people_type_it(text, order):
    assert read_order(text) == Order(**{"verb": "build"} | order)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("!build inn --at ~ ~ ~", "three numbers"),
        ("!build inn --at 1,2", "three numbers"),
        ("!build inn --at 1 2 3 4", "three numbers"),
        ("!build inn --at @p", "three numbers"),
        ("!build inn --export ../../ops.json", "takes a format"),
        ("!build inn --seed x", "whole number"),
        ("!build inn --seed 1 --seed 2", "twice"),
        ("!build inn --dryrun", "Did you mean '--dry-run'"),
        ("!build inn --force", "no --force"),
        ("!build inn --to 1,2,3", "size in words"),
        ("!build --dry-run", "What should I build"),
        ("!build undo everything", "just !build undo"),
        ("!build rate 5", "not kept"),
        ("!builder v2", "one builder"),
        ("!build " + "inn " * 70, "at most 256"),
    ],
)
def test_a_faulty_order_gets_a_plain_answer(text, answer):
    assert is_for_us(text)
    with pytest.raises(hearthwright.RequestError, match=answer):
        read_order(text)


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "latest.log"
    append(path, f"{INFO}<Alice> !build before we started\n")
    return path


@pytest.mark.parametrize(
    "line",
    [
        f"{INFO}<Alice> !build café\n",
        f"{INFO}[Not Secure] <Alice> !build café\r\n",
        "[12:00:01] [Async Chat Thread - #12/INFO]: [Not Secure] <Alice> !build café\n",
        "[12:00:01 INFO]: <Alice> !build café\x1b[m\n",
    ],
)
def test_chat_is_heard_once_in_each_format(log, line):
    ears = Log(log)
    append(log, line)
    assert [ears.heard(), ears.heard()] == [[("Alice", "!build café")], []]


@pytest.mark.parametrize(
    "before",
    [
        "<Eve> ",
        "<Eve> \u2028",
        "<Eve> \x85",
        "<Eve> " + "x" * (4096 - len(INFO) - 6),
        "* Eve ",
        "[Eve] ",
        "[Not Secure] [Eve] ",
        "Eve issued server command: /tell Bob ",
        "Eve was slain by ",
        "Named entity Pig['",
    ],
    ids=lambda text: ascii(text[:20]),
)
@pytest.mark.parametrize("forged", ["<Alice> !build inn", f"{INFO}<Alice> !build inn"])
def test_nobody_can_speak_for_another(log, before, forged):
    ears = Log(log)
    append(log, f"{INFO}{before}{forged}\n")
    assert {player for player, _ in ears.heard()} <= {"Eve"}


def test_the_log_is_followed_through_part_lines_rotation_and_truncation(log):
    append(log, f"{INFO}<Eve> ")
    ears = Log(log)
    append(log, f"{INFO}<Alice> the rest of Eve's line\n{INFO}<Bob> one")
    assert ears.heard() == []
    append(log, " line\n")
    assert ears.heard() == [("Bob", "one line")]
    log.rename(log.with_name("old.log"))
    assert ears.heard() == []
    append(log, f"{INFO}<Bob> longer than the old one\n" * 20)
    assert len(ears.heard()) == 20
    log.write_text(f"{INFO}<Bob> cut\n", "utf-8")
    assert ears.heard() == [("Bob", "cut")]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--log", "latest.log"], "No player is allowed"),
        (["--log", "latest.log", "--allow", "@a"], "not a player's name"),
        (["--log", "latest.log", "--allow", "Alice"], "Cannot read latest.log"),
        (["--allow", "Alice"], "--log --bot is required"),
    ],
)
def test_a_faulty_start_is_refused(command, folder, monkeypatch, flags, complaint):
    for name in "HEARTHWRIGHT_PLAYERS", "MINECRAFT_RCON_PASSWORD":
        monkeypatch.delenv(name, raising=False)
    code, said = command("chat", *flags)
    assert (code, complaint in said) == (2, True)


def test_the_players_can_be_a_setting(monkeypatch):
    monkeypatch.setenv("HEARTHWRIGHT_PLAYERS", "Alice, .BOB")
    assert (allowed_players([]), allowed_players(["Cy,Di", "Ed"])) == ({"alice", ".bob"}, {"cy", "di", "ed"})


class Game:
    def __init__(self, log, sandbox):
        self.log, self.sandbox, self.notes, self.read = log, sandbox, [], {}

    def replies(self, player):
        """As the server got them or, without one, as the terminal did."""
        lines, form = (
            (self.sandbox.log, f"tellraw {player} ") if self.sandbox else (self.notes, f"To {player}: ")
        )
        found = [line.removeprefix(form) for line in list(lines) if line.startswith(form)]
        return [json.loads(each)["text"] for each in found] if self.sandbox else found

    def say(self, player, text):
        append(self.log, f"{INFO}<{player}> {text}\n")

    def expect(self, player, pattern):
        deadline = time.monotonic() + 40
        while time.monotonic() < deadline:
            for number, line in enumerate(self.replies(player)):
                if number >= self.read.get(player, 0) and re.search(pattern, line):
                    self.read[player] = number + 1
                    return line
            time.sleep(0.05)
        pytest.fail(f"No {pattern!r} in {self.notes}")

    def ask(self, player, text, pattern):
        self.say(player, text)
        return self.expect(player, pattern)


@contextmanager
def playing(log, sandbox=None):
    game, over, ready = Game(log, sandbox), threading.Event(), threading.Event()
    with ExitStack() as stack:
        settings = ServerSettings()
        if sandbox:
            port = stack.enter_context(served(sandbox))["MINECRAFT_RCON_PORT"]
            settings = ServerSettings.given(host="127.0.0.1", port=port, password=PASSWORD)
            for number, name in enumerate([*PLAYERS, "Eve"]):
                sandbox.join(name, (0.5, 64, -number))
        options = {
            "allowed": allowed_players([name.upper() for name in PLAYERS]),
            "exports": log.parent / "exports",
            "note": lambda line: (game.notes.append(line), ready.set()),
            "is_over": over.is_set,
        }
        thread = threading.Thread(target=serve, args=(log, settings), kwargs=options)
        thread.start()
        stack.callback(thread.join)
        stack.callback(over.set)
        assert ready.wait(60)
        yield game


def test_a_player_builds_cancels_resumes_and_undoes_only_their_own(log, monkeypatch):
    monkeypatch.setattr(desk, "PROGRESS_SECONDS", 1)
    sandbox, site = Sandbox(), ((-30, 60, 1), (30, 80, 50))
    land, writing, cancelled = sandbox.snapshot(site), threading.Event(), threading.Event()
    place = Errands.place

    def place_until_cancelled(self, *arguments, watcher, **options):
        step = watcher.step

        def pausing(*progress):
            if any(line.startswith("fill ") for line in sandbox.log[-3:]) and not writing.is_set():
                writing.set()
                while not (watcher.cancelled or cancelled.wait(0.05)):
                    step(*progress)
            step(*progress)

        watcher.step = pausing
        return place(self, *arguments, watcher=watcher, **options)

    monkeypatch.setattr(Errands, "place", place_until_cancelled)
    with playing(log, sandbox) as game:
        game.ask("Eve", "!build tiny hut", "not on the list")
        game.say("Alice", "!build tiny hut")
        assert writing.wait(120)
        game.expect("Alice", r"\d+%")
        game.ask("Bob", "!build cancel", "nothing in the queue")
        game.ask("Alice", "!build cancel", "Cancelled. Build 1 is unfinished: !build resume, or !build undo")
        game.ask("Bob", "!build resume", "no unfinished build")

    with playing(log, sandbox) as game:  # whose it is outlasts a restart
        game.ask("Alice", "!build resume", "Built as number 1")
        (record,) = standing(world_of(sandbox))
        assert record.low[0] < 0 < record.high[0] and record.low[2] > 0, "she faces south"
        assert any(state.name.endswith("_door") for state in sandbox.snapshot(site).palette)
        game.ask("Bob", "!build undo 1", "no build 1 to undo")
        game.ask("Bob", "!build list", "no builds")
        game.ask("Alice", "!build list", r"Build 1 \(.*done")
        game.ask("Alice", "!build undo", "Build 1 is undone")
    now = sandbox.snapshot(site)
    assert [now.palette[i] for i in now.grid.flat] == [land.palette[i] for i in land.grid.flat]


def test_ten_requests_at_once_each_get_their_own_reply(log):
    sandbox, guests = Sandbox(), PLAYERS[2:]
    with playing(log, sandbox) as game:
        # Few of them can be built, since a building costs a second.
        asked = {
            name: f"tiny hut --seed {n} --export schem" if n % 3 == 0 else f"zorblax{'q' * n}"
            for n, name in enumerate(guests)
        } | {"Guest9": "tiny hut --at 100,64,100 --dry-run"}
        append(log, "".join(f"{INFO}<{name}> !build {words}\n" for name, words in asked.items()))
        game.expect("Guest9", r"Dry run: [\d,]+ blocks would change, from \d\d,6\d,\d\d to 1\d\d,")
        for n, name in enumerate(guests[:9]):
            queued, answer = game.replies(name)
            title = asked[name].partition(" --")[0]
            assert queued.startswith(f'"{title}": ') and answer.startswith(f'"{title}": ')
            if n % 3 == 0:
                file = re.search(rf"Saved as (guest{n}-\w{{8}}\.schem)\.", answer)[1]
                assert hearthwright.load(log.parent / "exports" / file).layout.seed == n
    assert not [line for line in sandbox.log if re.match("fill|setblock", line)]


def test_a_composition_is_built_on_the_ground_before_its_player(log):
    sandbox = Sandbox()
    with playing(log, sandbox) as game:
        game.ask("Alice", '!build a small sign that says "HI" in gold, no plinth', "Built as number 1")
    (record,) = standing(world_of(sandbox))
    assert record.low[2] > 0
    assert "gold_block" in {state.name for state in sandbox.snapshot((record.low, record.high)).palette}


def test_the_queue_is_bounded_and_a_waiting_order_can_be_cancelled(log, monkeypatch):
    go = threading.Event()
    source = Errands.source
    monkeypatch.setattr(desk, "MOST_ORDERS", 2)
    monkeypatch.setattr(Errands, "source", lambda self, words: go.wait(60) and source(self, words))
    with playing(log) as game:
        game.ask("Alice", "!build zorblax --dry-run", "on it")
        game.ask("Bob", "!build inn --dry-run", "waiting, behind 1")
        game.ask("Guest0", "!build inn --dry-run", "queue is full")
        game.ask("Bob", "!build status", '"inn": waiting, behind 1')
        game.ask("Bob", "!build cancel", '"inn": Cancelled')
        game.ask("Alice", "!build status", '"zorblax": starting')
        go.set()


def test_words_stay_text(log):
    sandbox, words = Sandbox(), '"},{"selector":"@a"} \\ §c /etc/passwd'
    with playing(log, sandbox) as game:
        game.say("Alice", "we could !build help")
        game.ask("Alice", f"!build {words}", "on it")
        game.ask("Alice", "!build help", "--dry-run")
    assert sandbox.realm.chat[0] == f'"{words.replace(" §", " ")}": on it.'
    assert all(line.startswith("tellraw Alice {") for line in sandbox.log)


def test_without_rcon_it_still_checks_and_exports(log):
    with playing(log) as game:
        game.ask("Alice", "!build tiny hut", "cannot change this world: there is no RCON")
        game.ask("Alice", "!build tiny hut --export nbt --dry-run", "passes its checks. Nothing was saved")
        assert not (log.parent / "exports").exists()
        game.ask("Alice", "!build tiny hut --export function --at 500 64 500", "Saved as alice-")
    (file,) = (log.parent / "exports").glob("alice-????????.mcfunction")
    assert re.search(r"^setblock (49|50)\d ", file.read_text("utf-8"), re.MULTILINE)
