"""Results as JSON of bounded size, in the tools' own terms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.listing import SEVERITIES
from hearthwright.workshop.studio import Piece

MOST_ITEMS = 20
MOST_ROWS = 200
_LONGEST_TEXT = 600
_IN_OUR_TERMS = {
    r"Add --trust .*": "Only its owner can allow that, on the command line: hearthwright place --trust.",
    r"--(force|move-players|on-ground|substitute|dry-run)\b": lambda flag: (
        f"{flag[1].replace('-', '_')}=true"
    ),
    r"A model can try it as a blueprint.*": "Write it as a `blueprint`. See get_guide on operations.",
    r"--at (X|-?\d+) (Y|-?\d+) (Z|-?\d+)": r"at=[\1, \2, \3]",
    r"--(at|near|dimension|layers|blocks)\b": r"`\1`",
    r"hearthwright builds(?! --)": "the history tool",
    r"hearthwright doctor(?! --)": "server_status",
    r"hearthwright (place|undo|clear|survey)(?! --)": r"the \1 tool",
}


def in_our_terms(remedy: str) -> str:
    """Remedies name the command line's flags, which the caller does not have."""
    for pattern, ours in _IN_OUR_TERMS.items():
        remedy = re.sub(pattern, ours, remedy)  # type: ignore[call-overload]
    return remedy


def explained(error: HearthwrightError) -> str:
    cause = str(error).removesuffix(error.remedy).strip()
    remedy = f" Remedy: {in_our_terms(error.remedy):.1500}" if error.remedy else ""
    return f"{cause:.1500}{remedy}"


def bounded(value: Any, most: int = MOST_ITEMS) -> Any:
    """A list that is cut says so beside it, as `<key>_left_out`."""
    if isinstance(value, str):
        return value if len(value) <= _LONGEST_TEXT else f"{value[:_LONGEST_TEXT]}..."
    if isinstance(value, Sequence):
        return [bounded(each, most) for each in value[:most]]
    if not isinstance(value, Mapping):
        return value.item() if hasattr(value, "item") else value
    told: dict[str, Any] = {}
    for key, each in value.items():
        if isinstance(each, Mapping) and len(each) > 2 * most:
            each, told[f"{key}_left_out"] = dict(list(each.items())[: 2 * most]), len(each) - 2 * most
        elif isinstance(each, list | tuple) and len(each) > most:
            told[f"{key}_left_out"] = len(each) - most
        if each is not None:
            told[str(key)[:_LONGEST_TEXT]] = bounded(in_our_terms(each) if key == "remedy" else each, most)
    return told


def of_report(result: Mapping[str, Any], most: int = MOST_ITEMS) -> dict[str, Any]:
    """The errors come first, so that they are never the ones left out."""
    told = {key: value for key, value in result.items() if key != "format_version"}
    if "findings" in told:
        told["findings"] = sorted(told["findings"], key=lambda each: SEVERITIES.index(each["severity"]))
    return dict(bounded(told, most))


def of_piece(piece: Piece, most: int = MOST_ITEMS) -> dict[str, Any]:
    build, grade = piece.build, piece.grade and piece.grade.to_dict()
    rooms = build.layout.rooms if build.layout else ()
    told = {
        "build_id": piece.id,
        "name": piece.name,
        "seed": piece.seed if piece.design else None,
        "size": build.size,
        "anchor": build.anchor,
        "revisable": piece.revisable,
        "rooms": [f"level {each.level}: {' + '.join(each.purposes) or each.name}" for each in rooms] or None,
        "buildings": [each.name for each in build.layout.buildings] or None if build.layout else None,
        "account": [line.strip() for line in piece.sentences()] or None,
        "asked_for": grade and {key: grade[key] for key in ("score", "minimum", "features")},
        "finding_counts": Counter(finding.severity for finding in piece.report.findings),
    }
    return of_report(told | piece.report.to_dict(), most)
