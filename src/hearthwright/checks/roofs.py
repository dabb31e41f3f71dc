"""Measuring a roof from its blocks, past the dormers, chimneys, trim and other roofs that intrude on it."""

from collections.abc import Collection
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.registry import all_blocks
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.cells import within
from hearthwright.model.layout import Box

Heights: TypeAlias = NDArray[np.float64]
"""Indexed [along the ridge, across it], in blocks; NaN where a column has no roof."""


def height_map(blocks: Blocks, box: Box, names: Collection[str], ridge_axis: str) -> Heights:
    tops = [
        min(16, max((part[4] for part in all_blocks().shape(state)), default=0)) / 16
        if state.name in names
        else np.nan
        for state in blocks.states
    ]
    cells = np.array(tops)[blocks.grid[within(box)]]
    heights: Heights = np.fmax.reduce(cells + np.arange(cells.shape[1])[:, None], axis=1, initial=np.nan)
    if not heights.size:
        return np.full((1, 1), np.nan)
    return heights if ridge_axis == "x" else heights.T


def _level_along(heights: Heights) -> NDArray[np.bool_]:
    """Columns as high as a neighbour along the ridge: the roof's own slopes, not those of a cross roof."""
    same = heights[1:] == heights[:-1]
    return np.asarray(np.pad(same, ((1, 0), (0, 0))) | np.pad(same, ((0, 1), (0, 0))))


def _sloping_across(heights: Heights) -> int:
    return int((np.abs(heights[:, 2:] - heights[:, :-2]) > 0)[_level_along(heights)[:, 1:-1]].sum())


def ridge_runs_along(heights: Heights) -> bool:
    """Whether the roof falls away across the first axis more than along it, or has a long crest on it."""
    across, along = _sloping_across(heights), _sloping_across(heights.T)
    if across >= 0.9 * along:  # A pyramid's ridge has no length, and suits either axis.
        return across > 0
    # Cross roofs can cover more of the plan than the roof they meet, but they leave its crest whole.
    crest = (heights[:, 2:-2] > heights[:, :-4]) & (heights[:, 2:-2] > heights[:, 4:])
    longest = (crest & _level_along(heights)[:, 2:-2]).sum(axis=0).max(initial=0)
    level = (heights == np.fmax.reduce(heights, axis=0, initial=np.nan)).sum(axis=0)[2:-2].max(initial=0)
    return bool(min(longest * 2, level * 1.5) >= len(heights) and across >= along / 3)


def _below_crest(heights: Heights, surface: Heights) -> Heights:
    return np.where(heights < np.fmax.reduce(heights, axis=1, keepdims=True, initial=np.nan), surface, np.nan)


def lowest_section(heights: Heights) -> Heights:
    """The roof between its dormers, which only ever raise it. Hipped ends lower it, and are left out."""
    crests = np.nan_to_num(np.fmax.reduce(heights, axis=1, initial=np.nan))
    section: Heights = np.fmin.reduce(heights[crests >= np.median(crests)], keepdims=True, initial=np.nan)
    return section


def typical_rise(heights: Heights) -> float | None:
    """The median rise per column across the ridge, or None if there is no roof to measure."""
    own = np.where(_level_along(heights), heights, np.nan)
    flanks, section = _below_crest(heights, own), lowest_section(heights)
    centre, few = heights[len(heights) // 2 :][:1], min(3, max(1, heights.shape[1] - 1))
    # Best first: over two columns, which evens out half steps, and clear of the ridge and its trim.
    # Narrow, flat and round roofs have no such columns.
    ways = (flanks, 2, few), (_below_crest(section, section), 2, 2), (flanks, 1, few), (own, 1, few)
    for surface, run, least in (*ways, (centre, 1, few)):
        first, last = surface[:, :-run], surface[:, run:]
        between = surface[:, 1:][:, : surface.shape[1] - run]
        steady = (between - first) * (last - between) >= 0
        rises = np.abs(last - first)[steady] / run
        if len(rises) >= least:
            return float(np.median(rises))
    return None
