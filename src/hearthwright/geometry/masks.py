"""Boolean grids, indexed [x, z] or [x, y, z], and sets of columns. No scipy, so planning starts quickly."""

from __future__ import annotations

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import STEP, Cell, Column
from hearthwright.geometry.rect import Rect

Mask: TypeAlias = NDArray[np.bool_]
Heights: TypeAlias = NDArray[np.int_]


def outline_mask(size: Column, rect: Rect, shape: str = "rectangle") -> Mask:
    """A rectangle, or the `octagon` or `round` shape that touches its four sides."""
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


def columns_of(mask: Mask) -> list[Column]:
    return [(x, z) for x, z in np.argwhere(mask).tolist()]


def cells_of(mask: Mask) -> list[Cell]:
    return [(x, y, z) for x, y, z in np.argwhere(mask).tolist()]


def neighbour(grid: NDArray[Any], direction: str, beyond: Any = 0) -> NDArray[Any]:
    """For each cell, the value of the next cell in a direction."""
    step = STEP[direction] if grid.ndim == 3 else STEP[direction][::2]
    source = tuple(slice(max(d, 0), size + min(d, 0)) for d, size in zip(step, grid.shape, strict=True))
    target = tuple(slice(max(-d, 0), size + min(-d, 0)) for d, size in zip(step, grid.shape, strict=True))
    result = np.full_like(grid, beyond)
    result[target] = grid[source]
    return result


def grown(mask: Mask, steps: int = 1, *, corners: bool = True) -> Mask:
    pairs = [("west", "east"), ("north", "south")] + [("down", "up")] * (mask.ndim == 3)
    for _ in range(steps):
        start = mask
        for back, forth in pairs:
            source = mask if corners else start
            mask = mask | neighbour(source, back) | neighbour(source, forth)
    return mask


def shrunk(mask: Mask, steps: int = 1, *, corners: bool = True) -> Mask:
    return ~grown(~mask, steps, corners=corners)


def prism(mask: Mask, low: Heights | int, high: Heights | int, height: int) -> Mask:
    """The cells of each masked column from `low` to `high`, both included."""
    y = np.arange(height)[None, :, None]
    bottom, top = (np.where(mask, bound, empty)[:, None, :] for bound, empty in ((low, 1), (high, 0)))
    result: Mask = (y >= bottom) & (y <= top)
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
