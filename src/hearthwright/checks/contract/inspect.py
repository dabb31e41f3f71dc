"""Holding a Build to the rows of its plan."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from hearthwright.blocks.sides import Cell
from hearthwright.checks.contract import connections, contents, headroom, terrain, walking
from hearthwright.checks.contract.fields import Fields, UncheckableError, around
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.scene import Fault
from hearthwright.checks.validate import refuse_malformed
from hearthwright.model.build import Build
from hearthwright.model.contract import Row
from hearthwright.model.errors import suggest
from hearthwright.model.finding import Finding, Report
from hearthwright.model.layout import Box

_DETOUR = (16, 8, 16)
_WORLD_HEIGHTS = (-64, 319)


def _event_trigger(_: Survey, row: Fields) -> Iterator[Fault]:
    raise UncheckableError(
        "an event happens in a running game, and cannot be seen in blocks.",
        remedy="Try it in the game, and replace the row with `acceptance` rows for the mechanism's blocks.",
    )


def _columns(row: Fields, first: str, last: str, heights: tuple[int, int] = _WORLD_HEIGHTS) -> Box:
    (x0, z0), (x1, z1) = row.column(first), row.column(last)
    return around((x0, heights[0], z0), (x1, heights[1], z1))


def _door_box(row: Fields, _: Sequence[Fields]) -> Box:
    reach = row.whole("clearance_blocks", 0, walking.MOST_CLEARANCE)
    return around(row.point("at"), margin=(reach, reach + 3, reach))


def _headroom_box(row: Fields, _: Sequence[Fields]) -> Box:
    (x0, y0, z0), (x1, y1, z1) = row.box("over_region")
    return (x0, y0 - 1, z0), (x1, y1 + row.whole("min_clear", 1, headroom.MOST_CLEAR) + 1, z1)


def _connection_box(row: Fields, rows: Sequence[Fields]) -> Box:
    ends = (connections.site(row, column, connections.row_sites(rows)) for column in ("site_a", "site_b"))
    return around(*ends, *connections.waypoints(row), margin=_DETOUR)


def _landform_box(row: Fields, _: Sequence[Fields]) -> Box:
    axis = ((row.whole("center_x"), y, row.whole("center_z")) for y in _WORLD_HEIGHTS)
    return around(*axis, margin=(terrain.LANDFORM_RADIUS, 0, terrain.LANDFORM_RADIUS))


@dataclass(frozen=True)
class _Table:
    check: Callable[[Survey, Fields], Iterator[Fault]]
    looks_at: Callable[[Fields, Sequence[Fields]], Box] | None


_TABLES = {
    "acceptance": _Table(contents.acceptance, lambda row, _: around(row.point("at"))),
    "walkability": _Table(
        walking.walkability, lambda row, _: around(row.point("from"), row.point("to"), margin=_DETOUR)
    ),
    "doors": _Table(walking.doors, _door_box),
    "headroom": _Table(headroom.headroom, _headroom_box),
    "block_mix_ratios": _Table(contents.block_mix_ratios, lambda row, _: row.box("region")),
    "silhouette": _Table(terrain.silhouette, lambda row, _: row.box("region")),
    "edge_irregularity": _Table(
        terrain.edge_irregularity,
        lambda row, _: around(
            row.point("from"), row.point("to"), margin=(terrain.EDGE_REACH, 0, terrain.EDGE_REACH)
        ),
    ),
    "connectivity": _Table(connections.connectivity, _connection_box),
    "asymmetry": _Table(terrain.asymmetry, _landform_box),
    "foundation_naturalised": _Table(
        terrain.foundation_naturalised,
        lambda row, _: _columns(row, "perimeter_a", "perimeter_b", (row.whole("y_lo"), row.whole("y_hi"))),
    ),
    "water_continuity": _Table(terrain.water_continuity, lambda row, _: _columns(row, "from", "to")),
    "seam": _Table(terrain.seam, lambda row, _: _columns(row, "a", "b")),
    "block_entity_nbt": _Table(contents.block_entity_nbt, lambda row, _: around(row.point("at"))),
    "event_trigger": _Table(_event_trigger, None),
}

_NO_CONTRACT = Finding(
    rule="contract",
    severity="warning",
    message="The plan has no quality_contract, so nothing says what the finished build must be good for.",
    remedy="Add `walkability`, `doors` and `headroom` rows, or the terrain rows.",
)


def inspect(build: Build, rows: Iterable[Row], origin: Cell, *, bedrock: bool | None = None) -> Report:
    """Test every row on the blocks. `origin` is the world position of the Build's lowest corner.

    `bedrock` says which edition the rows' ids belong to, for the few that name different blocks in each.
    """
    refuse_malformed(build)
    read = [(row.line, Fields(row)) for row in rows]
    survey = Survey(build, origin, [row for _, row in read], bedrock)
    findings = [] if any(row.table != "acceptance" for row in survey.rows) else [_NO_CONTRACT]
    for line, row in read:
        words = [f"line {line}"] * (line is not None) + [f'"{row.name}"'] * (row.name is not None)
        label = f"{', '.join(words)}: " if words else ""
        findings += [
            Finding(
                rule=f"contract/{row.table}",
                severity=fault.severity or "error",
                component=row.name,
                position=fault.position if survey.blocks.holds(fault.position) else None,
                message=label[:1].upper() + label[1:] + fault.message,
                remedy=fault.remedy,
            )
            for fault in _faults(survey, row)
        ]
    return Report(tuple(findings))


def _faults(survey: Survey, row: Fields) -> Iterator[Fault]:
    try:
        if row.table not in _TABLES:
            message = f"there is no kind of row called {row.table!r}."
            raise UncheckableError(message, remedy=suggest(row.table, _TABLES))
        yield from _TABLES[row.table].check(survey, row)
    except UncheckableError as error:
        yield Fault(error.position or (-1, -1, -1), f"Cannot be checked: {error.message}", error.remedy)


def regions_of(rows: Iterable[Row]) -> tuple[Box, ...]:
    """The world boxes that the rows look at, with room round each route for a detour.

    A row that is malformed looks at nothing; `inspect` says why.
    """
    read = [Fields(row) for row in rows]
    boxes = []
    for row in read:
        if row.table in _TABLES and (looks_at := _TABLES[row.table].looks_at):
            with suppress(UncheckableError):
                boxes.append(looks_at(row, read))
    return tuple(dict.fromkeys(boxes))
