"""Blocks at their place in the world."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR
from hearthwright.formats.contents import entity_at, position_of
from hearthwright.model.build import Build
from hearthwright.model.layout import Box

Mask = NDArray[np.bool_]


def plus(cell: Cell, offset: Cell, times: int = 1) -> Cell:
    x, y, z = (int(at + by * times) for at, by in zip(cell, offset, strict=True))
    return x, y, z


def around(*boxes: Box) -> Box:
    (west, low, north), (east, high, south) = np.min(boxes, (0, 1)).tolist(), np.max(boxes, (0, 1)).tolist()
    return (west, low, north), (east, high, south)


@dataclass(frozen=True)
class Patch:
    build: Build
    corner: Cell
    """The world's cell at the Build's 0, 0, 0."""

    @property
    def box(self) -> Box:
        return self.corner, plus(plus(self.corner, self.build.size), (1, 1, 1), -1)

    @property
    def touched(self) -> Mask:
        return np.ones(self.build.size, bool) if self.build.untouched is None else ~self.build.untouched

    def box_of(self, cells: Mask) -> Box:
        found = np.argwhere(cells)
        return plus(self.corner, tuple(found.min(axis=0))), plus(self.corner, tuple(found.max(axis=0)))

    def framed(self, box: Box) -> Patch:
        """Cropped or padded to another box. The padding is untouched."""
        old, size = self.build, plus(plus(box[1], box[0], -1), (1, 1, 1))
        shift = plus(self.corner, box[0], -1)
        spans = [
            (max(by, 0), max(by, 0, min(by + had, has)))
            for by, had, has in zip(shift, old.size, size, strict=True)
        ]
        into = tuple(slice(*span) for span in spans)
        out_of = tuple(slice(a - by, b - by) for (a, b), by in zip(spans, shift, strict=True))
        palette = old.palette if AIR in old.palette else (*old.palette, AIR)
        grid, untouched = np.full(size, palette.index(AIR), np.uint16), np.ones(size, bool)
        grid[into], untouched[into] = old.grid[out_of], ~self.touched[out_of]
        build = replace(
            old,
            grid=grid,
            palette=palette,
            untouched=untouched,
            block_entities={plus(cell, shift): data for cell, data in old.block_entities.items()},
            entities=tuple(entity_at(tags, position_of(tags) + np.array(shift)) for tags in old.entities),
            anchor=plus(old.anchor, shift),
            layout=old.layout and old.layout.translated(shift),
            notes=tuple(replace(n, position=n.position and plus(n.position, shift)) for n in old.notes),
        )
        return Patch(build, box[0])

    def over(self, under: Patch) -> Patch:
        """In this box, with the other's blocks wherever this one is untouched."""
        below, ours = under.framed(self.box), self.build
        numbers = {state: n for n, state in enumerate(dict.fromkeys((*ours.palette, *below.build.palette)))}
        grid = np.where(self.touched, *(b.map(numbers.__getitem__, np.uint16) for b in (ours, below.build)))
        untouched = ~(self.touched | below.touched)
        return Patch(replace(ours, grid=grid, palette=tuple(numbers), untouched=untouched), self.corner)
