"""What a user asks of a design for one build, without editing it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hearthwright.design.parts import Design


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

    def applied(self, design: Design) -> Design:
        from hearthwright.design.limits import Limits

        own = design.limits or Limits()
        limits = Limits(
            plot=self.plot or own.plot,
            avoid=tuple(dict.fromkeys((*own.avoid, *self.avoid))),
            tier=own.tier if self.tier is None else self.tier,
            site=self.site and own.site,
            max_size=self.max_size or own.max_size,
            max_floor=self.max_floor or own.max_floor,
        )
        return design if limits == own else replace(design, limits=limits)


UNAMENDED = Amendments()
