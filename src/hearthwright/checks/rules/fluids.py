"""A composition's water and lava stay where they are put. What lies in untouched cells is the world's."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import wet
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import BlockState
from hearthwright.blocks.support import floodable
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.cells import counted, groups
from hearthwright.checks.scene import Fault, Scene
from hearthwright.geometry.masks import Mask, neighbour


def check(scene: Scene) -> Iterator[Fault]:
    if not scene.layout.composition:
        return
    for fluid in "water", "lava":
        for group in groups(spilling(scene.blocks, fluid)):
            message = f"This {fluid} would flow out ({counted(len(group), 'block')})."
            yield Fault(group[0], message, "Close its sides and its floor.")


def spilling(blocks: Blocks, fluid: str, *, in_mid_air: bool = False) -> Mask:
    """With `in_mid_air`, nothing holds it in untouched cells or beyond the grid."""
    held: Mask = blocks.map(partial(_holds, fluid))
    if not held.any():
        return held
    open_ = blocks.map(lambda state: floodable(state) or state.name == "water") & ~held
    if not in_mid_air:
        open_ &= ~blocks.untouched
    leaks: Mask = np.zeros_like(held)
    for side in (*SIDES, "down"):
        leaks |= blocks.map(partial(_lets_out, side)) & neighbour(open_, side, in_mid_air)
    return leaks & held


def _holds(fluid: str, state: BlockState) -> bool:
    return wet(state) if fluid == "water" else state.name == fluid


def _lets_out(side: str, state: BlockState) -> bool:
    """The back of a waterlogged stair does not."""
    return not sturdy(state, side) and all_blocks().shape(state) != FULL_CUBE
