"""Block tags, and the filters that commands test blocks with."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hearthwright.blocks.families import WOODS
from hearthwright.blocks.kinds import BARS, CHAIN, DIRT, LANTERN, SAND
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState

_WOOD = f"({'|'.join(WOODS)}|pale_oak|bamboo)"
_BURNING_LOGS = ".*_(log|wood)"
_STEMS = "(stripped_)?(crimson|warped)_(stem|hyphae)"
_SMALL_FLOWERS = (
    ".*_tulip|(golden_)?dandelion|poppy|blue_orchid|allium|azure_bluet|oxeye_daisy|cornflower"
    "|lily_of_the_valley|wither_rose|torchflower|.*_eyeblossom"
)
_TALL_FLOWERS = "sunflower|lilac|peony|rose_bush|pitcher_plant"
_GRASSES = "grass|(short|tall)_(dry_)?grass|(large_)?fern|(dead_)?bush|vine|glow_lichen|leaf_litter"
_ROOTS = "(hanging|crimson|warped)_roots|nether_sprouts|water|(tall_)?seagrass"
_UNDERGROWTH = f".*_leaves|{_GRASSES}|{_ROOTS}|{_TALL_FLOWERS}"
_SHAPES = ("stairs", "slab", "fence", "door", "trapdoor", "button", "pressure_plate")

_PATTERNS = {
    **{f"{shape.removesuffix('s')}s": f".*_{shape}" for shape in (*_SHAPES, "wall", "fence_gate", "bed")},
    **{f"wooden_{shape.removesuffix('s')}s": f"{_WOOD}_{shape}" for shape in _SHAPES},
    **{f"{wood}_logs": f"(stripped_)?{wood}_(log|wood)" for wood in (*WOODS, "pale_oak")},
    **{f"{wood}_stems": f"(stripped_)?{wood}_(stem|hyphae)" for wood in ("crimson", "warped")},
    **{
        f"{ore}_ores": f"(deepslate_|nether_)?{ore}_ore"
        for ore in ("coal", "iron", "copper", "gold", "redstone", "lapis", "diamond", "emerald")
    },
    "air": "(cave_|void_)?air",
    "logs": f"{_BURNING_LOGS}|{_STEMS}",
    "logs_that_burn": _BURNING_LOGS,
    "overworld_natural_logs": "(?!stripped).*_log",
    "leaves": ".*_leaves",
    "planks": ".*_planks",
    "saplings": "(?!bamboo).*_sapling|(flowering_)?azalea|mangrove_propagule",
    "all_signs": ".*_sign",
    "signs": f"{_WOOD}(_wall)?_sign",
    "standing_signs": f"{_WOOD}_sign",
    "wall_signs": f"{_WOOD}_wall_sign",
    "all_hanging_signs": ".*_hanging_sign",
    "ceiling_hanging_signs": f"{_WOOD}_hanging_sign",
    "wall_hanging_signs": ".*_wall_hanging_sign",
    "banners": ".*_banner",
    "wool": ".*_wool",
    "wool_carpets": "(?!.*moss).*_carpet",
    "terracotta": "(?!.*glazed).*terracotta",
    "concrete_powder": ".*_concrete_powder",
    "stone_bricks": "(mossy_|cracked_|chiseled_)?stone_bricks",
    "stone_buttons": "(stone|polished_blackstone)_button",
    "stone_pressure_plates": "(stone|polished_blackstone)_pressure_plate",
    "impermeable": ".*glass",
    "rails": ".*rail",
    "anvil": ".*anvil",
    "candles": ".*candle",
    "candle_cakes": ".*candle_cake",
    "campfires": ".*campfire",
    "cauldrons": ".*cauldron",
    "fire": "(soul_)?fire",
    "flower_pots": "flower_pot|potted_.*",
    "shulker_boxes": ".*shulker_box",
    "beehives": "beehive|bee_nest",
    "portals": "(nether|end)_portal|end_gateway",
    "climbable": "ladder|vine|scaffolding|(cave|weeping|twisting)_vines(_plant)?",
    "cave_vines": "cave_vines(_plant)?",
    "crops": "wheat|carrots|potatoes|beetroots|.*_crop|(melon|pumpkin)_stem",
    "small_flowers": _SMALL_FLOWERS,
    "tall_flowers": _TALL_FLOWERS,
    "flowers": f"{_SMALL_FLOWERS}|{_TALL_FLOWERS}|flowering_azalea(_leaves)?|mangrove_propagule"
    "|cherry_leaves|pink_petals|wildflowers|cactus_flower|chorus_flower|spore_blossom",
    "replaceable": f"{_GRASSES}|{_ROOTS}|(cave_|void_)?air|lava|(soul_)?fire|snow|light|structure_void"
    "|bubble_column|resin_clump",
    "replaceable_by_trees": _UNDERGROWTH,
    "dirt": DIRT,
    "sand": SAND,
    "snow": "snow|snow_block|powder_snow",
    "ice": "(packed_|blue_|frosted_)?ice",
    "nylium": ".*_nylium",
    "wart_blocks": ".*_wart_block",
    "corals": "(?!dead).*_coral(_fan)?",
    "coral_blocks": "(?!dead).*_coral_block",
    "base_stone_overworld": "stone|granite|diorite|andesite|tuff|deepslate",
    "base_stone_nether": "netherrack|basalt|blackstone",
    "stone_ore_replaceables": "stone|granite|diorite|andesite",
    "deepslate_ore_replaceables": "deepslate|tuff",
    "lanterns": LANTERN,
    "chains": CHAIN,
    "bars": BARS,
    "copper_chests": ".*copper_chest",
    "wooden_shelves": ".*_shelf",
    "bamboo_blocks": "(stripped_)?bamboo_block",
    "wall_corals": "(?!dead).*_coral_wall_fan",
    "substrate_overworld": DIRT,
    "grass_blocks": "grass_block|podzol|mycelium",
    "moss_blocks": "(pale_)?moss_block",
    "mud": "mud|muddy_mangrove_roots",
}
_SOILS_SPLIT = 4786
"""26.1: grass, moss and mud have tags of their own, and are no longer in `#dirt`."""
_SINCE_THE_SPLIT = {
    "dirt": "(coarse_|rooted_)?dirt",
    "impermeable": ".*glass|barrier",
    "replaceable_by_trees": f"{_UNDERGROWTH}|{_SMALL_FLOWERS}|firefly_bush|pale_moss_carpet",
}
# The data versions in which a tag exists, where that is not all of them.
_SPANS = {
    "air": range(3837, 10**6),
    "concrete_powder": range(3578, 10**6),
    "tall_flowers": range(4189),
    **dict.fromkeys(("lanterns", "chains", "bars"), range(4554, 10**6)),
    **dict.fromkeys(
        ("substrate_overworld", "grass_blocks", "moss_blocks", "mud"), range(_SOILS_SPLIT, 10**6)
    ),
}


@lru_cache(maxsize=1024)
def tag_members(tag: str, game: str) -> frozenset[str] | None:
    """The names of the blocks in `#minecraft:logs` or `logs`; None for a tag that is not known here."""
    tag, blocks = tag.removeprefix("#").removeprefix("minecraft:"), registry(game)
    if tag not in _PATTERNS or (tag in _SPANS and blocks.data_version not in _SPANS[tag]):
        return None
    names = (_PATTERNS | _SINCE_THE_SPLIT if blocks.data_version >= _SOILS_SPLIT else _PATTERNS)[tag]
    pattern = re.compile(names if tag == "flower_pots" else f"(?!potted_)({names})")
    return frozenset(filter(pattern.fullmatch, blocks.names)) or None


@dataclass(frozen=True)
class Filter:
    """A block's name or a `#tag`. Properties that are left out match anything."""

    name: str
    properties: tuple[tuple[str, str], ...] = ()
    data: Callable[[Any], bool] | None = None
    """A test of the block entity. A block without one fails it."""

    def accepts(self, state: BlockState, game: str) -> bool:
        if self.name[0] == "#":
            if state.name not in (tag_members(self.name, game) or ()):
                return False
        elif state.name != self.name.removeprefix("minecraft:"):
            return False
        return all(pair in state.properties for pair in self.properties)
