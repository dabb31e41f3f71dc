"""What a user asks of a design for one build, without editing it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from hearthwright.model.errors import HearthwrightError

if TYPE_CHECKING:
    from hearthwright.design.limits import Limits
    from hearthwright.design.parts import Design
    from hearthwright.model.ground import Ground


@dataclass(frozen=True, kw_only=True)
class Amendments:
    """Limits on top of the design's own, and paths to draw again. Sizes replace what it has."""

    plot: tuple[int, int] | None = None
    avoid: tuple[str, ...] = ()
    tier: str | None = None
    site: bool = True
    max_size: tuple[int, int, int] | None = None
    max_floor: int | None = None
    reroll: tuple[str, ...] = ()
    game: str | None = None
    """The Java version that the materials bind to."""
    ground: Ground | None = None
    parallel: bool = field(default=False, compare=False)
    """Whether processes may be started for a settlement's houses. It changes no block."""

    def refuse_for(self, what: str) -> None:
        """For what has no limits of its own, and no parts to draw again."""
        flags = {
            "--plot": self.plot,
            "--avoid": self.avoid,
            "--tier": self.tier,
            "--no-site": not self.site,
            "--max-size": self.max_size,
            "--max-floor": self.max_floor,
            "--reroll": self.reroll,
        }
        if given := [flag for flag, value in flags.items() if value]:
            raise HearthwrightError(
                f"{given[0]} is for one house, not for a {what}.",
                remedy=f"Leave it out, and state the size and the materials in the {what} itself.",
            )

    def limits(self, own: Limits | None = None) -> Limits:
        from hearthwright.design.limits import Limits

        own = own or Limits()
        return Limits(
            plot=self.plot or own.plot,
            avoid=tuple(dict.fromkeys((*own.avoid, *self.avoid))),
            tier=own.tier if self.tier is None else self.tier,
            site=self.site and own.site,
            max_size=self.max_size or own.max_size,
            max_floor=self.max_floor or own.max_floor,
        )

    def applied(self, design: Design) -> Design:
        limits = self.limits(design.limits)
        return design if limits == UNAMENDED.limits(design.limits) else replace(design, limits=limits)


UNAMENDED = Amendments()
