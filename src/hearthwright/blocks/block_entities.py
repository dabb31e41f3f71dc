"""Which kind of block entity a block has."""

import re
from functools import lru_cache

from hearthwright.blocks.state import BlockState

_SHARED_KINDS = {
    r"\w+_hanging_sign": "hanging_sign",
    r"(\w+_)?sign": "sign",
    r"\w+_banner": "banner",
    r"\w+_bed": "bed",
    r"(?!piston)\w+_(skull|head)": "skull",
    r"\w+_shulker_box": "shulker_box",
    r"\w+_command_block": "command_block",
    r"\w*copper_chest": "chest",
    r"\w+_copper_golem_statue": "copper_golem_statue",
    r"\w+_shelf": "shelf",
    r"suspicious_\w+": "brushable_block",
    "soul_campfire": "campfire",
    "bee_nest": "beehive",
    "spawner": "mob_spawner",
    "moving_piston": "piston",
}


@lru_cache(maxsize=4096)
def block_entity_id(state: BlockState) -> str:
    """Most are named after their block, which is also the best guess for a mod's."""
    kinds = (kind for pattern, kind in _SHARED_KINDS.items() if re.fullmatch(pattern, state.name))
    return BlockState(next(kinds, state.name)).id
