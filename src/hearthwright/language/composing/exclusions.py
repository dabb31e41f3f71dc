"""What a brief does without, as Limits."""

from functools import lru_cache

from hearthwright.architecture.limits.materials import allows
from hearthwright.blocks.families import WOODS
from hearthwright.design.limits import Limits, blocks_called
from hearthwright.design.materials import MATERIALS, ramp_of
from hearthwright.language.brief import Brief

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


@lru_cache(maxsize=32)
def _limits(avoid: tuple[str, ...], used: tuple[str, ...]) -> Limits:
    words = []
    for word in avoid:
        kin = _KIN.get(
            word.removesuffix("s"), (ramp_of(word).main,) * (word in MATERIALS and word not in WOODS)
        )
        words += [word] * bool(blocks_called(word) or not kin)
        words += [each for each in kin if not set(used) & set(blocks_called(each))]
    return Limits(avoid=tuple(dict.fromkeys(words)))


def limits_of(brief: Brief) -> Limits | None:
    """A word's kin are spared where the brief asks for one, as in "granite house, no stone"."""
    avoid = (*brief.avoid, *["flower"] * ("flowers" in brief.without))
    used = (
        *(ramp_of(each.material).main for each in brief.finishes),
        *(each.block for each in brief.furniture),
    )
    return _limits(avoid, used) if avoid else None


def permits(brief: Brief, role: str, material: str) -> bool:
    limits = limits_of(brief)
    return limits is None or allows(limits, role, material)
