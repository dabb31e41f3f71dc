"""Arithmetic on cells and boxes."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell
from hearthwright.model.layout import Box


def as_cell(values: Iterable[Any]) -> Cell:
    x, y, z = map(int, values)
    return x, y, z


def moved(cell: Cell, by: Iterable[int]) -> Cell:
    dx, dy, dz = by
    return int(cell[0] + dx), int(cell[1] + dy), int(cell[2] + dz)


def between(start: Cell, end: Cell) -> Cell:
    """The shift that takes `start` to `end`."""
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


def in_grid(cell: Cell, size: Sequence[int]) -> bool:
    return 0 <= cell[0] < size[0] and 0 <= cell[1] < size[1] and 0 <= cell[2] < size[2]


def box_between(one: Cell, other: Cell) -> Box:
    """From any two opposite corners."""
    return as_cell(map(min, one, other)), as_cell(map(max, one, other))


def box_around(cells: Iterable[Cell]) -> Box:
    corners = np.array(list(cells))
    return as_cell(corners.min(axis=0)), as_cell(corners.max(axis=0))


def joined_boxes(*boxes: Box) -> Box:
    """The least box that holds them all."""
    return box_around(corner for box in boxes for corner in box)


def box_of(mask: NDArray[np.bool_]) -> Box:
    """Of a mask that has cells."""
    spans = [np.flatnonzero(mask.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
    return as_cell(span[0] for span in spans), as_cell(span[-1] for span in spans)


def size_of(box: Box) -> Cell:
    (x0, y0, z0), (x1, y1, z1) = box
    return abs(x1 - x0) + 1, abs(y1 - y0) + 1, abs(z1 - z0) + 1


def volume(box: Box) -> int:
    return prod(size_of(box))


def slices_of(box: Box) -> tuple[slice, ...]:
    """The box as an index into a grid."""
    return tuple(slice(low, high + 1) for low, high in zip(*box, strict=True))


def contains(box: Box, cell: Cell) -> bool:
    return all(low <= at <= high for low, high, at in zip(*box, cell, strict=True))


def meet(one: Box, other: Box) -> bool:
    return all(one[0][axis] <= other[1][axis] and other[0][axis] <= one[1][axis] for axis in range(3))


def with_rim(box: Box) -> Box:
    """With one more cell on every side."""
    return moved(box[0], (-1, -1, -1)), moved(box[1], (1, 1, 1))
