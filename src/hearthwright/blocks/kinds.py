"""Families of blocks that several rules speak of, as patterns over names."""

import re
from functools import lru_cache

from hearthwright.blocks.state import BlockState

EMPTY = "(cave_|void_)?air|light|structure_void"
WATER = "water|bubble_column|(tall_)?seagrass|kelp(_plant)?"
DIRT = "(coarse_|rooted_)?dirt|grass_block|podzol|mycelium|(pale_)?moss_block|mud|muddy_mangrove_roots"
SAND = "(red_|suspicious_)?sand"
TERRAIN = (
    f"{DIRT}|{SAND}|dirt_path|farmland|gravel|clay|stone|andesite|diorite|granite|tuff|calcite|deepslate"
    "|bedrock|(red_)?sandstone|(?!.*glazed).*terracotta|snow_block|(packed_|blue_)?ice|.*_ore"
)
LOG = ".*_(log|wood|hyphae)|(stripped_)?(crimson|warped)_stem"
DOOR = ".*_door"
BED = ".*_bed"
GLASS = ".*glass(_pane)?"
LANTERN = "(soul_|.*copper_)?lantern"
CHAIN = "(iron_|.*copper_)?chain"
BARS = "(iron|.*copper)_bars"
FIRE = "(soul_)?(camp)?fire"
FURNITURE = (
    f"{BED}|.*(chest|furnace|_table|bookshelf|anvil|cauldron)|barrel|smoker|loom|lectern|stonecutter|grindstone"
    "|brewing_stand|composter|jukebox|.*_shelf|potted_.*|(?!moss|pale_moss).*_carpet"
)


@lru_cache(maxsize=65536)
def _matches(name: str, pattern: str) -> bool:
    return re.fullmatch(pattern, name) is not None


def named(state: BlockState, pattern: str) -> bool:
    """Whether the block's whole name matches."""
    return _matches(state.name, pattern)


def wet(state: BlockState) -> bool:
    return named(state, WATER) or state.get("waterlogged") == "true"
