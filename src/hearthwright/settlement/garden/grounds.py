"""A garden as it is drawn, before it is set into the land. Its gate is in the south."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from hearthwright.architecture.site.features.sketch import Sketch
from hearthwright.blocks.sides import Cell, Column, Side
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Heights, Mask, columns_of, outline_mask
from hearthwright.geometry.rect import Rect
from hearthwright.model.layout import ComponentRecord
from hearthwright.settlement.garden.style import Style

_MOST_STEPS, _MOST_BANKED = 3, 10


class Grounds:
    """Heights given to its methods count from the ground of each column."""

    def __init__(self, area: Column, bounds: Rect, style: Style, rng: Random) -> None:
        self.area, self.bounds, self.style, self.rng = area, bounds, style, rng
        self.axis = bounds.center[0]
        self.x, self.z = np.indices(area)
        self.heights: Heights = np.zeros(area, int)
        self.levelled: Mask = np.ones(area, bool)
        self.walks: Mask = np.zeros(area, bool)
        self.sketch = Sketch(style.palette, rng)
        self.parts: list[ComponentRecord] = []

    def mask(self, rect: Rect, shape: str = "rectangle") -> Mask:
        return outline_mask(self.area, rect, shape)

    def about(self, centre: Column, radius: int, shape: str = "round") -> Mask:
        return self.mask(Rect(*centre, *centre).grown(radius), shape)

    def mirrored(self, column: Column) -> Column:
        return 2 * self.axis - column[0], column[1]

    def place(self, column: Column) -> Cell:
        return column[0], int(self.heights[column]) + 1, column[1]

    def vacant(self, column: Column) -> bool:
        x, y, z = self.place(column)
        return not {(x, y, z), (x, y + 1, z)} & self.sketch.blocks.keys()

    def lay(self, where: Mask, word: str | Sequence[str], y: int = 0) -> None:
        for x, z in columns_of(where):
            self.sketch.put(x, int(self.heights[x, z]) + y, z, word)

    def stack(self, where: Mask | Column, words: str, y: int = 1) -> None:
        for x, z in columns_of(where) if isinstance(where, np.ndarray) else [where]:
            self.sketch.stack(x, z, words, y=int(self.heights[x, z]) + y)

    def pave(self, where: Mask, floor: dict[Column, BlockState] | None = None) -> None:
        self.walks |= where
        self.lay(where, self.style.walk)
        for (x, z), state in (floor or {}).items():
            self.sketch.blocks[x, int(self.heights[x, z]), z] = state

    def plant(self, where: Mask, flower: str) -> None:
        """Wherever nothing stands yet."""
        for x, z in columns_of(where):
            self.sketch.plant(x, z, flower, y=int(self.heights[x, z]) + 1)

    def stand(self, draw: Callable[[Sketch], None], column: Column, facing: Side = "south") -> None:
        """Sets up an ornament, in place of any plant that it meets."""
        piece, blocks = Sketch(self.style.palette, self.rng), self.sketch.blocks
        draw(piece)
        placed = Frame((column[0], int(self.heights[column]), column[1]), facing).blocks(piece.blocks)
        for x, y, z in placed:
            half = blocks[x, y, z].get("half") if (x, y, z) in blocks else ""
            if half in ("lower", "upper"):
                del blocks[x, y, z], blocks[x, y + (1 if half == "lower" else -1), z]
        blocks.update(placed)

    def datum(self, land: Heights, liked: float) -> int:
        """The level inside the gate: as near to `liked` as the steps of the approach allow."""
        outside = int(land[self.axis, -1])
        level = np.clip(round(liked), outside - _MOST_STEPS, outside + _MOST_STEPS)
        return int(np.clip(level, 2 - self.heights.min(), land.max() + _MOST_BANKED - self.heights.max()))

    def approach(self, row: int, land: Heights) -> None:
        """Paves the axis from a row to the southern edge, with steps to the level of the land there."""
        level, last = int(self.heights[self.axis, row]), self.area[1] - 1
        fall = int(np.clip(level - land[self.axis, last], -_MOST_STEPS, _MOST_STEPS))
        us = range(self.axis - 2, self.axis + 3)
        for z in range(row + 1, last + 1):
            step = z - (last - abs(fall))
            y = level - max(step, 0) if fall > 0 else level + min(max(step + 1, 0), -fall)
            self.heights[us, z], self.levelled[us, z] = y, True
            if step >= 0 and z < last:
                self.sketch.put(us, y, z, "stone.stairs^" if fall > 0 else "stone.stairs")
            else:
                self.pave(self.mask(Rect(us[0], z, us[-1], z)))

    def record(self, kind: str, rect: Rect, *access: Column, height: int = 3) -> None:
        count = sum(part.kind == kind for part in self.parts)
        levels = self.heights[rect.slices]
        self.parts.append(
            ComponentRecord(
                name=f"{kind}_{count + 1}" if count else kind,
                kind=kind,
                box=((rect.x0, int(levels.min()), rect.z0), (rect.x1, int(levels.max()) + height, rect.z1)),
                access=tuple(map(self.place, access)),
            )
        )

    def open_walks(self) -> list[Column]:
        """The paved columns on which nothing stands."""
        floor = self.sketch.blocks
        return [
            (x, z)
            for x, z in columns_of(self.walks)
            if self.vacant((x, z)) and floor[x, int(self.heights[x, z]), z].name != "water"
        ]
