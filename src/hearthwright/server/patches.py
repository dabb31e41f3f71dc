"""Blocks at a place in the world, of which only some may be known."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from operator import ne

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.formats.contents import entity_at, position_of
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import between, box_of, meet, moved
from hearthwright.model.build import Build
from hearthwright.model.layout import Box


@dataclass(frozen=True, eq=False)
class Patch:
    """The Build's untouched cells are the unknown ones. Masks are indexed as its grid is."""

    build: Build
    corner: Cell

    @staticmethod
    def unknown(box: Box, data_version: int) -> Patch:
        size = np.subtract(box[1], box[0]) + 1
        grid, untouched = np.zeros(size, np.uint16), np.ones(size, bool)
        return Patch(Build(grid=grid, palette=(AIR,), untouched=untouched, data_version=data_version), box[0])

    @staticmethod
    def whole(box: Box, data_version: int, known: Mask | None = None) -> Patch:
        """Air, where only the extent matters."""
        build = Patch.unknown(box, data_version).build
        return Patch(replace(build, untouched=None if known is None else ~known), box[0])

    @property
    def box(self) -> Box:
        return self.corner, moved(self.corner, (size - 1 for size in self.build.size))

    @property
    def known(self) -> Mask:
        return np.ones(self.build.size, bool) if self.build.untouched is None else ~self.build.untouched

    def __getitem__(self, cell: Cell) -> BlockState:
        return self.build[between(self.corner, cell)]

    def holding(self, test: Callable[[BlockState], object]) -> Mask:
        found: Mask = self.known & self.build.map(lambda state: bool(test(state)))
        return found

    def cells(self, mask: Mask) -> list[Cell]:
        """In the world's coordinates."""
        return [(x, y, z) for x, y, z in (np.argwhere(mask) + self.corner).tolist()]

    def mask_of(self, cells: Iterable[Cell]) -> Mask:
        mask = np.zeros(self.build.size, bool)
        mask[tuple((np.array(list(cells), np.intp).reshape(-1, 3) - self.corner).T)] = True
        return mask

    def bounds(self, mask: Mask) -> Box:
        """Of a mask that is not empty."""
        low, high = box_of(mask)
        return moved(self.corner, low), moved(self.corner, high)

    def framed(self, box: Box) -> Patch:
        """Cut down or padded to another box, and without entities."""
        empty = Patch.unknown(box, self.build.data_version)
        if not meet(box, self.box):
            return empty
        low, end = np.maximum(box[0], self.corner), np.minimum(box[1], self.box[1]) + 1
        here, there = (tuple(map(slice, low - corner, end - corner)) for corner in (self.corner, box[0]))
        grid, untouched, shift = empty.build.grid, ~empty.known, np.subtract(self.corner, box[0])
        untouched[there] = ~self.known[here]
        grid[there] = np.where(untouched[there], 0, self.build.grid[here] + 1)
        data = {
            moved(cell, shift): tags
            for cell, tags in self.build.block_entities.items()
            if all(part.start <= at < part.stop for at, part in zip(cell, here, strict=True))
        }
        palette = AIR, *self.build.palette
        build = replace(empty.build, grid=grid, palette=palette, untouched=untouched, block_entities=data)
        return Patch(build, box[0])._tidied()

    def reframed(self, box: Box) -> Patch:
        """The same Build in another box: its entities, anchor, Layout and notes keep their places."""
        old, new, shift = self.build, self.framed(box).build, between(box[0], self.corner)
        build = replace(
            _with_blocks(old, new),
            block_entities=new.block_entities,
            entities=tuple(entity_at(tags, position_of(tags) + np.array(shift)) for tags in old.entities),
            anchor=moved(old.anchor, shift),
            layout=old.layout and old.layout.translated(shift),
            notes=tuple(replace(n, position=n.position and moved(n.position, shift)) for n in old.notes),
        )
        return Patch(build, box[0])

    def over(self, under: Patch) -> Patch:
        """The same Build, with the other's blocks wherever it has none."""
        return Patch(_with_blocks(self.build, under.framed(self.box).overlaid(self).build), self.corner)

    def only(self, mask: Mask) -> Patch:
        """With every other cell unknown."""
        return Patch.unknown(self.box, self.build.data_version).overlaid(self, mask)

    def cropped(self, mask: Mask) -> Patch:
        return self.only(mask).framed(self.bounds(mask))

    def overlaid(self, top: Patch, mask: Mask | None = None) -> Patch:
        """With what a Patch of the same box knows, everywhere or within the mask."""
        taken = top.known if mask is None else top.known & mask
        under, over = self.build, top.build
        data = {cell: tags for cell, tags in under.block_entities.items() if not taken[cell]}
        build = replace(
            under,
            grid=np.where(taken, over.grid + len(under.palette), under.grid).astype(np.uint16),
            palette=(*under.palette, *over.palette),
            untouched=~(self.known | taken),
            block_entities=data | {cell: tags for cell, tags in over.block_entities.items() if taken[cell]},
        )
        return Patch(build, self.corner)._tidied()

    def unlike(self, other: Patch, differ: Callable[[BlockState, BlockState], bool] = ne) -> Mask:
        """The cells that both know, in one box, and whose states differ. Each pair is judged once."""
        ours, theirs = self.build.palette, other.build.palette
        pairs = self.build.grid.astype(np.int32) * len(theirs) + other.build.grid
        verdicts = np.bincount(pairs.ravel()) > 0
        for pair in np.flatnonzero(verdicts):
            verdicts[pair] = differ(ours[pair // len(theirs)], theirs[pair % len(theirs)])
        found: Mask = verdicts[pairs] & self.known & other.known
        return found

    def _tidied(self) -> Patch:
        """Air first, and then each state that is in use, once."""
        build, numbers = self.build, {AIR: 0}
        used = np.bincount(build.grid.ravel(), minlength=len(build.palette))
        table = [
            numbers.setdefault(state, len(numbers)) if count else 0
            for state, count in zip(build.palette, used, strict=True)
        ]
        grid = np.array(table, np.uint16)[build.grid]
        return Patch(replace(build, grid=grid, palette=tuple(numbers)), self.corner)


def _with_blocks(build: Build, blocks: Build) -> Build:
    return replace(build, grid=blocks.grid, palette=blocks.palette, untouched=blocks.untouched)
