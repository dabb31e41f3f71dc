"""Fits the pattern of streets to the land: the market's place, quays, bridges and the lesser squares."""

from __future__ import annotations

from itertools import cycle
from math import dist, pi, sqrt

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.measures import around, distance_from
from hearthwright.blocks.sides import SIDES, Column, ahead
from hearthwright.geometry.masks import Field, Mask, columns_of, grown, outline_mask, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.country import Country
from hearthwright.settlement.district.levels import Grading
from hearthwright.settlement.district.network import drop_stubs, mend
from hearthwright.settlement.district.pattern import Grain, street_pattern
from hearthwright.settlement.district.plan import Square, TownPlan, Way
from hearthwright.settlement.measures import cheapest, distance_to

_POND = 120
"""Water of fewer columns is only something to go round."""
_QUAY_LINE = 2.5
_ONE_ROW = 19
"""A street that runs beside a river nearer than this would leave no room for houses."""
_LONGEST_BRIDGE, _BETWEEN_BRIDGES = 40, 34
_LESSER_SQUARE = 8
"""Half of its side."""


def draft(
    country: Country, allowed: Mask, count: int, grain: Grain, *, give: int, attempt: int
) -> TownPlan | None:
    """None if there is no place for a market. `give` is the most that the land is cut or filled."""
    rng, wet = country.random(f"district/draft/{attempt}"), allowed & (country.water > 0)
    grading, dry = Grading(country, allowed), allowed & ~wet
    waters = ndimage.label(wet)[0]
    river = wet & (np.bincount(waters.ravel())[waters] >= _POND)
    room = dry & (np.abs(grading.levels // 2 - 1 - country.heights) <= give)
    half = 12 + min(count // 20, 4)
    market = _market(country, room, river, (half + rng.randint(1, 3), half - 1), attempt)
    if market is None:
        return None
    squares = [Square("market", market, grading.flatten(market) or 0)]
    lines = np.zeros(country.area, int)
    plan = TownPlan(room=room, river=river, levels=grading.levels, squares=squares, lines=lines)

    from_water = distance_to(river)
    shore = from_water <= _QUAY_LINE
    passable = shrunk(room | river) & ~shore
    inland = np.gradient(ndimage.gaussian_filter(from_water, 4))
    pattern = street_pattern(squares[0].island.grown(1), country.area, grain, rng)
    for way, line in sorted(pattern, key=lambda each: each[0]):
        points = np.array(line)
        onward = np.gradient(ndimage.gaussian_filter1d(points.astype(float), 4, axis=0), axis=0)
        inside = ((points >= 0) & (points < country.area)).all(axis=1)
        at, onward = tuple(points[inside].T), onward[inside]
        alongside = np.abs(onward[:, 0] * inland[0][at] + onward[:, 1] * inland[1][at]) < 0.4
        wanted = passable[at] & ~(alongside & (from_water[at] < _ONE_ROW) & (way != Way.AVENUE))
        lines[at] = np.where(wanted, way, lines[at])
    quays = grown(shore) & passable
    arrivals = sorted(columns_of(quays & (lines > 0)), key=lambda at: (-lines[at], dist(at, plan.centre)))
    lines[quays] = Way.QUAY
    _ring(plan, squares[0])
    for arrival in arrivals:
        _bridge(plan, arrival, allowed & (room | wet))
    mend(plan, passable)
    drop_stubs(plan)
    _lesser_squares(plan, grading, count, country.noise(f"district/squares/{attempt}", 9))
    plan.levels = grading.levels
    return plan


def _market(country: Country, room: Mask, river: Mask, half: Column, attempt: int) -> Rect | None:
    """In the midst of the usable land, with room for houses all round if that can be had."""
    fits = ndimage.minimum_filter(
        room & ~grown(river, 4), (2 * half[0] + 1, 2 * half[1] + 1), mode="constant"
    )
    if not fits.any():
        return None
    middle = np.argwhere(room).mean(axis=0)
    cost = distance_from(country.area, (middle[0], middle[1]))
    cost -= 160 * ndimage.uniform_filter(room.astype(float), 2 * half[0] + 40, mode="constant")
    cost += (4 + 6 * attempt) * country.noise(f"district/market/{attempt}", 14)
    x, z = cheapest(cost, fits)
    return Rect(x - half[0], z - half[1], x + half[0], z + half[1])


def _ring(plan: TownPlan, square: Square) -> None:
    plan.lines[square.island.grown(1).slices] = Way.ALLEY
    plan.lines[square.island.slices] = 0


def _bridge(plan: TownPlan, arrival: Column, usable: Mask) -> None:
    """Straight from quay to quay, where the water is narrowest near the place that a street arrives."""
    if any(dist(arrival, column) < _BETWEEN_BRIDGES for line in plan.bridges for column in line):
        return
    quays, found = plan.lines == Way.QUAY, []
    within, clear = Rect(0, 0, plan.area[0] - 1, plan.area[1] - 1).grown(-4), shrunk(usable, 3)
    for start in columns_of(quays & (distance_from(plan.area, arrival) < 9)):
        for side in SIDES:
            line = [start]
            while (at := ahead(line[-1], side)) in within and clear[at] and len(line) < _LONGEST_BRIDGE:
                line.append(at)
                if quays[at]:
                    wet = plan.river[tuple(np.transpose(line))]
                    if wet.sum() > 1 and np.count_nonzero(np.diff(wet)) == 2:
                        found.append((len(line) + 0.7 * dist(start, arrival), line))
                    break
    if found:
        plan.bridges.append(line := min(found)[1])
        plan.lines[tuple(np.transpose(line[1:-1]))] = Way.BRIDGE


def _lesser_squares(plan: TownPlan, grading: Grading, count: int, noise: Field) -> None:
    """At crossings, about two thirds of the way out."""
    lines, side = plan.lines > 0, 2 * _LESSER_SQUARE + 1
    places = lines & (around(lines.astype(int), 0).sum(axis=0) > 2) & (plan.lines != Way.AVENUE)
    places &= ndimage.minimum_filter(plan.room & ~grown(plan.river, 5), side + 4, mode="constant")
    out = distance_from(plan.area, plan.centre)
    cost = np.abs(out - 0.6 * sqrt(300 * count / pi)) + 20 * noise
    places &= out > 42
    for kind, _ in zip(
        cycle(("square", "green", "green", "square")), range(min(count // 24, 4)), strict=False
    ):
        if not places.any():
            return
        centre = cheapest(cost, places)
        rect = Rect(*centre, *centre).grown(_LESSER_SQUARE)
        if (level := grading.flatten(rect)) is not None:
            plan.squares.append(Square(kind, rect, level))
            _ring(plan, plan.squares[-1])
        places &= ~outline_mask(plan.area, rect.grown(40), "round")
