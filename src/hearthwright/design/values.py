"""Values that leave a decision to the seed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from math import isfinite
from typing import Any

from hearthwright.model.errors import DesignError


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and isfinite(value)


@dataclass(frozen=True, init=False)
class Choice:
    """One of the options. Choices that share a `link` take the option at the same position."""

    options: tuple[Any, ...]
    weights: tuple[float, ...] | None
    link: str | None

    def __init__(
        self, *options: Any, weights: Iterable[float] | None = None, link: str | None = None
    ) -> None:
        if not options:
            raise DesignError("A Choice has no options.", remedy="Give at least one, as in Choice(7, 9).")
        shares = tuple(weights) if isinstance(weights, Iterable) else weights
        if shares is not None and not (
            isinstance(shares, tuple)
            and len(shares) == len(options)
            and all(_is_number(share) and share > 0 for share in shares)
        ):
            raise DesignError(
                f"A Choice of {len(options)} options has the weights {weights!r}.",
                remedy="Give one positive number for each option.",
            )
        if not isinstance(link, str | None):
            raise DesignError(f"A Choice has the link {link!r}.", remedy="Use a name, as in link='hand'.")
        object.__setattr__(self, "options", options)
        object.__setattr__(self, "weights", shares)
        object.__setattr__(self, "link", link)


@dataclass(frozen=True)
class Between:
    """A number from `low` to `high`, both included: whole numbers, or halves for a pitch."""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not (_is_number(self.low) and _is_number(self.high) and self.low <= self.high):
            raise DesignError(
                f"Between({self.low!r}, {self.high!r}) is not a range.",
                remedy="Give two numbers, the smaller first.",
            )


@dataclass(frozen=True)
class Maybe:
    """An item of a list that is there with this chance. Those that share a `link` come and go together."""

    value: Any
    _: KW_ONLY
    chance: float = 0.5
    link: str | None = None

    def __post_init__(self) -> None:
        if not (_is_number(self.chance) and 0 < self.chance < 1):
            raise DesignError(
                f"A Maybe has the chance {self.chance!r}.", remedy="Use a number between 0 and 1."
            )
        if not isinstance(self.link, str | None):
            raise DesignError(f"A Maybe has the link {self.link!r}.", remedy="Use a name, as in link='wing'.")


def possibilities(value: Any) -> list[Any]:
    """Everything that a value may turn out to be; for a Between, its two ends."""
    if isinstance(value, Choice):
        return [each for option in value.options for each in possibilities(option)]
    if isinstance(value, Maybe):
        return possibilities(value.value)
    return [value.low, value.high] if isinstance(value, Between) else [value]
