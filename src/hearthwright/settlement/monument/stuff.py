"""The blocks that monuments are made of."""

from hearthwright.blocks.families import COLOURS, WOODS, log_of
from hearthwright.blocks.kinds import named
from hearthwright.blocks.state import BlockState
from hearthwright.blocks.tones import tones

MATERIALS = {
    "stone": ("mossy_cobblestone", "cobblestone", "andesite", "stone", "polished_andesite"),
    "marble": ("diorite", "polished_diorite", "quartz_block", "smooth_quartz", "smooth_quartz"),
    "sandstone": ("sandstone", "sandstone", "smooth_sandstone", "smooth_sandstone"),
    "copper": ("waxed_weathered_cut_copper", *["waxed_oxidized_cut_copper"] * 3),
    "bronze": ("waxed_weathered_cut_copper", *["waxed_exposed_cut_copper"] * 3, "waxed_cut_copper"),
    "blackstone": ("blackstone", "polished_blackstone_bricks", "polished_blackstone", "polished_blackstone"),
    "gold": ("raw_gold_block", *["gold_block"] * 4),
}
"""Each from its most weathered block to its cleanest."""

_STONES = (
    *(
        "stone",
        "smooth_stone",
        "polished_andesite",
        "polished_diorite",
        "polished_granite",
        "calcite",
        "tuff",
    ),
    *("polished_deepslate", "smooth_basalt", "polished_blackstone", "dripstone_block", "smooth_quartz"),
    *("smooth_sandstone", "smooth_red_sandstone", "end_stone_bricks", "red_nether_bricks", "nether_bricks"),
    *("prismarine_bricks", "dark_prismarine", "purpur_block", "packed_mud", "clay"),
)
_MINERALS = (
    *("snow_block", "packed_ice", "blue_ice", "gold_block", "diamond_block", "emerald_block", "lapis_block"),
    *("waxed_copper_block", "waxed_weathered_copper", "moss_block", "nether_wart_block"),
)
BLOCK_SETS = {
    "concrete": tuple(f"{colour}_concrete" for colour in COLOURS),
    "wool": tuple(f"{colour}_wool" for colour in COLOURS),
    "terracotta": ("terracotta", *(f"{colour}_terracotta" for colour in COLOURS)),
    "wood": tuple(
        name for wood in WOODS for name in (f"{wood}_planks", log_of(wood, stripped=True, bark=True))
    ),
    "stone": _STONES,
    "mineral": _MINERALS,
}
"""Blocks of an even colour that look the same from every side."""
USUAL_SETS = ("concrete", "wool", "terracotta", "wood", "stone")

_UNSUITABLE = {
    "falls": ".*_concrete_powder|(red_|suspicious_)?sand|(suspicious_)?gravel",
    "melts": "(frosted_)?ice",
    "changes with time": (
        "(?!waxed|raw|.*_ore|oxidized).*copper.*|(?!dead).*_coral_block|.*_leaves|grass_block|mycelium"
        "|.*_nylium|budding_amethyst|chorus_flower|sculk_catalyst|(wet_)?sponge"
    ),
    "is dangerous": "tnt|magma_block|infested_.*|.*spawner|respawn_anchor",
    "is a machine": (
        ".*command_block|.*shulker_box|jigsaw|structure_block|vault|beacon|crafter|dispenser|dropper"
        "|observer|.*piston|redstone_block"
    ),
}


def flaw_of(name: str) -> str | None:
    """Why a monument cannot be made of a block, as in "falls"."""
    if name not in tones():
        return "is not a full block"
    return next((flaw for flaw, pattern in _UNSUITABLE.items() if named(BlockState(name), pattern)), None)


def blocks_in(words: tuple[str, ...]) -> tuple[str, ...]:
    """The blocks of these sets and single blocks, each once."""
    return tuple(dict.fromkeys(name for word in words for name in BLOCK_SETS.get(word, (word,))))
