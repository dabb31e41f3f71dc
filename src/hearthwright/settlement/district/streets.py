"""Grades and paves the streets, each rank in its own stones, and builds the quays and bridges."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import numpy as np

from hearthwright.architecture.palette import Material, Surface
from hearthwright.architecture.site.finishes import sandy
from hearthwright.architecture.site.measures import around
from hearthwright.architecture.site.paving import worn
from hearthwright.architecture.site.soil import masonry
from hearthwright.blocks.state import block
from hearthwright.geometry.masks import Heights, Mask, columns_of, grown, mask_of, outline_mask, shrunk
from hearthwright.settlement.district.frontage import Lot
from hearthwright.settlement.district.plan import TownPlan, Way
from hearthwright.settlement.lanes.bridges import dressed_stone
from hearthwright.settlement.lanes.levels import floor_y
from hearthwright.settlement.measures import distance_to
from hearthwright.settlement.works.worksite import Worksite

_Stones = tuple[tuple[str, ...], str]
"""From worn to sound, and the material of the slabs where it rises."""

_GREY: dict[str, _Stones] = {
    "avenue": (("andesite", "tuff", "tuff", "tuff", "cobbled_deepslate"), "andesite"),
    "kerb": (("smooth_stone",), "smooth_stone"),
    "pavement": (("andesite", "stone_bricks", "stone_bricks", "polished_andesite"), "stone_bricks"),
    "street": (("gravel", "cobblestone", "cobblestone", "andesite", "stone"), "cobblestone"),
    "gutter": (("polished_andesite",), "polished_andesite"),
    "alley": (("coarse_dirt", "packed_mud", "packed_mud", "mud_bricks"), "mud_bricks"),
    "frontage": (("mossy_cobblestone", "cobblestone", "andesite", "stone_bricks"), "cobblestone"),
    "setts": (("packed_mud", "mud_bricks", "mud_bricks", "mud_bricks"), "mud_bricks"),
}
_SANDY = _GREY | {
    "avenue": (("granite", "polished_granite", "polished_granite", "terracotta"), "polished_granite"),
    "kerb": (("cut_sandstone",), "cut_sandstone"),
    "pavement": (("sandstone", "smooth_sandstone", "smooth_sandstone"), "smooth_sandstone"),
    "street": _GREY["setts"],
    "gutter": (("cut_sandstone",), "cut_sandstone"),
    "frontage": (("packed_mud", "sandstone", "smooth_sandstone"), "sandstone"),
}
PAVED_FRONTS = 0.62
"""Houses further out than this have front gardens."""


def plan_paving(site: Worksite, plan: TownPlan, lots: Sequence[Lot]) -> dict[str, Mask]:
    """Gives the lanes their levels. Returns the columns of each paving, the later over the earlier."""
    ways, area = plan.ways(), plan.area
    built, inner = lots_mask(area, lots), lots_mask(area, [lot for lot in lots if lot.outness < PAVED_FRONTS])
    streets = plan.reachable((ways > 0) | plan.open_places) & ~built
    paths = mask_of(area, (column for lot in lots for column in lot.path))
    fronts = shrunk(grown(streets | inner, 2), 2) & grown(streets, 3) & grown(inner, 3) & plan.room & ~built
    lawns = np.zeros(area, bool)
    for square in plan.squares:
        if square.kind == "green":
            lawns |= outline_mask(area, square.island)
    paved = (streets | paths | fronts) & ~lawns
    site.lanes.open(paved, 0, paving="stone")
    site.lanes.levels[paved] = plan.levels[paved]
    site.country.grade(lawns, plan.floors, slope=None)
    for line in plan.bridges:
        grand = (ways[grown(mask_of(area, (line[0], line[-1])), 9)] == Way.AVENUE).any()
        site.lanes.follow([line[0], line[-1]], width=5 if grand else 3, paving="stone")
    site.country.taken |= built

    off_avenue, off_street = (distance_to(plan.lines == way) for way in (Way.AVENUE, Way.STREET))
    roadway, squares = (off_street < 1.5) | (plan.lines > 0), plan.open_places
    avenue, street = ways == Way.AVENUE, ways == Way.STREET
    pavings = {
        "frontage": paved,
        "alley": ways == Way.ALLEY,
        "gutter": street,
        "street": street & roadway,
        "pavement": avenue | (ways == Way.QUAY),
        "setts": squares | (distance_to(plan.lines == Way.QUAY) < 1.5),
        "kerb": (avenue & (off_avenue < 3.3) & ~squares) | (squares & ~shrunk(squares)),
        "avenue": avenue & (off_avenue < 2.3) & ~squares,
    }
    return {name: where & paved for name, where in pavings.items()}


def lots_mask(area: tuple[int, int], lots: Sequence[Lot]) -> Mask:
    mask = np.zeros(area, bool)
    for lot in lots:
        mask[lot.rect.slices] = True
    return mask


def lay_paving(site: Worksite, pavings: dict[str, Mask], lots: Sequence[Lot]) -> None:
    """Over the plain stone that the lanes laid, and round the walls of houses that have no front garden."""
    country, rng, levels = site.country, site.random("paving"), site.lanes.levels.copy()
    stones = _SANDY if sandy(site.palette) or country.climate.name == "desert" else _GREY
    wear, doorsteps = country.noise("district/wear", 2.5), np.zeros(country.area, bool)
    for lot in lots:
        plot = lot.plot
        ground = plot.mask(country.area, plot.house.pad & ~plot.house.standing)
        way_in = mask_of(
            country.area, ((plot.corner[0] + at[0], plot.corner[1] + at[1]) for at in plot.house.forecourt)
        )
        doorsteps |= ground & (grown(site.lanes.mask, 3) if lot.outness < PAVED_FRONTS else way_in)
        levels[ground] = 2 * plot.level + 2
    for name, where in (pavings | {"frontage": pavings["frontage"] | doorsteps}).items():
        names, slab = stones[name][0], Material.named(stones[name][1], "andesite").slab()
        if name == "kerb":
            slab = block(f"{names[0]}_slab", type="bottom")
        for x, z in columns_of(where):
            cell = x, floor_y(int(levels[x, z])), z
            if country.canvas.tags[cell] == Surface.TERRAIN:
                country.canvas.put(
                    cell, slab if levels[x, z] % 2 else worn(names, wear[x, z], rng), Surface.TERRAIN
                )
    _retain(site, np.asarray(site.lanes.mask & ~site.lanes.decks | lots_mask(country.area, lots)), rng)


def _retain(site: Worksite, works: Mask, rng: Random) -> None:
    """Faces with masonry the earth that the works have laid bare, down to the river's bed."""
    country, canvas = site.country, site.country.canvas
    foot: Heights = around(country.heights, canvas.size[1]).min(axis=0)
    tall = (
        grown(works) & ~country.obstacles & site.allowed & (country.water == 0) & (country.heights - foot > 1)
    )
    for x, z in columns_of(tall & ~site.lanes.decks):
        for y in range(int(foot[x, z]) + 1, int(country.heights[x, z]) + 1):
            if canvas.tags[x, y, z] == Surface.TERRAIN and not (y == country.heights[x, z] and works[x, z]):
                canvas.put((x, y, z), masonry(site.palette, rng), Surface.TERRAIN)


def rail_quays(site: Worksite, plan: TownPlan) -> None:
    """A parapet along the water, with a pier and a lantern now and then."""
    country, lanes, stone = site.country, site.lanes, dressed_stone(site.palette)
    bridges = grown(lanes.mask & plan.river) | grown(plan.lines > 0)
    edge = lanes.mask & grown(plan.river) & ~plan.river & ~bridges & grown(plan.lines == Way.QUAY, 4)
    piers = set(spaced(edge, 9))
    for x, z in columns_of(edge):
        y = floor_y(int(lanes.levels[x, z]))
        country.canvas.put((x, y, z), stone.cube)
        country.canvas.put((x, y + 1, z), stone.cube if (x, z) in piers else stone.wall)
        if (x, z) in piers:
            country.canvas.put((x, y + 2, z), block("lantern"))


def spaced(where: Mask, apart: int) -> list[tuple[int, int]]:
    """As many of the columns as can be so far apart, taken in order."""
    free, chosen = where.copy(), []
    for x, z in columns_of(where):
        if free[x, z]:
            chosen.append((x, z))
            free[max(x - apart + 1, 0) : x + apart, max(z - apart + 1, 0) : z + apart] = False
    return chosen
