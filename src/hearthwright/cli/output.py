"""What the command line prints, as lines for a person or one object for a program."""

from __future__ import annotations

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from hearthwright.cli.mistakes import ClientError
from hearthwright.model.errors import DesignError, HearthwrightError, ServerError, UnreachableError
from hearthwright.model.finding import Finding, Report
from hearthwright.server.watching import Cancelled
from hearthwright.workshop.files.destinations import Delivery
from hearthwright.workshop.listing import SEVERITIES, SHOWN_PER_RULE, grouped
from hearthwright.workshop.use_cases import Outcome

if TYPE_CHECKING:
    from hearthwright.gathering.listing import MaterialList
    from hearthwright.workshop.words.accounts import Account
    from hearthwright.workshop.words.projects import Kept

DONE, FAILED_CHECKS, BAD_INPUT, UNREACHABLE, INTERRUPTED = 0, 1, 2, 3, 130

_CODES = {ServerError: FAILED_CHECKS, UnreachableError: UNREACHABLE, Cancelled: INTERRUPTED}
_WEAKEST = 3
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Answer:
    code: int
    lines: list[str]
    data: dict[str, Any]
    asides: Sequence[str] = ()
    """For standard error, where the lines are meant for another program."""

    def show(self, *, as_json: bool) -> int:
        """Prints it and returns the exit code."""
        is_refusal = self.code >= BAD_INPUT or bool(self.data.get("error"))
        stream = sys.stderr if is_refusal and not as_json else sys.stdout
        data = Report().to_dict() | self.data
        text = json.dumps(data, default=lambda number: number.item()) if as_json else "\n".join(self.lines)
        _print(text, stream)
        if self.asides and not as_json:
            _print("\n".join(self.asides), sys.stderr)
        return self.code


def tell(text: str) -> None:
    """Progress and questions go to standard error."""
    _print(text, sys.stderr)


def _print(text: str, stream: TextIO) -> None:
    # Names come from strangers' files, and must not steer the terminal.
    text = _CONTROL.sub("?", text)
    # A console's code page may lack letters of a name or a path.
    encoding = getattr(stream, "encoding", None) or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
    except BrokenPipeError:  # `head` has read enough. Python flushes again on leaving, so that must succeed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _judged(outcome: Outcome) -> Answer:
    data = outcome.to_dict()
    lines = [
        _heading(data),
        *(outcome.account.sentences() if outcome.account else ()),
        *finding_lines(outcome.whole_report, outcome.marks),
        *_grade_lines(data["quality"]),
        _verdict(outcome.whole_report),
    ]
    return Answer(DONE if outcome.report.ok else FAILED_CHECKS, lines, data)


def _grade_lines(grade: dict[str, Any] | None) -> list[str]:
    if grade is None:
        return []
    lines = [f"Quality: {grade['score']:.2f} of 1; the minimum is {grade['minimum']:.2f}."]
    return lines + [f"  {feature}: {verdict}" for feature, verdict in grade["features"].items()]


def with_account(answer: Answer, account: Account | None) -> Answer:
    """For an answer that says nothing of the request yet."""
    if account is None:
        return answer
    quality = account.grade.to_dict()
    lines = [*account.sentences(), *_grade_lines(quality), *answer.lines]
    return Answer(answer.code, lines, answer.data | {"request": account.to_dict(), "quality": quality})


def kept_lines(kept: Kept) -> list[str]:
    names = ", ".join(path.name for path in kept.written)
    return [
        f"Wrote {names} in {kept.folder}; the plan is anchored at {' '.join(map(str, kept.at))}.",
        *(f"The file that you had edited is kept as {path}" for path in kept.moved),
    ]


def _heading(data: dict[str, Any]) -> str:
    seed = "" if data["seed"] is None else f", seed {data['seed']}"
    return f"{data['name']}{seed}: {' x '.join(map(str, data['size']))} blocks (width x height x depth)"


def checked(outcome: Outcome) -> Answer:
    answer, assessment = _judged(outcome), outcome.assessment
    lines = _assessment_lines(outcome)
    pictures = [f"Wrote {outcome.preview}"] if outcome.preview else []
    data = answer.data | {"assessment": assessment and assessment.to_dict()}
    return Answer(answer.code, [*answer.lines, *lines, *pictures], data)


def made(outcome: Outcome) -> Answer:
    answer = _judged(outcome)
    pictures = [f"Wrote {outcome.preview}"] if outcome.preview else []
    where = [f"It fits the ground when pasted at {' '.join(map(str, outcome.at))}."] if outcome.at else []
    again = f"Wrote {outcome.frozen}, which gives this building with --seed {answer.data['seed']}"
    return Answer(
        answer.code,
        [
            *answer.lines,
            *_delivery_lines(outcome.delivery),
            *where,
            *pictures,
            *[again] * bool(outcome.frozen),
        ],
        answer.data,
    )


def converted(outcome: Outcome) -> Answer:
    data, build = outcome.to_dict(), outcome.build
    lowest = " ".join(str(-at) for at in build.anchor)
    highest = " ".join(str(size - 1 - at) for size, at in zip(build.size, build.anchor, strict=True))
    lines = [_heading(data), f"From the paste point it reaches from {lowest} to {highest}."]
    return Answer(
        DONE, [*lines, *finding_lines(outcome.whole_report, {}), *_delivery_lines(outcome.delivery)], data
    )


def gathered(listed: MaterialList, *, as_csv: bool, written: Path | None) -> Answer:
    data = listed.to_dict() | {"output": written and str(written)}
    if written:
        return Answer(DONE, [*listed.notes, f"Wrote {written}"], data)
    if as_csv:
        return Answer(DONE, listed.to_csv().splitlines(), data, asides=listed.notes)
    return Answer(DONE, [listed.to_table()], data)


def _delivery_lines(delivery: Delivery) -> list[str]:
    lines = [f"Wrote {path}" for path in (delivery.path, *delivery.companions, delivery.installed) if path]
    if delivery.commands:
        lines += ["To place it, run in the game:", *delivery.commands]
    return lines or ["No schematic was written."]


def drawn(path: Path) -> Answer:
    return Answer(DONE, [f"Wrote {path}"], {"preview": str(path)})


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
    if isinstance(error, ServerError):
        details |= {"command": error.command, "reply": error.reply}
    code = next((code for kind, code in _CODES.items() if isinstance(error, kind)), BAD_INPUT)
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


def finding_lines(report: Report, marks: dict[Finding, int]) -> list[str]:
    lines: list[str] = []
    for findings in grouped(report):
        lines += (_finding_line(finding, marks.get(finding)) for finding in findings[:SHOWN_PER_RULE])
        if len(findings) > SHOWN_PER_RULE:
            lines.append(f"  and {len(findings) - SHOWN_PER_RULE} more of this rule; --json lists them all")
    return lines


def _verdict(report: Report) -> str:
    severities = [finding.severity for finding in report.findings]
    counts = [f"{n} {kind}{'s' * (n > 1)}" for kind in SEVERITIES if (n := severities.count(kind))]
    verdict = "Checks passed" if report.ok else "Checks failed"
    return f"{verdict}: {', '.join(counts)}." if counts else f"{verdict}."


def _finding_line(finding: Finding, mark: int | None) -> str:
    number = f"({mark}) " if mark else ""
    component = f" in {finding.component}" if finding.component else ""
    position = f" at {' '.join(map(str, finding.position))}" if finding.position else ""
    advice = f"{finding.message} {finding.remedy}".strip()
    return f"{number}{finding.severity} [{finding.rule}]{component}{position}: {advice}"
