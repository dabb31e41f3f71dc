"""The plot that the limits allow. It floats round the building until the attachments have their places."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from hearthwright.geometry.rect import Rect


@dataclass(eq=False)
class Lot:
    width: int
    depth: int
    rect: Rect
    """What it must hold so far; once it is staked out, the plot itself."""
    pinched: bool = False
    """Whether it has turned something away."""

    def around(self, rects: Iterable[Rect]) -> Rect:
        return reduce(Rect.union, rects, self.rect)

    def admits(self, *rects: Rect) -> bool:
        whole = self.around(rects)
        fits = whole.width <= self.width and whole.depth <= self.depth
        self.pinched |= not fits
        return fits
