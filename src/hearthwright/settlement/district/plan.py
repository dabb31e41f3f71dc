"""A town as it is drawn before anything is built."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Heights, Mask, grown, outline_mask, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.measures import distance_to


class Way(IntEnum):
    """Where two overlap, the greater is paved."""

    ALLEY = 1
    STREET = 2
    QUAY = 3
    AVENUE = 4
    BRIDGE = 5


REACH = {Way.ALLEY: 1.2, Way.STREET: 2.3, Way.QUAY: 2.3, Way.AVENUE: 4.3}
"""From the middle to the edge, so they are 3, 5, 5 and 9 wide."""


@dataclass(frozen=True)
class Square:
    kind: str
    """`market`, `square` or `green`."""
    rect: Rect
    level: int
    """The y of its floor."""

    @property
    def island(self) -> Rect:
        """The middle, which the streets go round."""
        return self.rect.grown(-4 if self.kind == "market" else -3)


@dataclass(eq=False, kw_only=True)
class TownPlan:
    room: Mask
    """The dry columns that may be built on."""
    river: Mask
    """Water that is large enough for quays."""
    levels: Heights
    """Of the paving, were it everywhere, in half blocks. Neighbours differ by at most one."""
    squares: list[Square]
    """The market comes first."""
    lines: Heights
    """The `Way` of each column that is the middle of one, and 0 elsewhere. They join side to side."""
    bridges: list[list[Column]] = field(default_factory=list)

    @property
    def area(self) -> Column:
        return self.room.shape[0], self.room.shape[1]

    @property
    def floors(self) -> Heights:
        """The y of the block that would be walked on."""
        return (self.levels - 1) // 2

    @property
    def centre(self) -> Column:
        return self.squares[0].rect.center

    @property
    def root(self) -> Column:
        """On the market's own ring of street."""
        return self.centre[0], self.squares[0].island.z1 + 1

    @property
    def open_places(self) -> Mask:
        return np.asarray(np.logical_or.reduce([outline_mask(self.area, it.rect) for it in self.squares]))

    def reachable(self, columns: Mask) -> Mask:
        """Those that join the market, side to side or over a bridge."""
        pieces = ndimage.label(columns | (self.lines == Way.BRIDGE))[0]
        return np.asarray(columns & (pieces == pieces[self.root]))

    def middles_nearest(self, columns: list[Column]) -> list[Column]:
        """For each column, the nearest middle of each kind of way that paves it."""
        found = []
        for way, reach in REACH.items():
            if (self.lines == way).any():
                off, (x, z) = ndimage.distance_transform_edt(self.lines != way, return_indices=True)
                found += [(int(x[at]), int(z[at])) for at in columns if off[at] <= reach + 2]
        return found

    def ways(self) -> Heights:
        """The `Way` that paves each column of dry land."""
        ways = np.zeros(self.area, int)
        for way, reach in REACH.items():
            ways[distance_to(self.lines == way) <= reach] = way
        # A quay reaches the water, however the bank wavers.
        waterfront = shrunk(grown((ways == Way.QUAY) | self.river, 2), 2) & grown(ways == Way.QUAY, 2)
        ways[waterfront & (ways == 0)] = Way.QUAY
        ways[(self.lines == Way.BRIDGE) & (ways == 0)] = Way.QUAY
        return ways * self.room
