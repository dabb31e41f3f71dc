"""Locking the time of day."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass
from typing import Any

from hearthwright.model.errors import HearthwrightError
from hearthwright.model.finding import Report
from hearthwright.server import clock
from hearthwright.server.clock import DAY, Clock
from hearthwright.server.world import World

TIMES = {
    "day": 1000,
    "morning": 1000,
    "noon": 6000,
    "afternoon": 9000,
    "sunset": 12000,
    "night": 13000,
    "midnight": 18000,
    "sunrise": 23000,
}


@dataclass(frozen=True)
class TimeChange:
    """Both as the server told them."""

    before: Clock
    after: Clock

    def to_dict(self) -> dict[str, Any]:
        return Report().to_dict() | asdict(self)


def ticks_of(time: str | int) -> int:
    typed = str(time).strip().lower()
    if typed in TIMES:
        return TIMES[typed]
    if re.fullmatch("[0-9]{1,5}", typed) and int(typed) <= DAY:
        return int(typed) % DAY
    raise HearthwrightError(
        f"{typed[:40]!r} is not a time of day.", remedy=f"Use {', '.join(TIMES)}, or ticks from 0 to {DAY}."
    )


def lock_time(world: World, time: str | int = "day") -> TimeChange:
    ticks = ticks_of(time)
    return TimeChange(clock.read_clock(world), clock.lock(world, ticks))


def unlock_time(world: World) -> TimeChange:
    return TimeChange(clock.read_clock(world), clock.unlock(world))
