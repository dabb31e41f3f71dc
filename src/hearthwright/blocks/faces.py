"""What each face of a block offers: a hold for attachments, and shelter from the weather."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.kinds import BARS
from hearthwright.blocks.registry import FULL_CUBE, Shape, all_blocks
from hearthwright.blocks.sides import AXIS, SIDES, STEP
from hearthwright.blocks.state import BlockState

# The game gives these a support shape that differs from what a player collides with.
_HOLDS_NOTHING = re.compile(r".*_leaves|chorus_flower")
_HOLDS_AS_CUBE = re.compile(r"soul_sand|mud")
_DRAUGHTY = re.compile(r".*_leaves|ladder|scaffolding|mangrove_roots|.*copper_grate|barrier|.*azalea")
_NEARLY_CUBES = re.compile(r"soul_sand|mud|dirt_path|farmland|honey_block")
_GLAZING = re.compile(f".*glass_pane|{BARS}")


def covered(shape: Shape, direction: str) -> NDArray[np.bool_]:
    """The 16 by 16 pixels of one face of the cell that a shape touches."""
    axis = "xyz".index(AXIS[direction])
    plane = 15.99 if STEP[direction][axis] > 0 else 0.01
    u, v = (other for other in range(3) if other != axis)
    pixels = np.zeros((16, 16), bool)
    for box in shape:
        if box[axis] < plane < box[axis + 3]:
            pixels[max(0, int(box[u])) : int(box[u + 3]), max(0, int(box[v])) : int(box[v + 3])] = True
    return pixels


def _support_shape(state: BlockState) -> Shape:
    if _HOLDS_NOTHING.fullmatch(state.name):
        return ()
    if _HOLDS_AS_CUBE.fullmatch(state.name) or (state.name == "snow" and state.get("layers") == "8"):
        return FULL_CUBE
    if state.name.endswith("_wall_hanging_sign"):
        return ((1, 0, 7, 15, 10, 9),) if AXIS.get(state.get("facing")) != "x" else ((7, 0, 1, 9, 10, 15),)
    if state.name.endswith("_hanging_sign"):
        return ((7, 0, 7, 9, 10, 9),)
    return all_blocks().shape(state)


@lru_cache(maxsize=32768)
def sturdy(state: BlockState, direction: str) -> bool:
    """Whether this whole face carries attachments: a wall torch, a ladder, a door, a pane's arm.

    The game also refuses arms, but nothing else, to pumpkins, melons, barriers and shulker boxes.
    """
    return bool(covered(_support_shape(state), direction).all())


@lru_cache(maxsize=32768)
def sturdy_centre(state: BlockState, direction: str) -> bool:
    """Whether the middle of the top or bottom face carries a torch, a candle or a lantern."""
    if direction == "down" and state.name.endswith("_fence_gate"):
        return False
    return bool(covered(_support_shape(state), direction)[7:9, 7:9].all())


@lru_cache(maxsize=32768)
def sturdy_rim(state: BlockState) -> bool:
    """Whether the rim of the top face carries a rail or a pressure plate."""
    pixels = covered(_support_shape(state), "up")
    pixels[2:14, 2:14] = True
    return bool(pixels.all())


@lru_cache(maxsize=32768)
def closed(state: BlockState, direction: str) -> bool:
    """Whether this face stops the weather.

    A shut door closes both its broad faces. A pane or a tall wall closes a side if its arms span that
    side; in a corner, it closes the two sides without arms.
    """
    state = all_blocks().complete(state)
    if _DRAUGHTY.fullmatch(state.name):
        return False
    if _NEARLY_CUBES.fullmatch(state.name):
        return True
    if state.name.endswith("_door") and state.get("open") == "false":
        return AXIS[direction] == AXIS.get(state.get("facing"))
    if _GLAZING.fullmatch(state.name) or state.name.endswith("_wall"):
        arms = {side for side in SIDES if state.get(side) in ("true", "tall")}
        across = {side for side in SIDES if AXIS[side] != AXIS[direction]}
        corner = len(arms) == 2 and len(arms & across) == 1
        return direction in SIDES and (across <= arms or (corner and direction not in arms))
    return bool(covered(all_blocks().shape(state), direction).all())
