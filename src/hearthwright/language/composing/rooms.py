"""Shares out the rooms: those asked for, then the purpose's own, then what fills the rest."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from hearthwright.architecture.limits.needs import lacking_for
from hearthwright.architecture.plan import RoomWish
from hearthwright.architecture.planning.programme import comfortable_floor, least_floor
from hearthwright.design.limits import Limits
from hearthwright.language.composing.sketch import Body, Chamber, Floor, Sketch
from hearthwright.model.errors import RequestError

_UPSTAIRS = {"sleeping", "bath", "study", "library", "alchemy"}
_DOWNSTAIRS = {"storage", "pantry", "workshop"}
_RECEIVING = {"hall", "living", "tavern", "shop", "smithy"}
_MOST_ROOMS, _MOST_PURPOSES, _MOST_FURNISHINGS = 6, 4, 8
_STAIR_FLOOR = 7
_HOMES = {
    "sleeping": ("bed",),
    "kitchen": ("furnace", "smoker", "cake"),
    "library": ("bookshelf", "enchanting_table", "lectern"),
    "alchemy": ("brewing_stand", "cauldron"),
    "smithy": ("anvil", "blast_furnace", "smithing_table", "grindstone"),
    "workshop": ("crafting_table", "loom", "stonecutter", "anvil", "grindstone"),
    "storage": ("chest", "barrel"),
}


def _need(rooms: list[Chamber], *, tight: bool) -> float:
    wishes = [RoomWish(tuple(room.purposes), tuple(room.furnishings)) for room in rooms]
    beds = sum(name.endswith("_bed") for room in rooms for name in room.furnishings)
    if tight:
        return sum(least_floor(wish) + len(wish.furnishings) + 6 for wish in wishes) - 6 + 2 * beds
    return comfortable_floor(wishes) + 3 * beds


@dataclass
class _Space:
    body: Body
    floor: Floor
    storey: int
    """Counted from the ground floor."""
    area: float

    def holds(self, rooms: list[Chamber], *, tight: bool) -> bool:
        single = self.body.shape != "rectangle" and self.floor.rect.width < 11
        return len(rooms) <= (1 if single else _MOST_ROOMS) and _need(rooms, tight=tight) <= self.area

    def unsuitability(self, purpose: str) -> float:
        """Low where a room of this purpose belongs."""
        if self.floor.kind == "cellar":
            return 0 if purpose in _DOWNSTAIRS else 8
        cost = 3.0 * ((purpose in _UPSTAIRS) != (self.storey > 0)) + 2 * (
            self.body.role in ("tower", "gatehouse")
        )
        return cost + (self.body.role != "main") * (2 if purpose in _RECEIVING else 0.3) + 0.05 * self.storey

    @property
    def fullness(self) -> float:
        return _need(self.floor.rooms, tight=False) / self.area if self.floor.rooms else 0


def _spaces(sketch: Sketch) -> list[_Space]:
    spaces = []
    for body in sketch.bodies:
        cellars = body.floors[0].kind == "cellar"
        for index, floor in enumerate(body.floors):
            short, long = sorted((floor.rect.width - 2, floor.rect.depth - 2))
            area = (short - (floor.kind == "loft")) * long * (1 if body.shape == "rectangle" else 0.8)
            if body.role != "wing" or body.stair:
                area -= _STAIR_FLOOR * ((index > 0) + (index < len(body.floors) - 1)) * min(1, area / 40)
            area *= 1 - 0.08 * min(sketch.effort.number, 4)
            spaces.append(_Space(body, floor, index - cellars, max(area, 4)))
    return spaces


def _place(spaces: list[_Space], room: Chamber, *, tight: bool) -> bool:
    fitting = [space for space in spaces if space.holds([*space.floor.rooms, room], tight=tight)]
    if not fitting:
        return False
    best = min(fitting, key=lambda space: space.unsuitability(room.purposes[0]) + 2.5 * space.fullness)
    best.floor.rooms.append(room)
    return True


def _share(spaces: list[_Space], room: Chamber) -> bool:
    """Finds a corner of another room, as a hut's bed stands by its stove."""
    purpose = room.purposes[0]
    for space in sorted(spaces, key=lambda space: space.unsuitability(purpose)):
        for index, host in enumerate(space.floor.rooms):
            if purpose in host.purposes or len(host.purposes) == _MOST_PURPOSES or "bath" in host.purposes:
                continue
            rooms = list(space.floor.rooms)
            rooms[index] = Chamber([*host.purposes, purpose], [*host.furnishings, *room.furnishings])
            if space.holds(rooms, tight=True):
                space.floor.rooms[:] = rooms
                return True
    return False


def _programme(sketch: Sketch, allowed: list[str], accent: str) -> tuple[list[Chamber], list[Chamber]]:
    """The rooms that must be there, with the furniture that was asked for, and the purpose's other rooms."""
    brief = sketch.brief
    asked = [Chamber([each.purpose]) for each in brief.rooms for _ in range(each.count)]
    own = [Chamber([purpose]) for purpose in sketch.form.rooms if purpose in allowed]
    for item in brief.furniture:
        block = f"{accent}_bed" if item.block == "bed" else item.block
        homes = [item.room] if item.room else [p for p, names in _HOMES.items() if block.endswith(names)]
        for _ in range(item.count):
            hosts = [room for room in asked + own if room.purposes[0] in homes]
            if not hosts and not item.room:
                hosts = [room for room in asked + own if room.purposes[0] != "bath"][:2]
            counted = item.room is not None and item.room not in allowed
            hosts = [room for room in hosts if counted or len(room.furnishings) < _MOST_FURNISHINGS]
            if not hosts:
                hosts = [
                    Chamber([item.room or next((p for p in (*homes, *allowed) if p in allowed), "hall")])
                ]
                asked += hosts
            min(hosts, key=lambda room: len(room.furnishings)).furnishings.append(block)
    return asked + [room for room in own if room.furnishings], [room for room in own if not room.furnishings]


def _fill(sketch: Sketch, spaces: list[_Space], allowed: list[str]) -> None:
    rng = sketch.random("rooms")
    spare = [purpose for purpose in sketch.form.spare if purpose in allowed]
    present = Counter(purpose for space in spaces for room in space.floor.rooms for purpose in room.purposes)
    for space in spaces:
        rooms = space.floor.rooms
        wanted = max(1, min(4, int(space.area / sketch.form.floor_per_room + 0.3)))
        options = [
            *spare,
            *(p for p in ("storage", "pantry") if p in allowed and space.floor.kind == "cellar"),
        ]
        while len(rooms) < wanted:
            fitting = [p for p in options if space.holds([*rooms, Chamber([p])], tight=not rooms)]
            costs = {p: space.unsuitability(p) + 2.5 * present[p] + rng.random() for p in fitting}
            if not fitting and rooms:
                break
            purpose = min(costs, key=lambda p: costs[p] + 0.2 * options.index(p), default="hall")
            rooms.append(Chamber([purpose]))
            present[purpose] += 1


def _counted(sketch: Sketch, spaces: list[_Space]) -> list[tuple[list[_Space], int]]:
    """The floors whose rooms the request numbers, and that number."""
    brief, storeys = sketch.brief, [space for space in spaces if space.floor.kind == "storey"]
    if brief.rooms_a_floor:
        levels = sorted({space.storey for space in storeys})
        return [([s for s in storeys if s.storey == level], brief.rooms_a_floor) for level in levels]
    above = [space for space in spaces if space.floor.kind != "cellar"]
    return [(above, brief.room_count)] if brief.room_count else []


def _recount(sketch: Sketch, spaces: list[_Space], count: int, allowed: list[str], tight: bool) -> bool:
    """Adds rooms, or throws some together. False if that takes more floor."""
    if len(spaces) > count:
        raise RequestError(
            f"This building needs at least {len(spaces)} rooms where the request allows {count}.",
            remedy="Ask for more rooms, or for fewer storeys, wings and towers.",
        )
    while (present := [room for space in spaces for room in space.floor.rooms]) and len(present) != count:
        if len(present) > count:
            done = any(
                _one_fewer(sketch, s, tight) for s in sorted(spaces, key=lambda s: -len(s.floor.rooms))
            )
        else:
            floors = (floor for body in sketch.bodies for floor in body.floors)
            uses = Counter(purpose for floor in floors for room in floor.rooms for purpose in room.purposes)
            options = [each for each in (*sketch.form.rooms, *sketch.form.spare) if each in allowed]
            options = [each for each in options if not uses[each] or each in _UPSTAIRS | _DOWNSTAIRS]
            done = any(
                _place(spaces, Chamber([p]), tight=tight) for p in sorted(options, key=uses.__getitem__)
            )
        if not done:
            return False
    return True


def _one_fewer(sketch: Sketch, space: _Space, tight: bool) -> bool:
    """A room that only filled the floor goes. One that matters moves in with another."""
    rooms = space.floor.rooms
    asked = {each.purpose for each in sketch.brief.rooms}
    vital = {*sketch.form.rooms[:3], *asked}
    for index, room in reversed(list(enumerate(rooms))[1:]):
        others = {p for each in rooms if each is not room for p in each.purposes} - asked
        if not room.furnishings and not (vital - others) & set(room.purposes):
            del rooms[index]
            return True
    for (first, host), (second, guest) in combinations(enumerate(rooms), 2):
        purposes = [*host.purposes, *guest.purposes]
        after = [room for index, room in enumerate(rooms) if index != second]
        after[first] = Chamber(purposes, [*host.furnishings, *guest.furnishings])
        if len(set(purposes)) == len(purposes) <= _MOST_PURPOSES and space.holds(after, tight=tight):
            rooms[:] = after
            return True
    return False


def plan_rooms(sketch: Sketch, limits: Limits, accent: str, *, tight: bool) -> bool:
    """False if what was asked for does not fit."""
    brief, form, spaces = sketch.brief, sketch.form, _spaces(sketch)
    barred = {*brief.without, *(each.purpose for each in brief.rooms)}
    known = dict.fromkeys((*form.rooms, *form.spare, "storage", "pantry", *_HOMES))
    allowed = [purpose for purpose in known if purpose not in barred and not lacking_for(limits, purpose)]
    asked, own = _programme(sketch, allowed, accent)
    door = next(s for s in spaces if s.storey == 0)
    telling = next((room for room in asked + own if room.purposes[0] == form.rooms[0]), None)
    if telling and door.holds([telling], tight=True) and not (form.upright or tight):
        door.floor.rooms.append(telling)
    for room in sorted(asked, key=lambda room: -_need([room], tight=False)):
        if door.floor.rooms[:1] and room is door.floor.rooms[0]:
            continue
        if not _place(spaces, room, tight=False) and not (
            tight and (_place(spaces, room, tight=True) or _share(spaces, room))
        ):
            return False
    for rank, room in enumerate(own):
        if door.floor.rooms[:1] and room is door.floor.rooms[0]:
            continue
        empty = [space for space in spaces if not space.floor.rooms and space.floor.kind != "cellar"]
        housed = _place(spaces, room, tight=False) or _place(empty, room, tight=True)
        if not housed and rank < 3 and not _share(spaces, room) and asked and not tight:
            return False
    _fill(sketch, spaces, allowed)
    return all(_recount(sketch, group, count, allowed, tight) for group, count in _counted(sketch, spaces))
