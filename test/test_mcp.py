"""The SDK's own client drives `hearthwright mcp` over stdio, against a sandbox."""

import asyncio
import base64
import io
import json
import os
import sys
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from PIL import Image
from servers import PASSWORD, served

from hearthwright import load
from hearthwright.cli.live import faces
from hearthwright.mcp.summaries import in_our_terms, of_report
from hearthwright.sandbox.game import Sandbox

DRIVEN = {}
"""For each tool, the test that drives it."""
PLAN = """plan:
  project: lakeside
  element: step
  anchor: {x: 90, y: 70, z: 90}
steps[1]{phase,seq,op,a,b,block,note}:
  1,1,fill,90 70 90,91 70 91,bricks,the step
"""


def pad(width=3, block="stone_bricks"):
    step = {"op": "fill", "block": block, "from": [0, 0, 0], "to": [width - 1, 0, 1]}
    return {"name": f"Pad {width}", "steps": [step]}


class BusySandbox(Sandbox):
    """It answers nothing while a test holds `busy`."""

    busy = threading.RLock()

    def run(self, *arguments, **options):
        with self.busy:
            return super().run(*arguments, **options)


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client, self.succeeded = portal, client, set()
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}

    def raw(self, tool, **arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def call(self, tool, **arguments):
        result = self.raw(tool, **arguments)
        while not result.is_error and "next" in result.structured_content and "wait_seconds" not in arguments:
            result = self.raw("get_job", job_id=result.structured_content["job_id"])
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        self.succeeded.add(tool)
        self.content = result.content
        return result.structured_content

    def refused(self, tool, **arguments):
        result = self.raw(tool, **arguments)
        assert result.is_error, result.structured_content
        assert "Remedy: " in result.content[0].text
        return result.content[0].text

    def confirmed(self, tool, **arguments):
        return self.call(tool, token=self.call(tool, dry_run=True, **arguments)["token"], **arguments)

    def built(self, **arguments):
        return self.call("build", **arguments)["build_id"]


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    folder, sandbox, noise = tmp_path_factory.mktemp("mcp"), BusySandbox(), []

    async def hear(message):
        if isinstance(message, Exception):
            noise.append(message)

    with ExitStack() as stack:
        variables = stack.enter_context(served(sandbox, timeout=20))
        variables |= {"HEARTHWRIGHT_HOME": str(folder / "home"), "HEARTHWRIGHT_MODEL": "none"}
        launch = StdioServerParameters(
            command=sys.executable,
            args=["-m", "hearthwright", "mcp", "--workspace", str(folder / "work")],
            env=os.environ | variables,
            cwd=folder,
        )
        portal = stack.enter_context(start_blocking_portal())
        client = stack.enter_context(portal.wrap_async_context_manager(Client(launch, message_handler=hear)))
        yield SimpleNamespace(assistant=Assistant(portal, client), sandbox=sandbox, work=folder / "work")
    assert not noise, "something that is not the protocol was printed"


@pytest.fixture
def ai(rig, request):
    """A test fails unless it has called, with success, each tool that it claims to drive."""
    rig.assistant.succeeded.clear()
    yield rig.assistant
    assert {tool for tool, test in DRIVEN.items() if test == request.node.name} <= rig.assistant.succeeded


def drives(*tools):
    def note(test):
        DRIVEN.update(dict.fromkeys(tools, test.__name__))
        return test

    return note


def block_at(rig, *cell):
    return rig.sandbox.snapshot((cell, cell))[0, 0, 0].name


def test_every_tool_is_driven_described_and_annotated(ai):
    assert set(ai.tools) == set(DRIVEN)
    for tool in ai.tools.values():
        assert tool.title
        assert len(tool.description) > 60
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        for name, field in tool.input_schema.get("properties", {}).items():
            assert "description" in field or "enum" in field, (tool.name, name)
    hints = {name: tool.annotations for name, tool in ai.tools.items()}
    assert {name for name in hints if hints[name].destructive_hint} == {"place", "undo", "clear", "export"}
    assert not any(hints[name].read_only_hint for name in ("place", "undo", "clear", "export", "lock_time"))


@drives("get_guide", "get_design_schema", "get_examples")
def test_it_teaches_designs(ai):
    for topic in ai.tools["get_guide"].input_schema["properties"]["topic"]["enum"]:
        assert ai.call("get_guide", topic=topic)["markdown"].startswith("# ")
    assert "Volume" in ai.call("get_design_schema")["parts"]
    assert "pitch" in ai.call("get_design_schema", part="roof")["schema"]["properties"]
    assert "stone_cottage" in [each["name"] for each in ai.call("get_examples")["examples"]]
    cottage = ai.call("get_examples", name="Stone cottage")["document"]
    jsonschema.Draft202012Validator(ai.call("get_design_schema", part="all")["schema"]).validate(cottage)
    assert "stone_cottage" in ai.refused("get_examples", name="ston_cottage")


@drives("build", "revise", "check", "get_design", "materials")
def test_a_house_from_words_is_revised_and_rebuilt_from_its_design(ai, rig):
    house = ai.call("build", words="tiny one-storey oak cottage with a zorbleflax", seed=2)
    assert house["ok"]
    assert "Not used: zorbleflax" in house["account"]
    assert len(json.dumps(house)) < 3000
    assert ai.call("check", build_id=house["build_id"])["looks"]["features"]["door"] >= 1
    revised = ai.call("revise", build_id=house["build_id"], words="copper roof")["build_id"]
    before, after = (ai.call("materials", build_id=each)["items"] for each in (house["build_id"], revised))
    assert any("copper" in item for item in after.keys() - before.keys())
    frozen = ai.call("get_design", build_id=revised)
    assert ai.call("materials", build_id=ai.built(**frozen))["items"] == after


def test_a_composition_is_built_from_words_and_from_its_document_and_placed(ai, rig):
    sign = ai.call("build", words='a small sign that says "HI" in gold, no plinth', seed=2)
    frozen = ai.call("get_design", build_id=sign["build_id"])
    assert sign["ok"] and frozen["design"]["composition"] == "lettering"
    again = ai.call("build", **frozen)
    assert again["size"] == sign["size"]
    ai.confirmed("place", build_id=again["build_id"], at=[-80, 70, 80])
    assert "gold_block" in {
        state.name for state in rig.sandbox.snapshot(((-90, 70, 76), (-70, 78, 84))).palette
    }
    assert "again" in ai.refused("revise", build_id=sign["build_id"], words="taller")


@drives("preview")
def test_a_preview_is_an_image(ai):
    ai.call("preview", build_id=ai.built(blueprint=pad(block="red_wool")))
    image = ai.content[1]
    picture = Image.open(io.BytesIO(base64.b64decode(image.data)))
    assert (image.mime_type, picture.size) == ("image/png", (800, 600))
    red, green, _ = picture.convert("RGB").getpixel((400, 300))
    assert red > 1.5 * green


@drives("export")
def test_files_go_out_and_come_back_and_are_never_silently_replaced(ai, rig):
    small, large = ai.built(blueprint=pad(3)), ai.built(blueprint=pad(5))
    path = rig.work / "pads" / "a.schem"
    assert ai.call("export", build_id=small, file="pads/a.schem")["path"] == str(path.resolve())
    assert "overwrite" in ai.refused("export", build_id=large, file="pads/a.schem")
    assert load(path).size == (3, 1, 2)
    ai.call("export", build_id=large, file="pads/a.schem", overwrite=True)
    assert ai.call("build", file="pads/a.schem")["size"] == [5, 1, 2]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_files_stay_in_the_workspace_and_python_is_not_run(ai, rig):
    build, outside = ai.built(blueprint=pad()), rig.work.parent
    rig.work.mkdir(exist_ok=True)
    (outside / "pad.json").write_text(json.dumps(pad()), "utf-8")
    (rig.work / "out").symlink_to(outside)
    for folder in ("..", outside, "out"):
        ai.refused("build", file=f"{folder}/pad.json")
        ai.refused("export", build_id=build, file=f"{folder}/a.nbt")
    assert not (outside / "a.nbt").exists()
    (rig.work / "mine.py").write_text("open('ran', 'w')")
    assert "Python" in ai.refused("build", file="mine.py")
    assert not (outside / "ran").exists()


@drives("place", "undo", "history")
def test_placing_needs_its_own_dry_runs_token_once(ai, rig):
    asked = {"build_id": ai.built(blueprint=pad()), "at": [0, 70, 0]}
    assert "token" in ai.refused("place", **asked)
    token = ai.call("place", dry_run=True, **asked)["token"]
    assert "rotate" in ai.refused("place", token=token, rotate=90, **asked)
    assert "of place" in ai.refused("clear", token=token, corner=[0, 70, 0], opposite=[1, 70, 1])
    assert block_at(rig, 0, 70, 0) == "air"
    placed = ai.call("place", token=token, **asked)
    assert (placed["status"], block_at(rig, 0, 70, 0)) == ("placed", "stone_bricks")
    assert "used already" in ai.refused("place", token=token, **asked)
    assert ai.call("history")["builds"][0]["id"] == placed["id"]

    in_the_way = ai.call("place", dry_run=True, build_id=ai.built(blueprint=pad(4, "bricks")), at=[0, 70, 0])
    assert (in_the_way["ok"], "token" in in_the_way) == (False, False)
    assert "force=true" in in_the_way["findings"][0]["remedy"]
    assert "dry_run" in ai.refused("undo", dryrun=True)
    assert ai.call("undo", id=placed["id"])["status"] == "undone"
    assert block_at(rig, 0, 70, 0) == "air"


@drives("clear")
def test_a_plan_is_placed_where_it_says_and_cleared(ai, rig):
    ai.confirmed("place", build_id=ai.built(plan=PLAN))
    region = {"corner": [88, 70, 88], "opposite": [92, 71, 92]}
    assert "token" in ai.refused("clear", **region)
    tried = ai.call("clear", dry_run=True, blocks=["bricks"], **region)
    assert "blocks" in ai.refused("clear", token=tried["token"], **region)
    assert (tried["removed"], block_at(rig, 90, 70, 90)) == ({"bricks": 4}, "bricks")
    assert ai.call("clear", token=tried["token"], blocks=["bricks"], **region)["removed"] == {"bricks": 4}
    assert block_at(rig, 90, 70, 90) == "air"


@drives("server_status", "survey", "lock_time")
def test_it_reads_the_world_and_locks_its_clock(ai):
    assert ai.call("survey", centre=[-40, -40], width=6, depth=4)["columns"]["open"] == 24
    assert ai.call("lock_time", time="noon", dry_run=True)["after"]["locked"]
    assert not ai.call("lock_time", time="noon")["before"]["locked"]
    status = ai.call("server_status")
    assert (status["clock"]["time"], status["clock"]["locked"]) == (6000, True)
    assert PASSWORD not in json.dumps(status)
    assert not ai.call("lock_time", time="unlock")["after"]["locked"]


@drives("get_job", "cancel_job")
def test_long_work_is_a_job_to_poll_or_cancel(ai, rig):
    asked = {"build_id": ai.built(blueprint=pad()), "at": [40, 70, 0]}
    token = ai.call("place", dry_run=True, **asked)["token"]
    with rig.sandbox.busy:
        first = ai.call("survey", centre=[0, 60], width=4, depth=4, wait_seconds=0.1)
        second = ai.call("place", token=token, wait_seconds=0, **asked)
        assert second["state"] == "waiting"
        assert ai.call("build", blueprint=pad())["state"] == "done"
        assert ai.call("get_job")["jobs"][0]["job_id"] == second["job_id"]
        assert ai.call("cancel_job", job_id=second["job_id"])["state"] == "cancelled"
    assert ai.call("get_job", job_id=first["job_id"], wait_seconds=50)["area"]["width"] == 4
    ai.call("history")
    assert block_at(rig, 40, 70, 0) == "air"


def test_ten_requests_at_once_get_their_own_replies(ai):
    async def one(width):
        built = (
            await ai.client.call_tool("build", {"blueprint": pad(width), "wait_seconds": 50})
        ).structured_content
        asked = {
            "build_id": built["build_id"],
            "at": [200, 70, 3 * width],
            "dry_run": True,
            "wait_seconds": 50,
        }
        tried = (await ai.client.call_tool("place", asked)).structured_content
        return built["name"], tried["name"], tried["cells"], tried["low"][2]

    async def all_ten():
        return await asyncio.gather(*map(one, range(1, 11)))

    assert ai.portal.call(all_ten) == [(f"Pad {n}", f"Pad {n}", 2 * n, 3 * n) for n in range(1, 11)]


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("build", {}, "exactly one"),
        ("build", {"words": "hut", "example": "log_lodge"}, "words and example"),
        ("build", {"design": {"name": "Hut", "volumes": [{"name": "hall", "widht": 7}]}}, "width"),
        ("build", {"blueprint": pad(block="cobblstone")}, "cobblestone"),
        ("build", {"example": "lodge_blueprint", "parameters": {"widht": 9}}, "width"),
        ("build", {"words": "a spaceship"}, "`blueprint`"),
        ("build", {"file": "absent.json"}, "no file"),
        ("check", {"build_id": "build-0"}, "Build it again"),
        ("place", {"build_id": "build-0", "at": [1, 2]}, "at: "),
        ("survey", {}, "exactly one place"),
        ("lock_time", {"time": "teatime"}, "noon"),
        ("get_job", {"job_id": "job-0"}, "no job"),
    ],
)
def test_errors_carry_the_remedy(ai, tool, arguments, said):
    assert said in ai.refused(tool, **arguments)


def test_a_summary_is_bounded_and_keeps_the_errors():
    notes = [{"severity": "note", "message": "x" * 9999}] * 500
    told = of_report({"findings": [*notes, {"severity": "error", "message": "The roof leaks."}]})
    assert (told["findings"][0]["severity"], told["findings_left_out"]) == ("error", 481)
    assert len(json.dumps(told)) < 15_000
    assert in_our_terms("Add --move-players.") == "Add move_players=true."


def test_a_missing_extra_gives_the_install_hint(command, monkeypatch):
    monkeypatch.setattr(faces, "find_spec", lambda name: None)
    code, said = command("mcp")
    assert (code, 'pip install "hearthwright[mcp]"' in said) == (2, True)
