"""Turning block states about the vertical axis."""

from functools import lru_cache

from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import BlockState


@lru_cache(maxsize=8192)
def rotated(state: BlockState, turns: int) -> BlockState:
    """The state after quarter turns clockwise, seen from above. Covers facing, axis, arms and rotation."""
    sides: dict[str, str] = {side: SIDES[(index + turns) % 4] for index, side in enumerate(SIDES)}
    axes = {"x": "z", "z": "x"} if turns % 2 else {}
    properties = []
    for key, value in state.properties:
        if key == "facing":
            value = sides.get(value, value)
        elif key == "axis":
            value = axes.get(value, value)
        elif key == "rotation":
            value = str((int(value) + 4 * turns) % 16)
        properties.append((sides.get(key, key), value))
    return BlockState(state.name, tuple(properties))
