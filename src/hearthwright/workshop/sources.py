"""What a Build can come from. Imports wait until they are needed, so that a bad design is refused at once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.model.errors import FileError
from hearthwright.workshop.amendments import UNAMENDED, Amendments

if TYPE_CHECKING:
    from hearthwright.design.parts import Design
    from hearthwright.model.build import Build


class Source(Protocol):
    def build(self, seed: int, amendments: Amendments = UNAMENDED) -> Build: ...


@dataclass(frozen=True)
class DesignSource:
    design: Design
    components: Mapping[str, Any] | None = None
    rules: Mapping[str, Any] | None = None

    def build(self, seed: int, amendments: Amendments = UNAMENDED) -> Build:
        from hearthwright.architecture.generate import generate

        design = amendments.applied(self.design)
        return generate(
            design,
            seed,
            components=self.components,
            reroll=amendments.reroll,
            game=amendments.game or DEFAULT_GAME,
        )


@dataclass(frozen=True)
class DesignFile:
    path: Path

    def build(self, seed: int, amendments: Amendments = UNAMENDED) -> Build:
        from hearthwright.design.document import load_design

        return DesignSource(load_design(self.path)).build(seed, amendments)


@dataclass(frozen=True)
class SchematicFile:
    path: Path

    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        """The same Build for every seed."""
        from hearthwright.formats.files import load

        if replace(amendments, game=None) != UNAMENDED:
            raise FileError(
                f"{self.path} is a schematic, and limits and rerolls apply to a design.",
                remedy="Build the design that it came from, which --freeze writes out.",
            )
        return load(self.path)
