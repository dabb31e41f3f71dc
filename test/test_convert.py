"""`convert`, `materials`, and the flags that say where a build goes and for which game."""

import csv
import gzip
import io
import zipfile
from pathlib import Path

import nbtlib
import numpy as np
import pytest

from hearthwright import BlockState, Build, Design, Level, Materials, Volume, load, save, save_design

pytestmark = pytest.mark.usefixtures("folder")

JAVA = ".litematic", ".schem", ".nbt"


def row(*states, path="row.litematic", **fields):
    grid = np.arange(len(states), dtype=np.uint16).reshape(-1, 1, 1)
    save(Build(grid=grid, palette=tuple(map(BlockState.parse, states)), **fields), path)
    return path


def names(path):
    build = load(path)
    return [build[cell].name for cell in np.ndindex(build.size)]


def files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("suffix", [*JAVA, ".mcstructure"])
def test_every_command_takes_every_format(command, suffix):
    code, answer = command("convert", row("stone", "oak_planks"), f"copié{suffix}", "--json")
    assert (code, answer["output"], answer["size"]) == (0, f"copié{suffix}", [2, 1, 1])
    disguised = Path(answer["output"]).rename("download.bin")
    assert names(disguised) == ["stone", "oak_planks"]
    assert command("check", disguised)[0] == 0
    assert command("preview", disguised, "-o", "a.png", "--view", "plan", "--assets", "builtin")[0] == 0
    assert "Oak Planks" in command("materials", disguised)[1]


def test_the_bounds_are_shown_from_the_paste_point(command):
    _, text = command("convert", row("stone", "dirt", anchor=(-10, 9, 5)), "a.schem")
    assert "from 10 -9 -5 to 11 -9 -5" in text


def test_sponge_version(command):
    command("convert", row("stone"), "two.schem")
    command("convert", row("stone"), "three.schem", "--schem-version", "3")
    assert nbtlib.load("two.schem")["Version"] == 2
    assert nbtlib.load("three.schem")["Schematic"]["Version"] == 3


def test_a_block_that_the_game_lacks_is_an_error_or_a_listed_substitute(command):
    source = row("stone", "tuff_bricks")
    code, text = command("convert", source, "old.litematic", "--game", "1.20.1")
    assert (code, "tuff_bricks" in text, "--substitute" in text, files()) == (2, True, True, [source])
    code, answer = command("convert", source, "old.litematic", "--game", "1.20.1", "--substitute", "--json")
    assert (code, answer["data_version"]) == (0, 3465)
    assert [names("old.litematic")[1] in finding["message"] for finding in answer["findings"]] == [True]
    assert nbtlib.load("old.litematic")["Version"] == 6
    command(
        "convert", source, "old.litematic", "--game", "1.20.1", "--replace", "minecraft:tuff_bricks=Bricks"
    )
    assert names("old.litematic") == ["stone", "bricks"]


def test_a_design_is_built_for_a_game_and_turned(command):
    hall = Volume("hall", width=11, depth=9, levels=Level(("living", "sleeping")))
    save_design(Design("Hut", volumes=hall, materials=Materials(palette="burgher")), "hut.toml")
    code, plain = command("build", "hut.toml", "--game", "1.20.1", "--json")
    assert (code, load("output.litematic").data_version) == (0, 3465)
    code, turned = command("build", "hut.toml", "--game", "bedrock", "--rotate", "-90", "--json")
    assert (code, turned["output"], turned["size"]) == (0, "output.mcpack", plain["size"][::-1])
    assert any(line.startswith("/structure load ") for line in turned["commands"])
    assert "manifest.json" in zipfile.ZipFile("output.mcpack").namelist()


def test_turning_comes_before_mirroring(command):
    source = row("stone", "oak_stairs[facing=north]")
    command("convert", source, "a.schem", "--rotate", "90", "--mirror", "X")
    build = load("a.schem")
    assert (build.size, build[0, 0, 1].get("facing")) == ((1, 1, 2), "west")


def test_a_model_for_viewers(command):
    assert command("convert", row("stone"), "a.glb")[0] == 0
    assert Path("a.glb").read_bytes().startswith(b"glTF")


def test_installing_keeps_the_players_own_schematics(command, monkeypatch, folder):
    (folder / ".minecraft").mkdir()
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.setattr("sys.platform", "linux")
    for block in "stone", "dirt", "stone":
        assert command("convert", row(block, name="../Zoë's: Hut"), "--install")[0] == 0
    installed = [".minecraft/schematics/zoës-hut (2).litematic", ".minecraft/schematics/zoës-hut.litematic"]
    assert files() == [*installed, "row.litematic"]
    assert [names(path) for path in installed] == [["dirt"], ["stone"]]


def test_installing_beside_an_output_into_another_launcher(command):
    Path("prism").mkdir()
    _, answer = command("build", row("stone"), "-o", "a.schem", "--install", "--game-dir", "prism", "--json")
    assert Path(answer["installed"]) == Path("prism/schematics/a.schem")
    assert Path(answer["installed"]).read_bytes() == Path("a.schem").read_bytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "nowhere to save"),
        ("row.litematic", "both the source and the output"),
        ("a.shem", "Did you mean '.schem'?"),
        ("a.schematic", "names no format"),
        ("a.nbt --schem-version 3", "is for a .schem"),
        ("a.nbt --game bedrock", "not a file for Bedrock"),
        ("a.mcpack --game 1.20.1", "not a file for Java 1.20.1"),
        ("a.nbt --game 1.8", "1.21.11"),
        ("a.nbt --rotate 45", "90, 180 or 270"),
        ("a.nbt --replace stone", "two block names"),
        ("a.nbt --replace stone=stoen", "stoen"),
        ("a.nbt --substitute", "--game"),
        ("a.nbt --assets builtin", ".glb"),
        ("a.nbt --game-dir x", "--install"),
        ("a.nbt --install --game-dir missing", "no game folder at missing"),
        ("a.mcpack --install", "does not belong"),
    ],
)
def test_a_slip_writes_nothing(command, words, cause):
    code, text = command("convert", row("stone"), *words.split())
    assert (code, cause in text, files()) == (2, True, ["row.litematic"]), text


@pytest.mark.parametrize("suffix", [*JAVA, ".mcstructure"])
def test_a_truncated_file_leaves_the_old_output(command, suffix):
    whole = Path(row("stone", "dirt", path=f"whole{suffix}")).read_bytes()
    plain = gzip.decompress(whole) if suffix in JAVA else whole
    Path("kept.schem").write_text("mine")
    for content in b"", whole[:-20], plain[:-20], b"<html>Not found</html>":
        Path("bad").write_bytes(content)
        code, text = command("convert", "bad", "kept.schem")
        assert (code, "Cannot read bad" in text) == (2, True)
    assert (files(), Path("kept.schem").read_text("utf-8")) == (
        ["bad", "kept.schem", f"whole{suffix}"],
        "mine",
    )


def test_materials_as_csv(command):
    source = row("oak_slab[type=double]", "oak_slab", "create:shaft")
    assert command("materials", source, "-o", "list.csv")[0] == 0
    written = Path("list.csv").read_text(encoding="utf-8-sig")
    rows = list(csv.reader(io.StringIO(written)))
    assert "3" in next(row for row in rows if "Oak Slab" in row)
    assert command("materials", source, "--csv")[1].startswith(written)
    assert "Oak Log" in command("materials", source, "--raw")[1]
    assert command("materials", source, "-o", "list.xlsx")[0] == 2


def test_every_shared_schematic_converts(command, shared):
    paths = [
        path
        for kind in ("litematic", "schem", "schematic", "nbt", "mcstructure")
        for path in (shared / "files" / kind).iterdir()
    ]
    assert len(paths) >= 18
    for path in paths:
        code, answer = command("convert", path, "a.schem", "--game", "1.21.4", "--substitute", "--json")
        assert (code, list(load("a.schem").size)) == (0, answer["size"]), path.name
