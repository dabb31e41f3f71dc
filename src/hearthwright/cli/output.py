"""What the command line prints, as lines for a person or one object for a program."""

import json
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hearthwright.cli.mistakes import ClientError
from hearthwright.model.errors import DesignError, HearthwrightError, UnreachableError
from hearthwright.model.finding import Finding, Report
from hearthwright.workshop.listing import SEVERITIES, SHOWN_PER_RULE, grouped
from hearthwright.workshop.use_cases import Outcome

DONE, FAILED_CHECKS, BAD_INPUT, UNREACHABLE = 0, 1, 2, 3

_WEAKEST = 3


@dataclass(frozen=True)
class Answer:
    code: int
    lines: list[str]
    data: dict[str, Any]

    def show(self, *, as_json: bool) -> int:
        """Prints it and returns the exit code."""
        stream = sys.stderr if self.code >= BAD_INPUT and not as_json else sys.stdout
        text = (
            json.dumps(self.data, default=lambda number: number.item()) if as_json else "\n".join(self.lines)
        )
        # A console's code page may lack letters of a name or a path.
        encoding = getattr(stream, "encoding", None) or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)
        return self.code


def _judged(outcome: Outcome) -> Answer:
    data = outcome.to_dict()
    seed = "" if data["seed"] is None else f", seed {data['seed']}"
    size = " x ".join(map(str, data["size"]))
    lines = [f"{data['name']}{seed}: {size} blocks (width x height x depth)", *_report_lines(outcome)]
    return Answer(DONE if outcome.report.ok else FAILED_CHECKS, lines, data)


def checked(outcome: Outcome) -> Answer:
    answer, assessment = _judged(outcome), outcome.assessment
    lines = _assessment_lines(outcome)
    pictures = [f"Wrote {outcome.preview}"] if outcome.preview else []
    data = answer.data | {"assessment": assessment and assessment.to_dict()}
    return Answer(answer.code, [*answer.lines, *lines, *pictures], data)


def made(outcome: Outcome) -> Answer:
    answer = _judged(outcome)
    saved = f"Wrote {outcome.output}" if outcome.output else "No schematic was written."
    pictures = [f"Wrote {outcome.preview}"] if outcome.preview else []
    again = f"Wrote {outcome.frozen}, which gives this building with --seed {answer.data['seed']}"
    return Answer(
        answer.code, [*answer.lines, saved, *pictures, *[again] * bool(outcome.frozen)], answer.data
    )


def drawn(path: Path) -> Answer:
    return Answer(DONE, [f"Wrote {path}"], Report().to_dict() | {"preview": str(path)})


def refusal(error: HearthwrightError) -> Answer:
    fields = error.fields if isinstance(error, DesignError | ClientError) else ()
    details: dict[str, Any] = {"message": error.message, "remedy": error.remedy, "fields": list(fields)}
    lines = [f"error: {', '.join(fields)}: {error.message}" if fields else f"error: {error.message}"]
    if error.remedy:
        lines.append(f"  {error.remedy}")
    if isinstance(error, ClientError):
        details |= {"file": error.file, "line": error.line, "text": error.text}
        lines[:0] = (
            [f"{error.file}, line {error.line}:", f"    {error.text}"] if error.line else [f"{error.file}:"]
        )
    code = UNREACHABLE if isinstance(error, UnreachableError) else BAD_INPUT
    return Answer(code, lines, Report().to_dict() | {"ok": False, "error": details})


def _assessment_lines(outcome: Outcome) -> list[str]:
    if (assessment := outcome.assessment) is None:
        return ["Not scored: the build is too large."]
    weakest = [reason for reason in assessment.reasons[:_WEAKEST] if reason.score < 0.9]
    details: dict[str, Counter[str]] = {}
    for feature in assessment.features:
        details.setdefault(feature.kind, Counter())[feature.detail] += 1
    lines = [f"Score: {assessment.score:.2f} of 1."]
    lines += [f"  {reason.name} {reason.score:.2f}: {reason.advice}" for reason in weakest]
    lines.append("Features:" if details else "Features: none found.")
    for kind, counts in details.items():
        told = ", ".join(f"{count} {detail}" for detail, count in counts.most_common() if detail)
        lines.append(f"  {kind}: {counts.total()}" + f" ({told})" * bool(told))
    return lines


def _report_lines(outcome: Outcome) -> list[str]:
    report, marks = outcome.report, outcome.marks
    lines: list[str] = []
    for findings in grouped(report):
        lines += (_finding_line(finding, marks.get(finding)) for finding in findings[:SHOWN_PER_RULE])
        if len(findings) > SHOWN_PER_RULE:
            lines.append(f"  and {len(findings) - SHOWN_PER_RULE} more of this rule; --json lists them all")
    severities = [finding.severity for finding in report.findings]
    counts = [f"{n} {kind}{'s' * (n > 1)}" for kind in SEVERITIES if (n := severities.count(kind))]
    verdict = "Checks passed" if report.ok else "Checks failed"
    return [*lines, f"{verdict}: {', '.join(counts)}." if counts else f"{verdict}."]


def _finding_line(finding: Finding, mark: int | None) -> str:
    number = f"({mark}) " if mark else ""
    component = f" in {finding.component}" if finding.component else ""
    position = f" at {' '.join(map(str, finding.position))}" if finding.position else ""
    advice = f"{finding.message} {finding.remedy}".strip()
    return f"{number}{finding.severity} [{finding.rule}]{component}{position}: {advice}"
