"""Adding to a `Changed` as the work goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from hearthwright.blocks.sides import Cell
from hearthwright.model.boxes import moved
from hearthwright.model.errors import HearthwrightError, UnreachableError
from hearthwright.model.finding import Finding, Severity
from hearthwright.server.changing import Result
from hearthwright.server.occupants import Occupant
from hearthwright.server.patches import Patch
from hearthwright.server.watching import Cancelled
from hearthwright.workshop.live.changed import Changed

_LISTED = 20
_UNSETTLED = Finding(
    rule="unsettled",
    severity="warning",
    message="The server is paused, so sand and water have not had the chance to move.",
    remedy="Look again with --dry-run once a player has joined.",
)


def noting(told: Changed, *findings: Finding) -> Changed:
    return replace(told, findings=(*told.findings, *findings))


def having_done(told: Changed, *steps: str) -> Changed:
    return replace(told, done=(*told.done, *steps))


def lacking(told: Changed, step: str, *findings: Finding) -> Changed:
    return replace(noting(told, *findings), status="partial", not_done=(*told.not_done, step))


def with_result(told: Changed, result: Result, wanted: Patch) -> Changed:
    cells, total = wanted.cells(result.wrong), int(wanted.known.sum())
    notes = dict.fromkeys(note for written in result.written for note in written.notes)
    told = having_done(
        replace(
            noting(told, *(Finding(rule="method", severity="note", message=note) for note in notes)),
            wrong=len(cells),
            repaired=result.repaired,
            settled=result.settled,
            method=result.written[0].method,
        ),
        f"verified {total - len(cells):,} of {total:,} cells",
    )
    if not result.settled:
        told = noting(told, _UNSETTLED)
    if not cells:
        return told
    failures = (
        Finding(rule="server", position=each.box[0], message=each.message, remedy=each.remedy)
        for each in result.written[-1].failures[:_LISTED]
    )
    listed = (
        Finding(rule="cell", position=cell, message=f"It should be {wanted[cell]}.")
        for cell in cells[:_LISTED]
    )
    return lacking(told, f"{len(cells):,} cells", differing_cells(len(cells)), *failures, *listed)


def with_moved(told: Changed, occupants: list[Occupant]) -> Changed:
    names = ", ".join(sorted({each.name for each in occupants})[:_LISTED])
    return having_done(told, f"moved {len(occupants)} off the site: {names}") if occupants else told


def differing_cells(count: int) -> Finding:
    return Finding(
        rule="verify",
        message=f"{count:,} cells differ from what should be there.",
        remedy="Look for water, a protection plugin or a proxy that drops commands, and run it again.",
    )


def finding_of(error: HearthwrightError, rule: str = "server", severity: Severity = "error") -> Finding:
    return Finding(rule=rule, severity=severity, message=error.message, remedy=error.remedy)


def shifted(findings: tuple[Finding, ...], corner: Cell) -> tuple[Finding, ...]:
    """From a Build's own positions to the world's."""
    return tuple(replace(each, position=each.position and moved(each.position, corner)) for each in findings)


@contextmanager
def telling_how_to_go_on(advice: str) -> Iterator[None]:
    try:
        yield
    except (Cancelled, UnreachableError) as error:
        error.remedy = f"{error.remedy} {advice}".strip()
        raise
