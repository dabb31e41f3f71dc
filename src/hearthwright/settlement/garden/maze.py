"""Hedge mazes: the hedges, what waits at the centre, and the grounds of one that stands alone."""

from __future__ import annotations

from functools import partial

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import SIDES, Column, ahead
from hearthwright.geometry.masks import Heights, Mask, bounds_of, columns_of, grown
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.garden import centres, structures
from hearthwright.settlement.garden.grounds import Grounds
from hearthwright.settlement.garden.labyrinth import labyrinth
from hearthwright.settlement.garden.spec import Garden
from hearthwright.settlement.garden.style import clipped
from hearthwright.settlement.ornaments import furniture

HEDGE_HEIGHT = 3
"""More than a jump from a bench or a basin's rim."""
MARGIN, FORECOURT = 4, 16
_PIER_SPACING = 11


def add_maze(g: Grounds, garden: Garden, rect: Rect, shape: str) -> Mask:
    """Returns the ground that it covers."""
    plan = labyrinth((rect.width, rect.depth), shape, g.rng)
    hedge, ways, court = (np.zeros(g.area, bool) for _ in range(3))
    hedge[rect.slices], ways[rect.slices], court[rect.slices] = plan.hedge, plan.ways, plan.court
    centre = rect.x0 + plan.centre[0], rect.z0 + plan.centre[1]
    g.pave(ways)
    g.lay(hedge, "coarse_dirt")
    g.stack(hedge, f"{clipped('spruce')} " * (HEDGE_HEIGHT - 1))
    g.lay(hedge, g.style.box, HEDGE_HEIGHT)
    g.lay(hedge & grown(court), clipped("flowering_azalea"), HEDGE_HEIGHT)
    entrance = centre[0], rect.z1
    _light(g, hedge, entrance)
    g.stand(structures.arch, entrance)
    goal = _furnish(g, garden, court, centre, plan.radius)
    g.record("maze", rect, entrance)
    g.record("maze_centre", bounds_of(court), goal)
    return hedge | ways


def _light(g: Grounds, hedge: Mask, entrance: Column) -> None:
    """Lanterns on piers, where three hedges meet."""
    arms = ndimage.convolve(hedge.astype(int), np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]]), mode="constant")
    lamps = [entrance]
    for x, z in columns_of(hedge & (arms >= 3)):
        if all(abs(x - u) + abs(z - w) >= _PIER_SPACING for u, w in lamps):
            lamps.append((x, z))
            g.stack((x, z), "stone " * HEDGE_HEIGHT + "lantern")


def _furnish(g: Grounds, garden: Garden, court: Mask, centre: Column, radius: int) -> Column:
    """Returns the place where the maze is solved."""
    stated = [kind for kind in ("fountain", "gazebo", "plaza", "pool") if kind in garden.elements]
    open_to = [kind for kind in ("fountain", "gazebo") if kind not in garden.without]
    kind = stated[0] if stated and garden.kind == "maze" else g.rng.choice(open_to or ["sundial"])
    seats = "bench" not in garden.without
    size = 3 if radius > 5 else 2
    centres.pave_court(g, court, centre)
    if seats and radius > 5:
        for facing in SIDES[1::2]:
            centres.add_bench(g, ahead(centre, facing, 1 - radius), facing)
    if kind == "gazebo":
        centres.add_gazebo(g, centre, seats=False)
        return centre
    if kind == "fountain":
        centres.add_fountain(g, centre, size)
    elif kind == "pool":
        centres.add_pool(g, centre, size, size)
    elif kind == "plaza":
        centres.add_plaza(g, court, centre)
    else:
        g.stand(furniture.sundial, centre)
    return ahead(centre, "south", size + 1)


def draw_maze(g: Grounds, garden: Garden, shape: str, land: Heights) -> Column:
    """The maze in a walk and a verge, behind a forecourt. Returns where a visitor arrives."""
    g.heights += g.datum(land, float(np.median(land)))
    covered = add_maze(g, garden, g.bounds, shape)
    x, front = g.axis, g.bounds.z1
    middle = x, front + 6
    court = g.about(middle, 5)
    outside = ndimage.distance_transform_edt(~covered)
    g.levelled = (outside <= MARGIN + 0.5) | g.about(middle, 6)
    g.approach(front, land)
    g.pave((outside > 1.5) & (outside < 3.5))
    centres.pave_court(g, court, middle, g.rng.choice(("rings", "lattice")))
    border = ~covered & ~g.walks & (np.abs(g.x - x) > 2)
    rhythm = (np.abs(g.x - x) + np.abs(g.z - g.bounds.center[1]) * (shape == "square")) // 4
    for number in range(len(g.style.colours)):
        turn = rhythm % len(g.style.colours) == number
        g.plant(border & (outside <= 1.5) & turn, g.style.flower(number))
    g.plant(border & g.about(middle, 6), g.style.flower(0, tall=True))
    for side in -1, 1:
        g.stand(furniture.lamp_post, (x + 3 * side, middle[1] + 4))
        if "bench" not in garden.without:
            centres.add_bench(g, (x + 5 * side, middle[1]), "west" if side > 0 else "east")
        if "topiary" not in garden.without:
            spot = x + 10 * side, front + 6
            g.levelled |= g.about(spot, 3)
            g.stand(partial(structures.topiary, shape="cone", leaves=g.style.box), spot)
            g.record("topiary", Rect(*spot, *spot).grown(1))
    g.record("gate", Rect(x - 2, front, x + 2, front), (x, front), height=7)
    return x, g.area[1] - 1
