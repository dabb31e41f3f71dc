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
_STONES = {
    # The walling, the block that its stairs are cut from, the dressings, and the walks that set it off.
    "sandstone": (Ramp("cut_sandstone", ("sandstone",)), "sandstone", "smooth_sandstone", _GRAVELLED),
    "marble": (Ramp("quartz_bricks", ("calcite", "quartz_block")), "smooth_quartz", "smooth_quartz", _SANDED),
    "stone": (
        Ramp("stone_bricks", ("mossy_stone_bricks", "andesite")),
        "stone_bricks",
        "polished_andesite",
        _SANDED,
    ),
    "brick": (Ramp("bricks", ("bricks", "granite")), "bricks", "smooth_sandstone", _SANDED),
}
_FLOWERS = {
    # Low, then tall.
    "red": ("poppy", "rose_bush"),
    "pink": ("pink_tulip", "peony"),
    "white": ("oxeye_daisy", "lily_of_the_valley"),
    "blue": ("cornflower", "blue_orchid"),
    "purple": ("allium", "lilac"),
    "yellow": ("dandelion", "sunflower"),
    "orange": ("orange_tulip", "torchflower"),
}
_SCHEMES = (
    ("red", "white"),
    ("red", "yellow"),
    ("red", "blue", "white"),
    ("purple", "white", "pink"),
    ("purple", "yellow"),
    ("pink", "blue", "white"),
)


@dataclass(frozen=True)
class Style:
    palette: Palette
    walk: tuple[str, ...]
    hedge: str
    yew: str
    """Darker than the hedge, for topiary."""
    colours: tuple[str, ...]

    def flower(self, number: int, *, tall: bool = False) -> str:
        return _FLOWERS[self.colours[number % len(self.colours)]][tall]


def style_of(garden: Garden, rng: Random) -> Style:
    drawn, scheme = rng.choice(STONES), rng.choice(_SCHEMES)
    ramp, cut, dressing, walk = _STONES[garden.stone or drawn]
    stone, trim, wood = Material(ramp, family(cut)), Material.named(dressing), Wood.of("dark_oak")
    palette = Palette(
        base=stone,
        wall=stone,
        roof=Material.named(rng.choice(("copper", "copper", "slate"))),
        trim=trim,
        floor=trim,
        frame=wood,
        frame_block="stripped_dark_oak_log",
        timber=wood,
        joinery=Wood.of("spruce"),
        accent="green",
        walls="masonry",
    )
    hedge = rng.choice(("oak", "azalea", "jungle"))
    return Style(palette, walk, clipped(hedge), clipped("spruce"), garden.colours or scheme)


def clipped(kind: str) -> str:
    return f"{kind}_leaves[persistent=true]"
