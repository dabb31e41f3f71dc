"""Distances and costs over the columns of a piece of country."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Field, Mask


def distance_to(mask: Mask, *, far: float | None = None) -> Field:
    """As the crow flies. Everything is `far` from an empty mask."""
    if not mask.any():
        return np.full(mask.shape, float(far or sum(mask.shape)))
    return np.asarray(ndimage.distance_transform_edt(~mask))


def cheapest(cost: Field, where: Mask) -> Column:
    x, z = np.unravel_index(np.where(where, cost.round(4), np.inf).argmin(), cost.shape)
    return int(x), int(z)
