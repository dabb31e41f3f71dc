"""How far WorldEdit may be used."""

from pydantic import Field

from hearthwright.server.writers import WorldEditLimits
from hearthwright.workshop.settings import Settings

_USUAL = WorldEditLimits()


class WorldEditSettings(Settings):
    worldedit_enabled: bool = Field(_USUAL.enabled, description="true or false")
    worldedit_max_selection_volume: int = Field(
        _USUAL.selection_volume, ge=1, description="a number of blocks, such as 50000"
    )
    worldedit_max_commands_per_build: int = Field(
        _USUAL.commands, ge=0, description="a number of commands, such as 100"
    )
    worldedit_fallback_on_error: bool = Field(_USUAL.fallback, description="true or false")
    worldedit_command_delay_ms: float = Field(
        _USUAL.delay * 1000, ge=0, le=10_000, description="milliseconds from 0 to 10000, such as 200"
    )
    worldedit_world: str = Field(
        _USUAL.level, pattern=r"^[A-Za-z0-9_. -]{1,100}$", description="the level-name of server.properties"
    )

    def limits(self) -> WorldEditLimits:
        return WorldEditLimits(
            enabled=self.worldedit_enabled,
            selection_volume=self.worldedit_max_selection_volume,
            commands=self.worldedit_max_commands_per_build,
            fallback=self.worldedit_fallback_on_error,
            delay=self.worldedit_command_delay_ms / 1000,
            level=self.worldedit_world,
        )
