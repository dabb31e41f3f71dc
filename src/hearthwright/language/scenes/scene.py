"""What words ask of a composition."""

from dataclasses import dataclass, field
from typing import Any

from hearthwright.language.brief import Brief


@dataclass
class Scene:
    kind: str
    """As in a document."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Of the composition, as plain data. None leaves one to the library."""
    look: Brief | None = None
    """What all its buildings share."""
    buildings: tuple[Brief, ...] = ()
    """Those that are composed for it, in place of its own."""
    plain: bool = False
    """Nothing is said of their shape or style, so the library's own buildings will do."""
    wishes: list[str] = field(default_factory=list)
    """What its blocks should show."""
    remarks: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
