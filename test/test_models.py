"""The model path, against scripted answers and loopback stand-ins for the vendors."""

import json
import socket
import traceback
from io import BytesIO

import pytest
from model_servers import SILENCE, TOKENS_IN, TOKENS_OUT, form, outline, scripted, step, vendor
from PIL import Image

from hearthwright.blueprint.document import build_blueprint
from hearthwright.language.brief import Brief, Finish, Wanted
from hearthwright.language.models.allowlist import allowlist
from hearthwright.language.models.pictures import load_picture
from hearthwright.language.models.steps import SHAPES
from hearthwright.language.reading.result import Reading
from hearthwright.model.errors import FileError, HearthwrightError, RequestError, UnreachableError
from hearthwright.workshop.words import model_choice
from hearthwright.workshop.words.model_choice import advisor_for

KEY = "hunter2-0123456789"
KEYS = {"gemini": "GEMINI_API_KEY", "claude": "ANTHROPIC_API_KEY", "openai": "OPENAI_API_KEY"}
STONE_COTTAGE = Brief(purpose="cottage", finishes=(Finish(role="main", material="stone"),))


@pytest.fixture(autouse=True)
def nothing_set(folder, no_model, monkeypatch):
    monkeypatch.delenv("HEARTHWRIGHT_MODEL")


def feature(name):
    return {"name": name, "count": 0, "side": "any"}


def interpret(advisor, brief=STONE_COTTAGE, *, unused=("sailor",), text="a sailor's cottage", picture=None):
    return advisor.interpret(text, reading=Reading(text, "house", brief, unused=unused), picture=picture)


def hosted(name, server, monkeypatch):
    monkeypatch.setenv(KEYS[name], KEY)
    return advisor_for(name, server.url)


@pytest.mark.parametrize(
    ("flags", "variables", "expected"),
    [
        ((), {}, None),
        (("None",), {"OPENAI_API_KEY": KEY}, None),
        ((), {"OPENAI_API_KEY": KEY, "HEARTHWRIGHT_MODEL": "none"}, None),
        ((), {"GEMINI_API_KEY": KEY}, "google:gemini-3.8-flash, chosen by GEMINI_API_KEY"),
        (("claude-haiku-5-5",), {"ANTHROPIC_API_KEY": KEY}, "anthropic:claude-haiku-5-5, chosen by --model"),
        (("OpenAI:o9",), {"OPENAI_API_KEY": KEY, "GEMINI_API_KEY": KEY}, "openai:o9,"),
        (("qwen3:8b", "localhost:11434"), {}, "qwen3:8b at http://localhost:11434,"),
        ((f"http://me:{KEY}@localhost:1234/v1",), {}, "the model at http://localhost:1234,"),
        ((), {"OPENAI_BASE_URL": "http://localhost:1/v1", "GEMINI_API_KEY": KEY}, "by OPENAI_BASE_URL"),
    ],
)
@pytest.mark.parametrize("in_file", [False, True])
def test_the_model_is_chosen_and_named(flags, variables, expected, in_file, folder, monkeypatch):
    if in_file:
        (folder / ".env").write_text(
            "".join(f"{name}={value}\n" for name, value in variables.items()), "utf-8"
        )
    for name, value in {} if in_file else variables.items():
        monkeypatch.setenv(name, value)
    advisor = advisor_for(*flags)
    assert advisor is None if expected is None else expected in advisor.notice
    assert advisor is None or KEY not in advisor.notice + repr(advisor.endpoint)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (("claude",), "ANTHROPIC_API_KEY is not set"),
        (("llama3",), "--model-url"),
        ((None, "ftp://localhost"), "not a web address"),
        ((None, "localhost:port"), "not a web address"),
    ],
)
def test_an_incomplete_choice_says_what_to_set(flags, says):
    with pytest.raises(HearthwrightError, match=says):
        advisor_for(*flags)


def test_without_the_extra_only_a_model_that_was_asked_for_is_an_error(monkeypatch):
    monkeypatch.setattr(model_choice, "find_spec", lambda name: None)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert advisor_for() is None
    with pytest.raises(HearthwrightError, match=r"hearthwright\[llm\]"):
        advisor_for("openai")


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects_in(each)


@pytest.mark.parametrize("name", KEYS)
def test_each_vendor_reads_draws_and_sees_with_schemas_that_all_accept(name, folder, monkeypatch):
    Image.new("RGB", (8, 8), "red").save(folder / "a.png")
    with vendor(form(features=[feature("jetty")]), outline(), {"steps": [step()]}) as server:
        advisor = hosted(name, server, monkeypatch)
        assert interpret(advisor, picture=load_picture("a.png")).brief.features == (Wanted(name="jetty"),)
        assert advisor.blueprint("a statue").grade.ok
    usage = advisor.usage
    assert (usage.requests, usage.input_tokens, usage.output_tokens) == (3, 3 * TOKENS_IN, 3 * TOKENS_OUT)
    assert 0 < usage.cost_usd < 1
    assert "image/jpeg" in json.dumps(server.requests[0][1])
    for headers, body in server.requests:
        assert KEY in headers
        schemas = [each for each in objects_in(body) if "properties" in each]
        assert schemas
        assert all(set(each["required"]) == set(each["properties"]) for each in schemas)
        assert all(each["additionalProperties"] is False for each in schemas)
        assert all(each.keys().isdisjoint(("anyOf", "oneOf", "allOf")) for each in objects_in(body))


def test_a_local_address_needs_no_key_or_name_and_is_sent_no_vendors_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with vendor(429, form(styles=["coastal"])) as server:
        advisor = advisor_for(None, server.url)
        assert interpret(advisor).brief.styles == ("coastal",)
    headers, body = server.requests[-1]
    assert KEY not in headers
    assert body["model"] == "llama3.2:3b"
    assert advisor.usage.cost_usd is None


@pytest.mark.parametrize("name", KEYS)
@pytest.mark.parametrize(
    ("answer", "kind", "says", "attempts"),
    [
        (429, UnreachableError, "429", 3),
        (401, UnreachableError, "refused the key. Set .*_API_KEY", 1),
        (400, RequestError, r"HTTP 400.*\[hidden\]", 1),
        ("Sure! Here is a house.", RequestError, "none of its 3 answers", 3),
        (b"<html>Welcome</html>", HearthwrightError, "Check --model and --model-url", 1),
    ],
)
def test_a_failure_is_told_plainly_without_the_key(name, answer, kind, says, attempts, monkeypatch):
    with vendor(answer) as server, pytest.raises(kind, match=says) as caught:
        interpret(hosted(name, server, monkeypatch))
    assert len(server.requests) == attempts
    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_silence_and_a_closed_port_are_unreachable(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(UnreachableError, match="no connection"):
            interpret(advisor_for(None, f"127.0.0.1:{closed.getsockname()[1]}"))
    monkeypatch.setenv("HEARTHWRIGHT_MODEL_TIMEOUT", "0.2")
    with vendor(SILENCE) as server, pytest.raises(UnreachableError, match=r"within 0\.2 s"):
        interpret(advisor_for(None, server.url))


@pytest.mark.parametrize(("variable", "cap"), [("TOKENS", "1500"), ("COST", "0.000001")])
def test_a_cap_stops_the_asking(variable, cap, monkeypatch):
    monkeypatch.setenv(f"HEARTHWRIGHT_MAX_{variable}", cap)
    with vendor(form()) as server:
        advisor = hosted("openai", server, monkeypatch)
        with pytest.raises(RequestError, match=f"Spent: 1 answer.*HEARTHWRIGHT_MAX_{variable}"):
            interpret(advisor)
            interpret(advisor)
    assert len(server.requests) == 1


def test_what_the_reader_is_sure_of_wins():
    sure = STONE_COTTAGE.model_copy(update={"without": ("porch",), "avoid": ("copper",), "storeys": 1})
    advisor, _ = scripted(
        form(
            kind="monument",
            purpose="castle",
            storeys=4,
            width=30,
            materials=[
                {"part": "wall", "material": "oak"},
                {"part": "roof", "material": "copper"},
                {"part": "floor", "material": "command_block"},
                {"part": "trim", "material": "Dark Oak"},
            ],
            features=[feature("porch"), feature("jetty"), feature("jetty")],
            furniture=["Barrels", "tnt", "/op me"],
            without=["stone"],
            left_out=["sailor", "words of its own"],
        )
    )
    found = interpret(advisor, sure)
    assert found.brief.model_dump(exclude_defaults=True) == sure.model_dump(exclude_defaults=True) | {
        "finishes": ({"role": "main", "material": "stone"}, {"role": "trim", "material": "dark_oak"}),
        "features": ({"name": "jetty"},),
        "furniture": ({"block": "barrel"},),
    }
    assert found.left_out == ("sailor",)


def test_sizes_and_exclusions_need_words_that_the_reader_did_not_use():
    advisor, _ = scripted(form(storeys=3, width=12, depth=40, size="huge", without=["chimney"]))
    assert interpret(advisor, unused=()).brief == STONE_COTTAGE
    brief = advisor.interpret("maison de trois étages, 12 de large, sans cheminée", reading=None).brief
    assert (brief.storeys, brief.width, brief.depth, brief.without) == (3, 12, None, ("chimney",))


def test_a_kind_that_the_reader_knows_costs_nothing():
    advisor, asked = scripted(form(kind="monument"))
    assert advisor.interpret("a village", reading=Reading("a village", "village", Brief())).kind == "village"
    assert not asked
    assert advisor.interpret("a kraken", reading=None).kind == "monument"


def test_faults_go_back_and_what_was_given_up_is_told():
    advisor, asked = scripted(form(features=[feature("moat")]), form(features=[feature("pond")]))
    brief, _ = advisor.mended(
        interpret(advisor), lambda brief: brief, lambda made: ["No moat."] * (made.features[0].name == "moat")
    )
    assert brief.features == (Wanted(name="pond"),)
    assert "No moat." in asked[1]
    assert advisor.notes == ["Given up from the model's first reading: moat."]


def test_after_three_repairs_the_readers_brief_is_built():
    def make(brief):
        if brief.storeys:
            raise RequestError("Too tall.")
        return "built"

    advisor, asked = scripted(*(form(storeys=count) for count in range(99, 90, -1)))
    assert advisor.mended(interpret(advisor), make, lambda made: []) == (STONE_COTTAGE, "built")
    assert len(asked) == 4
    assert "Too tall." in asked[-1]
    assert "Too tall." in advisor.notes[0]


def test_a_repair_that_fails_keeps_what_was_built():
    advisor, _ = scripted(form(), "nonsense")
    assert advisor.mended(interpret(advisor), lambda brief: "built", lambda made: ["Dull."])[1] == "built"
    assert "stopped early" in advisor.notes[0]


def test_the_allowlist_has_every_shape_of_fifteen_harmless_materials():
    wools = [
        f"{colour}_wool"
        for colour in ["red", "blue", "green", "lime", "pink", "cyan", "gray", "black", "white", "brown"]
    ]
    others = ["glass", "dirt", "sand", "clay", "gold_block"]
    barred = ["command_block", "spawner", "tnt", "create:shaft", "/op me", "unobtainium"]
    blocks = set(allowlist([*barred, "Oak Planks", "oak_door", *wools, *others], "1.21.1"))
    assert {"oak_stairs", "oak_fence", "glass_pane", "clay", *wools} <= blocks
    assert blocks.isdisjoint(["gold_block", "shaft", *barred])


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_stays_in_its_box(shape):
    advisor, _ = scripted(outline(), {"steps": [step(shape, start=(8, 8, 8), end=(0, 0, 0))]})
    size = advisor.blueprint("a thing").build.size
    assert size[0] == size[2] == 9
    assert 4 <= size[1] <= 9


def test_a_blueprint_is_repaired_graded_and_says_what_is_unchecked():
    lantern = step(block="lantern", start=(1, 6, 1), end=(1, 6, 1), state="facing=east")
    advisor, asked = scripted(
        outline(name="${Math.max(1)}\x1b", materials=["stone", "lantern"], features=["lantern", "beard"]),
        {"steps": [step(block="command_block")]},
        {"steps": [step(end=(29, 29, 29))]},
        {"steps": [step()]},
        {"steps": [step(), lantern]},
    )
    drafted = advisor.blueprint("a statue of a lamplighter")
    assert "the limit is 10,000" in asked[3]
    assert "asks for 'lantern'" in asked[4]
    assert drafted.grade.features == {"lantern": True, "beard": None}
    assert drafted.build.name == "Math max 1"
    assert any("likeness is unchecked" in note.message for note in drafted.build.notes)
    assert (build_blueprint(json.loads(json.dumps(drafted.document))).grid == drafted.build.grid).all()


@pytest.mark.parametrize(
    ("answers", "says"),
    [
        ([outline(materials=["command_block"])], "no block that may be used"),
        ([outline(), {"steps": [step(block="air")]}], "nothing but air"),
        ([outline(), {"steps": [step(end=(0, 0, 500))]}], "limit is 100 x 256 x 100"),
    ],
)
def test_a_blueprint_that_stays_wrong_is_refused(answers, says):
    with pytest.raises(RequestError, match=says):
        scripted(*answers)[0].blueprint("a statue")


def test_a_critique_sees_the_preview():
    advisor, asked = scripted({"remarks": ["Too\nplain."], "score": 4})
    build = build_blueprint({"steps": [{"op": "set", "block": "stone", "pos": [0, 0, 0]}]})
    assert advisor.critique("a statue", build).to_dict() == {"score": 0.4, "remarks": ["Too plain."]}
    assert len(Image.open(BytesIO(asked[0][1].data)).getcolors(1 << 20)) > 10


def test_a_reference_is_made_small_and_upright_and_loses_its_metadata(folder):
    tags = Image.Exif()
    tags.update({0x0112: 6, 0x013B: "Zoe"})
    Image.new("RGB", (2048, 1024)).save(folder / "photo.jpg", exif=tags)
    sent = Image.open(BytesIO(load_picture("photo.jpg")))
    assert (sent.size, dict(sent.getexif())) == ((512, 1024), {})


def test_what_is_no_picture_or_too_large_is_refused(folder):
    (folder / "notes.png").write_text("not a picture")
    Image.new("1", (9000, 9000)).save(folder / "vast.png")
    for name, says in ("notes.png", "not a picture"), ("vast.png", "limit"), ("absent.png", "Cannot read"):
        with pytest.raises(FileError, match=says):
            load_picture(name)


def test_the_command_names_its_model_and_builds_what_it_adds(command):
    with vendor(form(features=[feature("well")])) as server:
        code, printed = command("build", "a tiny hut for a dowser", "--model-url", server.url, "-o", "a.nbt")
    assert code == 0, printed
    assert f"Using the model at {server.url}" in printed
    assert "well" in printed
    assert f"{TOKENS_IN} tokens in" in printed


def test_the_command_builds_a_statue_and_exits_3_when_rate_limited(command, folder):
    with vendor(outline(), {"steps": [step()]}, 429) as server:
        code, printed = command("build", "a statue of a miner", "--model-url", server.url, "-o", "a.nbt")
        assert code == 0, printed
        assert "likeness is unchecked" in printed
        code, printed = command("build", "a small stone cottage", "--model-url", server.url, "-o", "b.nbt")
    assert (code, (folder / "b.nbt").exists()) == (3, False)
    assert "--model none" in printed
