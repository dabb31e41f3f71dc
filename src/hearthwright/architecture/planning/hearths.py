"""Finds a wall for each fireplace, with a clear way up for its chimney."""

from __future__ import annotations

from collections.abc import Iterator

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Chimney, Mass, Plan, RoomPlan, RoomWish
from hearthwright.architecture.planning.bays import bay_offset
from hearthwright.architecture.planning.programme import least_floor
from hearthwright.architecture.planning.roofs import POINTED_KINDS, peak, skyline
from hearthwright.blocks.sides import AXIS, SIDES, Column, turned
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Heights, flood
from hearthwright.geometry.rect import Rect, position_along

_WANTS_FIRE = ("living", "tavern", "smithy", "kitchen", "dining", "fishing", "library")
_TALLEST_SIDE_STACK = 10


def _rank(room: RoomPlan) -> int:
    return min(_WANTS_FIRE.index(p) if p in _WANTS_FIRE else len(_WANTS_FIRE) for p in room.purposes)


def _can_spare(room: RoomPlan, lost: set[Column]) -> bool:
    storey = room.storey
    left = (room.columns & storey.standing()) - lost
    enough = len(left) >= least_floor(RoomWish(room.purposes, room.furnishings)) + 2
    return (
        enough
        and not lost & (storey.keep | storey.blocked | storey.well)
        and len(flood(left, min(left))) == len(left)
    )


def _way_up_is_clear(plan: Plan, chimney: Chimney) -> bool:
    frame, floor = chimney.frame, chimney.frame.origin[1]
    stack = frame.column(0, 1)
    breast = {frame.column(u, w) for u in (-1, 0, 1) for w in (0, 1)}
    if any(door.y > floor - 2 and {door.column, door.frame.column(0, 1)} & breast for door in plan.doorways):
        return False
    if any(high > floor - 4 and any(column in rect for column in breast) for rect, _, high in plan.held):
        return False
    if any(
        breast & terrace.keep or (stack in terrace.columns and len(terrace.columns) < 20)
        for terrace in plan.terraces
    ):
        return False
    if any(
        mass.roof.cupola and max(abs(a - b) for a, b in zip(mass.roof.cupola, stack, strict=True)) < 4
        for mass in plan.masses
    ):
        return False
    if any(other.frame.column(u, 1) in breast for other in plan.chimneys for u in (-2, -1, 0, 1, 2)):
        return False
    # A ladder needs the wall behind it, and a room above must be able to spare a pier.
    pierced = [room for room in plan.rooms if room.storey.top > floor and stack in room.columns]
    return all(room.storey.floor > floor + 2 and _can_spare(room, {stack}) for room in pierced)


def _candidates(plan: Plan, room: RoomPlan) -> Iterator[Chimney]:
    storey = room.storey
    floor = room.columns & storey.standing()
    beside = [other for other in plan.storeys if other.floor <= storey.floor + 3 and other is not storey]
    for x, z in sorted(floor):
        for side in SIDES:
            inside = Frame((x, storey.floor, z), side)
            if storey.interior[inside.column(0, 1)]:
                continue
            row = {inside.column(u, 0) for u in (-1, 0, 1)}
            walled = all(
                storey.footprint[c] and not storey.interior[c]
                for c in (inside.column(u, 1) for u in (-1, 0, 1))
            )
            if not (walled and row <= floor and all(storey.headroom[column] >= 3 for column in row)):
                continue
            behind = [inside.column(u, 2) for u in (-1, 0, 1)]
            if not any(
                plan.taken[c] or storey.footprint[c] or any(o.footprint[c] for o in beside) for c in behind
            ):
                yield Chimney(room=room, frame=inside.moved(0, 0, 1), outside=True)
            elif inside.column(0, -1) in floor and _can_spare(room, row):
                yield Chimney(room=room, frame=inside, outside=False)


def _is_flagpole(chimney: Chimney, roofs: Heights) -> bool:
    """Whether the stack must climb far past its own roof, to clear a taller neighbour's."""
    stack, mass = chimney.frame.column(0, 1), chimney.room.storey.mass
    own = peak(mass.roof.shell) if mass.roof.shell else mass.storeys[-1].top
    return bool(roofs[Rect(*stack, *stack).grown(1).slices].max() > own + 1)


def _cost(plan: Plan, chimney: Chimney, roofs: Heights) -> float:
    frame, mass = chimney.frame, chimney.room.storey.mass
    stack, at = frame.column(0, 1), position_along(frame.out, frame.column(0, 0))
    on_gable = AXIS[frame.out] == mass.roof.ridge
    on_front = frame.out == plan.entrance.facing
    hides_dormer = any(
        g.frame.out == frame.out
        and abs(g.frame.local(stack)[0]) <= g.half_width + 3
        and abs(g.frame.local(stack)[1]) < 4
        for g in plan.gablets
    )
    in_a_room = any(storey.interior[stack] for storey in plan.storeys)
    standing = chimney.room.storey.standing() & chimney.room.columns
    cramped = sum(frame.column(u, w) not in standing for u in (-2, 0, 2) for w in (-2, -3))
    free_standing = max(0, int(roofs[mass.rect.center]) - int(roofs[stack]))
    return (
        2 * _rank(chimney.room)
        + 3 * (not chimney.outside)
        + 3 * (not on_gable)
        + 5 * on_front
        + 8 * hides_dormer
        + 3 * in_a_room
        + 9 * _is_flagpole(chimney, roofs)
        + 0.4 * cramped
        + 0.1 * free_standing
        + 0.5 * bay_offset(mass, frame.out, at)
    )


def _add_chimney(plan: Plan, mass: Mass, rooms: list[RoomPlan]) -> bool:
    rng, roofs = plan.dice.stream(f"{mass.name}/chimney/place"), skyline(plan)
    options = [chimney for room in rooms for chimney in _candidates(plan, room)]
    options = [each for each in options if mass.chimney or not _is_flagpole(each, roofs)]
    for chimney in sorted(options, key=lambda each: _cost(plan, each, roofs) + rng.random()):
        if not _way_up_is_clear(plan, chimney):
            continue
        frame, storey, stack = chimney.frame, chimney.room.storey, chimney.frame.column(0, 1)
        for room in plan.rooms:
            if room.storey.floor > storey.floor and stack in room.columns:
                room.storey.solid.add(stack)
                room.columns.discard(stack)
        for terrace in plan.terraces:
            terrace.columns.discard(stack)
        if chimney.outside:
            for u in -1, 0, 1:
                plan.taken[frame.column(u, 1)] = True
        else:
            storey.blocked |= {frame.column(u, 0) for u in (-1, 0, 1)}
        storey.keep.add(frame.column(0, -1))
        chimney.room.hearth = Frame(frame.cell(0, 1, 0), turned(frame.out, 2))
        plan.chimneys.append(chimney)
        return True
    return False


def plan_hearths(plan: Plan) -> None:
    """Volumes that ask for a chimney get one; otherwise the room that most wants a fire does."""
    for mass in plan.masses:
        rooms = [room for storey in mass.storeys for room in storey.rooms]
        if mass.chimney and not _add_chimney(plan, mass, rooms):
            raise conflict(
                f"No wall of {mass.name} has three free blocks for a hearth.",
                *(f"{mass.name}/{field}" for field in ("chimney", "width", "depth", "levels")),
                remedy=f"Make {mass.name} larger, list fewer rooms, or leave `chimney` out.",
            )
    most = 1 + (len(plan.rooms) >= 8)
    for room in sorted(plan.rooms, key=_rank):
        mass = room.storey.mass
        has_one = any(chimney.room.storey.mass is mass for chimney in plan.chimneys)
        towering = mass.parent is not None and mass.storeys[-1].top - room.storey.floor > _TALLEST_SIDE_STACK
        wanted = _rank(room) < len(_WANTS_FIRE) and mass.chimney is None
        if (
            len(plan.chimneys) < most
            and wanted
            and not has_one
            and not towering
            and mass.roof.kind not in POINTED_KINDS
        ):
            _add_chimney(plan, mass, [room])
    for mass in plan.masses:
        plan.dice.settle(f"{mass.name}/chimney", any(c.room.storey.mass is mass for c in plan.chimneys))
