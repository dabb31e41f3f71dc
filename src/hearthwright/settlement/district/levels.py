"""One surface for the whole town, so gentle that any street drawn on it can be walked."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from hearthwright.geometry.masks import Heights, Mask
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.country import Country

_FAR = 10_000
_QUAY_HEIGHT = 2


def _under(bound: Heights) -> Heights:
    """The highest surface under a bound that rises by at most one from column to column."""
    for _ in range(2):
        steps = np.arange(len(bound))[:, None]
        onward = np.minimum.accumulate(bound - steps) + steps
        bound = (np.minimum.accumulate((onward + steps)[::-1])[::-1] - steps).T
    return bound


def _over(bound: Heights) -> Heights:
    return -_under(-bound)


class Grading:
    """Levels are in half blocks. They follow the smoothed land, and stay above its water."""

    def __init__(self, country: Country, usable: Mask) -> None:
        nearest = ndimage.distance_transform_edt(~usable, return_distances=False, return_indices=True)
        land = ndimage.gaussian_filter(country.surface[tuple(nearest)].astype(float), 6, mode="nearest")
        wanted = 2 * np.rint(land).astype(int) + 2
        wet = usable & (country.water > 0)
        brim = np.where(wet, 2 * (country.surface + _QUAY_HEIGHT) + 2, -_FAR)
        self._lowest = _over(ndimage.maximum_filter(brim, 13))
        self._highest = np.full(country.area, _FAR)
        self._wanted = (_under(wanted) + _over(wanted)) // 2

    @property
    def levels(self) -> Heights:
        return np.asarray(self._wanted.clip(self._lowest, self._highest))

    def flatten(self, rect: Rect) -> int | None:
        """Returns the y of the floor, or None if an earlier square is too near to allow one."""
        part = rect.slices
        level = max(int(np.median(self.levels[part])), int(self._lowest[part].max()))
        level += level % 2
        if level > self._highest[part].min():
            return None
        self._lowest[part] = self._highest[part] = level
        self._lowest, self._highest = _over(self._lowest), _under(self._highest)
        return level // 2 - 1
