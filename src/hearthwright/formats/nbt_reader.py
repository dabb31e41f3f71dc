"""Uncompressed NBT to nbtlib's tags. nbtlib's own parser has no limits, and takes a file's end for zeros."""

from struct import Struct
from struct import error as struct_error
from typing import Any, Literal, TypeAlias

import nbtlib
import numpy as np

from hearthwright.formats import nbt_blocks
from hearthwright.formats.limits import MAX_DEPTH, MAX_TAGS, check_count

Order: TypeAlias = Literal["big", "little"]

END, STRING, LIST, COMPOUND = 0, 8, 9, 10
KINDS: list[Any] = [nbtlib.Base.get_tag(number) for number in range(13)]
LONG_LIST = 1024

_NUMBER_BYTES = {1: 1, 2: 2, 3: 4, 4: 8, 5: 4, 6: 8}
_ARRAY_ITEM_BYTES = {7: 1, 11: 4, 12: 8}
_ARRAY_TAGS = 4  # what an array costs in memory, beyond the tag that it is


class Reader:
    """Goes through the content twice, so that a file is refused before any tag is made."""

    def __init__(self, content: bytes, order: Order) -> None:
        self._content, self._order = content, order
        mark = ">" if order == "big" else "<"
        self._short, self._count = Struct(mark + "H").unpack_from, Struct(mark + "I").unpack_from
        self._start = self._at = 3 + int.from_bytes(content[1:3], order)
        self._tags = 0

    def check(self) -> None:
        try:
            self._skip(COMPOUND, self._start, 1)
        except (IndexError, struct_error):
            raise EOFError("it ends too early") from None

    def root(self) -> Any:
        self.check()
        return self._tag(COMPOUND, top=True)

    def _skip(self, kind: int, at: int, depth: int) -> int:
        """Where the tag ends. An overrun shows when the end of the enclosing compound is read."""
        content = self._content
        if kind == STRING:
            (length,) = self._short(content, at)
            self._tags += length >> 6
            return at + 2 + int(length)
        if kind in _ARRAY_ITEM_BYTES:
            self._tags += _ARRAY_TAGS
            return at + 4 + int(self._count(content, at)[0]) * _ARRAY_ITEM_BYTES[kind]
        if depth > MAX_DEPTH:
            check_count(depth, MAX_DEPTH, "levels of nesting")
        if kind == COMPOUND:
            while inner := content[at]:
                (length,) = self._short(content, at + 1)
                at += 3 + length
                self._tags += 1 + (length >> 6)
                if self._tags > MAX_TAGS:
                    self._spend(0)
                if inner in _NUMBER_BYTES:
                    at += _NUMBER_BYTES[inner]
                elif depth == 1 and self._is_block_list(inner, content[at - length : at], at):
                    at = self._skip_blocks(at)
                else:
                    at = self._skip(inner, at, depth + 1)
            return at + 1
        if kind != LIST:
            raise ValueError(f"a tag has the unknown type {kind}")
        inner, (length,) = content[at], self._count(content, at + 1)
        at += 5
        if inner in _NUMBER_BYTES:
            self._tags += length if length < LONG_LIST else _ARRAY_TAGS
            return at + int(length) * _NUMBER_BYTES[inner]
        if inner >= len(KINDS) or (length and inner == END):
            raise ValueError("a list has items of no type")
        self._spend(length)
        for _ in range(length):
            at = self._skip(inner, at, depth + 1)
        self._spend(0)
        return at

    def _is_block_list(self, kind: int, key: bytes, at: int) -> bool:
        return (kind, key, self._order) == (LIST, nbt_blocks.KEY, "big") and self._content[at] == COMPOUND

    def _skip_blocks(self, at: int) -> int:
        (left,) = self._count(self._content, at + 1)
        at += 5
        while left:
            run = nbt_blocks.run_length(self._content, at, left)
            at = at + run * nbt_blocks.RECORD_BYTES if run else self._skip(COMPOUND, at, 3)
            left -= run or 1
            self._spend(6)  # the tags of one block, which a run costs in time
        return at

    def _spend(self, tags: int) -> None:
        self._tags += tags
        check_count(self._tags, MAX_TAGS, "NBT tags")

    def _tag(self, kind: int, top: bool = False) -> Any:
        content, at, tag = self._content, self._at, KINDS[kind]
        if kind in _NUMBER_BYTES:
            self._at += _NUMBER_BYTES[kind]
            (number,) = tag.fmt[self._order].unpack_from(content, at)
            return int.__new__(tag, number) if type(number) is int else tag(number)  # skips the range test
        if kind == STRING:
            return tag(self._text())
        if kind == COMPOUND:
            items = {}
            while inner := content[self._at]:
                self._at += 1
                key = self._text()
                blocks = top and self._is_block_list(inner, key.encode(), self._at)
                items[key] = self._blocks() if blocks else self._tag(inner)
            self._at += 1
            return tag(items)
        if kind != LIST:
            self._at += 4
            return tag(self._array(tag.item_type[self._order], self._count(content, at)[0]))
        inner, (length,) = content[at], self._count(content, at + 1)
        self._at += 5
        if inner in _NUMBER_BYTES and length >= LONG_LIST:
            return self._array(np.dtype(KINDS[inner].fmt[self._order].format), length)
        made: Any = list.__new__(tag[KINDS[inner]])  # skips the test of each item's type
        list.extend(made, [self._tag(inner) for _ in range(length)])
        return made

    def _blocks(self) -> nbt_blocks.BlockList:
        (length,) = self._count(self._content, self._at + 1)
        self._at += 5
        rows, filled = np.empty((length, 4), np.int32), 0
        others: list[Any] = []
        while left := length - filled - len(others):
            if run := nbt_blocks.run_length(self._content, self._at, left):
                nbt_blocks.read_run(self._content, self._at, rows[filled : filled + run])
                self._at += run * nbt_blocks.RECORD_BYTES
                filled += run
            else:
                others.append(self._tag(COMPOUND))
        return nbt_blocks.BlockList(rows[:filled], others)

    def _array(self, item: np.dtype[Any], length: int) -> Any:
        array = np.frombuffer(self._content, item, length, self._at)
        self._at += array.nbytes
        # A small array, such as a UUID, must not keep the whole file alive.
        return array.copy() if length < LONG_LIST else array

    def _text(self) -> str:
        start = self._at + 2
        self._at = start + self._short(self._content, self._at)[0]
        encoded = self._content[start : self._at]
        if encoded.isascii() or self._order == "little":
            return encoded.decode(errors="replace")  # Bedrock keeps raw bytes in a few strings
        halves = encoded.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
