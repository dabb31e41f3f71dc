"""Where a player can stand, and the moves between those stands. The player never jumps, crouches or swims."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csgraph, csr_array

from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, Cell
from hearthwright.checks.body import FAR, HEIGHT, Obstacles
from hearthwright.checks.cells import Numbers
from hearthwright.geometry.masks import Mask, indices_of

STEP_UP = 9  # 0.6 blocks
STEP_OFF_LADDER = 2  # A climber cannot step up, but tops out a little above the last rung.
SAFE_DROP = 48
NOWHERE = -1


def _floors(obstacles: Obstacles) -> Numbers:
    """Rows of (i, k, feet, ceiling, unsafe, climbing) for every surface with room for a body above it."""
    tops = obstacles.tops
    highest = np.maximum.accumulate(tops, axis=2)
    lowest = np.minimum.accumulate(obstacles.bottoms[..., ::-1], axis=2)[..., ::-1]
    ceilings = np.concatenate([lowest[..., 1:], np.full_like(lowest[..., :1], FAR)], axis=2)
    i, k, y = indices_of((tops >= 0) & (ceilings - (highest >> 1) >= HEIGHT))
    surface = highest[i, k, y]
    return np.stack([i, k, surface >> 1, ceilings[i, k, y], surface & 1, np.zeros_like(i)], axis=1)


def _perches(obstacles: Obstacles) -> Numbers:
    """The same rows for the heights at which a body fits on a ladder, every half block."""
    rows = []
    for x, y, z in np.argwhere(obstacles.rungs).tolist():
        bottoms, tops = obstacles.bottoms[2 * x, 2 * z], obstacles.tops[2 * x, 2 * z] >> 1
        for feet in 16 * y, 16 * y + 8, 16 * y + 16:
            ceiling = int(bottoms[tops > feet].min(initial=FAR))
            if ceiling - feet >= HEIGHT:
                rows.append((2 * x, 2 * z, feet, ceiling, 0, 1))
    return np.array(rows, np.intp).reshape(-1, 6)


class Walk:
    """Stands are numbered in order of lattice point, then height; the arrays hold one value a stand."""

    def __init__(self, obstacles: Obstacles) -> None:
        self._width, self._depth, height = obstacles.tops.shape
        self._ceiling_key = 16 * height + 64
        rows = np.concatenate([_floors(obstacles), _perches(obstacles)])
        self._keys, first = np.unique(self._key(rows[:, 0], rows[:, 1], rows[:, 2]), return_index=True)
        self.i, self.k, self.feet, self._ceiling, unsafe, climbing = rows[first].T
        self.safe: Mask = unsafe == 0
        self.climbing: Mask = climbing == 1
        self.centred: Mask = self.safe & (self.i % 2 == 0) & (self.k % 2 == 0)
        self.cells: Numbers = np.stack([self.i // 2, (self.feet + 8) // 16, self.k // 2], axis=1)
        """The place of each stand: over a slab or a path, the cell above it."""
        self._onward: dict[str, Numbers] = {side: self._stride(side) for side in SIDES}
        self.moves = self._graph(obstacles.rungs)

    def __len__(self) -> int:
        return len(self._keys)

    def _key(self, i: Numbers, k: Numbers, feet: Numbers) -> Numbers:
        return (i * self._depth + k) * self._ceiling_key + feet

    def _stride(self, side: str) -> Numbers:
        """Where half a block towards `side` leads from each stand.

        The body is wider than the stride, so the two stands' spans are all that it sweeps.
        """
        di, _, dk = STEP[side]
        i, k = self.i + di, self.k + dk
        lift = np.where(self.climbing, STEP_OFF_LADDER, STEP_UP)
        stepped, level = (
            np.searchsorted(self._keys, self._key(i, k, self.feet + rise), side="right") - 1
            for rise in (lift, 0)
        )
        target = np.where(self.climbing[stepped], level, stepped)
        gap = np.minimum(self._ceiling, self._ceiling[target]) - np.maximum(self.feet, self.feet[target])
        fall = self.feet - self.feet[target]
        possible = (target >= 0) & (self.i[target] == i) & (self.k[target] == k) & (gap >= HEIGHT)
        return np.where(possible & (fall <= SAFE_DROP) & self.safe & self.safe[target], target, NOWHERE)

    def _graph(self, rungs: Mask) -> csr_array:
        everyone = np.arange(len(self))
        pairs = [(everyone[onward >= 0], onward[onward >= 0]) for onward in self._onward.values()]
        upper = everyone[1:][self.climbing[1:]]
        lower = upper - 1
        rise = self.feet[upper] - self.feet[lower]
        shaft = (self.i[upper] == self.i[lower]) & (self.k[upper] == self.k[lower]) & self.safe[lower]
        shaft &= self.feet[upper] < self._ceiling[lower]
        layer = np.minimum(self.feet[lower] // 16, rungs.shape[1] - 1)
        gripped = shaft & rungs[self.i[lower] // 2, layer, self.k[lower] // 2]
        let_go = shaft & (rise <= SAFE_DROP)
        pairs += [(lower[gripped], upper[gripped]), (upper[let_go], lower[let_go])]
        source, target = (np.concatenate(ends) for ends in zip(*pairs, strict=True))
        # Costs only shape routes: keep to the middle of cells, and take the stairs rather than drop.
        off_centre = (self.i[source] | self.i[target]) % 2 + (self.k[source] | self.k[target]) % 2 > 1
        change = np.abs(self.feet[source] - self.feet[target])
        # Whoever leaves a ladder early may brush a beam, and pushing against anything there means climbing.
        early = self.climbing[source] & (self.i[source] + self.k[source] != self.i[target] + self.k[target])
        cost = 1.0 + 4 * off_centre + change / 4 + 40 * (change > STEP_UP) + early * change
        return csr_array((cost, (source, target)), shape=(len(self), len(self)))

    def at(self, place: Cell, *, below: int = 8, above: int = 8) -> list[int]:
        """The stands in the middle of a column whose feet are within so many sixteenths of a cell's base."""
        x, y, z = place
        if not (0 <= 2 * x < self._width and 0 <= 2 * z < self._depth):
            return []
        column = (2 * x * self._depth + 2 * z) * self._ceiling_key
        limits = column + max(0, 16 * y - below), column + min(self._ceiling_key, 16 * y + above + 1)
        keys = self._keys.data  # far quicker than numpy for one value at a time
        first, last = (bisect_left(keys, limit) for limit in limits)
        return [stand for stand in range(first, last) if self.safe.item(stand)]

    def crosses(self, stand: int, side: str) -> bool:
        """Whether the player can walk straight to the middle of the next cell, and straight back."""
        here = stand
        for heading in side, side, OPPOSITE[side], OPPOSITE[side]:
            here = int(self._onward[heading][here])
            if here == NOWHERE:
                return False
        return here == stand

    def spread(self, starts: Sequence[int], *, backwards: bool = False) -> Mask:
        """The stands that can be got to from any of `starts`, or from which one can get to them."""
        if not starts:
            return np.zeros(len(self), bool)
        moves = self.moves.T.tocsr() if backwards else self.moves
        return np.isfinite(csgraph.dijkstra(moves, indices=np.array(starts), min_only=True))

    def first_break(self, places: Sequence[Cell]) -> Cell | None:
        """The first place of a route that cannot be walked to and from without leaving the route."""
        stands = [self.at(place) for place in places]
        if empty := [place for place, found in zip(places, stands, strict=True) if not found]:
            return empty[0]
        corridor = np.zeros(len(self), bool)
        corridor[[stand for found in stands for stand in found]] = True
        for before, after in pairwise(places):
            (x0, x1), (y0, y1), (z0, z1) = (sorted(ends) for ends in zip(before, after, strict=True))
            rows = slice(*self.i.searchsorted([2 * x0 - 1, 2 * x1 + 2]))
            k, feet = self.k[rows], self.feet[rows]
            corridor[rows] |= (
                (2 * z0 - 1 <= k) & (k <= 2 * z1 + 1) & (16 * y0 - 16 <= feet) & (feet <= 16 * y1 + 16)
            )
        kept = np.flatnonzero(corridor)
        parts = np.full(len(self), NOWHERE)
        parts[kept] = csgraph.connected_components(self.moves[kept][:, kept], connection="strong")[1]
        joined = (np.isin(parts[found], parts[stands[0]]).any() for found in stands)
        return next((place for place, ok in zip(places, joined, strict=True) if not ok), None)
