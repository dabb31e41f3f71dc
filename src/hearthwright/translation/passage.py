"""One journey from a data version to a game, and what has to be said about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from hearthwright.blocks.games import Game
from hearthwright.blocks.sides import Cell
from hearthwright.model.finding import Finding, Severity

Data: TypeAlias = Mapping[str, Any]
"""An NBT compound."""

BY_HAND = "Put it right in the game, if it matters."


@dataclass
class Passage:
    source: int
    game: Game
    substitute: bool = False
    position: Cell | None = None
    """Of what is being converted."""
    _said: dict[tuple[str, str, Severity], tuple[Cell | None, int]] = field(default_factory=dict)

    def reaches(self, version: int) -> bool:
        """Whether the game has the change made at this data version."""
        return self.game.data_version >= version

    def say(self, message: str, remedy: str = "", *, severity: Severity = "warning", count: int = 1) -> None:
        """The same words said again are counted, and keep their first position."""
        position, before = self._said.get((message, remedy, severity), (self.position, 0))
        self._said[message, remedy, severity] = position, before + count

    def lose(self, what: str) -> None:
        self.say(f"{what} could not be converted for Java {self.game.name} and is left out", BY_HAND)

    def keep(self, owner: str, keys: Iterable[str]) -> None:
        if listed := ", ".join(sorted(keys)):
            message = (
                f"Data of {owner} is kept unconverted, and Java {self.game.name} may ignore it: {listed}"
            )
            self.say(message, BY_HAND)

    def findings(self) -> tuple[Finding, ...]:
        return tuple(
            Finding(
                rule="translation",
                severity=severity,
                component="build",
                position=position,
                message=f"{message} ({count:,} in all)." if count else f"{message}.",
                remedy=remedy,
            )
            for (message, remedy, severity), (position, count) in self._said.items()
        )


def bare(name: object) -> str:
    """An id without the game's own namespace."""
    return str(name).removeprefix("minecraft:")


def spaced(name: object) -> str:
    """An id with a namespace."""
    return str(name) if ":" in str(name) else f"minecraft:{name}"
