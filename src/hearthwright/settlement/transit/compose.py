"""From a Route to a Build: survey it, move the earth, and then build along it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from hearthwright.architecture.palette import Palette
from hearthwright.blocks.sides import Cell, Column, turned
from hearthwright.design.parts import Materials
from hearthwright.design.values import Choice
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, grown, mask_of, prism
from hearthwright.model.boxes import box_around
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground
from hearthwright.model.layout import ComponentRecord, Layout, TrackRecord, WalkRecord
from hearthwright.settlement.country import Country
from hearthwright.settlement.housing.materials import shared_materials
from hearthwright.settlement.lanes.lines import runs
from hearthwright.settlement.lanes.network import Lanes
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.transit.halts import BUFFER, build_station, build_wayside
from hearthwright.settlement.transit.siting import Halt, check_stated
from hearthwright.settlement.transit.spec import SITE_NAMES, Route, Stop
from hearthwright.settlement.transit.survey import survey
from hearthwright.settlement.transit.track import lay_track
from hearthwright.settlement.transit.tunnels import Tunnel, build_tunnel

MOST_COLUMNS = 512 * 256

_TERRAIN = {
    "railway": Terrain("hills", water=("river",), relief=28, roughness=0.3),
    "road": Terrain("hills", water=("river",), relief=16, roughness=0.25),
}
_LONGEST_SIDE = 256
_CLEARING = 8


def compose_route(route: Route, seed: int, ground: Ground | None, game: str) -> Build:
    if ground and ground.heights.size > MOST_COLUMNS:
        raise DesignError(
            f"This ground has {ground.heights.size:,} columns, and a route takes at most {MOST_COLUMNS:,}.",
            fields=["ground"],
            remedy="Give a narrower strip of it, or build the route in parts.",
        )
    land, stated = ground or route.terrain or _TERRAIN[route.kind], route.sites or ()
    country = Country(land, seed, size=_room_for(stated), headroom=24, game=game)
    check_stated(stated, country.area)
    stops = stated or [Stop(name) for name in country.random("route/names").sample(SITE_NAMES, 2)]
    railway, width = route.kind == "railway", route.width or 3
    halts, legs = survey(country, stops, width, railway=railway)

    for halt in halts:  # A site in water gets a quay.
        wet = mask_of(country.area, halt.yard.columns()) & (country.water > 0)
        country.grade(wet, halt.frame.origin[1] - 1, slope=None, take=False)
    paving = "ballast" if railway else "cobbles" if route.paving == "stone" else route.paving or "stone"
    lanes = Lanes(country, _palette(route, country), seed, paving)
    ways = [lanes.lay(leg.line, leg.levels, width, aloft=leg.aloft, arched=True) for leg in legs]
    tunnels = [Tunnel(leg, span, max(width, 3), country.area) for leg in legs for span in runs(leg.buried)]
    bores = mask_of(country.area, (column for tunnel in tunnels for column in tunnel.bore))
    _move_earth(lanes, halts, tunnels, bores)
    places = _build_halts(lanes, halts, railway=railway)
    tracks = [
        TrackRecord(name=f"{start.name} to {end.name}", rails=way.places[BUFFER + 1 : -BUFFER - 1])
        for (start, end), way in zip(pairwise(halts), ways, strict=True)
        if railway
    ]
    for track in tracks:
        lay_track(country, track.rails)
    lit = lanes.light()
    _plant(country, lanes.mask & ~bores)

    if railway:
        walks = [_walk(halt.name, each, ()) for halt, each in zip(halts, places, strict=True)]
        walks.append(_walk("the line", places[0][:1], [cell for track in tracks for cell in track.rails]))
    else:
        walks = [_walk("the road", [place for each in places for place in each], lit)]
    parts = _components(lanes, halts, tunnels, "station" if railway else "shelter")
    layout = Layout(components=parts, walks=tuple(walks), tracks=tuple(tracks))
    return country.finish(route.title, layout, anchor=places[0][0])


def _room_for(stops: Sequence[Stop]) -> Column:
    """A strip for two sites, and a square for more. It grows to hold stated coordinates."""
    usual = (128, 80) if len(stops) < 3 else (80 + 16 * len(stops),) * 2
    x, z = (max([usual[axis], *(stop.at[axis] + 18 for stop in stops if stop.at)]) for axis in (0, 1))
    return min(x, _LONGEST_SIDE), min(z, _LONGEST_SIDE)


def _palette(route: Route, country: Country) -> Palette:
    """Brick for a railway and pale stone for a road, which stand out against grey rock."""
    if country.climate.name == "desert":
        usual = Materials(palette="dune", base="sandstone")
    elif route.kind == "railway":
        usual = Materials(palette=Choice("merchant", "redbrick", "verdigris"), base="brick")
    else:
        usual = Materials(palette=Choice("burgher", "harvest", "red_farm"), base="sandstone")
    return shared_materials(route.materials or usual, country.seed, usual=("merchant",))[1]


def _move_earth(lanes: Lanes, halts: Sequence[Halt], tunnels: Sequence[Tunnel], bores: Mask) -> None:
    country = lanes.country
    lanes.decks |= bores
    hills = np.any([bores, *(tunnel.hill for tunnel in tunnels)], axis=0) & (bores | ~country.taken)
    country.taken |= hills
    for halt in halts:
        y, yard = halt.frame.origin[1], mask_of(country.area, halt.yard.columns())
        court = (
            halt.frame.column(u, w) for u, w in product(range(-6, 7), range(-2, 5)) if abs(u) < 6 or w > 0
        )
        country.grade(yard & ~lanes.mask, y - 1)
        paving = "gravel" if lanes.paving == "ballast" else None
        lanes.open(mask_of(country.area, court) & ~lanes.mask, y, paving=paving)
        hills &= ~yard
    lanes.build()
    country.taken &= ~hills
    rng = country.random("route/tunnels")
    for tunnel in tunnels:
        build_tunnel(country, lanes.palette, tunnel, lanes.mask | bores, rng)


def _build_halts(lanes: Lanes, halts: Sequence[Halt], *, railway: bool) -> list[list[Cell]]:
    """Returns the places where people stand at each."""
    places = []
    for number, halt in enumerate(halts):
        nearby = {turned(halt.onward, 2): halts[:number][::-1], halt.onward: halts[number + 1 :]}
        bound = {side: others[0].name for side, others in nearby.items() if others}
        places.append(
            (build_station if railway else build_wayside)(lanes.country, lanes.palette, halt, bound)
        )
    return places


def _plant(country: Country, open_way: Mask) -> None:
    """Only low growth comes near, so that the way and its bridges can be seen."""
    height = country.canvas.size[1]
    clear = prism(grown(open_way, _CLEARING, corners=False), country.surface + 3, height - 1, height)
    country.canvas.claims[clear] |= Claim.RESERVED.value
    country.plant_wild()


def _walk(name: str, places: Sequence[Cell], lit: Sequence[Cell]) -> WalkRecord:
    return WalkRecord(name=name, start=places[0], goals=tuple(places[1:]), lit=(*places, *lit))


def _components(
    lanes: Lanes, halts: Sequence[Halt], tunnels: Sequence[Tunnel], kind: str
) -> tuple[ComponentRecord, ...]:
    def record(name: str, kind: str, cells: Sequence[Cell]) -> ComponentRecord:
        return ComponentRecord(name=name, kind=kind, box=box_around(cells))

    parts = [record(h.name, kind, [h.frame.cell(-5, -1, -2), h.frame.cell(5, 6, 7)]) for h in halts]
    for number, bridge in enumerate(lanes.bridges, 1):
        floors = bridge.floors
        cells = [(x, floors[index], z) for (x, z), index in (bridge.deck | bridge.rails).items()]
        parts.append(record(f"bridge {number}", "bridge", cells))
    for number, tunnel in enumerate(tunnels, 1):
        cells = [(x, (tunnel.leg.levels[index] + 1) // 2, z) for (x, z), index in tunnel.bore.items()]
        parts.append(record(f"tunnel {number}", "tunnel", cells))
    return tuple(parts)
