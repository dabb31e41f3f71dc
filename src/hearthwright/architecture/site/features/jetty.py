"""A jetty on piles, with a boat moored beside it."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.site.features.feature import SiteFeature, Sizes
from hearthwright.architecture.site.features.placement import (
    approach_mask,
    best_of,
    edge_mask,
    foot_of_way,
    house_mask,
    in_world,
    lanes,
    middle_of,
    offsets,
    rect_mask,
    sides_of,
    summed,
)
from hearthwright.architecture.site.features.sketch import Sketch, through
from hearthwright.architecture.site.measures import Field, distance, distance_from
from hearthwright.blocks.sides import SIDES, Side, turned
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import grown
from hearthwright.geometry.noise import smooth_noise
from hearthwright.geometry.rect import Rect

_BEACHED_ROWS = 2
"""So many rows at the landward end may lie over the bank."""


def _rowing_boat(s: Sketch, u: int, bow: int) -> None:
    _hull(s, u, bow)
    s.put(u, 1, bow + 3, "wood.lid")
    s.put(u, 1, bow + 1, "cloth.carpet")


def _hull(s: Sketch, u: int, bow: int) -> None:
    sides = through(bow + 1, bow + 4)
    s.put(u, 0, sides, "stripped_oak_wood")
    s.put(u - 1, 0, sides, "timber.corbel>")
    s.put(u + 1, 0, sides, "timber.corbel<")
    s.put((u - 1, u + 1), 1, sides, "timber.slab")
    s.stack(u, bow, "timber.corbel timber", y=0)
    s.stack(u, bow - 1, "timber.corbel lantern")
    s.stack(u, bow + 5, "timber.corbel^ timber.stairs", y=0)


def _fishing_boat(s: Sketch, u: int, bow: int) -> None:
    _hull(s, u, bow)
    s.put(u, 1, bow + 4, "crate")
    s.put(u, 1, bow + 1, "dried_kelp_block")


def _sailing_boat(s: Sketch, u: int, bow: int) -> None:
    _hull(s, u, bow)
    s.put(u, through(1, 6), bow + 1, "wood.fence")
    s.put(u, 2, through(bow + 2, bow + 4), "wood.fence")
    for y, reach, word in (3, 4, "white_wool"), (4, 3, "cloth"), (5, 2, "white_wool"):
        s.put(u, y, through(bow + 2, bow + reach), word)


class Jetty(SiteFeature):
    """Drawn with y = 0 at the water's surface. Its front is the landward end, at w = 0."""

    widths, depths = Sizes(1, 5, (2,)), Sizes(4, 16, (6, 7))

    def draw(self, s: Sketch) -> None:
        deck, end = range(s.width), 1 - s.depth
        s.put(deck, 1, through(end, 0), "wood.top")
        for w in range(end, 0, 3):
            s.put(deck, 1, w, "peeled-")
            s.stack((-1, s.width), w, "log log" if w == end else "log wood.fence")
            s.footings |= {(u, 1, w): "log" for u in (-1, s.width)}
        s.stack(-1, end, "wood.fence lantern", y=3)
        s.put(-1, 1, (end + 1, end + 2), "wood.top")
        s.stack(-1, end + 1, "crate", y=2)
        s.stack(-1, end + 2, s.rng.choice(("cask>", "dried_kelp_block")), y=2)
        boat = s.rng.choice((_rowing_boat, _fishing_boat, _sailing_boat, _sailing_boat))
        boat(s, s.width + 3, min(end, -7))
        s.door = s.width // 2, 2, 0
        s.access.append((s.width // 2, 2, end))
        s.vital.append("barrel")

    def settle(self, plan: Plan, side: Side | None) -> Frame:
        land, sketch = self.land, self.sketch
        costs = self._costs(plan, side)
        sketch.mirror()  # the boat may fit, or show, better on the other hand
        others = self._costs(plan, side)
        if min(cost.min() for cost in others.values()) < min(cost.min() for cost in costs.values()):
            costs = others
        else:
            sketch.mirror()
        if not (best := best_of(costs)):
            raise self.no_room(side)
        (x, z), out = best
        afloat = Frame((x, 0, z), out).column(0, -_BEACHED_ROWS)
        frame = Frame((x, int(land.heights[afloat] + land.water[afloat]), z), out)
        where = rect_mask(plan, in_world(frame, sketch.rect))
        land.heights[where & (land.water == 0)] = frame.origin[1]
        plan.taken |= where
        return frame

    def _costs(self, plan: Plan, side: Side | None) -> dict[Side, Field]:
        land, rect = self.land, self.sketch.rect
        wet, surface = land.water > 0, land.heights + land.water
        blocked = house_mask(plan) | grown(plan.taken) | grown(lanes(plan, land)) | edge_mask(plan)
        door = self.sketch.door[0] if self.sketch.door else 0
        # Beside a house that stands in water, it may branch off the boardwalk instead of the bank.
        offshore = bool(wet[plan.footprint].any())
        far = distance(plan.footprint, 40)
        far += distance_from(plan.area, foot_of_way(plan, land)) * (1 if offshore else 0.4)
        far += 3 * smooth_noise(
            plan.dice.generator(f"site/{self.name}/place/{plan.dice.tries}"), plan.area, 4
        )
        berth = 8 * approach_mask(plan, 2) - distance(~wet, 8)

        costs: dict[Side, Field] = {}
        for out in SIDES:
            box, step = offsets(out, rect), offsets(out, Rect(door, 1, door, 2))
            afloat = offsets(out, rect.with_edge("south", -_BEACHED_ROWS))
            count = afloat.width * afloat.depth
            fits = (summed(blocked, box) == 0) & (summed(wet, afloat) == count)
            fits &= summed(surface**2, afloat) * count == summed(surface, afloat) ** 2  # one level
            fits &= (summed(plan.taken | plan.footprint, step) == 0) & (offshore | (summed(wet, step) == 0))
            if side:
                fits &= sides_of(plan, middle_of(box)) == SIDES.index(side)
            cost = far + summed(berth, afloat) / count
            cost += np.abs(summed(surface, step) / 2 - summed(surface, afloat) / count)
            cost += 1.5 * summed(~wet, offsets(out, Rect(door, -1, door, 0)))
            # Seen from the front, the boat should lie beyond the deck and not hide it.
            moored = turned(out, -1 if rect.x0 + rect.x1 > 0 else 1)
            costs[out] = np.where(fits, cost + 3 * (moored == plan.entrance.facing), np.inf)
        return costs


def check_for_water(jetty: Jetty) -> None:
    """Asked before ponds and moats are dug, as those are no place for a boat."""
    if not jetty.land.water.any():
        raise conflict(
            "A jetty needs open water, and this site is dry.",
            jetty.path,
            "site/terrain",
            remedy="Give the site a `shore` or `water` terrain, or leave the jetty out.",
        )
