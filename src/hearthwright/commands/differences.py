"""Which cells have to be written, and which old blocks have to come out first."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hearthwright.blocks.kinds import named, wet
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.blocks.support import needs, solid
from hearthwright.commands.ordering import Numbers, holds_in, pairs_in
from hearthwright.geometry.masks import Mask

_WITH_BLOCK_ENTITY = (
    ".*(chest|furnace|shulker_box|sign|banner|_bed|skull|_head|command_block|campfire|spawner|_shelf|_statue)"
    "|barrel|smoker|hopper|dropper|dispenser|crafter|brewing_stand|lectern|jukebox|beacon|bell|conduit|vault"
    "|bee(hive|_nest)|chiseled_bookshelf|decorated_pot|enchanting_table|comparator|daylight_detector|jigsaw"
    "|structure_block|suspicious_.*|.*sculk_(sensor|catalyst|shrieker)|end_(gateway|portal)|moving_piston"
    "|creaking_heart|test_(instance_)?block|.*:.*"
)
_NOT_CONTENTS = ("id", "x", "y", "z", "keepPacked")


def may_hold_data(state: BlockState) -> bool:
    """Whether the block has a block entity. A mod's block is taken to have one."""
    return named(state, _WITH_BLOCK_ENTITY)


def contents(data: Mapping[str, Any] | None) -> dict[str, Any]:
    """A block entity without its kind, its place and its empty lists, none of which a command sets."""
    return {
        key: value
        for key, value in (data or {}).items()
        if key not in _NOT_CONTENTS and not (isinstance(value, list | Mapping) and not value)
    }


def comparable(tag: Any) -> Any:
    """NBT as a value that can be compared and hashed, which its arrays cannot."""
    if isinstance(tag, Mapping):
        return frozenset((str(key), comparable(value)) for key, value in tag.items())
    if isinstance(tag, np.ndarray):
        return tuple(tag.tolist())
    return tuple(map(comparable, tag)) if isinstance(tag, list | tuple) else tag


def over_tilled(new: Numbers, palette: Sequence[BlockState]) -> Mask:
    """The cells over farmland and paths, which turn to dirt if they go in under a solid block."""
    over = np.zeros(new.shape, bool)
    over[:, 1:] = np.array([named(state, "farmland|dirt_path") for state in palette])[new[:, :-1]]
    return over


def in_the_way(
    old: Numbers, new: Numbers, palette: Sequence[BlockState], changed: Mask, touched: Mask
) -> Mask:
    """The old blocks that would drop, flow or keep their data if they were simply written over.

    They include a block that is to stay, if what holds it has to come out.
    """
    names = np.array([state.name for state in palette])
    _, kinds = np.unique(names, return_inverse=True)
    always = np.array([bool(partner(state)) or wet(state) or state.name == "lava" for state in palette])
    held = np.array([bool(needs(state)) for state in palette])
    keeps_data = np.array([may_hold_data(state) for state in palette])[old] & (kinds[old] == kinds[new])
    emptied = np.isin(names, list(AIR_NAMES))[new]
    out: Mask = changed & (always[old] | keeps_data | (held[old] & emptied))
    out |= changed & ~emptied & over_tilled(new, palette) & np.array([solid(state) for state in palette])[old]

    holds, pairs = holds_in(old, palette, touched, new), pairs_in(old, palette, touched)
    out.flat[holds.cell[holds.lasts == 0]] = True
    cells = np.concatenate([holds.cell, pairs.first, pairs.second])
    holders = np.concatenate([holds.holder, pairs.second, pairs.first])
    while (loose := out.flat[holders] & ~out.flat[cells]).any():
        out.flat[cells[loose]] = True
    return out
