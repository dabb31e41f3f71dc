"""The time of day, and whether it moves."""

from __future__ import annotations

from dataclasses import dataclass

from hearthwright.blocks.games import GAMES
from hearthwright.server.exchange import RETRIES, failure
from hearthwright.server.rules import DAYLIGHT_CYCLE, read_rule, set_rule
from hearthwright.server.world import World

DAY = 24_000
_TIMELINES = GAMES["26.1"].data_version


@dataclass(frozen=True)
class Clock:
    time: int
    """Ticks since sunrise."""
    rule: str
    locked: bool


def read_clock(world: World) -> Clock:
    rule = read_rule(world, DAYLIGHT_CYCLE)
    return Clock(_count(world, _time_query(world)) % DAY, rule.name, rule.value == "false")


def game_time(world: World) -> int:
    """Ticks that the world has run, which a lock does not stop and a pause does."""
    return _count(world, "time query gametime")


def lock(world: World, time: int) -> Clock:
    # The rule goes first, so that the time which is read back has not moved on.
    set_rule(world, DAYLIGHT_CYCLE, "false")
    for _ in range(1 + RETRIES):
        world.run(f"time set {time}")
        if (clock := read_clock(world)).time == time and clock.locked:
            return clock
    query = _time_query(world)
    raise failure(
        query,
        world.run(query).text,
        f"The cycle was stopped, but the time does not stay at {time}. Look for a plugin that sets it.",
    )


def unlock(world: World) -> Clock:
    set_rule(world, DAYLIGHT_CYCLE, "true")
    return read_clock(world)


def _time_query(world: World) -> str:
    # Before 26.1, `day` is the number of days.
    return "time query day" if world.game.data_version >= _TIMELINES else "time query daytime"


def _count(world: World, query: str) -> int:
    reply = world.run(query)
    if reply.count is None:
        raise failure(query, reply.text, "Run `hearthwright doctor`.")
    return reply.count
