"""What running water and frost do to a height field."""

from __future__ import annotations

from itertools import product

import numpy as np
from scipy import ndimage

from hearthwright.geometry.masks import Field, Heights

_STEPS = np.array([step for step in product((-1, 0, 1), repeat=2) if any(step)])
_CROSS = ndimage.generate_binary_structure(2, 1)
_COARSE = 2
"""Streams run on a coarser grid, since a gully one block wide reads as noise."""
_ROUNDS = 10


def eroded(heights: Field, strength: float, rng: np.random.Generator) -> Field:
    """Each place wears towards the next one downstream, faster the more land drains through it."""
    before = heights[::_COARSE, ::_COARSE]
    worn = before.copy()
    for _ in range(_ROUNDS):
        onward = _downstream(worn, rng)
        drained = np.sqrt(np.minimum(_catchment(onward), 150))
        wear = strength * 0.04 * (drained - 2).clip(0)
        worn = ((worn.ravel() + wear * worn.ravel()[onward]) / (1 + wear)).reshape(worn.shape)
    # The streams that won cut deeper, and their sides fall in, which leaves spurs between them.
    fall = np.hypot(*np.gradient(ndimage.gaussian_filter(before, 2)))
    cut = strength * 0.75 * fall * (drained.reshape(fall.shape) - 2.5).clip(0, 4.5)
    for _ in range(3):
        cut = np.maximum(cut, 0.55 * ndimage.grey_dilation(cut, footprint=_CROSS))
    change = ndimage.gaussian_filter(worn - before - cut, 0.6)
    places = np.indices(heights.shape) / _COARSE
    return np.asarray(heights + ndimage.map_coordinates(change, places, order=1, mode="nearest"))


def _downstream(heights: Field, rng: np.random.Generator) -> Heights:
    """For each place, the flat index of where its water goes: itself, in a hollow."""
    (width, depth), rimmed = heights.shape, np.pad(heights, 1, constant_values=np.inf)
    falls = np.stack(
        [(heights - rimmed[1 + x : 1 + x + width, 1 + z : 1 + z + depth]) / np.hypot(x, z) for x, z in _STEPS]
    )
    falls *= rng.uniform(0.6, 1, falls.shape)  # or streams would keep to eight bearings
    step = (_STEPS @ (depth, 1))[falls.argmax(axis=0)] * (falls.max(axis=0) > 0)
    return np.asarray(np.arange(heights.size) + step.ravel())


def _catchment(onward: Heights) -> Field:
    """How many places drain through each. Every round doubles the length of stream that is counted."""
    count = len(onward)
    onward = np.append(np.where(onward == np.arange(count), count, onward), count)
    drained = np.ones(count + 1)
    for _ in range(6):
        drained += np.bincount(onward, drained, count + 1)
        onward = onward[onward]
    return drained[:count]
