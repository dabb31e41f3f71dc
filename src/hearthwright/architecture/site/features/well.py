"""A roofed well on a cobbled apron."""

from __future__ import annotations

from hearthwright.architecture.site.features.feature import SiteFeature, Sizes
from hearthwright.architecture.site.features.placement import Liking
from hearthwright.architecture.site.features.sketch import Sketch, square, through

_ACROSS = through(-1, 1)


def _gabled(s: Sketch) -> None:
    s.stack((-1, 1), 0, "stone stone.wall timber.fence")
    s.put(_ACROSS, 4, 0, "log-")
    s.stack(0, 0, "chain grindstone[face=ceiling,facing=south]", y=2)
    for us, material in (_ACROSS, "roof"), ((-2, 2), "trim"):
        s.put(us, 4, -1, f"{material}.stairs")
        s.put(us, 4, 1, f"{material}.stairs^")
    s.put((-2, 2), 4, 0, "log-")
    s.put(through(-2, 2), 5, 0, "trim.slab")
    s.put(2, 3, 0, "hanging")


def _hipped(s: Sketch) -> None:
    s.stack((-1, 1), (-1, 1), "stone stone.wall timber.fence")
    s.ring(square(1), 4, "roof.stairs")
    s.ring(square(2), 3, "timber.shelf", corners=False)
    s.stack(0, 0, "hanging roof trim.slab", y=3)


def _arched(s: Sketch) -> None:
    s.stack((-1, 1), 0, "stone post post")
    s.put(_ACROSS, 4, 0, "roof")
    s.put(_ACROSS, 4, (-1, 1), "roof.slab")
    s.put(_ACROSS, 5, 0, "trim.slab")
    s.put((-2, 2), 4, _ACROSS, "trim.slab")
    s.put((-2, 2), 4, 0, "trim")
    s.stack(0, 0, "chain wood.gate", y=2)
    s.put(-2, 3, 0, "hanging")
    s.put(2, 3, 0, "lever[face=wall,facing=east]")


class Well(SiteFeature):
    widths = depths = Sizes(3, 3, (3,))
    liking = Liking(bearing=0.25, faces="front", wayside=0.1)

    def draw(self, s: Sketch) -> None:
        s.ring(square(2), 0, "cobblestone", corners=False)
        for u, _, w in list(s.blocks):
            s.put(u, 0, w, ("cobbles", "stone", "flags", "coarse_dirt"))
        s.put(_ACROSS, (-1, 0), _ACROSS, "stone")
        s.put(0, (0, 1), 0, "water")
        s.ring(square(1), 1, "stone.stairs")
        s.rng.choice((_gabled, _gabled, _hipped, _arched))(s)
        s.put(2, 1, -1, s.rng.choice(("trough", "crate")))
        s.put(-2, 1, -1, "leaves")
        s.put(0, 0, 2, "cobbles")
        s.door = 0, 1, 2
        s.vital.append("water")
