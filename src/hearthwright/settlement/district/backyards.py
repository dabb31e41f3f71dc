"""The ground behind and between the houses: each has a share of it, fenced and put to use."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import SIDES
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Heights, Mask, columns_of, grown, neighbour, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.district.frontage import Lot
from hearthwright.settlement.district.plan import TownPlan
from hearthwright.settlement.district.streets import lots_mask
from hearthwright.settlement.works.hedges import enclose
from hearthwright.settlement.works.planting import plant
from hearthwright.settlement.works.props import drawn
from hearthwright.settlement.works.worksite import Worksite

_DEEPEST = 7
_CLUTTER = ("woodpile", "washing", "hives", "barrels", "barrels")
_FLOWERS = ("poppy", "cornflower", "oxeye_daisy", "allium", "azure_bluet", "rose_bush", "lilac")
_WEEDS = ("short_grass", "short_grass", "short_grass", "fern")


def mark_out_yards(site: Worksite, plan: TownPlan, lots: Sequence[Lot]) -> Heights:
    """For each column of a yard the number of its lot, counted from 1; 0 elsewhere."""
    owners = np.zeros(plan.area, int)
    for number, lot in enumerate(lots, 1):
        owners[lot.rect.slices] = number
    away, nearest = ndimage.distance_transform_cdt(owners == 0, return_indices=True)
    room = (away <= _DEEPEST) & plan.room & ~site.country.taken & ~grown(site.wet, 2)
    return np.asarray(owners[tuple(nearest)] * (grown(shrunk(room | (owners > 0))) & room))


def tend_yards(site: Worksite, lots: Sequence[Lot], yards: Heights) -> None:
    country, built = site.country, lots_mask(site.country.area, lots)
    held, dry = yards > 0, site.country.climate.name == "desert"
    next_door = np.logical_or.reduce([neighbour(yards, side) > yards for side in SIDES])
    outer = held & ~shrunk(held | built)
    between = held & next_door & ~outer
    inside = held & ~outer & ~between
    for number, (lot, part) in enumerate(zip(lots, ndimage.find_objects(yards, len(lots)), strict=True), 1):
        if part is not None:
            rng, own = site.random(f"yard/{number}"), inside[part] & (yards[part] == number)
            for kind in ("kitchen_garden",) * (rng.random() < 0.3 + lot.outness and not dry) + (
                rng.choice(_CLUTTER),
            ):
                _set_down(site, kind, own, (part[0].start, part[1].start))
    site.put_up()
    styles = ("fence", "wall") if dry else ("wall", "hedge", "fence", "blossom", "hedge")
    for number, style in enumerate(styles):
        enclose(site, outer & (yards % len(styles) == number), style)
    enclose(site, between, "fence")
    rng = site.random("yard trees")
    roomy = columns_of(inside & ~grown(built, 2))
    planted = np.zeros(country.area, bool)
    for x, z in rng.sample(roomy, min(len(roomy), 6 * len(lots))):
        tree = (
            None
            if country.climate.name != "temperate"
            else rng.choice(("oak", "oak", "birch", "azalea", "azalea", "cherry"))
        )
        if not planted[x, z] and country.grow_tree((x, z), tree, height=rng.randint(7, 10)):
            planted[Rect(x, z, x, z).grown(9).slices] = True
    _plant_borders(site, lots, inside)


def _set_down(site: Worksite, kind: str, free: Mask, corner: tuple[int, int]) -> None:
    """On level ground, if there is any of its size. `free` is a part of the land that starts at `corner`."""
    sketch = drawn(site, kind)
    heights = site.country.heights[
        corner[0] : corner[0] + free.shape[0], corner[1] : corner[1] + free.shape[1]
    ]
    for side in sketch.rng.sample(SIDES, 4):
        own, turn = sketch.rect, Frame((0, 0, 0), side)
        rect = Rect.around([turn.column(own.x0, own.z0), turn.column(own.x1, own.z1)])
        size = rect.width, rect.depth
        low = ndimage.minimum_filter(np.where(free, heights, -1), size, mode="constant", cval=-1)
        if places := columns_of(low == ndimage.maximum_filter(heights, size)):
            x, z = sketch.rng.choice(places)
            u, w = x - size[0] // 2 - rect.x0, z - size[1] // 2 - rect.z0
            free[rect.shifted(u, w).grown(1).slices] = False
            site.order(
                kind, sketch, Frame((corner[0] + u, int(low[x, z]), corner[1] + w), side), joined=False
            )
            return


def _plant_borders(site: Worksite, lots: Sequence[Lot], inside: Mask) -> None:
    """Flowers in drifts, by the walls and on the lawns."""
    country, borders = site.country, np.zeros(site.country.area, bool)
    for lot in lots:
        borders[lot.plot.rect.slices] |= lot.plot.house.pad & ~lot.plot.house.standing
    drifts = (country.noise("district/flowers", 7) * 2 * len(_FLOWERS)).astype(int) % len(_FLOWERS)
    beds = (borders | inside) & (country.noise("district/beds", 3) > 0.6)
    for number, flower in enumerate(_FLOWERS):
        plant(site, beds & (drifts == number), (flower,), 0.5)
    plant(site, borders | inside, _WEEDS, 0.22)
