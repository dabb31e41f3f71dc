"""Stair runs: the blocks that carry a player up, and the air that the player needs."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property

from hearthwright.blocks.sides import SIDES, Cell, Column, Side, ahead, turned

KINDS = ("straight", "l", "u", "spiral", "ladder")


@dataclass(frozen=True)
class Step:
    column: Column
    y: int
    facing: Side
    """Uphill; for a rung, towards the wall that holds it."""
    tread: bool
    """A stair block or rung, not a level landing."""


@dataclass(frozen=True)
class Flight:
    kind: str
    floor: int
    """The y of the floor blocks at the foot."""
    foot: Column
    steps: tuple[Step, ...]
    head: Column
    """Where a player steps off."""
    newel: Column | None = None
    """The post that a spiral turns round."""

    @property
    def rise(self) -> int:
        return self.steps[-1].y - self.floor

    @cached_property
    def route(self) -> tuple[Cell, ...]:
        """A player's places from foot to head."""
        lift = int(self.kind != "ladder")
        between = [(step.column[0], step.y + lift, step.column[1]) for step in self.steps]
        if not lift:
            between.append((between[-1][0], between[-1][1] + 1, between[-1][2]))
        (fx, fz), (hx, hz) = self.foot, self.head
        return (fx, self.floor + 1, fz), *between, (hx, self.floor + self.rise + 1, hz)

    @cached_property
    def clearance(self) -> frozenset[Cell]:
        """A step up lifts the head before the body leaves its column, which so needs three cells."""
        onward = [*self.route[1:], self.route[-1]]
        return frozenset(
            (x, level, z)
            for (x, y, z), (_, next_y, _) in zip(self.route, onward, strict=True)
            for level in range(y, (y if self.kind == "ladder" else max(y, next_y)) + 2)
        )

    @cached_property
    def columns(self) -> frozenset[Column]:
        """Those that it takes from the lower floor."""
        return frozenset(step.column for step in self.steps) - {self.foot} | (
            {self.newel} if self.newel else set()
        )

    @cached_property
    def well(self) -> frozenset[Column]:
        """Those that it takes from the upper floor."""
        upper = self.floor + self.rise
        cut = frozenset((x, z) for x, y, z in self.clearance if y == upper) | {self.steps[-1].column}
        return cut | ({self.newel} if self.newel else set())

    def moved(self, foot: Column, floor: int) -> Flight:
        dx, dz = foot[0] - self.foot[0], foot[1] - self.foot[1]

        def to(column: Column) -> Column:
            return column[0] + dx, column[1] + dz

        steps = tuple(Step(to(s.column), s.y + floor - self.floor, s.facing, s.tread) for s in self.steps)
        return Flight(self.kind, floor, foot, steps, to(self.head), self.newel and to(self.newel))


def _walked(kind: str, moves: str, heading: Side, hand: int) -> Flight:
    """`moves` is a tread (^), a landing (-) or a turn (>) at a time, then the step off."""
    steps, column, y = [], (0, 0), 0
    newel = ahead(ahead(column, heading), turned(heading, hand)) if kind == "spiral" else None
    for move in moves:
        if move == ">":
            heading = turned(heading, hand)
            continue
        column, y = ahead(column, heading), y + (move == "^")
        steps.append(Step(column, y, heading, move == "^"))
    return Flight(kind, 0, (0, 0), tuple(steps), ahead(column, heading), newel)


def _spiral(rise: int) -> str:
    """Whole turns round a newel, so that the stair ends above its foot. Corners become treads as needed."""
    sides = rise // 4 * 4
    corners = ["-"] * (2 * sides - 1 - rise) + ["^"] * (rise - sides)
    return "".join(f"^{corner}>" for corner in corners) + "^"


@cache
def flights(kind: str, rise: int) -> tuple[Flight, ...]:
    """Every way to build this kind of stair, with its foot at column (0, 0) on a floor at y 0."""
    if kind == "ladder":
        return tuple(
            Flight(
                kind,
                0,
                (0, 0),
                tuple(Step(ahead((0, 0), side), y, side, True) for y in range(1, rise + 1)),
                head,
            )
            for side in SIDES
            for head in (
                (0, 0),
                ahead(ahead((0, 0), side), turned(side, 1)),
                ahead(ahead((0, 0), side), turned(side, -1)),
            )
        )
    patterns = {
        "straight": ["^" * rise],
        "l": ["^" * first + "->" + "^" * (rise - first) for first in range(1, rise)],
        "u": ["^" * first + "->->" + "^" * (rise - first) for first in sorted({rise // 2, (rise + 1) // 2})],
        "spiral": [_spiral(rise)],
    }
    hands = (1,) if kind == "straight" else (1, -1)
    return tuple(
        _walked(kind, moves, side, hand) for moves in patterns[kind] for side in SIDES for hand in hands
    )
