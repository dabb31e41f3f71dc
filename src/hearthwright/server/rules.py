"""Game rules, which 1.21.11 renamed."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from hearthwright.server.exchange import RETRIES, failure
from hearthwright.server.replies import REMEDIES, Kind

if TYPE_CHECKING:
    from hearthwright.server.world import World

Rule = tuple[str, str]
"""The old name and the new."""

DAYLIGHT_CYCLE: Rule = "doDaylightCycle", "advance_time"
FILL_LIMIT: Rule = "commandModificationBlockLimit", "max_block_modifications"
BLOCK_DROPS: Rule = "doTileDrops", "block_drops"


class Setting(NamedTuple):
    name: str
    """As this server calls the rule."""
    value: str


def read_rule(world: World, rule: Rule) -> Setting:
    # The blocks of 1.21.9 and 1.21.11 are the same, so the detected game does not tell the name.
    for name in rule:
        reply = world.attempt(f"gamerule {name}")
        if reply.kind is Kind.VALUE:
            return Setting(name, reply.value)
    raise failure(f"gamerule {name}", reply.text, REMEDIES[Kind.NOT_UNDERSTOOD])


def set_rule(world: World, rule: Rule, value: str) -> Setting:
    """Sets it and reads it back. Returns what it was before."""
    before = now = read_rule(world, rule)
    for _ in range(1 + RETRIES):
        if now.value == value:
            break
        world.run(f"gamerule {before.name} {value}")
        reply = world.run(f"gamerule {before.name}")
        now = Setting(before.name, reply.value)
    if now.value != value:
        raise failure(
            f"gamerule {before.name}",
            reply.text,
            f"It was set to {value} {1 + RETRIES} times. Look for a plugin or datapack that sets it back.",
        )
    return before
