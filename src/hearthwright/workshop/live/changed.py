"""What `place` and `undo` did, or would do."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from hearthwright.blocks.sides import Cell
from hearthwright.model.finding import Finding, Report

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
