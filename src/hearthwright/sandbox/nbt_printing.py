"""NBT as replies show it: spaced, in the order of a Java hash map, and cut short."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from nbtlib import Byte, Float, Long, Short

from hearthwright.sandbox.nbt_values import members

_MOST_MEMBERS = 128
_DEEPEST = 64
_FOLDED = "<...>"
_BARE_KEY = re.compile(r"[A-Za-z0-9._+-]+")
_SUFFIXES = {Byte: "b", Short: "s", Long: "L"}
_ARRAYS = {1: ("B", "B"), 4: ("I", ""), 8: ("L", "L")}
_CONTROLS = {code: f"\\x{code:02X}" for code in range(32)} | {
    ord(control): f"\\{letter}" for control, letter in zip("\b\t\n\f\r", "btnfr", strict=True)
}


def java_number(number: Any) -> str:
    """A double, or numpy's float32, as Java writes it: from ten million on, with an exponent."""
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number) if type(number) is float else np.format_float_positional(number, trim="0")
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    digits, exponent = np.format_float_scientific(number, trim="0").split("e")
    return f"{digits}E{int(exponent)}"


def printed(tag: Any, modern: bool, depth: int = 0) -> str:
    if isinstance(tag, str):
        return _quoted(str.__str__(tag), modern)
    if isinstance(tag, int):
        return f"{int(tag)}{_SUFFIXES.get(type(tag), '')}"
    if isinstance(tag, float):
        return f"{java_number(np.float32(tag))}f" if isinstance(tag, Float) else f"{java_number(float(tag))}d"
    if isinstance(tag, np.ndarray):
        letter, suffix = _ARRAYS[tag.itemsize]
        shown = ",".join(f" {number}{suffix}" for number in tag.tolist()[:_MOST_MEMBERS])
        return f"[{letter};{shown}{f',{_FOLDED}' if len(tag) > _MOST_MEMBERS else ''}]"
    if isinstance(tag, Mapping):
        if tag and depth >= _DEEPEST:
            return f"{{{_FOLDED}}}"
        buckets = max(16, 1 << math.ceil(len(tag) / 0.75 - 1).bit_length())
        pairs = (
            f"{key if _BARE_KEY.fullmatch(key) else _quoted(key, modern)}: "
            + printed(tag[key], modern, depth + 1)
            for key in sorted(tag, key=lambda key: _java_hash(key) % buckets)
        )
        return f"{{{', '.join(pairs)}}}"
    if tag and depth >= _DEEPEST:
        return f"[{_FOLDED}]"
    parts = [printed(each, modern, depth + 1) for each in members(tag)[:_MOST_MEMBERS]]
    return f"[{', '.join(parts + [_FOLDED] * (len(tag) > _MOST_MEMBERS))}]"


@lru_cache(maxsize=4096)
def _java_hash(key: str) -> int:
    code = 0
    for letter in key:
        code = (code * 31 + ord(letter)) & 0xFFFFFFFF
    return code ^ (code >> 16)


def _quoted(text: str, modern: bool) -> str:
    quote = "'" if next((letter for letter in text if letter in "\"'"), "") == '"' else '"'
    text = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    return quote + (text.translate(_CONTROLS) if modern else text) + quote
