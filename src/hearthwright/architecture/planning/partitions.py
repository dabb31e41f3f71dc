"""Divides a storey's floor among its rooms, round the stairs and doors that are already there."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Literal

from hearthwright.architecture.plan import Doorway, Plan, RoomPlan, RoomWish, Storey
from hearthwright.architecture.planning.programme import crowded, least_floor, require_floor, share
from hearthwright.blocks.sides import Column, Side, ahead, turned
from hearthwright.geometry.masks import columns_of, flood
from hearthwright.geometry.rect import Rect

_DRAWS, _ENOUGH = 40, 8
_PRIVACY = {
    "hall": 0,
    "living": 0.2,
    "tavern": 0,
    "shop": 0,
    "dining": 0.5,
    "kitchen": 0.8,
    "sleeping": 4,
    "bath": 5,
}
_OPEN_TO_EACH_OTHER = {"hall", "living", "dining", "kitchen", "tavern"}


def _privacy(wish: RoomWish) -> float:
    """What it costs to send people through this room."""
    return min(_PRIVACY.get(purpose, 1.5) for purpose in wish.purposes)


@dataclass
class _Division:
    rooms: list[tuple[RoomWish, set[Column]]]
    walls: set[Column]
    cost: float


class _Divider:
    def __init__(self, storey: Storey, dormers: list[Column], rng: Random) -> None:
        self.storey, self.dormers, self.rng = storey, dormers, rng
        self.standing = storey.standing()
        self.fixed = storey.keep | storey.blocked | storey.well

    def _axes(self, bounds: Rect, first: bool) -> list[int]:
        """The coordinates (0 for x) that a wall may be drawn at, best first."""
        lengthwise = int(self.storey.rect.depth > self.storey.rect.width)
        if self.storey.layout == "row":
            return [lengthwise]
        if self.storey.layout == "cross":
            return [1 - lengthwise] if first else [lengthwise]
        longer = int(bounds.depth > bounds.width)
        return [longer, 1 - longer]

    def divide(self, region: set[Column], wishes: list[RoomWish], first: bool = True) -> _Division | None:
        bounds = Rect.around(region)
        if len(wishes) == 1:
            floor, narrow = region & self.standing, min(bounds.width, bounds.depth)
            if (
                len(floor) < least_floor(wishes[0])
                or narrow < 2
                or len(flood(floor, min(floor))) < len(floor)
            ):
                return None
            slender = max(0, max(bounds.width, bounds.depth) / narrow - 1.8)
            return _Division([(wishes[0], region)], set(), slender + 2 * (narrow < 3))
        count = self.rng.randint(1, len(wishes) - 1)
        for axis in self._axes(bounds, first):
            cut = self._cut(region, axis, wishes[:count], wishes[count:])
            if cut is None:
                continue
            at, cost = cut
            low = self.divide({c for c in region if c[axis] < at}, wishes[:count], False)
            high = low and self.divide({c for c in region if c[axis] > at}, wishes[count:], False)
            if low and high:
                walls = low.walls | high.walls | {column for column in region if column[axis] == at}
                return _Division(low.rooms + high.rooms, walls, cost + low.cost + high.cost)
        return None

    def _cut(
        self, region: set[Column], axis: int, low: list[RoomWish], high: list[RoomWish]
    ) -> tuple[int, float] | None:
        floor = Counter(column[axis] for column in region & self.standing)
        barred = {column[axis] for column in region & self.fixed}
        posts = {
            at for side in (("north", "south"), ("west", "east"))[axis] for at in self.storey.mass.posts[side]
        }
        ideal = sum(map(share, low)) / sum(map(share, low + high))
        needs, options, before = (sum(map(least_floor, low)), sum(map(least_floor, high))), [], 0
        for at in sorted(floor):
            after = floor.total() - before - floor[at]
            if at not in barred and before >= needs[0] and after >= needs[1]:
                # A wall behind a post leaves every bay free for a window.
                cost = 8 * abs(before / (before + after) - ideal) + 1.2 * (at not in posts)
                cost += 6 * any(column[axis] == at and column in region for column in self.dormers)
                options.append((cost + 1.5 * self.rng.random() ** 2, at, cost))
            before += floor[at]
        return min(options)[1:] if options else None

    def doors(self, division: _Division, start: Column) -> list[tuple[Column, Side, int, int]] | None:
        """A tree of doors from the room that holds `start`, through the least private rooms."""
        room_at = {
            c: index for index, (_, columns) in enumerate(division.rooms) for c in columns & self.standing
        }
        ways = []
        for column in sorted(division.walls & self.standing):
            side: Side
            for side in "south", "east":
                a, b = room_at.get(ahead(column, side, -1)), room_at.get(ahead(column, side))
                jambs = [ahead(column, turned(side, hand)) for hand in (1, -1)]
                if a is not None and b is not None and a != b and not any(jamb in room_at for jamb in jambs):
                    cornered = sum(jamb not in division.walls for jamb in jambs)
                    shared = sum(ahead(column, side, step) in self.storey.keep for step in (-1, 1))
                    low = self.storey.headroom[column] < 3
                    ways.append(
                        (0.3 * cornered - 0.2 * shared + low + 0.5 * self.rng.random(), column, side, a, b)
                    )
        reached, doors = {room_at[start]}, []
        while len(reached) < len(division.rooms):
            onward = [
                (cost + _privacy(division.rooms[a if a in reached else b][0]), column, side, a, b)
                for cost, column, side, a, b in ways
                if (a in reached) != (b in reached)
            ]
            if not onward:
                return None
            cost, column, side, a, b = min(onward)
            division.cost += cost
            reached |= {a, b}
            doors.append((column, side, a, b))
        return doors


def _way_in(plan: Plan, storey: Storey) -> Column:
    door = plan.entrance
    return ahead(door.column, door.facing, -1) if door.storey is storey else min(storey.keep)


def partition(plan: Plan, storey: Storey) -> None:
    require_floor(storey, len(storey.standing()))
    rng = plan.dice.stream(f"search/rooms/{storey.name}")
    dormers = [gablet.frame.column(0, -1) for gablet in plan.gablets if gablet.storey is storey]
    divider, start = _Divider(storey, dormers, rng), _way_in(plan, storey)
    region = set(columns_of(storey.headroom > 0)) - storey.solid
    found = []
    for _ in range(_DRAWS if len(storey.wishes) > 1 else 1):
        division = divider.divide(region, rng.sample(storey.wishes, len(storey.wishes)))
        if division is None or (doors := divider.doors(division, start)) is None:
            continue
        for wish, columns in division.rooms:
            division.cost += _privacy(wish) * (len(columns & storey.keep) + 2 * (start in columns))
        found.append((division, doors))
        if len(found) == _ENOUGH:
            break
    if not found:
        raise crowded(
            storey, f"The {len(storey.wishes)} rooms of this level do not fit round its doors and stairs."
        )
    division, doors = min(found, key=lambda each: each[0].cost)
    storey.solid |= division.walls
    for column, side, a, b in doors:
        storey.keep |= {ahead(column, side), ahead(column, side, -1)}
        sociable = all(set(division.rooms[index][0].purposes) <= _OPEN_TO_EACH_OTHER for index in (a, b))
        kind: Literal["opening", "inside"] = "opening" if sociable else "inside"
        plan.doorways.append(
            Doorway(
                component=storey.mass.name,
                column=column,
                y=storey.floor + 1,
                facing=side,
                kind=kind,
                storey=storey,
            )
        )
    names: Counter[str] = Counter()
    for wish, columns in sorted(division.rooms, key=lambda room: storey.wishes.index(room[0])):
        name = "+".join(wish.purposes)
        names[name] += 1
        storey.rooms.append(
            RoomPlan(
                name=f"{storey.name}/{name}" + (f"-{names[name]}" if names[name] > 1 else ""),
                purposes=wish.purposes,
                furnishings=wish.furnishings,
                storey=storey,
                columns=columns,
            )
        )
