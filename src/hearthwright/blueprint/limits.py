"""How large a blueprint may be, and which blocks count as one material."""

import re
from dataclasses import dataclass
from functools import lru_cache

from hearthwright.blocks.families import family_of
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import Cell


@dataclass(frozen=True, kw_only=True)
class BlueprintLimits:
    steps: int
    blocks: int
    """In the finished Build, not counting air."""
    families: int
    size: Cell
    """Width, height and depth of all that the steps touch."""


MODEL_LIMITS = BlueprintLimits(steps=1_000, blocks=10_000, families=15, size=(100, 256, 100))
"""What a language model may write."""
FILE_LIMITS = BlueprintLimits(steps=20_000, blocks=10_000_000, families=1_000, size=(2048, 2048, 2048))

_SHAPES = (
    ("wall_(?=torch|sign|hanging_sign|banner|head|skull|fan)", ""),
    ("_(fence|fence_gate|door|trapdoor|button|pressure_plate|sign|hanging_sign)$", "_slab"),
    ("_pane$", ""),
    ("^stripped_", ""),
    ("_wood$", "_log"),
    ("_hyphae$", "_stem"),
)


@lru_cache(maxsize=4096)
def material_of(name: str) -> str:
    """The block that this one is a shape of, such as oak_planks for oak_stairs and oak_door."""
    for pattern, replacement in _SHAPES:
        if (plainer := re.sub(pattern, replacement, name)) in all_blocks():
            name = plainer
    return family_of(name).cube if name.endswith(("_stairs", "_slab", "_wall")) else name
