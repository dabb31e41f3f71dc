"""The order in which a village is made."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from typing import NamedTuple

import numpy as np

from hearthwright.architecture.site.measures import distance_from
from hearthwright.geometry.masks import Mask, grown
from hearthwright.model.build import Build
from hearthwright.model.ground import Ground
from hearthwright.model.layout import Layout, WalkRecord
from hearthwright.settlement.housing.house import Plot, erect
from hearthwright.settlement.village import commons, fields, harbour, yards
from hearthwright.settlement.village.green import Green, lay_out_green, lead_out
from hearthwright.settlement.village.households import households, substitutions
from hearthwright.settlement.village.land import house_count, no_room, survey
from hearthwright.settlement.village.plots import choose_plots
from hearthwright.settlement.village.spec import Village
from hearthwright.settlement.village.villagers import villager
from hearthwright.settlement.works.bounds import bounds
from hearthwright.settlement.works.hedges import fill_voids, retain
from hearthwright.settlement.works.worksite import Worksite
from hearthwright.version import __version__


class _Attempt(NamedTuple):
    lanes: int
    """The most that lead out of the green."""
    gap: int
    give: float
    widen: float
    """For made-up land whose size is open."""
    small: bool = False
    """Small houses take the place of the built-in ones."""


_ATTEMPTS = (
    *(_Attempt(4, 2, 2.0, 1), _Attempt(3, 1, 2.4, 1.08), _Attempt(2, 1, 2.8, 1.2), _Attempt(1, 1, 3.2, 1.35)),
    *(_Attempt(0, 0, 3.5, 1.35), *[_Attempt(0, 0, 4.0, 1.35, small=True)] * 3),
)


def found(village: Village, seed: int, ground: Ground | None, game: str, executor: Executor | None) -> Build:
    """Where the houses do not fit, it begins again and packs them tighter."""
    count, most, lacks_mill = house_count(village, seed, ground), 0, False
    make = cache(partial(households, village, count, seed, game, executor))
    for number, attempt in enumerate(_ATTEMPTS):
        houses, palette = make(attempt.small and not village.designs)
        pads = sum(int(house.pad.sum()) for house in houses)
        side = int(sqrt(4200 + 4.8 * pads))
        site, kept_out = survey(village, seed, ground, game, houses, palette, int(attempt.widen * side))
        if attempt.lanes > 1 and site.free(2).sum() < (1.4 + 0.3 * attempt.lanes) * pads:
            continue
        radius, fishing = 8 if attempt.lanes < 2 else 8 + min(count // 3, 4), village.trade == "fishing"
        if not (green := lay_out_green(site, radius, reach=0.3 * side, shore=fishing, attempt=number)):
            continue
        if number < 2:
            site.allowed &= distance_from(site.country.area, site.centre) < 0.75 * side
            site.lanes.keep_out |= ~site.allowed
        berths = harbour.plan_jetties(site, 1 + (count + 1) // 4) if fishing else None
        if berths is not None and not berths.any():
            continue
        lead_out(site, green, min(attempt.lanes, 2 + (count > 4) + count // 12), 0.32 * side)
        plots = choose_plots(site, houses, give=attempt.give, gap=attempt.gap)
        spare = 0 if village.houses or number < 2 else number
        designs = {design.name for design in village.designs} - {plot.house.build.name for plot in plots}
        if len(plots) >= max(2, count - spare) and not (designs and len(plots) < count):
            if build := _build(village, site, green, plots, berths, kept_out):
                notes = substitutions(village, [plot.house for plot in plots])
                return replace(build, notes=(*build.notes, *notes))
            lacks_mill = True
        most = max(most, len(plots))
    if lacks_mill:
        raise no_room(village, "The land has room for the houses, and none for the windmill.")
    if not most:
        works = "a green and a jetty" if village.trade == "fishing" else "a green"
        raise no_room(village, f"The land has no place for {works} with a house beside.")
    raise no_room(village, f"The land has room for only {most} of the {count} houses.")


def _build(
    village: Village, site: Worksite, green: Green, plots: Sequence[Plot], berths: Mask | None, kept_out: Mask
) -> Build | None:
    """None if there is no room for a windmill that was asked for."""
    country, count = site.country, len(plots)
    commons.plan_market(site, count)
    if berths is not None:
        harbour.strew_gear(site, berths, 3 + count // 2)
        harbour.anchor_boats(site, berths, 1 + count // 3)
    gardens = yards.mark_out_yards(site, plots)
    spared = np.logical_or.reduce(gardens)
    built = np.logical_or.reduce([plot.mask(country.area) for plot in plots])
    usual = berths is None and count >= commons.MILL_FROM
    if usual if village.windmill is None else village.windmill:
        has_mill = commons.plan_mill(site, built=built, spared=spared)
        if village.windmill and not has_mill:
            return None
    if berths is None:
        commons.plan_farm_works(site, count, spared=spared)
    tillage = fields.plan_fields(site, 2 + count // 2 if berths is None else count // 6, grown(spared))

    site.lanes.build()
    buildings = tuple(erect(country, plot) for plot in plots)
    site.put_up()
    fields.sow(site, tillage)
    lit = site.lanes.light()
    yards.tend_yards(site, plots, gardens, village.trade)
    commons.dress_green(site, green)
    retain(site, grown(built | spared | site.lanes.mask | green.lawn))
    fill_voids(site)
    if village.villagers:
        country.entities += [villager(plot, country.climate.name) for plot in plots]
    country.taken &= bounds(village, country.area)[0] & ~kept_out
    country.plant_wild(None if country.given else ~kept_out)

    beds = tuple(bed for plot in plots for bed in plot.beds)
    doors = tuple(plot.landing for plot in plots)
    layout = Layout(
        library_version=__version__,
        seed=country.seed,
        components=tuple(site.components),
        requirements=tuple(site.requirements),
        buildings=buildings,
        walks=(WalkRecord(name="from the bell", start=green.bell, goals=(*beds, *doors), lit=tuple(lit)),),
    )
    return country.finish(village.title, layout, anchor=green.bell)
