"""Boxes that repeat earlier boxes of the same grid, as a compressor finds repeats in text.

One clause compares two boxes of any blocks, so a wall, a row of windows or a slice of roof costs about
as much as one stair.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import slices_of
from hearthwright.model.layout import Box

UNIQUE = -1
"""The kind of a cell that can be compared with no other."""

_CLAUSE_BYTES = 46
_REMEMBERED = 4
_REACH = 32  # its cube is the most that the game compares


class Repeat(NamedTuple):
    box: Box
    source: Cell
    """The lowest cell of the box that it repeats. It comes earlier in the order y, z, x."""
    cells: NDArray[np.intp]
    """The flat indices of the cells that rely on it."""


def repeats_in(kinds: NDArray[np.int32], wanted: Mask, costs: Sequence[int]) -> list[Repeat]:
    """Repeats that cover `wanted` cells wherever that is shorter than `costs[kind]` bytes for each."""
    left = np.where(wanted & (kinds != UNIQUE), np.array(costs, np.int16)[kinds], 0)
    return _found(kinds.shape, kinds.astype(np.int32).tobytes(), left.astype(np.int16).tobytes())


@lru_cache(maxsize=1)  # a build is verified again once the world has ticked
def _found(shape: tuple[int, ...], kind_bytes: bytes, cost_bytes: bytes) -> list[Repeat]:
    kinds = np.frombuffer(kind_bytes, np.int32).reshape(shape)
    left = np.frombuffer(cost_bytes, np.int16).reshape(shape).copy()
    recent: dict[int, deque[Cell]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
    found = []
    for y in np.flatnonzero(left.any(axis=(0, 2))).tolist():
        for z, x in np.argwhere(left[:, y].T).tolist():
            if not left[x, y, z]:
                continue
            cell, kind = (x, y, z), int(kinds[x, y, z])
            beside = ((x - 1, y, z), (x, y, z - 1), (x, y - 1, z))
            sources = dict.fromkeys(
                [*(at for at in beside if min(at) >= 0 and kinds[at] == kind), *recent[kind]]
            )
            recent[kind].append(cell)
            tried = [(*_largest(kinds, left, cell, source), source) for source in sources]
            if tried and (best := max(tried))[0] > _CLAUSE_BYTES:
                box = cell, best[1]
                xs, ys, zs = np.nonzero(left[slices_of(box)])
                found.append(
                    Repeat(box, best[2], np.ravel_multi_index((xs + x, ys + y, zs + z), kinds.shape))
                )
                left[slices_of(box)] = 0
    return found


def _largest(kinds: NDArray[np.int32], left: NDArray[np.int16], cell: Cell, source: Cell) -> tuple[int, Cell]:
    """The bytes saved by the best box from `cell` that repeats one from `source`, and its highest cell."""
    x, y, z = cell
    reach = [min(size - max(a, b), _REACH) for size, a, b in zip(kinds.shape, cell, source, strict=True)]
    # The three edges bound the box, and are far cheaper to compare than all that lies within reach.
    for axis in range(3):
        here, there = list(cell), list(source)
        for step in range(1, reach[axis]):
            here[axis], there[axis] = cell[axis] + step, source[axis] + step
            if (kind := kinds.item(*here)) == UNIQUE or kind != kinds.item(*there):
                reach[axis] = step
                break
    (width, height, depth), (i, j, k) = reach, source
    if width * height * depth == 1:
        return left.item(cell), cell
    within = np.s_[x : x + width, y : y + height, z : z + depth]
    same = (kinds[within] == kinds[i : i + width, j : j + height, k : k + depth]) & (kinds[within] != UNIQUE)
    saved = left[within].astype(np.intp)
    for axis in range(3):
        if reach[axis] > 1:
            same, saved = np.logical_and.accumulate(same, axis), saved.cumsum(axis)
    best = int((saved * same).argmax())
    return saved.item(best), (x + best // (height * depth), y + best // depth % height, z + best % depth)
