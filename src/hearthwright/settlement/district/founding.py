"""The order in which a district is made."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor
from math import sqrt

import numpy as np

from hearthwright.architecture.palette import Palette
from hearthwright.geometry.masks import Mask, columns_of, grown, shrunk
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground
from hearthwright.model.layout import Layout, WalkRecord
from hearthwright.settlement.district import backyards, streets
from hearthwright.settlement.district.drafting import draft
from hearthwright.settlement.district.frontage import Lot, share_out, turnings
from hearthwright.settlement.district.furniture import furnish_streets
from hearthwright.settlement.district.households import households, landmarks
from hearthwright.settlement.district.network import trim
from hearthwright.settlement.district.pattern import Grain
from hearthwright.settlement.district.plan import TownPlan
from hearthwright.settlement.district.spec import District
from hearthwright.settlement.district.squares import dress_square
from hearthwright.settlement.housing.house import House, erect
from hearthwright.settlement.lanes.lighting import light_lanes
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.works.bounds import WIDEST, bounds, dry_columns
from hearthwright.settlement.works.hedges import fill_voids
from hearthwright.settlement.works.opening import open_site
from hearthwright.settlement.works.worksite import Worksite

_MARKET, _SMALLEST_PLOT = 600, 130
"""In columns, a share of the street included."""
_ATTEMPTS = ((0.8, 4), (0.6, 4), (0.3, 5), (0, 5), (0, 6), (0, 7), (0, 8), (0, 8), (0, 9))
"""The ease of the plots, and the most cut or fill. Each draws new streets and packs tighter than the last."""
_BY_A_RIVER = range(30, 141)
"""A river would scatter a smaller town, and leave a larger one too little land."""


def found(
    district: District, seed: int, ground: Ground | None, game: str, executor: Executor | None
) -> Build:
    _refuse_cramped(district, ground)
    houses, palette = households(district, seed, game, executor)
    turned, most = [turnings(house) for house in houses], 0
    deep = float(np.percentile([each[0].rect.depth for each in turned], 70))
    needed = _MARKET + sum(each[0].rect.width * each[0].rect.depth for each in turned)
    attempts = [
        attempt for attempt in _ATTEMPTS if needed * (1.85 + attempt[0]) < WIDEST**2 or not attempt[0]
    ]
    for number, (ease, give) in enumerate(attempts):
        side = int(sqrt(3000 + 2.6 * needed) * (1 + 0.05 * number))
        site, outside = _survey(district, seed, ground, game, houses, palette, side)
        grain = Grain(round(2 * deep + 5 + 5 * ease), ease, 2 + (len(houses) > 30) + (70 < len(houses) < 170))
        if plan := draft(site.country, site.allowed, len(houses), grain, give=give, attempt=number):
            lots = share_out(plan, turned, len(landmarks(district)), ease, site.random(f"lots/{number}"))
            if len(lots) == len(houses):
                return _build(district, site, plan, lots, outside)
            most = max(most, len(lots))
    found = f"room for only {most} of the {len(houses)} buildings" if most else "no place for a market square"
    raise _no_room(district, ground, f"The land has {found}.")


def _refuse_cramped(district: District, ground: Ground | None) -> None:
    """Before any house is made."""
    if ground and max(ground.heights.shape) > WIDEST:
        width, depth = ground.heights.shape
        raise DesignError(
            f"The ground is {width}x{depth}, and a district takes at most {WIDEST}x{WIDEST}.",
            fields=["ground"],
            remedy="Give a part of it.",
        )
    dry = dry_columns(district, district.terrain, ground)
    if dry < (needed := _MARKET + _SMALLEST_PLOT * district.buildings):
        message = f"{district.buildings} buildings need over {needed} dry columns, and there are {dry}."
        raise _no_room(district, ground, message)


def _no_room(district: District, ground: Ground | None, message: str) -> DesignError:
    limits = [name for name in ("designs", "boundary", "keep_out", "terrain") if getattr(district, name)]
    return DesignError(
        message,
        fields=[*(f"District/{name}" for name in ("buildings", *limits)), *["ground"] * (ground is not None)],
        remedy="Ask for fewer or smaller buildings, or give them wider or gentler ground.",
    )


def _survey(
    district: District,
    seed: int,
    ground: Ground | None,
    game: str,
    houses: Sequence[House],
    palette: Palette,
    side: int,
) -> tuple[Worksite, Mask]:
    """The land, with all that is out of bounds taken. Also returns where only wild things may grow."""
    lost = int(bounds(district, (WIDEST, WIDEST))[1][:side, :side].sum())
    side = int(sqrt(side**2 + lost))
    corners = np.array(district.boundary or [(0, 0)]).max(axis=0) + 7
    width, depth = np.maximum(side, corners).clip(32, WIDEST).tolist()
    terrain = district.terrain or Terrain(
        "plains",
        water=("river",) if district.buildings in _BY_A_RIVER else ("none",),
        relief=5 + district.buildings // 25,
    )
    site, kept_out = open_site(
        district,
        ground or terrain,
        seed,
        size=(width, depth),
        houses=houses,
        palette=palette,
        game=game,
        paving="stone",
    )
    return site, ~bounds(district, site.country.area)[0] & ~kept_out


def _build(district: District, site: Worksite, plan: TownPlan, lots: Sequence[Lot], outside: Mask) -> Build:
    country, lanes, built = site.country, site.lanes, streets.lots_mask(plan.area, lots)
    town = grown(shrunk(grown(built | plan.open_places, 16), 16), 5)
    trim(plan, plan.middles_nearest([lot.path[-1] for lot in lots]), town, roads_out=not country.given)
    pavings = streets.plan_paving(site, plan, lots)
    yards = backyards.mark_out_yards(site, plan, lots)
    floors = plan.floors
    for lot in lots:
        floors[lot.rect.slices] = lot.plot.level
    country.grade(built | (yards > 0), floors)
    lanes.build()
    streets.lay_paving(site, pavings, lots)
    buildings = tuple(erect(country, lot.plot) for lot in lots)

    fill_voids(site)
    streets.rail_quays(site, plan)
    for square in plan.squares:
        dress_square(site, square)
    furnish_streets(site, plan, lots)
    backyards.tend_yards(site, lots, yards)
    middles = [[lanes.place(column)] for column in columns_of(plan.lines > 0)]
    lit = light_lanes(country, site.palette, lanes.levels, middles, (), lanes.keep_out)
    country.taken &= ~outside
    country.plant_wild()

    start = lanes.place(plan.root)
    beds = tuple(bed for lot in lots for bed in lot.plot.beds)
    doors = tuple(lot.plot.landing for lot in lots)
    layout = Layout(
        components=tuple(site.components),
        requirements=tuple(site.requirements),
        buildings=buildings,
        walks=(WalkRecord(name="from the market", start=start, goals=(*beds, *doors), lit=lit),),
    )
    return country.finish(district.title, layout, anchor=start)
