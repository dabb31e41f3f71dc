"""The keys and tables of a plan, each with its line.

Plans are pasted from chats, so the indentation of the whole means little. Each key and table is cut out
and handed to the TOON decoder alone, which is then strict.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import toon_format

from hearthwright.model.contract import Row
from hearthwright.model.errors import StepError

MAX_BYTES = 16 << 20
MAX_LINES = 200_000
CONTRACT = "quality_contract"

_HEADING = re.compile(r'"?([A-Za-z_][\w.-]*+)"?(?:(\[[^\]]*+\])(\{[^}]*+\})?:|:(?=\s|$))(.*)')
_QUOTED_OR_STATE = re.compile(r'"(?:[^"\\]|\\.)*+"?|(?:^|(?<=,)) *+([\w:.-]++ ?\[[^\[\]]*+\])(?= *+(?:,|$))')
_REMEDIES = {
    "Declared length": "Put the number of rows between the table's square brackets.",
    "values but found": "Give one value for each column, and put double quotes round any that holds a comma.",
    "": "Write a table as name[rows]{column,column}: with one row on each line below it.",
}


class _Line(NamedTuple):
    number: int
    indent: int
    text: str


@dataclass(frozen=True)
class Entry:
    """A table, or a key as one row with the column `value`. Names are in lower case."""

    group: str
    """The heading above it, such as `plan`."""
    name: str
    line: int
    rows: tuple[Row, ...]
    is_table: bool


def fault(line: int | None, cause: str, remedy: str) -> StepError:
    return StepError(f"Line {line}: {cause}", remedy=remedy)


def shown(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:60]}...")


def entries_of(text: str) -> Iterator[Entry]:
    lines, at = _lines(text), 0
    groups: list[tuple[int, str]] = []
    while at < len(lines):
        line, at = lines[at], at + 1
        heading = _HEADING.fullmatch(line.text)
        if not heading:
            raise fault(line.number, f"{shown(line.text)} is neither a key nor a table.", _REMEDIES[""])
        name, count, _, rest = heading.groups()
        name = name.lower()
        opens_group = not count and not rest.strip()
        # A group whose members are not indented lasts until the next group.
        while groups and groups[-1][0] + opens_group > line.indent:
            groups.pop()
        if opens_group:
            below = lines[at].indent if at < len(lines) else 0
            groups.append((line.indent + (below > line.indent), name))
            continue
        start = at
        while count and not rest.strip() and at < len(lines) and _belongs(lines[at], line, bool(heading[3])):
            at += 1
        rows = _rows(name, line, lines[start:at], tabular=bool(heading[3]))
        is_table = bool(count and not rest.strip()) or rest.strip() == "[]"
        yield Entry(groups[-1][1] if groups else "", name, line.number, rows, is_table)


def _lines(text: str) -> list[_Line]:
    """Without blanks and comments. Of Markdown, only what is inside the fences."""
    written = re.split(r"\r\n|\r|\n", text, maxsplit=MAX_LINES)
    if len(written) > MAX_LINES:
        raise StepError(
            f"It is over the limit of {MAX_LINES:,} lines.", remedy="Split it into several plans."
        )
    fences = [line.lstrip().startswith(("```", "~~~")) for line in written]
    inside = unfenced = sum(fences) < 2
    lines = []
    for number, (line, fence) in enumerate(zip(written, fences, strict=True), 1):
        words = line.lstrip()
        if fence:
            inside = unfenced or not inside
        elif inside and words and not words.startswith("#"):
            lines.append(_Line(number, len(line[: -len(words)].expandtabs(2)), words))
    return lines


def _belongs(line: _Line, heading: _Line, tabular: bool) -> bool:
    if not tabular:
        return line.indent > heading.indent
    other = _HEADING.match(line.text)
    return not other or (line.indent > heading.indent and not other[2] and bool(other[4].strip()))


def _rows(name: str, heading: _Line, body: list[_Line], *, tabular: bool) -> tuple[Row, ...]:
    starts = body
    if not tabular:
        starts = [line for line in body if line.indent == body[0].indent]
        texts = [" " * (line.indent - body[0].indent) + line.text.rstrip() for line in body]
    elif "\t]" in heading.text:
        texts = [line.text for line in body]
    elif "|]" in heading.text:
        texts = [line.text.rstrip() for line in body]
    else:
        texts = [_QUOTED_OR_STATE.sub(_quoted_state, line.text.rstrip()) for line in body]
    try:
        text = "\n  ".join([heading.text.rstrip(), *texts])
        (value,) = toon_format.decode(text, parse_int=str, parse_float=str).values()
    except toon_format.ToonDecodeError as error:
        remedy = next(remedy for words, remedy in _REMEDIES.items() if words in error.msg)
        line = [heading, *body][(error.line or 1) - 1]
        raise fault(line.number, f"{name} is not valid TOON. {error.msg[:200]}.", remedy) from None
    if body or value == []:
        pairs = zip(value, starts, strict=False)
        return tuple(Row(name, _cells(row, line.number), line.number) for row, line in pairs)
    return (Row(name, {"value": _text(value)}, heading.number),)


def _quoted_state(found: re.Match[str]) -> str:
    """A comma between a block's brackets cannot be the end of its cell."""
    return json.dumps(found[1], ensure_ascii=False) if found[1] else found[0]


def _cells(row: Any, line: int) -> dict[str, str]:
    given = row if isinstance(row, Mapping) else {"value": row}
    cells = {key.lower(): _text(value) for key, value in given.items()}
    if len(cells) < len(given):
        raise fault(line, "Two columns have the same name.", "Keep one of them.")
    return cells


def _text(value: Any) -> str:
    if isinstance(value, Mapping):
        return " ".join(f"{key}: {_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ",".join(map(_text, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else value.strip()
