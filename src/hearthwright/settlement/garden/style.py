"""The materials and colours that one garden keeps to throughout."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from hearthwright.architecture.palette import Material, Palette, Wood
from hearthwright.blocks.families import family
from hearthwright.design.materials import Ramp
from hearthwright.settlement.garden.spec import STONES, Garden

_SANDED = ("smooth_sandstone", "smooth_sandstone", "sandstone", "sand")
_GRAVELLED = ("gravel", "gravel", "andesite")
_SANDSTONE = Material(Ramp("cut_sandstone", ("sandstone",)), family("sandstone"))
_MARBLE = Material(Ramp("quartz_bricks", ("calcite", "quartz_block")), family("smooth_quartz"))
_ASHLAR = Material(Ramp("stone_bricks", ("mossy_stone_bricks", "stone_bricks")), family("stone_bricks"))
_BRICK = Material(Ramp("bricks", ("bricks", "granite")), family("bricks"))
_STONES = {
    # For walls, for ornaments, for dressings, and the walks that set them off.
    "sandstone": (_SANDSTONE, _SANDSTONE, "smooth_sandstone", _GRAVELLED),
    "marble": (_MARBLE, _MARBLE, "smooth_quartz", _SANDED),
    "stone": (_ASHLAR, _ASHLAR, "polished_andesite", _SANDED),
    "brick": (_BRICK, _MARBLE, "smooth_quartz", _SANDED),
}
_FLOWERS = {
    # Low, then the tallest of that colour.
    "red": ("poppy", "rose_bush"),
    "pink": ("pink_tulip", "peony"),
    "white": ("oxeye_daisy", "oxeye_daisy"),
    "blue": ("cornflower", "cornflower"),
    "purple": ("allium", "lilac"),
    "yellow": ("dandelion", "sunflower"),
    "orange": ("orange_tulip", "orange_tulip"),
}
_SCHEMES = (
    ("red", "white"),
    ("red", "yellow"),
    ("red", "pink", "white"),
    ("red", "purple", "yellow"),
    ("purple", "white", "pink"),
    ("purple", "yellow"),
    ("pink", "blue", "white"),
)


@dataclass(frozen=True)
class Style:
    palette: Palette
    """Its `base` is for ornaments, and its `wall` for the boundary and the terraces."""
    walk: tuple[str, ...]
    hedge: str
    box: str
    """Brighter than the hedge, for topiary and for the top of a maze."""
    colours: tuple[str, ...]

    def flower(self, number: int, *, tall: bool = False) -> str:
        return _FLOWERS[self.colours[number % len(self.colours)]][tall]


def style_of(garden: Garden, rng: Random) -> Style:
    drawn, scheme = rng.choice(STONES), rng.choice(_SCHEMES)
    walling, stone, dressing, walk = _STONES[garden.stone or drawn]
    trim, wood = Material.named(dressing), Wood.of("dark_oak")
    palette = Palette(
        base=stone,
        wall=walling,
        roof=Material.named(rng.choice(("copper", "copper", "dark_prismarine", "slate"))),
        trim=trim,
        floor=trim,
        frame=wood,
        frame_block="stripped_dark_oak_log",
        timber=wood,
        joinery=Wood.of("spruce"),
        accent="green",
        walls="masonry",
    )
    return Style(palette, walk, clipped("oak"), clipped("azalea"), garden.colours or scheme)


def clipped(kind: str) -> str:
    return f"{kind}_leaves[persistent=true]"
