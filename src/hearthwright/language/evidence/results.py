"""What an audit says."""

from dataclasses import dataclass
from typing import Any

from hearthwright.blueprint.quality import OUTCOMES, Grade
from hearthwright.model.layout import Box


@dataclass(frozen=True)
class Request:
    """One thing that was asked for. An exclusion is found when it is honoured."""

    name: str
    found: bool | None
    """None for what blocks cannot show, such as a style."""
    where: Box | None = None
    """Of the thing, or of what breaks an exclusion."""
    detail: str = ""
    """What was measured."""

    @property
    def outcome(self) -> str:
        return OUTCOMES[self.found]

    def to_dict(self) -> dict[str, Any]:
        where = self.where and [list(corner) for corner in self.where]
        return {"name": self.name, "outcome": self.outcome, "where": where, "detail": self.detail}


@dataclass(frozen=True, kw_only=True)
class Audit(Grade):
    requests: tuple[Request, ...]

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "requests": [request.to_dict() for request in self.requests]}
