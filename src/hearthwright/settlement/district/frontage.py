"""Sets houses along the street fronts, from the market outwards, each against the last."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np

from hearthwright.architecture.site.measures import distance_from
from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, Column, Side, ahead, turned
from hearthwright.geometry.masks import (
    Field,
    Heights,
    Mask,
    bounds_of,
    grown,
    mask_of,
    neighbour,
    outline_mask,
)
from hearthwright.geometry.rect import Rect, column_at, position_along
from hearthwright.settlement.district.plan import Square, TownPlan, Way
from hearthwright.settlement.housing.house import House, Plot
from hearthwright.settlement.lanes.levels import floor_y
from hearthwright.settlement.measures import distance_to

_SETBACK = 4
"""The most columns between a plot and its street."""
_PULL = {Way.ALLEY: 0, Way.STREET: 3, Way.QUAY: 5, Way.AVENUE: 8}
"""How much further from the market a house will go to stand on each."""
_BRINK = 24
"""Doors nearer than this to the land's edge are a last resort, so that fields lie round the town."""
_SQUARES_PULL, _NEIGHBOURS_PULL = 16, 7


@dataclass(frozen=True, eq=False)
class Lot:
    plot: Plot
    rect: Rect
    """The level ground that is the house's own."""
    path: list[Column]
    """From just outside `rect` to the street."""
    outness: float
    """0 for the first house, by the market, and 1 for the last."""


class Terraced(House):
    """A house that takes no more ground than it must, so that the next can stand against it."""

    @cached_property
    def rect(self) -> Rect:
        """With one door and a straight way out, what its eaves cover. Otherwise there is a way round."""
        free, layout = House(self.build), self.layout
        snug = free.out == self.facing and not any(self.standing[column] for column in free.forecourt[1:])
        snug &= sum(bool(part.access) for part in layout.components) < 2
        snug &= not any(door.kind == "outside" for door in layout.doors)
        step = ahead(self.foot, OPPOSITE[self.facing])  # the foot itself may be in the street
        return bounds_of(self.skyline > 0).union(Rect(*step, *step)) if snug else bounds_of(free.pad)

    @cached_property
    def pad(self) -> Mask:
        return outline_mask(self.size, self.rect) | mask_of(self.size, [self.foot])

    @property
    def gate(self) -> Column:
        """Just outside `rect`, in line with the steps."""
        front = self.facing
        return ahead(column_at(front, position_along(front, self.foot), self.rect.edge(front)), front)


class _Counts:
    """How much of a mask lies in a rectangle, for many corners at once. Beyond the land counts as set."""

    def __init__(self, mask: Mask) -> None:
        self._sums = np.pad(mask.cumsum(axis=0, dtype=np.int32).cumsum(axis=1), ((1, 0), (1, 0)))

    def clear(self, rect: Rect, x: Heights, z: Heights) -> Mask:
        width, depth = self._sums.shape
        x0, x1 = ((x + edge).clip(0, width - 1) for edge in (rect.x0, rect.x1 + 1))
        z0, z1 = ((z + edge).clip(0, depth - 1) for edge in (rect.z0, rect.z1 + 1))
        held = self._sums[x1, z1] - self._sums[x0, z1] - self._sums[x1, z0] + self._sums[x0, z0]
        return np.asarray((held == 0) & ((x1 - x0) * (z1 - z0) == rect.width * rect.depth))


class Frontage:
    """`ease` is from 0, for a town packed tight to its edge, to 1, for gardens that widen outwards."""

    def __init__(self, plan: TownPlan, ease: float, rng: Random) -> None:
        self.plan, self._ease, self._rng = plan, ease, rng
        ways, squares = plan.ways(), plan.open_places
        streets = (ways > 0) | squares
        self._closed = streets | ~plan.room | grown(plan.river, 2) | grown(plan.lines == Way.BRIDGE, 4)
        self._built, self._gardens = np.zeros(plan.area, bool), np.zeros(plan.area, bool)
        brink = np.pad(np.zeros(np.subtract(plan.area, 2), bool), 1, constant_values=True)
        self._far = distance_from(plan.area, plan.centre) + 2.5 * (_BRINK - distance_to(brink)).clip(0)
        pull = np.where(
            squares, _SQUARES_PULL, np.array([_PULL.get(Way(n), 0) if n else 0 for n in range(6)])[ways]
        )
        pull[plan.squares[0].rect.slices] *= 2
        sound = plan.reachable(streets)
        self._exits = {side: self._facing(side, sound, pull) for side in SIDES}

    def _facing(self, side: Side, streets: Mask, pull: Heights) -> tuple[Heights, Heights, Heights, Heights]:
        """The columns from which a street lies straight ahead: x, z, how far it is, and its pull."""
        gaps, pulls = np.full(self.plan.area, -1), np.zeros(self.plan.area, int)
        clear, room = ~neighbour(self._closed, OPPOSITE[side], True), ~self._closed
        for gap in range(_SETBACK + 1):
            met = clear & streets
            gaps[met], pulls[met] = gap, pull[met]
            clear &= room
            streets, pull, room = (neighbour(grid, side) for grid in (streets, pull, room))
        x, z = np.nonzero((gaps >= 0) & (self.plan.levels % 2 == 0))
        return x, z, gaps[x, z], pulls[x, z]

    def seat(
        self, name: str, turns: Sequence[Terraced], outness: float, head_of: Square | None = None
    ) -> Lot | None:
        """The best place that is left. A landmark looks for the middle of a square's side."""
        built = _Counts(self._built)
        for barred in self._closed | self._gardens, self._closed:
            free = _Counts(barred | self._built)
            offers = [self._offer(turn, free, built, head_of) for turn in turns]
            price, column, gap, number = min((*offer, number) for number, offer in enumerate(offers))
            if np.isfinite(price):
                return self._take(name, turns[number], column, gap, outness)
        return None

    def _offer(
        self, house: Terraced, free: _Counts, built: _Counts, head_of: Square | None
    ) -> tuple[float, Column, int]:
        front, rect, levels = (
            house.facing,
            house.rect.shifted(-house.gate[0], -house.gate[1]),
            self.plan.levels,
        )
        x, z, gaps, pulls = self._exits[front]
        fits, (dx, _, dz) = free.clear(rect, x, z), STEP[front]
        for step in range(_SETBACK):
            fits &= ~self._built[x + dx * np.minimum(step, gaps), z + dz * np.minimum(step, gaps)]
        if not fits.any():
            return np.inf, (0, 0), 0
        x, z, gaps, pulls = x[fits], z[fits], gaps[fits], pulls[fits]
        corners = [levels[x + u, z + w] for u in (rect.x0, rect.x1) for w in (rect.z0, rect.z1)]
        price: Field = 4.0 * gaps + 0.6 * np.abs(corners - levels[x, z]).max(axis=0) ** 1.5
        if head_of:
            head = column_at(
                front, position_along(front, head_of.rect.center), head_of.rect.edge(OPPOSITE[front])
            )
            price += 2 * np.hypot(x - head[0], z - head[1]) + {"south": 0, "east": 10}.get(front, 20)
        else:
            price += self._far[x, z] - pulls
            for flank in turned(front, 1), turned(front, -1):
                price -= _NEIGHBOURS_PULL * ~built.clear(rect.grown(1, [flank]), x, z)
                price -= _NEIGHBOURS_PULL * 0.6 * ~free.clear(rect.grown(1, [flank]), x, z)
        best = int(price.round(4).argmin())
        return round(float(price[best]), 4), (int(x[best]), int(z[best])), int(gaps[best])

    def _take(self, name: str, house: Terraced, column: Column, gap: int, outness: float) -> Lot:
        corner, front = (column[0] - house.gate[0], column[1] - house.gate[1]), house.facing
        rect, path = house.rect.shifted(*corner), [ahead(column, front, step) for step in range(gap + 1)]
        self._built[rect.slices] = True
        self._closed[tuple(np.transpose(path))] = True
        beside = int(self._ease * max(outness - 0.35, 0) * self._rng.uniform(4, 10))
        behind = int(self._ease * (2 + 6 * outness))
        garden = rect.grown(beside, [turned(front, 1), turned(front, -1)]).grown(behind, [OPPOSITE[front]])
        self._gardens[garden.slices] = True
        return Lot(Plot(name, house, corner, floor_y(int(self.plan.levels[column]))), rect, path, outness)


def turnings(house: House) -> list[Terraced]:
    """Facing each of SIDES. The air beside its foundations is left out, or it would dig a trench."""
    build = house.build
    assert build.untouched is not None
    untouched = build.untouched.copy()
    untouched[:, : house.grade + 1] |= ~house.standing[1:-1, None, 1:-1]
    house = House(replace(build, untouched=untouched))
    return [Terraced(house.turned_to(side).build) for side in SIDES]


def share_out(
    plan: TownPlan, houses: Sequence[Sequence[Terraced]], landmarks: int, ease: float, rng: Random
) -> list[Lot]:
    """Leaves out the houses that have no place. The first `landmarks` each head a square."""
    frontage, lots = Frontage(plan, ease, rng), []
    heads = [square for square in plan.squares if square.kind != "green"][:landmarks]
    for number, house in enumerate(houses):
        head = heads[number] if number < len(heads) else None
        name = f"{number + 1} {house[0].build.name}"
        if (lot := frontage.seat(name, house, number / len(houses), head)) is not None:
            lots.append(lot)
    return lots
