"""The green, and the lanes that lead out from it."""

from __future__ import annotations

from dataclasses import dataclass
from math import pi, tau

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.measures import distance_from
from hearthwright.blocks.sides import SIDES, Cell
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Field, Mask, grown, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.measures import cheapest, distance_to
from hearthwright.settlement.village.seating import Footprint, covered, seats
from hearthwright.settlement.works.props import drawn
from hearthwright.settlement.works.worksite import Worksite

_BRIDGED = 0.75
"""How often a village by a river sends a lane across it."""


@dataclass(frozen=True, eq=False)
class Green:
    lawn: Mask
    """The grass within the ring that is still clear."""
    ring: Mask
    bell: Cell
    """A player's place before the bell."""


def steepness(site: Worksite) -> Field:
    return np.asarray(
        np.hypot(*np.gradient(ndimage.gaussian_filter(site.country.surface.astype(float), 1.5)))
    )


def lay_out_green(site: Worksite, radius: int, *, reach: float, shore: bool, attempt: int) -> Green | None:
    """Where there is most gentle ground within `reach`, and water near by."""
    country, rng, free = site.country, site.random(f"green/{attempt}"), site.free(2)
    gentle = free * np.clip(1.2 - 1.6 * steepness(site), 0, 1)
    cost = -45 * ndimage.uniform_filter(gentle, int(1.5 * reach), mode="constant")
    middle = np.argwhere(site.allowed).mean(axis=0).tolist()
    cost += 34 * (distance_from(country.area, middle) / max(country.area) * 2) ** 2
    if site.wet.any():
        cost += (0.9 if shore else 0.2) * np.abs(distance_to(site.wet) - radius - 5).clip(
            0, 200 if shore else 25
        )
    cost += (1.5 + 3 * attempt) * country.noise(f"village/green/{attempt}", 12)

    side, half = rng.choice(SIDES), (radius, max(round(0.8 * radius), 6))
    x, z = np.indices((2 * radius + 1,) * 2) - radius
    u, w = (x, z) if side in ("north", "south") else (z, x)
    wobble = 0.05 * np.cos(3 * np.arctan2(w, u) + rng.uniform(0, tau))
    shape = np.abs(u / (half[0] + 0.4)) ** 2.5 + np.abs(w / (half[1] + 0.4)) ** 2.5 < 1 + wobble
    seat = next(seats(site, [Footprint(shape, (0, 0), side)], cost, free, give=4, fronting=False), None)
    if seat is None:
        return None
    site.centre = seat.corner[0] + radius, seat.corner[1] + radius
    frame, whole = Frame((site.centre[0], seat.level, site.centre[1]), side), np.zeros(country.area, bool)
    whole[Rect(*site.centre, *site.centre).grown(radius).slices] = shape
    ring = whole & ~shrunk(shrunk(whole), corners=False)
    walk = whole & covered(country.area, frame, Rect(0, -radius, 0, radius))
    site.lanes.open(ring | walk, seat.level + 1, paving="stone" if radius > 8 else None)
    country.grade(whole, seat.level)

    lawn, places = whole & ~ring & ~walk, {}
    for kind, at, facing in ("well", (-3, 0, 0), "east"), ("bell", (2, 0, 0), "west"):
        sketch, own = drawn(site, kind), Frame(frame.cell(*at), frame.side(facing))  # type: ignore[arg-type]
        site.order(kind, sketch, own, joined=True)
        lawn &= ~covered(country.area, own, sketch.rect)
        places[kind] = own.cell(*(sketch.door or (0, 1, 0)))
    return Green(lawn, ring, places["bell"])


def lead_out(site: Worksite, green: Green, count: int, reach: float) -> None:
    """Lanes to the edge of the village in different directions, where the going is easiest."""
    country, rng = site.country, site.random("lanes")
    x, z = np.indices(country.area)
    bearing = np.arctan2(z - site.centre[1], x - site.centre[0])
    far, steep = distance_from(country.area, site.centre), steepness(site)
    land = site.free(3) & (far > 14)
    edge = land & grown(~site.allowed | ~country.plot, 2)
    banks = ndimage.label(~site.wet)[0]
    over = (banks != banks[site.centre]) & (np.bincount(banks.ravel())[banks] > 500)
    inland, taken = distance_to(site.wet), list[float]()
    for number in range(count):
        # The first two are a road that passes through. Others end among the houses.
        ends = edge if number < 2 and edge.any() else land & (np.abs(far - 0.85 * reach) < 2)
        cost = 8 * ndimage.uniform_filter(steep, 9) + 3 * country.noise(f"village/lanes/{number}", 16)
        cost += 0.3 * np.abs(country.heights - country.heights[site.centre]) + 0.1 * np.abs(far - 1.2 * reach)
        cost += over * (-15 - inland.clip(0, 35) if number == 0 and rng.random() < _BRIDGED else 30)
        for other in taken:
            apart = np.abs((bearing - other + pi) % tau - pi)
            cost += 40 * np.maximum((2.1 if number < 2 else 1.5) - apart, 0)
        for _ in range(3):
            if not ends.any():
                break
            end = cheapest(cost, ends)
            start = cheapest(distance_from(country.area, end), green.ring)
            if site.lanes.connect(start, end, width=3 if number < 2 else 2):
                taken.append(float(bearing[end]))
                break
            ends = ends & (distance_from(country.area, end) > 12)
