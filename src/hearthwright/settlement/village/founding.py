"""The order in which a village is made."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from math import sqrt
from random import Random

import numpy as np

from hearthwright.architecture.palette import Palette
from hearthwright.architecture.site.measures import distance_from
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, grown, shrunk
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground
from hearthwright.model.layout import Layout, WalkRecord
from hearthwright.settlement.country import Country
from hearthwright.settlement.housing.house import House, Plot, erect
from hearthwright.settlement.lanes.network import Lanes
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.village import commons, fields, harbour, yards
from hearthwright.settlement.village.bounds import bounds
from hearthwright.settlement.village.green import Green, lay_out_green, lead_out
from hearthwright.settlement.village.hedges import retain
from hearthwright.settlement.village.households import households, substitutions
from hearthwright.settlement.village.plots import choose_plots
from hearthwright.settlement.village.spec import Village
from hearthwright.settlement.village.villagers import villager
from hearthwright.settlement.village.worksite import Worksite
from hearthwright.version import __version__

_GREEN, _SMALLEST_PLOT, _EASY_PLOT = 220, 130, 600
"""In columns."""
_ATTEMPTS = ((3, 2, 2.0), (3, 1, 2.4), (2, 1, 2.6), (1, 1, 3.0), (0, 0, 3.5), (0, 0, 4.0))
"""Lanes out of the green, the gap between plots, and the most earthwork. Each packs tighter than the last."""
_ABOVE_THE_ROOFS = 6


def found(village: Village, seed: int, ground: Ground | None, game: str, executor: Executor | None) -> Build:
    count = _count(village, seed, ground)
    houses, palette = households(village, count, seed, game, executor)
    side = int(sqrt(4200 + 4.8 * sum(int(house.pad.sum()) for house in houses)))
    most = 0
    for attempt, (lanes, gap, give) in enumerate(_ATTEMPTS):
        site, kept_out = _survey(village, seed, ground, game, houses, palette, side)
        radius = 8 if attempt > 2 else 8 + min(count // 3, 4)
        green = lay_out_green(
            site, radius, reach=0.3 * side, shore=village.trade == "fishing", attempt=attempt
        )
        if green is None:
            continue
        if attempt < 2:
            site.allowed &= distance_from(site.country.area, site.centre) < 0.75 * side
            site.lanes.keep_out |= ~site.allowed
        berths = harbour.plan_jetties(site, 1 + (count + 1) // 4) if village.trade == "fishing" else None
        if berths is not None and not berths.any():
            continue
        lead_out(site, green, min(lanes + count // 12, 2 + (count > 4) + count // 12), 0.32 * side)
        plots = choose_plots(site, houses, give=give, gap=gap)
        if len(plots) == count:
            build = _build(village, site, green, plots, berths, kept_out)
            return replace(build, notes=(*build.notes, *substitutions(village, houses)))
        most = max(most, len(plots))
    if not most:
        works = "a green and a jetty" if village.trade == "fishing" else "a green"
        raise _no_room(village, f"The land has no place for {works} with a house beside.")
    raise _no_room(village, f"The land has room for only {most} of the {count} houses.")


def _count(village: Village, seed: int, ground: Ground | None) -> int:
    """Refuses what plainly cannot fit, before any house is made."""
    stated = (village.terrain.width, village.terrain.depth) if village.terrain else (None, None)
    size = ground.heights.shape if ground else (stated[0] or 256, stated[1] or 256)
    inside, kept_out = bounds(village, size)
    room = inside & ~kept_out
    if ground and ground.obstacles is not None:
        room &= ~ground.obstacles
    if ground and ground.water is not None:
        room &= ground.water <= 0
    columns, fewest = int(room.sum()), max(2, len(village.designs))
    usual = min(Random(f"{seed:x}/houses").randint(8, 11), (columns - _GREEN) // _EASY_PLOT)
    count = village.houses or max(usual, fewest)
    if columns < (needed := _GREEN + _SMALLEST_PLOT * count):
        raise _no_room(
            village, f"{count} houses need over {needed} columns of dry land, and there are {columns}."
        )
    return count


def _no_room(village: Village, message: str) -> DesignError:
    limits = [name for name in ("boundary", "keep_out", "terrain") if getattr(village, name)]
    return DesignError(
        message,
        fields=[f"Village/{name}" for name in ("houses", *limits)],
        remedy="Ask for fewer or smaller houses, or give them wider or gentler ground.",
    )


def _survey(
    village: Village,
    seed: int,
    ground: Ground | None,
    game: str,
    houses: Sequence[House],
    palette: Palette,
    side: int,
) -> tuple[Worksite, Mask]:
    """Fresh land, with all that is out of bounds taken already. Also returns what is kept out."""
    terrain = village.terrain or Terrain("hills")
    if terrain.landform == "hills" and not (terrain.relief or terrain.width or terrain.depth):
        terrain = replace(terrain, relief=int(side * (0.06 + 0.1 * (terrain.roughness or 0.3))))
    if village.trade == "fishing" and terrain.water is None:
        terrain, side = replace(terrain, water=("coast",)), int(1.06 * side)
    corners = np.array(village.boundary or [(0, 0)]).max(axis=0) + 7
    size = int(np.clip(max(side, corners[0]), 32, 256)), int(np.clip(max(side, corners[1]), 32, 256))
    if ground is not None:
        inside, kept_out = bounds(village, ground.heights.shape)
        barred = ~inside | kept_out
        ground = replace(ground, obstacles=barred if ground.obstacles is None else barred | ground.obstacles)
    country = Country(
        ground or terrain,
        seed,
        size=size,
        headroom=max(20, *(house.height for house in houses)) + _ABOVE_THE_ROOFS,
        footroom=max(house.grade for house in houses) + 4,
        game=game,
    )
    inside, kept_out = bounds(village, country.area)
    barred = ~inside | kept_out | country.obstacles
    country.taken |= barred & ~country.obstacles
    country.canvas.claims |= kept_out[:, None, :] * np.uint8(Claim.RESERVED.value)
    allowed = country.plot & shrunk(np.pad(~barred, 1))[1:-1, 1:-1]
    if village.trade == "fishing" and not (allowed & (country.water > 0)).any():
        raise DesignError(
            "A fishing village needs open water within its bounds, and there is none.",
            fields=["Village/trade", "ground" if ground else "Village/terrain"],
            remedy="Give land with a coast, a lake or a river, or choose farming.",
        )
    lanes = Lanes(country, palette, seed, paving="path")
    lanes.keep_out = ~allowed
    return Worksite(country=country, lanes=lanes, palette=palette, allowed=allowed), kept_out


def _build(
    village: Village, site: Worksite, green: Green, plots: Sequence[Plot], berths: Mask | None, kept_out: Mask
) -> Build:
    country, count = site.country, len(plots)
    commons.plan_market(site, count)
    if berths is not None:
        harbour.strew_gear(site, berths, 3 + count // 2)
        harbour.anchor_boats(site, berths, 1 + count // 3)
    gardens = yards.mark_out_yards(site, plots)
    spared = np.logical_or.reduce(gardens)
    built = np.logical_or.reduce([plot.mask(country.area) for plot in plots])
    if berths is None:
        commons.plan_farm_works(site, count, built=built, spared=spared)
    tillage = fields.plan_fields(site, 2 + count // 2 if berths is None else count // 6, grown(spared))

    site.lanes.build()
    buildings = tuple(erect(country, plot) for plot in plots)
    site.put_up()
    fields.sow(site, tillage)
    lit = site.lanes.light()
    yards.tend_yards(site, plots, gardens, village.trade)
    commons.dress_green(site, green)
    retain(site, grown(built | spared | site.lanes.mask | green.lawn))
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
