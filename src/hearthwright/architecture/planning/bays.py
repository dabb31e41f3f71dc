"""Divides each wall into bays, once for all its levels, so that posts and windows line up."""

from __future__ import annotations

from functools import cache
from itertools import pairwise

from hearthwright.architecture.plan import Mass, Plan
from hearthwright.architecture.planning.roofs import PROUD_WALLS
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, Side

_PANEL_COST = {1: 1.3, 2: 0.7, 3: 0.0, 4: 0.8, 5: 1.0}


@cache
def rhythms(length: int, hidden: int) -> tuple[tuple[int, ...], ...]:
    """The best mirrored rows of panels for `length` blocks between two posts.

    `hidden` blocks at each end have no room behind them, so end panels should be wider.
    """
    found = {}
    for end in range(1, 6):
        for middle in (), *((width,) for width in range(1, 6)):
            for threes in range(length // 8 + 1):
                panels = (end, *[3] * threes, *middle, *[3] * threes, end)
                if sum(panels) + len(panels) - 1 == length:
                    cramped = 3 * (end - hidden < 1) + 1.5 * (hidden > 0 and end < 3)
                    found[panels] = sum(_PANEL_COST[width] for width in panels) + cramped
    if length <= 5:
        found[(length,)] = 0.9 * (length == 5)
    best = min(found.values())
    return tuple(sorted(panels for panels, cost in found.items() if cost <= best + 0.7))


def _meeting_points(plan: Plan, mass: Mass, side: Side) -> list[int]:
    """Where the walls of other volumes meet this side."""
    wall = mass.rect.with_edge(OPPOSITE[side], mass.rect.edge(side))
    touching = (shared for other in plan.masses if other is not mass and (shared := wall.overlap(other.rect)))
    return sorted({at for shared in touching for at in shared.along(side)})


def divide_walls(plan: Plan) -> None:
    for mass in plan.masses:
        for side in SIDES:
            mass.posts[side] = []
            if mass.shape != "rectangle":
                continue
            spans = [
                s.rect.grown(s.walls in PROUD_WALLS).along(side) for s in mass.storeys if s.kind != "loft"
            ]
            low, high = min(low for low, _ in spans), max(high for _, high in spans)
            base_low, base_high = mass.rect.along(side)
            stops = [low]
            for at in _meeting_points(plan, mass, side):
                if at - stops[-1] > 1 and base_low + 1 < at < base_high - 1:
                    stops.append(at)
            for start, end in pairwise([*stops, high]):
                rng = plan.dice.stream(f"{mass.name}/bays/{AXIS[side]}")
                at = start
                for width in rng.choice(rhythms(end - start - 1, min(base_low - low, 1))):
                    at += width + 1
                    mass.posts[side] += [at] * (at < high)


def bay_offset(mass: Mass, side: str, at: int) -> float:
    """How far a position along a wall is from the middle of its bay; large on a post."""
    low, high = mass.rect.along(side)
    posts = [low, *(post for post in mass.posts[side] if low < post < high), high]
    return next((abs(at - (a + b) / 2) for a, b in pairwise(posts) if a < at < b), 2.5)
