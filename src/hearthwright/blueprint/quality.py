"""How well a Build's blocks answer a design plan."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from math import prod
from typing import TYPE_CHECKING, Any, TypeAlias

from hearthwright.blueprint.design_plan import DesignPlan as DesignPlan
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.finding import Finding, Severity

if TYPE_CHECKING:
    from hearthwright.blueprint.evidence import Evidence
    from hearthwright.model.build import Build

Fault: TypeAlias = tuple[float, Finding]
"""What the score is multiplied by, and why."""

MINIMUM = 0.7

_MISSING_FEATURE = 0.7
WRONG_DIMENSION = 0.95
TOLERANCE = 0.1
_STRUCTURE = {
    "foundation": (0.9, "No foundation was found.", "Lay a floor under the whole building."),
    "walls": (0.8, "No walls were found.", "Enclose a space on all four sides, at least 2 high."),
    "roof": (0.9, "No roof was found.", "Cover the space between the walls."),
}
OUTCOMES = {True: "found", False: "missing", None: "unchecked"}


@dataclass(frozen=True, kw_only=True)
class Grade:
    score: float
    minimum: float
    features: Mapping[str, bool | None]
    """Whether each requested feature was found; None where it cannot be detected."""
    findings: tuple[Finding, ...]

    @property
    def ok(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)

    def to_dict(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "score": self.score,
            "minimum": self.minimum,
            "features": {name: OUTCOMES[found] for name, found in self.features.items()},
            "findings": [asdict(finding) for finding in self.findings],
        }


def grade(
    build: Build, plan: DesignPlan, *, minimum: float = MINIMUM, require_features: bool = True
) -> Grade:
    """The product of a factor for each fault. Under `minimum`, or a missing feature if required, fails."""
    from hearthwright.blueprint.evidence import Evidence, understood

    evidence = Evidence(build)
    meanings = {name: understood(name) for name in plan.features}
    features = {name: meaning and evidence.shows(meaning[0]) for name, meaning in meanings.items()}
    targets = {meaning[0] for meaning in meanings.values() if meaning}
    faults = list(_proportions(evidence, plan))
    if plan.is_building({target.partition(":")[0] for target in targets}):
        faults += structural_faults(evidence)
    # "stairs" and "staircase" in one plan are one fault.
    missing = {meaning[0] for name, meaning in meanings.items() if meaning and not features[name]}

    findings = [finding for _, finding in faults]
    for name, meaning in meanings.items():
        if meaning is None:
            findings.append(remark("note", f"Not checked: {name!r} cannot be detected.", "See a preview."))
        elif not features[name]:
            message = f"The plan asks for {name!r}, and the blocks show none."
            findings.append(remark("error" if require_features else "warning", message, "Add it."))
        elif meaning[1]:
            message = f"{name!r} was found, but {meaning[1]!r} was not checked."
            findings.append(remark("note", message, "See a preview."))
    score = score_of(len(missing), faults)
    findings += shortfall(score, minimum)
    return Grade(score=score, minimum=minimum, features=features, findings=tuple(findings))


def structural_faults(evidence: Evidence) -> list[Fault]:
    """What every building needs, asked for or not."""
    return [
        (factor, remark("warning", message, remedy))
        for part, (factor, message, remedy) in _STRUCTURE.items()
        if not evidence.shows(part)
    ]


def score_of(missing: int, faults: Iterable[Fault]) -> float:
    return round(_MISSING_FEATURE**missing * prod(factor for factor, _ in faults), 3)


def shortfall(score: float, minimum: float) -> list[Finding]:
    if not 0 <= minimum <= 1:
        raise HearthwrightError(f"The minimum score is {minimum}.", remedy="Give a number from 0 to 1.")
    if score >= minimum:
        return []
    message = f"The quality score is {score:g}, under the minimum of {minimum:g}."
    return [remark("error", message, "Mend the other quality findings, or lower the minimum.")]


def _proportions(evidence: Evidence, plan: DesignPlan) -> Iterator[Fault]:
    """A plan may measure over the eaves or wall to wall, so the nearer counts."""
    for axis, name in enumerate(("width", "height", "depth")):
        if planned := getattr(plan.dimensions, name):
            miss, built = min((abs(size[axis] - planned), size[axis]) for size in evidence.extents)
            if miss / planned > TOLERANCE:
                message = f"The {name} is {built}, and the plan says {planned}."
                yield WRONG_DIMENSION, remark("warning", message, f"Come within {TOLERANCE:.0%} of it.")


def remark(severity: Severity, message: str, remedy: str) -> Finding:
    return Finding(rule="quality", severity=severity, component="build", message=message, remedy=remedy)
