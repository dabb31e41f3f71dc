"""What users can rely on, as it is today. After adding to it:

python test/surface.py > test/public.toml
"""

import asyncio
import inspect
import io
import json
import os
import shutil
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args, get_type_hints

import pytest
import tomli_w
from servers import served

import hearthwright
from hearthwright import extension
from hearthwright.cli import main
from hearthwright.sandbox.game import Sandbox

STORED = Path(__file__).resolve().parent / "stored"
# Values of these are reached through public ones, and users do not make them.
RECORDS_IN = "Layout Assessment MaterialList"
# Their keys are data, or they may be empty. A stored report pins the keys of a finding.
OPEN = "findings quality.findings quality.features removed surface request.brief"
ASKED = {
    "build": "build pad.json -o pad.schem",
    "build from words": "build tiny hut --no-site --project hut",
    "revise": "revise --project stored slate roof",
    "check": "check house.schem",
    "convert": "convert pad.schem pad.nbt",
    "materials": "materials pad.schem",
    "batch": "batch bad.json --seeds 0:1 --jobs 1 -o many",
    "a refusal": "build nowhere.json",
    "a client's mistake": "build client.py",
}
ASKED_OF_A_SERVER = {
    "doctor": "doctor",
    "survey": "survey --at 0 0 --size 2",
    "place": "place pad.schem --at 0 64 0",
    "builds": "builds",
    "builds --audit": "builds --audit 1",
    "clear without a region": "clear --dry-run",
    "undo": "undo",
    "clear": "clear --from 0 63 0 --to 0 63 0 --yes",
    "builds --release": "builds --release 2",
    "time": "time lock noon",
}


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    named = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
    return " ".join(
        [each.name for each in parameters if each.name not in named] + ["*"] * bool(named) + named
    )


def classes():
    """Each one's bases that are public, its constructor, and its other members."""
    public = [getattr(module, name) for module in (hearthwright, extension) for name in module.__all__]
    found = [each for each in public if inspect.isclass(each)]
    for name in RECORDS_IN.split():
        for hint in get_type_hints(getattr(hearthwright, name)).values():
            found += [each for each in get_args(hint) if hasattr(each, "__dataclass_fields__")]
    return {each.__name__: _members(each, public) for each in found}


def _members(kind, public):
    told = {"is": " ".join(base.__name__ for base in kind.__mro__[1:] if base in public)}
    told["takes"] = signature(kind)
    for name in dir(kind):
        if name[0] != "_" and name not in told["takes"].split() and not hasattr(Exception, name):
            member = getattr(kind, name)
            told[name] = f"({signature(member)})" if callable(member) else "a value"
    return {key: text for key, text in told.items() if text}


def answers():
    """The keys of each command's JSON. It writes in the working folder."""
    shutil.copy(STORED / "house.schem", ".")
    shutil.copytree(STORED / "project", ".minecraft-builder/stored")
    step = {"op": "fill", "block": "stone", "from": [0, 0, 0], "to": [1, 0, 1]}
    Path("pad.json").write_text(json.dumps({"name": "Pad", "steps": [step]}))
    Path("bad.json").write_text(
        '{"name": "Bad", "volumes": {"name": "a", "width": 30}, "limits": {"plot": [9, 9]}}'
    )
    Path("client.py").write_text("from hearthwright import Volume\nVolume('a', width=1)\n")
    found = {label: _answer(line) for label, line in ASKED.items()}
    with pytest.MonkeyPatch.context() as patch, served(Sandbox("1.21.4", pause_after=0), patch):
        return found | {label: _answer(line) for label, line in ASKED_OF_A_SERVER.items()}


def _answer(line):
    with redirect_stdout(io.StringIO()) as printed:
        main([*line.split(), "--json"])
    return " ".join(sorted(set(_keys(json.loads(printed.getvalue())))))


def _keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, path)
    elif isinstance(value, dict) and path[:-1] not in OPEN.split():
        for key, item in value.items():
            yield path + key
            yield from _keys(item, f"{path}{key}.")


def tools():
    """Each MCP tool's arguments, with a ! on those that are required."""
    from hearthwright.mcp.serving import server_for

    schemas = {tool.name: tool.input_schema for tool in asyncio.run(server_for(None).list_tools())}
    return {
        name: " ".join(key + "!" * (key in schema.get("required", ())) for key in schema["properties"])
        for name, schema in schemas.items()
    }


def routes():
    from fastapi import FastAPI

    from hearthwright.console.routes import add_routes

    add_routes(app := FastAPI(openapi_url=None), None)
    return {
        f"{' '.join(route.methods)} {route.path}": " ".join(
            each.name for each in route.dependant.query_params
        )
        for route in app.routes
    }


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chdir(scratch):
        os.environ |= {"HEARTHWRIGHT_HOME": scratch, "HEARTHWRIGHT_MODEL": "none"}
        surface = {"json": answers(), "tools": tools(), "routes": routes(), "classes": classes()}
    tomli_w.dump(surface, sys.stdout.buffer)
