"""A small tapered windmill. It is solid, so that nothing spawns in it."""

from __future__ import annotations

from itertools import product
from math import hypot

from hearthwright.architecture.plan import Plan
from hearthwright.architecture.planning.roofs import skyline
from hearthwright.architecture.site.features.feature import SiteFeature, Sizes
from hearthwright.architecture.site.features.placement import Liking
from hearthwright.architecture.site.features.sketch import Sketch, square, through

_SAIL_PLANE = 3
_LATTICE = "birch_trapdoor[facing=south,open=true]"
_CORE = through(-1, 1)


class Windmill(SiteFeature):
    widths = depths = Sizes(5, 5, (5,))
    liking = Liking(bearing=0.47, faces="front", standoff=11, gap=3)

    def read(self, plan: Plan) -> None:
        super().read(plan)
        self.height = min(max(int(skyline(plan).max()) - plan.grade - 1, 9), 12)

    def draw(self, s: Sketch) -> None:
        radius = 4 if self.height > 10 else 3  # either way, the tips pass over a player's head
        hub = self.height - radius
        _tower(s, hub - 1)
        s.rng.choice((_gabled_cap, _pointed_cap))(s, hub)
        sails(s, hub, radius)
        s.put(0, 0, (2, 3, 4), "cobblestone")
        s.put((-1, 1), 0, 3, "coarse_dirt")
        s.stack(3, 1, "hay_block hay_block-")
        s.put(3, 1, 2, "hay_block|")
        s.stack(-3, 2, "crate lantern")
        s.door = 0, 1, 4


def _tower(s: Sketch, top: int) -> None:
    """A buttressed stone foot five wide, a timber waist, and a head three wide."""
    waist = 4 if top > 6 else 3
    s.put(_CORE, through(1, top), _CORE, "wood")
    for y in through(1, waist):
        s.ring(square(2), y, "stone" if y < 3 else "peeled", corners=False)
    s.stack((-2, 2), (-2, 2), "stone stone.wall")
    s.ring(square(2), waist + 1, "roof.stairs", corners=False)
    s.put((-1, 1), through(waist + 1, top), (-1, 1), "post")
    s.put((-1, 1), 1, -3, "stone.stairs")
    s.put(-3, 1, (-1, 1), "stone.stairs>")
    s.put(3, 1, -1, "stone.stairs<")
    for u, w, mark in (1, 0, ">"), (-1, 0, "<"), (0, -1, "^"):
        if top > waist + 2:
            s.put(2 * u, top - 1, 2 * w, f"timber.panel{mark}")
        s.put(2 * u, waist - 1, 2 * w, "timber.fence")
    s.put(0, (1, 2), 2, "paint.panel")
    s.put(0, 3, 2, "stone.corbel^")


def _gabled_cap(s: Sketch, y: int) -> None:
    s.put(0, y, _CORE, "roof")
    for ws, material in (_CORE, "roof"), ((-2, 2), "trim"):
        s.put(-1, y, ws, f"{material}.stairs>")
        s.put(1, y, ws, f"{material}.stairs<")
    s.put((-2, 2), y - 1, through(-2, 2), "trim.top")
    s.put(0, y, (-2, 2), "trim")
    s.put(0, y + 1, through(-2, 2), "trim.slab")
    s.put(0, y - 1, -2, "hanging")


def _pointed_cap(s: Sketch, y: int) -> None:
    s.put(_CORE, y, _CORE, "roof")
    s.ring(square(2), y, "trim.slab", corners=False)
    s.ring(square(1), y + 1, "roof.stairs")
    s.stack(0, 0, "roof roof", y=y + 1)
    s.put((-2, 2), y - 1, 1, "hanging")


def sails(s: Sketch, hub: int, radius: int) -> None:
    """Each is the same on both sides of its arm: sails set to one side would make a hooked cross."""
    sail = {(0, up): "timber.fence" for up in through(1, radius)}
    sail |= {(across, up): _LATTICE for across in (-1, 1) for up in through(2, radius)}
    s.put(0, hub, (2, _SAIL_PLANE), "log|")
    for (u, y), word in sail.items():
        for across, up in (u, y), (y, -u), (-u, -y), (-y, u):
            s.put(across, hub + up, _SAIL_PLANE, word)
    for u, y in product(through(-radius, radius), repeat=2):
        if hypot(u, y) < radius + 0.5 and (u, hub + y, _SAIL_PLANE) not in s.blocks:
            s.clear.append((u, hub + y, _SAIL_PLANE))
    s.vital.append(s.state(_LATTICE, hub).name)
