"""What a user asks to be done to a Build on its way out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from hearthwright.model.build import Build

BEDROCK = "bedrock"


@dataclass(frozen=True, kw_only=True)
class Conversion:
    game: str | None = None
    """A Java version, or BEDROCK, which the writer sees to. None keeps the Build's own."""
    substitute: bool = False
    replace: Mapping[str, str] = field(default_factory=dict)
    rotate: int = 0
    mirror: Literal["x", "z"] | None = None

    @property
    def java_game(self) -> str | None:
        return None if self.game == BEDROCK else self.game

    @property
    def design_game(self) -> str | None:
        """The game that a design's materials bind to. Whoever asks for substitutes is to see them listed."""
        return None if self.substitute or self.replace else self.java_game

    def applied(self, build: Build) -> Build:
        """Translated, then turned, then mirrored."""
        if self.java_game or self.replace:
            from hearthwright.blocks.games import game_of
            from hearthwright.translation.java import translate

            game = self.java_game or game_of(build.data_version).name
            build = translate(build, game, substitute=self.substitute, replace=self.replace)
        if self.rotate:
            build = build.rotated(self.rotate)
        return build.mirrored(self.mirror) if self.mirror else build


UNCONVERTED = Conversion()
