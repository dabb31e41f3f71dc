"""An endless world of numbered states, made a chunk at a time when first touched."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell, Column
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import as_cell, moved, size_of
from hearthwright.model.layout import Box
from hearthwright.sandbox.natures import Nature, Natures

Numbers: TypeAlias = NDArray[np.uint16]
Slices: TypeAlias = tuple[slice, slice, slice]

INNER = (slice(1, -1),) * 3


def box_at(corner: Cell, size: tuple[int, ...]) -> Box:
    return corner, moved(corner, (size[0] - 1, size[1] - 1, size[2] - 1))


def cells_of(mask: Mask, corner: Cell) -> list[Cell]:
    """In the game's order: x runs fastest, then y, then z."""
    z, y, x = np.nonzero(mask.T)
    return list(
        zip((x + corner[0]).tolist(), (y + corner[1]).tolist(), (z + corner[2]).tolist(), strict=True)
    )


def touching(mask: Mask) -> Mask:
    """The cells of a mask, and those that share a face with one."""
    near = mask.copy()
    for axis in range(3):
        source, target = mask.swapaxes(0, axis), near.swapaxes(0, axis)
        target[1:] |= source[:-1]
        target[:-1] |= source[1:]
    return near


class Chunks:
    """`generate(chunk_x, chunk_z)` gives a new chunk's numbers, indexed [x, y - lowest, z]."""

    def __init__(
        self, natures: Natures, heights: tuple[int, int], generate: Callable[[int, int], Numbers]
    ) -> None:
        self.natures, self.heights = natures, heights
        self.has_sky = True
        self._numbered = natures.numbered
        self._lowest, self._layers = heights[0], heights[1] - heights[0] + 1
        self._generate = generate
        self._grids: dict[Column, Numbers] = {}
        self._views: dict[Column, Any] = {}  # a memoryview reads one cell far quicker than numpy does

    def chunk(self, key: Column) -> Numbers:
        if key not in self._grids:
            self._grids[key] = self._generate(*key)
            self._views[key] = self._grids[key].data
        return self._grids[key]

    def edited(self) -> list[Box]:
        """For each chunk that is no longer as it was generated, the box round what differs."""
        boxes = []
        for (x, z), grid in sorted(self._grids.items()):
            cells = np.argwhere(grid != self._generate(x, z)) + np.array([x * 16, self._lowest, z * 16])
            if len(cells):
                boxes.append((as_cell(cells.min(axis=0)), as_cell(cells.max(axis=0))))
        return boxes

    def at(self, cell: Cell) -> Nature:
        x, y, z = cell
        y -= self._lowest
        if not 0 <= y < self._layers:
            return self.natures.void
        view = self._views.get((x >> 4, z >> 4)) or self.chunk((x >> 4, z >> 4)).data
        number: int = view[x & 15, y, z & 15]  # type: ignore[call-overload,unused-ignore]
        return self._numbered[number]

    def store(self, cell: Cell, nature: Nature) -> None:
        x, y, z = cell
        self.chunk((x >> 4, z >> 4))[x & 15, y - self._lowest, z & 15] = nature.number

    def read(self, box: Box) -> Numbers:
        numbers = np.full(size_of(box), self.natures.void.number, np.uint16)
        for part, place in self._parts(box):
            numbers[place] = part
        return numbers

    def having(self, box: Box, trait: str) -> Mask:
        numbers = self.read(box)  # first, since a new chunk may bring new states
        return self.natures.table(trait)[numbers]

    def read_cells(self, cells: NDArray[Any]) -> Numbers:
        """The numbers at the rows of (x, y, z)."""
        numbers = np.full(len(cells), self.natures.void.number, np.uint16)
        x, y, z = np.asarray(cells, np.int64).reshape(-1, 3).T
        y = y - self._lowest
        keys = (x >> 4 << 32) + (z >> 4)
        inside = (y >= 0) & (y < self._layers)
        for first in np.unique(keys, return_index=True)[1]:
            here = inside & (keys == keys[first])
            grid = self.chunk((int(x[first]) >> 4, int(z[first]) >> 4))
            numbers[here] = grid[x[here] & 15, y[here], z[here] & 15]
        return numbers

    def write(self, box: Box, numbers: Numbers | int, where: Mask) -> None:
        for part, place in self._parts(box):
            np.copyto(part, numbers if isinstance(numbers, int) else numbers[place], where=where[place])

    def _parts(self, box: Box) -> Iterator[tuple[Numbers, Slices]]:
        """Each chunk's share of a box, and where in the box that lies."""
        (x, y, z), (far_x, far_y, far_z) = box
        bottom, top = max(y, self.heights[0]), min(far_y, self.heights[1]) + 1
        if bottom >= top:
            return
        layers = slice(bottom - self._lowest, top - self._lowest)
        for chunk_x, in_x, of_x in _spans(x, far_x):
            for chunk_z, in_z, of_z in _spans(z, far_z):
                part = self.chunk((chunk_x, chunk_z))[in_x, layers, in_z]
                yield part, (of_x, slice(bottom - y, top - y), of_z)


def _spans(low: int, high: int) -> Iterator[tuple[int, slice, slice]]:
    for chunk in range(low >> 4, (high >> 4) + 1):
        start, end = max(low, chunk * 16), min(high + 1, chunk * 16 + 16)
        yield chunk, slice(start - chunk * 16, end - chunk * 16), slice(start - low, end - low)
