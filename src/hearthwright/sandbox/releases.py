"""What differs between releases of the game: when things arrived, how replies are worded, and the rules."""

import re
from dataclasses import dataclass
from functools import cached_property

from hearthwright.blocks.games import Game, game_named
from hearthwright.model.errors import HearthwrightError

# Releases with no block table of their own: the table used, and their data version.
_BORROWED = {"1.21.5": ("1.21.8", 4325), "26.2": ("26.1", 4903), "26.3": ("26.1", 5023)}

_SINCE = {
    "fork_limit": (1, 20, 3),
    "quiet_functions": (1, 20, 3),
    "components": (1, 20, 5),
    "small_spawn": (1, 20, 5),
    "singular_folders": (1, 21),
    "nearest_selector": (1, 21),
    "pausing": (1, 21, 2),
    "strict": (1, 21, 5),
    "new_snbt": (1, 21, 5),
    "version_command": (1, 21, 6),
    "no_spawn_chunks": (1, 21, 9),
    "renamed_rules": (1, 21, 11),
    "clocks": (26, 1),
    "same_value_fails": (26, 3),
}

# Replies are written in the oldest words. Each row rewords the start of one from a release on.
_REWORDED = (
    ((1, 21, 9), "Unknown or incomplete command, see", "Unknown or incomplete command. See"),
    ((1, 21, 9), "Test passed, count", "Test passed. Count"),
    ((1, 21, 9), "Test failed, count", "Test failed. Count"),
    ((1, 21, 9), r"(Too many \w+ in the specified area \(maximum \d+,) specified", r"\1 but specified"),
    ((26, 2), "There is no template with id", "There is no template with ID"),
    ((26, 2), "An unexpected error occurred trying", "An unexpected error occurred while trying"),
    ((26, 3), r"Gamerule (\S+ is \w+ set to):", r"Game rule \1"),
)
_REWORDED_STARTS = tuple({old.lstrip("(")[:4] for _, old, _ in _REWORDED})

RULES: tuple[tuple[str, str, bool | int], ...] = (
    ("announceAdvancements", "show_advancement_messages", True),
    ("commandBlockOutput", "command_block_output", True),
    ("commandModificationBlockLimit", "max_block_modifications", 32768),
    ("doDaylightCycle", "advance_time", True),
    ("doEntityDrops", "entity_drops", True),
    ("doFireTick", "", True),
    ("doImmediateRespawn", "immediate_respawn", False),
    ("doInsomnia", "spawn_phantoms", True),
    ("doMobLoot", "mob_drops", True),
    ("doMobSpawning", "spawn_mobs", True),
    ("doPatrolSpawning", "spawn_patrols", True),
    ("doTileDrops", "block_drops", True),
    ("doTraderSpawning", "spawn_wandering_traders", True),
    ("doVinesSpread", "spread_vines", True),
    ("doWeatherCycle", "advance_weather", True),
    ("fallDamage", "fall_damage", True),
    ("keepInventory", "keep_inventory", False),
    ("logAdminCommands", "log_admin_commands", True),
    ("maxCommandChainLength", "max_command_sequence_length", 65536),
    ("maxCommandForkCount", "max_command_forks", 65536),
    ("maxEntityCramming", "max_entity_cramming", 24),
    ("mobGriefing", "mob_griefing", True),
    ("naturalRegeneration", "natural_health_regeneration", True),
    ("playersSleepingPercentage", "players_sleeping_percentage", 100),
    ("randomTickSpeed", "random_tick_speed", 3),
    ("sendCommandFeedback", "send_command_feedback", True),
    ("showDeathMessages", "show_death_messages", True),
    ("spawnRadius", "respawn_radius", 10),
)
"""Each game rule's name through 1.21.10, its name since, and its default."""


@dataclass(frozen=True)
class Release:
    name: str
    game: Game
    """Whose blocks it has."""
    data_version: int

    @cached_property
    def _number(self) -> tuple[int, ...]:
        return tuple(map(int, self.name.split(".")))

    def has(self, feature: str) -> bool:
        return self._number >= _SINCE[feature]

    @cached_property
    def _rewordings(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(f"^{old}"), new) for since, old, new in _REWORDED if self._number >= since]

    def worded(self, message: str) -> str:
        for old, new in self._rewordings if message.startswith(_REWORDED_STARTS) else ():
            message = old.sub(new, message)
        return message

    @cached_property
    def rules(self) -> dict[str, str]:
        """Each name that `gamerule` takes, with the old name under which the rule is kept."""
        if self.has("renamed_rules"):
            return {prefix + new: old for old, new, _ in RULES if new for prefix in ("", "minecraft:")}
        return {old: old for old, _, _ in RULES if old != "maxCommandForkCount" or self.has("fork_limit")}


def release_named(text: str) -> Release:
    number = re.search(r"\d+(\.\d+)+", text)
    name = number[0].removesuffix(".0") if number else ""
    if name in _BORROWED:
        return Release(name, game_named(_BORROWED[name][0]), _BORROWED[name][1])
    try:
        game = game_named(text)
    except ValueError as error:
        raise HearthwrightError(
            str(error), remedy=f"The sandbox also speaks {', '.join(_BORROWED)}."
        ) from None
    return Release(name or game.name, game, game.data_version)
