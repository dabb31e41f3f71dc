"""NBT as `data get` prints it. nbtlib's parser knows neither the fold, nor mixed lists, nor newer escapes."""

import re
from typing import Any

import nbtlib
import numpy as np

from hearthwright.blocks.games import NBT_TEXT, Game

FOLDED = "<...>"

_TOKEN = re.compile(r"""\s*("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|<\.\.\.>|[\w.+-]+|\S)""", re.DOTALL)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_LETTERS = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " "}
_WHOLE = {"b": nbtlib.Byte, "s": nbtlib.Short, "l": nbtlib.Long}
_ARRAYS = {"B": nbtlib.ByteArray, "I": nbtlib.IntArray, "L": nbtlib.LongArray}


class Folded(list[Any]):
    """A list or an array of which only these first members were printed. `kind` is an array's letter."""

    kind = ""


def parse_printed(text: str, game: Game) -> Any:
    """Raises ValueError. Lists are plain or Folded and compounds are dicts, until `as_tag` makes them NBT."""
    tokens = _TOKEN.findall(text)[::-1]
    try:
        value = _value(tokens, game.data_version >= NBT_TEXT)
    except (LookupError, OverflowError, RecursionError) as error:
        raise ValueError("The data breaks off.") from error
    if tokens:
        raise ValueError("Something follows the data.")
    return value


def as_array(kind: str, members: list[Any]) -> Any:
    return _ARRAYS[kind]([int(each) for each in members])


def as_tag(value: Any) -> Any:
    if isinstance(value, dict):
        return nbtlib.Compound({key: as_tag(each) for key, each in value.items()})
    if not isinstance(value, list):
        return value
    tags = [as_tag(each) for each in value]
    if len({tag.tag_id for tag in tags}) > 1:
        # As the game stores a mixed list.
        tags = [tag if isinstance(tag, dict) else nbtlib.Compound({"": tag}) for tag in tags]
    return nbtlib.List(tags)


def _value(tokens: list[str], escapes: bool) -> Any:
    token = tokens.pop()
    if token == "{":
        pairs = {}
        while (key := tokens.pop()) != "}":
            if key != ",":
                if tokens.pop() != ":":
                    raise ValueError("A key has no value.")
                pairs[_text(key, escapes)] = _value(tokens, escapes)
        return pairs
    if token == "[":
        return _members(tokens, escapes)
    if token[0] in "\"'":
        return nbtlib.String(_text(token, escapes))
    if (suffix := token[-1].lower()) in "fd":
        number = float(token[:-1])
        return nbtlib.Float(np.float32(number)) if suffix == "f" else nbtlib.Double(number)
    return _WHOLE[suffix](int(token[:-1])) if suffix in _WHOLE else nbtlib.Int(int(token))


def _members(tokens: list[str], escapes: bool) -> Any:
    members, folded = Folded(), False
    if tokens[-2:-1] == [";"]:
        members.kind, _ = tokens.pop(), tokens.pop()
    while tokens[-1] != "]":
        if tokens[-1] in (",", FOLDED):
            folded |= tokens.pop() == FOLDED
        else:
            members.append(_value(tokens, escapes))
    tokens.pop()
    return members if folded else as_array(members.kind, members) if members.kind else list(members)


def _text(token: str, escapes: bool) -> str:
    if token[0] not in "\"'":
        return token

    def unescaped(found: re.Match[str]) -> str:
        code = found[1]
        if not escapes:
            return code
        return chr(int(code[1:], 16)) if len(code) > 1 else _LETTERS.get(code, code)

    return _ESCAPE.sub(unescaped, token[1:-1])
