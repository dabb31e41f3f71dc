"""Finds ways that never need a jump: a search over columns and heights, in half blocks."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.measures import around, bank_side, distance, distance_from, patches
from hearthwright.architecture.site.outline import tract_of
from hearthwright.architecture.site.ways import HEADROOM, Tread, Ways
from hearthwright.blocks.sides import SIDES, Column, Side, ahead, turned
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Field, Mask, bounds_of, columns_of, grown, mask_of, prism, shrunk

_HASTE = 1.4
"""Overrating the distance left makes the search quick, at the price of a slightly longer way."""

_TURN_COSTS = {"path": 0.0, "gravel": 0.0, "stone": 0.1, "yard": 0.1}
_DECK_TURN_COST = 4.0
_STAIR_COST = 1.2
_MOST_STATES = 20_000


class _Stride(NamedTuple):
    column: Column
    tread: Tread
    exit: int
    """The level at the far edge of the column."""
    before: _Stride | None


class Router:
    def __init__(self, ways: Ways) -> None:
        self.ways = ways
        plan, land = ways.scene.plan, ways.scene.land
        blocked = (
            ways.built & prism(land.plot, ways.surface + 1, ways.surface + HEADROOM, plan.size[1])
        ).max(1)
        steepness = np.abs(around(ways.surface, 0) - ways.surface).max(axis=0).clip(0, 3)
        self.edge = land.plot & ~shrunk(np.asarray(ndimage.binary_fill_holes(land.plot)), corners=False)
        self.costs: Field = (
            1.0
            + 0.8 * patches(plan, "going", 4)
            + 3 * blocked
            + 1.5 * grown(blocked)
            + 0.6 * grown(blocked, 2)
            + 1.5 * plan.taken
            + 1.5 * ways.wet
            + 0.3 * steepness
            + 2.5 * ~shrunk(land.plot)
            + 6 * ways.boundary
            + 1.5 * grown(ways.boundary)
            + tract_of(land).tolls
        )
        self.costs[~ways.open | mask_of(plan.area, ways.flights)] = np.inf
        for column in columns_of(blocked):  # knowing the walls keeps the search from probing along them
            if column not in ways.centre:
                self.costs[column] += min(ways.levels(column).values(), default=np.inf)

    def lead_out(self, foot: Column) -> bool:
        """Lays the main way, from a foot to the plot's edge."""
        gates = self.edge & self.ways.open & ~self.ways.wet
        gates[foot] = False
        if not gates.any():
            return False
        if (land := tract_of(self.ways.scene.land)).given:
            # A way that ended in a cut would meet a wall of the world's own ground.
            uncut = gates & (land.heights >= land.found)
            gates = uncut if uncut.any() else gates
        gate, curve = self._sweep(foot, gates)
        finish = np.where(gates, 4 * distance_from(gates.shape, gate), np.inf)
        self.ways.main = self._lay(
            foot, self.costs + 0.9 * np.where(self.ways.wet, 2, distance(curve, 4)), finish
        )
        return bool(self.ways.main)

    def join(self, foot: Column, *, from_water: bool = False) -> bool:
        """Lays a way from a foot to those that lead out. From a jetty it is a stair, up to the door."""
        ways = self.ways
        if foot in ways.joined:
            return True
        ends = mask_of(self.costs.shape, (column for column in ways.joined if not ways.centre[column].stair))
        if from_water and not ways.wet[ways.main[0]]:
            door = ends & mask_of(ends.shape, ways.main[:3])
            stair = self._lay(foot, self.costs, np.where(door, 0.0, np.inf), formal=True)
            ways.quayside.update(stair[:-1])
            if stair:
                return True
        return bool(self._lay(foot, self.costs, np.where(ends, 0.0, np.inf)))

    def _sweep(self, foot: Column, gates: Mask) -> tuple[Column, Mask]:
        """A place on the edge a little off the door's axis, and an S-curve to it."""
        scene = self.ways.scene
        afoot = scene.plan.setting.terrain != "water"
        rng = scene.dice.stream("site/approach")
        frame = Frame((foot[0], 0, foot[1]), scene.plan.entrance.facing if afoot else bank_side(scene.plan))
        lean = rng.choice((-1, 1)) * rng.uniform(0.3, 0.5) * afoot
        afloat = 6 * (4 - distance(self.ways.wet & scene.land.plot, 4))

        def miss(column: Column) -> float:
            u, w = frame.local(column)
            bearing = abs(np.arctan2(u, w) - lean)
            return float(8 * bearing + 0.3 * np.hypot(u, w) + self.costs[column] + afloat[column])

        gate = min(columns_of(gates), key=miss)
        (u, w), shares = frame.local(gate), np.linspace(0, 1, 60)
        eased = np.clip(shares * 1.5 - 0.25, 0, 1)
        points = zip(np.rint(u * eased**2 * (3 - 2 * eased)), np.rint(w * shares), strict=True)
        return gate, mask_of(gates.shape, (frame.column(int(a), int(b)) for a, b in points))

    def _lay(self, foot: Column, costs: Field, finish: Field, *, formal: bool = False) -> list[Column]:
        """A `formal` way runs straight, and climbs only by stairs."""
        stride = self._search(foot, costs, finish, formal)
        treads = []
        while stride:
            treads.append((stride.column, stride.tread))
            stride = stride.before
        for column, tread in reversed(treads):
            self.ways.centre.setdefault(column, tread)
            self.ways.joined.add(column)
        return [column for column, _ in reversed(treads)]

    def _search(self, foot: Column, costs: Field, finish: Field, formal: bool) -> _Stride | None:
        ways, order = self.ways, count()
        left, price = _cost_to_finish(costs, finish).tolist(), costs.tolist()
        turn_cost = _DECK_TURN_COST if formal else _TURN_COSTS[ways.scene.plan.setting.paving]
        start = _Stride(foot, ways.centre[foot], ways.centre[foot].level, None)
        queue = [(0.0, next(order), 0.0, start, False)]
        seen: set[tuple[object, ...]] = set()

        def state(stride: _Stride) -> tuple[Column, int, Side | None, bool]:
            steered = formal or stride.tread.stair or ways.wet[stride.column]
            return (
                stride.column,
                stride.exit,
                stride.tread.heading if steered else None,
                not stride.tread.stair,
            )

        while queue and len(seen) < _MOST_STATES:
            _, _, spent, here, done = heappop(queue)
            if done:
                return here
            if state(here) in seen:
                continue
            seen.add(state(here))
            if finish[here.column] < np.inf and not here.tread.stair:
                total = spent + _HASTE * finish[here.column] + 2 * (not here.tread.even)
                heappush(queue, (total, next(order), total, here, True))
                continue
            for stride, work in self._strides(here):
                x, z = stride.column
                if formal and stride.tread.level % 2 and stride.column not in ways.centre:
                    continue
                if formal and stride.tread.stair:  # steps show best where they stand proud of the bank
                    work = 3 * abs(stride.tread.y - ways.surface[x, z] - 1)
                if left[x][z] + price[x][z] < np.inf and state(stride) not in seen:
                    bend = _DECK_TURN_COST if ways.wet[here.column] else turn_cost
                    total = spent + price[x][z] + work + bend * (stride.tread.heading != here.tread.heading)
                    heappush(queue, (total + _HASTE * left[x][z], next(order), total, stride, False))
        return None

    def _strides(self, here: _Stride) -> Iterator[tuple[_Stride, float]]:
        """A stair is entered and left straight and flush; elsewhere the level may change by half a block."""
        ways, level = self.ways, here.exit
        flat: tuple[int, ...] = (level,) if here.tread.stair else (level, level - 1, level + 1)
        if ways.low(here.column, here.tread.y):
            flat = (level, level - 1)
        crossed, past = set(), here.before
        while past:
            crossed.add(past.column)
            past = past.before
        for heading in (here.tread.heading,) if here.tread.stair else SIDES:
            column = ahead(here.column, heading)
            if column in crossed or column in ways.flights:
                continue
            laid, levels = ways.centre.get(column), ways.levels(column)
            tops = [
                top
                for top in flat
                if (top == laid.level and not laid.stair if laid else top in levels)
                and not (ways.low(column, (top - 1) // 2) and (top < level or here.tread.stair))
            ]
            for top in tops:
                yield _Stride(column, Tread(top, heading), top, here), 0 if laid else levels[top]
            if laid or ways.low(here.column, here.tread.y):
                continue
            back: Side = turned(heading, 2)
            for top, uphill, beyond in (level + 2, heading, level + 2), (level, back, level - 2):
                if not level % 2 and top - 1 in levels:
                    stair = _Stride(column, Tread(top, heading, uphill), beyond, here)
                    yield stair, levels[top - 1] + _STAIR_COST


def _cost_to_finish(costs: Field, finish: Field) -> Field:
    """The cheapest way on from each column if heights did not matter."""
    near = bounds_of(np.isfinite(costs)).grown(1).slices
    result, costs = finish.copy(), costs[near]
    left = result[near].copy()
    while True:
        onward, better = left + costs, left.copy()
        for here, there in (np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1]):
            np.minimum(better[here], onward[there], out=better[here])
            np.minimum(better[there], onward[here], out=better[there])
        if np.array_equal(better, left):
            result[near] = left
            return result
        left = better
