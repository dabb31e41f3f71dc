"""`connectivity`: two sites are joined, by the way that the row names."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np

from hearthwright.blocks.families import family
from hearthwright.blocks.kinds import DIRT, SAND
from hearthwright.blocks.rails import RAIL, rail_ends
from hearthwright.blocks.sides import OPPOSITE, Cell, beside
from hearthwright.checks.contract.fields import Fields, UncheckableError, numbers_in
from hearthwright.checks.contract.places import layout_sites
from hearthwright.checks.contract.spelling import Wanted
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.contract.walking import joined, shortest, stands_at, walk_between
from hearthwright.checks.scene import Fault
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import as_cell
from hearthwright.model.errors import suggest

NEAR = 2
"""How far a site may lie from its road or its rails."""

_ON_FOOT = ("", "walk", "foot", "any", "stair", "stairs", "ladder", "door", "corridor", "tunnel")
_ROADS = ("road", "path", "street", "footpath")
_BRIDGES = ("bridge", "footbridge")
_RAILS = ("rail", "rails", "railway", "minecart")
_WILD = f"{DIRT}|{SAND}|farmland|snow_block|.*_leaves"


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.lower()).strip().removeprefix("the ")


def row_sites(rows: Sequence[Fields]) -> dict[str, Cell]:
    """World points by name: a named row with an `at`, and both ends of a walk noted as "A to B"."""
    sites: dict[str, Cell] = {}
    for row in reversed(rows):
        with suppress(UncheckableError):  # which that row reports for itself
            ends = _key(row.name or "").partition(" via ")[0].split(" to ")
            if row.name and row.has("at"):
                sites[_key(row.name)] = row.point("at")
            elif row.table == "walkability" and len(ends) == 2:
                sites |= {_key(ends[0]): row.point("from"), _key(ends[1]): row.point("to")}
    return sites


def site(row: Fields, column: str, sites: dict[str, Cell]) -> Cell:
    text = row.text(column)
    if not re.search(r"[^\W\d]", text):
        return row.point(column)
    if _key(text) not in sites:
        hint = f"{suggest(text[:80], sites)} Or write" if sites else "Write"
        remedy = f"{hint} the site as `x y z`."
        raise UncheckableError(f"nothing in the plan says where {text[:80]!r} is.", remedy=remedy)
    return sites[_key(text)]


def waypoints(row: Fields) -> list[Cell]:
    via = row.text("via") if row.has("via") else ""
    points = [numbers_in(part) for part in via.split(">")]
    if ">" not in via and not points[0]:
        return []
    if any(len(point) != 3 for point in points):
        raise row.malformed("via", "points joined by ` > `, such as `1 64 2 > 9 64 2`")
    return [as_cell(point) for point in points]


def connectivity(survey: Survey, row: Fields) -> Iterator[Fault]:
    sites = row_sites(survey.rows)
    if not all(numbers_in(row.text(column)) for column in ("site_a", "site_b")):
        declared = layout_sites(survey).items()
        sites = {_key(name): as_cell(np.add(cell, survey.origin)) for name, cell in declared} | sites
    start, end = (survey.own(site(row, column, sites)) for column in ("site_a", "site_b"))
    via, stops = row.text("via").lower() if row.has("via") else "", waypoints(row)
    if via in _RAILS:
        yield from _by_rail(survey, start, end)
        return
    paving = None if stops or via in _ON_FOOT else _paving(survey, row, via)
    for leg in pairwise([start, *map(survey.own, stops), end]):
        if fault := next(walk_between(survey, *leg), None):
            yield fault
            return
    if paving is not None:
        yield from _by_road(survey, start, end, via, paving)


def _paving(survey: Survey, row: Fields, via: str) -> Mask:
    if via in _ROADS + _BRIDGES:
        return survey.land & ~survey.blocks.named(_WILD)
    try:
        wanted = Wanted.read(via, survey.bedrock)
    except UncheckableError:
        raise row.malformed(
            "via", "walk, road, footbridge, rail, a block, or points joined by ` > `"
        ) from None
    steps = family(wanted.written.name)
    return survey.blocks.map(lambda state: wanted.matches(state) or state.name in (steps.stairs, steps.slab))


def _by_road(survey: Survey, start: Cell, end: Cell, via: str, paving: Mask) -> Iterator[Fault]:
    walk = survey.walk
    underfoot = (walk.feet - 4) // 16  # through a carpet
    paved = survey.under_body(paving, underfoot).any(axis=0) & walk.safe & survey.certain
    ends = []
    for point in start, end:
        own = survey.parts == survey.parts[stands_at(survey, point)[0]]
        away = np.abs(walk.cells - point).max(axis=1)
        near = np.flatnonzero(paved & own & walk.centred & (away <= NEAR))
        if not len(near):
            message = f"There is no {via} within {NEAR} blocks of {survey.world(point)}."
            yield Fault(point, message, f"Carry the {via} up to the site.")
            return
        ends.append(near[np.argsort(away[near], kind="stable")].tolist())
    parts, route = survey.parts_of(paved), f"from {survey.span((start, end))}"
    if not joined(parts, ends[0], ends[1]):
        reached = walk.cells[np.isin(parts, parts[ends[0]]) & walk.centred]
        last = as_cell(reached[np.abs(reached - end).sum(axis=1).argmin()])
        message = f"A player can walk {route}, but not on the {via}, which ends at {survey.world(last)}."
        yield Fault(last, message, f"Close the gap in the {via}.")
    elif via in _BRIDGES:
        hollow = survey.under_body(survey.known & ~survey.land, underfoot - 1)
        if not hollow[:, shortest(survey, ends[0][0], ends[1][0])].all(axis=0).any():
            message = f"The shortest way {route} crosses no {via}: it has no water or air under its deck."
            yield Fault(start, message, "Build the bridge, or write `via` as road.")


def _by_rail(survey: Survey, start: Cell, end: Cell) -> Iterator[Fault]:
    rails = survey.blocks.find(RAIL)
    stations = []
    for point in start, end:
        away = np.abs(np.array(rails, int).reshape(-1, 3) - point)
        if not (away.max(axis=1) <= NEAR).any():
            survey.require(point, "the site")
            message = f"There is no rail within {NEAR} blocks of {survey.world(point)}."
            yield Fault(point, message, "Carry the track up to the site.")
            return
        stations.append(rails[int(away.sum(axis=1).argmin())])
    reached, waiting = {stations[0]}, [stations[0]]
    while waiting:
        cell = waiting.pop()
        for side, height in rail_ends(survey.blocks[cell], cell[1]).items():
            x, _, z = beside(cell, side)
            for onward in (x, height, z), (x, height - 1, z):
                ends = rail_ends(survey.blocks[onward], onward[1])
                if onward not in reached and ends.get(OPPOSITE[side]) == height:
                    reached.add(onward)
                    waiting.append(onward)
    if stations[1] not in reached:
        last = min(sorted(reached), key=lambda cell: np.abs(np.subtract(cell, end)).sum())
        message = (
            f"The track from {survey.world(start)} does not reach {survey.world(end)}. It gets as far as the "
            f"{survey.block_at(last)}, whose shape is {survey.blocks[last].get('shape')}."
        )
        yield Fault(last, message, "Lay the missing rails, and give each rail its `shape`.")
