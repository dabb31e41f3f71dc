"""Whatever is listed here or in public.toml is kept for good."""

import argparse
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import surface
from surface import signature

import hearthwright
from hearthwright import cli, extension
from hearthwright.cli.arguments import client_parser, command_parser

PINNED = tomllib.loads(Path(__file__).with_name("public.toml").read_text("utf-8"))
CLASSES = """Garden Lettering Mural Statue
Assessment Attachment Between BlockState Build Choice Design DesignError Entrance Feature
FileError Finding Ground HearthwrightError Join Layout Level Limits MaterialList Materials Maybe Report
Plan Roof Room Route Saved Site StepError Terrain TranslationError Village Volume District
Changed Server ServerError UnreachableError RequestError Requested"""
FUNCTIONS = {
    "batch": "designs seeds folder * executor components progress",
    "assess": "build",
    "blockstates_equivalent": "a b",
    "connect": "* host port password game",
    "from_words": "text seed * ground game model model_url picture",
    "generate": "design seed * ground components reroll game executor",
    "load": "path",
    "load_blueprint": "path * parameters game allow limits",
    "load_plan": "path * game structures",
    "load_design": "path",
    "load_ground": "source",
    "preview": "build path * view assets size",
    "materials": "build * raw",
    "save": "build path * schem_version assets at bedrock",
    "save_design": "design path",
    "translate": "build game * substitute replace",
    "validate": "build * layout rules",
}
BUILD_FLAGS = "-h --help --seed -o --output --preview --view --assets --json --ground"
BUILD_FLAGS += " --plot --avoid --tier --no-site --max-size --max-floor --freeze --reroll"
EXPORT_FLAGS = "--game --substitute --replace --rotate --mirror --schem-version --at --install --game-dir"
BUILD_FLAGS += f" {EXPORT_FLAGS}"
BLUEPRINT_FLAGS = "--param --allow --design-plan --min-quality"
MODEL_FLAGS = "--model --model-url --picture --critique"
SERVER_FLAGS = "--json --host --port --password --game"
CONSENT_FLAGS = "--dry-run --force --yes --move-players"
LIVE_COMMANDS = {
    "place": f"SOURCE --at --near --on-ground --resume --method --world-folder --trust {CONSENT_FLAGS} --seed"
    " --substitute --replace --rotate --mirror --plot --avoid --tier --no-site --max-size --max-floor"
    f" --reroll {BLUEPRINT_FLAGS} {MODEL_FLAGS} {SERVER_FLAGS} --dimension",
    "undo": f"ID {CONSENT_FLAGS} {SERVER_FLAGS}",
    "builds": f"--release --audit {SERVER_FLAGS}",
    "clear": "--from --to --blocks --repair-terrain --repair-only --layers --move-players --dry-run -y --yes"
    f" {SERVER_FLAGS} --dimension",
    "survey": f"--at --near --size -o --output {SERVER_FLAGS} --dimension",
    "time": f"ACTION TIME {SERVER_FLAGS}",
    "doctor": f"{SERVER_FLAGS} --dimension",
    "sandbox": "--port --password --game --terrain --seed --worldedit --world-folder --player -o --output"
    " --json --delay --drop --disconnect --silence --deaf",
    "console": "--port --open --lan --sandbox --seeds --assets --json --host --rcon-port --password --game",
    "mcp": "--workspace --host --port --password --game",
    "chat": f"--log --bot --allow --exports {SERVER_FLAGS}",
}


def python(code):
    return subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout


def flags(parser):
    return " ".join(
        word
        for action in parser._actions
        for word in action.option_strings or [action.metavar or action.dest]
    )


def test_names():
    assert set(hearthwright.__all__) == {*CLASSES.split(), *FUNCTIONS, "__version__"}
    assert set(hearthwright.__all__) <= set(dir(hearthwright))
    assert [getattr(hearthwright, name).__name__ for name in CLASSES.split()] == CLASSES.split()
    assert not hasattr(hearthwright, "registry")
    assert (cli.__all__, signature(cli.run)) == (["run"], "design * components rules")
    assert extension.__all__ == ["Component", "Drawing", "Fault", "Inspection"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_signatures(name):
    assert signature(getattr(hearthwright, name)) == FUNCTIONS[name]


def test_commands_and_flags():
    parser = command_parser()
    (commands,) = (
        action.choices for action in parser._actions if isinstance(action, argparse._SubParsersAction)
    )
    assert flags(parser) == "-h --help --version COMMAND"
    assert flags(client_parser()) == BUILD_FLAGS
    assert {name: flags(command) for name, command in commands.items()} == {
        "batch": "-h --help SOURCE --seeds -o --output --jobs --scheduler --json",
        "build": BUILD_FLAGS.replace("--help", "--help SOURCE")
        + f" {BLUEPRINT_FLAGS} --interview --project {MODEL_FLAGS}",
        "check": "-h --help FILE --rules --preview --view --assets --json",
        "convert": f"-h --help IN OUT {EXPORT_FLAGS} --assets --json",
        "materials": "-h --help FILE --raw --csv -o --output --json",
        "revise": "-h --help SOURCE WORDS --project --seed -o --output --preview --view --assets --json",
        "preview": "-h --help FILE -o --output --view --assets --json",
        **{name: f"-h --help {words}" for name, words in LIVE_COMMANDS.items()},
    }


@pytest.mark.parametrize("table", ["classes", "tools", "routes"])
def test_classes_mcp_tools_and_console_routes(table):
    assert getattr(surface, table)() == PINNED[table]


def test_the_keys_of_each_commands_json(folder):
    assert surface.answers() == PINNED["json"]


def test_help_imports_nothing_heavy():
    printed = python(
        "import atexit, runpy, sys\n"
        "atexit.register(lambda: print({'numpy', 'pydantic'} & set(sys.modules)))\n"
        "sys.argv[1:] = ['--help']\n"
        "runpy.run_module('hearthwright', run_name='__main__')"
    )
    assert printed.startswith("usage: hearthwright")
    assert printed.endswith("set()\n")


@pytest.mark.parametrize("first", ["hearthwright.preview", "hearthwright.preview.sheet", "hearthwright"])
def test_preview_is_the_function_whatever_came_first(first):
    code = f"import {first}\n" + "from hearthwright import preview; print(type(preview).__name__)\n" * 2
    assert python(code).split() == ["function", "function"]
