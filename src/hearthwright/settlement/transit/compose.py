"""From a Route to a Build: site the halts, survey each leg, and then build it all."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from nbtlib import Compound, Double, Float, List, String

from hearthwright.architecture.palette import Palette
from hearthwright.blocks.sides import AXIS, OPPOSITE, Cell, Column
from hearthwright.design.parts import Materials
from hearthwright.design.values import Choice
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, grown, mask_of, prism
from hearthwright.model.build import Build
from hearthwright.model.ground import Ground
from hearthwright.model.layout import ComponentRecord, Layout, TrackRecord, WalkRecord
from hearthwright.settlement.country import Country
from hearthwright.settlement.housing.materials import shared_materials
from hearthwright.settlement.lanes.lines import runs
from hearthwright.settlement.lanes.network import Lane, Lanes
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.transit.alignment import RAILWAY, ROAD, Surveyor
from hearthwright.settlement.transit.halts import build_station, build_wayside
from hearthwright.settlement.transit.legs import Leg, rail_leg, road_leg
from hearthwright.settlement.transit.siting import Halt, check_stated, refused, site_halts
from hearthwright.settlement.transit.spec import Route, Stop
from hearthwright.settlement.transit.track import lay_track
from hearthwright.settlement.transit.tunnels import Tunnel, build_tunnel

_NAMES = (
    "Ashford",
    "Highcombe",
    "Millbrook",
    "Stonebridge",
    "Foxhollow",
    "Westmere",
    "Thornbury",
    "Oakhurst",
)
_TERRAIN = Terrain("hills", water="river", relief=28, roughness=0.3)
_LARGEST = 256
_ATTEMPTS = 4
_CLEARING = 6
_BUFFER = 2
"""From the middle of a station to the last rail."""


def compose_route(route: Route, seed: int, ground: Ground | None, game: str) -> Build:
    stated = route.sites or ()
    country = Country(
        ground or route.terrain or _TERRAIN, seed, size=_room_for(stated), headroom=24, game=game
    )
    stops = stated or [Stop(name) for name in country.random("route/names").sample(_NAMES, 2)]
    check_stated(stops, country.area)
    railway, width = route.kind == "railway", route.width or 3
    halts, legs = _survey(country, stops, width, railway=railway)

    palette = _palette(route, country)
    lanes = Lanes(country, palette, seed, "ballast" if railway else route.paving or "stone")
    ways = [lanes.lay(leg.line, leg.levels, width, aloft=leg.aloft) for leg in legs]
    tunnels = [Tunnel(leg, span, max(width, 3), country.area) for leg in legs for span in runs(leg.buried)]
    _move_earth(lanes, halts, tunnels)

    places = []
    for number, halt in enumerate(halts):
        nearby = {OPPOSITE[halt.onward]: halts[max(number - 1, 0) : number], halt.onward: halts[number + 1 :]}
        bound = {side: others[0].name for side, others in nearby.items() if others}
        places.append((build_station if railway else build_wayside)(country, palette, halt, bound))
    names = [f"{a.name} to {b.name}" for a, b in pairwise(halts)]
    tracks = _lay_tracks(country, names, ways, halts) if railway else ()
    lit = lanes.light()
    _plant(country, lanes.mask & ~_over(tunnels, country))

    if railway:
        walks = [
            WalkRecord(name=h.name, start=p[0], goals=tuple(p[1:]), lit=tuple(p))
            for h, p in zip(halts, places, strict=True)
        ]
        walks.append(
            WalkRecord(
                name="the line", start=places[0][0], goals=(), lit=tuple(c for t in tracks for c in t.rails)
            )
        )
    else:
        goals = tuple(place for each in places for place in each)
        walks = [WalkRecord(name="the road", start=goals[0], goals=goals[1:], lit=(*lit, *goals))]
    parts = _components(lanes, halts, tunnels, "station" if railway else "shelter")
    layout = Layout(seed=seed, components=parts, walks=tuple(walks), tracks=tracks)
    return country.finish(route.title, layout, anchor=places[0][0])


def _room_for(stops: Sequence[Stop]) -> Column:
    """A strip for two sites, and a square for more. It grows to hold stated coordinates."""
    usual = (128, 80) if len(stops) < 3 else (80 + 16 * len(stops),) * 2
    x, z = (max([usual[n], *(stop.at[n] + 18 for stop in stops if stop.at)]) for n in (0, 1))
    return min(x, _LARGEST), min(z, _LARGEST)


def _palette(route: Route, country: Country) -> Palette:
    """A railway's works are of brick, which stands out against rock."""
    if country.climate.name == "desert":
        usual = Materials(palette="dune", base="sandstone")
    elif route.kind == "railway":
        usual = Materials(palette=Choice("merchant", "redbrick", "verdigris"), base="brick")
    else:
        usual = Materials(palette=Choice("burgher", "harvest", "red_farm"), base="fieldstone")
    return shared_materials(route.materials or usual, country.seed, usual=("merchant",))[1]


def _survey(
    country: Country, stops: Sequence[Stop], width: int, *, railway: bool
) -> tuple[list[Halt], list[Leg]]:
    surveyor = Surveyor(country, RAILWAY if railway else ROAD, width // 2)
    rim = np.ones(country.area, bool)
    rim[1:-1, 1:-1] = False
    for attempt in range(_ATTEMPTS):
        halts, legs = site_halts(country, stops, attempt), list[Leg]()
        blocked = grown(country.obstacles | rim, width // 2 + 2)
        for halt in halts:
            yard = grown(mask_of(country.area, halt.yard.columns()), width // 2 + 1)
            yard[
                tuple(
                    np.transpose([halt.frame.column(u, 0) for u in range(-10, 11) if abs(u) > 4]).clip(
                        0, np.array(country.area)[:, None] - 1
                    )
                )
            ] = False
            blocked |= yard
        for start, end in pairwise(halts):
            nodes = surveyor.align(start.gate(leaving=True), end.gate(leaving=False), blocked)
            if nodes is None:
                break
            middles = [(x, y - 1, z) for x, y, z in (start.frame.origin, end.frame.origin)]
            nodes = [middles[0], *nodes, middles[1]]
            legs.append(
                rail_leg(country, nodes, start.onward)
                if railway
                else road_leg(country, nodes, start.onward, blocked)
            )
            blocked = blocked | grown(mask_of(country.area, legs[-1].line[6:-6]), width + 2)
        else:
            return halts, legs
    raise refused(
        f"There is no way from {start.name} to {end.name} that is gentle enough, and clear of obstacles"
        " and of the rest of the route.",
        "Move the sites, list them in the order in which they lie, or give more land.",
    )


def _plant(country: Country, open_way: Mask) -> None:
    """Only low growth comes near, so that the way and its bridges can be seen."""
    height = country.canvas.size[1]
    clear = prism(grown(open_way, _CLEARING, corners=False), country.surface + 3, height - 1, height)
    country.canvas.claims[clear] |= Claim.RESERVED.value
    country.plant_wild()


def _over(tunnels: Sequence[Tunnel], country: Country) -> Mask:
    return mask_of(country.area, (column for tunnel in tunnels for column in tunnel.bore))


def _move_earth(lanes: Lanes, halts: Sequence[Halt], tunnels: Sequence[Tunnel]) -> None:
    country, bores = lanes.country, _over(tunnels, lanes.country)
    lanes.decks |= bores
    hills = np.any([bores, *(tunnel.hill for tunnel in tunnels)], axis=0) & (bores | ~country.taken)
    country.taken |= hills
    for halt in halts:
        yard = mask_of(country.area, halt.yard.columns())
        court = mask_of(
            country.area,
            (halt.frame.column(u, w) for u in range(-6, 7) for w in range(-2, 5) if abs(u) < 6 or w > 0),
        )
        country.grade(yard & ~lanes.mask, halt.frame.origin[1] - 1)
        lanes.open(
            court & ~lanes.mask, halt.frame.origin[1], paving="gravel" if lanes.paving == "ballast" else None
        )
    lanes.build()
    country.taken &= ~hills
    rng = country.random("route/tunnels")
    for tunnel in tunnels:
        build_tunnel(country, lanes.palette, tunnel, lanes.mask | bores, rng)


def _lay_tracks(
    country: Country, names: Sequence[str], ways: Sequence[Lane], halts: Sequence[Halt]
) -> tuple[TrackRecord, ...]:
    tracks = tuple(
        TrackRecord(name=name, rails=way.places[_BUFFER:-_BUFFER])
        for name, way in zip(names, ways, strict=True)
    )
    for track, halt in zip(tracks, halts, strict=False):
        lay_track(country.canvas, track.rails)
        x, y, z = track.rails[0]
        position, turn = [x + 0.5, y + 1 / 16, z + 0.5], [90 * (AXIS[halt.onward] == "z"), 0]
        country.entities.append(
            Compound(id=String("minecraft:minecart"), Pos=List[Double](position), Rotation=List[Float](turn))
        )
    return tracks


def _components(
    lanes: Lanes, halts: Sequence[Halt], tunnels: Sequence[Tunnel], kind: str
) -> tuple[ComponentRecord, ...]:
    def record(name: str, kind: str, cells: Sequence[Cell]) -> ComponentRecord:
        (x0, y0, z0), (x1, y1, z1) = np.min(cells, axis=0).tolist(), np.max(cells, axis=0).tolist()
        return ComponentRecord(name=name, kind=kind, box=((x0, y0, z0), (x1, y1, z1)))

    parts = [
        record(halt.name, kind, [halt.frame.cell(-5, -1, -2), halt.frame.cell(5, 6, 7)]) for halt in halts
    ]
    for number, bridge in enumerate(lanes.bridges, 1):
        cells = [(x, bridge.floors[index], z) for (x, z), index in (bridge.deck | bridge.rails).items()]
        parts.append(record(f"bridge {number}", "bridge", cells))
    for number, tunnel in enumerate(tunnels, 1):
        cells = [(x, (tunnel.leg.levels[index] + 1) // 2, z) for (x, z), index in tunnel.bore.items()]
        parts.append(record(f"tunnel {number}", "tunnel", cells))
    return tuple(parts)
