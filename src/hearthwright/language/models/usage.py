"""What a request has spent on a model, and may spend."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Caps:
    tokens: int = 100_000
    dollars: float = 1.0
    reply_tokens: int = 16_000
    seconds: float = 300
    """For one answer, with its retries."""


@dataclass(frozen=True, kw_only=True)
class Usage:
    model: str
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    """An estimate. None where the model has no known price."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        answers = f"{self.requests} answer{'s' * (self.requests != 1)}"
        cost = "no known price" if self.cost_usd is None else f"about ${self.cost_usd:.4f}"
        return f"{answers}, {self.input_tokens:,} tokens in and {self.output_tokens:,} out, {cost}"
