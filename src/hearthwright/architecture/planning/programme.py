"""How much floor rooms need, and which rooms a level gets when the design does not say."""

from __future__ import annotations

from collections import Counter

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.limits.needs import lacking_for, refuse_rooms
from hearthwright.architecture.plan import Plan, RoomWish, Storey
from hearthwright.design.parts import Room
from hearthwright.model.errors import DesignError
from hearthwright.model.purposes import PURPOSES

_FLOOR_PER_SHARE = 17
_FLOOR_PER_ROOM = 27
_SHORTEST_PARTITION = 3
_USUAL = {
    "ground": ("living", "kitchen", "dining", "workshop", "study", "pantry", "library", "storage"),
    "upper": ("sleeping", "study", "sleeping", "library", "bath", "storage"),
    "cellar": ("storage", "pantry", "workshop"),
}


def least_floor(wish: RoomWish) -> int:
    """Purposes that share a room share its walking space too."""
    largest, *others = sorted((PURPOSES[purpose].least_floor for purpose in wish.purposes), reverse=True)
    return largest + (sum(others) + 1) // 2 + len(wish.furnishings)


def share(wish: RoomWish) -> float:
    largest, *others = sorted((PURPOSES[purpose].share for purpose in wish.purposes), reverse=True)
    return largest + sum(others) / 2


def comfortable_floor(wishes: list[RoomWish]) -> float:
    return sum(_FLOOR_PER_SHARE * share(wish) + 2 * len(wish.furnishings) for wish in wishes) + 5 * (
        len(wishes) - 1
    )


def crowded(storey: Storey, message: str) -> DesignError:
    name = storey.mass.name
    under_roof = (f"{name}/roof", f"{storey.path}/height") if storey.kind == "loft" else ()
    return conflict(
        message,
        *(f"{storey.path}/rooms", f"{name}/width", f"{name}/depth", *under_roof),
        remedy=f"Make {name} larger{' or its roof steeper' * bool(under_roof)}, list fewer rooms, "
        "or let them share the floor with layout='open'.",
    )


def require_floor(storey: Storey, floor: int) -> None:
    needed = sum(map(least_floor, storey.wishes)) + _SHORTEST_PARTITION * (len(storey.wishes) - 1)
    if needed > floor:
        count = f"{len(storey.wishes)} rooms need" if len(storey.wishes) > 1 else "This room needs"
        size = f"{storey.rect.width}x{storey.rect.depth}"
        raise crowded(
            storey, f"{count} at least {needed} blocks of floor, and this {size} level has {floor}."
        )


def _usual_rooms(plan: Plan, storey: Storey, present: Counter[str], last_chance: bool) -> list[RoomWish]:
    floor = len(storey.standing())
    upper = storey.level > storey.mass.ground_storey.level
    usual = _USUAL["cellar" if storey.kind == "cellar" else "upper" if upper else "ground"]
    usual = tuple(purpose for purpose in usual if not lacking_for(plan.limits, purpose))
    rng = plan.dice.stream(f"{storey.path}/rooms")
    # Failed plans ask for fewer rooms, so that the library's own wishes never cause a refusal.
    count = max(1, min(6, int(floor / _FLOOR_PER_ROOM + rng.uniform(0.1, 0.6))) - plan.dice.tries // 8)
    if storey.layout in ("row", "cross") and floor >= 24 and plan.dice.tries < 6:
        count = max(count, 2)
    ranks = [
        (present[p] + usual[:i].count(p) / 4, i + 1.5 * rng.random() * (i > 1), p)
        for i, p in enumerate(usual)
    ]
    fitting = [p for *_, p in sorted(ranks) if PURPOSES[p].least_floor <= floor / count] or ["hall"]
    rooms = [[purpose] for purpose in (fitting * count)[:count]]
    # A dwelling has somewhere to sleep and to cook, if only in a corner.
    for essential in ("sleeping", "kitchen") if last_chance else ():
        if present[essential] or any(essential in room for room in rooms):
            continue
        if essential == "sleeping" and count > 1:
            rooms[-1] = [essential]
        elif least_floor(RoomWish((*rooms[0], essential))) <= floor / count:
            rooms[0].append(essential)
        elif essential == "sleeping" and floor >= PURPOSES[essential].least_floor:
            rooms[0] = [essential]
    if storey.layout == "open":
        rooms = [list(dict.fromkeys(purpose for room in rooms for purpose in room))]
    return [RoomWish(tuple(room)) for room in rooms]


def fill_programme(plan: Plan) -> None:
    """Gives rooms to the levels that have none."""
    present = Counter(
        purpose for storey in plan.storeys for wish in storey.wishes for purpose in wish.purposes
    )
    unplanned = [storey for storey in plan.storeys if not storey.wishes]
    above_ground = [storey for storey in unplanned if storey.kind != "cellar"] or unplanned
    homely = max(
        above_ground, key=lambda s: (len(s.standing()) >= 9, s.level, len(s.standing())), default=None
    )
    for storey in unplanned:
        storey.wishes = _usual_rooms(plan, storey, present, storey is homely)
        refuse_rooms(plan.limits, storey)
        present.update(purpose for wish in storey.wishes for purpose in wish.purposes)
        if sum(other.path == storey.path for other in unplanned) == 1:
            rooms = (
                wish.purposes[0] if len(wish.purposes) == 1 else Room(wish.purposes) for wish in storey.wishes
            )
            plan.dice.settle(f"{storey.path}/rooms", tuple(rooms))
