"""`walkability` and `doors`: a player gets through, and back."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csgraph

from hearthwright.blocks.kinds import DOOR, named
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, Cell, beside
from hearthwright.checks.cells import Numbers, counted
from hearthwright.checks.contract.digging import block_to_blame
from hearthwright.checks.contract.fields import Fields, UncheckableError
from hearthwright.checks.contract.obstructions import CLEAR_IT, nearest_gap, no_stand, no_step
from hearthwright.checks.contract.survey import SET_THEM, Survey
from hearthwright.checks.movement import NOWHERE
from hearthwright.checks.scene import Fault

MOST_CLEARANCE = 64


def stands_at(survey: Survey, point: Cell) -> list[int]:
    """A point is the cell that holds the feet, or else the block under them."""
    walk = survey.walk
    on_floor = survey.blocks.holds(point) and survey.scene.obstacles.span(*point)
    found = walk.at(point) or (walk.at(beside(point, "up")) if on_floor else [])
    return sorted(found, key=lambda stand: abs(walk.feet[stand] - 16 * point[1]))


def joined(parts: Numbers, starts: list[int], ends: list[int]) -> bool:
    return bool(set(parts[starts].tolist()) & set(parts[ends].tolist()) - {NOWHERE})


def shortest(survey: Survey, start: int, end: int) -> list[int]:
    """The stands of a route that is known to exist."""
    previous = csgraph.dijkstra(survey.walk.moves, indices=[start], min_only=True, return_predecessors=True)[
        1
    ]
    stands = [end]
    while stands[-1] != start:
        stands.append(int(previous[stands[-1]]))
    return stands[::-1]


def walkability(survey: Survey, row: Fields) -> Iterator[Fault]:
    yield from walk_between(survey, survey.own(row.point("from")), survey.own(row.point("to")))


def walk_between(survey: Survey, start: Cell, end: Cell) -> Iterator[Fault]:
    starts, ends = stands_at(survey, start), stands_at(survey, end)
    for word, point, stands in ("start", start, starts), ("end", end, ends):
        if not stands:
            why = no_stand(survey, point)
            yield replace(why, message=f"A player cannot stand at the route's {word}: {why.message}.")
    if not starts or not ends or joined(survey.parts, starts, ends):
        return
    route = f"from {survey.world(start)} to {survey.world(end)}"
    if joined(survey.hoped_parts, starts, ends):
        unsure = next(stand for stand in shortest(survey, starts[0], ends[0]) if not survey.certain[stand])
        x, y, z = survey.place(unsure)
        body = ((x + a, y + up, z + b) for a in (0, 1) for b in (0, 1) for up in (0, 1, 2, -1))
        unknown = survey.unknown(next(cell for cell in body if not survey.knows(cell)))
        message = f"the way {route} is open only if the world happens to be empty there: {unknown.message}"
        raise UncheckableError(message, remedy=SET_THEM, position=unknown.position)
    verdict = f"There is no way to walk {route} without jumping."
    if survey.walk.spread(starts)[ends].any():
        verdict = f"A player can drop down {route}, but cannot walk back."
    here, there = (survey.hoped_parts == survey.hoped_parts[stands[0]] for stands in (starts, ends))
    if blamed := block_to_blame(survey, here, there):
        yield Fault(blamed, f"{verdict} The {survey.block_at(blamed)} is in the way.", CLEAR_IT)
        return
    near, far = nearest_gap(survey, here, there, (start, end))
    east, south = far[0] - near[0], far[2] - near[2]
    gap = f"The nearest miss is between {survey.world(near)} and {survey.world(far)}"
    if not east and not south:
        yield Fault(near, f"{verdict} {gap}, which no stair or ladder joins.", "Add a stair or a ladder.")
        return
    side = ("west", "east")[east > 0] if abs(east) > abs(south) else ("north", "south")[south > 0]
    try:
        why = no_step(survey, near, side)
    except UncheckableError as unknown:
        message = f"the plan's own blocks give no way {route}. {gap}, where {unknown.message}"
        raise UncheckableError(message, remedy=SET_THEM, position=unknown.position) from None
    yield replace(why, message=f"{verdict} {gap}, where {why.message}.")


def doors(survey: Survey, row: Fields) -> Iterator[Fault]:
    at, facing = survey.own(row.point("at")), row.text("facing").lower()
    if facing not in SIDES:
        raise row.malformed("facing", "north, east, south or west")
    clearance = row.whole("clearance_blocks", 0, MOST_CLEARANCE)
    blocks = survey.blocks
    # `at` may name either half, or the floor under the door.
    door = next((cell for cell in (at, beside(at, "up")) if named(blocks[cell], DOOR)), None)
    if door is None:
        survey.require(at, "the door's place")
        yield _no_door(survey, at)
        return
    if blocks[door].get("half") == "upper":
        door = beside(door, "down")
    upper, match = beside(door, "up"), partner(blocks[door])
    if not (named(blocks[door], DOOR) and match and match.direction == "up" and match.accepts(blocks[upper])):
        found = f"{survey.block_at(door)} and {survey.block_at(upper)}"
        remedy = "Set both halves, `half=lower` and `half=upper`, with the same facing and hinge."
        yield Fault(door, f"The door is not whole: {found} are not its two matching halves.", remedy)
        return
    if AXIS[hung := blocks[door].get("facing")] != AXIS[facing]:
        message = f"The {survey.block_at(door)} faces {hung}, so it does not lie across a way {facing}."
        yield Fault(door, message, f"Hang it with `facing={facing}`, or correct the row's `facing`.")
        return
    by_hand = blocks[door].name != "iron_door"
    if by_hand and not survey.walk.at(door):
        why = no_stand(survey, door)
        yield replace(why, message=f"A player cannot stand in the doorway: {why.message}.")
        return
    unknown = []
    for side in facing, OPPOSITE[facing]:
        try:
            blocked = _blocked(survey, door, side, clearance, by_hand=by_hand)
        except UncheckableError as error:
            unknown.append((side, error))
            continue
        if blocked:
            place = f"The {side} side of the door at {survey.world(door)}"
            message = f"{place} is not clear for {counted(clearance, 'block')}: {blocked.message}."
            yield replace(blocked, message=message)
    if unknown:
        sides, first = " or ".join(side for side, _ in unknown), unknown[0][1]
        raise UncheckableError(
            f"the door at {survey.world(door)} is whole and hung the right way, but only the world can say "
            f"whether a wall, a drop or a path lies to its {sides}: {first.message}",
            remedy=f"Add steps for a doorstep: floor with two blocks of air over it, {clearance} deep.",
            position=door,
        )


def _no_door(survey: Survey, at: Cell) -> Fault:
    others = survey.blocks.find(DOOR, half="lower")
    hint = "The plan has no door at all."
    if others:
        nearest = min(others, key=lambda cell: np.abs(np.subtract(cell, at)).sum())
        hint = f"The nearest is the {survey.block_at(nearest)}."
    message = f"There is no door at {survey.world(at)}, only {survey.blocks[at].name}. {hint}"
    return Fault(at, message, "Set both halves of a door there, or correct the row's `at`.")


def _blocked(survey: Survey, door: Cell, side: str, clearance: int, *, by_hand: bool) -> Fault | None:
    """The way straight out of a door may go up or down steps."""
    walk, place = survey.walk, door
    for _ in range(clearance):
        onward = beside(place, side)
        if place == door and not by_hand:
            if not walk.at(onward):
                return no_stand(survey, onward)
        elif not any(walk.crosses(stand, side) for stand in walk.at(place)):
            return no_step(survey, place, side)
        stands = walk.at(onward, below=24, above=24)
        place = survey.place(min(stands, key=lambda stand: abs(walk.feet[stand] - 16 * onward[1])))
        survey.require(place)
        survey.require(beside(place, "up"))
    return None
