"""The block most likely to blame for a broken route: the least that a player would have to dig out."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csgraph, csr_array

from hearthwright.blocks.sides import Cell, beside
from hearthwright.checks.contract.obstructions import is_tread
from hearthwright.checks.contract.survey import Survey
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import as_cell

_AT_HEAD, _AT_FEET, _STRIDE = 1.0, 1.5, 0.01
_MOST_DIGGING = 2.4
"""Less than a doorway cut through a wall, which would open any route and explain none."""


def block_to_blame(survey: Survey, here: Mask, there: Mask) -> Cell | None:
    """The first block on the cheapest way between two sets of stands, over floors and stairs that exist."""
    walk, height = survey.walk, survey.blocks.size[1]
    tops = (survey.scene.obstacles.tops[::2, ::2] >> 1) - 16 * np.arange(height)
    tops = np.pad(tops.transpose(0, 2, 1), ((0, 1), (0, 4), (0, 1)))
    steps = np.pad(survey.blocks.map(is_tread), ((0, 1), (0, 4), (0, 1))) | (tops == 8)
    places = np.argwhere((tops >= 8) & ~np.roll(steps, -1, axis=1)) + np.array([0, 1, 0])
    numbers = np.full(tops.shape, -1)
    numbers[tuple(places.T)] = np.arange(len(places))
    x, y, z = places.T
    digging = _AT_FEET * (tops[x, y, z] > 8) + _AT_HEAD * (tops[x, y + 1, z] > 0)
    moves = []
    for dx, dz in (1, 0), (-1, 0), (0, 1), (0, -1):
        for rise in 0, 1:
            onward = numbers[x + dx, y + rise, z + dz]
            first = np.flatnonzero((onward >= 0) & (steps[x + dx, y, z + dz] | (rise == 0)))
            low = _AT_HEAD * rise * (tops[x, y + 2, z] > 0)[first]
            moves.append(
                (first, onward[first], _STRIDE + low + (digging[first] + digging[onward[first]]) / 2)
            )
    source, target, cost = map(np.concatenate, zip(*moves, strict=True))
    graph = csr_array((cost, (source, target)), shape=(len(places), len(places)))
    starts, ends = (np.setdiff1d(numbers[tuple(walk.cells[s & walk.centred].T)], [-1]) for s in (here, there))
    if not len(starts) or not len(ends):
        return None
    costs, previous, _ = csgraph.dijkstra(
        graph, directed=False, indices=starts, min_only=True, return_predecessors=True
    )
    way = [int(ends[costs[ends].argmin()])]
    if costs[way[0]] > _MOST_DIGGING:
        return None
    while previous[way[-1]] >= 0:
        way.append(int(previous[way[-1]]))
    for before, place in pairwise(as_cell(places[number]) for number in reversed(way)):
        lower = min(before, place, key=lambda cell: cell[1])
        needed = [
            (place, 8),
            (beside(place, "up"), 0),
            *[(beside(lower, "up", 2), 0)] * (before[1] != place[1]),
        ]
        for cell, allowed in needed:
            if tops[cell] > allowed:
                return cell
    return None
