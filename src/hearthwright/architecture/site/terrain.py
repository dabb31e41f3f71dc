"""Fits a Ground to the plan, grades it round the house, and lays it."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Land, Scene
from hearthwright.architecture.site.choosing import corners_on
from hearthwright.architecture.site.measures import all_outlets, around, distance
from hearthwright.architecture.site.outline import Tract, draw_outline, tract_of
from hearthwright.architecture.site.relief import make_relief
from hearthwright.architecture.site.soil import lay_soil
from hearthwright.blocks.sides import Cell, Column
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Heights, Mask, bounds_of, grown, mask_of, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground

_WALK_ROUND = 2
"""The width of the strip along the walls that is kept below the floor."""


def make_land(plan: Plan, ground: Ground | None) -> Land:
    """Marks a given ground's obstacles in `plan.taken`, so that features keep off them."""
    given, origin = ground is not None, (0, 0, 0)
    if ground is None:
        ground, scenery = make_relief(plan)
    else:
        (ground, origin), scenery = _fitted(plan, ground), np.zeros(plan.area, bool)
    land = Tract(
        heights=ground.heights.copy(),
        water=np.zeros(plan.area, int) if ground.water is None else ground.water.copy(),
        plot=plan.footprint,
        scenery=scenery,
        given=given,
        origin=origin,
        found=ground.heights.copy(),
        enclosure=np.zeros(plan.area, bool),
        tolls=np.zeros(plan.area, int),
        barred=np.zeros(plan.area, bool) if ground.obstacles is None else ground.obstacles,
    )
    if (
        not plan.limits.site
    ):  # the player's own ground is taken to be dry, and level unless it is said to fall
        uneven = given or plan.setting.terrain not in ("level", "water")
        land.heights, land.water = np.where(uneven, land.heights + land.water, plan.grade), 0 * land.water
    _grade(plan, land)
    draw_outline(plan, land)
    plan.taken |= land.barred
    return land


def lay_ground(scene: Scene) -> None:
    """Settles the plot round the features, and fills it with soil and water."""
    plan, land = scene.plan, tract_of(scene.land)
    draw_outline(plan, land)
    scene.canvas.claims |= land.barred[:, None, :] * np.uint8(Claim.RESERVED.value)
    _hold_water(land)
    lay_soil(scene)


def _fitted(plan: Plan, ground: Ground) -> tuple[Ground, Cell]:
    """The given ground in the canvas's coordinates, and the offset."""
    eaves = max(mass.roof.overhang for mass in plan.masses) + 1
    needed = grown(plan.footprint, eaves) | grown(plan.taken)
    (x0, z0), (x1, z1) = np.argwhere(needed).min(axis=0), np.argwhere(needed).max(axis=0)
    (width, depth), wanted = ground.heights.shape, Rect(x0, z0, x1, z1)
    if wanted.width > width or wanted.depth > depth:
        raise conflict(
            f"The house needs {wanted.width}x{wanted.depth} columns, and the ground has {width}x{depth}.",
            "ground",
            *(f"{mass.name}/{size}" for mass in plan.masses for size in ("width", "depth")),
            remedy="Give a larger ground, or make the house smaller.",
        )
    on_the_level = plan.setting.terrain == "level" and all(mass.base != "stilts" for mass in plan.masses)
    refusals = []
    for x, z in corners_on(ground, (wanted.width, wanted.depth), on_the_level=on_the_level):
        try:
            return _fitted_at(plan, ground, needed, (x - x0, z - z0))
        except DesignError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _fitted_at(plan: Plan, ground: Ground, needed: Mask, origin: Column) -> tuple[Ground, Cell]:
    width, depth = ground.heights.shape
    x, z = np.arange(plan.area[0]) + origin[0], np.arange(plan.area[1]) + origin[1]
    source = np.ix_(x.clip(0, width - 1), z.clip(0, depth - 1))
    heights = ground.heights[source]
    water = np.zeros(plan.area, int) if ground.water is None else ground.water[source].clip(0)
    obstacles = ~np.outer((x >= 0) & (x < width), (z >= 0) & (z < depth))
    if ground.obstacles is not None:
        obstacles |= ground.obstacles[source]
    if (obstacles & needed).any():
        at, wanted = np.argwhere(obstacles & needed)[0], bounds_of(needed)
        raise conflict(
            f"The house would stand on the obstacle at [{x[at[0]]}, {z[at[1]]}] of the ground.",
            "ground/obstacles",
            remedy=f"Give it a place with {wanted.width}x{wanted.depth} clear columns.",
        )
    # Most of the house stands over its ground, and never under the water.
    level = int(np.quantile((heights + water)[plan.footprint], 0.75, method="higher"))
    level = int((heights + water)[needed & (water > 0)].max(initial=level))
    heights = heights + plan.grade - level
    out_of_range = (heights < 2) | (heights + water > plan.size[1] - 6)
    if (out_of_range & needed).any():
        raise conflict(
            f"The ground under the house rises {np.ptp(heights[needed])} blocks, which is too steep.",
            "ground/heights",
            remedy="Choose flatter ground, or give the site a `slope` terrain with a larger `fall`.",
        )
    fitted = Ground(heights.clip(2, plan.size[1] - 6), water=water, obstacles=obstacles | out_of_range)
    return fitted, (int(x[0]), level - plan.grade, int(z[0]))


def _grade(plan: Plan, land: Land) -> None:
    """Cuts the ground down wherever it would bury something, and eases the sides of each cut."""
    floors = [mass.ground_storey.floor - 1 for mass in plan.masses]
    cuts: list[tuple[Mask, int]] = [(grown(plan.taken), max(plan.grade, min(floors)))]
    for mass, floor in zip(plan.masses, floors, strict=True):
        if mass.base == "stilts":  # daylight under the floor
            floor = min(floor, max(plan.grade, floor - 2))
        if mass.envelope == "none":
            cuts.append((distance(mass.ground_storey.footprint, 4) < _WALK_ROUND + 0.5, floor))
        else:
            cuts.append((mass.ground_storey.footprint, floor))
    sills = [(door.frame, 1) for door in plan.doorways if door.kind in ("entrance", "outside")]
    sills += [(Frame(o.place, o.facing).moved(0, -1, 0), o.width // 2 + 1) for o in all_outlets(plan)]
    for frame, half in sills:
        before = mask_of(plan.area, (frame.column(u, w) for u in range(-half, half + 1) for w in range(4)))
        cuts.append((before, frame.origin[1]))
        # A deck lies over the water, so from a floor level with that it needs a bank to climb from.
        surface = land.heights + land.water
        _fill_in(land, before & (land.water > 0) & (surface >= frame.origin[1]), surface)

    wall = 2 if plan.setting.terrain == "hill" else 0  # a hill is held back by a wall, not sloped away
    for cut, level in cuts:
        out = distance(cut)
        cap = level + np.where(cut, 0, np.ceil(out - 0.5).astype(int) + wall)
        land.heights = np.where(land.water > 0, land.heights, np.minimum(land.heights, cap))
    for mass in plan.masses:
        if mass.base != "stilts":
            _fill_in(land, mass.storeys[0].footprint & (land.water > 0), land.heights + land.water)


def _fill_in(land: Land, where: Mask, level: Heights) -> None:
    land.heights[where] = level[where]
    land.water[where] = 0


def _hold_water(land: Land) -> None:
    """Makes a rim of the plot's edge, and raises every bank that is lower than the water beside it."""
    _fill_in(land, land.plot & ~shrunk(land.plot) & (land.water > 0), land.heights + land.water)
    surface = land.heights + land.water
    beside = around(np.where(land.plot & (land.water > 0), surface, 0), 0).max(axis=0)
    _fill_in(land, land.plot & (surface < beside), beside)
