"""What "no slate" rules out: the words for a brief, and then the blocks that each of them stands for."""

from hearthwright.blocks.families import WOODS
from hearthwright.design.limits import blocks_called
from hearthwright.design.materials import MATERIALS, ramp_of

_WOODEN_SHAPES = ("stairs", "slab", "fence", "door", "trapdoor", "button", "pressure_plate")
_FLOWERS = "poppy dandelion tulip allium azure_bluet daisy cornflower lily_of_the_valley orchid lilac peony"
_KIN = {
    "wood": (
        *("planks", "log", "hyphae", "crimson_stem", "warped_stem", "sign", "bamboo_mosaic", "bamboo_block"),
        *(f"{wood}_{shape}" for wood in (*WOODS, "bamboo") for shape in _WOODEN_SHAPES),
    ),
    "stone": ("cobblestone", "andesite", "diorite", "granite", "deepslate", "tuff", "blackstone"),
    "copper": ("lightning_rod",),
    "iron": ("chain", "anvil"),
    "wool": ("carpet",),
    "slate": ("deepslate",),
    "flower": (*_FLOWERS.split(), "rose_bush", "sunflower", "pink_petals", "flowering"),
}
"""What a player means by a word, beyond the blocks that have it in their names."""
_WORDS = {
    "boards": ("planks", "log", "wood"),
    "oak_log": ("log",),
    "slate": ("deepslate",),
    "thatch": ("bamboo", "hay"),
    "tile": ("bricks",),
    "white_wool": ("wool",),
    "bamboo_planks": ("bamboo",),
    "adobe": ("mud",),
    "mossy_stone": ("mossy",),
    "nether_bricks": (
        "nether",
        "netherrack",
        "crimson",
        "warped",
        "quartz",
        "blackstone",
        "basalt",
        "glowstone",
        "soul",
    ),
}
"""For the materials whose own names would not do."""


def words_against(name: str) -> tuple[str, ...]:
    """The words of blocks' names that rule out a material or a piece of furniture."""
    return _WORDS.get(name) or (name if blocks_called(name) else ramp_of(name).main,)


def kin_of(word: str) -> tuple[str, ...]:
    return _KIN.get(word.removesuffix("s"), (ramp_of(word).main,) * (word in MATERIALS and word not in WOODS))
