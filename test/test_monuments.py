"""Murals, lettering and statues, from files made here."""

import json
import unicodedata
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image, ImageColor, ImageFont
from scipy import ndimage

from hearthwright import (
    DesignError,
    FileError,
    Ground,
    Lettering,
    Mural,
    Statue,
    Terrain,
    generate,
    load,
    save,
    validate,
)
from hearthwright.blocks.registry import registry
from hearthwright.blocks.tones import tones
from hearthwright.settlement.monument import meshes
from hearthwright.settlement.monument.stuff import BLOCK_SETS, MATERIALS, flaw_of
from hearthwright.settlement.monument.typesetting import set_in_own_font

BEYOND = Path(__file__).parents[1] / "examples" / "beyond"
INKS = {
    "red": (255, 0, 0),
    "yellow": (255, 255, 0),
    "blue": (0, 0, 255),
    "white": (255,) * 3,
    "black": (0,) * 3,
}
DRAWN = np.random.default_rng(1).integers(len(INKS), size=(9, 12))
SPRITE = Image.fromarray(np.array(list(INKS.values()), np.uint8)[DRAWN])
WOVEN = np.array([f"{colour}_wool" for colour in INKS])[DRAWN]


def names(build):
    return build.map(lambda state: state.name, object)


def solid(build):
    return names(build) != "air"


def from_the_south(build):
    return names(build)[:, ::-1, -1].T


def bare_mural(image, path, saving=None, **fields):
    image.save(path, **saving or {})
    return generate(Mural(path, **{"plinth": False, "frame": False, "blocks": "wool"} | fields))


def bare_statue(mesh, path, **fields):
    mesh.export(path)
    return generate(Statue(path, plinth=False, **fields))


def enlarged(factor):
    return SPRITE.resize((round(12 * factor), round(9 * factor)), Image.Resampling.NEAREST)


def turned_by_a_camera():
    exif = Image.Exif()
    exif[0x0112] = 6
    return SPRITE.rotate(90, expand=True), "a.png", {"exif": exif}


@pytest.mark.parametrize(
    "image, name, saving",
    [
        (SPRITE, "a.png", {}),
        (SPRITE.quantize(), "a.png", {}),
        (SPRITE, "a.GIF", {}),
        (SPRITE, "a.bmp", {}),
        (SPRITE, "a.webp", {"lossless": True}),
        (SPRITE, "misnamed.jpg", {"format": "PNG"}),
        (SPRITE.convert("CMYK"), "a.tiff", {}),
        turned_by_a_camera(),
        (enlarged(10), "a.png", {}),
        (enlarged(41.67), "a.png", {}),
        (enlarged(20), "a.jpg", {"quality": 85}),
    ],
)
def test_pixel_art_is_kept_pixel_for_pixel_however_it_was_saved(tmp_path, image, name, saving):
    assert from_the_south(bare_mural(image, tmp_path / name, saving)).tolist() == WOVEN.tolist()


def test_vivid_colours_keep_their_hue_among_all_the_blocks(tmp_path):
    hues = ("red", "yellow", "lime", "green", "blue", "magenta", "black")
    strip = Image.fromarray(np.array([[ImageColor.getrgb(hue) for hue in hues]], np.uint8))
    row = from_the_south(bare_mural(strip, tmp_path / "a.png", blocks=None))[0]
    assert tuple(name.split("_")[0] for name in row) == hues


def test_sixteen_bit_greys_match_eight_bit_ones(tmp_path):
    greys = np.linspace(0, 255, 16).astype(np.uint8)[None]
    shallow = names(bare_mural(Image.fromarray(greys), tmp_path / "a.png"))
    deep = names(bare_mural(Image.fromarray(greys.astype(np.uint16) * 257), tmp_path / "b.png"))
    assert (deep == shallow).all() and len(set(deep.flat)) == 4


def test_a_picture_is_not_mirrored_from_the_east_or_from_above(tmp_path):
    east = names(bare_mural(SPRITE, tmp_path / "a.png", facing="east"))
    assert (east[0, ::-1, ::-1] == WOVEN).all()  # Looking west, south is on the left.
    assert (names(bare_mural(SPRITE, tmp_path / "a.png", flat=True))[:, 0].T == WOVEN).all()


def test_a_photograph_is_reduced_in_proportion(tmp_path):
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=(150, 200, 3), dtype=np.uint8))
    assert bare_mural(noise, tmp_path / "a.jpg").size == (64, 48, 1)
    assert bare_mural(noise, tmp_path / "a.jpg", height=15).size == (20, 15, 1)


def test_dithering_mixes_a_shade_that_no_block_has(tmp_path):
    grey, two = Image.new("L", (16, 16), 110), ("white_wool", "black_wool")
    assert len(set(names(bare_mural(grey, tmp_path / "a.png", blocks=two)).flat)) == 1
    assert (
        0.35 < (names(bare_mural(grey, tmp_path / "a.png", blocks=two, dither=True)) == two[0]).mean() < 0.6
    )


def test_transparent_pixels_are_air_and_loose_parts_stand_on_glass(tmp_path):
    image = Image.new("RGBA", (3, 4))
    image.paste("red", (0, 3, 3, 4))
    image.putpixel((1, 0), (0, 0, 255, 255))
    build = bare_mural(image, tmp_path / "a.png", frame=None)
    assert from_the_south(build)[:, 1].tolist() == ["blue_wool", "glass", "glass", "red_wool"]
    assert build[0, 1, 0].name == "air" and validate(build).ok and "Glass" in build.notes[0].message


def test_every_block_on_offer_stays_put_and_is_in_the_oldest_game():
    for name in {name for group in (*BLOCK_SETS.values(), *MATERIALS.values()) for name in group}:
        assert name in registry("1.20.1") and name in tones() and flaw_of(name) is None


@pytest.mark.parametrize(
    "make, words",
    [
        (lambda: Mural("a.png", blocks="sand"), "falls"),
        (lambda: Mural("a.png", blocks=("wool", "ice")), "melts"),
        (lambda: Lettering("a", material="torch"), "not a full block"),
        (lambda: Statue(material="marbel"), "marble"),
        (lambda: Statue("a.obj", form="column"), "not both"),
        (lambda: Statue(inscription="a", plinth=False), "needs a plinth"),
        (lambda: Lettering(" \n"), "blank"),
        (lambda: generate(Lettering("a 龍")), "U\\+9F8D"),
        (lambda: generate(Lettering("W" * 60)), "over 256"),
        (lambda: generate(Statue(inscription="a\n" * 13)), "13 lines"),
        (lambda: generate(Mural(BEYOND / "harbour.png", height=200)), "at most 256"),
        (lambda: generate(Statue(form="column"), ground=Ground(np.zeros((12, 12)))), "free land"),
    ],
)
def test_what_cannot_be_honoured_is_refused_with_the_reason(make, words):
    with pytest.raises(DesignError, match=words):
        make()


@pytest.mark.parametrize("content", [None, b"", b"words, not a file of that kind"])
@pytest.mark.parametrize("name", ["a.png", "a.ttf", "a.obj", "a.stl", "a.glb", "a.ply"])
def test_a_missing_or_wrong_file_is_named(tmp_path, name, content):
    path = tmp_path / name
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(FileError, match=name):
        generate({".png": Mural(path), ".ttf": Lettering("a", font=path)}.get(path.suffix, Statue(path)))


def test_huge_pictures_and_models_are_refused(tmp_path, monkeypatch):
    Image.new("1", (8000, 8000)).save(tmp_path / "a.png")
    with pytest.raises(FileError, match="million pixels"):
        generate(Mural(tmp_path / "a.png"))
    monkeypatch.setattr(meshes, "MOST_FACES", 11)
    with pytest.raises(FileError, match="12 faces"):
        bare_statue(trimesh.creation.box(), tmp_path / "a.stl")


def test_letters_read_from_the_front():
    rows = from_the_south(generate(Lettering("FL", height=5, plinth=False, material="gold_block")))
    drawn = ["".join(".#"[name != "air"] for name in row) for row in rows]
    assert drawn == ["#####.#....", "#.....#....", "####..#....", "#.....#....", "#.....#####"]


@pytest.mark.parametrize("height", [5, 6, 7, 9, 10, 11, 12, 17])
def test_letters_differ_and_keep_their_counters_open(height):
    def holes(letter):
        cells = np.array(list(set_in_own_font(letter, height)))
        page = np.zeros(np.ptp(cells, axis=0) + 3, bool)
        page[tuple((cells - cells.min(axis=0) + 1).T)] = True
        return ndimage.label(~page)[1] - 1

    capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
    assert len({frozenset(set_in_own_font(letter, height)) for letter in capitals}) == len(capitals)
    assert [holes(letter) for letter in "ABOP869CGS235"] == [1, 2, 1, 1, 2, 1, 1, 0, 0, 0, 0, 0, 0]
    assert height < 7 or [holes(letter) for letter in "aegs"] == [1, 1, 1, 0]
    assert max(y for _, y in set_in_own_font("H", height)) == height - 1


def test_accents_and_line_ends_may_be_typed_either_way():
    text = "Crème\nbrûlée's"
    typed = unicodedata.normalize("NFD", text).replace("\n", " \r\n").replace("'", "\u2019") + "\n"
    one, other, plain = (names(generate(Lettering(each))) for each in (text, typed, "Creme\nbrulee's"))
    assert (one == other).all() and one.shape != plain.shape


def test_a_font_file_is_used_and_its_gaps_are_reported(tmp_path):
    font = tmp_path / "own.ttf"
    font.write_bytes(ImageFont.load_default(12).font_bytes)
    own, usual = (generate(Lettering("HE", height=14, font=f, plinth=False)) for f in (font, None))
    assert own.size[1] == usual.size[1] == 14 and not np.array_equal(solid(own), solid(usual))
    with pytest.raises(DesignError, match="no 'Ж'"):
        generate(Lettering("HЖ", font=font))


@pytest.mark.parametrize("name, up", [("a.obj", None), ("a.glb", None), ("a.ply", None), ("a.STL", "y")])
def test_a_box_comes_out_solid_and_true_in_every_format(tmp_path, name, up):
    build = bare_statue(trimesh.creation.box((3, 5, 2)), tmp_path / name, height=10, up=up)
    assert build.size == (6, 10, 4) and solid(build).all()


def test_a_model_with_z_up_is_stood_upright_and_not_mirrored(tmp_path):
    post, toe = (trimesh.creation.box(bounds=b) for b in ([(0, 0, 0), (2, 2, 8)], [(2, -4, 0), (4, 2, 2)]))
    cells = solid(bare_statue(post + toe, tmp_path / "a.stl", height=8))
    assert cells.shape == (4, 8, 6) and cells[0, 7, 0] and cells[3, 0, 5] and not cells[0, 0, 5]


def test_a_leaky_ball_is_filled_and_a_ring_keeps_its_hole(tmp_path):
    ball = trimesh.creation.icosphere(2)
    whole = bare_statue(ball, tmp_path / "a.obj", height=14, material="stone")
    assert any(name.endswith("_stairs") for name in names(whole).flat)
    ball.update_faces(np.arange(len(ball.faces)) % 40 > 0)
    leaky = bare_statue(ball, tmp_path / "a.obj", height=14, smooth=False)
    assert solid(leaky).sum() == pytest.approx(np.pi / 6 * 14**3, rel=0.12)
    assert not any(name.endswith(("_stairs", "_slab")) for name in names(leaky).flat)
    assert not solid(bare_statue(trimesh.creation.torus(2, 0.6), tmp_path / "a.obj", height=14))[7, 7].any()


def test_specks_are_dropped_and_loose_parts_are_propped(tmp_path):
    boxes = [(0, 0, 0), (8, 4, 8)], [(2, 8, 2), (6, 12, 6)], [(0.1, 6.1, 0.1), (0.3, 6.3, 0.3)]
    model = trimesh.util.concatenate([trimesh.creation.box(bounds=bounds) for bounds in boxes])
    build = bare_statue(model, tmp_path / "a.ply", height=12)
    between = names(build)[:, 4:8]
    assert between[between != "air"].tolist() == ["glass"] * 4 and validate(build).ok


@pytest.mark.parametrize(
    "name, textured", [("a.ply", False), ("a.glb", False), ("a.obj", True), ("a.glb", True)]
)
def test_a_model_keeps_its_colours(tmp_path, name, textured):
    ball = trimesh.creation.icosphere(2)
    if textured:
        flag = Image.new("RGB", (8, 8), "blue")
        flag.paste("red", (0, 0, 8, 4))
        ball.visual = trimesh.visual.TextureVisuals(uv=ball.vertices[:, :2] * 0.49 + 0.5, image=flag)
    else:
        ball.visual.vertex_colors = np.where(ball.vertices[:, 1:2] > 0, INKS["red"], INKS["blue"])
    blocks = names(bare_statue(ball, tmp_path / name, height=10, blocks="wool"))
    assert (blocks[5, 0, 5], blocks[5, -1, 5]) == ("blue_wool", "red_wool")
    assert not textured or set(blocks.flat) == {"air", "blue_wool", "red_wool"}


@pytest.mark.parametrize("form", ["figure", "angel", "obelisk", "column"])
def test_a_form_has_the_stated_height_and_needs_no_props(form):
    for height in 20, 37:
        build = generate(Statue(form=form, height=height, plinth=False), height)
        assert build.size[1] == height and solid(build)[:, -1].any() and "glass" not in names(build)


@pytest.mark.parametrize(
    "monument",
    [
        Statue(inscription='Say "hi"', facing="west"),
        Mural(BEYOND / "harbour.png", inscription='Say "hi"'),
        Lettering("Hej\nå", wall=False, inscription='Say "hi"'),
    ],
)
def test_a_monument_proves_its_promises_after_saving(tmp_path, monument):
    build = generate(monument, 3, game="1.20.1")
    save(build, tmp_path / "a.litematic")
    again = load(tmp_path / "a.litematic")
    assert validate(again).ok and (names(again) == names(generate(monument, 3, game="1.20.1"))).all()
    ((cell, sign),) = again.block_entities.items()
    assert again[cell].get("facing") == monument.facing
    assert 'Say "hi"' in [json.loads(line) for line in sign["front_text"]["messages"]]
    low, high = again.layout.components[0].box
    chipped = tuple((np.argwhere(solid(again)[tuple(map(slice, low, np.add(high, 1)))])[0] + low).tolist())
    lanterns = map(tuple, np.argwhere(names(again) == "lantern").tolist())
    damaged = validate(again.edited(dict.fromkeys([chipped, *lanterns], "air")))
    assert {"requirements", "walks"} <= {finding.rule for finding in damaged.findings}


def test_on_real_ground_it_keeps_clear_of_obstacles():
    obstacles = np.zeros((56, 30), bool)
    obstacles[24:30, 10:20] = True
    ground = Ground(60 + np.indices(obstacles.shape)[0] // 5, obstacles=obstacles)
    build = generate(Statue(form="column", height=12), ground=ground)
    (x, _, z), (width, _, depth) = build.ground_corner, build.size
    assert validate(build).ok and "campfire" in names(build)
    assert build.untouched.all(axis=1)[obstacles[x : x + width, z : z + depth]].all()


def test_on_land_a_lit_path_leads_to_the_plinth():
    land = Terrain("plains", water="none", width=56, depth=56, planting="none")
    build = generate(Statue(form="column", height=12, facing="east", terrain=land), 1)
    path = build.layout.walks[-1]
    assert validate(build).ok and path.goals == (build.anchor,) and len(path.lit) > 10
    assert path.start[0] > build.anchor[0] and "dirt_path" in names(build)
