"""A building without a site, and how it is set into the land."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, takewhile

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import BED, named
from hearthwright.blocks.sides import SIDES, Cell, Column, Side, ahead, beside, turned
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Heights, Mask, cells_of, grown
from hearthwright.geometry.rect import Rect
from hearthwright.model.boxes import slices_of
from hearthwright.model.build import Build
from hearthwright.model.layout import BuildingRecord, Layout
from hearthwright.settlement.country import Country

_HEAD_HEIGHT = 3
_OF_THE_HOUSE_ALONE = ("plot", "absent")
"""Requirements that count every block in the box, which the settlement's own land would fail."""


@dataclass(frozen=True, eq=False)
class House:
    """Masks are [x, z] and `size` wide: the Build with one column more on every side."""

    build: Build

    @property
    def layout(self) -> Layout:
        assert self.build.layout is not None
        return self.build.layout

    @property
    def size(self) -> Column:
        return self.build.size[0] + 2, self.build.size[2] + 2

    @property
    def grade(self) -> int:
        """The layer of the Build that is the top block of the ground."""
        return self.build.anchor[1] - 1

    @property
    def height(self) -> int:
        """Layers above the ground."""
        return self.build.size[1] - 1 - self.grade

    @property
    def facing(self) -> Side:
        return next(door.facing for door in self.layout.doors if door.kind == "entrance")

    @property
    def foot(self) -> Column:
        """The ground at the foot of the steps."""
        x, _, z = self.layout.approach[0]
        return x + 1, z + 1

    @cached_property
    def _way_out(self) -> tuple[Side, list[Column]]:
        """The shortest straight walk from the foot to the pad's edge; on a tie, the way the door faces."""
        (width, depth), walks = self.size, list[tuple[bool, int, int, Side, list[Column]]]()
        for side in (turned(self.facing, quarters) for quarters in (0, 1, -1, 2)):
            line = (ahead(self.foot, side, step) for step in count())
            walk = list(
                takewhile(lambda at: 0 <= at[0] < width and 0 <= at[1] < depth and self.pad[at], line)
            )
            walks.append((any(self.standing[at] for at in walk[1:]), len(walk), len(walks), side, walk))
        *_, side, walk = min(walks)
        return side, walk

    @property
    def out(self) -> Side:
        """The way a player leaves the pad."""
        return self._way_out[0]

    @property
    def forecourt(self) -> list[Column]:
        """From `foot` to `landing`."""
        return self._way_out[1]

    @property
    def landing(self) -> Column:
        return self.forecourt[-1]

    @cached_property
    def skyline(self) -> Heights:
        """How high each column is built above the ground."""
        above = self.build.grid[:, self.grade + 1 :] != self._air
        return np.pad((above * np.arange(1, above.shape[1] + 1)[:, None]).max(axis=1), 1)

    @cached_property
    def standing(self) -> Mask:
        """The columns in which something is built below a player's head."""
        low = self.build.grid[:, : self.grade + 1 + _HEAD_HEIGHT] != self._air
        return np.pad(low.any(axis=1), 1)

    @cached_property
    def pad(self) -> Mask:
        """The columns that must be level: all that is built over, and a way round the walls."""
        pad = grown(self.standing) | (self.skyline > 0)
        pad[self.foot] = True
        return np.asarray(ndimage.binary_fill_holes(pad))

    @property
    def _air(self) -> int:
        return next(number for number, state in enumerate(self.build.palette) if state.name == "air")

    def turned_to(self, side: Side) -> House:
        """With its entrance towards a side."""
        quarters = (SIDES.index(side) - SIDES.index(self.facing)) % 4
        return House(self.build.rotated(90 * quarters)) if quarters else self


@dataclass(frozen=True, eq=False)
class Plot:
    """Where a house goes. `corner` is the lowest column of its masks, and `level` the y of its ground."""

    name: str
    house: House
    corner: Column
    level: int

    @property
    def rect(self) -> Rect:
        (x, z), (width, depth) = self.corner, self.house.size
        return Rect(x, z, x + width - 1, z + depth - 1)

    @property
    def origin(self) -> Cell:
        """Where the Build's lowest corner goes."""
        return self.corner[0] + 1, self.level - self.house.grade, self.corner[1] + 1

    @property
    def landing(self) -> Cell:
        """A player's place on the edge of the pad, where a lane should arrive."""
        x, z = self.house.landing
        return self.corner[0] + x, self.level + 1, self.corner[1] + z

    @property
    def beds(self) -> list[Cell]:
        heads = self.house.build.map(lambda state: named(state, BED) and state.get("part") == "head")
        dx, dy, dz = self.origin
        return [(x + dx, y + dy, z + dz) for x, y, z in cells_of(heads)]

    def mask(self, area: Column, own: Mask | None = None) -> Mask:
        """The house's pad, or another of its masks, over the whole land."""
        whole = np.zeros(area, bool)
        whole[self.rect.slices] = self.house.pad if own is None else own
        return whole


def erect(country: Country, plot: Plot) -> BuildingRecord:
    """Copies the house on to a pad that is level already, and claims the room that its checks need."""
    house, canvas, build = plot.house, country.canvas, plot.house.build
    box = tuple(slice(low, low + size) for low, size in zip(plot.origin, build.size, strict=True))
    assert build.untouched is not None
    own = ~build.untouched & house.pad[1:-1, None, 1:-1]
    numbers = np.array([canvas.number(state) for state in build.palette], np.uint16)
    canvas.grid[box][own] = numbers[build.grid[own]]
    canvas.tags[box][own] = 0
    canvas.claims[box][own & (house.skyline > 0)[1:-1, None, 1:-1]] |= Claim.RESERVED.value
    country.taken[plot.rect.slices] |= house.pad
    forecourt = [(plot.corner[0] + x, plot.level + 1, plot.corner[1] + z) for x, z in house.forecourt]
    for place in forecourt:
        canvas.put(beside(place, "down"), block("packed_mud"))

    kept = tuple(each for each in house.layout.requirements if each.kind not in _OF_THE_HOUSE_ALONE)
    layout = replace(house.layout, requirements=kept, on_world_ground=False).translated(plot.origin)
    for room in layout.rooms:
        inside = slices_of(room.box)
        canvas.claims[inside] |= Claim.ROOM.value
    for window in layout.windows:
        canvas.claim((beside(cell, window.facing) for cell in window.cells), Claim.VIEW)
    for part in layout.components:
        canvas.claim(part.clear, Claim.RESERVED)
    way_in = (*forecourt, *layout.approach)
    canvas.claim((beside(place, "up", up) for place in way_in for up in range(3)), Claim.ROUTE)
    rect, low = plot.rect, plot.origin[1]
    corners = (rect.x0, low, rect.z0), (rect.x1, low + build.size[1] - 1, rect.z1)
    return BuildingRecord(name=plot.name, box=corners, layout=layout)
