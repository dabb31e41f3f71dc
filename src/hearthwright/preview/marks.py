"""Numbered pins on a picture, and the key that explains them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import cos, dist, radians, sin
from textwrap import shorten

import numpy as np
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import Mask
from hearthwright.model.build import Build
from hearthwright.preview.camera import Camera
from hearthwright.preview.levels import Level, is_obstacle
from hearthwright.preview.plan import INK, PAPER

ERROR, WARNING, WHITE = (222, 20, 60), (255, 176, 0), (255, 255, 255)

Point = tuple[float, float]

_SMOOTH = 3


@dataclass(frozen=True)
class Mark:
    number: int
    position: Cell
    words: str
    is_error: bool = True


def is_near(mark: Mark, levels: Sequence[Level]) -> bool:
    """Whether plans and cutaways take in its column."""
    spans = Level(0, tuple(room for level in levels for room in level.rooms)).extent(3)
    return all(span.start <= at < span.stop for span, at in zip(spans, mark.position[::2], strict=True))


def level_of(mark: Mark, levels: Sequence[Level]) -> Level:
    """That of the nearest room, counting a floor's own blocks as part of the room above them."""
    x, y, z = mark.position

    def distance(level: Level) -> float:
        return min(
            float(np.hypot(*(np.argwhere(room.floor) - (x, z)).T).min(initial=1e9))
            + 3 * max(room.y - 1 - y, 0)
            + max(y - room.y - 2, 0)
            for room in level.rooms
        )

    return min(levels, key=distance)


def _is_hidden(cell: Cell, camera: Camera, obstacles: Mask) -> bool:
    centre = np.add(cell, 0.5)
    towards = camera.rays[0, :3] - centre
    steps = np.arange(0.5, sum(obstacles.shape), 0.25)[:, None]
    cells = np.floor(centre + steps * towards / np.linalg.norm(towards)).astype(int)
    cells = cells[((cells >= 0) & (cells < obstacles.shape)).all(axis=1) & (cells != cell).any(axis=1)]
    return bool(obstacles[tuple(cells.T)].any())


def marked(
    picture: Image.Image, marks: Sequence[Mark], camera: Camera, build: Build, shown: Mask | None = None
) -> Image.Image:
    """A mark is hollow where it lies behind any of the `shown` cells, which by default are all."""
    if not marks:
        return picture
    obstacles = build.map(is_obstacle) & (True if shown is None else shown)
    radius = max(min(picture.size) / 44, 7)
    points = [camera.pixel(np.add(mark.position, 0.5)) for mark in marks]
    layer = Image.new("RGBA", (picture.width * _SMOOTH, picture.height * _SMOOTH))
    pen, taken = ImageDraw.Draw(layer), list(points)
    badges = []
    for mark, point in zip(marks, points, strict=True):
        if 0 <= point[0] < picture.width and 0 <= point[1] < picture.height:
            taken.append(_free_place(point, taken, radius, picture.size))
            at, badge = ((x * _SMOOTH, y * _SMOOTH) for x, y in (point, taken[-1]))
            colour = ERROR if mark.is_error else WARNING
            for shade, width in (WHITE, radius / 2.8), (colour, radius / 6):
                pen.line([at, badge], shade, round(width * _SMOOTH))
            _disc(pen, at, radius * _SMOOTH / 2.6, colour, WHITE)
            badges.append((badge, mark))
    for badge, mark in badges:
        _badge(pen, badge, mark, radius * _SMOOTH, hollow=_is_hidden(mark.position, camera, obstacles))
    layer = layer.resize(picture.size, Image.Resampling.BOX)
    return Image.alpha_composite(picture.convert("RGBA"), layer).convert("RGB")


def _free_place(point: Point, taken: Sequence[Point], radius: float, size: tuple[int, int]) -> Point:
    """The nearest place for a number that covers no other number and no marked point."""
    for reach, angle in product(range(5, 40, 3), (-60, -120, -15, -165, 30, 150, -90, 75, 105)):
        turn, length = radians(angle), reach * radius / 2
        place = point[0] + length * cos(turn), point[1] + length * sin(turn)
        within = all(radius <= at <= side - radius for at, side in zip(place, size, strict=True))
        if within and all(dist(place, other) >= 2.15 * radius for other in taken):
            return place
    return point


def _disc(
    pen: ImageDraw.ImageDraw, at: Point, radius: float, fill: tuple[int, ...], rim: tuple[int, ...]
) -> None:
    x, y = at
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill, rim, max(round(radius / 6), 1))


def _badge(pen: ImageDraw.ImageDraw, at: Point, mark: Mark, radius: float, *, hollow: bool = False) -> None:
    colour = ERROR if mark.is_error else WARNING
    _disc(pen, at, radius, *((WHITE, colour) if hollow else (colour, WHITE)))
    font = ImageFont.load_default(radius * (1.35 if mark.number < 10 else 1.1 if mark.number < 100 else 0.8))
    ink = WHITE if mark.is_error and not hollow else INK
    pen.text(at, str(mark.number), ink, font, "mm", stroke_width=int(radius / 30), stroke_fill=ink)


def with_key(sheet: Image.Image, marks: Sequence[Mark]) -> Image.Image:
    """The sheet with a line under it for each mark."""
    text = max(sheet.width // 130, 15)
    row, columns = text * 2, 2 if sheet.width > 2000 else 1
    rows, across = -(-len(marks) // columns), sheet.width // columns
    key = Image.new("RGB", (sheet.width * 2, (rows + 1) * row * 2), PAPER)
    pen, font = ImageDraw.Draw(key), ImageFont.load_default(text * 2)
    for index, mark in enumerate(marks):
        x, y = 2 * (index // rows * across + row), 2 * (index % rows + 0.5) * row
        _badge(pen, (x, y), mark, row * 0.9)
        words = shorten(
            anyascii(mark.words), max(int((across - 2 * row) / (text * 0.5)), 8), placeholder="..."
        )
        pen.text((x + 1.4 * row, y), words, INK, font, "lm")
    note = "A hollow number marks a place that is hidden from that view."
    pen.text((row, 2 * (rows + 0.45) * row), note, (120, 116, 120), font, "lm")
    whole = Image.new("RGB", (sheet.width, sheet.height + key.height // 2))
    whole.paste(sheet)
    whole.paste(key.reduce(2), (0, sheet.height))
    return whole
