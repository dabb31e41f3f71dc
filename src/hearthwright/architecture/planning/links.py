"""Doors between volumes, with steps where their floors differ, and doors out to roof terraces."""

from __future__ import annotations

from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from random import Random

from hearthwright.architecture.plan import Doorway, Plan, Storey, Terrace
from hearthwright.architecture.planning.bays import bay_offset
from hearthwright.blocks.sides import SIDES, Column, Side, ahead, turned
from hearthwright.geometry.masks import flood
from hearthwright.geometry.rect import Rect, position_along
from hearthwright.geometry.stairs import Step

MOST_STEPS = 3
_THICKEST_WALL = 3


def stays_connected(storey: Storey, lost: AbstractSet[Column]) -> bool:
    """Whether the floor would still be one piece without these columns."""
    left = storey.standing() - lost
    return bool(left) and len(flood(left, min(left))) == len(left)


def _crossings(
    plan: Plan, storey: Storey, targets: AbstractSet[Column]
) -> Iterator[tuple[Column, Side, int]]:
    """(last column of the storey, direction, thickness of wall) for each straight way to a target."""
    indoors = [other.interior for other in plan.storeys if other.floor <= storey.floor + 2 < other.top + 4]
    near = Rect.around(targets).grown(_THICKEST_WALL + 1)
    for column in sorted(c for c in storey.standing() if c in near):
        for side in SIDES:
            for thickness in range(1, _THICKEST_WALL + 1):
                wall = ahead(column, side, thickness)
                if storey.interior[wall] or wall in targets or not plan.footprint[wall]:
                    break
                if thickness > 1 and any(interior[wall] for interior in indoors):
                    break
                if ahead(wall, side) in targets:
                    yield column, side, thickness
                    break


def _ranked(
    plan: Plan, rng: Random, storey: Storey, targets: AbstractSet[Column]
) -> list[tuple[Column, Side, int]]:
    ways = list(_crossings(plan, storey, targets)) if targets else []
    if not ways:
        return []
    x, z = Rect.around(column for column, _, _ in ways).center
    used = [door.column for door in plan.doorways if abs(door.y - storey.floor - 1) <= MOST_STEPS]
    wander = 1.5 + plan.dice.tries

    def cost(way: tuple[Column, Side, int]) -> float:
        column, side, thickness = way
        off_centre = abs(column[0] - x) + abs(column[1] - z)
        crowded = any(ahead(ahead(column, side), turned(side, hand)) in used for hand in (1, -1))
        in_bay = bay_offset(storey.mass, side, position_along(side, column))
        return 4 * thickness + 0.5 * off_centre + 0.5 * in_bay + 9 * crowded + wander * rng.random()

    return sorted(ways, key=cost)


def link(plan: Plan, lower: Storey, upper: Storey) -> bool:
    """Cuts a door from one storey to another of a different volume, if they touch."""
    rise, rng = upper.floor - lower.floor, plan.dice.stream(f"search/link/{lower.name}/{upper.name}")
    if not 0 <= rise <= MOST_STEPS or not lower.rect.grown(1).overlap(upper.rect):
        return False
    standing = lower.standing()
    for column, side, thickness in _ranked(plan, rng, lower, upper.standing()):
        treads = [Step(ahead(column, side, -back), upper.floor - back, side, True) for back in range(rise)]
        foot, columns = ahead(column, side, -rise), {tread.column for tread in treads}
        tall = all(
            lower.headroom[ahead(column, side, -back)] >= min(rise - back + 3, rise + 2)
            for back in range(rise + 1)
        )
        if not (
            tall and foot in standing and columns <= standing - lower.keep and stays_connected(lower, columns)
        ):
            continue
        lower.blocked |= columns
        lower.keep.add(foot)
        upper.keep.add(ahead(column, side, thickness + 1))
        plan.steps += [(lower, tread) for tread in treads]
        plan.doorways.append(
            Doorway(
                component=lower.mass.name,
                column=ahead(column, side),
                y=upper.floor + 1,
                facing=side,
                kind="inside",
                storey=lower,
                passage=thickness - 1,
            )
        )
        return True
    return False


def link_terrace(plan: Plan, terrace: Terrace) -> bool:
    """Cuts a door out to a terrace from a storey that is level with it."""
    rng = plan.dice.stream(f"search/terrace/{terrace.below.name}")
    for storey in plan.storeys:
        if storey.floor != terrace.below.top:
            continue
        for column, side, thickness in _ranked(plan, rng, storey, terrace.columns):
            door = ahead(column, side)
            jambs = (ahead(door, turned(side, hand)) for hand in (1, -1))  # a rounded wall may lack one
            if thickness > 1 or not all(storey.footprint[c] and not storey.interior[c] for c in jambs):
                continue
            storey.keep.add(column)
            terrace.keep.add(ahead(column, side, 2))
            plan.doorways.append(
                Doorway(
                    component=storey.mass.name,
                    column=door,
                    y=storey.floor + 1,
                    facing=side,
                    kind="outside",
                    storey=storey,
                )
            )
            return True
    return False
