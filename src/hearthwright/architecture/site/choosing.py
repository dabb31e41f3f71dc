"""Where on a given Ground a house stands."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage

from hearthwright.blocks.sides import Column
from hearthwright.model.ground import Ground

_YARD = 5
_WORTH_MOVING = 4
"""Costs are in blocks of rise under the house."""
_MOST_TRIED = 6


def corners_on(ground: Ground, size: Column, *, on_the_level: bool) -> Iterator[Column]:
    """North-west corners for a house of that size, the best first.

    The middle comes first unless another place is clearly better, and always for a house that is not meant
    to stand `on_the_level`, as one on a shore or a slope.
    """
    if ground.site:
        yield ground.site[0] - size[0] // 2, ground.site[1] - size[1] // 2
        return
    costs = _costs(ground, size)
    middle = (costs.shape[0] - 1) // 2, (costs.shape[1] - 1) // 2
    if stays := not on_the_level or costs[middle] <= costs.min() + _WORTH_MOVING:
        yield middle
    for _ in range(_MOST_TRIED):
        x, z = map(int, np.unravel_index(costs.argmin(), costs.shape))
        if np.isfinite(costs[x, z]):
            yield x, z
        costs[max(x - 3, 0) : x + 4, max(z - 3, 0) : z + 4] = np.inf
    if not stays:
        yield middle


def _costs(ground: Ground, size: Column) -> NDArray[np.float64]:
    """For each corner: low where it is level and dry, with room round it, and near the middle."""
    area, yard = ground.heights.shape, (size[0] + 2 * _YARD, size[1] + 2 * _YARD)
    water = np.zeros(area, int) if ground.water is None else ground.water.clip(0)
    obstacles = np.zeros(area, bool) if ground.obstacles is None else ground.obstacles
    corners = tuple(
        slice(side // 2, side // 2 + whole - side + 1) for side, whole in zip(size, area, strict=True)
    )
    surface = ground.heights + water

    def rise(window: Column) -> NDArray[np.float64]:
        highest = ndimage.maximum_filter(np.where(obstacles, surface.min(), surface), window, mode="nearest")
        lowest = ndimage.minimum_filter(np.where(obstacles, surface.max(), surface), window, mode="nearest")
        return np.asarray((highest - lowest)[corners], float)

    def share(mask: ArrayLike, window: Column, beyond: float = 0) -> NDArray[np.float64]:
        return ndimage.uniform_filter(np.asarray(mask, float), window, mode="constant", cval=beyond)[corners]

    costs = rise(size) + rise(yard) / 2 + 30 * share(water > 0, size) + 20 * share(obstacles, yard, 1)
    costs += np.hypot(*(np.indices(costs.shape) - (np.array(costs.shape)[:, None, None] - 1) / 2)) / 12
    return np.where(ndimage.maximum_filter(obstacles, size)[corners], np.inf, costs.round(3))
