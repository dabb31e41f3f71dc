"""Files that version 0.1 wrote must open for good. Never write them again: a new format adds files.

`opened.json` has what each held when it was written, defaults included. A later version may hold more.
"""

import json
import re
import shutil
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import nbtlib
import numpy as np
import pytest
from pydantic_core import to_jsonable_python
from servers import served

from hearthwright import load, load_blueprint, load_design, load_ground, load_plan
from hearthwright.language.brief import Brief
from hearthwright.sandbox.game import Sandbox
from hearthwright.settlement.document import KINDS, to_document
from hearthwright.workshop.batching.manifest import Manifest
from hearthwright.workshop.words.projects import Project

ROOT = Path(__file__).resolve().parents[1]
STORED = ROOT / "test" / "stored"
SCHEMATICS = "house.litematic", "house.schem", "house.nbt", "house.mcstructure", "hamlet.litematic"
DOCUMENTS = [f"documents/{path.name}" for path in sorted(STORED.glob("documents/*.[jt][so]*"))]
NAMES = *SCHEMATICS, *DOCUMENTS, "blueprint.json", "plan/plan.toon", "project/plan.toon", "survey.toon"


def stored(name):
    return json.loads((STORED / name).read_text("utf-8"))


def lost(was, now, path=""):
    """The paths of whatever `now` lacks or has otherwise. It may have more keys."""
    if isinstance(was, dict) and isinstance(now, dict):
        return [
            fault
            for key in was
            for fault in (lost(was[key], now[key], f"{path}/{key}") if key in now else [f"{path}/{key}"])
        ]
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return [
            fault for n, pair in enumerate(zip(was, now, strict=True)) for fault in lost(*pair, f"{path}/{n}")
        ]
    return [] if was == now else [path]


def outline(build):
    names = build.map(lambda state: f"{state.name}{sorted(state.properties)}", object)
    if build.untouched is not None:
        names[build.untouched] = "untouched"
    return {
        "size": build.size,
        "anchor": build.anchor,
        "data_version": build.data_version,
        "cells": sha256(" ".join(names.ravel()).encode()).hexdigest(),
        "block_entities": sorted(build.block_entities),
        "entities": [str(each["id"]) for each in build.entities],
    }


def opened(name):
    path = STORED / name
    if name in SCHEMATICS:
        found = outline(load(path))
    elif name in DOCUMENTS:
        found = {type(value := load_design(path)).__name__: asdict(value)}
    elif name == "blueprint.json":
        found = outline(load_blueprint(path))
    elif name == "survey.toon":
        found = {key: np.asarray(grid).tolist() for key, grid in vars(load_ground(path)).items()}
    else:
        plan = load_plan(path)
        place = {key: getattr(plan, key) for key in ("project", "element", "dimension", "at", "origin")}
        found = outline(plan.build) | place | {"contract": [row.table for row in plan.contract]}
    folder = re.escape(json.dumps(str(path.parent))[1:-1]) + r"[\\/]+"
    return json.loads(re.sub(folder, "", json.dumps(to_jsonable_python(found))))


@pytest.mark.parametrize("name", NAMES)
def test_it_holds_what_it_held(name):
    assert lost(stored("opened.json")[name], opened(name)) == []


def test_every_kind_of_composition_is_stored():
    assert {to_document(load_design(STORED / name)).get("composition") for name in DOCUMENTS} == {
        None,
        *KINDS,
    }


@pytest.mark.parametrize("name", ["house.litematic", "hamlet.litematic"])
def test_a_layout_comes_back_whole(name):
    written = json.loads(nbtlib.load(STORED / name)["Hearthwright"]["layout"].tobytes())
    assert lost(written, to_jsonable_python(load(STORED / name).layout)) == []
    filled = (
        "buildings walks tracks composition stated"
        if "hamlet" in name
        else "rooms doors windows stairs design"
    )
    assert all(written[key] for key in filled.split())


@pytest.mark.parametrize("name", SCHEMATICS[1:4])
def test_each_format_has_the_same_layout(name):
    assert load(STORED / name).layout == load(STORED / "house.litematic").layout


def test_a_project_opens():
    project = Project(STORED / "project")
    assert lost(stored("project/project.json"), to_jsonable_python(project.record())) == []
    assert lost(stored("project/design.json"), to_document(project.design())) == []
    assert Brief.model_validate(project.record().brief).finishes[0].material == "oak"


def test_a_batchs_manifest_is_resumed_and_kept(tmp_path):
    manifest, written = (
        Manifest(shutil.copytree(STORED / "batch", tmp_path / "out")),
        stored("batch/manifest.json"),
    )
    saved = written["samples"][0]
    assert manifest.finished(saved["name"], saved["seed"], saved["recipe"]).file == "bothy-0.litematic"
    manifest.write()
    assert lost(written, json.loads(manifest.path.read_bytes())) == []


def test_the_samples_manifest_keeps_its_keys():
    was, now = stored("samples.json"), json.loads((ROOT / "samples/manifest.json").read_bytes())
    assert (now["format_version"], set(was) - set(now)) == (was["format_version"], set())
    assert all(set(was["samples"][0]) <= set(sample) for sample in now["samples"])


def test_a_material_list_is_as_it_was(command):
    assert lost(stored("materials.json"), command("materials", STORED / "faulty.schem", "--json")[1]) == []


def test_a_report_is_as_it_was_but_for_its_wording(command):
    was, now = stored("report.json"), command("check", STORED / "faulty.schem", "--json")[1]
    assert set(was["assessment"]) <= set(now["assessment"])
    for report in was, now:
        report["findings"] = [each for each in report["findings"] if each["rule"] == "support"]
    assert set(lost(was | {"assessment": {}}, now)) <= {"/findings/0/message", "/findings/0/remedy"}


def test_a_stored_history_undoes_what_it_recorded(folder, home, command, monkeypatch):
    """A hut was placed over a barrel of apples, and then a bookshelf was cleared."""
    shutil.copytree(STORED / "home", home)
    sandbox = Sandbox("1.21.4", pause_after=0)
    for line in (STORED / "world.mcfunction").read_text("utf-8").splitlines():
        sandbox.run(line)
    site = (0, 63, 0), (8, 66, 4)
    assert sandbox.snapshot(site)[2, 1, 4].name == "oak_door"
    with served(sandbox, monkeypatch):
        listed = command("builds", "--json")[1]["builds"]
        assert [(each["id"], each["kind"], each["source"]) for each in listed] == [
            (1, "place", "history"),
            (2, "clear", "history"),
        ]
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("HEARTHWRIGHT_HOME", "another")
            known = command("builds", "--json")[1]["builds"]
        assert ("Hut", [0, 63, 0], [4, 66, 4]) in [
            (each["name"], each["low"], each["high"]) for each in known
        ]
        assert [command("undo", "--json")[1]["status"] for _ in listed] == ["undone"] * 2
    after = sandbox.snapshot(site)
    standing = {tuple(cell): after[tuple(cell)].name for cell in np.argwhere(after.grid).tolist() if cell[1]}
    assert (standing, after.entities) == ({(3, 1, 3): "barrel", (8, 1, 1): "bookshelf"}, ())
    assert after.map(lambda state: state.name == "grass_block")[:, 0].all()
    assert [(item["id"], item["count"]) for item in after.block_entities[3, 1, 3]["Items"]] == [
        ("minecraft:apple", 5)
    ]
