"""Nothing in nature runs dead straight for long, at any level: no shore, no contour and no cliff."""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hearthwright.geometry.masks import Heights, Mask

LONGEST_EDGE = 7
_MOST_ROUNDS = 30


def frayed(heights: Heights, rng: np.random.Generator, longest: int = LONGEST_EDGE) -> Heights:
    """Adds a spur to every edge that is too long. Nothing is lowered, so no water is let out."""
    heights = heights.copy()
    for _ in range(_MOST_ROUNDS):
        if not sum(_add_spurs(view, longest + 1, rng) for view in (heights, heights.T)):
            break
    return heights


def without_straight(extra: Heights, heights: Heights) -> Heights:
    """What can be laid on frayed heights without making an edge too long."""
    extra = extra.copy()
    while (culprits := _along_edges(heights + extra) & (extra > 0)).any():
        extra[culprits] = 0
    return extra


def _brows(heights: Heights, run: int) -> tuple[Heights, Heights]:
    """Where an edge of this length starts along x, and its level."""
    rimmed = np.pad(heights, ((0, 0), (1, 1)), "edge")
    foot = sliding_window_view(np.minimum(rimmed[:, :-2], rimmed[:, 2:]), run, axis=0).max(axis=2)
    brow = sliding_window_view(heights, run, axis=0).min(axis=2)
    return np.argwhere(brow > foot), brow


def _along_edges(heights: Heights) -> Mask:
    found = np.zeros(heights.shape, bool)
    for view, marks in (heights, found), (heights.T, found.T):
        for x, z in _brows(view, LONGEST_EDGE + 1)[0].tolist():
            marks[x : x + LONGEST_EDGE + 1, z] = True
    return found


def _add_spurs(heights: Heights, run: int, rng: np.random.Generator) -> bool:
    starts, brow = _brows(heights, run)
    for (x, z), (skip, length) in zip(
        starts.tolist(), rng.integers(1, 4, starts.shape).tolist(), strict=True
    ):
        strip = heights[x : x + run, max(z - 1, 0) : z + 2]
        if strip.min(axis=1).max() < brow[x, z]:
            spur = strip[max(run - length - skip - 1, 1) :][: length + 1]
            np.maximum(spur, brow[x, z], out=spur)
    return bool(len(starts))
