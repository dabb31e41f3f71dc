"""Pleasure gardens: beds, hedges and a bench."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.plan import Plan
from hearthwright.architecture.site.features.feature import SiteFeature, Sizes
from hearthwright.architecture.site.features.placement import Liking
from hearthwright.architecture.site.features.sketch import Sketch, through
from hearthwright.geometry.rect import Rect

# Three low flowers and a tall one.
_SCHEMES = (
    ("red_tulip", "oxeye_daisy", "cornflower", "rose_bush"),
    ("allium", "white_tulip", "pink_tulip", "lilac"),
    ("poppy", "dandelion", "orange_tulip", "peony"),
)
_MODEST = {"width": Sizes(7, 7, (7,)), "depth": Sizes(5, 6, (5, 6))}
"""For a garden that the design did not ask for."""
_WALK = ("packed_mud", "packed_mud", "mud_bricks")
_BLOOMING = ("blossom", "blossom", "leaves")


def _bench(s: Sketch, middle: int) -> None:
    s.put(through(middle - 1, middle + 1), 0, (1, 2), _WALK)
    s.layer(middle - 1, 1, 1, "wood.stairs< wood.stairs^ wood.stairs>")


def _beds(s: Sketch) -> None:
    """A drift of one flower in each quarter, with tall ones at the back."""
    *low, tall = s.rng.choice(_SCHEMES)
    for u, w in product(through(1, s.width - 2), through(1, s.depth - 2)):
        if (u, 0, w) not in s.blocks:
            s.plant(u, w, tall if w == 1 else low[((u > s.width // 2) + 2 * (w > s.depth // 2)) % 3])


def _parterre(s: Sketch, middle: int) -> None:
    """Hedged all round and entered under a flowering arch."""
    east, front = s.width - 1, s.depth - 1
    s.ring(Rect(0, 0, east, front), 1, "spruce_leaves[persistent=true]")
    s.stack((0, east), (0, front), "stone stone.slab")
    s.put((0, east), 2, front, "lantern")
    s.put(through(middle - 1, middle + 1), 2, 0, _BLOOMING)
    s.stack((middle - 1, middle + 1), front, "wood.fence wood.fence blossom")
    s.stack(middle, front, "wood.shelf blossom", y=3)
    if s.depth > 7:
        s.put(through(1, east - 1), 0, s.depth // 2, _WALK)


def _arbour(s: Sketch, middle: int) -> None:
    """Fenced, with the bench under an overgrown trellis."""
    east, front = s.width - 1, s.depth - 1
    s.put(through(0, east), 1, 0, "hedge")
    s.put((0, east), 1, through(1, front), "wood.fence")
    s.put([u for u in range(s.width) if abs(u - middle) > 1], 1, front, "wood.fence")
    s.stack((0, east), front, "log lantern")
    s.stack((middle - 2, middle + 2), (0, 2), "log wood.fence wood.fence")
    s.put(through(middle - 2, middle + 2), 4, (0, 2), "wood.slab")
    s.put(through(middle - 2, middle + 2), 4, 1, "wood.lid")
    s.put(middle - 2, (2, 3, 4), 1, _BLOOMING)
    s.put((middle - 2, middle - 1), 4, (0, 1), _BLOOMING)
    s.put(middle + 2, 4, 1, "blossom")
    s.put(middle, 3, 0, "hanging")


def _walled(s: Sketch, middle: int) -> None:
    """A low wall in front and clipped shrubs at the back corners."""
    east, front = s.width - 1, s.depth - 1
    s.ring(Rect(0, 0, east, front), 1, "stone.slab")
    s.put(through(0, east), 1, 0, "leaves")
    s.put((0, east), 1, range(s.depth // 2), _BLOOMING)
    s.stack((0, east), 0, "stone wood.fence leaves leaves")
    s.stack((middle - 1, middle + 1), front, "stone.wall lantern")
    s.stack((0, east), front, "stone blossom")


class Garden(SiteFeature):
    widths, depths = Sizes(5, 21, (7, 9, 9)), Sizes(5, 21, (7, 8))
    liking = Liking(bearing=0.36)

    def size(self, plan: Plan, field: str, sizes: Sizes) -> int:
        return super().size(plan, field, sizes if self.invited else _MODEST[field])

    def draw(self, s: Sketch) -> None:
        middle, front = s.width // 2, s.depth - 1
        s.put(middle, 0, through(2, front), _WALK)
        s.rng.choice((_parterre, _arbour, _walled))(s, middle)
        s.blocks.pop((middle, 1, front), None)
        _bench(s, middle)
        _beds(s)
        s.door = middle, 1, front
        s.access.append((middle, 1, 2))
