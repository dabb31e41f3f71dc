"""One leg of a route, column by column: its levels, and where it is bridged or tunnelled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import Cell, Column, Side, ahead
from hearthwright.geometry.masks import Heights, Mask, grown
from hearthwright.settlement.country import Country
from hearthwright.settlement.lanes.levels import profile
from hearthwright.settlement.lanes.lines import bends, eased, runs
from hearthwright.settlement.transit.alignment import DEEPEST_CUTTING, HIGHEST_BANK, STRIDE

_IN_THE_YARD = 6
"""So many columns at each end are level and in the open."""

_BEFORE_A_PORTAL = 9
_HUMP = 3
"""How far a road rises over the middle of a river, in half blocks."""


@dataclass(frozen=True)
class Leg:
    line: list[Column]
    levels: list[int]
    aloft: Mask
    buried: Mask


def rail_leg(country: Country, nodes: Sequence[Cell], start: Side) -> Leg:
    """A slant is a zigzag of curves. It begins straight, which is where it can climb and be powered."""
    cells: list[Cell] = []
    last = ahead((0, 0), start)
    for (x, y, z), (x1, y1, z1) in pairwise(nodes):
        dx, dz = (x1 - x) // STRIDE, (z1 - z) // STRIDE
        moves = [last, (dx - last[0], dz - last[1])] * STRIDE if dx and dz else [(dx, dz)] * STRIDE
        slopes = () if y1 == y else (0,) if dx and dz else (2,) if abs(y1 - y) == 1 else (1, 3)
        for number, last in enumerate(moves):
            y -= number in slopes and y1 < y
            cells.append((x, y, z))
            x, y, z = x + last[0], y + (number in slopes and y1 > y), z + last[1]
    cells.append(nodes[-1])
    return _classified(country, [(x, z) for x, _, z in cells], [2 * y + 2 for _, y, _ in cells])


def road_leg(country: Country, rough: Leg, blocked: Mask) -> Leg:
    """A railway's leg, rounded between its bridges and tunnels, and rising by half blocks."""
    fixed = grown((rough.aloft | rough.buried)[None], 2)[0]
    fixed[:_IN_THE_YARD] = fixed[-_IN_THE_YARD:] = True
    wet = country.water > 0
    for rounds in 40, 6, 0:
        line = eased(rough.line, ~blocked & ~grown(wet, 3), fixed.tolist(), rounds)
        along = tuple(np.transpose(line))
        nearest = np.abs(np.array(line)[:, None] - rough.line).sum(axis=2).argmin(axis=1)
        planned = np.array(rough.levels)[nearest]
        wanted = ndimage.gaussian_filter1d(planned.astype(float), 2.5, mode="nearest")
        wanted += _HUMP * ndimage.gaussian_filter1d(1.0 * (wet[along] & rough.aloft[nearest]), 2.5)
        flood = ndimage.maximum_filter(np.where(wet, 2 * country.surface + 2, 0), 3)[along] + 2 * wet[along]
        under = rough.buried[nearest]
        lowest, highest = (
            np.where(under, planned - 3, np.maximum(flood, 4)),
            np.where(under, planned + 2, 999),
        )
        for ends in np.s_[:_IN_THE_YARD], np.s_[-_IN_THE_YARD:]:
            lowest[ends] = highest[ends] = rough.levels[0 if ends.stop else -1]
        if levels := profile(wanted, lowest, highest):
            return _classified(country, line, levels)
    raise AssertionError("Two blocks in five columns can always be climbed by half blocks.")


def _classified(country: Country, line: list[Column], levels: list[int]) -> Leg:
    along, floors = tuple(np.transpose(line)), (np.array(levels) - 1) // 2
    above: Heights = floors - country.surface[along]
    cover: Heights = ndimage.minimum_filter(country.surface, 3)[along] - floors
    wet = grown(country.water > 0, 2)[along]
    drowned = wet & (above < -3)
    buried = _stretches(above < -DEEPEST_CUTTING, cover > 3, drowned, shortest=9)
    turning = np.zeros(len(line), bool)
    turning[bends(line)] = True
    _square_off(buried, grown(turning[None])[0], drowned)
    afloat = grown(country.water > 0)[along] & ~buried
    aloft = _stretches(above > HIGHEST_BANK, above > 2, afloat, shortest=6) & ~buried
    for flags in aloft, buried:
        flags[: _IN_THE_YARD + 1] = flags[-_IN_THE_YARD - 1 :] = False
    buried[:_BEFORE_A_PORTAL] = buried[-_BEFORE_A_PORTAL:] = False
    return Leg(line, levels, aloft, buried)


def _stretches(needed: Mask, useful: Mask, forced: Mask, *, shortest: int) -> Mask:
    """A structure runs on for as long as it is useful. None is very short, and nor is a gap between two."""
    flags = forced.copy()
    for run in runs(useful | forced):
        part = slice(run.start, run.stop)
        flags[part] |= forced[part].any() or (needed[part].any() and len(run) >= shortest)
    for before, after in pairwise(runs(flags)):
        flags[before.stop : after.start] = after.start - before.stop < 6
    return flags


def _square_off(buried: Mask, turning: Mask, drowned: Mask) -> None:
    """Moves each portal in to where the line is straight, unless water needs the tunnel."""
    for run in runs(buried):
        keep = [index for index in run if drowned[index] or not turning[index]]
        buried[run.start : run.stop] = False
        if keep and (keep[-1] - keep[0] > 5 or drowned[keep].any()):
            buried[keep[0] : keep[-1] + 1] = True
