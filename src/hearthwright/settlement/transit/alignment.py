"""The cheapest line and heights between two halts: a search over a coarse lattice, with headings.

Each stride is priced as the earthwork, bridge or tunnel that it would need, so those fall where they pay.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import Mask
from hearthwright.settlement.country import Country

STRIDE = 5
HEADINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Clockwise from north, so that side n of `SIDES` is heading 2n."""

HIGHEST_BANK, DEEPEST_CUTTING = 4, 6
LEAST_COVER = 7
"""From a tunnel's floor to the bed of water over it."""

_NEVER = np.float32(1e9)
_Costs = NDArray[np.float32]


@dataclass(frozen=True)
class Prices:
    """Against 1 for a block's length on level ground."""

    earthwork: float
    bridge: float
    tunnel: float
    slant: float
    """For a stride across both axes, against one along either."""
    climbs: tuple[float, float]
    """For a stride that rises by one, and by two."""
    bends: tuple[float, float]
    """For an eighth of a turn, and for a quarter."""


ROAD = Prices(earthwork=0.3, bridge=2.0, tunnel=3.0, slant=1.42, climbs=(1.5, 7), bends=(1.5, 40))
RAILWAY = Prices(earthwork=0.16, bridge=0.8, tunnel=0.7, slant=1.8, climbs=(6, 20), bends=(6, 90))


class Pose(NamedTuple):
    node: Cell
    """A floor block whose x and z are multiples of the stride."""
    heading: int


class Surveyor:
    def __init__(self, country: Country, prices: Prices, half_width: int) -> None:
        self._prices, self._country, self._reach = prices, country, half_width + 1
        self._low = max(int(country.surface.min()) - 1, 2)
        self._ys = np.arange(self._low, int(country.surface.max()) + 4, dtype=np.float32)
        self._ashore, self._any = self._column_costs()

    def align(self, start: Pose, end: Pose, blocked: Mask) -> list[Cell] | None:
        """The nodes of the cheapest line that keeps off the `blocked` columns and never meets itself."""
        tolls = np.where(blocked, _NEVER, np.float32(0))
        for _ in range(6):
            nodes = self._cheapest(start, end, tolls)
            if nodes is None or (knot := _knot(nodes)) is None:
                return nodes
            tolls[max(knot[0] - 6, 0) : knot[0] + 7, max(knot[2] - 6, 0) : knot[2] + 7] += 12
        return None

    def _column_costs(self) -> tuple[_Costs, _Costs]:
        """Indexed [x, z, y], for a way that runs slantwise and for one along an axis."""
        country, prices, y = self._country, self._prices, self._ys
        wet, wide = country.water > 0, 2 * self._reach + 1
        above = y - ndimage.uniform_filter(country.surface.astype(np.float32), 3)[..., None]
        flood = ndimage.maximum_filter(np.where(wet, country.surface, -9), wide + 4)[..., None]
        bed = ndimage.minimum_filter(np.where(wet, country.heights, 9999), wide + 4)[..., None]
        afloat = ndimage.maximum_filter(wet, 3)[..., None]
        aloft, buried = afloat | (above > HIGHEST_BANK), above < -DEEPEST_CUTTING
        costs = np.minimum(prices.earthwork * np.abs(above) ** 1.6, 1.3 * prices.tunnel)
        costs = np.where(aloft, prices.bridge + 0.08 * above + afloat * 2.5 * (4 - above).clip(0), costs)
        costs = np.where(buried, prices.tunnel - 0.02 * above, costs) + 1
        costs += 0.5 * country.noise("route/going", 14)[..., None].astype(np.float32)
        costs += 3 * ~ndimage.minimum_filter(country.plot, wide + 6, mode="constant")[..., None]
        costs[(y < flood + 2 * afloat) & (y > bed - LEAST_COVER)] = _NEVER
        return np.where(aloft | buried, 2.2 * costs, costs).astype(np.float32), costs.astype(np.float32)

    def _strides(self, tolls: _Costs) -> Iterator[tuple[int, int, _Costs]]:
        """Each heading and rise, with its cost from every node."""
        width, depth = tolls.shape
        padded = [
            np.pad(costs + tolls[..., None], ((STRIDE,) * 2, (STRIDE,) * 2, (2, 2)), constant_values=_NEVER)
            for costs in (self._any, self._ashore)
        ]
        for (heading, (dx, dz)), rise in product(enumerate(HEADINGS), range(-2, 3)):
            slant = heading % 2
            if slant and abs(rise) == 2:
                continue
            passed = [
                padded[slant][
                    STRIDE + step * dx : STRIDE + step * dx + width : STRIDE,
                    STRIDE + step * dz : STRIDE + step * dz + depth : STRIDE,
                    2 + round(rise * step / STRIDE) :,
                ][..., : len(self._ys)]
                for step in range(1, STRIDE + 1)
            ]
            length, climb = self._prices.slant if slant else 1, (0, *self._prices.climbs)[abs(rise)]
            yield heading, rise, (np.sum(passed, axis=0) * length + climb).astype(np.float32)

    def _cheapest(self, start: Pose, end: Pose, tolls: _Costs) -> list[Cell] | None:
        strides = list(self._strides(tolls))
        shape = strides[0][2].shape
        # The cost still to come for one who is at a node, and sets off on a heading or has come in on it.
        leaving = np.full((8, *shape), _NEVER)
        arrived = np.full((8, shape[0] + 2, shape[1] + 2, shape[2] + 4), _NEVER)
        inner = arrived[:, 1:-1, 1:-1, 2:-2]
        bends = {turn: (0, *self._prices.bends)[abs(turn)] for turn in range(-2, 3)}
        first, last = self._index(start.node), self._index(end.node)
        leaving[end.heading][last] = 0

        def onward(heading: int, rise: int) -> _Costs:
            dx, dz = HEADINGS[heading]
            return arrived[heading, 1 + dx :, 1 + dz :, 2 + rise :][: shape[0], : shape[1], : shape[2]]

        def turns(heading: int) -> list[tuple[int, float]]:
            """Rails cannot make a quarter turn between two slants."""
            return [((heading + t) % 8, cost) for t, cost in bends.items() if abs(t) < 2 or not heading % 2]

        changed = True
        while changed:
            before = leaving.copy()
            for heading in range(8):
                inner[heading] = np.min(
                    [leaving[to] + np.float32(cost) for to, cost in turns(heading)], axis=0
                )
            for heading, rise, costs in strides:
                np.minimum(leaving[heading], costs + onward(heading, rise), out=leaving[heading])
            # Whatever is dearer than the best line so far can no longer matter.
            changed = bool(((leaving < before) & (leaving < inner[start.heading][first])).any())
        if inner[start.heading][first] >= _NEVER:
            return None

        nodes, here, heading = [start.node], first, start.heading
        while True:
            heading = min(turns(heading), key=lambda turn: leaving[turn[0]][here] + turn[1])[0]
            if not leaving[heading][here]:
                return nodes
            rise = min((c[here] + onward(h, r)[here], r) for h, r, c in strides if h == heading)[1]
            here = here[0] + HEADINGS[heading][0], here[1] + HEADINGS[heading][1], here[2] + rise
            nodes.append((here[0] * STRIDE, here[2] + self._low, here[1] * STRIDE))

    def _index(self, node: Cell) -> Cell:
        return node[0] // STRIDE, node[2] // STRIDE, node[1] - self._low


def _knot(nodes: list[Cell]) -> Cell | None:
    """A node where a line crosses itself, or comes so near that its earthworks would."""
    points = np.array(nodes)[:, ::2]
    apart = np.abs(points[:, None] - points).max(axis=2)
    later = np.nonzero(np.tril(apart <= STRIDE, -4) | np.tril(apart == 0, -1))[0]
    return nodes[later[0]] if len(later) else None
