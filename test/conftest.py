"""Keeps every temporary file under test/ and removes it afterwards."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from uuid import uuid4

import pytest

from hearthwright.cli import main

HERE = Path(__file__).resolve().parent


def pytest_addoption(parser):
    parser.addoption("--rcon", metavar="HOST:PORT", help="run test_conformance.py against this server")
    parser.addoption("--exhaustive", action="store_true", help="run every case of the tests marked as sweeps")


def pytest_collection_modifyitems(config, items):
    if config.option.exhaustive:
        return
    seen, kept, left = Counter(), [], []
    for item in items:
        sweep = item.get_closest_marker("sweep")
        (left if sweep and seen[item.function] % sweep.kwargs["every"] else kept).append(item)
        seen[item.function] += 1
    config.hook.pytest_deselected(items=left)
    items[:] = kept


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    # Parallel workers are handed a folder inside the controller's.
    if config.option.basetemp is None:
        config.option.basetemp = folder = tempfile.mkdtemp(prefix=".tmp", dir=HERE)
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A history of its own for each test. The folder is made only if it is used."""
    folder = tmp_path_factory.getbasetemp() / "homes" / uuid4().hex
    monkeypatch.setenv("HEARTHWRIGHT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    """No test may spend a developer's key, whether it is in the environment or in the checkout's .env."""
    for name in list(os.environ):
        if re.match("(OPENAI|ANTHROPIC|GOOGLE|GEMINI|HEARTHWRIGHT_MAX)_|HEARTHWRIGHT_MODEL", name):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HEARTHWRIGHT_MODEL", "none")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's files beside the checkout, which not everyone has."""
    folder = HERE.parent.parent / "shared"
    if not folder.is_dir():
        pytest.skip("no shared folder beside the checkout")
    return folder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    here = tmp_path / "Zoë's houses"
    here.mkdir()
    monkeypatch.chdir(here)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return here


@pytest.fixture
def command(capsys):
    def call(*words):
        code = main([str(word) for word in words])
        printed = capsys.readouterr()
        return code, json.loads(printed.out) if "--json" in words else printed.out + printed.err

    return call
