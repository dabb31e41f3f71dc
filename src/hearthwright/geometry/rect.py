"""Rectangles of columns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hearthwright.blocks.sides import AXIS, SIDES, Column

_EDGE = {"north": ("z0", -1), "south": ("z1", 1), "west": ("x0", -1), "east": ("x1", 1)}


@dataclass(frozen=True)
class Rect:
    """Both corners are inside."""

    x0: int
    z0: int
    x1: int
    z1: int

    @staticmethod
    def around(columns: Iterable[Column]) -> Rect:
        xs, zs = zip(*columns, strict=True)
        return Rect(min(xs), min(zs), max(xs), max(zs))

    @property
    def width(self) -> int:
        return self.x1 - self.x0 + 1

    @property
    def depth(self) -> int:
        return self.z1 - self.z0 + 1

    @property
    def center(self) -> Column:
        return (self.x0 + self.x1) // 2, (self.z0 + self.z1) // 2

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(max(self.x0, 0), max(self.x1 + 1, 0)), slice(max(self.z0, 0), max(self.z1 + 1, 0))

    def edge(self, side: str) -> int:
        """The coordinate of the outermost row on a side."""
        coordinate: int = getattr(self, _EDGE[side][0])
        return coordinate

    def with_edge(self, side: str, coordinate: int) -> Rect:
        return replace(self, **{_EDGE[side][0]: coordinate})

    def extent(self, axis: str) -> tuple[int, int]:
        return (self.x0, self.x1) if axis == "x" else (self.z0, self.z1)

    def length(self, axis: str) -> int:
        return self.width if axis == "x" else self.depth

    def along(self, side: str) -> tuple[int, int]:
        """The lowest and highest coordinate along a side."""
        return self.extent(crosswise(AXIS[side]))

    def grown(self, amount: int, sides: Iterable[str] = SIDES) -> Rect:
        return replace(self, **{_EDGE[s][0]: self.edge(s) + amount * _EDGE[s][1] for s in sides})

    def shifted(self, dx: int, dz: int) -> Rect:
        return Rect(self.x0 + dx, self.z0 + dz, self.x1 + dx, self.z1 + dz)

    def overlap(self, other: Rect) -> Rect | None:
        shared = Rect(
            max(self.x0, other.x0), max(self.z0, other.z0), min(self.x1, other.x1), min(self.z1, other.z1)
        )
        return shared if shared.width > 0 and shared.depth > 0 else None

    def union(self, other: Rect) -> Rect:
        return Rect(
            min(self.x0, other.x0), min(self.z0, other.z0), max(self.x1, other.x1), max(self.z1, other.z1)
        )

    def columns(self) -> list[Column]:
        return [(x, z) for x in range(self.x0, self.x1 + 1) for z in range(self.z0, self.z1 + 1)]

    def __contains__(self, column: Column) -> bool:
        return self.x0 <= column[0] <= self.x1 and self.z0 <= column[1] <= self.z1


def crosswise(axis: str) -> str:
    return "z" if axis == "x" else "x"


def outward(side: str) -> int:
    """+1 if coordinates grow towards a side, else -1."""
    return _EDGE[side][1]


def column_at(side: str, along: int, across: int) -> Column:
    """The column at `along` on a line that faces `side` and lies at `across`."""
    return (along, across) if AXIS[side] == "z" else (across, along)


def position_along(side: str, column: Column) -> int:
    return column[0] if AXIS[side] == "z" else column[1]
