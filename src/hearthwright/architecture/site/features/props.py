"""Woodpiles, carts and market stalls."""

from __future__ import annotations

from hearthwright.architecture.site.features.feature import SiteFeature, Sizes
from hearthwright.architecture.site.features.placement import Liking
from hearthwright.architecture.site.features.sketch import TRODDEN, Sketch, through

_FIREWOOD = ("oak_log|", "oak_log|", "birch_log|")
_SPLIT = "campfire[lit=false,facing=south]"
"""Unlit, it looks like a few split billets."""


def _log_store(s: Sketch) -> None:
    ws = range(s.depth)
    s.stack((-1, s.width), sorted({0, s.depth - 1}), "timber.fence timber.fence")
    for u in range(s.width):
        s.put(u, 1, ws, _FIREWOOD)
        s.put(u, 2, ws, _FIREWOOD if u < s.width - 1 else _SPLIT)
    for us, material in (range(s.width), "roof"), ((-1, s.width), "trim"):
        s.put(us, 3, ws, f"{material}.slab")
        s.put(us, 3, 0, f"{material}.stairs^" if s.depth > 1 else f"{material}.slab")


def _open_stack(s: Sketch) -> None:
    ws = range(s.depth)
    s.put((-1, s.width), 1, ws, "timber.fence")
    s.put(-1, 2, ws, "timber.fence")
    for u in range(s.width):
        log, tall = s.rng.choice(_FIREWOOD), 2 if u < s.width * 0.6 else 1
        s.put(u, through(1, tall), ws, log)
        s.put(u, tall + 1, ws, "wood.lid" if tall > 1 else _SPLIT if u < s.width - 1 else "moss_carpet")


class Woodpile(SiteFeature):
    widths, depths = Sizes(2, 9, (3, 3, 4)), Sizes(1, 3, (2,))
    liking = Liking(bearing=0.42, faces="away", gap=1)

    def draw(self, s: Sketch) -> None:
        s.put(through(-1, s.width), 0, through(0, s.depth), ("podzol", "coarse_dirt", "grass_block"))
        s.rng.choice((_log_store, _log_store, _open_stack))(s)
        s.stack(s.width + 1, s.depth, "stripped_oak_log lantern")


def _hay(s: Sketch, length: int) -> None:
    s.put(range(s.width), 2, range(length - 1), "hay_block-")
    s.put(range(1, s.width - 1), 3, range(length - 2), "hay_block|")


def _produce(s: Sketch, length: int) -> None:
    s.put(range(1, s.width - 1), 2, range(length - 1), ("melon", "pumpkin", "cask^"))
    s.put(0, 2, 0, "crate")
    s.put(s.width - 1, 2, 1, "cask>")


def _tilt(s: Sketch, length: int) -> None:
    """A canvas hood."""
    s.put(range(1, s.width - 1), 2, 0, "cask^")
    s.stack((0, s.width - 1), range(length - 1), "white_wool white_carpet", y=2)
    s.put(range(1, s.width - 1), 3, range(length - 1), "white_wool")


class Cart(SiteFeature):
    """`width` is over the wheels, and `depth` takes in the shafts."""

    widths, depths = Sizes(3, 5, (3,)), Sizes(5, 8, (5, 6))
    liking = Liking(bearing=0.3, faces="front")

    def draw(self, s: Sketch) -> None:
        east, length = s.width - 1, s.depth - 2
        axles = (0, length - 1) if length > 3 else (1,)
        s.put(range(s.width), 0, range(s.depth), (*TRODDEN, "grass_block", "grass_block"))
        s.put(range(s.width), 1, range(length), "wood.top")
        # The end grain of a log makes a wheel, and a button its hub.
        s.put((0, east), 1, axles, "oak_log-" if s.palette.joinery.species != "oak" else "dark_oak_log-")
        s.put(-1, 1, axles, "stone_button[face=wall]<")
        s.put(east + 1, 1, axles, "stone_button[face=wall]>")
        s.put((0, east), 2, range(length), "wood.fence")
        s.put(range(1, east), 2, length - 1, "wood.slab")
        s.rng.choice((_hay, _hay, _produce, _tilt))(s, length)
        s.put(east, 3, length - 1, "lantern")
        s.put((0, east), 1, (length, length + 1), "wood.gate>")


# What stands on the counter, and what is heaped behind and beside it.
_TRADES = (
    (("melon", "cake", "pumpkin"), ("hay_block", "melon", "pumpkin", "crate")),
    (("potted_poppy", "potted_cornflower", "potted_dandelion"), ("blossom", "crate", "decorated_pot")),
    (("cloth.carpet", "candle[candles=3]", "yellow_carpet"), ("cloth", "loom", "white_wool", "crate")),
    (("flower_pot", "decorated_pot", "flower_pot"), ("decorated_pot", "crate", "cask")),
)


def _stripe(u: int) -> tuple[str, str]:
    return ("white_wool", "white_carpet") if u % 2 else ("cloth", "cloth.carpet")


def _flat_awning(s: Sketch) -> None:
    """Rolled up at the back, and drawn out thin on battens."""
    for u in range(s.width):
        wool, carpet = _stripe(u)
        s.put(u, 4, 0, wool)
        for w in range(1, s.depth):
            s.blocks.setdefault((u, 3, w), s.state("wood.shelf", 3))
            s.put(u, 4, w, carpet)
    s.put(s.width // 2, 3, 0, "hanging")


def _raked_awning(s: Sketch) -> None:
    s.put((0, s.width - 1), 4, 0, "wood.fence")
    for u in range(s.width):
        wool, carpet = _stripe(u)
        s.put(u, 5, 0, wool)
        s.stack(u, range(1, s.depth), f"{wool} {carpet}", y=4)
    s.put((0, s.width - 1), 3, 1, "hanging")


class Stall(SiteFeature):
    """`width` and `depth` are of the awning."""

    widths, depths = Sizes(4, 11, (5,)), Sizes(3, 5, (3,))
    liking = Liking(bearing=0.2, faces="front", wayside=0.5)

    def draw(self, s: Sketch) -> None:
        east, front, inside = s.width - 1, s.depth - 1, through(1, s.width - 2)
        wares, stock = s.rng.choice(_TRADES)
        s.put(through(0, east), 0, through(0, front + 1), ("cobbles", "flags", "packed_mud"))
        s.stack((0, east), (0, front), "log wood.fence wood.fence")
        s.rng.choice((_flat_awning, _raked_awning))(s)
        for u in inside:
            s.put(u, 1, front, "wood.corbel^" if u % 2 else "crate")
            if u % 2:
                s.put(u, 2, front, wares[u % 3])
            s.put(u, 1, 0, stock)
        s.put(1, 2, 0, "cask")
        s.stack(-1, front, f"crate {stock[0]}")
        s.put(-1, 1, front - 1, stock[1])
        s.stack(east + 1, front, "crate lantern")
        s.door = s.width // 2, 1, front + 1
        s.vital.append("white_wool")
