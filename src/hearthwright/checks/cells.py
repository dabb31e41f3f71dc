"""Small tools for masks of cells."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import TOUCHING, Mask, cells_of
from hearthwright.model.layout import Box

Numbers: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = NDArray[np.int32 | np.intp]


LEVEL = ndimage.generate_binary_structure(3, 1) & np.array([False, True, False])[:, None]
"""Joins cells that lie side by side in one layer."""


def mask_of(cells: Iterable[Cell], size: Cell) -> Mask:
    mask = np.zeros(size, bool)
    mask[tuple(np.array(list(cells), int).reshape(-1, 3).T)] = True
    return mask


def within(box: Box, *, margin: Cell = (0, 0, 0)) -> tuple[slice, ...]:
    """The index of a box, grown by a margin and cut off at the grid's low sides."""
    return tuple(slice(max(0, low - by), high + by + 1) for low, high, by in zip(*box, margin, strict=True))


def groups(mask: Mask, *, structure: Mask = TOUCHING) -> list[list[Cell]]:
    """The connected parts of a mask, each in order of x, y, z."""
    if not mask.any():
        return []
    labels, count = ndimage.label(mask, structure)
    parts: list[list[Cell]] = [[] for _ in range(count)]
    for cell in cells_of(mask):
        parts[labels[cell] - 1].append(cell)
    return parts


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
