"""Resource packs, made here from flat colours, and the built-in blocks that stand in for them."""

import json
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.preview.builtin.textures import UNKNOWN, material, recipes, texture
from hearthwright.preview.looks import INVISIBLE, Looks
from hearthwright.preview.mesh import SIDES
from hearthwright.preview.pack import installed_jars, open_assets
from hearthwright.preview.renderer import Renderer

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
QUARTERS = [[RED, GREEN], [BLUE, (0, 0, 0, 0)]]


def element(low=(0, 0, 0), high=(16, 16, 16), face=None, **more):
    return {"from": low, "to": high, "faces": {s: {"texture": "#all"} | (face or {}) for s in SIDES}} | more


def files(*, name="stone", use=None, states=None, pixels=QUARTERS, **shape):
    return {
        f"blockstates/{name}.json": states or {"variants": {"": [{"model": "block/child"} | (use or {})]}},
        "models/block/child.json": {"parent": "minecraft:block/base", "textures": {"paint": "block/paint"}},
        "models/block/base.json": {"textures": {"all": "#paint"}, "elements": [element(**shape)]},
        "textures/block/paint.png": pixels,
    }


def pack(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w") as archive:
        for name, content in contents.items():
            if isinstance(content, list):
                Image.fromarray(np.array(content, np.uint8)).save(buffer := BytesIO(), "PNG")
                content = buffer.getvalue()
            archive.writestr(
                f"assets/minecraft/{name}", json.dumps(content) if isinstance(content, dict) else content
            )
    return path


def mesh(assets, state):
    return Looks(open_assets(assets)).of(BlockState.parse(state)).mesh


def bounds(quads):
    points = np.array([[*quad.points, quad.points[1] + quad.points[2] - quad.points[0]] for quad in quads])
    return (*points.min(axis=(0, 1)).round(2), *points.max(axis=(0, 1)).round(2))


def quarters_from_above(assets):
    """Northwest, northeast, southwest and southeast, as r, g, b or . for a hole."""
    build = Build(grid=np.zeros((1, 1, 1), np.uint16), palette=(BlockState("stone"),))
    picture = Renderer(assets).eye_level(build, (0.5, 50, 0.5), 0, elevation=-90, field=1, size=(32, 32))
    seen = np.asarray(picture)[8::16, 8::16].reshape(4, 3)
    return "".join("." if colour.min() > 100 else "rgb"[colour.argmax()] for colour in seen)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("APPDATA", str(tmp_path / "Roaming"))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "rgb."),
        ({"use": {"y": 90}}, "br.g"),
        ({"use": {"y": 90, "uvlock": True}}, "rgb."),
        ({"face": {"rotation": 90}}, "br.g"),
        ({"face": {"uv": [16, 0, 0, 16]}}, "gr.b"),
        ({"pixels": QUARTERS + [[WHITE, WHITE]] * 2}, "rgb."),
    ],
)
def test_textures_lie_as_the_model_says(tmp_path, options, expected):
    assert quarters_from_above(pack(tmp_path / "p.zip", files(**options))) == expected


def test_a_folder_is_a_pack_too(tmp_path):
    with ZipFile(pack(tmp_path / "p.zip", files())) as archive:
        archive.extractall(tmp_path / "folder")
    assert quarters_from_above(tmp_path / "folder") == "rgb."


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ({"x": 90}, (0, 0, 12, 16, 16, 16)),
        ({"x": 90, "y": 90}, (0, 0, 0, 4, 16, 16)),
        ({"x": 180}, (0, 12, 0, 16, 16, 16)),
    ],
)
def test_blockstates_turn_models(tmp_path, use, expected):
    assert bounds(mesh(pack(tmp_path / "p.zip", files(use=use, high=(16, 4, 16))), "stone")) == expected


@pytest.mark.parametrize(("rescale", "low"), [(True, 0), (False, 2.34)])
def test_elements_turn_and_rescale(tmp_path, rescale, low):
    turn = {"origin": [8, 8, 8], "axis": "y", "angle": 45, "rescale": rescale}
    path = pack(tmp_path / "p.zip", files(low=(0, 0, 8), high=(16, 16, 8), rotation=turn))
    assert bounds(mesh(path, "stone")) == pytest.approx((low, 0, low, 16 - low, 16, 16 - low))


@pytest.mark.parametrize(
    ("state", "parts"), [("", 1), ("north=low", 2), ("east=tall", 2), ("east=tall,up=false", 3)]
)
def test_multipart_conditions(tmp_path, state, parts):
    conditions = (
        {},
        {"OR": [{"north": "low|tall"}, {"east": "!none"}]},
        {"AND": [{"up": False}, {"east": "tall"}]},
    )
    states = {"multipart": [{"when": when, "apply": {"model": "block/child"}} for when in conditions]}
    path = pack(tmp_path / "p.zip", files(name="brick_wall", states=states))
    assert len(mesh(path, f"brick_wall[{state}]")) == 6 * parts


@pytest.mark.parametrize(("name", "green"), [("oak_leaves", True), ("cherry_leaves", False)])
def test_foliage_is_tinted(tmp_path, name, green):
    path = pack(tmp_path / "p.zip", files(name=name, pixels=[[WHITE]], face={"tintindex": 0}))
    pixel = mesh(path, name)[0].texture.pixels[0, 0]
    assert (pixel[1] > pixel[0]) == green


@pytest.mark.parametrize(
    "damage",
    [
        {"models/block/base.json": ""},
        {"models/block/base.json": "{"},
        {"models/block/base.json": {"parent": "block/child"}},
        {"models/block/base.json": {"elements": [{"from": "here"}]}},
        {"models/block/base.json": {"textures": {"all": "#all"}, "elements": [element()]}},
        {"models/block/base.json": {"textures": {"all": "#paint"}, "elements": [element(high=(1e9, 1, 1))]}},
        {"textures/block/paint.png": "not a picture"},
        {"blockstates/stone.json": {"variants": 3}},
    ],
)
def test_a_block_that_a_pack_cannot_draw_is_built_in(tmp_path, damage):
    quads = mesh(pack(tmp_path / "p.zip", files() | damage), "stone")
    assert {quad.texture for quad in quads} == {texture("stone")}


def test_a_pack_of_textures_dresses_built_in_shapes(tmp_path):
    path = pack(tmp_path / "p.zip", {"textures/block/oak_planks.png": [[RED]]})
    assert {tuple(quad.texture.pixels[0, 0]) for quad in mesh(path, "oak_stairs")} == {RED}
    assert mesh(path, "birch_stairs")[0].texture is texture("birch_planks")


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("linux", ".minecraft"),
        ("win32", "Roaming/.minecraft"),
        ("darwin", "Library/Application Support/minecraft"),
    ],
)
def test_the_installed_game_is_found(tmp_path, monkeypatch, platform, folder):
    versions = tmp_path / folder / "versions"
    for version in "1.12.2", "1.20.1", "1.21.9", "1.21.10", "26.1", "24w14a":
        pack(versions / version / f"{version}.jar", files(pixels=[[RED]]))
    (versions / "1.21.10/1.21.10.jar").write_text("half a download")
    over = pack(tmp_path / "p.zip", {"textures/block/paint.png": [[BLUE]]})
    monkeypatch.setattr(sys, "platform", platform)
    assert [jar.stem for jar in installed_jars()] == ["1.21.10", "1.21.9", "26.1", "1.20.1"]
    assert tuple(mesh(None, "stone")[0].texture.pixels[0, 0]) == RED
    assert tuple(mesh(over, "stone")[0].texture.pixels[0, 0]) == BLUE
    assert mesh("builtin", "stone")[0].texture is texture("stone")


def test_a_zip_without_assets_is_refused(tmp_path):
    with pytest.raises(FileError, match="no models or textures"):
        open_assets(pack(tmp_path / "p.zip", {"sounds.json": "{}"}))


def test_every_block_has_a_shape_and_a_texture():
    looks = Looks(open_assets("builtin"))
    for name in sorted(registry().names - INVISIBLE):
        assert any(quad.texture.pixels[..., 3].any() for quad in looks.of(BlockState(name)).mesh), name
        assert material(name) != UNKNOWN or name == "bubble_column", name


def test_every_recipe_paints_something():
    assert [name for name in recipes() if not texture(name).pixels[..., 3].any()] == []


@pytest.mark.parametrize("facing", ["north", "east", "south", "west"])
@pytest.mark.parametrize(
    "state",
    [
        "oak_door[hinge=left",
        "oak_door[hinge=left,open=true",
        "oak_door[hinge=right,open=true",
        "red_bed[part=foot",
        "anvil[",
    ],
)
def test_built_in_shapes_stand_where_they_collide(state, facing):
    text = f"{state},facing={facing}]".replace("[,", "[")
    boxes = np.array(registry().shape(BlockState.parse(text)))
    assert bounds(mesh("builtin", text)) == (*boxes[:, :3].min(axis=0), *boxes[:, 3:].max(axis=0))


def test_fences_are_drawn_lower_than_they_collide():
    assert bounds(mesh("builtin", "oak_fence[east=true]")) == (6, 0, 6, 16, 16, 10)


def test_blocks_from_mods_borrow_from_their_names():
    quads = mesh("builtin", "mod:rustic_spruce_slab[type=top]")
    assert (bounds(quads), quads[0].texture) == ((0, 8, 0, 16, 16, 16), texture("spruce_planks"))
