"""The cheapest lines over the land, seen from above. A bridge is one straight stride from bank to bank."""

from __future__ import annotations

from math import hypot

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Field, Heights, Mask, grown
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.lanes.lines import joined_up

_MOVES = [(dx, dz) for dx in range(-2, 3) for dz in range(-2, 3) if np.gcd(dx, dz) == 1]
"""Sixteen, so that a line can hold a contour in any direction."""

_EASY_GRADE = 0.35
_BRIDGE_COST, _SPAN_COST, _BOARDWALK_COST = 14.0, 3.5, 14.0


class Search:
    """From one column to all others in a window.

    `tolls` is the cost of a block's length, and infinite where no way may go. A line stops at `ends`.
    """

    def __init__(
        self,
        start: Column,
        window: Rect,
        *,
        tolls: Field,
        surface: Field,
        wet: Mask,
        ends: Mask,
        effort: float,
    ) -> None:
        self._window, part = window, window.slices
        tolls, surface, wet, ends = tolls[part], surface[part], wet[part], ends[part]
        self._shape = tolls.shape
        strides = [*_walks(tolls, surface, wet, effort), *_spans(tolls, surface, wet)]
        sources, targets, costs = (np.concatenate(each) for each in zip(*strides, strict=True))
        onward = ~ends.ravel()[sources]
        graph = csr_array((costs[onward], (sources[onward], targets[onward])), shape=(tolls.size,) * 2)
        spent, self._before = csgraph.dijkstra(graph, indices=self._node(start), return_predecessors=True)
        self.costs: Field = spent.reshape(self._shape)

    def _node(self, column: Column) -> int:
        return (column[0] - self._window.x0) * int(self._shape[1]) + column[1] - self._window.z0

    def line_to(self, end: Column) -> list[Column]:
        """Each column shares a side with the next."""
        node, corners = self._node(end), []
        while node >= 0:
            x, z = divmod(node, self._shape[1])
            corners.append((x + self._window.x0, z + self._window.z0))
            node = int(self._before[node])
        return joined_up(corners[::-1])


_Strides = tuple[Heights, Heights, Field]


def _walks(tolls: Field, surface: Field, wet: Mask, effort: float) -> list[_Strides]:
    width, depth = tolls.shape
    nodes = np.arange(tolls.size).reshape(tolls.shape)
    on_foot = np.pad(tolls + _BOARDWALK_COST * wet, 2, constant_values=np.inf)
    dry_shod = np.pad(np.where(wet, np.inf, tolls), 2, constant_values=np.inf)
    heights = np.pad(surface, 2)

    def moved(grid: Field, dx: int, dz: int) -> Field:
        return grid[2 + dx : 2 + dx + width, 2 + dz : 2 + dz + depth]

    found = []
    for dx, dz in _MOVES:
        passed, length = joined_up([(0, 0), (dx, dz)]), hypot(dx, dz)
        going = dry_shod if dx and dz else on_foot
        toll = sum(moved(going, *step) for step in passed) / len(passed)
        grade = np.abs(moved(heights, dx, dz) - surface) / length
        cost = length * (toll + effort * (8 * grade**2 + 90 * (grade - _EASY_GRADE).clip(0) ** 2))
        possible = np.isfinite(cost)
        found.append((nodes[possible], nodes[possible] + dx * depth + dz, cost[possible]))
    return found


def _spans(tolls: Field, surface: Field, wet: Mask) -> list[_Strides]:
    """Along each axis, between the dry columns on either side of each stretch of water and its shores."""
    nodes, found = np.arange(tolls.size).reshape(tolls.shape), []
    crossed = grown(wet) & np.isfinite(tolls) | wet
    for turn in np.asarray, np.transpose:
        over: NDArray[np.bool_] = turn(crossed)
        rows, changes = np.nonzero(np.diff(over, axis=1, prepend=False, append=False))
        row, near, far = rows[::2], changes[::2] - 1, changes[1::2]
        inside = (near >= 0) & (far < over.shape[1])
        row, near, far = row[inside], near[inside], far[inside]
        summed = np.cumsum(np.minimum(turn(tolls), 1e6), axis=1)
        toll = summed[row, far] - summed[row, near] + turn(tolls)[row, near]
        climb = np.abs(turn(surface)[row, far] - turn(surface)[row, near])
        cost = _BRIDGE_COST + toll + _SPAN_COST * (far - near) + 4 * climb
        ends = turn(nodes)[row, near][cost < 1e6], turn(nodes)[row, far][cost < 1e6]
        found += [(*ends, cost[cost < 1e6]), (ends[1], ends[0], cost[cost < 1e6])]
    return found
