"""The works of a fishing village: jetties with their boats, and gear along the shore."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.features.sketch import Sketch, through
from hearthwright.architecture.site.measures import distance_from
from hearthwright.blocks.sides import SIDES
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, grown, shrunk
from hearthwright.settlement.measures import cheapest, distance_to
from hearthwright.settlement.village.seating import covered, footprints, joined, settle, sums_under
from hearthwright.settlement.works.props import drawn
from hearthwright.settlement.works.worksite import Worksite

_BEACHED = 2
"""So many rows at the landward end may lie over the bank."""
_GEAR = ("fish_rack", "barrels", "upturned_boat", "fish_rack", "barrels")


def plan_jetties(site: Worksite, count: int) -> Mask:
    """Returns their columns. Narrow water gets a staging without a boat."""
    berths = np.zeros(site.country.area, bool)
    for number in range(count):
        sizes = (3 - (number > 0), (15, 9, 12)[number % 3]), (2, 7)
        for sketch in *(drawn(site, "jetty", size) for size in sizes), _staging(site):
            if (mask := _moor(site, sketch, berths)) is not None:
                berths |= mask
                break
    return berths


def _staging(site: Worksite) -> Sketch:
    s = site.sketch("jetty")
    s.put(through(-1, 1), 1, through(-3, 0), "boards.top")
    s.stack((-1, 1), -3, "log log")
    s.footings |= {(u, 1, -3): "log" for u in (-1, 1)}
    s.put(-1, 3, -3, "lantern")
    s.put(1, 2, -2, "crate")
    s.door = 0, 2, 0
    s.access.append((0, 2, -3))
    s.vital.append("barrel")
    return s


def _moor(site: Worksite, sketch: Sketch, berths: Mask) -> Mask | None:
    country, wet = site.country, site.wet
    assert sketch.door is not None
    blocked = ~site.allowed | country.taken | grown(berths, 5) | grown(site.lanes.decks, 2)
    layers = np.stack([blocked, wet, country.surface, country.surface**2]).astype(float)
    far, found = distance_from(country.area, site.centre), []
    for side, each, rect in zip(SIDES, *footprints(sketch), strict=True):
        if rect.width > country.area[0] or rect.depth > country.area[1]:
            continue
        origin = Frame((-rect.x0, 0, -rect.z0), side)
        afloat = covered((rect.width, rect.depth), origin, sketch.rect.with_edge("south", -_BEACHED))
        count, (_, water, total, squares) = afloat.sum(), sums_under(layers, afloat)
        fits = (sums_under(layers[0], each.mask) == 0) & (water == count) & (squares * count == total**2)
        x, z = np.nonzero(fits)
        level, (dx, dz) = (total[x, z] // count).astype(int), origin.column(sketch.door[0], 1)
        ashore = (x + dx).clip(0, country.area[0] - 1), (z + dz).clip(0, country.area[1] - 1)
        cost = far[ashore] + 4 * np.abs(country.heights[ashore] - level - 1)
        rows = zip(cost.round(4).tolist(), x.tolist(), z.tolist(), level.tolist(), ~wet[ashore], strict=True)
        found += [(price, (u - rect.x0, y, w - rect.z0), side) for price, u, w, y, dry in rows if dry]
    for _, cell, side in sorted(found)[:24:3]:
        frame = Frame(cell, side)
        mask = covered(country.area, frame, sketch.rect)
        if joined(site, mask, frame.cell(*sketch.door)):
            if (bank := mask & ~wet).any():
                country.grade(bank, cell[1])
            site.order("jetty", sketch, frame, joined=True)
            return mask
    return None


def strew_gear(site: Worksite, berths: Mask, count: int) -> None:
    cost = 0.3 * distance_to(berths) + 0.5 * distance_to(site.wet)
    room = site.free() & (distance_to(berths) < 24)
    for number in range(count):
        kind = _GEAR[number % len(_GEAR)]
        if (mask := settle(site, kind, drawn(site, kind), cost, room, give=1.2)) is not None:
            room &= ~grown(mask, 2)


def anchor_boats(site: Worksite, berths: Mask, count: int) -> None:
    """In open water off the jetties, at least two deep."""
    country, rng = site.country, site.random("anchorage")
    open_water = shrunk(site.wet & site.allowed & ~country.taken, 6) & (country.water > 1)
    open_water &= ndimage.minimum_filter(country.surface, 13) == country.surface
    for number in range(count):
        off = np.abs(distance_to(berths) - 11) + 12 * country.noise(f"village/anchorage/{number}", 8)
        if not open_water.any():
            return
        x, z = cheapest(off, open_water)
        sketch, frame = drawn(site, "boat"), Frame((x, int(country.surface[x, z]), z), rng.choice(SIDES))
        site.order("boat", sketch, frame, joined=False)
        country.taken |= covered(country.area, frame, sketch.rect)
        open_water &= distance_from(country.area, (x, z)) > 13
