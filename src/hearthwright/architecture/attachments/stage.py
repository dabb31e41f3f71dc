"""The outline of an outdoor floor: its open edges, the posts along them and the ways across it."""

from __future__ import annotations

import heapq
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil

from hearthwright.architecture.attachments.survey import Survey
from hearthwright.blocks.sides import SIDES, Cell, Column, Side, ahead, turned


@dataclass(frozen=True)
class Span:
    """The columns of an open edge between two posts, or between a post and a wall."""

    columns: tuple[Column, ...]
    out: Side

    @property
    def onward(self) -> Side:
        """The way that `columns` run."""
        return turned(self.out, 1)


def divisions(length: int, *, central_bay: bool) -> list[int]:
    """Where posts stand from 0 to `length`: mirrored, and about 4 apart."""
    count = 1 if length <= 5 else ceil(length / 4)
    if count % 2 == 0 and length % 2 == 0 and not central_bay:
        half = divisions(length // 2, central_bay=False)
    else:
        flank = (length - 4 + length % 2) // 2
        half = divisions(flank, central_bay=False) if count > 1 and flank > 1 else [0]
    return sorted({*half, *(length - post for post in half)})


@dataclass(eq=False)
class Stage:
    columns: set[Column]
    y: int
    """Of the floor blocks."""
    walls: set[Column] = field(default_factory=set)
    """The columns of the house that touch it."""
    rim: set[Column] = field(default_factory=set)
    """Columns from which a player could step off."""
    posts: list[Column] = field(default_factory=list)
    corners: list[Column] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    gate: tuple[Column, ...] = ()
    """The rim columns that are left open for steps."""
    way_out: Side = "south"

    @staticmethod
    def survey(survey: Survey, columns: set[Column], y: int, front: Side, *, gated: bool) -> Stage:
        """`gated` puts a bay, not a post, in the middle of the front."""
        near = {(x + dx, z + dz) for x, z in columns for dx in (-1, 0, 1) for dz in (-1, 0, 1)} - columns
        stage = Stage(columns, y, {(x, z) for x, z in near if survey.walls[x, y + 1, z]})
        void = near - stage.walls
        for side in SIDES:
            edge = {column for column in columns if ahead(column, side) in void}
            stage.rim |= edge
            for start in sorted(edge):
                if ahead(start, turned(side, -1)) not in edge:
                    stage._divide(edge, start, side, front=side == front, gated=gated)
        # A rail that turns inwards needs the column in the angle, or its two arms would not meet.
        stage.rim |= {
            column
            for column in columns
            for side in SIDES
            if ahead(ahead(column, side), turned(side, 1)) in void
            and {ahead(column, side), ahead(column, turned(side, 1))} <= columns
        }
        stage.posts, stage.corners = sorted(set(stage.posts)), sorted(set(stage.corners))
        return stage

    def _divide(self, edge: set[Column], start: Column, side: Side, *, front: bool, gated: bool) -> None:
        onward, run = turned(side, 1), [start]
        while ahead(run[-1], onward) in edge:
            run.append(ahead(run[-1], onward))
        if not front:  # the wall carries the end of a flank
            before, after = ahead(start, onward, -1), ahead(run[-1], onward)
            run = [before] * (before in self.walls) + run + [after] * (after in self.walls)
        stops = divisions(len(run) - 1, central_bay=front and gated)
        self.posts += [run[stop] for stop in stops if run[stop] in self.columns]
        self.corners += [end for end in (run[0], run[-1]) if end in self.columns]
        self.spans += [Span(tuple(run[a + 1 : b]), side) for a, b in pairwise(stops) if b > a + 1]

    @property
    def inner(self) -> set[Column]:
        return self.columns - self.rim

    def place(self, column: Column, up: int = 1) -> Cell:
        return column[0], self.y + up, column[1]

    def by_wall(self, column: Column) -> bool:
        return any(ahead(column, side) in self.walls for side in SIDES)

    def ways(self, start: Column, closed: Iterable[Column] = ()) -> dict[Column, list[Column]]:
        """The way to each column that can be reached, nearest first. It shuns the wall, which gets trim."""
        walkable = (self.inner | set(self.gate)) - set(closed)
        found: dict[Column, list[Column]] = {}
        queue = [(0, start, [start])]
        while queue:
            cost, column, way = heapq.heappop(queue)
            if column in found:
                continue
            found[column] = way
            for step in (ahead(column, side) for side in SIDES):
                if step in walkable and step not in found:
                    toll = 2 + self.by_wall(step) + (step in self.gate)
                    heapq.heappush(queue, (cost + toll, step, [*way, step]))
        return found
