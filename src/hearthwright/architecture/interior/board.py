"""Sets of columns as the bits of one integer, so that a group is tried at every position at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Mask
from hearthwright.geometry.rect import Rect


def members(bits: int) -> Iterator[int]:
    """The index of each set bit, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Board:
    """A room's columns and the ring of wall round them. Spare bits end each row, so shifts do not wrap."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self.rect = Rect.around(columns).grown(1)
        self.stride = (self.rect.depth + 8 + 15) // 16 * 16

    def bit(self, column: Column) -> int:
        return 1 << (column[0] - self.rect.x0) * self.stride + column[1] - self.rect.z0

    def column(self, index: int) -> Column:
        x, z = divmod(index, self.stride)
        return x + self.rect.x0, z + self.rect.z0

    def columns(self, bits: int) -> list[Column]:
        return [self.column(index) for index in members(bits)]

    def of(self, columns: Iterable[Column]) -> int:
        return sum(self.bit(column) for column in set(columns) if column in self.rect)

    def packed(self, mask: Mask) -> int:
        """The bits of a mask that has the shape of `rect`."""
        rows = np.zeros((self.rect.width, self.stride), bool)
        rows[:, : self.rect.depth] = mask
        return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")

    def spread(self, bits: int) -> int:
        """With the four neighbours of every column."""
        return bits | bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride

    def grown(self, bits: int) -> int:
        """With all eight neighbours."""
        bits |= bits << 1 | bits >> 1
        return bits | bits << self.stride | bits >> self.stride

    def shrunk(self, bits: int) -> int:
        bits &= bits << 1 & bits >> 1
        return bits & bits << self.stride & bits >> self.stride

    def flood(self, within: int, start: int) -> int:
        """What can be walked to from the lowest column of `start`."""
        reached = start & -start
        while (further := self.spread(reached) & within) != reached:
            reached = further
        return reached

    def parts(self, bits: int) -> Iterator[int]:
        while bits:
            part = self.flood(bits, bits)
            yield part
            bits ^= part
