"""JSON as people and language models write it: with comments, trailing commas, `{0,0,0}` and a code fence.

Each of those is overwritten in place, so the standard parser's lines and columns are those of the file.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hearthwright.model.disk import read_bytes
from hearthwright.model.errors import FileError, StepError

MAX_BYTES = 8 << 20
MOST_OBJECTS = 200_000
DEEPEST = 32

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_NUMBER = r"\s*+-?[\d.]++\s*+"
_COMMENTS = re.compile(rf"{_STRING}|(//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))")
_LIBERTIES = re.compile(rf"{_STRING}|(,)(?=\s*+[\]}}])|\{{({_NUMBER},{_NUMBER},{_NUMBER})\}}")
_BRACKETS = re.compile(rf"{_STRING}|([\n{{}}\[\]])")
_FENCE = re.compile(r"^[ \t]*+```.*", re.MULTILINE)


class Located(dict[str, Any]):
    """An object that knows the line on which it opens."""

    line: int | None = None


def line_of(value: object) -> int | None:
    return value.line if isinstance(value, Located) else None


def read_document(path: Path) -> Any:
    """Raises FileError for the file and StepError for what it says."""
    content = read_bytes(path, limit=MAX_BYTES)
    try:
        return parse_document(content.decode(json.detect_encoding(content)), str(path))
    except UnicodeDecodeError as error:
        raise FileError(f"{path} is not UTF-8 text.", remedy="Save it as UTF-8.") from error


def parse_document(text: str, source: str = "The blueprint") -> Any:
    """Plain data in which every object is `Located`. `source` names the text in errors."""
    if text.count("{") > MOST_OBJECTS:
        raise StepError(f"{source} has over {MOST_OBJECTS:,} objects.", remedy="Split the build.")
    text = _unfenced(re.sub(r"\r\n?", "\n", text), source)
    text = _LIBERTIES.sub(_as_json, _COMMENTS.sub(_without_comment, text))
    lines = iter(list(_opening_lines(text, source)))

    def located(pairs: list[tuple[str, Any]]) -> Located:
        made = Located(pairs)
        made.line = next(lines, None)
        if len(made) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            message = f"{source} gives {key!r} twice in the object on line {made.line}."
            raise StepError(message, remedy="Keep one of them.")
        return made

    try:
        return json.loads(text, object_pairs_hook=located)
    except json.JSONDecodeError as error:
        cut_short = not text[error.pos :].strip()
        raise StepError(
            f"{source} is not valid JSON: {error}.",
            remedy="It ends too soon: add what is missing." if cut_short else "Correct that part.",
        ) from None
    except ValueError:
        raise StepError(f"{source} has a number with too many digits.", remedy="Shorten it.") from None


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def _unfenced(text: str, source: str) -> str:
    fences = list(_FENCE.finditer(text))
    if len(fences) > 2:
        raise StepError(f"{source} has more than one code fence.", remedy="Keep only the blueprint.")
    if not fences:
        return text
    start, end = fences[0].end(), fences[1].start() if fences[1:] else len(text)
    return _blank(text[:start]) + text[start:end]


def _without_comment(found: re.Match[str]) -> str:
    unclosed = found[0].startswith("/*") and not found[0][2:].endswith("*/")
    return _blank(found[0]) if found[1] and not unclosed else found[0]


def _as_json(found: re.Match[str]) -> str:
    return " " if found[1] else f"[{found[2]}]" if found[2] else found[0]


def _opening_lines(text: str, source: str) -> Iterator[int]:
    """The line of each object, in the order in which they close."""
    line, opened = 1, []
    for mark in filter(None, _BRACKETS.findall(text)):
        if mark == "\n":
            line += 1
        elif mark in "{[":
            opened.append(line)
            if len(opened) > DEEPEST:
                raise StepError(f"{source} is nested too deeply on line {line}.", remedy="Flatten it.")
        elif opened:
            start = opened.pop()
            if mark == "}":
                yield start
