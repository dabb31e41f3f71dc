"""The rise and fall of a way. A level is the height of the walking surface, in half blocks."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from hearthwright.geometry.masks import Field, Heights

_STEP_COST = 0.7
_SLAB_COST = 0.45


def profile(wanted: Field, lowest: Heights, highest: Heights) -> list[int] | None:
    """Levels within the bounds that change by at most one a column, with little earthwork."""
    steps = np.arange(len(wanted))
    if (lowest > np.minimum.accumulate(highest - steps) + steps).any() or (
        lowest > np.minimum.accumulate((highest + steps)[::-1])[::-1] - steps
    ).any():
        return None
    pinned = lowest[lowest == highest]
    bottom = int(min(wanted.min(), *pinned, highest.min())) - 1
    options = np.arange(bottom, int(max(wanted.max(), lowest.max())) + 2)
    costs = 0.3 * np.abs(options - wanted[:, None]) ** 1.5 + _SLAB_COST * (options % 2)
    costs[(options < lowest[:, None]) | (options > highest[:, None])] = np.inf
    spent = np.pad(costs, ((0, 0), (1, 1)), constant_values=np.inf)
    for before, here in pairwise(spent):
        here[1:-1] += np.minimum(before[1:-1], np.minimum(before[:-2], before[2:]) + _STEP_COST)
    chosen = [int(spent[-1].argmin())]
    for row in spent[-2::-1].tolist():
        at = chosen[-1]
        chosen.append(min((row[near] + _STEP_COST * (near != at), near) for near in (at - 1, at, at + 1))[1])
    return [bottom + option - 1 for option in reversed(chosen)]


def floor_y(level: int) -> int:
    """Of the block that is walked on."""
    return (level - 1) // 2
