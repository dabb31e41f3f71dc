"""Gives each house a plot on a lane, as near the green as the land allows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.measures import distance_from
from hearthwright.blocks.sides import SIDES
from hearthwright.geometry.masks import Field, grown
from hearthwright.settlement.housing.house import House, Plot
from hearthwright.settlement.measures import distance_to
from hearthwright.settlement.village.repertoire import FARMHOUSE, FISHER
from hearthwright.settlement.village.seating import Footprint, joined, seats
from hearthwright.settlement.works.worksite import Worksite


def choose_plots(site: Worksite, houses: Sequence[House], *, give: float, gap: int) -> list[Plot]:
    """Those that find none are left out. `gap` is the least ground between pads; at 0 they pack closely."""
    country, plots, names = site.country, [], Counter[str]()
    built = np.zeros(country.area, bool)
    for number, house in enumerate(houses):
        names[title := house.build.name] += 1
        name = title if names[title] == 1 else f"{title} {names[title]}"
        hands = [house.turned_to(side) for side in SIDES]
        prints = [Footprint(each.pad, each.landing, each.out) for each in hands]
        room = site.free(2 if gap else 1) & ~grown(built, gap)
        cost = _pull(site, house) if gap else 45 * ndimage.uniform_filter(room * 1.0, 25, mode="constant")
        cost += 2 * country.noise(f"village/plot/{number}", 7)
        for seat in seats(site, prints, cost, room, give=give, fronting=True):
            plot = Plot(name, hands[seat.option], seat.corner, seat.level)
            if joined(site, pad := plot.mask(country.area), plot.landing):
                country.grade(pad, plot.level, slope=0.75)
                plots.append(plot)
                built |= pad
                break
    return plots


def _pull(site: Worksite, house: House) -> Field:
    """Fishers keep to the water and farmers to the outskirts. From the south-east, the green shows."""
    far, (x, z) = distance_from(site.country.area, site.centre), np.indices(site.country.area)
    east, south = x - site.centre[0], z - site.centre[1]
    hiding = (np.abs(east - south) < 22) & (east + south > 0) & (far < 2.3 * house.height)
    cost = site.marginal + 0.7 * house.height * hiding
    cost += 0.3 * max(house.height - 14, 0) * ((east + south) / np.maximum(far, 1)).clip(-0.5)
    if house.build.name == FISHER.name:
        return np.asarray(cost + 0.3 * far + 0.7 * distance_to(site.wet))
    return np.asarray(cost + (0.3 * np.abs(far - 32) if house.build.name == FARMHOUSE.name else 0.45 * far))
