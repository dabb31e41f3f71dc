"""Where each halt stands: at its site, on the lattice, along the way from the last to the next."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import dist

import numpy as np

from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, Column, Side
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, grown
from hearthwright.geometry.rect import Rect
from hearthwright.model.errors import DesignError
from hearthwright.settlement.country import Country
from hearthwright.settlement.transit.alignment import STRIDE, Pose
from hearthwright.settlement.transit.spec import Stop

LEAST_APART = 24
MOST_SHIFT = 12
"""How far a halt may stand from stated coordinates, where water, an obstacle or the edge is in its way."""


@dataclass(frozen=True)
class Halt:
    name: str
    frame: Frame
    """Its origin is over the floor in the middle of the way, and it faces the shelter."""
    onward: Side

    @property
    def yard(self) -> Rect:
        return Rect.around([self.frame.column(-6, -3), self.frame.column(6, 8)])

    def gate(self, *, leaving: bool) -> Pose:
        """Where the open line starts or ends."""
        (x, y, z), (dx, _, dz) = self.frame.origin, STEP[self.onward if leaving else OPPOSITE[self.onward]]
        return Pose((x + STRIDE * dx, y - 1, z + STRIDE * dz), 2 * SIDES.index(self.onward))


def refused(message: str, remedy: str) -> DesignError:
    return DesignError(message, fields=["Route/sites"], remedy=remedy)


def check_stated(stops: Sequence[Stop], area: Column) -> None:
    placed = [(stop.name, stop.at) for stop in stops if stop.at]
    for number, (name, at) in enumerate(placed):
        if not (0 <= at[0] < area[0] and 0 <= at[1] < area[1]):
            raise refused(
                f"{name} at {at} is off the land, which is {area[0]} by {area[1]}.",
                "Count x and z from the land's north-west corner, or make the land larger.",
            )
        for other, there in placed[:number]:
            if dist(at, there) < LEAST_APART:
                raise refused(f"{other} and {name} are too close.", f"Keep sites {LEAST_APART} blocks apart.")


def site_halts(country: Country, stops: Sequence[Stop], attempt: int) -> list[Halt]:
    """Each further `attempt` chooses differently."""
    aims = _aims(country, stops, attempt)
    used, halts = grown(country.obstacles), dict[int, Halt]()
    for number in sorted(range(len(stops)), key=lambda number: stops[number].at is None):
        before, after = aims[max(number - 1, 0)], aims[min(number + 1, len(stops) - 1)]
        bearing = np.subtract(after, before) / max(dist(after, before), 1)
        gates = [way for way, there in ((-1, number > 0), (1, number < len(stops) - 1)) if there]
        halt = _best_halt(country, stops[number], aims[number], bearing.tolist(), gates, used, attempt)
        used[(halt.yard.grown(6).overlap(_whole(country)) or halt.yard).slices] = True
        halts[number], aims[number] = halt, halt.frame.column(0, 0)
    return [halts[number] for number in range(len(stops))]


def _whole(country: Country) -> Rect:
    return Rect(0, 0, country.area[0] - 1, country.area[1] - 1)


def _aims(country: Country, stops: Sequence[Stop], attempt: int) -> list[Column]:
    """Sites with no coordinates go round the land, starting where there is most to cross between them."""
    middle, rng = np.array(country.area) / 2, country.random(f"route/sites/{attempt}")

    def ring(start: float) -> list[Column]:
        angles = start + 2 * np.pi * np.arange(len(stops)) / len(stops)
        rays = np.stack([np.cos(angles), np.sin(angles)], axis=1)
        points = middle + (middle - 17).clip(4) * rays / np.linalg.norm(rays, 4, axis=1, keepdims=True)
        return [stop.at or (int(x), int(z)) for stop, (x, z) in zip(stops, points, strict=True)]

    def appeal(aims: list[Column]) -> float:
        total = rng.uniform(0, 4 + 20 * attempt) - 40.0 * sum(bool(country.water[aim]) for aim in aims)
        for a, b in pairwise(aims):
            along = tuple(np.linspace(a, b, 40).astype(int).T)
            ground = country.surface[along]
            relief = ground - np.linspace(ground[0], ground[-1], 40)
            total += min(relief.max(), 12) + 1.5 * min(-relief.min(), 12) + 12 * country.water[along].any()
            total += 0.3 * dist(a, b) - 0.8 * abs(ground[0] - ground[-1])
        return float(total)

    return max((ring(start) for start in np.linspace(0, 2 * np.pi, 24, endpoint=False)), key=appeal)


def _best_halt(
    country: Country,
    stop: Stop,
    aim: Column,
    bearing: list[float],
    gates: list[int],
    used: Mask,
    attempt: int,
) -> Halt:
    rng, found = country.random(f"route/halt/{stop.name}/{attempt}"), []
    nodes = list(product(*(range(0, extent, STRIDE) for extent in country.area)))
    inside = _whole(country).grown(-1)
    for reach in (MOST_SHIFT,) if stop.at else (16, 40, np.inf):
        for (x, z), onward, hand in product((n for n in nodes if dist(n, aim) <= reach), range(4), (1, -1)):
            out, (dx, _, dz) = SIDES[(onward + hand) % 4], STEP[SIDES[onward]]
            yard = Halt(stop.name, Frame((x, 0, z), out), SIDES[onward]).yard
            exits = [(x + 14 * way * dx, z + 14 * way * dz) for way in gates]
            if yard.overlap(inside) != yard or not all(column in inside for column in exits):
                continue
            wet, ground = country.water[yard.slices] > 0, country.surface[yard.slices]
            if used[yard.slices].any() or (wet.any() and not stop.at and reach < np.inf):
                continue
            shore = yard.grown(7).overlap(inside) or yard
            flood = np.where(country.water[shore.slices] > 0, country.surface[shore.slices] + 2, 0).max()
            y = int(max(round(ground.mean()), flood))
            cost = 2 * np.abs(ground - y).mean() - 4 * (dx * bearing[0] + dz * bearing[1])
            cost += (2 if stop.at else 0.12) * dist((x, z), aim) + 12 * (~country.plot[yard.slices]).mean()
            cost += 12 * wet.any() + 30 * wet.mean()
            cost += 1.5 * (out in ("south", "east")) + rng.uniform(0, 0.2 + 6 * attempt)
            found.append((cost, Halt(stop.name, Frame((x, y + 1, z), out), SIDES[onward])))
        if found:
            return min(found, key=lambda each: each[0])[1]
    where = f"within {MOST_SHIFT} blocks of {stop.at}" if stop.at else "on this land"
    raise refused(
        f"There is no room for {stop.name} {where}.",
        "Move the site away from the edge, obstacles and other sites, or give more land.",
    )
