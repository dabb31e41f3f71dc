"""What the checks say about a Build."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

from hearthwright.blocks.sides import Cell

REPORT_VERSION = 1

Severity: TypeAlias = Literal["error", "warning", "note"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One fault, or with severity `note` a rule that could not run. Positions are the Build's own."""

    rule: str
    severity: Severity = "error"
    component: str | None = None
    position: Cell | None = None
    message: str
    remedy: str = ""


@dataclass(frozen=True)
class Report:
    findings: tuple[Finding, ...] = ()

    @property
    def ok(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)

    def to_dict(self) -> dict[str, Any]:
        findings = [asdict(finding) for finding in self.findings]
        return {"format_version": REPORT_VERSION, "ok": self.ok, "findings": findings}
