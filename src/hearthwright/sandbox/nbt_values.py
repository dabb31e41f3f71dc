"""Copying and comparing NBT as the game does, where a tag's type is part of its value."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from nbtlib import Byte, ByteArray, Compound, Double, Int, IntArray, List, Long, LongArray, String

ARRAY_MEMBERS = {ByteArray: Byte, IntArray: Int, LongArray: Long}
_PLAIN = {bool: Byte, int: Int, float: Double, str: String}


def kind_of(tag: Any) -> type:
    kind: type = List if isinstance(tag, list) else Compound if isinstance(tag, Mapping) else type(tag)
    return kind


def listed(tags: Iterable[Any]) -> Any:
    """An NBT list. Mixed members are wrapped under an empty key, as the game saves them."""
    tags = list(tags)
    kinds = {kind_of(tag) for tag in tags}
    if len(kinds) > 1:
        return List[Compound]([tag if isinstance(tag, Mapping) else Compound({"": tag}) for tag in tags])
    return List[kinds.pop()](tags) if kinds else List()


def members(tag: Any) -> list[Any]:
    """Of a list or an array; nothing for any other tag."""
    if isinstance(tag, np.ndarray):
        return [ARRAY_MEMBERS[type(tag)](number) for number in tag.tolist()]
    if isinstance(tag, list):
        return [each[""] if isinstance(each, Mapping) and list(each) == [""] else each for each in tag]
    return []


def copied(tag: Any) -> Any:
    """A deep copy, in which plain Python values have become tags."""
    if isinstance(tag, Mapping):
        return Compound({str(key): copied(value) for key, value in tag.items()})
    if isinstance(tag, list | tuple):
        return listed(map(copied, tag))
    if isinstance(tag, np.ndarray):
        return {1: ByteArray, 4: IntArray, 8: LongArray}[tag.itemsize](tag.tolist())
    return _PLAIN[type(tag)](tag) if type(tag) in _PLAIN else tag


def same(first: Any, second: Any) -> bool:
    if kind_of(first) is not kind_of(second):
        return False
    if isinstance(first, Mapping):
        return first.keys() == second.keys() and all(same(first[key], second[key]) for key in first)
    if isinstance(first, list | np.ndarray):
        return len(first) == len(second) and all(map(same, members(first), members(second)))
    return bool(first == second)


def fits(pattern: Any, tag: Any) -> bool:
    """Whether the tag has all that the pattern has. A list's members may come in any order."""
    if isinstance(pattern, Mapping) and isinstance(tag, Mapping):
        return all(key in tag and fits(value, tag[key]) for key, value in pattern.items())
    if isinstance(pattern, list) and isinstance(tag, list):
        if not pattern or len(tag) < len(pattern):
            return not pattern and not tag
        return all(any(fits(wanted, each) for each in members(tag)) for wanted in members(pattern))
    return same(pattern, tag)


def merge(target: Any, extra: Mapping[str, Any]) -> None:
    for key, value in extra.items():
        if isinstance(value, Mapping) and isinstance(target.get(key), Mapping):
            merge(target[key], value)
        else:
            target[key] = copied(value)
