"""The small things of village life, as sketches. A house's site features draw those that they can."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from hearthwright.architecture.site.features.farm import RIPE, Orchard, Pen
from hearthwright.architecture.site.features.feature import SiteFeature
from hearthwright.architecture.site.features.garden import Garden
from hearthwright.architecture.site.features.jetty import Jetty, rowing_boat, sailing_boat
from hearthwright.architecture.site.features.props import Cart, Stall, Woodpile
from hearthwright.architecture.site.features.sketch import TRODDEN, Sketch, square, through
from hearthwright.architecture.site.features.well import Well
from hearthwright.architecture.site.features.windmill import sails
from hearthwright.design.parts import Feature
from hearthwright.settlement.ornaments.furniture import bench
from hearthwright.settlement.works.worksite import Worksite

_FEATURES: dict[str, type[SiteFeature]] = {
    **{"well": Well, "stall": Stall, "cart": Cart, "woodpile": Woodpile, "garden": Garden},
    **{"pen": Pen, "orchard": Orchard, "jetty": Jetty},
}
_AWNINGS = ("red", "blue", "yellow", "green", "orange")


def _bell(s: Sketch) -> None:
    """Hung low in a stone arch, where a hand can reach it."""
    s.put(through(-2, 2), 0, (0, 1), ("cobbles", "flags", "stone"))
    s.stack((-1, 1), 0, "stone stone stone")
    s.layer(-2, 1, 0, "stone.stairs> . stone.slab . stone.stairs<")
    s.put(0, 3, 0, "bell[attachment=double_wall,facing=east]")
    s.layer(-2, 4, 0, "trim.slab stone stone stone trim.slab")
    s.layer(-1, 5, 0, "roof.stairs> roof roof.stairs<")
    s.stack(0, 0, "stone.wall lantern", y=6)
    s.put((-2, 2), 3, 0, "hanging")
    s.door = 0, 1, 1
    s.vital.append("bell")


def _tower_mill(s: Sketch) -> None:
    """Twice a farm's windmill, to stand above the roofs. It is solid, so that nothing spawns in it."""
    for y in through(1, 4):
        s.put(through(-2, 2), y, through(-2, 2), "stone")
        for across in -3, 3:
            s.put(through(-1, 1), y, across, "stone")
            s.put(across, y, through(-1, 1), "stone")
    s.stack((-3, 3), (-2, 2), "stone stone stone.wall")
    s.stack((-2, 2), (-3, 3), "stone stone stone.wall")
    s.ring(square(3), 5, "trim.slab", corners=False)
    s.put(through(-1, 1), through(5, 14), through(-1, 1), "wall")
    for y in through(5, 11):
        s.ring(square(2), y, "post" if y in (5, 11) else "wall", corners=False)
    s.stack((-2, 2), (-2, 2), "post post post post timber.fence timber.fence timber.fence", y=5)
    s.put((-2, 2), (7, 8), 0, "timber.fence")
    s.put(0, (7, 8), -2, "timber.fence")
    s.ring(square(2), 12, "trim")
    s.put(through(-2, 2), 12, -3, "trim.slab")
    s.put((-3, 3), 12, through(-2, 2), "trim.slab")
    s.ring(square(2), 13, "roof.stairs")
    s.put(through(-1, 1), 14, through(-1, 1), "roof")
    s.ring(square(1), 15, "roof.stairs")
    s.stack(0, 0, "roof roof timber.fence", y=15)
    sails(s, 13, 7)
    s.stack(0, 3, "paint.panel paint.panel stone.corbel^")
    s.stack((-1, 1), 4, "crate lantern")
    s.put(0, 0, (3, 4), "cobbles")
    s.stack(4, 1, "hay_block hay_block-")
    s.door = 0, 1, 4


def _grave(s: Sketch) -> None:
    s.stack(0, 0, s.rng.choice(("stone stone.slab", "stone.wall", "stone.stairs^")))
    s.put(0, 0, (1, 2), ("podzol", "coarse_dirt"))
    s.put(0, 1, 1, ("lily_of_the_valley", "poppy", "fern"))


def _boat(s: Sketch) -> None:
    s.rng.choice((sailing_boat, sailing_boat, rowing_boat))(s, 0, -2)


def _kitchen_garden(s: Sketch) -> None:
    """A row of each crop, either side of a gutter."""
    length, crops = s.rng.randint(3, 5), s.rng.sample(sorted(RIPE), 4)
    s.put(through(-1, length), 0, through(0, 4), "coarse_dirt")
    for w, crop in zip((0, 1, 3, 4), crops, strict=True):
        s.stack(range(length), w, f"farmland[moisture=7] {crop}[age={RIPE[crop]}]", y=0)
    s.stack(range(length), 2, "mud water", y=-1)
    s.put(-1, 1, 0, "composter[level=5]")
    s.put(length, 1, s.rng.choice((1, 4)), ("pumpkin", "melon"))


def _washing(s: Sketch) -> None:
    s.stack((0, 4), 0, "timber.fence timber.fence timber.fence")
    s.put((1, 2, 3), 3, 0, "wood.fence")
    for u, dye in zip((1, 3), s.rng.sample(("white", "light_blue", "yellow", "red"), 2), strict=True):
        s.put(u, 3, 1, f"{dye}_wall_banner[facing=south]")
    s.put(0, 1, 1, "trough")


def _hives(s: Sketch) -> None:
    s.stack((0, 2), 0, "wood.fence beehive[facing=south] wood.lid")
    for flower, u in zip(s.rng.sample(("allium", "cornflower", "poppy"), 3), range(3), strict=True):
        s.plant(u, 1, flower)


def _haystack(s: Sketch) -> None:
    s.ring(square(1), 1, "hay_block", corners=False)
    s.stack(0, 0, "hay_block hay_block hay_block timber.fence")
    s.put((-1, 1), 2, 0, "hay_block-")
    s.put(1, 1, 1, "hay_block|")


def _barrels(s: Sketch) -> None:
    s.put(range(3), 0, range(2), TRODDEN)
    s.layer(0, 1, 0, "cask cask crate", s.rng.choice((". . wood.slab", "crate . .")))
    s.put(s.rng.randint(0, 1), 2, 0, "cask")
    s.put(2, 2, 0, ("lantern", "wood.lid"))


def _fish_rack(s: Sketch) -> None:
    """A net hung to dry, over the day's kelp and barrels."""
    s.put(range(5), 0, (0, 1), ("gravel", "coarse_dirt"))
    s.stack((0, 4), 0, "log timber.fence timber.fence wood.lid")
    s.put((1, 2, 3), 3, 0, "timber.fence")
    s.put((1, 2, 3), 2, 0, s.rng.choice(("cobweb", "iron_bars")))
    s.layer(0, 1, 1, s.rng.choice(("crate . . dried_kelp_block smoker", "dried_kelp_block crate . . cask")))
    s.vital.append("barrel")


def _upturned_boat(s: Sketch) -> None:
    s.put(0, 1, through(1, 3), "hull")
    s.put(0, 2, through(1, 3), "hull.lid")
    s.put(-1, 1, through(1, 3), "hull.stairs>")
    s.put(1, 1, through(1, 3), "hull.stairs<")
    s.put(0, 1, 0, "hull.stairs")
    s.put(0, 1, 4, "hull.stairs^")


_OWN: dict[str, Callable[[Sketch], None]] = {
    **{"bell": _bell, "bench": bench, "kitchen_garden": _kitchen_garden, "washing": _washing},
    **{"hives": _hives, "haystack": _haystack, "barrels": _barrels, "fish_rack": _fish_rack},
    **{"upturned_boat": _upturned_boat, "windmill": _tower_mill, "boat": _boat, "grave": _grave},
}


def drawn(site: Worksite, kind: str, size: tuple[int, int] | None = None) -> Sketch:
    sketch = site.sketch(kind)
    if kind == "stall":
        dye = site.random("awnings").sample(_AWNINGS, len(_AWNINGS))[site.drawn[kind] % len(_AWNINGS)]
        sketch.palette = replace(site.palette, accent=dye)
    if kind in _OWN:
        _OWN[kind](sketch)
    else:
        feature = _FEATURES[kind](kind, kind, Feature(kind))
        usual = (sketch.rng.choice(sizes.usual) for sizes in (feature.widths, feature.depths))
        sketch.width, sketch.depth = size or usual
        feature.draw(sketch)
    if sketch.rng.random() < 0.5:
        sketch.mirror()
    return sketch
