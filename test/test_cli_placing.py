"""`place`, `undo` and `builds` over real RCON, and the same from Python."""

import io
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from huts import AT, ROUND, edit, hut
from servers import PASSWORD, served
from sweep_placing import leftovers, path_of, wrong_cells

import hearthwright
from hearthwright.sandbox.game import Sandbox

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
PLACE = "place", "hut.schem", "--at", *AT
REGISTRY = """registry:
  version: 1
projects[1]{name,created,dimension}:
  lakeside,2026-05-20,overworld
builds[1]{project,element,structure,x,y,z,status,revision}:
  lakeside,hall,"mcb:lakeside_hall",120,64,-340,built,2"""


@pytest.fixture
def sandbox(folder, monkeypatch):
    """Paused, so that no test waits for ticks."""
    hearthwright.save(hut(), "hut.schem")
    sandbox = Sandbox("1.21.4", pause_after=0)
    with served(sandbox, monkeypatch, timeout=1):
        yield sandbox


def test_place_list_and_undo(sandbox, command, home):
    first = sandbox.snapshot(ROUND)
    code, said = command(*PLACE, "--dry-run")
    assert code == 0 and "from 0 63 0 to 4 66 4" in said and "84 cells" in said
    assert not any(map(path_of, sandbox.log))
    code, said = command(*PLACE, "--rotate", 180, "--json")
    assert (code, said["ok"], said["status"], said["id"], said["wrong"]) == (0, True, "placed", 1, 0)
    assert wrong_cells(sandbox, hut().rotated(180), tuple(said["low"])) == []
    sandbox.run(f"data modify storage mcbuilder:registry doc set value '{REGISTRY}'")
    code, said = command("builds", "--json")
    assert [(each["source"], each["name"], each["low"]) for each in said["builds"]] == [
        ("history", "Hut", [-4, 63, -4]),
        ("mcbuilder", "lakeside/hall", [120, 64, -340]),
    ]
    code, said = command("undo")
    assert code == 0 and "Undid build 1" in said
    assert (wrong_cells(sandbox, first, ROUND[0]), leftovers(sandbox)) == ([], {})
    assert "undone" in command("builds")[1]
    audited = [each["command"] for each in command("builds", "--audit", 9999, "--json")[1]["commands"]]
    assert audited == [each for each in sandbox.log if "mcbuilder:registry doc set" not in each]
    assert not any(PASSWORD.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_deaf_server_is_exit_1_with_the_number_of_cells(sandbox, command):
    sandbox.faults.deaf = True
    code, said = command(*PLACE)
    assert code == 1 and "84 cells differ" in said and "Done: backed up" in said and "Not done: 84" in said
    sandbox.faults.deaf = False
    code, said = command("place", "--resume", "--json")
    assert (code, said["resumed"], said["id"]) == (0, True, 1)


def test_a_conflict_is_exit_1_or_a_question(sandbox, command, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    command(*PLACE)
    edit(sandbox, "setblock 2 64 2 barrel")
    code, said = command("undo")
    assert code == 1 and "at 2 64 2: It is now barrel" in said and "--force" in said
    monkeypatch.setattr(sys, "stdin", Terminal("n\ny\n"))
    assert [command("undo")[0] for _ in range(2)] == [2, 0]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["place"], "Give a SOURCE"),
        (["place", "hut.schem"], "--at X Y Z"),
        (["place", "hut.schem", "--at", 1, 2], "--on-ground"),
        (["place", "gone.schem", "--at", *AT], "no such file"),
        ([*PLACE, "--near", "Alex"], "not both"),
        ([*PLACE, "--method", "template"], "folder"),
        ([*PLACE, "--method", "fil"], "Did you mean 'fill'"),
        ([*PLACE, "--dimension", "moon"], "no dimension"),
        (["place", "hut.schem", "--near", "Alex"], "not online"),
        (["place", "--resume"], "No build in this world is unfinished"),
        (["place", EXAMPLES / "blueprints/lodge.json", "--at", *AT, "--allow", "stone"], "allow"),
        (["undo", 7], "no build 7"),
        (["builds", "--release", 7], "no build 7"),
    ],
)
def test_bad_input_is_exit_2(sandbox, command, words, told):
    code, said = command(*words)
    assert code == 2 and told in said


def test_a_wrong_password_is_exit_3(sandbox, command):
    code, said = command(*PLACE, "--password", "not-the-one")
    assert code == 3 and "not-the-one" not in said


def test_a_real_kill_frees_the_lock_and_is_resumed(sandbox, command):
    sandbox.faults.delay = 0.01
    with subprocess.Popen([sys.executable, "-m", "hearthwright", *map(str, PLACE)]) as process:
        while process.poll() is None and not any(map(path_of, sandbox.log[-20:])):
            time.sleep(0.005)
        process.kill()
    sandbox.faults.delay = 0
    code, said = command(*PLACE, "--json")
    assert (code, said["resumed"]) == (0, True)
    assert (wrong_cells(sandbox, hut(), AT), leftovers(sandbox)) == ([], {})
    assert sandbox.run("gamerule doTileDrops").endswith("true")


def test_from_python(sandbox):
    stages = set()
    with hearthwright.connect() as server:
        placed = server.place(hut(), at=AT, progress=lambda stage, *_: stages.add(stage))
        assert (placed.ok, server.game, json.loads(json.dumps(placed.to_dict()))["id"]) == (True, "1.21.4", 1)
        assert [each.name for each in server.builds()] == ["Hut"] and "Placing" in stages
        assert server.undo(placed.id).status == "undone"
        with pytest.raises(hearthwright.HearthwrightError, match="use load"):
            server.place("hut.schem", at=AT)
