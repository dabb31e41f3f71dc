"""What `assess` says about a Build."""

from dataclasses import asdict, dataclass
from typing import Any

from hearthwright.model.layout import Box


@dataclass(frozen=True, kw_only=True)
class Reason:
    """One part of the score, from 0 to 1. The weights of all the parts add up to 1."""

    name: str
    score: float
    weight: float
    advice: str
    """What would raise it."""


@dataclass(frozen=True, order=True)
class FoundFeature:
    kind: str
    box: Box
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class Assessment:
    score: float
    reasons: tuple[Reason, ...]
    """The one that costs the score most comes first."""
    features: tuple[FoundFeature, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
