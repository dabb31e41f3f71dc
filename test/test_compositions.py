"""Compositions as files, and through every face."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from PIL import Image
from servers import served

import hearthwright
from hearthwright import (
    DesignError,
    District,
    FileError,
    Garden,
    Lettering,
    Mural,
    RequestError,
    Route,
    Statue,
    Terrain,
    Village,
    generate,
    load,
    load_design,
    save_design,
)
from hearthwright.sandbox.game import Sandbox
from hearthwright.settlement.document import composition_schema, to_document
from hearthwright.settlement.village.repertoire import COTTAGE
from hearthwright.workshop.studio import Studio

SCHEMA = json.loads((Path(__file__).parents[1] / "docs" / "composition.schema.json").read_text("utf-8"))
MAZE = Garden("maze", width=23, depth=23)
VALUES = (
    MAZE,
    Terrain("canyon", water="river", roughness=0.5),
    Village(4, designs=COTTAGE, terrain=Terrain(climate="snowy"), boundary=((0, 0), (60, 60))),
    District(20, landmark="church"),
    Route("railway", sites={"Ash": (5, 5), "Rye": None}),
    Lettering("Grüße\n2", material="gold"),
    Statue(form="angel"),
)


def picture():
    Image.new("RGB", (4, 3), "red").save(content := BytesIO(), "PNG")
    return content.getvalue()


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_document_reads_back_and_suits_the_published_schema(value, tmp_path):
    for name in "a.json", "a.toml":
        save_design(value, tmp_path / name)
        assert load_design(tmp_path / name) == value
    jsonschema.Draft202012Validator(SCHEMA).validate(to_document(value))


def test_the_published_schema_is_todays():
    assert composition_schema() == SCHEMA, "Run scripts/write_design_schema.py"


@pytest.mark.parametrize(
    ("document", "said"),
    [
        ({"composition": "vilage"}, "Did you mean 'village'"),
        ({"composition": "village", "terrain": {"climat": "snowy"}}, "terrain/climat.*'climate'"),
        ({"composition": "moon", "format_version": 2}, "Upgrade"),
    ],
)
def test_a_bad_document_names_its_fault(document, said, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(document), "utf-8")
    with pytest.raises(DesignError, match=said):
        load_design(tmp_path / "a.json")


def test_a_picture_moves_with_its_document_and_a_build_does_not_tell_its_folder(tmp_path):
    (folder := tmp_path / "one").mkdir()
    (folder / "red.png").write_bytes(picture())
    save_design(Mural(folder / "red.png"), folder / "mural.toml")
    folder.rename(tmp_path / "two")
    build = generate(load_design(tmp_path / "two" / "mural.toml"))
    assert build.layout.composition["picture"] == "red.png"


def test_a_face_reads_only_files_of_its_workspace(tmp_path):
    (tmp_path / "work").mkdir()
    for path in tmp_path / "outside.png", tmp_path / "work" / "inside.png":
        path.write_bytes(picture())
    with Studio(workspace=tmp_path / "work") as studio:
        for name in "../outside.png", str(tmp_path / "outside.png"):
            with pytest.raises(FileError, match="within the workspace"):
                studio.from_design({"composition": "mural", "picture": name})
            with pytest.raises(FileError, match="can name none"):
                document = {"composition": "lettering", "text": "A", "font": name}
                studio.from_upload("sign.json", json.dumps(document).encode())
        named = studio.make(studio.from_design({"composition": "mural", "picture": "inside.png"}))
        opened = studio.make(studio.from_upload("red.png", picture()))
        assert np.array_equal(named.build.grid, opened.build.grid)
        with pytest.raises(RequestError, match="not one house"):
            studio.revise(named.id, "bigger")


def test_what_is_for_one_house_is_refused(command, folder):
    with pytest.raises(DesignError, match="reroll"):
        generate(MAZE, reroll=["hall"])
    code, said = command("build", "a village", "--avoid", "copper")
    assert (code, "--avoid is for one house" in said, list(folder.glob("*.litematic"))) == (2, True, [])


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: generate(MAZE, ground=hearthwright.Terrain()), r"ground\(seed\)"),
        (lambda: generate(Garden), r"Pass Garden\("),
        (lambda: Statue("angel"), 'form="angel"'),
    ],
)
def test_a_likely_mistake_in_python_gets_its_remedy(mistake, advice):
    with pytest.raises(DesignError, match=advice):
        mistake()


def test_words_freeze_to_a_file_that_builds_the_same_and_another_is_not_lost(command, folder):
    words = "build", "a 23x23 hedge maze", "--seed", 4, "--freeze", "maze.json", "--project", "maze"
    assert command(*words, "-o", "a.litematic")[0] == 0
    assert load_design("maze.json") == MAZE == load_design(".minecraft-builder/maze/design.json")
    assert command("build", "maze.json", "--seed", 4, "-o", "b.litematic")[0] == 0
    assert (folder / "a.litematic").read_bytes() == (folder / "b.litematic").read_bytes()
    assert load("a.litematic").layout.composition == to_document(MAZE)
    code, said = command("revise", "--project", "maze", "bigger")
    assert (code, "not one house" in said) == (2, True)
    save_design(other := replace(MAZE, width=25), "maze.json")
    assert (command(*words)[0], load_design("maze.json")) == (2, other)


def test_a_batch_takes_compositions(tmp_path):
    with ThreadPoolExecutor(1) as pool:
        samples = hearthwright.batch({"sign": Lettering("A")}, [0], tmp_path, executor=pool)
    assert [each.outcome for each in samples] == ["saved"]


def test_lettering_is_fitted_to_a_servers_ground_and_undone(command, folder, monkeypatch):
    sandbox, box = Sandbox("1.21.4", pause_after=0), ((-12, 58, -12), (12, 78, 12))
    before = sandbox.snapshot(box).map(str, object)
    with served(sandbox, monkeypatch):
        code, said = command("place", "write I in red wool", "--at", 0, 0, "--on-ground")
        assert code == 0, said
        assert any(state.name == "red_wool" for state in sandbox.snapshot(box).palette)
        assert command("undo", "--yes")[0] == 0
    assert (sandbox.snapshot(box).map(str, object) == before).all()
