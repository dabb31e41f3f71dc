"""plan.toon as planners write it."""

import re
import textwrap
from pathlib import Path

import pytest

from hearthwright import save
from hearthwright.blueprint.plans.reading import load_plan
from hearthwright.model.boxes import between
from hearthwright.model.errors import StepError

ROOT = Path(__file__).resolve().parents[1]
HUT = re.search(r"```toon\n(.*?)```", (ROOT / "docs/plans.md").read_text("utf-8"), re.DOTALL)[1]


def read(folder, text, **options):
    (folder / "plan.toon").write_bytes(text.encode())
    return load_plan(folder / "plan.toon", **options)


def steps(*rows, head=""):
    """Without `head`, the first row is on line 2."""
    lines = [f"  1,{seq},{row}" for seq, row in enumerate(rows, 1)]
    return "\n".join([f"{head}steps[{len(rows)}]{{phase,seq,op,a,b,block,note}}:", *lines])


def at(plan, *point):
    return plan.build[between(plan.origin, point)]


def said(plan):
    return " ".join(note.message for note in plan.build.notes)


def summary(plan):
    blocks = plan.build.map(str, object).tolist()
    return plan.project, plan.at, plan.origin, blocks, [(row.table, row.cells) for row in plan.contract]


@pytest.fixture
def table_set(folder):
    rows = "set,0 0 0,,oak_fence,", "set,0 1 0,,oak_pressure_plate,", "set,1 0 0,,oak_stairs[facing=east],"
    return read(folder, steps(*rows)).build


def test_the_manuals_plan_builds_and_keeps_its_contract(folder):
    plan = read(folder, HUT)
    assert (plan.project, plan.element, plan.dimension) == ("lakeside", "hut", "overworld")
    assert (plan.at, plan.origin, plan.build.anchor) == ((120, 64, -340), (118, 63, -342), (2, 1, 2))
    assert plan.build.untouched[0, 1, 0] and not plan.build.untouched[4, 1, 4]
    assert [(row.table, row.line) for row in plan.contract] == [("acceptance", 12), ("walkability", 15)]
    assert plan.inspect().ok
    assert not plan.inspect(plan.build.edited({(4, 2, 2): "stone"})).ok


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n"),
        lambda text: text.replace("  ", "\t"),
        lambda text: text.replace("  ", "    "),
        lambda text: text.replace("  ", ""),
        lambda text: textwrap.indent(text, "  ").replace("  quality_contract", "quality_contract"),
        lambda text: f"Here is the plan.\n```toon\n{text}```\nShall I build it?",
        lambda text: (
            text.upper().replace("LAKESIDE", "lakeside").partition("ACCEPTANCE")[0]
            + text[text.index("acceptance") :]
        ),
        lambda text: text.replace("{x: 120, y: 64, z: -340}", "{z: -340, x: 120, y: 64}"),
        lambda text: text.replace(" {x: 120, y: 64, z: -340}", "\n    x: 120\n    y: 64\n    z: -340"),
        lambda text: text.replace("anchor: {x: 120, y: 64, z: -340}", "anchor[3]: 120,64,-340"),
        lambda text: re.sub(r"(\d|phase),(\d|seq),(fill|op),", r"\3,\2,\1,", text),
    ],
)
def test_a_plan_reads_the_same_however_it_was_pasted(folder, change):
    assert summary(read(folder, change(HUT))) == summary(read(folder, HUT))


def test_steps_may_be_a_list_and_phases_names(folder):
    text = "phases[2]{id,name}:\n  a,first\n  b,last\nsteps[2]:\n"
    for phase, block in ("last", "glass"), ("first", "stone"):
        text += f"  - phase: {phase}\n    op: set\n    a: 0 0 0\n    block: {block}\n"
    plan = read(folder, text)
    assert at(plan, 0, 0, 0).name == "glass"
    assert "Line 9: The file has this step too late" in said(plan)


def test_every_operation(folder, table_set):
    plan = read(
        folder,
        steps(
            "fill,3 0 0,0 0 0,stone,",
            "set,0 0 0,,oak_stairs[facing=east,half=top],",
            "replace,0 0 0,1 0 0,glass,stone in the wall",
            "set,0 1 0,,chest,",
            'block-nbt,0 1 0,,,"{Lock:\\"a, b\\"}"',
            'set-slot,0 1 0,4,apple,"{\\"minecraft:damage\\":1}"',
            "clone,0 0 0,1 1 0,,to 0 0 5",
            "place-structure,5 0 0,,mcb:a_table,",
            "spawn,2 1 0,,cow,{NoAI:1b}",
            "spawn,3 1 0,,minecraft:villager_v2,the librarian",
            "run,,,,time set day",
            "run,,,weather clear,",
        ),
        structures={"mcb:a_table": table_set},
    )
    assert [at(plan, x, 0, 0).name for x in (0, 1, 2, 5)] == ["oak_stairs", "glass", "stone", "oak_fence"]
    assert (at(plan, 0, 0, 5).get("half"), at(plan, 1, 0, 5).name) == ("top", "glass")
    chest = plan.build.block_entities[0, 1, 5]
    apple = {"Slot": 4, "id": "minecraft:apple", "count": 1, "components": {"minecraft:damage": 1}}
    assert (chest["Lock"], chest["Items"]) == ("a, b", [apple])
    assert plan.build.entities == (
        {"NoAI": 1, "id": "minecraft:cow", "Pos": [2.5, 1, 0.5]},
        {"id": "minecraft:villager", "Pos": [3.5, 1, 0.5]},
    )
    assert plan.raw == ("time set day", "weather clear")
    assert said(plan).count("is not part of the blocks") == 2


@pytest.mark.parametrize(
    ("other", "head", "stairs", "snow"),
    [
        ("set,2 0 0,,oak_log[axis=x],", "", "stone_stairs", "snow"),
        ('set,2 0 0,,oak_log["pillar_axis"="x"],', "", "cobblestone_stairs", "snow_block"),
        ("spawn,2 0 0,,villager_v2,", "", "cobblestone_stairs", "snow_block"),
        ("set,2 0 0,,stone,", "plan:\n  edition: Bedrock\n", "cobblestone_stairs", "snow_block"),
    ],
)
def test_the_whole_plan_decides_names_that_both_editions_have(folder, other, head, stairs, snow):
    plan = read(folder, steps("set,0 0 0,,stone_stairs,", "set,1 0 0,,snow,", other, head=head))
    assert (at(plan, 0, 0, 0).name, at(plan, 1, 0, 0).name) == (stairs, snow)
    assert f"stone_stairs was read as {'Java' if snow == 'snow' else 'Bedrock'}'s" in said(plan)
    assert at(plan, 2, 0, 0).get("axis") == ("x" if "oak_log" in other else "")


def test_what_the_game_would_not_do_is_a_warning(folder):
    plan = read(folder, steps("fill,0 0 0,32 31 31,stone,", "replace,0 0 0,1 1 1,glass,dirt"))
    assert [note.severity for note in plan.build.notes] == ["warning", "warning"]
    assert "33,792 cells" in said(plan) and "replaces nothing" in said(plan)


def test_a_table_that_we_do_not_know_fails_the_contract(folder):
    report = read(folder, HUT + "  acoustics[1]{at,echo}:\n    120 64 -340,2\n").inspect()
    assert [finding.rule for finding in report.findings] == ["contract/acoustics"]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("fil,0 0 0,1 1 1,stone,", "Did you mean 'fill'"),
        ("fill,0 0 0,,stone,", "b is empty"),
        ("fill,0 0 0,9000 0 0,stone,", "The limit is"),
        ("set,0 0 0,1 1 1,stone,", "use fill"),
        ("set,~ ~1 ~,,stone,", "absolute"),
        ("set,0 0.5 0,,stone,", "whole numbers"),
        ("set,0 320 0,,stone,", "outside the world"),
        ("set,0 0 0,,stone_brikcs,", "stone_bricks"),
        ('set,0 0 0,,oak_log["pillar_axis"="w"],', "no state pillar_axis=w"),
        ("set,0 0 0,,stone,one, two", "double quotes"),
        ("replace,0 0 0,1 1 1,stone,the old wall", "Begin note"),
        ("clone,0 0 0,1 1 1,,the east wing", "destination"),
        ("spawn,0 0 0,,cwo,", "not an entity"),
        ("spawn,0 0 0,,cow,{NoAI:", "not NBT"),
        ("block-nbt,0 0 0,,,{a:1}", "holds no data"),
        ("erode,,,,", "payload"),
        ("place-structure,0 0 0,,mcb:a_b,", "a_b, mcb_a_b"),
        ("place-structure,0 0 0,,mcb:../outside,", "no folder"),
    ],
)
def test_a_bad_step_names_its_line(folder, row, words):
    with pytest.raises(StepError, match="Line 3: ") as raised:
        read(folder, steps("set,0 0 0,,stone,", row))
    assert words in str(raised.value) and raised.value.remedy


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HUT.replace("steps[5]", "steps[3]"), "Line 5: .*length 3 but found 5"),
        (HUT.replace("y: 64, ", ""), "Line 4: anchor"),
        (HUT + "hearthwright:\n  format_version: 2", "Upgrade"),
        ("phases[1]{id,name,file}:\n  1,shell,shell.json", "dialect"),
        ("", "no steps"),
        ("\n" * 200_001, "200,000 lines"),
    ],
    ids=range(6),
)
def test_a_bad_plan_is_refused(folder, text, words):
    with pytest.raises(StepError, match=words):
        read(folder, text)


@pytest.mark.parametrize("name", ["a_table.nbt", "structures/mcb_a_table.schem", "Table.mcstructure"])
def test_structures_are_found_beside_the_plan(folder, table_set, name):
    save(table_set, folder / name)
    plan = read(folder, steps("place-structure,4 5 6,,mcb:a_table,", head="plan:\n  project: a\n"))
    assert at(plan, 4, 6, 6).name == "oak_pressure_plate"


@pytest.mark.parametrize("source", ["briefs/planner.md", "files/toon/town-hall-doc-example.toon"])
def test_the_planners_town_hall_fails_its_own_contract(shared, folder, table_set, source):
    text = (shared / source).read_text("utf-8")
    if source.endswith(".md"):
        cuts = r"^  plan:\n.*?ceiling light\n", r"^quality_contract:\n.*?\n\n"
        text = "".join(re.search(cut, text, re.DOTALL | re.MULTILINE)[0] for cut in cuts)
    save(table_set, folder / "lakeside-village_table-set.nbt")
    plan = read(folder, text)
    assert (plan.build.size, at(plan, 123, 65, -337).name) == ((13, 10, 11), "oak_fence")
    assert at(plan, 126, 65, -340).name == "stone_bricks"
    errors = [finding for finding in plan.inspect().findings if finding.severity == "error"]
    rules = {finding.rule.removeprefix("contract/") for finding in errors}
    assert rules >= {"walkability", "doors", "block_mix_ratios", "silhouette"}
    assert ("acceptance" in rules) == source.endswith(".toon")
    assert any("no mossy_stone_bricks" in finding.message for finding in errors)
