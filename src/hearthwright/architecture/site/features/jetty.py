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
from hearthwright.architecture.site.measures import bank_side, distance, distance_from, main_outlet, towards
from hearthwright.blocks.sides import AXIS, SIDES, Side, turned
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Field, grown
from hearthwright.geometry.noise import smooth_noise
from hearthwright.geometry.rect import Rect

_BEACHED_ROWS = 2
"""So many rows at the landward end may lie over the bank."""


def rowing_boat(s: Sketch, u: int, bow: int) -> None:
    """One plank wide, between thin sides."""
    sides = through(bow + 1, bow + 3)
    s.put(u, 0, through(bow, bow + 4), "hull.top")
    s.put(u, 0, sides, "birch_planks")
    s.put(u - 1, 1, sides, "hull.panel<")
    s.put(u + 1, 1, sides, "hull.panel>")
    s.stack(u, bow, "hull.corbel lantern")
    s.put(u, 1, bow + 2, "boards.slab")
    s.put(u, 1, bow + 4, "hull.stairs")


def sailing_boat(s: Sketch, u: int, bow: int) -> None:
    """An open hull that narrows to both ends, under a square sail."""
    sides = through(bow + 1, bow + 4)
    s.put(u, 0, sides, "birch_planks")
    s.put(u - 1, 0, sides, "hull.corbel>")
    s.put(u + 1, 0, sides, "hull.corbel<")
    s.put((u - 1, u + 1), 1, sides, "hull.slab")
    s.stack(u, bow, "hull.corbel hull", y=0)
    s.stack(u, bow - 1, "hull.corbel hull.slab")
    s.stack(u, bow + 5, "hull.corbel^ hull.stairs", y=0)
    s.put(u, through(1, 5), bow + 2, "hull.fence")
    s.put((u - 1, u + 1), 4, bow + 2, "hull.fence")
    s.put(through(u - 1, u + 1), 4, bow + 3, "white_wall_banner[facing=south]")
    s.put(through(u - 1, u + 1), 4, bow + 1, "white_wall_banner[facing=north]")


class Jetty(SiteFeature):
    """Drawn with y = 0 at the water's surface. Its front is the landward end, at w = 0."""

    widths, depths = Sizes(1, 5, (2,)), Sizes(4, 16, (7, 8))

    def draw(self, s: Sketch) -> None:
        deck, end = range(s.width), 1 - s.depth
        s.put(deck, 1, through(end, 0), "boards.top")
        # Whole logs only at the head, where boats tie up.
        for w in range(end, -1, 4):
            post = "log" if w == end else "timber.fence"
            s.stack((-1, s.width), w, f"{post} {post}")
            s.footings |= {(u, 1, w): post for u in (-1, s.width)}
        s.put(-1, 3, end, "lantern")
        s.put(-1, 1, (end + 1, end + 2), "boards.top")
        s.put(-1, 2, end + 1, "crate")
        s.put(-1, 2, end + 2, "cask>")
        boat = s.rng.choice((sailing_boat, rowing_boat, sailing_boat, sailing_boat))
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
        outlet, foot = main_outlet(plan), foot_of_way(plan, land)
        far += distance_from(plan.area, foot) * (1 if offshore else 0.6)
        far += (0.5 if offshore else 3) * smooth_noise(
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
            cost += 2.5 * summed(~wet, offsets(out, Rect(door, -1, door, 0)))
            # In one line with the foot of the steps, which a stair or the boardwalk leads straight to.
            if AXIS[out] != AXIS[outlet.facing]:
                onward = towards(plan.area, outlet.facing)
                cost += 3 * np.abs(summed(onward, step) / 2 - onward[foot] + offshore)
            if offshore:
                cost += 9 * (AXIS[out] == AXIS[outlet.facing]) + 3 * (out != bank_side(plan))
            # Seen from the front, the boat should lie beyond the deck and not hide it.
            moored = turned(out, -1 if rect.x0 + rect.x1 > 0 else 1)
            costs[out] = np.where(fits, cost + 3 * (moored == plan.entrance.facing and not offshore), np.inf)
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
