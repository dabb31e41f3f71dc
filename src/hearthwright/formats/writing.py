"""What a format's writer is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Self

from hearthwright.blocks.sides import Cell
from hearthwright.model.finding import Finding


@dataclass(frozen=True, kw_only=True)
class Options:
    stem: str = "build"
    """The file's name without its suffix."""
    schem_version: int = 2
    assets: str | PathLike[str] | None = None
    at: Cell | None = None
    """Where in the world the anchor goes, for plans and commands."""
    project: str = ""
    """For a plan's heading, in place of the Build's name."""
    dimension: str = "overworld"
    bedrock: bool = False
    """Write a plan or commands for Bedrock Edition."""

    def named(self, stem: str) -> Self:
        return replace(self, stem=stem)


@dataclass(frozen=True)
class Written:
    content: bytes
    notes: tuple[Finding, ...] = ()
    """What the format could not hold."""
    commands: tuple[str, ...] = ()
    """What a player types in the game to place it."""
    companions: Mapping[str, bytes] = field(default_factory=dict)
    """Files that go beside it, by name."""
