"""Refuses a building that is too large, before any time or memory is spent on its blocks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Mass
from hearthwright.design.limits import Limits
from hearthwright.geometry.rect import Rect


def refuse_too_large(limits: Limits, masses: Sequence[Mass], ridge: int | None = None) -> None:
    """Until the roofs are shaped there is no `ridge`, and the highest ceiling stands in for it."""
    storeys = [storey for mass in masses for storey in mass.storeys]
    walls = reduce(Rect.union, (storey.rect for storey in storeys))
    top = max(storey.top for storey in storeys) if ridge is None else ridge
    size = walls.width, top - min(storey.floor for storey in storeys) + 1, walls.depth
    fields = [f"{mass.name}/{field}" for mass in masses for field in ("width", "depth", "levels")]
    if any(length > most for length, most in zip(size, limits.max_size, strict=True)):
        found, allowed = ("x".join(map(str, each)) for each in (size, limits.max_size))
        raise conflict(
            f"The building measures at least {found}, and the limit is {allowed}.",
            *("limits/max_size", "volumes", *fields, *(f"{mass.name}/roof" for mass in masses if ridge)),
            remedy="Make it smaller, or raise the limit with --max-size or Limits(max_size=...).",
        )
    if (floor := sum(storey.rect.width * storey.rect.depth for storey in storeys)) > limits.max_floor:
        raise conflict(
            f"The levels cover {floor:,} blocks of floor, and the limit is {limits.max_floor:,}.",
            *("limits/max_floor", "volumes", *fields),
            remedy="Make it smaller, or raise the limit with --max-floor or Limits(max_floor=...).",
        )
