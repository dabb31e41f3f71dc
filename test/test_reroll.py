import json
import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from hearthwright import (
    Choice,
    Design,
    DesignError,
    Join,
    Level,
    Limits,
    Materials,
    Maybe,
    Roof,
    Site,
    Volume,
    generate,
    load,
    load_design,
    save_design,
    validate,
)
from hearthwright.cli import main
from hearthwright.design.document import design_from_dict
from hearthwright.model.finding import Finding, Report

HOUSE = Design("House", volumes=Volume("hall"))
FARM = Design(
    "Farm",
    volumes=(
        Volume("hall", width=Choice(11, 13), depth=9, roof=Roof(pitch=1)),
        Maybe(Volume("barn", levels=Level("storage"), join=Join("hall", Choice("east", "west")))),
    ),
    materials=Materials(roof=Choice("slate", "tile")),
    site=Site(features=(Maybe("cart"), Choice("well", "woodpile"))),
)
FRUGAL = replace(HOUSE, limits=Limits(plot=(15, 17), avoid="lantern", tier="early", site=False))


@cache
def built(design, seed=1, *reroll):
    return generate(design, seed, reroll=reroll)


def blocks(build):
    """By their place from the doorstep, since the box may grow."""
    states = [str(state) for state in build.palette]
    cells = np.argwhere(build.map(lambda state: state.name != "air"))
    return {tuple(cell - build.anchor): states[build.grid[tuple(cell)]] for cell in cells}


def values(node, path=""):
    if isinstance(node, dict | list):
        pairs = node.items() if isinstance(node, dict) else enumerate(node)
        return {at: value for key, each in pairs for at, value in values(each, f"{path}/{key}").items()}
    return {path[1:]: node}


def changed(old, new):
    a, b = values(old.layout.design), values(new.layout.design)
    return {path for path in {*a, *b} if a.get(path) != b.get(path) and not path.startswith("rerolls")}


@pytest.mark.parametrize("design", [HOUSE, FARM, FRUGAL], ids=["house", "farm", "frugal"])
@pytest.mark.parametrize(("seed", "suffix"), [(0, "json"), (1, "toml"), (2, "toml")])
def test_a_frozen_design_gives_the_same_blocks(design, seed, suffix, tmp_path):
    first, path = built(design, seed), tmp_path / f"frozen.{suffix}"
    save_design(design_from_dict(first.layout.design), path)
    assert not re.search("choice|between|maybe", path.read_text("utf-8"))
    again = generate(load_design(path), seed)
    assert blocks(again) == blocks(first)
    assert again.layout.design == first.layout.design


def test_a_missed_measurement_does_not_move_a_frozen_design(monkeypatch):
    first = built(HOUSE, 1)
    miss = Finding(rule="requirements", severity="error", message="hall/levels/0/height is not honoured.")
    monkeypatch.setattr(sys.modules[validate.__module__], "validate", lambda _: Report((miss,)))
    assert blocks(generate(design_from_dict(first.layout.design), 1)) == blocks(first)
    assert generate(HOUSE, 1).layout.replans > 0


@pytest.mark.parametrize(
    ("design", "path", "within"),
    [
        (HOUSE, "hall/roof", "volumes/0/roof/"),
        (HOUSE, "hall/roof/pitch", "volumes/0/roof/pitch"),
        (HOUSE, "materials", "materials/"),
        (HOUSE, "site", "site/"),
        (HOUSE, "attachments", "attachments"),
        (FARM, "materials/roof", "materials/roof"),
        (FRUGAL, "hall/roof", "volumes/0/roof/"),
    ],
)
def test_a_reroll_changes_its_part_and_no_other_value(design, path, within):
    old, new = built(design, 1), built(design, 1, path)
    assert changed(old, new)
    assert all(each.startswith(within) for each in changed(old, new))
    assert blocks(new) != blocks(old)
    assert validate(new).ok


def test_a_reroll_keeps_what_the_design_states():
    assert built(FARM, 1, "hall/roof").layout.design["volumes"][0]["roof"]["pitch"] == 1
    assert built(FRUGAL, 1, "hall/roof").size[0] <= 15


def test_rerolled_furniture_changes_no_block_beyond_its_room():
    old = built(HOUSE, 1)
    room = old.layout.rooms[0]
    before, after = blocks(old), blocks(built(HOUSE, 1, f"{room.name}/furniture"))
    moved = np.array([cell for cell in {*before, *after} if before.get(cell) != after.get(cell)]) + old.anchor
    assert len(moved)
    assert (moved >= np.subtract(room.box[0], 1)).all()
    assert (moved <= np.add(room.box[1], 1)).all()


def test_repeating_a_reroll_goes_on_to_another_and_is_reproducible():
    none, once, twice = (blocks(built(HOUSE, 1, *["hall/roof"] * count)) for count in range(3))
    assert twice not in (none, once)
    assert blocks(generate(HOUSE, 1, reroll="hall/roof")) == once


@pytest.mark.parametrize(
    ("reroll", "field", "words"),
    [
        (["hall/roof/pitch"], "hall/roof/pitch", "reroll all of 'hall/roof'"),
        (["hall/depth"], "hall/depth", "Give it a Choice"),
        (["house/roof"], "reroll", "hall/roof"),
        (["limits"], "reroll", "materials"),
        ([3], "reroll", "not a list of paths"),
        (["hall/roof"] * 65, "reroll", "more than 64"),
    ],
)
def test_a_reroll_that_cannot_be_made_is_refused(reroll, field, words):
    with pytest.raises(DesignError, match=words) as refusal:
        generate(FARM, 1, reroll=reroll)
    assert refusal.value.fields == (field,)


def test_the_command_line_freezes_limits_and_rerolls(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_design(HOUSE, "house.json")
    flags = ["--seed", "1", "--plot", "15x17", "--reroll", "hall/roof", "--freeze", "kept/house.toml"]
    assert main(["build", "house.json", *flags, "--json"]) == 0
    assert Path(json.loads(capsys.readouterr().out)["frozen"]) == Path("kept/house.toml")
    assert main(["build", "kept/house.toml", "--seed", "1", "-o", "again.litematic"]) == 0
    assert blocks(load("again.litematic")) == blocks(load("output.litematic"))

    assert main(["build", "output.litematic", "--freeze", "recovered.json", "-o", "copy.litematic"]) == 0
    assert load_design("recovered.json") == load_design("kept/house.toml")
    assert main(["build", "output.litematic", "--reroll", "hall/roof", "-o", "copy.litematic"]) == 2
