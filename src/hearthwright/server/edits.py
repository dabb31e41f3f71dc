"""Telling what a player has done to a block from what the game does by itself."""

import re

from hearthwright.blocks.kinds import EMPTY, WATER, named
from hearthwright.blocks.state import BlockState

_DELIBERATE = ("facing", "half", "axis", "face", "rotation", "hinge", "part", "hanging", "candles")
"""Properties that change only when the block is placed again."""
_PASSING = f"{EMPTY}|{WATER}|snow|ice|(soul_)?fire"
_GROWING = (
    "sugar_cane|cactus(_flower)?|bamboo(_sapling)?|.*vines?(_plant)?|(red|brown)_mushroom|melon|pumpkin"
    "|pointed_dripstone|chorus_.*|.*amethyst_(bud|cluster)"
)
_KIN = (
    "grass_block|dirt|mycelium|farmland|dirt_path",
    "(attached_)?(melon|pumpkin)_stem",
    "(water_|lava_|powder_snow_)?cauldron",
    "torchflower(_crop)?",
    ".*_eyeblossom",
)
_AGE = re.compile(r"^(exposed|weathered|oxidized|dead)_|(?<=copper)_block$|(?<=concrete)_powder$")


def wild_leaves(state: BlockState) -> bool:
    return state.get("persistent") == "false"


def by_hand(was: BlockState, now: BlockState) -> bool:
    """Doors open, crops grow, copper ages, water flows and leaves decay without anyone building."""
    if _AGE.sub("", was.name) == _AGE.sub("", now.name):
        laid_again = was.name.endswith("_slab") and was.get("type") != now.get("type")
        return laid_again or any(was.get(key) != now.get(key) for key in _DELIBERATE)
    if any(named(was, kin) and named(now, kin) for kin in _KIN):
        return False
    if named(was, f"{_PASSING}|{_GROWING}") and (named(now, f"{_PASSING}|{_GROWING}") or wild_leaves(now)):
        return False
    return not (wild_leaves(was) and named(now, _PASSING))
