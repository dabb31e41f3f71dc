"""Blueprints, plans and commands from the command line."""

import json
import zipfile
from pathlib import Path

import pytest
from example_houses import example

from hearthwright import load, save

pytestmark = pytest.mark.usefixtures("folder")

PAD = {
    "parameters": {"side": {"default": 3, "min": 2, "max": 9}},
    "template": {"steps": [{"op": "fill", "block": "cobble", "from": [0, 0, 0], "to": ["${side-1}", 0, 1]}]},
}


def written(document, name="pad.json"):
    Path(name).write_text(json.dumps(document), encoding="utf-8")
    return name


def test_a_template_takes_parameters_and_tells_its_corrections(command):
    code, answer = command("build", written(PAD), "--param", "side=7", "--json")
    assert (code, answer["size"], load("output.litematic")[6, 0, 1].name) == (0, [7, 1, 2], "cobblestone")
    assert any("cobble" in finding["message"] for finding in answer["findings"])
    assert "Cobblestone" in command("materials", "pad.json")[1]


def test_the_minimum_score_comes_from_a_flag_or_the_settings(command, monkeypatch):
    words = "build", written(PAD), "--design-plan", written({"features": ["door", "windows"]}, "wish.json")
    code, text = command(*words)
    assert (code, "door: missing" in text, Path("output.litematic").exists()) == (1, True, False)
    monkeypatch.setenv("REQUIRE_FEATURE_COMPLETION", "false")
    Path(".env").write_text("MIN_QUALITY_SCORE=0.1\n")
    assert command(*words)[0] == 0
    assert command(*words, "--min-quality", "0.6")[0] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--param side=10", "9"),
        ("--param sdie=4", "Did you mean 'side'?"),
        ("--param side", "width=11"),
        ("--allow oak_planks", "cobblestone"),
        ("--min-quality 0.5", "no design plan"),
        ("--plot 9x9", "is a blueprint"),
        ("-o plan.toon", "--at 120 64 -340"),
        ("--at 1 2 3", "Leave out --at"),
        ("--at 1 2 -o plan.toon", "three coordinates"),
        ("--at ~ ~ ~ -o plan.toon", "three coordinates"),
        ("-o pad.json", "names no format"),
    ],
)
def test_a_slip_writes_nothing(command, words, cause):
    code, text = command("build", written(PAD), *words.split())
    assert (code, cause in text, [path.name for path in Path().iterdir()]) == (2, True, ["pad.json"]), text


@pytest.mark.parametrize("at", ["120 64 -340", "120,64,-340", "120, 64, -340", "120.7 64.0 -339.2"])
def test_a_point_as_people_type_it(command, at):
    assert command("build", "--at", *at.split(), written(PAD), "-o", "pad.mcfunction")[0] == 0
    assert "fill 120 64 -340 122 64 -339 " in Path("pad.mcfunction").read_text("utf-8")


def test_a_datapack_says_how_to_run_it(command):
    code, answer = command("convert", written(PAD), "pad.zip", "--json")
    assert (code, "pack.mcmeta" in zipfile.ZipFile("pad.zip").namelist()) == (0, True)
    assert any(line.startswith("/function ") for line in answer["commands"])


def test_a_plan_is_held_to_its_contract(command):
    save(example("stone_cottage"), "cottage.litematic")
    code, answer = command(
        "build", "cottage.litematic", "-o", "job/plan.toon", "--at", 120, 64, -340, "--json"
    )
    assert (code, all(Path(path).exists() for path in answer["companions"])) == (0, True)
    assert command("check", "job/plan.toon")[0] == 0
    plan = Path("job/plan.toon")
    plan.write_text(plan.read_text("utf-8").replace("  headroom[", "  legroom["), "utf-8")
    code, answer = command("build", plan, "--json")
    assert (code, {finding["rule"] for finding in answer["findings"] if finding["severity"] == "error"}) == (
        1,
        {"contract/legroom"},
    )
    assert not Path("output.litematic").exists()
