"""Finds a place for a stair between two storeys."""

from __future__ import annotations

from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from random import Random

import numpy as np

from hearthwright.architecture.plan import Plan, Staircase, Storey, Terrace
from hearthwright.architecture.planning.links import stays_connected
from hearthwright.architecture.planning.programme import least_floor
from hearthwright.blocks.sides import SIDES, Column, ahead
from hearthwright.geometry.masks import Heights, Mask, mask_of, neighbour
from hearthwright.geometry.stairs import Flight, flights

_CANDIDATES = 24


def _kinds(plan: Plan, lower: Storey, rng: Random) -> list[str]:
    """The kinds to try, best first. Crowded plans come to prefer the compact ones."""
    if lower.mass.stair:
        return [lower.mass.stair]
    if (plan.dice.tries > 10 and rng.random() < 0.6) or len(lower.standing()) < 16:
        return ["ladder"]
    kinds = rng.sample(["straight", "l", "u"], 3)
    return ["spiral", *kinds, "ladder"] if lower.mass.shape != "rectangle" else [*kinds, "spiral", "ladder"]


def _behind(ladder: Flight) -> Column:
    return ahead(ladder.steps[0].column, ladder.steps[0].facing)


def _positions(
    plan: Plan,
    rng: Random,
    lower: Storey,
    kind: str,
    rise: int,
    landing: AbstractSet[Column],
    well_room: Heights,
) -> Iterator[Flight]:
    """Flights whose parts all lie on suitable columns, those that hug the walls first.

    `well_room` is the headroom upstairs wherever the floor may be cut, and -1 elsewhere.
    """
    rect, standing = lower.rect, lower.standing()
    footing = mask_of(plan.area, standing) & (lower.headroom >= min(3, rise - 1))
    treadable = mask_of(plan.area, standing - lower.keep) & (lower.headroom >= rise - 1)
    doors = (door.column for door in plan.doorways if lower.floor - 1 <= door.y <= lower.top)
    heads, walls = mask_of(plan.area, landing), ~lower.interior & ~mask_of(plan.area, doors)
    appeal = np.sum([neighbour(walls, side) for side in SIDES], axis=0)
    appeal -= neighbour(walls, plan.entrance.facing)  # a stair there would blind the front's windows
    for other in plan.masses:
        if other is not lower.mass:  # shared walls are wanted for doors
            appeal[other.rect.grown(1).slices] -= 2

    def at(grid: Mask | Heights, column: Column) -> Mask | Heights:
        """The grid's value at a flight's column, for each place of its foot."""
        return grid[rect.shifted(*column).slices]

    scored, noise = [], np.random.default_rng(rng.getrandbits(32))
    for flight in flights(kind, rise):
        if flight.head in flight.well:
            continue
        fits = at(footing, flight.foot) & at(heads, flight.head)
        for column in flight.columns:
            fits = fits & at(treadable, column)
        for x, y, z in flight.clearance:
            if y > rise:
                fits = fits & (at(well_room, (x, z)) >= y - rise)
        for column in flight.well:
            fits = fits & (at(well_room, column) >= 0)
        if kind == "ladder":
            fits = fits & at(walls, _behind(flight))
        contact = sum(at(appeal, column) for column in flight.columns) / len(flight.columns)
        score = contact + (0.35 + 0.05 * plan.dice.tries) * noise.random(fits.shape)
        scored += [(-score[x, z], (x + rect.x0, z + rect.z0), flight) for x, z in np.argwhere(fits).tolist()]
    for _, foot, flight in sorted(scored, key=lambda each: each[:2])[:_CANDIDATES]:
        yield flight.moved(foot, lower.floor)


def _stacked(plan: Plan, lower: Storey, upper: Storey) -> Iterator[Flight]:
    """Flights right over the one below, so that a stack of storeys loses its floor only once."""
    arriving = (
        each.flight
        for each in plan.staircases
        if each.storey.mass is lower.mass and each.storey.top == lower.floor
    )
    below, standing = next(arriving, None), lower.standing()
    if (
        below is None
        or below.foot not in standing
        or (below.rise != lower.height and below.kind not in ("spiral", "ladder"))
    ):
        return
    for flight in (each.moved(below.foot, lower.floor) for each in flights(below.kind, lower.height)):
        same = flight.columns == below.columns and flight.steps[0].column == below.steps[0].column
        held = flight.kind != "ladder" or not lower.interior[_behind(flight)]
        if not (same and held) or not flight.columns <= lower.well | (standing - lower.keep):
            continue
        tall = all(upper.headroom[x, z] >= y - upper.floor for x, y, z in flight.clearance if y > upper.floor)
        cuttable = all(upper.interior[c] for c in flight.well) and not flight.well & (
            upper.keep | upper.solid | upper.blocked
        )
        if tall and cuttable and flight.head in upper.standing():
            yield flight


def _leaves_floor(storey: Storey, lost: AbstractSet[Column]) -> bool:
    needed = max(4, sum(map(least_floor, storey.wishes)))
    return len(storey.standing() - lost) >= needed and stays_connected(storey, lost)


def _take(plan: Plan, lower: Storey, flight: Flight) -> None:
    lower.blocked |= flight.columns
    lower.keep.add(flight.foot)
    plan.staircases.append(Staircase(component=lower.mass.name, flight=flight, storey=lower))


def place_stair(plan: Plan, lower: Storey, upper: Storey) -> bool:
    rng = plan.dice.stream(f"search/stair/{lower.name}")
    cuttable = upper.interior & ~mask_of(plan.area, upper.keep | upper.solid | upper.blocked)
    well_room = np.where(cuttable, upper.headroom, -1)

    def candidates() -> Iterator[Flight]:
        yield from _stacked(plan, lower, upper)
        for kind in _kinds(plan, lower, rng):
            yield from _positions(plan, rng, lower, kind, lower.height, upper.standing(), well_room)

    for flight in candidates():
        if _leaves_floor(lower, flight.columns) and _leaves_floor(upper, flight.well):
            _take(plan, lower, flight)
            upper.well |= flight.well
            upper.keep.add(flight.head)
            return True
    return False


def place_hatch(plan: Plan, terrace: Terrace) -> bool:
    """A ladder up to a terrace that no door leads to."""
    lower, rng = terrace.below, plan.dice.stream(f"search/hatch/{terrace.below.name}")
    well_room = np.where(mask_of(plan.area, terrace.columns), 3, -1)
    for flight in _positions(plan, rng, lower, "ladder", lower.height, terrace.columns, well_room):
        if _leaves_floor(lower, flight.columns):
            _take(plan, lower, flight)
            terrace.keep |= {flight.head, *flight.well}
            return True
    return False
