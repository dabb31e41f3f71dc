"""What the console, the MCP server and the chat share."""

import io
import json
import os
import threading
import tomllib
import zipfile
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

import pytest
import trimesh
from servers import world_of

from hearthwright import HearthwrightError, load
from hearthwright.mcp.learning import Topic
from hearthwright.mcp.making import View
from hearthwright.sandbox.game import Sandbox
from hearthwright.workshop.studio import FORMATS, MOST_BYTES, VIEWS, Studio
from hearthwright.workshop.studio.jobs import MOST_WAITING

ROOT = Path(__file__).parent.parent
PATIENCE = 60
SHED = {
    "name": "Shed",
    "steps": [
        {"op": "fill", "block": "stone", "from": [0, 0, 0], "to": [4, 5, 4]},
        {"op": "fill", "block": "air", "from": [1, 1, 1], "to": [3, 4, 3]},
    ],
}
PLAN = """plan:
  project: farm
  element: yard
  anchor: {x: 0, y: 70, z: 0}
steps[1]{phase,seq,op,a,b,block,note}:
  1,1,place-structure,0 70 0,,mcb:farm_shed,
"""


@pytest.fixture
def sandbox():
    return Sandbox()


@pytest.fixture
def studio(sandbox, tmp_path):
    @contextmanager
    def connect():
        yield world_of(sandbox)

    with Studio(connect, tmp_path / "work", assets="builtin", shelf=3) as studio:
        yield studio


@pytest.fixture
def shed(studio):
    return studio.make(studio.from_upload("shed.json", json.dumps(SHED).encode())).id


def test_every_example_loads_and_a_wheel_gets_them_with_the_guides(studio):
    assert {path.stem for path in ROOT.glob("examples/*.py")} < {each.name for each in studio.examples()}
    for each in studio.examples():
        assert each.summary
        assert studio.from_example(each.title).fits_ground == (each.kind != "blueprint")
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"][
        "wheel"
    ]
    for path in ("examples", *(f"docs/{topic}.md" for topic in get_args(Topic))):
        assert wheel["force-include"][path] == f"hearthwright/workshop/studio/bundled/{path}"


def test_the_mcp_server_offers_every_view():
    assert set(get_args(View)) == set(VIEWS)


def test_the_shelf_drops_what_was_used_longest_ago(studio, shed):
    second, _ = (studio.make(studio.piece(shed).source).id for _ in range(2))
    studio.make(studio.piece(shed).source)
    assert studio.piece(shed).name == "Shed"
    with pytest.raises(HearthwrightError, match="Build it again"):
        studio.piece(second)


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"json", "glb", "zip", "mcfunction"}))
def test_what_is_exported_can_be_uploaded(studio, shed, format):
    name, content = studio.export(shed, format, at=(0, 70, 0) if format == "toon" else None)
    again = studio.make(studio.from_upload(f"C:\\Downloads\\{name.upper()}", content))
    assert studio.materials(again.id).rows == studio.materials(shed).rows


def test_commands_are_exported_but_no_design_that_is_not_there(studio, shed):
    assert b"minecraft:stone" in studio.export(shed, ".McFunction")[1].replace(b" stone", b" minecraft:stone")
    assert "pack.mcmeta" in zipfile.ZipFile(io.BytesIO(studio.export(shed, "zip")[1])).namelist()
    with pytest.raises(HearthwrightError, match="no design"):
        studio.export(shed, "json")


def test_what_fails_its_checks_is_kept_but_not_exported(studio):
    piece = studio.make(studio.from_blueprint(SHED | {"design_plan": {"features": ["door"]}}))
    assert not piece.report.ok
    with pytest.raises(HearthwrightError, match="fails its checks"):
        studio.export(piece.id, "schem")


def test_a_model_is_sliced_at_head_height(studio, shed):
    (level,) = studio.levels(shed)
    whole, sliced = (
        trimesh.load(io.BytesIO(studio.model(shed, level=n)), "glb").bounds for n in (None, level)
    )
    assert (whole[0] == sliced[0]).all()
    assert (whole[1] - sliced[1]).tolist() == [0, 3, 0]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("house.PY", b"print()", "is Python"),
        ("house.exe", b"", "Cannot tell"),
        ("house.schem", bytes(MOST_BYTES + 1), "over the limit"),
        ("../house.schem", b"not a schematic", " house.schem"),
        ("house.json", b"{", "house.json"),
    ],
    ids=["python", "unknown", "large", "damaged", "malformed"],
)
def test_bad_uploads_are_refused_by_their_own_name(studio, name, content, said):
    with pytest.raises(HearthwrightError, match=said) as refusal:
        studio.make(studio.from_upload(name, content))
    assert "hearthwright-" not in str(refusal.value)


@pytest.mark.parametrize(
    "name",
    ["../a.nbt", "a/../../a.nbt", "..\\a.nbt", "/a.nbt", "C:a.nbt", "~/a.nbt", ".git/a.nbt", "a\0.nbt", " "],
)
def test_a_name_cannot_leave_the_workspace(studio, name):
    with pytest.raises(HearthwrightError, match="relative to"):
        studio.workspace.path(name)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_plan_finds_its_structures_in_the_workspace_but_not_through_a_link(studio, shed, tmp_path):
    path, _ = studio.save(shed, "structures/farm_shed.nbt")
    studio.workspace.write({"yard.toon": PLAN.encode()})
    for source in (studio.from_file("yard.toon"), studio.from_plan(PLAN)):
        assert studio.make(source).build.size == load(path).size
    path.symlink_to(path.rename(tmp_path / "outside.nbt"))
    with pytest.raises(HearthwrightError, match="through a link"):
        studio.from_file("yard.toon")


def test_server_jobs_go_in_turn_and_making_goes_on_beside_them(studio, shed):
    gate, order = threading.Event(), []
    first = studio.on_server("first", lambda *_: order.append(gate.wait(PATIENCE) and "first"))
    second = studio.on_server("second", lambda *_: order.append("second"))
    assert studio.start(studio.materials, shed).outcome().rows
    assert (second.state, second.wait(0)) == ("waiting", False)
    gate.set()
    second.wait(PATIENCE)
    assert (first.state, order) == ("done", ["first", "second"])


def test_a_full_queue_of_making_is_refused_and_holds_up_no_server_work(studio):
    gate, both = threading.Event(), threading.Barrier(3)
    for _ in range(2):
        studio.start(lambda: (both.wait(PATIENCE), gate.wait(PATIENCE)))
    both.wait(PATIENCE)
    jobs = [studio.start(str, number) for number in range(MOST_WAITING)]
    with pytest.raises(HearthwrightError, match="waiting already"):
        studio.start(str)
    assert studio.lock_time("noon").outcome().after.locked
    gate.set()
    assert [job.outcome() for job in jobs] == [str(number) for number in range(MOST_WAITING)]


def test_a_placing_that_is_cancelled_is_resumed_and_undone(studio, shed, sandbox):
    gate, states = threading.Event(), []
    studio.on_server("hold", lambda *_: gate.wait(PATIENCE))

    def stone():
        return int(sandbox.snapshot(((0, 70, 0), (4, 75, 4))).map(lambda state: state.name == "stone").sum())

    job = studio.place(shed, at=(0, 70, 0)).on_change(lambda job: states.append(job.state))
    job.on_change(lambda job: job.state == "running" and stone() and job.cancel())
    gate.set()
    job.wait(PATIENCE)
    assert (states[0], set(states[1:-1]), states[-1]) == ("waiting", {"running"}, "cancelled")
    assert (studio.resume().outcome().ok, stone()) == (True, 114)
    token = (tried := studio.undo(dry_run=True)).outcome() and tried.token
    assert (studio.undo(token=token).outcome().status, stone()) == ("undone", 0)
    with pytest.raises(HearthwrightError, match="used already"):
        studio.undo(token=token)


def test_a_bug_or_a_broken_listener_ends_no_queue(studio):
    broken = studio.start(lambda: 1 / 0).on_change(lambda job: [][0])
    broken.wait(PATIENCE)
    assert (broken.state, "ZeroDivisionError" in broken.error.message) == ("failed", True)
    assert studio.start(str, 1).outcome() == "1"


def test_without_a_server_or_a_workspace_it_says_what_to_do():
    with Studio() as studio:
        with pytest.raises(HearthwrightError, match="MINECRAFT_RCON_PASSWORD"):
            studio.status().outcome()
        with pytest.raises(HearthwrightError, match="--workspace"):
            studio.from_file("a.json")
