"""The words that furniture is drawn with, and the blocks that they stand for in one house."""

from __future__ import annotations

from functools import lru_cache
from random import Random

from hearthwright.architecture.interior.colours import colours_of, is_modern
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import RoomPlan
from hearthwright.blocks.kinds import named
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState

_FLOWERS = (
    "potted_poppy potted_cornflower potted_azure_bluet potted_red_tulip potted_oxeye_daisy potted_allium"
)
_GREENS = "potted_fern potted_azalea_bush potted_flowering_azalea_bush potted_bamboo"
_CANDLES = "candle[candles=3,lit=true] candle[candles=2,lit=true] white_candle[candles=3,lit=true]"
_JARS = "sea_pickle[pickles=3,waterlogged=false] orange_candle[candles=4] red_candle[candles=3]"
_SOME_BOOKS = "slot_0_occupied=true,slot_1_occupied=true,slot_3_occupied=true,slot_5_occupied=true"

# Each word as it looks south. One of its options is drawn for every block. Any other word is a block state.
_WORDS = {
    "seat": "{wood}_stairs[facing=north,half=bottom]",
    "sofa": "{upholstery}_stairs[facing=north,half=bottom]",
    "stool": "{wood}_slab[type=bottom]",
    "desk": "{table}_stairs[facing=north,half=top]",
    "top": "{table}_slab[type=top]",
    "cap": "{wood}_slab[type=bottom]",
    "planks": "{wood}_planks",
    "post": "{wood}_fence",
    "plate": "{table}_pressure_plate",
    "panel": "{shelving}_trapdoor[facing=south,half=bottom,open=true]",
    "shelf": "{shelving}_trapdoor[facing=south,half=top,open=false]",
    "lid": "{shelving}_trapdoor[facing=south,half=bottom,open=false]",
    "block": "stripped_{table}_log[axis=y]",
    "logs": "oak_log[axis=z]",
    "head": "{bed}[facing=north,part=head]",
    "foot": "{bed}[facing=north,part=foot]",
    "rug": "{field}_carpet",
    "border": "{border}_carpet",
    "pile": "{field}_wool",
    "cloth": "{field}_carpet",
    "curtain": "{curtain}_wall_banner[facing=south]",
    "cornice": "{timber}_stairs[facing=north,half=top]",
    "rail": "{table}_fence",
    "baluster": "oak_trapdoor[facing=south,half=top,open=true]",
    "pendant": "lantern[hanging=true]",
    "linen": "white_carpet",
    "bolt": "{accent}_wool white_wool {field}_wool",
    "banner": "{accent}_wall_banner[facing=south]",
    "towel": "white_wall_banner[facing=south]",
    "books": f"bookshelf bookshelf bookshelf chiseled_bookshelf[facing=south,{_SOME_BOOKS}]",
    "cask": "barrel[facing=up]",
    "cupboard": "barrel[facing=south]",
    "crate": "barrel[facing=up] barrel[facing=south] barrel[facing=south] barrel[facing=east]",
    "goods": "barrel[facing=south] barrel[facing=up] decorated_pot[facing=south] hay_block",
    "drawers": "beehive[facing=north]",
    "cubby": "loom[facing=north]",
    "trunk_w": "chest[facing=south,type=right]",
    "trunk_e": "chest[facing=south,type=left]",
    "unit": "{table}_stairs[facing=north,half=top] barrel[facing=south] beehive[facing=north]",
    "sink": "water_cauldron[level=3]",
    "tap": "tripwire_hook[facing=south]",
    "anvil": "anvil[facing=east]",
    "grindstone": "grindstone[face=floor,facing=east]",
    "stone": "{stone}",
    "flue": "{flue}",
    "hood": "{stone_stairs}[facing=north,half=bottom]",
    "ledge": "{stone_stairs}[facing=north,half=top]",
    "tile": "smooth_quartz_stairs[facing=north,half=top]",
    "tub": "smooth_quartz_stairs[facing=north,half=bottom]",
    "urn": "decorated_pot[facing=south]",
    "leaves": "azalea_leaves[persistent=true] flowering_azalea_leaves[persistent=true]",
    "flower": _FLOWERS,
    "plant": _GREENS,
    "herb": "potted_fern potted_red_mushroom potted_brown_mushroom potted_dead_bush potted_oak_sapling",
    "fungus": "potted_crimson_fungus potted_warped_fungus potted_red_mushroom potted_warped_roots",
    "candles": _CANDLES,
    "tapers": "purple_candle[candles=4,lit=true] black_candle[candles=3,lit=true]",
    "trinket": f"{_FLOWERS} {_GREENS} {_CANDLES} {_CANDLES}",
    "mug": "flower_pot flower_pot sea_pickle[pickles=2,waterlogged=false] brown_candle[candles=2]",
    "jar": f"flower_pot {_JARS} {_JARS} potted_red_mushroom potted_fern",
    "bin": "composter[level=8] composter[level=6]",
    "dish": "cake heavy_weighted_pressure_plate heavy_weighted_pressure_plate potted_brown_mushroom",
    "food": "pumpkin melon hay_block hay_block",
    "ore": "coal_block raw_iron_block raw_copper_block",
    "wares": f"cake {_FLOWERS} {_JARS} {_JARS} amethyst_cluster[facing=up]",
    "lamp": "lantern[hanging=false]",
    "crystal": "amethyst_cluster[facing=up]",
    "blade": "lightning_rod[facing=up] iron_bars",
}
_MODERN = {
    "seat": "polished_deepslate_stairs[facing=north,half=bottom]",
    "sofa": "polished_deepslate_stairs[facing=north,half=bottom]",
    "stool": "smooth_quartz_slab[type=bottom]",
    "desk": "smooth_quartz_stairs[facing=north,half=top]",
    "top": "smooth_quartz_slab[type=top]",
    "cap": "smooth_quartz_slab[type=bottom]",
    "planks": "stripped_dark_oak_wood",
    "block": "quartz_pillar",
    "panel": "birch_trapdoor[facing=south,half=bottom,open=true]",
    "shelf": "dark_oak_trapdoor[facing=south,half=top,open=false]",
    "lid": "birch_trapdoor[facing=south,half=bottom,open=false]",
    "cask": "smooth_quartz",
    "drawers": "smooth_quartz_stairs[facing=north,half=top]",
    "unit": "smooth_quartz_stairs[facing=north,half=top] smooth_quartz",
    "cupboard": "chiseled_quartz_block",
    "trunk_w": "smooth_quartz_slab[type=bottom]",
    "trunk_e": "smooth_quartz_slab[type=bottom]",
    "urn": "gray_concrete",
    "flue": "polished_andesite",
    "cornice": "smooth_quartz_slab[type=top]",
    "rail": "white_stained_glass_pane",
    "baluster": "birch_trapdoor[facing=south,half=top,open=true]",
    "pendant": "end_rod[facing=down]",
    "candles": "white_candle[candles=3,lit=true]",
}
"""What the words stand for instead in a house of glass and concrete."""

_WORKADAY = frozenset({"storage", "pantry", "workshop", "tavern"})

MOUNTED = frozenset({"shelf", "cupboard"})
"""Words that hang on the wall behind them."""
OPEN_ABOVE = frozenset({"chest", "trunk_w", "trunk_e", "head", "foot", "seat", "sofa", "stool"})
"""Words that are no use without air above."""
BULKY = frozenset({"books", "barrel", "crate", "goods", "food", "logs", "hay_block", "post"})
"""Words that block the view across a room when they stand on something."""
SMALL = (
    "potted_.*|flower_pot|.*candle|lantern|.*_pressure_plate|.*_carpet|cake|sea_pickle|brewing_stand"
    "|amethyst_cluster|air"
)
"""Blocks that may stand in front of a window."""


@lru_cache(maxsize=2048)
def facing_south(text: str) -> BlockState:
    """The state that a text names, turned south if it has a front and the text gives none."""
    state = BlockState.parse(text)
    turns = "south" in registry().records[state.name]["properties"].get("facing", ())
    return state.having(facing="south") if turns and not state.get("facing") else state


class Kit:
    def __init__(self, palette: Palette, room: RoomPlan, rng: Random) -> None:
        masonry = palette.base.shapes
        asked = (name for name in room.furnishings if named(BlockState(name), ".*_bed"))
        self._words = _WORDS | _MODERN if is_modern(palette) else _WORDS
        plain = _WORKADAY.issuperset(room.purposes)
        self._names = colours_of(palette, rng, plain=plain) | {
            "timber": palette.timber.species,
            "bed": next(asked, f"{palette.accent}_bed"),
            "stone": masonry.cube,
            "stone_stairs": masonry.stairs,
            "flue": palette.base.wall.name,
        }

    def state(self, word: str, rng: Random) -> BlockState:
        return facing_south(rng.choice(self._words.get(word, word).split()).format_map(self._names))
