"""Block light: what each state gives and takes, and how it spreads."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.faces import covered
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.state import BlockState

BRIGHTEST = 15

_BULBS = {"exposed": 12, "weathered": 8, "oxidized": 4}

# Light of the states whose block has no single level. Anything with `lit=false` gives none.
_EMISSION: dict[str, Callable[[BlockState], int]] = {
    "(blast_)?furnace|smoker": lambda _: 13,
    "redstone_lamp": lambda _: 15,
    ".*redstone_ore": lambda _: 9,
    ".*candle": lambda state: 3 * int(state.get("candles")),
    ".*candle_cake": lambda _: 3,
    ".*copper_bulb": lambda state: _BULBS.get(state.name.removeprefix("waxed_").split("_")[0], 15),
    "cave_vines.*": lambda state: 14 * (state.get("berries") == "true"),
    "sea_pickle": lambda state: (3 + 3 * int(state.get("pickles"))) * (state.get("waterlogged") == "true"),
    "respawn_anchor": lambda state: 15 * int(state.get("charges")) // 4,
    "light": lambda state: int(state.get("level")),
    "glow_lichen": lambda _: 7,
    "vault": lambda state: 6 if state.get("vault_state") == "inactive" else 12,
    "trial_spawner": lambda state: {"inactive": 0, "cooldown": 0, "waiting_for_players": 4}.get(
        state.get("trial_spawner_state"), 8
    ),
}

# Light enters these cells, but not through the parts of a face that the block covers.
_SHADES_BY_SHAPE = re.compile(
    r".*_(slab|stairs)|snow|dirt_path|farmland|lectern|stonecutter|enchanting_table|daylight_detector"
    r"|end_portal_frame|.*sculk_(sensor|shrieker)|piston_head|.*_shelf"
)


@lru_cache(maxsize=8192)
def emission(state: BlockState) -> int:
    """The light level in the block's own cell. Unknown blocks and invalid states give none."""
    if all_blocks().problems(state):
        return 0
    state = all_blocks().complete(state)
    if state.get("lit") == "false":
        return 0
    for names, level in _EMISSION.items():
        if re.fullmatch(names, state.name):
            return level(state)
    return all_blocks().records[state.name]["emission"]


@lru_cache(maxsize=8192)
def opacity(state: BlockState) -> int:
    """The levels that light loses on entering the cell; it always loses at least one."""
    if state.name not in all_blocks():
        return BRIGHTEST
    state = all_blocks().complete(state)
    if state.get("type") == "double" or state.name == "tinted_glass" or state.get("layers") == "8":
        return BRIGHTEST
    return max(all_blocks().records[state.name]["opacity"], int(state.get("waterlogged") == "true"))


@lru_cache(maxsize=8192)
def _shaded_quarters(state: BlockState) -> tuple[int, ...]:
    """For the low and the high face on each axis, one bit for each quarter that stops light."""
    if not _SHADES_BY_SHAPE.fullmatch(state.name):
        return (0,) * 6
    shape = all_blocks().shape(state)
    if state.name == "snow":  # It is drawn one layer higher than it collides.
        shape = ((0, 0, 0, 16, 2 + max((box[4] for box in shape), default=0), 16),)
    faces = (covered(shape, face) for face in ("west", "east", "down", "up", "north", "south"))
    return tuple(int(face.reshape(2, 8, 2, 8).all(axis=(1, 3)).ravel() @ (1, 2, 4, 8)) for face in faces)


def block_light(grid: NDArray[np.uint16], palette: Sequence[BlockState]) -> NDArray[np.int8]:
    """The block light in every cell of `grid[x, y, z]`. Skylight is left out: this is the night."""
    light = np.array([emission(state) for state in palette], np.int8)[grid]
    loss = np.array([max(1, opacity(state)) for state in palette], np.int8)[grid]
    quarters = np.array([_shaded_quarters(state) for state in palette], np.uint8)
    crossings = []
    for axis in range(3):
        low = (slice(None),) * axis + (slice(None, -1),)
        high = (slice(None),) * axis + (slice(1, None),)
        shut = (quarters[:, 2 * axis + 1][grid[low]] | quarters[:, 2 * axis][grid[high]]) == 0b1111
        for source, target in (low, high), (high, low):
            crossings.append((light[source], light[target], np.where(shut, np.int8(BRIGHTEST), loss[target])))
    for _ in range(int(light.max(initial=0)) - 1):
        for before, after, cost in crossings:
            np.maximum(after, before - cost, out=after)
    return light
