"""The plot's outline: snug round what is built, with room for steps, the path and trees."""

from __future__ import annotations

from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np

from hearthwright.architecture.plan import Outlet, Plan
from hearthwright.architecture.scene import Land
from hearthwright.architecture.site.measures import all_outlets, distance, patches, sheltered
from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.blocks.sides import SIDES, Cell, Column, ahead
from hearthwright.geometry.masks import Heights, Mask, grown, mask_of, shrunk

_ROUNDING = 3
_RUN = 5
_TREE_COUNTS = {"cypress": 4, "palm": 3, "birch": 3}


@dataclass(eq=False, kw_only=True)
class Tract(Land):
    """Land with what the outline needs to know when it is drawn again."""

    scenery: Mask
    """Columns that show the terrain's character."""
    barred: Mask
    """Obstacles, and columns that the given ground does not cover."""
    given: bool
    """Whether it is the user's ground, which goes on beyond the plot."""
    origin: Cell = (0, 0, 0)
    """Where the canvas's lowest corner lies on the user's ground."""
    found: Heights
    """The heights before anything was cut or filled."""
    enclosure: Mask
    """The columns within the boundary, which stands on the outermost of them."""
    tolls: Heights
    """What a way pays to cross each column, so that all ways make for a bridge."""


def tract_of(land: Land) -> Tract:
    if not isinstance(land, Tract):
        raise TypeError("The site needs the Land that make_land returned.")
    return land


def _grove(plan: Plan, open_land: Mask, gap: np.ndarray, front: float) -> list[Column]:
    """A stated number of places, each the nearest to the back of the house that is clear of the others."""
    reach, spots = SPECIES[plan.setting.trees].reach, np.argwhere(open_land)
    offsets = spots - plan.bounds.center
    forward = offsets @ (cos(front), sin(front)) / np.hypot(*offsets.T).clip(min=1)
    cost = np.where(forward < 0.3, gap[open_land] + 2 * forward, np.inf)
    places: list[Column] = []
    while len(places) < (plan.setting.tree_count or 0) and np.isfinite(cost).any():
        x, z = spots[cost.argmin()].tolist()
        places.append((x, z))
        cost[np.hypot(*(spots - (x, z)).T) < 2 * reach + 1] = np.inf
    return places


def tree_places(plan: Plan, land: Land) -> list[Column]:
    """Where trees would frame the house best: off its back corners, and then beside it."""
    if plan.setting.trees == "none":
        return []
    barred = tract_of(land).barred
    rng, reach = plan.dice.stream("site/grove"), SPECIES[plan.setting.trees].reach
    front = (SIDES.index(plan.entrance.facing) - 1) * pi / 2
    # The first and tallest goes to the north or west, where it shades nothing and backs the usual view.
    hand = 1 if plan.entrance.facing in ("south", "west") else -1
    open_land = (land.water == 0) & (distance(plan.taken & ~barred, 4) > 1.5) & ~barred
    open_land &= shrunk(plan.on_plot, reach) if plan.lot else True
    gap = distance(plan.footprint) - 1.5 if plan.lot else distance(sheltered(plan)) - 2
    ring = np.argwhere(open_land & (np.abs(gap - reach) < 0.6))
    offsets = ring - plan.bounds.center
    places: list[Column] = []
    count = _TREE_COUNTS.get(plan.setting.trees, 2) - int(plan.footprint.sum() < 70)
    if plan.setting.tree_count:
        return _grove(plan, open_land & (gap > reach - 0.6), gap, front)
    for turn in (0.64, -0.74, 0.98, 0.5, -0.66, -0.5, 0.35, -0.35):
        bearing = front + hand * pi * (turn + rng.uniform(-0.05, 0.05))
        aim = offsets @ (cos(bearing), sin(bearing)) / np.hypot(*offsets.T)
        if len(places) < (count if abs(turn) > 0.4 else 1) and aim.max(initial=0) > 0.96:
            x, z = ring[aim.argmax()].tolist()
            if all(np.hypot(x - a, z - b) > reach + 1 for a, b in places):
                places.append((x, z))
    return places


def draw_outline(plan: Plan, land: Tract) -> None:
    """Sets the plot, and the enclosure within it."""
    setting = plan.setting
    built = plan.footprint | (plan.taken & ~land.barred)
    lanes = [_lane(plan, land, outlet) for outlet in all_outlets(plan)]
    trees = mask_of(plan.area, tree_places(plan, land))
    core = distance(_swept(plan, built), setting.margin + 3) <= max(setting.margin, 2) + 0.5
    core |= (distance(lanes[0], 5) <= 4) | grown(np.logical_or.reduce(lanes) | trees, 2) | land.scenery
    if setting.boundary != "none":
        garden = _swept(plan, grown(built | lanes[0], max(setting.margin - 2, 3)) | grown(trees))
        land.enclosure = _squared(plan, garden | grown(np.logical_or.reduce(lanes)))
        core |= grown(land.enclosure)
    spread = distance(_swept(plan, core), 4) <= np.maximum(3.2 * patches(plan, "outline", 5) - 0.5, 0)
    # Growing too far and shrinking back fills the notches between lobes.
    plot = spread | (distance(distance(spread, _ROUNDING + 2) > _ROUNDING, _ROUNDING + 2) > _ROUNDING)
    plot = _smoothed(plot) | grown(land.enclosure, corners=False)
    plot[[0, -1]] = plot[:, [0, -1]] = False
    land.plot = plan.on_plot & ~(land.barred & ~built) if plan.lot else plot & ~land.barred | built
    land.enclosure &= shrunk(_swept(plan, land.plot), corners=False)


def _lane(plan: Plan, land: Land, outlet: Outlet) -> Mask:
    """The line ahead of an outlet that its steps need, and for the main one the first stretch of path."""
    column = outlet.place[0], outlet.place[2]
    foot = _inside(plan, ahead(column, outlet.facing, 4))
    drop = max(outlet.place[1] - 1 - int(land.heights[foot] + land.water[foot]), 0)
    steps = [ahead(column, outlet.facing, n) for n in range(min(drop + drop // 4, 8) + 2)]
    onward = (3 + (plan.setting.paving == "yard")) * outlet.main
    path = [ahead(steps[-1], plan.entrance.facing, n + 1) for n in range(onward)]
    return mask_of(plan.area, (_inside(plan, column) for column in steps + path))


def _squared(plan: Plan, mask: Mask) -> Mask:
    """Filled out to straight runs and right angles, as people fence land."""
    x, z = np.indices(plan.area)
    low, high = np.argwhere(mask).min(axis=0), np.argwhere(mask).max(axis=0)
    tile = ((x - low[0]) // _RUN + plan.area[0]) * 2 * plan.area[1] + (z - low[1]) // _RUN
    squared: Mask = np.isin(tile, tile[mask]) & (x <= high[0]) & (z <= high[1])
    for axis in 0, 1:
        from_high = np.flip(np.logical_or.accumulate(np.flip(squared, axis), axis), axis)
        squared = np.logical_or.accumulate(squared, axis) & from_high
    return squared


def _inside(plan: Plan, column: Column) -> Column:
    return min(max(column[0], 0), plan.area[0] - 1), min(max(column[1], 0), plan.area[1] - 1)


def _swept(plan: Plan, mask: Mask) -> Mask:
    """With everything between it and the house's middle, so that it is in one piece and has no holes."""
    centre, swept = np.array(plan.bounds.center), mask.copy()
    offsets = np.argwhere(mask) - centre
    shares = np.linspace(0, 1, int(np.abs(offsets).max()) + 1)[:, None, None]
    swept[tuple(np.rint(centre + shares * offsets).astype(int).T)] = True
    return swept


def _smoothed(plot: Mask) -> Mask:
    """Without single-column spurs and nicks."""
    padded = np.pad(plot, 1).astype(np.int8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    votes = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    smooth: Mask = votes >= 5
    return smooth
