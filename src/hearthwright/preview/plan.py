"""The drawing over a view from above that makes it a floor plan."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from hearthwright.blocks.state import BlockState
from hearthwright.geometry.masks import Mask
from hearthwright.model.build import Build
from hearthwright.preview.camera import Size, bearing
from hearthwright.preview.levels import (
    Level,
    Room,
    columns_mask,
    is_glazing,
    is_obstacle,
    is_wall,
    lower_wings,
    stairwells,
)
from hearthwright.preview.mesh import YAW

PAPER = (246, 243, 236)
INK = (48, 46, 54)
WINDOW = (150, 208, 240)
DOOR = (200, 84, 40)
STAIR = (255, 226, 110)

_SMOOTH = 2  # the drawing is made this much larger, then reduced


@dataclass(frozen=True)
class PlanFrame:
    """The same for every level of a Build, so that plans can be laid over one another."""

    size: Size
    columns: tuple[slice, slice]
    west: float
    north: float
    block_pixels: int

    @staticmethod
    def around(levels: tuple[Level, ...], size: Size) -> PlanFrame:
        x, z = Level(0, tuple(room for level in levels for room in level.rooms)).extent(3)
        pixels = max(int(min(size[0] * 0.86 / (x.stop - x.start), size[1] * 0.86 / (z.stop - z.start))), 1)
        west = ((x.start + x.stop) * pixels - size[0]) // 2 / pixels
        north = ((z.start + z.stop) * pixels - int(size[1] * 0.95)) // 2 / pixels
        return PlanFrame(size, (x, z), west, north, pixels)

    def shown(self, build: Build, levels: tuple[Level, ...], level: Level) -> Mask:
        """Up to head height, and the whole of any lower wing."""
        shown = np.zeros(build.size, bool)
        x, z = self.columns
        low = np.arange(build.size[1])[None, :, None] < level.heights()[:, None] + 2
        shown[x, :, z] = (low | lower_wings(levels, level)[:, None])[x, :, z]
        return shown

    def at(self, x: float, z: float) -> tuple[float, float]:
        return (x - self.west) * self.block_pixels * _SMOOTH, (z - self.north) * self.block_pixels * _SMOOTH


def annotate(view: Image.Image, build: Build, level: Level, frame: PlanFrame) -> Image.Image:
    picture = view.resize((view.width * _SMOOTH, view.height * _SMOOTH), Image.Resampling.NEAREST)
    drawing = _Drawing(ImageDraw.Draw(picture, "RGBA"), build, level, frame)
    drawing.walls()
    drawing.doors()
    drawing.stairs()
    for room in () if build.layout and build.layout.buildings else level.rooms:  # they would hide the houses
        drawing.label(room)
    drawing.north_and_scale()
    return picture.reduce(_SMOOTH)


class _Drawing:
    def __init__(self, pen: ImageDraw.ImageDraw, build: Build, level: Level, frame: PlanFrame) -> None:
        self.pen, self.build, self.level, self.frame = pen, build, level, frame
        self.heights = level.heights()
        self.block = frame.block_pixels * _SMOOTH
        self.line = max(self.block // 12, 2)
        self.text = max(min(frame.size) * _SMOOTH // 34, 10 * _SMOOTH)
        self.inside = level.floor | stairwells(build, level)
        self.near = ndimage.binary_dilation(self.inside, np.ones((3, 3), bool), iterations=2)

    def layer(self, test: Callable[[BlockState], bool], up: int) -> Mask:
        """Columns where the block that far above the floor passes a test."""
        y = self.heights + up
        found = np.take_along_axis(self.build.map(test), y.clip(0, self.build.size[1] - 1)[:, None], 1)[:, 0]
        return np.asarray(found & (y < self.build.size[1]))

    def fill(self, mask: Mask, colour: tuple[int, ...]) -> None:
        for x, z in np.argwhere(mask).tolist():
            left, top = map(round, self.frame.at(x, z))
            self.pen.rectangle((left, top, left + self.block - 1, top + self.block - 1), colour)

    def walls(self) -> None:
        outside = np.zeros_like(self.near)
        outside[self.frame.columns] = True
        beside = ndimage.binary_dilation(self.inside, np.ones((3, 3), bool))
        self.fill(outside & ~ndimage.binary_fill_holes(beside), (*PAPER, 150))
        self.fill(self.level.floor & ~self.layer(lambda state: state.name != "air", 0), (*PAPER, 120))
        declared = bool(self.build.layout and self.build.layout.rooms)
        candidates = self.near & ~(self.inside & declared)
        walls = self.layer(is_wall, 1)
        self.fill(candidates & walls, INK)
        glass = self.layer(is_glazing, 1)
        for window in self.build.layout.windows if self.build.layout else ():
            for x, y, z in window.cells:
                if self.within(x, z) and 0 <= y - self.heights[x, z] <= 2:
                    glass[x, z] = True
        glass &= candidates
        self.fill(glass, WINDOW)
        wall = np.pad(walls | glass, 1)
        for x, z in np.argwhere(glass).tolist():
            along_x = wall[[x, x + 2], z + 1].sum() >= wall[x + 1, [z, z + 2]].sum()
            ends = ((x, z + 0.5), (x + 1, z + 0.5)) if along_x else ((x + 0.5, z), (x + 0.5, z + 1))
            self.pen.line([self.frame.at(*end) for end in ends], INK, max(self.line // 2, 1))

    def within(self, x: int, z: int) -> bool:
        return 0 <= x < self.near.shape[0] and 0 <= z < self.near.shape[1]

    def doors(self) -> None:
        """Each as its leaf and the quarter circle that it sweeps; a doorway without one as a gap."""
        for x, y, z in (door.position for door in (self.build.layout.doors if self.build.layout else ())):
            if self.within(x, z) and abs(y - self.heights[x, z]) <= 1:
                self.fill(columns_mask(self.build, ((x, z),)) & self.near, PAPER)
        for up in (-1, 0, 1):
            lower = self.layer(
                lambda state: state.name.endswith("_door") and state.get("half") != "upper", up
            )
            self.fill(lower & self.near, PAPER)
            for x, z in np.argwhere(lower & self.near).tolist():
                door = self.build[x, int(self.heights[x, z]) + up, z]
                yaw = YAW.get(door.get("facing"), 0)
                turn = -90 if door.get("hinge") == "right" else 90
                ahead, across = bearing(yaw, 0)[::2], bearing(yaw + turn, 0)[::2]
                hinge = np.array([x, z]) + 0.5 - 0.45 * (ahead + across)
                arc = [hinge + 0.9 * bearing(yaw + turn * step / 8, 0)[::2] for step in range(9)]
                self.pen.polygon([self.frame.at(*point) for point in (hinge, *arc)], (*DOOR, 70), DOOR)
                self.pen.line([self.frame.at(*hinge), self.frame.at(*arc[0])], DOOR, self.line)

    def stairs(self) -> None:
        """An arrow from this level along each flight that starts or ends on it."""
        for stair in self.build.layout.stairs if self.build.layout else ():
            for route, word in (stair.route, "up"), (stair.route[::-1], "down"):
                if not route or not self.within(route[0][0], route[0][2]):
                    continue
                x, y, z = route[0]
                if abs(y - self.heights[x, z]) > 1 or not self.near[x, z]:
                    continue
                if abs(route[-1][1] - y) < 2 and word == "down":
                    continue  # a step or two within the level needs one arrow
                points = [self.frame.at(x + 0.5, z + 0.5) for x, _, z in route]
                self.arrow([points[0], *(b for a, b in pairwise(points) if a != b)])
                font = ImageFont.load_default(self.text * 0.75)
                self.pen.text(points[0], word, STAIR, font, "mm", stroke_width=_SMOOTH + 1, stroke_fill=INK)

    def arrow(self, points: list[tuple[float, float]]) -> None:
        if len(points) < 2:
            return
        tip, back = np.array(points[-1]), np.subtract(points[-2], points[-1])
        back *= 0.4 * self.block / np.hypot(*back)
        aside = back[::-1] * (0.6, -0.6)
        shaft = [*points[:-1], tuple(tip + back)]
        self.pen.line(shaft, INK, self.line + 2 * _SMOOTH, "curve")
        self.pen.polygon(
            [tuple(tip), tuple(tip + back + aside), tuple(tip + back - aside)], STAIR, INK, _SMOOTH
        )
        self.pen.line(shaft, STAIR, self.line, "curve")

    def label(self, room: Room) -> None:
        """In the most open part of the room, so as to hide little furniture."""
        if not room.label:
            return
        depth = ndimage.distance_transform_edt(np.pad(room.floor, 1))[1:-1, 1:-1]
        clear = ndimage.uniform_filter((room.floor & ~self.layer(is_obstacle, 0)).astype(float), (3, 1))
        places = np.argwhere(room.floor)
        off_centre = np.hypot(*(places - places.mean(axis=0)).T)
        x, z = places[np.argmax((np.minimum(depth, 2) + 2 * clear)[room.floor] - 0.15 * off_centre)]
        words = anyascii(room.label).replace(" + ", "\n")
        font = ImageFont.load_default(self.text)
        room_width = (room.floor[:, z].sum() + 1) * self.block
        widest = max(font.getlength(word) for word in words.split("\n"))
        font = ImageFont.load_default(max(self.text * min(room_width / (widest + 1), 1), 8 * _SMOOTH))
        where = self.frame.at(x + 0.5, z + 0.5)
        left, top, right, bottom = self.pen.textbbox(where, words, font, "mm", align="center")
        pad = self.text / 4
        self.pen.rounded_rectangle(
            (left - pad, top - pad, right + pad, bottom + pad), pad, (255, 255, 255, 215)
        )
        self.pen.text(where, words, INK, font, "mm", align="center")

    def north_and_scale(self) -> None:
        width, height = (side * _SMOOTH for side in self.frame.size)
        unit, font = self.text, ImageFont.load_default(self.text * 0.85)
        x, y = width - 1.2 * unit, 1.6 * unit
        needle = [(0, 0), (0.5, 1.6), (0, 1.2), (-0.5, 1.6)]
        self.pen.polygon([(x + dx * unit, y + dy * unit) for dx, dy in needle], INK)
        self.pen.text((x, y - 0.2 * unit), "N", INK, font, "ms")
        step = 1 if self.block >= 12 else 10
        x, y = unit, height - 1.1 * unit
        for at in range(5):
            bar = (x, y - unit / 6, x + step * self.block, y + unit / 6)
            self.pen.rectangle(bar, PAPER if at % 2 else INK, INK, _SMOOTH)
            x += step * self.block
        self.pen.text((x + unit / 2, y), f"{5 * step} blocks", INK, font, "lm")
