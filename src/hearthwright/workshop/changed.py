"""What `place` and `undo` did, or would do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import HearthwrightError, UnreachableError
from hearthwright.model.finding import Finding, Report, Severity
from hearthwright.server.changing import Result
from hearthwright.server.occupants import Occupant
from hearthwright.server.patches import Patch
from hearthwright.server.watching import Cancelled

_LISTED = 20
_CONFLICTS = ("overlap", "edited", "fixture")


@dataclass(frozen=True, kw_only=True)
class Changed:
    """Positions are the world's."""

    status: Literal["placed", "undone", "unchanged", "planned", "refused", "partial", "failed"]
    id: int | None = None
    """Its number in the history."""
    name: str
    dimension: str
    low: Cell
    high: Cell
    cells: int = 0
    """How many differed at the start."""
    wrong: int = 0
    """How many still differ."""
    repaired: int = 0
    entities: int = 0
    """Summoned, or by undo removed."""
    settled: bool | None = None
    method: str | None = None
    resumed: bool = False
    trips: int = 0
    seconds: float = 0
    """In a dry run, this and `trips` are estimates for the real one."""
    done: tuple[str, ...] = ()
    not_done: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()

    @property
    def ok(self) -> bool:
        return Report(self.findings).ok

    @property
    def needs_force(self) -> bool:
        """Whether only someone else's work stands in the way."""
        rules = {finding.rule for finding in self.findings if finding.severity == "error"}
        return bool(rules) and rules <= set(_CONFLICTS)

    def to_dict(self) -> dict[str, Any]:
        told = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "findings"}
        return Report(self.findings).to_dict() | told | {"needs_force": self.needs_force}

    def noting(self, *findings: Finding) -> Self:
        return replace(self, findings=(*self.findings, *findings))

    def having_done(self, *steps: str) -> Self:
        return replace(self, done=(*self.done, *steps))

    def lacking(self, step: str, *findings: Finding) -> Self:
        return replace(self.noting(*findings), status="partial", not_done=(*self.not_done, step))

    def with_result(self, result: Result, wanted: Patch) -> Self:
        cells, total = wanted.cells(result.wrong), int(wanted.known.sum())
        notes = dict.fromkeys(note for written in result.written for note in written.notes)
        told = replace(
            self.noting(*(Finding(rule="method", severity="note", message=note) for note in notes)),
            wrong=len(cells),
            repaired=result.repaired,
            settled=result.settled,
            method=result.written[0].method,
        ).having_done(f"verified {total - len(cells):,} of {total:,} cells")
        if not result.settled:
            told = told.noting(_UNSETTLED)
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
        return told.lacking(f"{len(cells):,} cells", differing_cells(len(cells)), *failures, *listed)

    def with_moved(self, moved: list[Occupant]) -> Self:
        names = ", ".join(sorted({each.name for each in moved})[:_LISTED])
        return self.having_done(f"moved {len(moved)} off the site: {names}") if moved else self


_UNSETTLED = Finding(
    rule="unsettled",
    severity="warning",
    message="The server is paused, so sand and water have not had the chance to move.",
    remedy="Look again with --dry-run once a player has joined.",
)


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
    x, y, z = corner
    return tuple(
        replace(each, position=(at := each.position) and (at[0] + x, at[1] + y, at[2] + z))
        for each in findings
    )


@contextmanager
def telling_how_to_go_on(advice: str) -> Iterator[None]:
    try:
        yield
    except (Cancelled, UnreachableError) as error:
        error.remedy = f"{error.remedy} {advice}".strip()
        raise
