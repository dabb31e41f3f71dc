import io
import json
from pathlib import Path

import numpy as np
import pytest
from servers import served

from hearthwright import RequestError, from_words, generate, load, load_plan
from hearthwright.cli.words import path_in
from hearthwright.language.interview import Interview
from hearthwright.language.reading import read
from hearthwright.language.research import researched
from hearthwright.sandbox.game import Sandbox

pytestmark = pytest.mark.usefixtures("folder")

HUT = "9x9 one storey oak hut"
PROJECT = Path(".minecraft-builder/hut")


@pytest.fixture
def typing(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


def same(a, b):
    return np.array_equal(*(np.array(list(map(str, each.palette)))[each.grid] for each in (a, b)))


def topics(interview):
    found = []
    while questions := interview.questions():
        assert len(questions) <= 3
        found.append(questions[0].topic)
        interview = interview.answered(questions[0], "")
    return found


def test_words_give_a_checked_house_and_say_what_was_used(command):
    code, said = command("build", *HUT.split(), "--seed", 3, "w/", "porch", "zorblax", "--freeze", "f.json")
    assert code == 0, said
    assert "porch: found" in said
    assert "Not used: zorblax" in said
    assert command("build", "f.json", "--seed", 3, "-o", "again.litematic")[0] == 0
    assert same(load("output.litematic"), load("again.litematic"))


@pytest.mark.parametrize(
    "text", ["hut w/ porch", "a hut 10x10.", "hut 3.5 high", "oak/spruce cabin", "castle", "hut. " * 200]
)
def test_sentences_are_not_paths(text):
    assert path_in([text]) is None


@pytest.mark.parametrize(
    "text", ["house.json", "houses/cottage", "my house.litematc", "./stone tower", r"C:\my house", "hut.x"]
)
def test_a_missing_path_is_not_a_request(command, text):
    code, said = command("build", text)
    assert code == 2
    assert "Cannot read" in said


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["statue of a dragon"], "ANTHROPIC_API_KEY"),
        (["a village of 500 houses"], "Ask for"),
        ([HUT, "--critique"], "needs a model"),
        (["hut.json", "but", "bigger"], "not both"),
        (["hut.json", "--interview"], "for a request in words"),
        ([HUT, "--param", "a=1"], "not a blueprint"),
        ([HUT, "--project", "../away"], "cannot name a project"),
        ([HUT, "--project", ""], "cannot name a project"),
        (["--project", "new"], "no design yet"),
        ([], "What should be built"),
    ],
)
def test_refusals_say_what_to_do_and_write_nothing(command, folder, words, advice):
    code, said = command("build", *words)
    assert code == 2
    assert advice in said
    assert not list(folder.iterdir())


def test_a_missing_feature_fails_unless_the_settings_allow_it(command, monkeypatch):
    words = "build", f"{HUT} with flowers", "--no-site", "--json"
    code, told = command(*words)
    assert (code, told["output"], told["quality"]["features"]["flowers"]) == (1, None, "missing")
    monkeypatch.setenv("REQUIRE_FEATURE_COMPLETION", "false")
    monkeypatch.setenv("MIN_QUALITY_SCORE", "0.9")
    assert command(*words)[0] == 1
    assert command(*words, "--min-quality", 0.5)[0] == 0


def test_only_what_is_open_is_asked():
    assert topics(Interview(read("house"))) == ["location", "size", "style", "function", "scope"]
    whole = read("large medieval oak house with 2 bedrooms and no porch")
    assert topics(Interview(whole, at=(0, 64, 0))) == []


def test_an_interview_from_a_pipe(command, typing):
    typing("X: 120.5 Y: 70 Z: -340, the nether\r\n9x9, one storey\nyou choose\n\nporch, copper\nYes\n")
    code, told = command("build", "hut", "--interview", "--json")
    assert code == 0, told
    found = told["quality"]["features"]
    assert found["9 wide"] == found["no porch"] == found["no copper blocks"] == "found"
    plan = load_plan(PROJECT / "plan.toon")
    assert (plan.at, plan.dimension) == ((120, 70, -340), "the_nether")
    assert "quality_contract" in (PROJECT / "plan.toon").read_text("utf-8")
    assert "How big is it? 9x9, one storey" in (PROJECT / "requirements.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("answers", "message"), [("\n", "input ended"), ("\n\n\n\nn\n", "Nothing was built")]
)
def test_nothing_is_built_unconfirmed(command, typing, folder, answers, message):
    typing(answers)
    code, said = command("build", HUT, "--interview")
    assert code == 2
    assert message in said
    assert {path.name for path in folder.rglob("*.*") if path.is_file()} <= {"requirements.md"}


def test_a_project_keeps_its_seed_and_the_users_edits(command):
    PROJECT.mkdir(parents=True)
    (PROJECT / "research.toon").write_text("dimensions:\n  width_ft: 36\n  length: 9\ndetails[1]: a porch\n")
    (PROJECT / "requirements.md").write_text("Mine.\n")
    code, told = command("build", "one storey hut", "--project", "hut", "--no-site", "--seed", 4, "--json")
    found = told["quality"]["features"]
    assert (code, found["11 wide"], found["9 deep"], found["porch"]) == (0, "found", "found", "found")
    plan, design = (
        (PROJECT / "plan.toon").read_text("utf-8"),
        json.loads((PROJECT / "design.json").read_text("utf-8")),
    )
    (PROJECT / "plan.toon").write_text(f"# mine\n{plan}", "utf-8")
    (PROJECT / "design.json").write_text(edited := json.dumps(design | {"name": "Mine"}), "utf-8")
    code, told = command("build", "--project", "hut", "-o", "again.litematic", "--json")
    assert (code, told["name"], told["seed"]) == (0, "Mine", 4)
    assert same(load("output.litematic"), load("again.litematic"))
    assert {Path(each).read_text("utf-8") for each in told["project"]["moved"]} == {edited, f"# mine\n{plan}"}
    assert (PROJECT / "requirements.md").read_text("utf-8").startswith("Mine.\n")


def test_the_request_outranks_research():
    notes = ["Scale: 1:2", "- **Height:** 40 m", "| Width | 30 m |", "It has a porch and a well."]
    brief = researched(read("house 9 wide with no porch"), notes, "research.md").brief
    assert (brief.width, brief.height, [each.name for each in brief.features]) == (9, 20, ["well"])


def test_a_projects_survey_anchors_it_and_words_are_placed(command, monkeypatch):
    with served(Sandbox(pause_after=0), monkeypatch):
        assert command("survey", "--at", 200, -40, "--size", 36, "-o", PROJECT / "survey.toon")[0] == 0
        flags = "--at", 0, 64, 0, "--no-site", "--avoid", "oak,spruce", "--json"
        code, told = command("place", "9x9", "one", "storey", "hut", *flags)
    assert (code, told["status"], told["quality"]["features"]["9 wide"]) == (0, "placed", "found")
    code, told = command("build", HUT, "--project", "hut", "--json")
    assert (code, told["quality"]["features"]["9 wide"]) == (0, "found")
    x, y, z = load_plan(PROJECT / "plan.toon").at
    assert [x, y, z] == told["at"]
    assert abs(x - 200) < 18 and abs(z + 40) < 18


def test_a_batch_of_words(command):
    code, told = command("batch", HUT, "--seeds", "0:1", "-o", "many", "--jobs", 1, "--json")
    assert (code, told["samples"][0]["file"]) == (0, "9x9-one-storey-oak-hut-0.litematic")
    assert command("batch", "stone", "tower", "--seeds", "0:1", "-o", "many")[0] == 2


def test_from_python():
    made = from_words(f"{HUT} zorblax", 2)
    assert (made.report.ok, made.unused, made.features["9 wide"], made.usage) == (
        True,
        ("zorblax",),
        True,
        None,
    )
    assert same(generate(made.design, 2), made.build)
    with pytest.raises(RequestError, match="settlement"):
        from_words("a village of 500 houses")
