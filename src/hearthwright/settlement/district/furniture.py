"""Lamps and trees along the streets. Each rank has its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.features.sketch import Sketch, square, through
from hearthwright.architecture.site.lamps import Lamp, gallows, standard
from hearthwright.blocks.sides import Column, Side
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, grown, mask_of, shrunk
from hearthwright.settlement.district.frontage import Lot
from hearthwright.settlement.district.plan import TownPlan, Way
from hearthwright.settlement.district.streets import spaced
from hearthwright.settlement.works.worksite import Worksite

_LEAST_CROWN = 0.8


def twin_lamp(s: Sketch) -> None:
    s.stack(0, 0, "stone.wall stone.wall timber.fence timber.fence timber.fence wood.lid")
    s.stack((-1, 1), 0, "hanging timber.fence", y=4)


def street_tree(s: Sketch, leaves: Sequence[str]) -> None:
    """Clipped narrow, so that it fits between the kerb and the eaves."""
    top = s.rng.choice((7, 8))
    s.put(through(-1, 1), through(5, top - 1), through(-1, 1), leaves)
    for y in 4, top:
        s.ring(square(1), y, leaves[0], corners=False)
    for u, w in (-2, 0), (2, 0), (0, -2), (0, 2):
        s.put(u, through(5, top - 2), w, leaves)
    s.put(0, (top, top + s.rng.randrange(2)), 0, leaves[0])
    s.put(0, through(1, top - 1), 0, "oak_log")


def _drawn(lamp: Lamp) -> Callable[[Sketch], None]:
    return lambda s: s.blocks.update(Frame((0, 1, 0), "south").blocks(lamp(s.palette)))


class _Kerbside:
    def __init__(self, site: Worksite, plan: TownPlan, lots: Sequence[Lot]) -> None:
        self.site = site
        self.off, self._nearest = ndimage.distance_transform_edt(plan.lines == 0, return_indices=True)
        self.way = plan.lines[tuple(self._nearest)]
        doors = grown(mask_of(plan.area, (column for lot in lots for column in lot.path)))
        level = site.lanes.mask & (site.lanes.levels % 2 == 0) & ~grown(site.lanes.decks, 3)
        self.free = level & ~doors & ~plan.open_places & ~grown(plan.river)

    def set_up(self, where: Mask, apart: int, draw: Callable[[Sketch], None]) -> None:
        """Leaves that meet a house are left out. Anything else stands whole or not at all."""
        canvas, left = self.site.country.canvas, where & self.free
        for _ in range(3):
            for x, z in spaced(left, apart):
                draw(sketch := self.site.sketch("street"))
                blocks = Frame((x, self.site.lanes.place((x, z))[1] - 1, z), self._towards((x, z))).blocks(
                    sketch.blocks
                )
                fitting = {
                    at: it
                    for at, it in blocks.items()
                    if canvas.free(at, Claim.ROUTE) or "leaves" not in it.name
                }
                left[x, z] = False
                if len(fitting) >= _LEAST_CROWN * len(blocks) and canvas.add_all(
                    fitting, despite=Claim.ROUTE
                ):
                    left[max(x - apart + 1, 0) : x + apart, max(z - apart + 1, 0) : z + apart] = False
                    self.free[max(x - 2, 0) : x + 3, max(z - 2, 0) : z + 3] = False

    def _towards(self, column: Column) -> Side:
        east, south = self._nearest[:, column[0], column[1]] - np.array(column)
        if abs(east) > abs(south):
            return "east" if east > 0 else "west"
        return "south" if south > 0 else "north"


def furnish_streets(site: Worksite, plan: TownPlan, lots: Sequence[Lot]) -> None:
    kerbside = _Kerbside(site, plan, lots)
    off, way, edge = kerbside.off, kerbside.way, ~shrunk(site.lanes.mask, corners=False)
    leaves = site.random("street trees").choice((("leaves", "leaves", "blossom"), ("hedge", "leaves")))
    avenue = (way == Way.AVENUE) & (off >= 2.9) & (off < 3.7)
    inland = (way == Way.QUAY) & (off >= 1.9) & (off < 2.3) & grown(plan.river, 2)

    kerbside.set_up(avenue, 15, twin_lamp)
    kerbside.set_up(avenue, 6, lambda s: street_tree(s, leaves))
    kerbside.set_up(inland, 13, lambda s: street_tree(s, leaves))
    kerbside.set_up((way == Way.STREET) & (off >= 1.9) & (off < 3.1), 12, _drawn(gallows))
    kerbside.set_up((way == Way.ALLEY) & (off >= 1) & edge, 15, _drawn(standard))
