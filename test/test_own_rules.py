import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from plain_boxes import box

from hearthwright import Design, HearthwrightError, Level, Volume, generate, save, validate
from hearthwright.extension import Fault
from hearthwright.preview.camera import orbiting, overhead
from hearthwright.preview.marks import ERROR, Mark
from hearthwright.preview.renderer import Renderer

RULES = """\
from hearthwright.extension import Fault


def no_beds(house):
    for cell in house.find("*_bed"):
        yield Fault(cell, "A bed.", "Remove it.")


RULES = {"mine:no_beds": no_beds}
"""
CLIENT = f"""{RULES}
from hearthwright import Design, Level, Limits, Volume
from hearthwright.cli import run

HALL = Volume("hall", width=7, depth=7, levels=Level("sleeping"))
DESIGN = Design("Hut", volumes=HALL, limits=Limits(site=False))
if __name__ == "__main__":
    run(DESIGN, rules=RULES)
"""
# Old text, new text, the line at fault, and words of the message.
MISTAKES = {
    "attribute": ("house.find", "house.fnd", 5, "Did you mean 'find'?"),
    "block": ("*_bed", "barel", 5, "Did you mean 'barrel'?"),
    "position": ("Fault(cell", "Fault(cell[:2]", 6, "not a position"),
    "severity": ('it.")', 'it.", severity="warn")', 6, "Did you mean 'warning'?"),
    "not a fault": ('Fault(cell, "A bed.", "Remove it.")', "cell", 6, "not a Fault"),
    "no faults": ("yield", "return", 4, "not its faults"),
    "arguments": ("(house)", "()", 4, "TypeError"),
    "not imported": ("from hearthwright.extension import Fault", "", 6, "extension import Fault"),
    "namespace": ("mine:", "", 9, "namespace"),
    "not a mapping": ('{"mine:no_beds": no_beds}', "[no_beds]", 9, "not a mapping"),
    "syntax": ("(house):", "(house)", 4, "SyntaxError"),
}


@cache
def hut():
    return generate(Design("Hut", volumes=Volume("hall", width=9, depth=7, levels=Level("sleeping"))), 0)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    save(hut(), "hut.litematic")
    Path("rules.py").write_text(RULES, "utf-8")


def marked_pixels(picture):
    return np.argwhere((np.asarray(picture.convert("RGB")) == ERROR).all(axis=2))


def test_faults_become_findings_and_leave_no_trace():
    bed = tuple(np.argwhere(hut().map(lambda state: state.name.endswith("_bed")))[0])
    faults = [Fault(bed, "A bed.", "Remove it.", severity="warning"), Fault(None, "Too cosy.")]
    report = validate(hut(), rules={"mine:a": lambda house: faults})
    assert [(f.rule, f.severity, f.component, f.position, f.remedy) for f in report.findings[-2:]] == [
        ("mine:a", "warning", hut().layout.rooms[0].name, bed, "Remove it."),
        ("mine:a", "error", "build", None, ""),
    ]
    assert json.dumps(report.to_dict())
    assert not report.ok
    assert validate(hut()).ok


def test_measurements():
    seen = {}

    def rule(house):
        places = (6, 1, 6), (12, 1, 12), (12, 6, 12), (-1, 99, 0)
        seen.update(rooms=len(house.rooms), torches=house.find("minecraft:torch", "mod:lamp"))
        seen.update(
            {name: list(map(getattr(house, name), places)) for name in ("indoors", "reachable", "light")}
        )
        return ()

    validate(box(7, 7, 4), rules={"mine:look": rule})
    assert seen == {
        "rooms": 1,
        "torches": [(4, 1, 4)],
        "indoors": [True, False, False, False],
        "reachable": [True, True, False, False],
        "light": [10, 0, 0, 0],
    }


def test_a_rule_that_raises_is_named():
    with pytest.raises(HearthwrightError, match="mine:sum") as caught:
        validate(hut(), rules={"mine:sum": lambda house: 1 / 0})
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_the_manual_s_rule_runs():
    page = (Path(__file__).resolve().parent.parent / "docs" / "extending.md").read_text("utf-8")
    names = {}
    exec(next(code for code in re.findall(r"```python\n(.*?)```", page, re.S) if "RULES =" in code), names)
    plain = box(7, 7, 4)
    assert [f.position for f in validate(plain, rules=names["RULES"]).findings if ":" in f.rule] == [
        (4, 1, 4)
    ]


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_shown_at_its_line(command, name):
    old, new, line, words = MISTAKES[name]
    Path("rules.py").write_text(RULES.replace(old, new, 1), "utf-8")
    code, printed = command("check", "hut.litematic", "--rules", "rules.py")
    assert code == 2
    assert printed.startswith(f"rules.py, line {line}:")
    assert words in printed


def test_bad_flags(command):
    Path("empty.py").write_text("")
    for flags, words in {
        ("--rules", "empty.py"): "no RULES",
        ("--rules", "absent.py"): "absent.py",
        ("--rules", "hut.litematic"): "not a Python file",
        ("--view", "plan"): "--preview",
        ("--preview", "hut.litematic"): "PNG",
    }.items():
        code, printed = command("check", "hut.litematic", *flags)
        assert (code, words in printed) == (2, True)


def test_a_client_s_rules_stop_its_build_and_its_batch(command):
    Path("client.py").write_text(CLIENT, "utf-8")
    flags = "--preview", "p.png", "--view", "plan", "--assets", "builtin"
    code, printed = command("build", "client.py", *flags)
    assert (code, "(1) error [mine:no_beds]" in printed) == (1, True)
    assert len(marked_pixels(Image.open("p.png")))
    assert not Path("output.litematic").exists()
    code, answer = command("batch", "client.py", "--seeds", "0:1", "--jobs", "1", "-o", "many", "--json")
    assert (code, answer["samples"][0]["problems"][0][:12]) == (1, "mine:no_beds")


def test_run_shows_a_mistake_at_its_line():
    Path("client.py").write_text(CLIENT.replace("house.find", "house.fnd"), "utf-8")
    result = subprocess.run([sys.executable, "client.py"], capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert "client.py, line 5:" in result.stderr


def test_check_scores_and_lists_features(command):
    save(box(7, 7, 4), "box.litematic")
    code, printed = command("check", "box.litematic")
    assessment = command("check", "box.litematic", "--json")[1]["assessment"]
    assert code == 0
    assert f"Score: {assessment['score']:.2f}" in printed
    assert assessment["reasons"][0]["advice"] in printed
    assert "roof: 1 (1 flat)" in printed
    assert {"kind": "door", "box": [[4, 1, 9], [4, 2, 9]], "detail": "outside"} in assessment["features"]


def test_an_indoor_finding_gets_a_plan_and_one_number_everywhere(command):
    words = "check", "hut.litematic", "--rules", "rules.py", "--preview", "p.png", "--assets", "builtin"
    code, answer = command(*words, "--view", "southeast", "--json")
    picture = Image.open("p.png")
    assert (code, answer["preview"]) == (1, "p.png")
    assert len(marked_pixels(picture.crop((1060, 0, picture.width, 800)))) > 200
    printed = command(*words, "--view", "plan")[1]
    beds = [finding for finding in answer["findings"] if finding["rule"] == "mine:no_beds"]
    assert [finding["mark"] for finding in beds] == list(range(1, len(beds) + 1))
    for finding in beds:
        assert re.search(
            rf"^\({finding['mark']}\) .* at {' '.join(map(str, finding['position']))}:", printed, re.M
        )


@pytest.mark.parametrize("view", ["exterior", "cutaway", "plan"])
def test_a_pin_stands_on_its_block(view):
    cell = (6, 6, 6) if view == "exterior" else (6, 1, 6)
    draw, plain = getattr(Renderer("builtin"), view), box(9, 9, 4)
    lime, pink = (
        np.asarray(draw(plain.edited({cell: wool}), size=(320, 240)), int)
        for wool in ("lime_wool", "pink_wool")
    )
    block = np.abs(lime - pink).sum(axis=2) > 60
    pins = marked_pixels(draw(plain.edited({cell: "lime_wool"}), size=(320, 240), marks=[Mark(1, cell, "")]))
    assert block[tuple(pins[pins[:, 0].argmax()])]


def test_a_camera_finds_the_pixel_of_a_ray():
    points = np.array([[0, 0, 0], [9, 5, 7]], float)
    for camera in orbiting(points, 140, 24, (320, 240)), overhead((1, 30, 2), 8, (320, 240)):
        start, direction = (np.array([1, 70, 200]) @ camera.rays).reshape(2, 3)
        assert camera.pixel(start + 12 * direction) == pytest.approx((70, 200))
