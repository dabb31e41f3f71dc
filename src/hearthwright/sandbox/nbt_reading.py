"""Reading NBT in commands. nbtlib's reader takes what the game refuses, and knows nothing of 1.21.5."""

import re
from typing import Any

import numpy as np
from nbtlib import Byte, ByteArray, Compound, Double, Float, Int, IntArray, Long, LongArray, Short, String

from hearthwright.sandbox.nbt_values import ARRAY_MEMBERS, kind_of, listed
from hearthwright.sandbox.reader import Reader

_DEEPEST = 200  # the game allows 512, which Python's stack does not
_ARRAYS = {"B": ByteArray, "I": IntArray, "L": LongArray}
_ARRAY_START = re.compile(r"""\[[^"'];""")
_WHOLE = re.compile(r"([-+]?(?:0|[1-9][0-9]*))([bsl]?)", re.IGNORECASE)
_FRACTION = re.compile(r"([-+]?(?:[0-9]+\.?|[0-9]*\.[0-9]+)(?:e[-+]?[0-9]+)?)([fd]?)", re.IGNORECASE)
_WIDTHS = {"b": (Byte, 7), "s": (Short, 15), "": (Int, 31), "l": (Long, 63)}
_ESCAPE = re.compile(r"""[bstnfr\\'"]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}""")
_ESCAPED = {"b": "\b", "s": " ", "t": "\t", "n": "\n", "f": "\f", "r": "\r"}


def type_name(tag: Any) -> str:
    return "TAG_" + kind_of(tag).__name__.replace("Array", "_Array")


def read_compound(reader: Reader, modern: bool, depth: int = 0) -> Any:
    """`modern` is the grammar of 1.21.5, with escapes and mixed lists."""
    reader.blanks()
    reader.expect("{")
    tags = Compound()
    reader.blanks()
    while reader.peek() not in ("}", ""):
        start = reader.at
        key = _string(reader, modern)
        if not key:
            raise reader.error("Expected key", start)
        reader.blanks()
        reader.expect(":")
        tags[key] = read_tag(reader, modern, depth + 1)
        if not _comma(reader):
            break
        if not reader.peek():
            raise reader.error("Expected key")
    reader.expect("}")
    return tags


def read_tag(reader: Reader, modern: bool, depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise reader.error("Resulting NBT too deeply nested")
    reader.blanks()
    first, start = reader.peek(), reader.at
    if first == "{":
        return read_compound(reader, modern, depth)
    if first == "[":
        return _sequence(reader, modern, depth)
    if first in ('"', "'"):
        return String(_string(reader, modern))
    word = reader.unquoted()
    if not word:
        raise reader.error("Expected value")
    tag = _typed(word)
    if modern and isinstance(tag, String) and word[0] in "0123456789.+-":
        raise reader.error("Invalid unquoted string", start)
    return tag


def _typed(word: str) -> Any:
    if whole := _WHOLE.fullmatch(word):
        kind, bits = _WIDTHS[whole[2].lower()]
        return kind(int(whole[1])) if -(2**bits) <= int(whole[1]) < 2**bits else String(word)
    if (fraction := _FRACTION.fullmatch(word)) and (fraction[2] or "." in word):
        return single(float(fraction[1])) if fraction[2] in ("f", "F") else Double(float(fraction[1]))
    return Byte(word.lower() == "true") if word.lower() in ("true", "false") else String(word)


def single(number: float) -> Any:
    with np.errstate(over="ignore"):
        return Float(float(np.float32(number)))


def _string(reader: Reader, modern: bool) -> str:
    quote = reader.peek()
    if not modern or quote not in ('"', "'"):
        return reader.string()
    reader.at += 1
    letters: list[str] = []
    while letter := reader.peek():
        reader.at += 1
        if letter == quote:
            return "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if letter == "\\":
            escape = reader.span(_ESCAPE)
            if not escape:
                raise reader.error(f"Invalid escape sequence '\\{reader.peek()}' in quoted string")
            letter = chr(int(escape[1:], 16)) if escape[1:] else _ESCAPED.get(escape, escape)
        letters.append(letter)
    raise reader.error("Unclosed quoted string")


def _comma(reader: Reader) -> bool:
    reader.blanks()
    found = reader.take(",")
    reader.blanks()
    return found


def _sequence(reader: Reader, modern: bool, depth: int) -> Any:
    array = None
    if opening := reader.span(_ARRAY_START):
        if opening[1] not in _ARRAYS:
            raise reader.error(f"Invalid array type '{opening[1]}'", reader.at - 2)
        array = _ARRAYS[opening[1]]
    else:
        reader.expect("[")
    reader.blanks()
    tags: list[Any] = []
    while reader.peek() != "]":
        start = reader.at
        tag = read_tag(reader, modern, depth + 1)
        if array:
            member = ARRAY_MEMBERS[array]
            if modern and isinstance(tag, int) and _holds(member, tag):
                tag = member(tag)
            if type(tag) is not member:
                raise reader.error(f"Can't insert {type_name(tag)} into {type_name(array([]))}", start)
        elif tags and not modern and kind_of(tag) is not kind_of(tags[0]):
            raise reader.error(f"Can't insert {type_name(tag)} into list of {type_name(tags[0])}", start)
        tags.append(tag)
        if not _comma(reader):
            break
    reader.expect("]")
    return array(tags) if array else listed(tags)


def _holds(member: Any, number: int) -> bool:
    return any(kind is member and -(2**bits) <= number < 2**bits for kind, bits in _WIDTHS.values())
