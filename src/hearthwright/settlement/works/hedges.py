"""Hedges, fences and dry-stone walls that follow the ground round a yard or a field, or hold it up."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.site.finishes import sandy
from hearthwright.architecture.site.measures import around
from hearthwright.blocks.kinds import DIRT, named
from hearthwright.geometry.masks import Mask, bounds_of, columns_of, grown
from hearthwright.settlement.works.worksite import Worksite

_SHORTEST = 4
_WORDS = {
    "hedge": ("hedge", "hedge", "hedge", "leaves"),
    "blossom": ("leaves", "leaves", "blossom"),
    "fence": ("wood.fence",),
    "wall": ("stone.wall", "cobblestone_wall", "mossy_cobblestone_wall"),
}


def enclose(site: Worksite, line: Mask, style: str) -> None:
    """Where the ground steps up, the lower length is built up to meet the next."""
    country, s = site.country, site.sketch(style)
    runs = ndimage.label(line)[0]
    line = line & (np.bincount(runs.ravel())[runs] >= _SHORTEST)
    next_up = around(np.where(line, country.heights, 0), 0).max(axis=0) > country.heights
    ends = around(line.astype(int), 0).sum(axis=0) == 1
    bushy, leafy = country.noise("village/hedges", 3) > 0.68, style in ("hedge", "blossom")
    stuff = ("stone.wall",) if style == "wall" and sandy(site.palette) else _WORDS[style]
    for x, z in columns_of(line):
        words = [s.rng.choice(stuff) for _ in range(1 + (next_up[x, z] or (leafy and bushy[x, z])))]
        if ends[x, z] and not leafy:
            words = ["log", "wood.lid"] if style == "fence" else ["stone", "stone.slab"]
        foot = int(country.heights[x, z]) + 1
        country.canvas.add_all({(x, foot + up, z): s.state(word, 0) for up, word in enumerate(words)})
    country.taken |= line


def retain(site: Worksite, where: Mask) -> None:
    """Faces with stone every bank of bare soil that is two or more high."""
    country, canvas, s = site.country, site.country.canvas, site.sketch("retaining")
    foot = around(country.surface, canvas.size[1]).min(axis=0)
    for x, z in columns_of(where & site.allowed & (country.heights - foot >= 2)):
        top = int(country.heights[x, z])
        for y in range(foot[x, z] + 1, top + canvas.empty((x, top + 1, z))):
            if canvas.tags[x, y, z] == Surface.TERRAIN and named(canvas[x, y, z], DIRT):
                canvas.put((x, y, z), s.state(s.rng.choice(("stone", "cobbles")), 0))


def fill_voids(site: Worksite) -> None:
    """Banks that rise against a bridge can shut in the dark under it."""
    if not site.lanes.decks.any():
        return
    canvas, (xs, zs) = site.country.canvas, bounds_of(site.lanes.decks).grown(8).slices
    solid, decks = canvas.grid[xs, :, zs] > 0, site.lanes.levels * site.lanes.decks
    spaces = ndimage.label(~solid)[0]
    under = 2 * np.arange(canvas.size[1])[:, None] + 2 < decks[xs, None, zs]
    shut = np.isin(spaces, spaces[under & ~solid]) & ~np.isin(spaces, spaces[:, -1])
    shut &= grown(site.lanes.decks, 2)[xs, None, zs]
    canvas.grid[xs, :, zs][shut] = canvas.number(site.palette.base.cube)
