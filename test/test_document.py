import json
from pathlib import Path

import jsonschema
import pytest

from hearthwright import (
    Attachment,
    Between,
    Choice,
    Design,
    DesignError,
    Entrance,
    Feature,
    FileError,
    Join,
    Level,
    Materials,
    Maybe,
    Roof,
    Room,
    Site,
    Volume,
    load_design,
    save_design,
)
from hearthwright.design.document import design_from_dict, design_schema, design_to_dict

SCHEMA = Path(__file__).parents[1] / "docs" / "design.schema.json"

VARIED = Design(
    'Château "🏠"',
    volumes=(
        Volume(
            "hall",
            width=Choice(Between(11, 15), 21, weights=(3, 0.5), link="size"),
            levels=(
                Level(("living", Room(("kitchen", "dining"), furnishings="cake"), Maybe("study"))),
                Maybe(Level(Choice(("sleeping",), ("sleeping", "bath")), kind="loft", height=0), chance=0.25),
            ),
            roof=Choice(Roof(), Roof(pitch=Between(0.5, 2), cupola=False)),
        ),
        Maybe(Choice(Volume("wing", join=Join("hall", offset=-2)), Volume("tower", shape="round")), link="w"),
    ),
    materials=Materials(frame=Choice("oak", "spruce")),
    site=Site(features=("well", Maybe(Feature("field", crop="wheat")))),
    attachments=(Attachment("mine:dovecote", "hall"),),
    entrance=Entrance(),
)

COTTAGE_TOML = """\
name = "Café"  # comments are fine

[[volumes]]
name = "hall"
width = { choice = [11, 13] }
depth.between = [7, 9]
levels = [{ rooms = ["living", { maybe = "Kitchen" }] }]
"""
COTTAGE = Design(
    "Café",
    volumes=Volume(
        "hall", width=Choice(11, 13), depth=Between(7, 9), levels=Level(("living", Maybe("kitchen")))
    ),
)


@pytest.mark.parametrize("name", ["a.json", "new folder/a.TOML"])
def test_round_trip(tmp_path, name):
    save_design(VARIED, tmp_path / name)
    assert load_design(tmp_path / name) == VARIED
    assert "format_version" in (tmp_path / name).read_text(encoding="utf-8")


def test_a_document_holds_only_what_was_said():
    design = Design("A", volumes=Volume("hall", width=Between(7, 9)))
    volumes = [{"name": "hall", "width": {"between": [7, 9]}}]
    assert design_to_dict(design) == {"format_version": 1, "name": "A", "volumes": volumes}


@pytest.mark.parametrize(
    ("suffix", "text", "encoding"),
    [
        (".toml", COTTAGE_TOML, "utf-8"),
        (".toml", COTTAGE_TOML.replace("\n", "\r\n"), "utf-8-sig"),
        (".json", json.dumps(design_to_dict(COTTAGE), ensure_ascii=False), "utf-8-sig"),
        (".json", json.dumps({"$schema": "design.schema.json"} | design_to_dict(COTTAGE)), "utf-16"),
    ],
    ids=["plain", "bom and crlf", "json bom", "json utf-16"],
)
def test_files_as_people_save_them(tmp_path, suffix, text, encoding):
    (tmp_path / f"a{suffix}").write_bytes(text.encode(encoding))
    assert load_design(tmp_path / f"a{suffix}") == COTTAGE


def hall(**fields):
    return {"name": "A", "volumes": [{"name": "hall", **fields}]}


@pytest.mark.parametrize(
    ("document", "field", "words"),
    [
        ({"name": "A", "volume": []}, "volume", "'volumes'"),
        (hall() | {"format_verison": 1}, "format_verison", "'format_version'"),
        (hall(widht=7), "volumes/0/widht", "'width'"),
        (hall(roof={"choice": [{}, {"rigde": "x"}]}), "volumes/0/roof/rigde", "'ridge'"),
        (hall(roof={"kind": "gabel"}), "volumes/0/roof/kind", "'gable'"),
        (
            hall(levels=[{"rooms": [{"purpose": ["hall"]}]}]),
            "volumes/0/levels/0/rooms/0/purpose",
            "'purposes'",
        ),
        (hall(width={"choices": [7, 9]}), "volumes/0/width", "'choice'"),
        (hall(width={"between": [9, 7]}), "volumes/0/width", "smaller first"),
        ({"volumes": [{"name": "hall"}]}, "name", "required"),
        (hall() | {"format_version": 2}, "format_version", "Upgrade"),
        (hall() | {"format_version": "one"}, "format_version", "Use 1"),
    ],
)
def test_errors_give_the_path_and_a_remedy(document, field, words):
    with pytest.raises(DesignError, match=words) as raised:
        design_from_dict(document)
    assert raised.value.fields == (field,)


@pytest.mark.parametrize(
    ("name", "content", "error", "words"),
    [
        ("a.json", b'{"name": "A",\n}', FileError, "line [12]"),
        ("a.json", b'{"name": "A", "name": "B"}', FileError, "twice"),
        ("a.json", b"[" * 100_000, FileError, "not valid JSON"),
        ("a.json", b"[]", DesignError, "table of fields"),
        ("a.json", b" " * (2 << 20), FileError, "limit"),
        ("a.toml", b"name = A", FileError, "line 1"),
        ("a.toml", 'name = "é"'.encode("cp1252"), FileError, "UTF-8"),
        ("a.tml", b"", FileError, r"'\.toml'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(tmp_path, name, content, error, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(error, match=words):
        load_design(tmp_path / name)


def test_only_a_design_is_saved(tmp_path):
    with pytest.raises(DesignError, match="not a Design"):
        save_design(Roof(), tmp_path / "a.json")


def test_the_published_schema_is_current():
    assert json.loads(SCHEMA.read_bytes()) == design_schema(), "run scripts/write_design_schema.py"


def test_the_schema_accepts_designs_and_refuses_mistakes():
    validator = jsonschema.Draft202012Validator(design_schema())
    validator.check_schema(validator.schema)
    validator.validate(design_to_dict(VARIED))
    for mistake in hall(widht=7), hall(width=2), hall(roof={"kind": "gabel"}), hall(width={"between": [7]}):
        assert not validator.is_valid(mistake), mistake


def test_the_manuals_example_loads(tmp_path):
    manual = (SCHEMA.parent / "files.md").read_text(encoding="utf-8")
    (tmp_path / "a.toml").write_text(manual.split("```toml")[1].split("```")[0], encoding="utf-8")
    assert load_design(tmp_path / "a.toml").volumes[0].width == Between(13, 15)
