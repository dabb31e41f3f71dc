"""Every code block of the manual is run, or loaded by the product. A block of no known kind fails.

Sample output is marked `text`. To keep this quick, `--seeds A:B` is cut to its first seed
and a wildcard to its first file, and pictures are drawn small.
"""

import argparse
import io
import json
import os
import re
import runpy
import shutil
import sys
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from unittest.mock import Mock

import pytest
from manual import BLOCKS, PAGES, ROOT, anchors_of, prose_of

import hearthwright
from hearthwright import Design, Level, Site, Volume, generate, load_design, save, validate
from hearthwright.architecture.interior.drawing import group
from hearthwright.cli.arguments import client_parser, command_parser
from hearthwright.language.reading import read
from hearthwright.language.reading.vocabulary import spelt_out, vocabulary
from hearthwright.language.research import researched
from hearthwright.sandbox.game import Sandbox
from hearthwright.sandbox.rcon import serve
from hearthwright.workshop.live.connecting import ServerSettings

# Workers are forked while the sandbox's listener idles.
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")

NOT_RUN = {
    r"(python3|py) -m venv |\. \.venv/|(python -m )?pip install |npm install |micromamba ": "CI installs",
    r"(python -m )?pytest ": "it is this suite",
    r"python (scripts|benchmarks)/": "it takes minutes, or rewrites the checkout",
    r"hearthwright (sandbox|console|mcp|chat)|dask ": "it serves for ever",
    r"hearthwright .*--scheduler ": "it needs a cluster, which test_batch.py starts",
    r"hearthwright .*--model(-url)? ": "it needs a model, which test_models.py mocks",
}
"""These are checked as far as can be without running them."""

SLOW = "|".join(
    [
        r"Village\(|District\(|Route\(|village with|--seeds ",
        r"hearthwright (place|revise) |server\.place|--reroll|--ground |--freeze ",
        r"python examples/|\.venv.Scripts|toll\.py|^preview\(",
    ]
)
"""Blocks that take seconds. Unless pytest is given --exhaustive, all but the first are only parsed."""

HUT = Design(
    "Hut",
    volumes=Volume("hut", width=7, depth=7, levels=Level("sleeping")),
    attachments=(),
    site=Site(features=(), trees="none", margin=1),
)
SCHEMATICS = "house.litematic", "court.litematic", "manor.litematic", "hut.schem", "tent.mcstructure"
SHELLS = "sh", "powershell", "console"
PASSWORD = "secret"


@cache
def hut():
    return generate(HUT)


def in_a_checkout(text):
    """Puts into the working folder the files that a block takes for granted."""
    for name in "examples", "samples":
        if f"{name}/" in text:
            shutil.copytree(ROOT / name, name)
    for name, source in ("generate.py", "generate.py"), ("logo.png", "examples/beyond/harbour.png"):
        shutil.copy(ROOT / source, name)
    if "toll.py" in text:
        Path("toll.py").write_text(next(each.text for each in BLOCKS if "Toll house" in each.text), "utf-8")
    for name in SCHEMATICS:
        if name in text:
            save(hut(), name)


@pytest.fixture
def server(monkeypatch):
    sandbox = Sandbox(pause_after=None)
    sandbox.join("Alex", (0.5, 64, 100.5))
    sandbox.join("Steve", (100.5, 64, 0.5))
    with serve(sandbox, password=PASSWORD, speed=20) as port:
        for name, value in ("HOST", "127.0.0.1"), ("RCON_PORT", port), ("RCON_PASSWORD", PASSWORD):
            monkeypatch.setenv(f"MINECRAFT_{name}", str(value))
        yield port


class Typed(io.StringIO):
    def isatty(self):
        return True


def plain(words):
    """Without variables, the environment's folder, or more than one seed or file."""
    if re.match(r"export$|\$env:", words[0]):
        return []
    words = [word.removeprefix(".venv/Scripts/") for word in words if not re.match(r"[A-Z_]+=", word)]
    words = [re.sub(r"^(\d+):\d+$", lambda found: f"{found[1]}:{int(found[1]) + 1}", word) for word in words]
    return [min(ROOT.glob(word)).relative_to(ROOT).as_posix() if "*.py" in word else word for word in words]


def is_run(words):
    return bool(words) and not any(re.match(pattern, " ".join(words)) for pattern in NOT_RUN)


def cases(*languages, where=lambda block: True):
    return pytest.mark.parametrize(
        "block", [each for each in BLOCKS if each.language in languages and where(each)], ids=str
    )


def is_slow(block):
    return bool(re.search(SLOW, block.text, re.MULTILINE))


WORK = [
    block
    for block in BLOCKS
    if block.language == "python"
    or (block.language in SHELLS and any(is_run(plain(words)) for words in block.commands()))
]


@pytest.fixture
def follow(folder, server, command, monkeypatch):
    for name in "PANEL_SIZE", "DEFAULT_SIZE":
        monkeypatch.setattr(import_module("hearthwright.preview.sheet"), name, (96, 72))

    def python(block):
        given = {"__name__": "__main__", "DESIGN": HUT, "build": hut()}
        if "from hearthwright" not in block.text:  # a part of a program
            given |= {name: getattr(hearthwright, name) for name in hearthwright.__all__} | {"group": group}
        monkeypatch.setattr(sys, "argv", ["client.py"])
        exec(compile(block.text, str(block), "exec"), names := given.copy())
        if names["DESIGN"] is not HUT:
            names["build"] = generate(names["DESIGN"])
        assert validate(names["build"]).ok

    def shell(block):
        if "--ground survey.toon" in block.text:
            assert command("survey", "--at", 0, 0)[0] == 0
        for words in filter(is_run, map(plain, block.commands())):
            words = [str(server) if word == "25575" else word for word in words]
            answers = "\n\n\n\ny\n" if "--interview" in words else "y\n"
            monkeypatch.setattr(sys, "stdin", Typed(answers))
            if words[0] == "python":
                monkeypatch.setattr(sys, "argv", words[1:])
                runpy.run_path(words[1], run_name="__main__")
                continue
            code, said = command(*words[1:])
            assert code == 0, f"{words}: {said}"
            if block.language == "console":
                assert re.sub(r"\d+", "0", said) in re.sub(r"\d+", "0", block.text)

    def run(block):
        assert set(re.findall(r'(?:--host |host=")([^\s"]+)', block.text)) <= {"localhost", "127.0.0.1"}
        in_a_checkout(block.text.replace("\\", "/"))
        (python if block.language == "python" else shell)(block)

    return run


@pytest.mark.parametrize("block", [block for block in WORK if not is_slow(block)], ids=str)
def test_a_block_runs(block, follow):
    follow(block)


@pytest.mark.sweep(every=100)
@pytest.mark.parametrize(
    "block", sorted(filter(is_slow, WORK), key=lambda block: "--ground " not in block.text), ids=str
)
def test_a_slow_block_runs(block, follow):
    follow(block)


@cases("python", where=is_slow)
def test_a_slow_programs_names_exist(block):
    compile(block.text, str(block), "exec")
    exec("\n".join(re.findall(r"^from .*", block.text, re.MULTILINE)), {})


class ParsedError(Exception):
    pass


def parse_with_script(words, monkeypatch):
    """Runs it up to the end of its own parser. One that has none is only imported."""
    script, parse = ROOT / words[0], argparse.ArgumentParser.parse_args

    def stop(parser):
        parse(parser, words[1:])
        raise ParsedError

    with monkeypatch.context() as patch:
        patch.syspath_prepend(script.parent)
        patch.setattr(argparse.ArgumentParser, "parse_args", stop)
        if "parse_args()" not in script.read_text("utf-8"):
            assert not any(word.startswith("-") for word in words[1:])
            runpy.run_path(str(script))
            return
        for tool in "atheris", "gguf", "huggingface_hub":  # not among the tests' dependencies
            patch.setitem(sys.modules, tool, Mock())
        with pytest.raises(ParsedError):
            runpy.run_path(str(script), run_name="__main__")


@cases(*SHELLS)
def test_each_command_is_understood(block, monkeypatch):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    for words in filter(None, map(plain, block.commands())):
        line = " ".join(words)
        assert set(",".join(re.findall(r"\.\[(.*?)]", line)).split(",")) <= {"", *extras}
        for path in re.findall(r"\b(?:examples|samples|test|benchmarks)/\S+", line):
            assert (ROOT / path).exists()
        if words[0] == "hearthwright":
            command_parser().parse_args(words[1:])
        elif re.match(r"python (scripts|benchmarks)/", line):
            parse_with_script(words[1:], monkeypatch)
        elif is_run(words):
            assert words[0] == "python", f"Nothing runs {line}"
            client_parser().parse_args(words[2:])


@cases("json", "toon")
def test_a_document_is_accepted(block, folder, command):
    Path(name := f"file.{block.language}").write_text(block.text, "utf-8")
    if "mcpServers" in block.text:
        entry = json.loads(block.text)["mcpServers"]["hearthwright"]
        assert command_parser().parse_args(entry["args"]).command == "mcp"
        assert {name.lower() for name in entry["env"]} <= set(ServerSettings.model_fields)
    elif '"dimensions"' in block.text:
        blueprint = ROOT / "examples/blueprints/lodge.json"
        told = command("build", blueprint, "--design-plan", name, "--json")[1]
        assert set(json.loads(block.text)["features"]) <= set(told["quality"]["features"])
    else:
        code, said = command("build", name)
        assert code == 0, said


@cases("toml")
def test_a_table_is_accepted(block, folder):
    if block.page == "docs/vocabulary.md":
        for phrase in spelt_out(tomllib.loads(block.text)["building"]["watchtower"]):
            assert vocabulary().exact[phrase]["building"] == "watchtower"
        return
    Path("file.toml").write_text(block.text, "utf-8")
    hearthwright.save_design(design := load_design("file.toml"), "again.toml")
    assert load_design("again.toml") == design


@cases("dotenv")
def test_settings_are_read(block, folder, monkeypatch):
    for name in [name for name in os.environ if name.startswith("MINECRAFT_")]:
        monkeypatch.delenv(name)
    Path(".env").write_text(block.text, "utf-8")
    assert f"={ServerSettings.read().minecraft_rcon_password.get_secret_value()}\n" in block.text


@cases("markdown")
def test_research_is_understood(block):
    brief = researched(read("hall"), block.text.splitlines(), "research.md").brief
    assert (brief.width, brief.depth) == (15, 11)
    assert (brief.parts[0].kind, brief.features[0].name) == ("tower", "porch")


def test_no_block_escapes():
    run = {"python", *SHELLS, "json", "toon", "toml", "dotenv", "markdown"}
    # `properties` is for the game's own server.properties.
    assert [str(each) for each in BLOCKS if each.language not in {*run, "text", "properties"}] == []
    for block in BLOCKS:
        assert block.language != "text" or not re.match(r"(hearthwright|python) ", block.text), block
    for page in PAGES:
        assert not re.search(r"```|~~~|\n\n {4,}\S", prose_of(page)), f"{page.name} has unfenced code"


def test_links_lead_somewhere():
    lost = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                lost.append(f"{page.name}: {file}#{anchor}")
    assert lost == []


def test_the_readme_leads_to_every_page():
    readme = prose_of(ROOT / "README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
