"""Plans a whole route: its halts, and a leg between each and the next that keeps clear of the others."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hearthwright.geometry.masks import Mask, grown, mask_of
from hearthwright.settlement.country import Country
from hearthwright.settlement.transit.alignment import RAILWAY, ROAD, STRIDE, Surveyor
from hearthwright.settlement.transit.legs import Leg, rail_leg, road_leg
from hearthwright.settlement.transit.siting import Halt, refused, site_halts
from hearthwright.settlement.transit.spec import Stop

_ATTEMPTS = 5


def survey(
    country: Country, stops: Sequence[Stop], width: int, *, railway: bool
) -> tuple[list[Halt], list[Leg]]:
    surveyor = Surveyor(country, RAILWAY if railway else ROAD, width // 2)
    for attempt in range(_ATTEMPTS):
        halts, legs = site_halts(country, stops, attempt), list[Leg]()
        blocked = _out_of_bounds(country, halts, width // 2 + 1)
        for start, end in pairwise(halts):
            between = surveyor.align(start.gate(leaving=True), end.gate(leaving=False), blocked)
            if between is None:
                break
            nodes = [start.frame.cell(0, -1, 0), *between, end.frame.cell(0, -1, 0)]
            leg = rail_leg(country, nodes, start.onward)
            legs.append(leg if railway else road_leg(country, leg, blocked))
            blocked = blocked | grown(mask_of(country.area, legs[-1].line[STRIDE:-STRIDE]), width + 2)
        else:
            return halts, legs
    raise refused(
        f"There is no way from {start.name} to {end.name} that is gentle enough, and clear of obstacles"
        " and of the rest of the route.",
        "Move the sites, list them in the order in which they lie, or give more land.",
    )


def _out_of_bounds(country: Country, halts: Sequence[Halt], reach: int) -> Mask:
    """Where the middle of a way may not go. A yard is entered only straight through its gates."""
    inland = np.pad(country.obstacles[1:-1, 1:-1], 1, constant_values=True)
    blocked = grown(inland, reach + 1)
    for halt in halts:
        gates = [halt.frame.column(u * way, 0) for u in range(STRIDE, 2 * STRIDE) for way in (1, -1)]
        yard = grown(mask_of(country.area, halt.yard.columns()), reach)
        blocked |= yard & ~mask_of(
            country.area, (c for c in gates if min(c) >= 0 and np.less(c, country.area).all())
        )
    return blocked
