"""What the reader makes of a request."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from hearthwright.language.brief import Brief
from hearthwright.model.errors import RequestError

Kind: TypeAlias = Literal[
    "house", "village", "city", "landmark", "machine", "monument", "garden", "transit", "terrain"
]

_CALLED: dict[Kind, str] = {
    "village": "a settlement other than a village or a town",
    "city": "a city or district",
    "landmark": "a landmark or a structure of its own kind",
    "machine": "a working machine",
    "monument": "a monument, vehicle or other object",
    "garden": "an outdoor space other than a formal garden or a maze",
    "transit": "a way other than a road or a railway",
    "terrain": "terrain other than plains, hills, mountains, a canyon or a volcano",
}


@dataclass(frozen=True)
class Reading:
    text: str
    """As it was typed."""
    kind: Kind
    brief: Brief
    """Its `model_fields_set` holds only what was said."""
    understood: tuple[tuple[str, str], ...] = ()
    """Words, each with what they were taken to mean."""
    unused: tuple[str, ...] = ()
    """Words that had no effect, filler aside. Those of `lacking` and `unknown_blocks` are not repeated."""
    lacking: tuple[str, ...] = ()
    """Wishes that were recognised, and that the library cannot grant."""
    unknown_blocks: tuple[str, ...] = ()
    """Words given as materials that name no block to build with."""
    subject: str = ""
    """The words that name the thing to build."""

    @property
    def buildable(self) -> bool:
        return self.kind == "house"

    @property
    def for_blueprint(self) -> bool:
        """Whether the library cannot build it but a model's blueprint could try."""
        return self.kind in ("landmark", "monument")

    def refusal(self) -> RequestError:
        """The error for a request that is not `buildable`."""
        instead = 'a building, such as "stone cottage with a garden"'
        return RequestError(
            f"{self.subject!r} asks for {_CALLED[self.kind]}, which the library cannot build from words.",
            remedy=f"Give --model to have a model try it as a blueprint, or ask for {instead}."
            if self.for_blueprint
            else f"Ask for {instead}.",
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "kind": self.kind,
            "brief": self.brief.model_dump(mode="json", exclude_unset=True),
            "understood": [{"words": words, "meaning": meaning} for words, meaning in self.understood],
            "unused": list(self.unused),
            "lacking": list(self.lacking),
            "unknown_blocks": list(self.unknown_blocks),
        }
