"""The plot's outline: snug round what is built, with room for steps, the path and trees."""

from __future__ import annotations

from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np

from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Land
from hearthwright.architecture.site.measures import all_outlets, distance, distance_from, patches
from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.blocks.sides import SIDES, Column, ahead
from hearthwright.geometry.masks import Mask, mask_of

_ROUNDING = 3
_TREE_COUNTS = {"cypress": 4, "birch": 3, "spruce": 3}


@dataclass(eq=False, kw_only=True)
class Tract(Land):
    """Land with what the outline needs to know when it is drawn again."""

    scenery: Mask
    """Columns that show the terrain's character."""
    barred: Mask
    """Obstacles, and columns that the given ground does not cover."""


def tree_places(plan: Plan, land: Land) -> list[Column]:
    """Where trees would frame the house best: off its back corners, and then beside it."""
    if plan.setting.trees == "none":
        return []
    barred = land.barred if isinstance(land, Tract) else np.zeros(plan.area, bool)
    rng, reach = plan.dice.stream("site/grove"), SPECIES[plan.setting.trees].reach
    front, hand = (SIDES.index(plan.entrance.facing) - 1) * pi / 2, rng.choice((1, -1))
    open_land = (land.water == 0) & (distance(plan.taken & ~barred, 4) > 1.5) & ~barred
    ring = np.argwhere(open_land & (np.abs(distance(plan.footprint) - reach - 1.5) < 0.6))
    offsets = ring - plan.bounds.center
    places: list[Column] = []
    count = _TREE_COUNTS.get(plan.setting.trees, 2) - int(plan.footprint.sum() < 70)
    for turn in (0.72, -0.62, 0.95, 0.52, -0.5, -0.8, 0.35, -0.35):
        bearing = front + hand * pi * (turn + rng.uniform(-0.05, 0.05))
        aim = offsets @ (cos(bearing), sin(bearing)) / np.hypot(*offsets.T)
        if len(places) < (count if abs(turn) > 0.4 else 1) and aim.max(initial=0) > 0.96:
            x, z = ring[aim.argmax()].tolist()
            if all(np.hypot(x - a, z - b) > reach + 1 for a, b in places):
                places.append((x, z))
    return places


def outline(plan: Plan, land: Tract) -> Mask:
    setting = plan.setting
    built = plan.footprint | (plan.taken & ~land.barred)
    fenced = setting.boundary != "none"
    margin = max(setting.margin, 2) + 0.5
    gap = np.minimum(distance(_swept(plan, built), 40) - max(margin, 4.5 * fenced), distance(land.scenery))
    for number, outlet in enumerate(all_outlets(plan)):
        column = outlet.place[0], outlet.place[2]
        foot = ahead(column, outlet.facing, 4)
        drop = max(outlet.place[1] - 1 - int((land.heights + land.water)[_inside(plan, foot)]), 0)
        run = min(drop, 7) + (1 if number else 4 + (setting.paving == "yard") + fenced)
        strip = mask_of(plan.area, (_inside(plan, ahead(column, outlet.facing, n)) for n in range(run + 1)))
        gap = np.minimum(gap, distance(strip, 12) - (2.5 if number else 4) - (drop > 2))
    for place in tree_places(plan, land):
        gap = np.minimum(gap, distance_from(plan.area, place) - 2 - 1.5 * fenced)
    # Growing too far and shrinking back fills the notches between lobes.
    spread = distance(_swept(plan, gap <= 0), 4) <= np.maximum(3.2 * patches(plan, "outline", 5) - 0.5, 0)
    plot = spread | (distance(distance(spread, _ROUNDING + 2) > _ROUNDING, _ROUNDING + 2) > _ROUNDING)
    plot[[0, -1]] = plot[:, [0, -1]] = False
    return _smoothed(plot) & ~land.barred | built


def _inside(plan: Plan, column: Column) -> Column:
    return min(max(column[0], 0), plan.area[0] - 1), min(max(column[1], 0), plan.area[1] - 1)


def _swept(plan: Plan, mask: Mask) -> Mask:
    """With everything between it and the house's middle, so that it is in one piece and has no holes."""
    centre, swept = np.array(plan.bounds.center), mask.copy()
    offsets = np.argwhere(mask) - centre
    for share in np.linspace(0, 1, int(np.abs(offsets).max()) + 1):
        swept[tuple(np.rint(centre + share * offsets).astype(int).T)] = True
    return swept


def _smoothed(plot: Mask) -> Mask:
    """Without single-column spurs and nicks."""
    padded = np.pad(plot, 1).astype(int)
    votes = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3))
    smooth: Mask = votes >= 5
    return smooth
