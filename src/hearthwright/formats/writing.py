"""What a format's writer is given, and what it gives back."""

from dataclasses import dataclass, replace
from os import PathLike
from typing import Self

from hearthwright.model.finding import Finding


@dataclass(frozen=True, kw_only=True)
class Options:
    stem: str = "build"
    """The file's name without its suffix."""
    schem_version: int = 2
    assets: str | PathLike[str] | None = None

    def named(self, stem: str) -> Self:
        return replace(self, stem=stem)


@dataclass(frozen=True)
class Written:
    content: bytes
    notes: tuple[Finding, ...] = ()
    """What the format could not hold."""
    commands: tuple[str, ...] = ()
    """What a player types in the game to place it."""
