"""A town's streets on a bare plain: avenues that wheel off the market, and blocks between them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import tau
from random import Random

import numpy as np

from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, Column, turned
from hearthwright.geometry.masks import Field
from hearthwright.geometry.rect import Rect, column_at, outward
from hearthwright.settlement.district.plan import Way
from hearthwright.settlement.lanes.lines import joined_up

_OVERSHOOT = 3
"""So that a street still meets the next after both are bent. Loose ends are trimmed later."""

_Stretch = tuple[Way, Column, Column]


@dataclass(frozen=True)
class Grain:
    pitch: int
    """From street to street: two houses back to back, and their yards."""
    ease: float
    """From 0, for long blocks and nearly straight streets, which hold most, to 1."""
    avenues: int


def street_pattern(ring: Rect, area: Column, grain: Grain, rng: Random) -> Iterator[tuple[Way, list[Column]]]:
    """Lines, some of which run off the land. `ring` is the street round the market."""
    bend = _Bend(ring, grain.ease, rng)
    for way, start, end in _straight(ring, Rect(0, 0, area[0] - 1, area[1] - 1), grain, rng):
        length = abs(end[0] - start[0]) + abs(end[1] - start[1])
        shares = np.linspace(-_OVERSHOOT / length, 1 + _OVERSHOOT / length, length // 4 + 2)
        points = bend(np.add(start, shares[:, None] * np.subtract(end, start)))
        yield way, joined_up([(x, z) for x, z in np.rint(points).astype(int).tolist()])


def _straight(ring: Rect, whole: Rect, grain: Grain, rng: Random) -> Iterator[_Stretch]:
    """Each side of the market runs on as a road, which leaves four quarters like the sails of a mill."""
    hand, first = rng.choice((1, -1)), rng.randrange(4)
    grand = [SIDES[(first + step) % 4] for step in (0, 2, 1, 3)[: grain.avenues]]
    for side in SIDES:
        onward = turned(side, hand)
        across = _rows(ring.edge(side), whole.edge(side), outward(side), grain.pitch)
        along = _rows(ring.edge(OPPOSITE[onward]), whole.edge(onward), outward(onward), grain.pitch)
        xs, zs = (along, across) if AXIS[side] == "z" else (across, along)
        road = column_at(side, along[0], across[0]), column_at(side, along[-1], across[0])
        yield Way.AVENUE if side in grand else Way.STREET, *road
        yield from _divided(xs, zs, grain, rng)


def _rows(start: int, edge: int, step: int, pitch: int) -> list[int]:
    """Where streets may run, from the market outwards. The last is beyond the land's edge."""
    inner = range(start + step * (pitch + 3), edge - step * pitch // 3, step * pitch)
    return [start, *inner, edge + step * 24]


def _divided(xs: list[int], zs: list[int], grain: Grain, rng: Random) -> Iterator[_Stretch]:
    """A cut that passes whole blocks is a street. The last cuts, between two blocks, are alleys."""
    wide, deep = len(xs) - 1, len(zs) - 1
    if wide * deep <= (2 if grain.ease or min(wide, deep) > 1 else 3):
        return
    way = Way.STREET if wide * deep > 4 else Way.ALLEY
    if deep == 1 or (wide > 1 and rng.random() < wide**2 / (wide**2 + deep**2)):
        at = rng.randrange(1, wide)
        yield way, (xs[at], zs[0]), (xs[at], zs[-1])
        parts = (xs[: at + 1], zs), (xs[at:], zs)
    else:
        at = rng.randrange(1, deep)
        yield way, (xs[0], zs[at]), (xs[-1], zs[at])
        parts = (xs, zs[: at + 1]), (xs, zs[at:])
    for part in parts:
        yield from _divided(*part, grain, rng)


class _Bend:
    """Rounds the rings and makes every street wander, but leaves the market square."""

    def __init__(self, ring: Rect, ease: float, rng: Random) -> None:
        self._rounding = 0.22 * ease
        self._centre, self._half = np.array(ring.center), np.array([ring.width, ring.depth]) / 2
        self._waves = [
            (rng.uniform(0.8, 1.2) * length, sway, np.array([rng.uniform(0, tau), rng.uniform(0, tau)]))
            for length, sway in ((170, 3.5 + 2.5 * ease), (70, 0.5 + 1.2 * ease))
        ]

    def __call__(self, points: Field) -> Field:
        out = points - self._centre
        squareness = np.abs(out).max(axis=1) / np.maximum(np.hypot(*out.T), 1)
        shift = out * (squareness[:, None] ** self._rounding - 1)
        for length, sway, phases in self._waves:
            turns = (out[:, ::-1] + 0.1 * out) * tau / length
            shift += sway * (np.sin(turns + phases) - np.sin(phases) / 2)
        beyond = (np.abs(out) - self._half).max(axis=1)
        return np.asarray(points + shift * np.clip((beyond - 4) / 60, 0, 1)[:, None])
