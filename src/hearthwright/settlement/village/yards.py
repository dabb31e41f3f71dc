"""Each house's yard: its hedge, its kitchen garden and clutter, and what grows along its walls."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import OPPOSITE, turned
from hearthwright.geometry.masks import Mask, columns_of, grown, mask_of, shrunk
from hearthwright.settlement.housing.house import Plot
from hearthwright.settlement.measures import distance_to
from hearthwright.settlement.village.repertoire import CHAPEL
from hearthwright.settlement.village.seating import settle
from hearthwright.settlement.works.hedges import enclose
from hearthwright.settlement.works.planting import TALL_FLOWERS, plant
from hearthwright.settlement.works.props import drawn
from hearthwright.settlement.works.worksite import Worksite

_CLUTTER = {
    "farming": ("woodpile", "washing", "hives", "haystack", "barrels"),
    "fishing": ("woodpile", "washing", "fish_rack", "upturned_boat", "barrels"),
}
_FLOWERS = ("poppy", "cornflower", "oxeye_daisy", "allium", "red_tulip", "azure_bluet", "dandelion")


def mark_out_yards(site: Worksite, plots: Sequence[Plot]) -> list[Mask]:
    """Deep behind the house and to one side of it, as far as lanes, neighbours and the slope allow."""
    area, room, yards = site.country.area, site.free(3), []
    pads = [plot.mask(area) for plot in plots]
    nearest = np.argmin([distance_to(pad) for pad in pads], axis=0)
    for number, (plot, pad) in enumerate(zip(plots, pads, strict=True)):
        rng, front = site.random(f"yard/{number}"), plot.house.facing
        rect = plot.rect.grown(1).grown(rng.randint(3, 6), [OPPOSITE[front]])
        wanted = np.zeros(area, bool)
        wanted[rect.grown(rng.randint(3, 6), [turned(front, rng.choice((1, -1)))]).slices] = True
        wanted &= room & (nearest == number) & (np.abs(site.country.heights - plot.level) <= 2)
        pieces = ndimage.label(grown(shrunk(wanted | pad)))[0]
        yards.append((pieces == pieces[pad].max()) & wanted)
    return yards


def tend_yards(site: Worksite, plots: Sequence[Plot], yards: Sequence[Mask], trade: str) -> None:
    country, enclosed = site.country, np.zeros(site.country.area, bool)
    dry = country.climate.name == "desert"
    for number, (plot, yard) in enumerate(zip(plots, yards, strict=True)):
        rng, pad = site.random(f"yard/{number}/things"), plot.mask(country.area)
        line = yard & ~shrunk(yard | pad) & ~country.taken & ~grown(enclosed, corners=False)
        country.taken |= line
        inside, cost = yard & ~country.taken, country.noise(f"village/yard/{number}", 5)
        churchyard = plot.house.build.name == CHAPEL.name
        for kind in ("grave",) * 6 if churchyard else ("kitchen_garden", *rng.sample(_CLUTTER[trade], 2)):
            if (mask := settle(site, kind, drawn(site, kind), cost, inside)) is not None:
                inside &= ~grown(mask)
        site.put_up()
        enclose(site, line, rng.choice(("fence", "wall") if dry else ("hedge", "blossom", "fence", "wall")))
        enclosed |= yard
        for column in rng.sample(
            places := columns_of(inside & ~grown(pad, 2)), min(len(places), 4 * (number % 2))
        ):
            if country.grow_tree(column, None if dry else rng.choice(("azalea", "oak")), height=7):
                break
        _plant_borders(site, plot, pad)


def _plant_borders(site: Worksite, plot: Plot, pad: Mask) -> None:
    """Shrubs only where no second door needs the way round the house."""
    layout, area = plot.house.layout, site.country.area
    walls, rng = plot.mask(area, plot.house.standing), site.random(f"borders/{plot.name}")
    way_in = mask_of(area, ((plot.corner[0] + x, plot.corner[1] + z) for x, z in plot.house.forecourt))
    one_door = sum(bool(part.access) for part in layout.components) < 2
    one_door &= not any(door.kind == "outside" for door in layout.doors)
    border = pad & ~walls & ~grown(way_in)
    shrubs = border & grown(walls, corners=False) & (site.country.noise("village/shrubs", 2.5) > 0.62)
    flowers = [*rng.sample(_FLOWERS, 2), rng.choice(TALL_FLOWERS)]
    plant(site, shrubs & one_door, ("leaves", "leaves", "blossom"), 1)
    plant(site, border, (*flowers, "short_grass", "short_grass", "fern"), 0.45)
