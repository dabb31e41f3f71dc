"""How a request in words was understood and answered."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hearthwright.blueprint.quality import Grade
    from hearthwright.language.models.advisor import Critique
    from hearthwright.language.models.usage import Usage
    from hearthwright.language.reading import Reading


@dataclass(frozen=True, kw_only=True)
class Account:
    reading: Reading
    grade: Grade
    remarks: tuple[str, ...] = ()
    """Where a wish was met only roughly."""
    unchecked: str | None = None
    """What no check can tell of a model's blueprint: its function, or its likeness."""
    usage: Usage | None = None
    critique: Critique | None = None

    def to_dict(self) -> dict[str, Any]:
        return self.reading.to_dict() | {
            "remarks": list(self.remarks),
            "unchecked": self.unchecked,
            "usage": self.usage and self.usage.to_dict(),
            "critique": self.critique and self.critique.to_dict(),
        }

    def sentences(self) -> list[str]:
        """All but the grade."""
        told = [*reading_sentences(self.reading), *self.remarks, *filter(None, [self.unchecked])]
        told += [f"Critique: {self.critique}"] if self.critique else []
        return told + ([f"Model: {self.usage}"] if self.usage else [])


def reading_sentences(reading: Reading) -> list[str]:
    told = {
        "Understood": "; ".join(_glossed(*pair) for pair in dict.fromkeys(reading.understood)),
        "Not used": ", ".join(reading.unused),
        "Left out, as the library cannot build it": ", ".join(reading.lacking),
        "Left out, as no such block can be built with": ", ".join(reading.unknown_blocks),
    }
    return [f"{heading}: {words}" for heading, words in told.items() if words]


def _glossed(words: str, meaning: str) -> str:
    same = words.lower()
    return words if meaning == same else f"{words} ({meaning.removesuffix(f': {same}')})"
