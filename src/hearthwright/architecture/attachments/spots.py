"""Stretches of free wall, and the rectangles that could stand against them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.plan import Doorway, Storey
from hearthwright.blocks.sides import Column, Side, ahead
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.rect import Rect, column_at, outward, position_along

_CURVE = 3  # how far a round wall may fall away behind an attachment


@dataclass(frozen=True)
class Spot:
    """A rectangle against a wall. In its frame it covers u from 0 to `width - 1` and w from 1 to `depth`."""

    storey: Storey = field(repr=False)
    side: Side
    low: int
    """Its lowest coordinate along the wall."""
    width: int
    depth: int

    @property
    def high(self) -> int:
        return self.low + self.width - 1

    @property
    def y(self) -> int:
        return self.storey.floor

    @property
    def frame(self) -> Frame:
        """At the floor block in the plane of the wall."""
        along = self.low if outward(Frame((0, 0, 0), self.side).right) > 0 else self.high
        x, z = column_at(self.side, along, self.storey.rect.edge(self.side))
        return Frame((x, self.y, z), self.side)

    @property
    def rect(self) -> Rect:
        frame = self.frame
        return Rect.around((frame.column(0, 1), frame.column(self.width - 1, self.depth)))

    @property
    def roofed(self) -> Rect:
        """With room for eaves on its three open sides."""
        frame = self.frame
        return Rect.around((frame.column(-1, 1), frame.column(self.width, self.depth + 1)))

    def row(self, w: int) -> list[Column]:
        frame = self.frame
        return [frame.column(u, w) for u in range(self.width)]

    def columns(self) -> set[Column]:
        """The rectangle, and the slivers between it and a wall that curves away."""
        columns = set(self.rect.columns())
        for start in self.row(0):
            for back in range(_CURVE):
                if self.storey.footprint[column := ahead(start, self.side, -back)]:
                    break
                columns.add(column)
        return columns

    def fronts(self, door: Doorway) -> bool:
        along = position_along(self.side, door.column)
        return door.storey is self.storey and door.facing == self.side and self.low <= along <= self.high


def stretches(survey: Survey, storey: Storey, side: Side) -> list[tuple[int, int]]:
    """The first and last coordinate of each part of a wall that no other volume covers."""
    edge, (first, last) = storey.rect.edge(side), storey.rect.along(side)

    def exposed(along: int) -> bool:
        wall = column_at(side, along, edge)
        x, z = ahead(wall, side)
        backed = any(storey.footprint[ahead(wall, side, -back)] for back in range(_CURVE))
        return backed and not survey.walls[x, storey.floor + 1, z]

    runs = (list(run) for free, run in groupby(range(first, last + 1), exposed) if free)
    return [(run[0], run[-1]) for run in runs]


def lows(free: list[tuple[int, int]], width: int, align: str | None) -> Iterator[tuple[int, float]]:
    """Each place for this width on the free wall, with how far along its stretch that is, from 0 to 1."""
    roomy = [(first, last) for first, last in free if last - first + 1 >= width]
    if align and roomy:
        longest = max(roomy, key=lambda stretch: stretch[1] - stretch[0])
        places = {"front": roomy[0][0], "center": (sum(longest) - width + 1) // 2}
        yield places.get(align, roomy[-1][1] - width + 1), 0.5
        return
    for first, last in roomy:
        spare = last - first + 1 - width
        yield from ((first + step, step / spare if spare else 0.5) for step in range(spare + 1))
