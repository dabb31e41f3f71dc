"""Revisions change what was asked for, in the design and in the blocks, and nothing else."""

import json
from copy import deepcopy
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from hearthwright import (
    Attachment,
    Design,
    Level,
    Materials,
    Roof,
    Site,
    Volume,
    load,
    save,
    save_design,
    validate,
)
from hearthwright.language.revising.changes import changes_between
from hearthwright.language.revising.clauses import Clauses
from hearthwright.language.revising.draft import Draft
from hearthwright.language.revising.revision import revise as by_words
from hearthwright.model.errors import RequestError
from hearthwright.workshop.sources import DesignSource
from hearthwright.workshop.words.projects import Project, Record
from hearthwright.workshop.words.revising import revise

SEED = 3
DESIGN = Design(
    "Croft",
    volumes=Volume(
        "house",
        width=11,
        depth=9,
        walls="half_timber",
        chimney=True,
        levels=(Level(("living", "kitchen")), Level("sleeping", kind="loft")),
        roof=Roof(kind="gable", ridge="x", pitch=1.5, profile="straight", dormers=4, cross_gables=0),
    ),
    materials=Materials(palette="burgher", roof="cherry", floor="oak"),
    attachments=Attachment("porch", "house"),
    site=Site(features="well", trees="none", boundary="none", planting="none", margin=2),
)


generated = cache(import_module("hearthwright.architecture.generate").generate)


@pytest.fixture(autouse=True)
def each_design_is_generated_once(monkeypatch):
    monkeypatch.setattr(import_module("hearthwright.architecture.generate"), "generate", generated)


def make(design):
    return DesignSource(design).build(SEED)


def croft():
    return make(DESIGN)


@cache
def revised(words):
    return revise(croft(), words)


def edits(words):
    """What the words do to the design, before anything is built."""
    draft = Draft(deepcopy(croft().layout.design), SEED)
    Clauses(draft).follow(words)
    return {each.path: each.after for each in changes_between(croft().layout.design, draft.document, ())}


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("make it bigger", {"house/width": "13", "house/depth": "11"}),
        ("Could you make it a bit BIGER, please?", {"house/width": "13", "house/depth": "11"}),
        ("smaller", {"house/width": "9", "house/depth": "7"}),
        ("wider", {"house/width": "13"}),
        ("3 blocks deeper", {"house/depth": "12"}),
        ("12x9", {"house/width": "12"}),
        ("steeper roof", {"house/roof/pitch": "2"}),
        ("make the roof less steep", {"house/roof/pitch": "1"}),
        ("change the roof to slate", {"materials/roof": "slate"}),
        ("replace oak with birch", {"materials/floor": "birch"}),
        ("make the walls brick", {"materials/wall": "brick"}),
        ("remove the porch", {"attachments/porch": None}),
        ("get rid of the porch and the well", {"attachments/porch": None, "site/features/well": None}),
        ("no chimney", {"house/chimney": "no"}),
        ("no more dormers", {"house/roof/dormers": "0"}),
        ("add a balcony on the east", {"attachments/balcony": "east"}),
        ("add a pond and remove the well", {"site/features/pond": "pond", "site/features/well": None}),
        ("replace the well with a pond", {"site/features/pond": "pond", "site/features/well": None}),
        ("one more bedroom", {"house/levels/1/rooms": "sleeping, sleeping"}),
        ("turn the kitchen into a library", {"house/levels/0/rooms": "living, library"}),
        ("spiral stairs instead", {"house/stair": "spiral"}),
        ("door on the north", {"entrance/side": "north", "attachments/porch/side": "north"}),
        ("nothing copper", {"limits/avoid": "copper, lightning_rod"}),
        ("keep the porch but lose the well", {"site/features/well": None}),
        ("add a cellar", {"house/levels": "cellar [], storey [living, kitchen], loft [sleeping]"}),
    ],
)
def test_words_edit_only_their_fields(words, expected):
    found = edits(words)
    if "cellar" in words:  # the door and the porch stay on their level, which has a new number
        assert (found.pop("entrance/level"), found.pop("attachments/porch/level")) == ("1", "1")
    assert found == expected


def test_a_slate_roof_changes_only_the_blocks_of_the_roof():
    old, result = croft(), revised("slate roof")
    new = result.build
    assert [str(change) for change in result.changes] == ["materials/roof: cherry -> slate"]
    assert (new.size, new.layout.seed) == (old.size, SEED)
    pairs = {(old.palette[a], new.palette[b]) for a, b in zip(old.grid.flat, new.grid.flat, strict=True)}
    swapped = {(a.name, b.name) for a, b in pairs if a != b}
    assert swapped
    assert all(a.startswith("cherry") and "deepslate" in b for a, b in swapped), swapped
    assert [each.found for each in result.requests] == [True]


def test_another_floor_keeps_the_footprint_the_materials_the_door_and_the_site():
    old, new = croft().layout, revised("add another floor").build.layout
    assert [change.path for change in revised("add another floor").changes] == ["house/levels"]
    assert len({room.y for room in new.rooms}) == len({room.y for room in old.rooms}) + 1
    for part in "materials", "entrance", "site", "attachments":
        assert new.design[part] == old.design[part]
    ground = [[room.box for room in each.rooms if room.level == 0] for each in (old, new)]
    spans = [[max(b[1][i] for b in boxes) - min(b[0][i] for b in boxes) for i in (0, 2)] for boxes in ground]
    assert spans[0] == spans[1]
    assert validate(revised("add another floor").build).ok


def test_what_was_asked_for_is_found_in_the_blocks():
    result = revised("add a tower, a cellar and a pond, remove the well, no chimney, flat roof")
    assert {each.name: each.found for each in result.requests} == dict.fromkeys(
        ("tower", "cellar", "pond", "no well", "no chimney", "flat roof"), True
    )
    assert "house/roof/dormers" in {change.path for change in result.changes if not change.asked}


def test_only_what_no_longer_fits_gives_way_and_never_what_was_stated(folder):
    result = by_words(croft(), "7x9", make)
    assert "house/roof/dormers" in {change.path for change in result.changes if not change.asked}
    assert result.build.layout.design["materials"] == croft().layout.design["materials"]
    save(by_words(croft(), "four dormers and a birch floor", make).build, "stated.litematic")
    with pytest.raises(RequestError, match="You stated house/roof/dormers"):
        by_words(load("stated.litematic"), "7x9", make)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("xyzzy plugh", "No change was understood"),
        ("gable roof", "changes nothing"),
        ("remove the windmill", "There is no windmill"),
        ("bigger windows", "follows from"),
        ("slate roof and add a flux capacitor", "not understood"),
        ("don't make it bigger", "no change"),
        ("add two rooms", "number of rooms"),
        ("60x60", "48"),
        ("bigger " * 100, "at most 500"),
    ],
)
def test_refusals(words, reason):
    with pytest.raises(RequestError, match=reason):
        by_words(croft(), words, make=pytest.fail)


def test_the_command_chains_and_never_replaces_a_file(folder, command):
    save(revised("slate roof").build, "croft-v2.litematic")
    before = files()
    for refused in (["hip roof", "-o", "croft-v2.litematic"], ["remove the moat"], []):
        assert command("revise", "croft-v2.litematic", *refused)[0] == 2
    assert files() == before
    code, answer = command("revise", "croft-v2.litematic", "no", "chimney", "--json")
    assert (code, answer["output"]) == (0, "croft-v3.litematic")
    design = load("croft-v3.litematic").layout.design
    assert (design["materials"]["roof"], design["volumes"][0]["chimney"]) == ("slate", False)
    assert before.items() <= files().items()


def test_a_design_file_gives_the_same_house_and_a_revised_design(folder, command):
    save_design(DESIGN, "croft.toml")
    assert command("revise", "croft.toml", "slate roof", "--seed", str(SEED))[0] == 0
    assert load("croft-v2.litematic").layout.design == revised("slate roof").build.layout.design
    assert 'roof = "slate"' in Path("croft-v2.toml").read_text("utf-8")
    assert 'roof = "cherry"' in Path("croft.toml").read_text("utf-8")


def test_a_project_keeps_its_earlier_design_and_its_seed(folder, command):
    project = Project.named("croft")
    project.keep(croft(), Record(seed=SEED, brief={"stair": "straight"}), heading="Request", prose=[])
    first = project.design_path.read_bytes()
    assert command("revise", "--project", "croft", "slate roof")[0] == 0
    assert json.loads(project.design_path.read_text("utf-8")) == revised("slate roof").build.layout.design
    assert (project.folder / "earlier/design-1.json").read_bytes() == first
    assert (project.record().seed, project.record().stated) == (SEED, ("house/stair", "materials/roof"))
    assert "cherry -> slate" in (project.folder / "requirements.md").read_text("utf-8")
