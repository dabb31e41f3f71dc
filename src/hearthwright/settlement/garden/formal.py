"""Draws a formal garden from its bands. All that is not a bed is walk, so no walk can fail to join up."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import Column, Side
from hearthwright.geometry.masks import Heights, Mask, bounds_of, columns_of, grown, mask_of, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.garden import beds, centres, enclosure
from hearthwright.settlement.garden.bands import OUTER_STRIP, Band, Programme, planned
from hearthwright.settlement.garden.grounds import Grounds
from hearthwright.settlement.garden.maze import add_maze
from hearthwright.settlement.ornaments import furniture

MARGIN, FORECOURT = 1, 5
_HIGHEST_WALL = 5
_WIDEST_BED = 23


def draw_formal(g: Grounds, p: Programme, land: Heights) -> Column:
    """`land` is the ground as it was found. Returns where a visitor arrives."""
    b = g.bounds
    bands = planned(p, land[b.slices].mean(axis=0)[::-1], g.rng)
    bands = [replace(band, z0=band.z0 + b.z0, z1=band.z1 + b.z0) for band in bands]
    brinks = _level(g, bands, land)
    away = np.abs(g.x - g.axis)
    walled = g.mask(b.grown(-1))
    if p.edge > 1:
        inside = g.mask(b.grown(-2)) & (away <= p.reach + 2)
    else:
        inside = walled & (away <= p.reach) & (g.z <= bands[0].z1)
    covered = np.zeros(g.area, bool)
    for brink, rise in brinks:
        covered |= enclosure.terrace(g, brink, rise, p.reach, p.edge)
    for band in bands:
        covered |= _draw_band(g, p, band, alone=len(bands) == 1)
    g.pave(inside & ~covered & ~g.walks)
    gate = enclosure.boundary(g)
    if p.allows("bench"):
        _benches(g, p, bands)
    border = walled & ~g.walks & ~covered
    for number in range(len(g.style.colours)):
        turn = (away + g.z) // 5 % len(g.style.colours) == number
        g.plant(border & turn, g.style.flower(number, tall=True))
    enclosure.face_drops(g)
    _give_access(g)
    return gate[0], g.area[1] - 1


def _level(g: Grounds, bands: list[Band], land: Heights) -> list[tuple[int, int]]:
    """Sets the heights so that as much is cut as filled. Returns each terrace's brink and rise."""
    brinks = []
    for near, far in pairwise(bands):
        if rise := far.level - near.level:
            brink = far.z1 + 3 if rise > 0 else near.z0 - 3
            g.heights[:, : brink + (rise > 0)] = far.level
            brinks.append((brink, rise))
    within = g.mask(g.bounds)
    balanced = float(np.mean((land - g.heights)[within]))
    g.heights += g.datum(land, balanced if np.ptp(land) > 3 else max(balanced, land[g.axis, -1]))
    verge = ~within
    g.heights[verge] = np.clip(land, g.heights - _HIGHEST_WALL, g.heights)[verge]
    g.levelled = grown(within)
    g.approach(g.bounds.z1, land)
    return brinks


def _draw_band(g: Grounds, p: Programme, band: Band, *, alone: bool) -> Mask:
    """Returns what is not to be plain walk."""
    away, middle = np.abs(g.x - g.axis), (band.z0 + band.z1) // 2
    rows, depth = (g.z >= band.z0) & (g.z <= band.z1), band.z1 - band.z0 + 1
    strips = p.has_strips and band.centre != "maze"
    reach = p.reach - (OUTER_STRIP + 2) * strips
    court, solid = _draw_centre(g, p, band, reach)
    ground = rows & (away >= g.rng.choice((2, 2, 3) if reach > 9 else (2,))) & (away <= reach) & ~court
    if depth >= (17 if alone and band.centre == "fountain" else g.rng.choice((19, 23, 27))):
        ground &= np.abs(g.z - middle) > 1
    if depth >= 2 * _WIDEST_BED + 9:
        ground &= np.abs(np.abs(g.z - middle) - depth // 4) > 1
    if reach > _WIDEST_BED + g.rng.choice((-2, 4, 4)) and band.centre != "maze":
        ground &= np.abs(away - (reach + 4) // 2) > 1
    if band.centre == "fountain" and min(depth // 2, reach) >= 16 and g.rng.random() < 0.4:
        ground &= np.abs(away - np.abs(g.z - middle)) > 1
    ground = grown(shrunk(ground)) & ground
    _fill(g, p, ground, band.beds, strip=False)
    outer = rows & (away > reach + 2) & (away <= p.reach) & strips
    _fill(g, p, outer, band.outer, strip=True)
    _lamps(g, ground, band)
    return ground | outer | solid


def _draw_centre(g: Grounds, p: Programme, band: Band, reach: int) -> tuple[Mask, Mask]:
    """Returns the court that the beds keep out of, and the part of it that is not walk."""
    x, z = centre = g.axis, (band.z0 + band.z1) // 2
    half, nothing = z - band.z0, np.zeros(g.area, bool)
    size = min(half, reach - 5)
    if band.centre == "fountain":
        radius = 2 + (size >= 6) + (size >= 10) + (size >= 12) + (size >= 17)
        court = g.about(centre, radius + 2 + (radius > 3))
        centres.pave_court(g, court, centre, "rings")
        centres.add_fountain(g, centre, radius)
    elif band.centre == "gazebo":
        court = g.about(centre, 5)
        centres.pave_court(g, court, centre, "rings")
        centres.add_gazebo(g, centre, seats=bool(p.allows("bench")))
    elif band.centre == "plaza":
        radius = max(4, min(half, reach - 7, 9))
        court = g.about(centre, radius, g.rng.choice(("round", "octagon")))
        centres.add_plaza(g, court, centre)
        if radius > 5 and half < 11 and p.allows("bench"):
            centres.add_bench(g, (x - radius, z), "east")
            centres.add_bench(g, (x + radius, z), "west")
    elif band.centre == "pool":
        across = 2 + (reach >= 13) + (reach >= 18) * g.rng.randint(0, 2)
        court = np.abs(g.x - x) <= across + 2
        g.pave(court & (np.abs(g.z - z) <= half))
        centres.add_pool(g, centre, across, half - (3 if p.edge == 1 else 1))
    elif band.centre == "pergola":
        court = np.abs(g.x - x) <= 3
        centres.add_pergola(g, centre, half - 1)
    elif band.centre == "maze":
        across = min(half, p.reach)
        along = across if p.shape == "round" else half
        maze = add_maze(g, p.garden, Rect(x - across, z - along, x + across, z + along), p.shape)
        return grown(maze, 2), maze
    else:
        court = nothing
    return court, nothing


def _fill(g: Grounds, p: Programme, ground: Mask, use: str, *, strip: bool) -> None:
    """Every bed draws the same numbers, so that they match."""
    labels, count = ndimage.label(ground)
    seed, topiary, water = g.rng.getrandbits(32), bool(p.allows("topiary")), bool(p.allows("fountain"))
    for number in range(1, count + 1):
        bed, rng = labels == number, Random(seed)
        if use == "parterre":
            beds.parterre(g, bed, rng, topiary=topiary)
        elif use == "allee":
            beds.allee(g, bed, rng, strip=strip, water=water)
        elif use == "pergola":
            rect = bounds_of(bed)
            g.pave(bed & (np.abs(g.x - rect.center[0]) <= 1))
            centres.add_pergola(g, rect.center, rect.depth // 2)
            g.plant(bed & ~g.walks, g.style.flower(rng.randrange(3)))
        else:
            beds.lawn(g, bed, rng, topiary=topiary, water=water)


def _lamps(g: Grounds, ground: Mask, band: Band) -> None:
    """On the corners of the beds, either side of the axis."""
    if band.beds == "allee":
        return
    for z in band.z0, band.z1:
        east = np.flatnonzero(ground[g.axis :, z])
        if len(east) and z < g.bounds.z1 - 4:
            corner = g.axis + int(east[0]), z
            for column in corner, g.mirrored(corner):
                g.stand(furniture.lamp_post, column)


def _benches(g: Grounds, p: Programme, bands: list[Band]) -> None:
    """One closes the axis, and others stand in the borders."""
    b = g.bounds
    seats: list[tuple[Column, Column, Side]] = [((g.axis, b.z0 + 1), (1, 0), "south")]
    for band in bands if p.edge > 1 else ():
        z = (band.z0 + band.z1) // 2
        seats += [((b.x0 + 1, z), (0, 1), "east"), (g.mirrored((b.x0 + 1, z)), (0, 1), "west")]
    for (x, z), (dx, dz), facing in seats:
        g.pave(g.mask(Rect(x - dx, z - dz, x + dx, z + dz)))
        centres.add_bench(g, (x, z), facing)


def _give_access(g: Grounds) -> None:
    """A bed is visited from the nearest walk outside any maze."""
    walks = mask_of(g.area, g.open_walks())
    for part in g.parts:
        if part.kind == "maze":
            walks[part.box[0][0] : part.box[1][0] + 1, part.box[0][2] : part.box[1][2] + 1] = False
    places = np.array(columns_of(walks))
    for number, part in enumerate(g.parts):
        if not part.access:
            middle = np.mean(part.box, axis=0)[::2]
            x, z = places[np.abs(places - middle).sum(axis=1).argmin()].tolist()
            g.parts[number] = replace(part, access=(g.place((x, z)),))
