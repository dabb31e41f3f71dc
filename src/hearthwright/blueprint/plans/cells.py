"""What one cell of a table may hold: a point, or NBT as text."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import nbtlib

from hearthwright.blocks.sides import Cell
from hearthwright.blueprint.plans.document import shown
from hearthwright.formats import nbt
from hearthwright.model.errors import FileError, StepError

WORLD_HEIGHT = (-64, 319)
WORLD_BORDER = 30_000_000
MAX_NBT_TEXT = 1 << 20

_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(\.[0-9]{1,20})?")
_LABELLED = re.compile(r'"?([xyz])"?\s*+[:=]\s*+([^\s,]++)', re.IGNORECASE)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_ESCAPES = dict(zip("bfnrst\\'\"", "\b\f\n\r \t\\'\"", strict=True))


def place_of(text: str, column: str) -> tuple[float, float, float]:
    """From `120 64 -340`, with or without commas and brackets, or from `{x: 120, y: 64, z: -340}`."""
    inner = text[:200].replace("\N{MINUS SIGN}", "-").strip("{}[]() ")
    words = inner.replace(",", " ").split()
    if labelled := sorted((axis.lower(), word) for axis, word in _LABELLED.findall(inner)):
        whole = [axis for axis, _ in labelled] == list("xyz") and not _LABELLED.sub("", inner).strip(", ")
        words = [word for _, word in labelled] if whole else []
    if len(text) > 200 or len(words) != 3 or not all(map(_NUMBER.fullmatch, words)):
        cause = f"{column} is {shown(text)}, which is not a point." if text else f"{column} is empty."
        raise StepError(cause, remedy="Give three absolute numbers, such as 120 64 -340.")
    x, y, z = map(float, words)
    if max(abs(x), abs(z)) > WORLD_BORDER or not WORLD_HEIGHT[0] <= y < WORLD_HEIGHT[1] + 1:
        raise StepError(
            f"{column} is {shown(text)}, which is outside the world.",
            remedy=f"Write x y z, with y from {WORLD_HEIGHT[0]} to {WORLD_HEIGHT[1]}.",
        )
    return x, y, z


def point_of(text: str, column: str) -> Cell:
    x, y, z = place = place_of(text, column)
    if not all(at.is_integer() for at in place):
        raise StepError(f"{column} is {shown(text)}, which is between blocks.", remedy="Give whole numbers.")
    return int(x), int(y), int(z)


def point_text(point: Iterable[float]) -> str:
    return " ".join(f"{at:.6f}".rstrip("0").rstrip(".") if at % 1 else str(int(at)) for at in point)


class _Parser(nbtlib.Parser):  # type: ignore[misc]
    """With the escapes and mixed lists that Java has had since 1.21.5."""

    def unquote_string(self, string: str) -> str:
        def character(found: re.Match[str]) -> str:
            code = found[1]
            if len(code) == 1 and code not in _ESCAPES:
                raise ValueError(f"there is no escape \\{code}")
            return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES[code]

        return _ESCAPE.sub(character, string[1:-1])

    def parse_list(self) -> Any:
        members = [self.parse() for _ in self.collect_tokens_until("CLOSE_BRACKET")]
        if len({member.tag_id for member in members}) > 1:
            members = [each if isinstance(each, Mapping) else nbtlib.Compound({"": each}) for each in members]
        return nbtlib.List(members)


def _parsed(text: str) -> Any:
    parser = _Parser(nbtlib.tokenize(text))
    tag = parser.parse()
    if text[parser.token_span[1] :].strip():
        raise ValueError("there is text after its end")
    return tag


def tags_of(text: str) -> dict[str, Any]:
    remedy = 'Write a compound such as {CustomName:"Ann"}, inside double quotes if it holds a comma.'
    if len(text) > MAX_NBT_TEXT:
        raise StepError(f"Its NBT is over the limit of {MAX_NBT_TEXT:,} characters.", remedy="Shorten it.")
    try:
        tags = _parsed(text)
        if isinstance(tags, Mapping):
            nbt.serialise({"tags": tags})  # refuses what no file could hold
            return dict(tags)
    except (ValueError, TypeError, OverflowError, RecursionError, FileError) as error:
        raise StepError(f"{shown(text)} is not NBT ({str(error)[:100]}).", remedy=remedy) from None
    raise StepError(f"{shown(text)} is not an NBT compound.", remedy=remedy)


def merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """As the game's `data merge`: compounds are merged, and anything else is replaced."""
    both = {
        key: merged(old[key], value)
        for key, value in new.items()
        if isinstance(value, Mapping) and isinstance(old.get(key), Mapping)
    }
    return {**old, **new, **both}
