"""What a Build can come from. Imports wait until they are needed, so that a bad design is refused at once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from hearthwright.design.parts import Design
    from hearthwright.model.build import Build


class Source(Protocol):
    def build(self, seed: int) -> Build: ...


@dataclass(frozen=True)
class DesignSource:
    design: Design
    components: Mapping[str, Any] | None = None

    def build(self, seed: int) -> Build:
        from hearthwright.architecture.generate import generate

        return generate(self.design, seed, components=self.components)


@dataclass(frozen=True)
class DesignFile:
    path: Path

    def build(self, seed: int) -> Build:
        from hearthwright.design.document import load_design

        return DesignSource(load_design(self.path)).build(seed)


@dataclass(frozen=True)
class SchematicFile:
    path: Path

    def build(self, seed: int = 0) -> Build:
        """The same Build for every seed."""
        from hearthwright.formats.files import load

        return load(self.path)
