"""Views and sheets, judged by their pixels."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from builds import built, fill
from PIL import Image

from hearthwright import save
from hearthwright.formats.files import load
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.layout import DoorRecord, Layout, RoomRecord, StairRecord, WindowRecord
from hearthwright.preview.cutaway import cut_open
from hearthwright.preview.levels import levels_of
from hearthwright.preview.plan import INK, PAPER, STAIR, WINDOW, PlanFrame
from hearthwright.preview.renderer import Renderer
from hearthwright.preview.sheet import describe, panels, preview

ROOT = Path(__file__).parents[1]
HOUSES = ROOT.parent / "shared/craft/houses"
SMALL = (160, 120)


def room(purpose, level, y, west, east, skip=()):
    floor = tuple(c for c in product(range(west, east + 1), range(3, 9)) if c not in skip)
    box = (west, y, 3), (east, y + 2, 8)
    return RoomRecord(name=purpose, purposes=(purpose,), volume="v", level=level, y=y, floor=floor, box=box)


def cottage():
    """Two floors, and to the east a wing of one floor that stands a block higher."""
    cells = fill((0, 0, 0), (19, 0, 11), "grass_block") | fill((10, 0, 2), (17, 5, 9), "stone_bricks")
    cells |= fill((10, 6, 2), (17, 6, 9), "deepslate_tiles") | fill((11, 2, 3), (16, 4, 8), "air")
    cells |= fill((2, 0, 2), (10, 8, 9), "calcite")
    for y in (1, 5):
        cells |= fill((3, y - 1, 3), (9, y - 1, 8), "oak_planks") | fill((3, y, 3), (9, y + 2, 8), "air")
        cells |= {(6, y + 2, 6): "lantern[hanging=true]", (2, y + 1, 6): "glass_pane[north=true,south=true]"}
    cells |= fill((4, 4, 3), (7, 4, 3), "air") | {
        (4 + n, 1 + n, 3): "oak_stairs[facing=east]" for n in range(4)
    }
    cells |= {(6, 1, 9): "oak_door[half=lower]", (6, 2, 9): "oak_door[half=upper]"}
    cells |= {(8, 5, 8): "red_bed[facing=east,part=foot]", (9, 5, 8): "red_bed[facing=east,part=head]"}
    cells |= {(3, 1, 8): "bookshelf", (9, 1, 8): "blue_wool", (16, 2, 3): "smoker[facing=west]"}
    cells |= fill((10, 2, 6), (10, 3, 6), "air")
    flight = [(x, 3) for x in range(4, 8)]
    rooms = (
        room("living", 0, 1, 3, 9, flight),
        room("kitchen", 0, 2, 11, 16),
        room("sleeping", 1, 5, 3, 9, flight),
    )
    route = ((3, 1, 3), *((4 + n, 2 + n, 3) for n in range(4)), (8, 5, 3))
    layout = Layout(
        seed=7,
        rooms=rooms,
        doors=(DoorRecord(component="v", position=(10, 2, 6), facing="east", kind="opening"),),
        stairs=(StairRecord(component="stair", kind="straight", route=route),),
        windows=(WindowRecord(component="v", cells=((2, 2, 6),), facing="west"),),
    )
    return replace(built((20, 10, 12), cells), name="Cottage", layout=layout)


@pytest.fixture(scope="module")
def renderer():
    return Renderer("builtin")


def share(picture, channel):
    """The fraction of pixels in which one of red, green and blue far outweighs the others."""
    pixels = np.asarray(picture).astype(int)
    return (pixels[..., channel] > 2 * np.delete(pixels, channel, 2).max(axis=2)).mean()


def from_above(renderer, build, x, z, height):
    """The colour seen looking straight down at a point."""
    picture = renderer.eye_level(build, (x, height, z), 0, elevation=-90, field=2, size=(32, 32))
    return np.asarray(picture).mean(axis=(0, 1))


@pytest.mark.parametrize(("corner", "channel"), [("southeast", 0), ("northwest", 2), (180, 0), (0, 2)])
def test_a_view_is_taken_from_the_side_it_names(renderer, corner, channel):
    cells = fill((0, 0, 0), (5, 5, 0), "blue_concrete") | fill((0, 0, 1), (5, 5, 1), "red_concrete")
    picture = renderer.exterior(built((6, 6, 2), cells), corner, size=SMALL)
    pixels = np.asarray(picture).astype(int)[50:70, 70:90].mean(axis=(0, 1))
    assert pixels.argmax() == channel


def test_framing_ignores_empty_space(renderer):
    assert share(renderer.exterior(built((40, 40, 40), {(3, 30, 7): "red_wool"}), size=SMALL), 0) > 0.35


def test_a_roof_casts_a_shadow_and_glass_does_not(renderer):
    floor = fill((0, 0, 0), (20, 0, 20), "white_concrete")
    covers = (fill((0, 5, 0), (20, 5, 20), name) for name in ("air", "glass", "stone"))
    bare, glazed, roofed = (
        from_above(renderer, built((21, 6, 21), floor | c), 10.5, 10.5, 2) for c in covers
    )
    assert roofed.sum() < bare.sum() - 60
    assert glazed.sum() > roofed.sum() + 60


def test_corners_are_darker_than_open_floor(renderer):
    build = built(
        (11, 7, 11), fill((0, 0, 0), (10, 6, 10), "white_concrete") | fill((1, 1, 1), (9, 5, 9), "air")
    )
    assert (
        from_above(renderer, build, 1.1, 1.1, 2).sum() < 0.85 * from_above(renderer, build, 5.5, 5.5, 2).sum()
    )


def test_a_lamp_warms_its_own_room_only(renderer):
    cells = fill((0, 0, 0), (8, 4, 4), "light_gray_concrete") | fill((1, 1, 1), (3, 3, 3), "air")
    dark = built((9, 5, 5), cells | fill((5, 1, 1), (7, 3, 3), "air"))
    lit = dark.edited({(3, 2, 2): "lantern"})
    near, far = (
        from_above(renderer, lit, x, 2.5, 1.5) - from_above(renderer, dark, x, 2.5, 1.5) for x in (2, 6)
    )
    assert near[0] > near[2] > 0
    assert not far.any()


@pytest.mark.parametrize("cover", ["water", "blue_stained_glass", "oak_slab[waterlogged=true]"])
def test_water_and_stained_glass_tint_what_lies_under_them(renderer, cover):
    under = "oak_slab" if "slab" in cover else "air"
    bare, light, dark = (
        from_above(renderer, built((1, 2, 1), {(0, 0, 0): bed, (0, 1, 0): top}), 0.6, 0.6, 4)
        for bed, top in (("white_wool", under), ("white_wool", cover), ("black_wool", cover))
    )
    assert light[2] / light[0] > 1.1 * bare[2] / bare[0]
    assert (light.sum() > dark.sum() + 60) == (under == "air")


def test_deep_water_has_one_surface(renderer):
    shallow, deep = (
        from_above(renderer, built((1, 6, 1), fill((0, low, 0), (0, 5, 0), "water")), 0.5, 0.5, 8)
        for low in (5, 0)
    )
    assert np.allclose(shallow, deep, atol=1)


def test_a_banner_hangs_into_the_cell_below(renderer):
    build = built((1, 2, 1), {(0, 1, 0): "red_wall_banner[facing=south]"})
    assert share(renderer.eye_level(build, (0.5, 0.6, 3), 0, elevation=0, field=5, size=(32, 32)), 0) == 1


def test_cutaways_show_each_levels_furniture(renderer):
    assert share(renderer.exterior(cottage(), size=SMALL), 0) == 0
    assert share(renderer.cutaway(cottage(), 0, size=SMALL), 0) < 0.001
    assert share(renderer.cutaway(cottage(), 1, corner="northwest", size=SMALL), 0) > 0.001


def test_a_cut_follows_each_rooms_floor_and_spares_lower_roofs():
    build = cottage()
    levels = levels_of(build)
    ground, upper = (cut_open(build, levels, level, 140, 50) for level in levels)
    assert ground[14, 3, 5] and not ground[14, 5, 5] and not ground[8, 3, 5]
    assert ground[8, 3, 2] and not ground[8, 2, 9], "far walls stand and near walls are low"
    assert upper[16, 6, 5] and not upper[6, 8, 5]


def test_a_plan_marks_walls_windows_doors_and_stairs(renderer):
    build, size = cottage(), (600, 400)
    frame = PlanFrame.around(levels_of(build), size)
    picture = renderer.plan(build, 0, size=size)

    def at(x, z):
        return picture.getpixel(
            (int((x - frame.west) * frame.block_pixels), int((z - frame.north) * frame.block_pixels))
        )

    assert (at(4.5, 9.5), at(17.5, 5.5), at(2.2, 6.5), at(6.92, 9.08)) == (INK, INK, WINDOW, PAPER)
    assert at(8.2, 3.5) == STAIR
    assert at(10.5, 6.5) == PAPER, "the doorway to the wing"
    assert np.argmax(at(9.5, 8.5)) == 2, "the blue seat"


def test_a_plan_names_the_rooms(renderer):
    build = cottage()
    rooms = (replace(build.layout.rooms[0], purposes=("study", "library")), *build.layout.rooms[1:])
    renamed = replace(build, layout=replace(build.layout, rooms=rooms))
    assert renderer.plan(build, 0, size=SMALL) != renderer.plan(renamed, 0, size=SMALL)
    assert renderer.plan(build, 1, size=SMALL) == renderer.plan(renamed, 1, size=SMALL)


def test_levels_are_inferred_without_a_layout():
    levels = levels_of(replace(cottage(), layout=None))
    assert [[room.y for room in level.rooms] for level in levels] == [[1, 2], [5]]


def test_captions(renderer):
    assert describe(cottage()) == "Cottage  ·  seed 7  ·  20 x 10 x 12"
    captions = [caption for caption, _ in panels(renderer, cottage(), "interior", (48, 32))]
    assert captions == ["Level 0: living", "Level 0: kitchen", "Level 1: sleeping"]


@pytest.mark.parametrize(
    ("view", "grid"),
    [("sheet", (4, 2)), ("exterior", (2, 2)), ("cutaway", (2, 1)), ("plan", (2, 1)), ("northeast", (1, 1))],
)
def test_each_view_is_one_png(tmp_path, view, grid):
    preview(cottage(), tmp_path / "new/a.png", view=view, assets="builtin", size=SMALL)
    with Image.open(tmp_path / "new/a.png") as picture:
        assert (picture.format, picture.width // 160, picture.height // 120) == ("PNG", *grid)
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["a.png"]


@pytest.mark.parametrize("name", ["air", "structure_void", "jigsaw", "mod:thing", "oak_stairs[facing=up]"])
@pytest.mark.parametrize("view", ["sheet", "interior"])
def test_odd_builds_are_drawn(renderer, name, view):
    pictures = panels(renderer, built((1, 1, 1), {(0, 0, 0): name}), view, (40, 32))
    assert {picture.size for _, picture in pictures} == {(40, 32)}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"view": "cutway"}, "Did you mean 'cutaway'"),
        ({"assets": "nowhere.zip"}, "builtin"),
        ({"assets": 7}, "builtin"),
        ({"size": (0, 100)}, "from 32 to 4096"),
        ({"size": "big"}, "a width and a height"),
        ({"size": (4096, 4096)}, "smaller size"),
        ({"path": "a.jpg"}, ".png"),
    ],
)
def test_bad_requests_have_a_remedy(tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(HearthwrightError) as caught:
        preview(cottage(), **{"path": "a.png", "assets": "builtin"} | options)
    assert words in caught.value.remedy
    assert not list(tmp_path.iterdir())


def test_unknown_corners_and_levels_are_refused(renderer):
    with pytest.raises(HearthwrightError, match="southeast"):
        renderer.exterior(cottage(), "south-east")
    with pytest.raises(HearthwrightError, match="0, 1"):
        renderer.plan(cottage(), 5)


def test_importing_previews_leaves_numba_alone():
    code = "import sys, hearthwright.preview.sheet; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_contact_sheet_has_the_same_bytes_in_every_process(tmp_path):
    for name in "ab":
        save(cottage(), tmp_path / f"{name}.litematic")
    for seed in "12":
        options = ["--assets", "builtin", "--size", "160", "--columns", "2", "-o", tmp_path / f"{seed}.png"]
        command = [sys.executable, ROOT / "scripts/contact_sheet.py", tmp_path, *options]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": seed})
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "2.png").read_bytes()
    with Image.open(tmp_path / "1.png") as picture:
        assert (picture.width // 160, picture.height // 120) == (2, 1)


def test_the_number_of_cores_changes_no_pixel(renderer, monkeypatch):
    pictures = []
    for cores in (1, 7):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        pictures.append(renderer.cutaway(cottage(), size=SMALL))
    assert pictures[0] == pictures[1]


@pytest.mark.skipif(not HOUSES.is_dir(), reason="needs houses saved by the game")
def test_floors_are_found_in_a_house_saved_by_the_game(renderer):
    build = load(HOUSES / "manor_mc_colonial_house5.nbt")
    assert len(levels_of(build)) == 3
    assert len(panels(renderer, build, "sheet", (64, 48))) == 10
