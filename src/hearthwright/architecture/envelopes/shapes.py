"""Solids drawn at twice the resolution of blocks, and the cubes, slabs and stairs nearest to them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.architecture.palette import Material
from hearthwright.blocks.sides import SIDES, STEP, Cell
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.masks import Mask

Points: TypeAlias = NDArray[np.float64]
"""Rows of x, y, z, and for a limb its radius. A block's centre has whole coordinates."""

NOTHING, CUBE, SLAB, TOP_SLAB = range(4)
_STAIRS = [(side, top) for top in (False, True) for side in SIDES]


def _patterns() -> Iterator[Mask]:
    x, y, z = 2 * np.indices((2, 2, 2)) - 1
    yield from (y > 1, y < 2, y < 0, y > 0)
    for side, top in _STAIRS:
        yield ((y > 0) == top) | (x * STEP[side][0] + z * STEP[side][2] > 0)


_PATTERNS = np.array([pattern.ravel() for pattern in _patterns()])
_BITS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
# Ties go to the earlier form, except that an even chance of matter is matter.
_NEAREST = ((_BITS[:, None] != _PATTERNS).sum(axis=2) + 0.5 * ~_PATTERNS.any(axis=1)).argmin(axis=1)


def forms_of(fine: Mask) -> NDArray[np.int_]:
    """For each block of a grid of half blocks, the form that differs from it least."""
    code = np.zeros([size // 2 for size in fine.shape], np.uint8)
    for bit, (x, y, z) in enumerate(np.ndindex(2, 2, 2)):
        code |= fine[x::2, y::2, z::2] * np.uint8(1 << bit)
    forms: NDArray[np.int_] = _NEAREST[code]
    return forms


def state_of(form: int, material: Material) -> BlockState:
    if form > TOP_SLAB:
        side, top = _STAIRS[form - TOP_SLAB - 1]
        return material.stairs(side, top=top)
    return material.cube if form == CUBE else material.slab(top=form == TOP_SLAB)


def is_upright(forms: NDArray[np.int_]) -> Mask:
    """Slabs and stairs that rest on the bottom of their cell."""
    upright: Mask = (forms == SLAB) | ((forms > TOP_SLAB) & (forms <= TOP_SLAB + len(SIDES)))
    return upright


def half_steps(low: int, high: int) -> NDArray[np.float64]:
    """The centres of the half blocks from block `low` up to, and without, block `high`."""
    return np.arange(2 * low, 2 * high) / 2 - 0.25


class Timber:
    """Living wood in a box of the canvas, with the direction of its grain."""

    def __init__(self, low: Cell, high: Cell) -> None:
        self.low, self.high = np.array(low), np.array(high)
        self.box = tuple(slice(a, b) for a, b in zip(low, high, strict=True))
        self.fine: Mask = np.zeros(2 * (self.high - self.low), bool)
        self.grain = np.ones(self.high - self.low, np.int8)
        """The index of an axis."""
        self.girth = np.zeros(self.high - self.low)
        """The radius of the thickest limb in each block."""
        self.core: Mask = np.zeros(self.high - self.low, bool)
        """The blocks along each limb's middle, which keep a thin one in one piece."""

    def near(self, low: Points, high: Points) -> tuple[tuple[slice, ...], tuple[slice, ...], list[Points]]:
        """The blocks and the half blocks between two corners, and the coordinates of the latter."""
        first = np.clip(np.floor(low).astype(int), self.low, self.high)
        last = np.clip(np.ceil(high).astype(int) + 1, self.low, self.high)
        ends = list(zip((first - self.low).tolist(), (last - self.low).tolist(), strict=True))
        axes = np.ix_(*(half_steps(a, b) for a, b in zip(first, last, strict=True)))
        return tuple(slice(a, b) for a, b in ends), tuple(slice(2 * a, 2 * b) for a, b in ends), list(axes)

    def add_limb(self, limb: Points) -> None:
        """Sweeps a ball along points that are about half a block apart."""
        axes = np.abs(np.gradient(limb[:, :3], axis=0)).argmax(axis=1)
        for point, radius, axis in zip(limb[:, :3], limb[:, 3], axes, strict=True):
            blocks, halves, (x, y, z) = self.near(point - radius, point + radius)
            self.fine[halves] |= (x - point[0]) ** 2 + (y - point[1]) ** 2 + (z - point[2]) ** 2 <= radius**2
            thinner = self.girth[blocks] < radius
            self.grain[blocks][thinner], self.girth[blocks][thinner] = axis, radius
        cells = np.rint(limb[:, :3]).astype(int) - self.low
        # One axis at a time, so that the blocks meet face to face.
        steps = [np.where(moved, cells[1:], cells[:-1]) for moved in ((1, 0, 0), (1, 0, 1))]
        cells = np.concatenate([cells, *steps])
        self.core[tuple(cells[((cells >= 0) & (cells < self.core.shape)).all(axis=1)].T)] = True
