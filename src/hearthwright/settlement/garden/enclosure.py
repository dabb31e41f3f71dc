"""A formal garden's masonry: the boundary and its gate, and the terraces' walls, steps and balustrades."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from hearthwright.blocks.sides import OPPOSITE, SIDES, Column, ahead
from hearthwright.blocks.state import block
from hearthwright.geometry.masks import Mask, columns_of, grown
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.garden import structures
from hearthwright.settlement.garden.grounds import Grounds
from hearthwright.settlement.garden.style import clipped

_PIER_SPACING = 6


def terrace(g: Grounds, brink: int, rise: int, reach: int, edge: int) -> Mask:
    """`brink` is the upper level's last row; `rise` is negative if the gate's side is the upper one.

    Flights lie on the axis and on the side walks. Returns the rows that it takes.
    """
    down, inside = (1 if rise > 0 else -1), g.bounds.grown(-1)
    rows = [brink + down * step for step in range(abs(rise))]
    rect = Rect(inside.x0, min(rows), inside.x1, max(rows))
    strip, away = g.mask(rect), np.abs(g.x - g.axis)
    flights = strip & ((away <= 2) | ((away > reach) & (away <= reach + 2) & (edge > 1)))
    cheeks = strip & grown(flights) & ~flights
    top = int(g.heights[g.axis, brink])
    for x, z in columns_of(flights | cheeks):
        y = top - abs(z - brink)
        g.sketch.put(x, range(int(g.heights[x, z]), y + 1), z, "stone")
        if flights[x, z]:
            g.sketch.put(x, y, z, "stone.stairs^" if rise > 0 else "stone.stairs")
        else:
            g.sketch.put(x, y + 1, z, "stone.wall")
    rail = strip & (g.z == brink) & ~flights
    g.stack(rail, "trim stone.wall", y=0)
    g.stack(rail & cheeks, "stone stone.wall lantern")
    urns = rail & ~grown(cheeks, 2) & (away % 5 == 3)
    g.stack(urns, f"stone {clipped('flowering_azalea')}")
    g.plant(strip & ~rail & ~flights & ~cheeks, g.style.flower(0, tall=True))
    g.record("terrace", rect, (g.axis, brink - down), (g.axis, rows[-1] + down))
    return strip


def boundary(g: Grounds) -> Column:
    """Railings or a hedge between piers. Returns the gate's column."""
    b = g.bounds
    ring = g.mask(b) & ~g.mask(b.grown(-1))
    hedge = g.style.hedge
    panel = g.rng.choice(("wall iron_bars", "wall iron_bars", f"wall {hedge}", "wall stone.wall"))
    g.lay(ring, "trim")
    g.stack(ring, panel)
    levels = g.heights[g.axis]
    brinks = [z + (levels[z + 1] > levels[z]) for z in range(b.z0, b.z1) if levels[z] != levels[z + 1]]
    xs = _spaced([b.x0, g.axis - 2]) + _spaced([g.axis + 2, b.x1])
    piers = [(x, z) for x in xs for z in (b.z0, b.z1)]
    piers += [(x, z) for z in _spaced([b.z0, *map(int, brinks), b.z1]) for x in (b.x0, b.x1)]
    for pier in piers:
        g.stack(pier, "stone stone trim.slab")
        _buttress(g, pier)
    for z in b.z0, *map(int, brinks), b.z1:
        for x in b.x0, b.x1:
            g.stack((x, z), "stone stone trim lantern")
    for x in g.axis - 1, g.axis, g.axis + 1:
        for y in 1, 2:
            del g.sketch.blocks[x, int(levels[b.z1]) + y, b.z1]
    g.pave(g.mask(Rect(g.axis - 1, b.z1 - 1, g.axis + 1, b.z1)))
    g.stand(structures.gate, (g.axis, b.z1))
    g.record("gate", Rect(g.axis - 2, b.z1, g.axis + 2, b.z1), (g.axis, b.z1), height=7)
    return g.axis, b.z1


def _buttress(g: Grounds, pier: Column) -> None:
    """Against a wall that is high enough to look blank."""
    for side in SIDES:
        x, z = outside = ahead(pier, side)
        foot, top = int(g.heights[outside]) + 1, int(g.heights[pier])
        if outside not in g.bounds and top > foot and abs(x - g.axis) > 3:
            g.sketch.put(x, range(foot, top), z, "stone")
            g.sketch.blocks[x, top, z] = g.style.palette.base.stairs(OPPOSITE[side])


def _spaced(fixed: list[int]) -> list[int]:
    spans = ((low, high, max(1, round((high - low) / _PIER_SPACING))) for low, high in pairwise(fixed))
    return [low + round((high - low) * n / count) for low, high, count in spans for n in range(count + 1)]


def face_drops(g: Grounds) -> None:
    """Wherever the garden stands above the ground beside it, the earth is held by stone."""
    ramp = g.style.palette.wall.ramp
    for x, z in columns_of(g.mask(g.bounds)):
        foot, top = int(g.heights[x - 1 : x + 2, z - 1 : z + 2].min()), int(g.heights[x, z])
        for y in range(foot + 1, top):
            worn = g.rng.random() < 0.5 / (y - foot)
            g.sketch.blocks.setdefault((x, y, z), block(g.rng.choice(ramp.low) if worn else ramp.main))
