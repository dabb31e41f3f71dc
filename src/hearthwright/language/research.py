"""Dimensions and details from a researcher's notes. The request outranks them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from hearthwright.language.brief import Brief
from hearthwright.language.merging import merged
from hearthwright.language.reading import Reading, read_phrases
from hearthwright.model.errors import RequestError

MOST_LINES = 400

_NUMBER = r"(\d{1,5}(?:\.\d+)?)"
_UNIT = r"(?:\s*\(?(m|metres?|meters?|ft|feet|foot|blocks?)\b\)?)?"
_MEASURE = re.compile(
    rf"^(?:(?:overall|total|real|dimensions?|size)\s+)?(width|depth|length|height|store?ys|stories|floors){_UNIT}"
    rf"[\s:=|]+(?:about\s+|~)?{_NUMBER}{_UNIT}"
)
_SCALE = re.compile(rf"^scale(?: factor)?[\s:=|]+{_NUMBER}(?:\s*[:/]\s*{_NUMBER})?")
_FIELDS = {"width": "width", "depth": "depth", "length": "depth", "height": "height"}
_METRES_IN_A_FOOT = 0.3048
_NOT_OF_THE_BUILDING = re.compile(r"^(#|sources?\b|references?\b|url\b)|https?://")


def lines_of(document: object, key: str = "") -> Iterator[str]:
    """A decoded research.toon as lines like `width: 12`."""
    if isinstance(document, Mapping):
        for name, value in document.items():
            yield from lines_of(value, str(name))
    elif isinstance(document, list):
        for item in document:
            row = " ".join(map(str, item.values())) if isinstance(item, Mapping) else str(item)
            yield f"{key}: {row}" if _NOT_OF_THE_BUILDING.match(key) else row
    else:
        yield f"{key}: {document}"


def researched(reading: Reading, lines: list[str], origin: str) -> Reading:
    """A metre is a block, times any `scale`. Of other lines, only the look and the features are taken."""
    lines = [re.sub(r"[*_`\s]+", " ", line).strip("-+| ").lower() for line in lines[:MOST_LINES]]
    scales = (float(found[1]) / (float(found[2] or 1) or 1) for found in map(_SCALE.match, lines) if found)
    scale, brief, understood = next(scales, 1), reading.brief, list(reading.understood)
    for line in lines:
        if not line or _NOT_OF_THE_BUILDING.search(line) or _SCALE.match(line):
            continue
        said = _measure(line, scale) or _details(line)
        if brief.size:
            said = {name: value for name, value in said.items() if name not in _FIELDS}
        before, brief = brief, merged(Brief.model_validate(said), brief)
        if taken := [
            _told(name, before, brief) for name in said if getattr(before, name) != getattr(brief, name)
        ]:
            understood.append((f"{origin}: {line[:60]}", ", ".join(taken)))
    return replace(reading, brief=brief, understood=tuple(understood))


def _measure(line: str, scale: float) -> dict[str, object]:
    if not (found := _MEASURE.match(line)):
        return {}
    number, unit = float(found[3]), found[2] or found[4] or "m"
    if found[1] not in _FIELDS:
        return {"storeys": round(number)}
    factor = 1 if unit[0] == "b" else scale * (_METRES_IN_A_FOOT if unit[0] == "f" else 1)
    return {_FIELDS[found[1]]: round(number * factor)}


def _details(line: str) -> dict[str, object]:
    # "roof: slate" says what "slate roof" says.
    phrase = re.sub(r"^(roof|walls?|floors?|frame|trim|base)\s*:\s*(.*)", r"\2 \1", line)
    try:
        brief = read_phrases(phrase).brief
    except RequestError:  # notes hold much that is not about the building
        return {}
    left_out = {"purpose", "size", "terrain", "soil"}
    return {
        name: getattr(brief, name) for name in Brief.model_fields if name in brief.model_fields_set - left_out
    }


def _told(name: str, before: Brief, after: Brief) -> str:
    value = getattr(after, name)
    if not isinstance(value, tuple):
        return f"{name} {value}"
    added = (each for each in value if each not in getattr(before, name))
    words = (each if isinstance(each, str) else " ".join(_words(each)) for each in added)
    return ", ".join(f"no {each}" if name in ("without", "avoid") else each for each in words)


def _words(item: object) -> Iterator[str]:
    return (value for value in vars(item).values() if isinstance(value, str))
