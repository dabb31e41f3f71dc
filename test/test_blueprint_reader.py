import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from builds import errors
from fuzz_blueprints import attempt

from hearthwright.blueprint.document import build_blueprint, is_blueprint, load_blueprint
from hearthwright.blueprint.limits import FILE_LIMITS, MODEL_LIMITS, material_of
from hearthwright.blueprint.names import resolve_block
from hearthwright.blueprint.syntax import parse_document
from hearthwright.blueprint.templates import bind, expanded
from hearthwright.model.errors import StepError

LODGE = Path(__file__).parents[1] / "examples" / "blueprints" / "lodge.json"
CLEAN = """{
  "name": "a {1,2,3} // b, ]",
  "steps": [
    {"op": "fill", "block": "stone", "from": [0, 0, 0], "to": [3, 0, 2]},
    {"op": "set", "block": "glass", "pos": [1, 1, 1]}
  ]
}
"""


def fill(block="stone", to=(1, 1, 1), **more):
    return {"op": "fill", "block": block, "from": [0, 0, 0], "to": list(to), **more}


def row(*blocks):
    return {"steps": [{"op": "set", "block": block, "pos": [x, 0, 0]} for x, block in enumerate(blocks)]}


def cells(build):
    return build.map(str, object).tolist()


def warnings(build):
    return [note.message for note in build.notes if note.severity == "warning"]


@pytest.mark.parametrize(
    "pair",
    [
        *("cobble=cobblestone", "Stone Brick=stone_bricks", "oak_plank=oak_planks", "wood=oak_planks"),
        *("wool=white_wool", "quartz=quartz_block", "grass=grass_block", "torches=torch", "iron_chain=chain"),
        *("oak_leaf=oak_leaves", "wooden_door=oak_door", "stone_bricks_stairs=stone_brick_stairs"),
    ],
)
def test_a_loose_name_is_read_and_noted(pair):
    written, meant = pair.split("=")
    state, correction = resolve_block(written)
    assert state.name == meant and written in correction and meant in correction


def test_exact_and_modded_names_are_kept():
    state, correction = resolve_block("minecraft:oak_stairs[facing=east]")
    assert (str(state), correction) == ("minecraft:oak_stairs[facing=east]", None)
    state, correction = resolve_block("create:shaft[axis=x]")
    assert str(state) == "create:shaft[axis=x]" and "mod" in correction
    names = [resolve_block(text, "1.20.1")[0].name for text in ("grass", "minecraft:grass", "short_grass")]
    assert names == ["grass_block", "grass", "grass"]


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("cobblstone", "Did you mean 'cobblestone'"),
        ("oak", "several blocks"),
        ("redstone", "several blocks"),
        ("pale_oak_log", "1.21.4"),
        ("oak_stairs[facing=up]", "cannot have facing=up"),
        ("stone[lit=true]", "no property"),
        ("", "not a block"),
    ],
)
def test_a_doubtful_name_is_refused(written, told):
    with pytest.raises(StepError, match=told):
        resolve_block(written)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        f"Here it is:\n```json\n{CLEAN}```\nEnjoy!".encode(),
        CLEAN.replace("1]}", "1],}, // it's \"odd\n /* { */").encode(),
        CLEAN.replace("[3, 0, 2]", "{3,0, 2}").encode(),
        CLEAN.replace("[3, 0, 2]", '{"z": "2", "x": 3.0, "y": 0}').encode(),
        CLEAN.replace('"set"', '" SET", "comment": "${", "facing": null').encode(),
    ],
    ids=range(8),
)
def test_a_file_as_people_save_it_gives_the_same_build(content, tmp_path):
    path = tmp_path / "b.json"
    path.write_bytes(content)
    build = load_blueprint(path)
    assert is_blueprint(path) and build.name == "a {1,2,3} // b, ]"
    assert cells(build) == cells(build_blueprint(json.loads(CLEAN)))
    assert build.size == (4, 2, 3) and build[1, 1, 1].name == "glass"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"pos"', '"poss"', r"Step 2 \(set, line 5\): .*`poss`.*Did you mean 'pos'"),
        ('"set"', '"sett"', r"Step 2 \(line 5\): .*Did you mean 'set'"),
        ('"glass"', '"glas"', r"Step 2 \(set, line 5\): .*Did you mean 'glass'"),
        ('"glass"', '"$window"', r"Step 2 .*no role 'window'"),
        ("[1, 1, 1]", "[1, 1.5, 1]", r"Step 2 .*`pos.y` is 1.5"),
        ("[1, 1, 1]", "[1, 99999, 1]", r"Step 2 .*limit"),
        ("[1, 1, 1]", '[1, 1, 1], "base": [2, 2, 2]', "another name"),
        (', "pos": [1, 1, 1]', "", "`pos` is missing"),
        ('"glass"', '"glass", "block": "dirt"', "'block' twice in the object on line 5"),
        ("2]},", "2]}", "not valid JSON.*line 5"),
        ("  ]\n}", "", "ends too soon"),
        ("  ]\n}", "]} /* open", "not valid JSON"),
        ("[1, 1, 1]", "[" * 5000, "nested too deeply"),
        ("[1, 1, 1]", "{}," * 200_000, "200,000 objects"),
        ('"steps"', '"version": "2.0", "components"', "V2 scene"),
        ('"steps"', '"format_version": 2, "steps"', "format_version is 2"),
    ],
    ids=range(16),
)
def test_a_fault_says_where_and_why(old, new, told):
    with pytest.raises(StepError, match=told) as raised:
        build_blueprint(parse_document(CLEAN.replace(old, new)))
    assert raised.value.remedy


def test_a_broken_file_is_taken_for_what_it_resembles(tmp_path):
    texts = {CLEAN[:60]: True, '{"name": "steps", "volumes": [{': False, "": False, "{steps: [": True}
    for text, expected in texts.items():
        (tmp_path / "a.json").write_text(text, "utf-8")
        assert is_blueprint(tmp_path / "a.json") is expected
    assert not is_blueprint(tmp_path / "absent.json")


def test_telling_a_blueprint_loads_no_numpy():
    code = (
        "import sys, hearthwright.blueprint.document as d; print(d.is_blueprint(sys.argv[1]), *sys.modules)"
    )
    words = subprocess.check_output([sys.executable, "-c", code, LODGE], text=True).split()
    assert words[0] == "True" and "numpy" not in words


def test_expressions_follow_javascript():
    values = bind({"w": {"default": 9, "min": 3}, "wood": "oak", "open": True}, {"w": " 5", "open": "No"})
    expected = {
        "${w-1}": 4,
        "${Math.floor(w/2)}": 2,
        "${Math.round(w/2)}": 3,
        "${-w % 3}": -2,
        "${Math.max(1, Math.min(w, 4)) * (Math.abs(-1) + Math.ceil(0.2))}": 8,
        "${wood}_door[open=${open}]": "oak_door[open=false]",
    }
    assert expanded(list(expected), values) == list(expected.values())


@pytest.mark.parametrize(
    "text", ["${w", "${}", "${x}", "${w/0}", "${9**9}", "${wood*9}", "${w.real}", "${len(wood)}", "${w # 2}"]
)
def test_only_arithmetic_is_worked_out(text):
    with pytest.raises(StepError):
        expanded(text, {"w": 5, "wood": "oak"})


@pytest.mark.parametrize(
    ("given", "told"),
    [({"width": "16"}, "at most 15"), ({"width": "wide"}, "a number"), ({"widht": 9}, "mean 'width'")],
)
def test_a_bad_parameter_is_refused(given, told):
    with pytest.raises(StepError, match=told):
        load_blueprint(LODGE, parameters=given)


def test_roles_take_properties_and_corrections_are_noted_once():
    build = build_blueprint({"palette": {"post": "oak_logs"}, **row("$post", "$post[axis=x]")})
    assert [build[x, 0, 0].get("axis") for x in (0, 1)] == ["y", "x"]
    assert [note.message for note in build.notes] == ["'oak_logs' was read as oak_log."]


def test_overrunning_the_size_warns_once_and_clips_nothing():
    size = {"width": 2, "height": 2, "depth": 2}
    assert not warnings(build_blueprint({"size": size, "steps": [fill()]}))
    build = build_blueprint({"size": size, "steps": [fill(), fill(to=(2, 1, 1)), fill(to=(1, 5, 1))]})
    (warning,) = warnings(build)
    assert build.size == (3, 6, 2) and warning.startswith("Step 2")


def test_the_palette_warns_and_the_allowlist_refuses():
    document = {"palette": ["oak_planks"], **row("oak_stairs", "air", "dirt", "dirt")}
    assert warnings(build_blueprint(document)) == ["Step 3 (set): dirt is not in the palette."]
    assert build_blueprint(document, allow=["oak_plank", "dirt"]).size == (4, 1, 1)
    with pytest.raises(StepError, match="dirt in step 3"):
        build_blueprint(document, allow=["oak_planks"])


def test_a_misspelt_key_and_an_unused_bad_entry_are_warned_of():
    first, second = warnings(
        build_blueprint({"sise": 3, "palette": ["stone", "unobtainium"], **row("stone")})
    )
    assert "sise" in first and "unobtainium" in second


def test_shapes_count_with_their_block():
    names = "stone_brick_wall oak_fence_gate quartz_slab glass_pane wall_torch bamboo_door stone_stairs"
    families = "stone_bricks oak_planks quartz_block glass torch bamboo_planks stone"
    assert list(map(material_of, names.split())) == families.split()


@pytest.mark.parametrize(
    ("document", "told"),
    [
        ({"steps": [fill()] * 1001}, "1,001 steps"),
        ({"steps": [fill(to=(99, 1, 50))]}, "10,200 blocks"),
        ({"steps": [fill(to=(100, 0, 0))]}, "100 x 256 x 100"),
        (row(*(f"mod:block_{number}" for number in range(16))), "16 materials"),
    ],
)
def test_a_model_may_write_less_than_a_file_may_hold(document, told):
    with pytest.raises(StepError, match=told):
        build_blueprint(document)
    assert build_blueprint(document, limits=FILE_LIMITS).grid.any()


def test_a_limit_can_be_met_exactly():
    limits = replace(MODEL_LIMITS, steps=1, blocks=8, families=1, size=(2, 2, 2))
    assert build_blueprint({"steps": [fill()]}, limits=limits).size == (2, 2, 2)


@pytest.mark.parametrize("number", [0, 1])
def test_the_published_examples_build_as_typed(shared, number):
    appendix = (shared / "briefs" / "words-and-worldedit.md").read_text("utf-8").split("## APPENDIX B")[1]
    text = re.findall(r"```json.*?```", appendix, re.DOTALL)[number]
    build = build_blueprint(parse_document(text), limits=FILE_LIMITS)
    assert build.size[0] == (11, 51)[number] and not errors(build)
    assert sum("beyond the size" in warning for warning in warnings(build)) == 1
    assert "oak_door" in {state.name for state in build.palette}


@pytest.mark.parametrize("end", ["default", "min", "max"])
@pytest.mark.parametrize("name", ["platform", "simple-tree", "small-house"])
def test_the_templates_of_bob_build_across_their_ranges(shared, name, end):
    path = shared / "files" / "bob" / f"{name}.json"
    declared = json.loads(path.read_bytes())["parameters"]
    given = {key: str(rules[end]) for key, rules in declared.items() if end in rules}
    build = load_blueprint(path, parameters=given)
    assert not errors(build)
    if name == "simple-tree":
        assert build.size[1] == int(given["trunkHeight"]) + 4
    else:
        assert build.size[0] == int(given["width"]) + 2 * (name == "small-house")


def test_damaged_blueprints_build_or_are_refused():
    outcomes = {attempt(bytes([seed, seed * 7 % 256, seed // 3, seed * 13 % 256])) for seed in range(40)}
    assert outcomes == {True, False}
