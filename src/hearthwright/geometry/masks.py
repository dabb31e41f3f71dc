"""Boolean grids, indexed [x, z] or [x, y, z], and sets of columns. No scipy, so planning starts quickly."""

from __future__ import annotations

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import STEP, Cell, Column
from hearthwright.geometry.rect import Rect

Mask: TypeAlias = NDArray[np.bool_]
Heights: TypeAlias = NDArray[np.int_]
Field: TypeAlias = NDArray[np.float64]

TOUCHING = np.ones((3, 3, 3), bool)
"""Joins cells that share a face, an edge or a corner."""


def outline_mask(size: Column, rect: Rect, shape: str = "rectangle") -> Mask:
    """A rectangle, or the `octagon` or `round` shape that touches its four sides."""
    if shape == "rectangle":
        filled = np.zeros(size, bool)
        filled[rect.slices] = True
        return filled
    x, z = np.ogrid[: size[0], : size[1]]
    dx, dz = np.abs(x - (rect.x0 + rect.x1) / 2), np.abs(z - (rect.z0 + rect.z1) / 2)
    half_x, half_z = rect.width / 2, rect.depth / 2
    mask: Mask = (dx < half_x) & (dz < half_z)
    if shape == "round":
        mask &= (dx / half_x) ** 2 + (dz / half_z) ** 2 <= 1.0
    elif shape == "octagon":
        chamfer = max(1, round(min(rect.width, rect.depth) * 0.21))
        mask &= dx + dz <= half_x + half_z - 1 - chamfer
    return mask


def mask_of(size: Column, columns: Iterable[Column]) -> Mask:
    mask = np.zeros(size, bool)
    for column in columns:
        mask[column] = True
    return mask


def indices_of(mask: Mask) -> tuple[Heights, ...]:
    """As `np.nonzero`, which is several times slower on a sparse grid."""
    return np.unravel_index(np.flatnonzero(mask), mask.shape)


def columns_of(mask: Mask) -> list[Column]:
    x, z = indices_of(mask)
    return list(zip(x.tolist(), z.tolist(), strict=True))


def cells_of(mask: Mask) -> list[Cell]:
    x, y, z = indices_of(mask)
    return list(zip(x.tolist(), y.tolist(), z.tolist(), strict=True))


def bounds_of(mask: Mask) -> Rect:
    """Of a 2D mask. It has no columns if the mask has none."""
    xs, zs = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return Rect(int(xs[0]), int(zs[0]), int(xs[-1]), int(zs[-1])) if len(xs) else Rect(0, 0, -1, -1)


@cache
def _shift(direction: str, dimensions: int) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
    """The index of the cells that have a next one in a direction, and the index of those next ones."""
    step = STEP[direction] if dimensions == 3 else STEP[direction][::2]
    parts = {-1: slice(None, -1), 0: slice(None), 1: slice(1, None)}
    return tuple(parts[-d] for d in step), tuple(parts[d] for d in step)


def neighbour(grid: NDArray[Any], direction: str, beyond: Any = 0) -> NDArray[Any]:
    """For each cell, the value of the next cell in a direction."""
    here, onward = _shift(direction, grid.ndim)
    result = np.full(grid.shape, beyond, grid.dtype)
    result[here] = grid[onward]
    return result


def grown(mask: Mask, steps: int = 1, *, corners: bool = True) -> Mask:
    shifts = [_shift(direction, mask.ndim) for direction in ("east", "south", "up")[: mask.ndim]]
    for _ in range(steps):
        source, mask = mask, mask.copy()
        for low, high in shifts:
            source = mask.copy() if corners else source
            mask[low] |= source[high]
            mask[high] |= source[low]
    return mask


def shrunk(mask: Mask, steps: int = 1, *, corners: bool = True) -> Mask:
    return ~grown(~mask, steps, corners=corners)


def prism(mask: Mask, low: Heights | int, high: Heights | int, height: int) -> Mask:
    """The cells of each masked column from `low` to `high`, both included."""
    xs, zs = bounds_of(mask).slices
    y = np.arange(height, dtype=np.int16)[None, :, None]
    bottom, top = (
        np.where(mask, bound, empty)[xs, None, zs].astype(np.int16) for bound, empty in ((low, 1), (high, 0))
    )
    result = np.zeros((mask.shape[0], height, mask.shape[1]), bool)
    result[xs, :, zs] = (y >= bottom) & (y <= top)
    return result


def flood(columns: AbstractSet[Column], start: Column) -> set[Column]:
    """The columns that can be walked to from `start`, itself included."""
    seen, todo = {start}, [start]
    while todo:
        x, z = todo.pop()
        for column in (x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1):
            if column in columns and column not in seen:
                seen.add(column)
                todo.append(column)
    return seen


def top_of(cells: Mask) -> Heights:
    """The highest in each column, or -1."""
    return np.where(cells.any(axis=1), cells.shape[1] - 1 - cells[:, ::-1].argmax(axis=1), -1)


def layer_at(grid: NDArray[Any], heights: Heights) -> NDArray[Any]:
    """Each column's value at its own height, or at the nearest that the grid has."""
    return np.take_along_axis(grid, heights.clip(0, grid.shape[1] - 1)[:, None], axis=1)[:, 0]
