"""The findings that a person is shown, in the order in which text and pictures number them."""

from hearthwright.model.finding import Finding, Report, Severity

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
SHOWN_PER_RULE = 8


def grouped(report: Report) -> list[list[Finding]]:
    """By severity and rule, the gravest first."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in sorted(report.findings, key=lambda finding: SEVERITIES.index(finding.severity)):
        groups.setdefault((finding.severity, finding.rule), []).append(finding)
    return list(groups.values())


def numbered(report: Report) -> dict[Finding, int]:
    """The errors and warnings that are shown and have a place."""
    shown = (finding for group in grouped(report) for finding in group[:SHOWN_PER_RULE])
    placed = dict.fromkeys(finding for finding in shown if finding.position and finding.severity != "note")
    return {finding: number for number, finding in enumerate(placed, 1)}
