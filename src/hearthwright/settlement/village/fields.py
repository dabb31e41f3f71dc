"""Fields that lie on the slope in terraces, each hedged and with a gap towards the lane."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.features.farm import RIPE
from hearthwright.architecture.site.measures import around, distance_from
from hearthwright.blocks.sides import Column
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Field, Mask, columns_of, grown, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.model.boxes import box_around
from hearthwright.settlement.measures import distance_to
from hearthwright.settlement.village.green import steepness
from hearthwright.settlement.village.seating import sums_under
from hearthwright.settlement.works.hedges import enclose
from hearthwright.settlement.works.worksite import Worksite

_ROTATION = ("wheat", "carrots", "wheat", "allium", "wheat", "potatoes", "wheat", "beetroots")
_SIZES = (19, 13), (15, 11), (11, 9), (8, 7)
_MOIST = 4
"""How far water keeps farmland wet."""


@dataclass(frozen=True, eq=False)
class Tillage:
    mask: Mask
    gap: Column


def plan_fields(site: Worksite, count: int, spared: Mask) -> list[Tillage]:
    """Side by side where they can be, as one farm's are. `spared` is left for the houses' yards."""
    country, rng, steep = site.country, site.random("fields"), steepness(site)
    cost = 14 * ndimage.uniform_filter(steep, 11) + 0.16 * distance_to(site.lanes.mask)
    cost += 0.06 * distance_from(country.area, site.centre) + 2 * country.noise("village/fields", 20)
    banks = ndimage.label(~site.wet)[0]
    served = np.isin(banks, banks[site.lanes.mask & ~site.lanes.decks])
    fields, tilled = list[Tillage](), np.zeros(country.area, bool)
    for _ in range(count):
        room = site.free(2) & served & ~spared & (steep < 0.75)
        beside = cost + (0.14 * distance_to(tilled).clip(0, 20) if fields else 0)
        sizes = (
            rng.sample((wide + rng.randint(-2, 2), deep + rng.randint(0, 2)), 2) for wide, deep in _SIZES
        )
        mask = next((it for size in sizes if (it := _parcel(room, beside, *size)) is not None), None)
        if mask is None:
            break
        smooth = ndimage.gaussian_filter(country.heights.astype(float), 2.5)
        country.grade(mask, np.rint(smooth).astype(int))
        to_lane = distance_to(site.lanes.mask)
        gap = min(
            columns_of(mask & ~shrunk(mask) & grown(shrunk(mask), corners=False)), key=to_lane.__getitem__
        )
        if 1 < to_lane[gap] < 22:
            site.lanes.join((gap[0], int(country.heights[gap]) + 1, gap[1]), width=1)
        fields.append(Tillage(mask, gap))
        tilled |= mask
    return fields


def _parcel(room: Mask, cost: Field, width: int, depth: int) -> Mask | None:
    """A rectangle that is nearly all in the room, less what is not."""
    if width > room.shape[0] or depth > room.shape[1]:
        return None
    share = sums_under(room.astype(float), np.ones((width, depth), bool)) / (width * depth)
    x, z = np.nonzero(share > 0.88)
    if not len(x):
        return None
    best = (cost[x + width // 2, z + depth // 2] - 12 * share[x, z]).round(4).argmin()
    mask = np.zeros(room.shape, bool)
    mask[Rect(x[best], z[best], x[best] + width - 1, z[best] + depth - 1).slices] = True
    pieces, count = ndimage.label(grown(shrunk(np.pad(mask & room, 2), 2), 2)[2:-2, 2:-2])
    return pieces == np.bincount(pieces.ravel())[1:].argmax() + 1 if count else None


def sow(site: Worksite, fields: list[Tillage]) -> None:
    country, rng, hedged = site.country, site.random("crops"), np.zeros(site.country.area, bool)
    styles = ("fence", "wall") if country.climate.name == "desert" else ("hedge", "hedge", "fence", "wall")
    style = rng.choice(styles)
    for number, each in enumerate(fields):
        line = each.mask & ~shrunk(each.mask)
        shared = line & grown(hedged, corners=False) & ~grown(~each.mask & ~hedged)
        soil = (each.mask & ~line) | shared
        line &= ~shared
        hedged |= line
        line[each.gap] = False
        enclose(site, line, style)
        _till(site, soil, _ROTATION[number % len(_ROTATION)], guarded=number % 4 == 0)


def _till(site: Worksite, soil: Mask, crop: str, *, guarded: bool) -> None:
    country, s = site.country, site.sketch("field")
    heights, (x, z) = country.heights, np.indices(country.area)
    sunk = soil & shrunk(soil) & (around(heights, 0).min(axis=0) >= heights)
    rect = Rect.around(columns_of(soil))
    across = z - rect.z0 if rect.width > rect.depth else x - rect.x0
    ditch = sunk & (across % 7 == 3) & (crop in RIPE)
    moist = np.zeros(country.area, bool)
    for level in np.unique(heights[ditch]):
        moist |= grown(ditch & (heights == level), _MOIST) & (heights <= level) & (heights >= level - 1)
    for column in columns_of(soil):
        if crop in RIPE:
            age = RIPE[crop] - (s.rng.random() < 0.1)
            words = f"farmland[moisture={7 * moist[column]}] {crop}[age={age}]"
        else:  # flowers, in rows like lavender
            words = f"grass_block {crop}" if across[column] % 3 else "coarse_dirt"
        s.stack(*column, "water" if ditch[column] else words, y=int(heights[column]))
    if guarded and (open_ground := columns_of(shrunk(soil, 2) & ~ditch)):
        u, w = open_ground[len(open_ground) // 2]
        y = int(heights[u, w])
        s.stack(
            u, w, "coarse_dirt wood.fence wood.fence hay_block carved_pumpkin[facing=south] wood.lid", y=y
        )
        s.put((u - 1, u + 1), y + 3, w, "wood.fence")
    blocks = s.blocks
    for cell, state in blocks.items():
        country.canvas.put(cell, state)
    country.canvas.claim(((u, y + 3, w) for u, y, w in blocks), Claim.RESERVED)
    site.record("field", box_around(blocks), Counter(it.name for it in blocks.values() if it.name == crop))
