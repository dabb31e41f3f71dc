"""Pools and ponds."""

from __future__ import annotations

from itertools import product
from math import atan2, cos, hypot, tau

from hearthwright.architecture.site.features.feature import SiteFeature, Sizes
from hearthwright.architecture.site.features.placement import Liking
from hearthwright.architecture.site.features.sketch import Sketch, through
from hearthwright.blocks.sides import SIDES, Column, ahead
from hearthwright.geometry.rect import Rect


def _parasol(s: Sketch) -> None:
    u = s.width
    s.stack(u, -3, "wood.fence wood.fence wood.fence white_wool")
    for du, dw in product((-1, 0, 1), repeat=2):
        if du or dw:
            s.stack(u + du, dw - 3, f"wood.shelf {'white_carpet' if du and dw else 'cloth.carpet'}", y=3)
    s.stack(-1, -4, "decorated_pot leaves")


def _shade(s: Sketch) -> None:
    s.stack((-1, s.width), (-4, -2), "stone.wall wood.fence wood.fence")
    s.put(through(-1, s.width), 4, (-4, -2), "wood.slab")
    s.put(range(-1, s.width + 1, 2), 4, -3, "wood.slab")
    s.put((-1, 0), 4, (-4, -3), ("blossom", "leaves"))
    s.put(s.width, 4, -3, "blossom")


def _screen(s: Sketch) -> None:
    s.put(through(-1, s.width), 0, -5, "grass_block")
    s.put(through(-1, s.width), 1, -5, ("leaves", "blossom"))
    s.stack((-1, s.width), -5, "stone leaves leaves")


class Pool(SiteFeature):
    """`width` and `depth` are of the water. The loungers lie behind it."""

    widths, depths = Sizes(3, 20, (6,)), Sizes(2, 20, (4,))
    liking = Liking(bearing=0.3, faces="front")

    def draw(self, s: Sketch) -> None:
        us, ws, rim = range(s.width), range(s.depth), Rect(-1, -1, s.width, s.depth)
        s.put(through(-1, s.width), 0, through(-4, -2), "stone")
        s.put(through(-1, s.width), -1, through(-1, s.depth), "prismarine_bricks")
        s.ring(rim, 0, "smooth_quartz")
        s.put(us, 0, ws, "water")
        s.put(sorted({1, s.width - 2}), -1, s.depth // 2, "sea_lantern")
        s.put(0, 0, ws[-2:], "smooth_quartz_stairs[waterlogged=true]<")
        for u in range(0, s.width - 1, 2):
            s.layer(u, 1, -4, "smooth_quartz_stairs^", "paint.slab")
        s.stack(1, -4, "lantern")
        s.stack((-1, s.width), s.depth, "decorated_pot blossom")
        s.rng.choice((_parasol, _shade, _screen))(s)
        s.door = s.width // 2, 1, s.depth
        s.access.append((1, 1, -2))
        s.vital.append("water")


class Pond(SiteFeature):
    """`width` and `depth` are of the water, at its widest."""

    widths, depths = Sizes(4, 24, (7, 8, 9)), Sizes(4, 24, (5, 6))
    liking = Liking(bearing=0.35, faces="front", gap=1)

    def draw(self, s: Sketch) -> None:
        s.wild = True
        s.water = _basin(s)
        bank = sorted({ahead(column, side) for column in s.water for side in SIDES} - s.water.keys())

        def stretch(u: float, w: float, count: int) -> list[Column]:
            """Takes the length of bank nearest a point."""
            near = sorted(bank, key=lambda column: hypot(column[0] - u, column[1] - w))[:count]
            bank[:] = [column for column in bank if column not in near]
            return near

        for rank, (u, w) in enumerate(stretch(s.width - 1, -1, 4)):
            pile = ("mossy_cobblestone andesite lantern", "stone.slab", "mossy_cobblestone moss_carpet")
            s.stack(u, w, f"mossy_cobblestone {pile[rank] if rank < 3 else 'mossy_cobblestone_slab'}", y=0)
        for rank, (u, w) in enumerate(stretch(0, 0, 2 + s.width // 4)):
            s.stack(u, w, "mud" + " sugar_cane" * (3, 2, 2, 1)[rank % 4], y=0)
        if s.rng.random() < 0.6:
            u = s.width // 2
            w = max(w for column, w in s.water if column in (u, u - 1))
            s.put((u - 1, u), 1, (w - 1, w, w + 1), "wood.lid")
            s.stack(u + 1, w + 1, "wood.fence lantern")
        for u, w in stretch(s.width, s.depth, 3):
            s.plant(u, w, "blue_orchid")
        for u, w in bank:
            s.put(u, 0, w, ("moss_block", "grass_block", "grass_block", "coarse_dirt"))
            if s.rng.random() < 0.25:
                s.plant(u, w, s.rng.choice(("fern", "large_fern", "fern")))
        for (u, w), depth in s.water.items():
            if (u, 1, w) not in s.blocks and s.rng.random() < 0.14:
                s.put(u, 1, w, "lily_pad")
            elif depth > 1 and s.rng.random() < 0.4:
                s.put(u, -1, w, "seagrass")
        s.put((-1, s.width), 0, (-1, s.depth), "grass_block")
        s.vital.append("water")


def _basin(s: Sketch) -> dict[Column, int]:
    """A lobed oval that touches all four sides of its size, deeper in the middle."""
    turn, depths = s.rng.uniform(0, tau), {}
    for u, w in product(range(s.width), range(s.depth)):
        du, dw = (2 * u + 1) / s.width - 1, (2 * w + 1) / s.depth - 1
        reach = hypot(du, dw) + 0.14 * cos(3 * atan2(dw, du) + turn)
        on_axis = (u == s.width // 2) or (w == s.depth // 2)
        if reach < 1.03 or on_axis:
            depths[u, w] = 1 + (reach < 0.5)
    return depths
