"""Labelled sheets of views, written as PNG files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from io import BytesIO
from math import ceil, sqrt
from pathlib import Path

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from hearthwright.model.build import Build
from hearthwright.model.disk import write_bytes
from hearthwright.model.errors import FileError, HearthwrightError, suggest
from hearthwright.preview.camera import Size
from hearthwright.preview.levels import is_open_air, levels_of
from hearthwright.preview.marks import Mark, is_near, level_of, with_key
from hearthwright.preview.plan import INK, PAPER
from hearthwright.preview.renderer import CORNERS, DEFAULT_SIZE, Renderer, checked_size

Panel = tuple[str, Image.Image]

VIEWS = ("sheet", "exterior", *CORNERS, "cutaway", "plan", "interior")
PANEL_SIZE = (720, 540)
MOST_PIXELS = 80_000_000


def preview(
    build: Build,
    path: str | os.PathLike[str],
    *,
    view: str = "sheet",
    assets: str | os.PathLike[str] | None = None,
    size: tuple[int, int] | None = None,
) -> None:
    """Write a PNG of the build.

    `view` is "sheet", "exterior", a corner such as "southeast", "cutaway", "plan" or "interior".
    `assets` is a game jar or resource pack, "builtin", or None to look for the installed game.
    `size` is the width and height of each picture on the sheet.
    """
    write_preview(build, Path(path), view=view, assets=assets, size=size)


def write_preview(
    build: Build,
    target: Path,
    *,
    view: str,
    assets: str | os.PathLike[str] | None,
    size: Size | None = None,
    marks: Sequence[Mark] = (),
) -> None:
    if target.suffix.lower() != ".png":
        raise FileError(f"A preview is a PNG, but {target} is not named as one.", remedy="End it in .png.")
    if size is None:
        size = DEFAULT_SIZE if view in CORNERS else PANEL_SIZE
    renderer = Renderer(assets)
    pictures = panels(renderer, build, view, size, marks)
    if view in CORNERS and not marks:
        write_png(pictures[0][1], target)
        return
    pictures += _for_marks(renderer, build, view, size, marks)
    count = len(pictures)
    columns = 4 if view == "sheet" and count > 5 else count if count < 4 else ceil(sqrt(count))
    sheet = arrange(pictures, columns, title=describe(build))
    write_png(with_key(sheet, marks) if marks else sheet, target)


def _for_marks(renderer: Renderer, build: Build, view: str, size: Size, marks: Sequence[Mark]) -> list[Panel]:
    """What a view lacks to show every mark: a plan for those in the house, and an exterior for the rest."""
    if not marks or view == "sheet":
        return []
    levels, added = levels_of(build), []
    near = [mark for mark in marks if is_near(mark, levels)]
    if len(near) < len(marks) and view not in ("exterior", *CORNERS):
        added += panels(renderer, build, "southeast", size, marks)
    if view not in ("cutaway", "plan"):
        wanted = {level_of(mark, levels) for mark in near}
        added += [
            (f"{level.title} plan", renderer.plan(build, level.number, size=size, marks=marks))
            for level in levels
            if level in wanted
        ]
    return added


def panels(
    renderer: Renderer, build: Build, view: str, size: Size, marks: Sequence[Mark] = ()
) -> list[Panel]:
    """The captioned pictures that make up a view."""
    if view not in VIEWS:
        raise HearthwrightError(f"There is no view {view!r}.", remedy=suggest(view, VIEWS))
    size = checked_size(size)
    levels = levels_of(build) if view in ("sheet", "cutaway", "plan", "interior") else ()
    if levels and is_open_air(build):
        outside = panels(renderer, build, "exterior", size, marks) if view == "sheet" else []
        if view == "interior":
            raise HearthwrightError(f"{build.name} has no rooms.", remedy="Use the view exterior or plan.")
        return [*outside, ("From above", renderer.exterior(build, 180, elevation=88, size=size, marks=marks))]
    if view == "sheet" and build.layout and build.layout.buildings:
        levels = tuple(level for level in levels if level.number == 0)  # the others show little but roofs
    if view == "interior":
        _check_area(sum(len(level.rooms) for level in levels), size)
        return renderer.interiors(build, size=size)
    _check_area(len(levels) * (2 if view == "sheet" else 1) + 4 * (view in ("sheet", "exterior")), size)
    corners = [corner for corner in CORNERS if view in ("sheet", "exterior", corner)]
    found = [
        (f"From the {corner}", renderer.exterior(build, corner, size=size, marks=marks)) for corner in corners
    ]
    for level in levels:
        if view != "plan":
            found.append(
                (f"{level.title} cutaway", renderer.cutaway(build, level.number, size=size, marks=marks))
            )
        if view != "cutaway":
            found.append((f"{level.title} plan", renderer.plan(build, level.number, size=size, marks=marks)))
    return found


def describe(build: Build) -> str:
    seed = build.layout.seed if build.layout else None
    parts = [build.name, *([] if seed is None else [f"seed {seed}"]), " x ".join(map(str, build.size))]
    return "  ·  ".join(map(anyascii, parts))  # Pillow's font has no accented letters


def arrange(pictures: Sequence[Panel], columns: int, *, title: str = "") -> Image.Image:
    """Pictures of one size in rows, each with its caption under it."""
    width, height = pictures[0][1].size
    text = max(width // 40, 11)
    gap = text * 2 // 3
    top = text * 4 if title else gap
    columns = min(columns, len(pictures))
    across, down = width + gap, height + 2 * text
    sheet = Image.new("RGB", (gap + columns * across, top + ceil(len(pictures) / columns) * down), PAPER)
    pen = ImageDraw.Draw(sheet)
    _write(pen, (gap, top / 2), title, text * 1.8, sheet.width - 2 * gap)
    for number, (caption, picture) in enumerate(pictures):
        x, y = gap + number % columns * across, top + number // columns * down
        sheet.paste(picture, (x, y))
        pen.rectangle((x - 1, y - 1, x + width, y + height), outline=(214, 210, 200))
        _write(pen, (x, y + height + text * 0.85), caption, text, width)
    return sheet


def write_png(picture: Image.Image, target: Path) -> None:
    content = BytesIO()
    picture.save(content, "PNG")
    write_bytes(target, content.getvalue())


def _check_area(count: int, size: Size) -> None:
    if count * size[0] * size[1] > MOST_PIXELS:
        raise HearthwrightError(
            f"{count} pictures of {size[0]}x{size[1]} are over the limit of {MOST_PIXELS:,} pixels a sheet.",
            remedy="Give a smaller size, or a view with fewer pictures.",
        )


def _write(pen: ImageDraw.ImageDraw, at: tuple[float, float], words: str, size: float, room: int) -> None:
    words = " ".join(words.split())[:200]
    length = ImageFont.load_default(size).getlength(words)
    pen.text(at, words, INK, ImageFont.load_default(max(size * min(room / (length + 1), 1), 8)), "lm")
