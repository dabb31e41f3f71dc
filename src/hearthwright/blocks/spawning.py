"""Where the blocks leave room for a monster to spawn, if the block light there is 0."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import named, wet
from hearthwright.blocks.light import emission
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.state import AIR, BlockState

_BARREN = ".*glass|.*_trapdoor|.*copper_grate|bedrock|barrier|(frosted_)?ice|magma_block|scaffolding"
_DETERS = (
    ".*rail|.*_(button|pressure_plate)|lever|redstone_(wire|torch|wall_torch)|tripwire_hook|repeater|comparator"
    "|.*lightning_rod|daylight_detector|trapped_chest|lectern|.*sculk_sensor"
    "|lava|(soul_)?fire|wither_rose|sweet_berry_bush|cactus|powder_snow"
)
_CREEPER_HEAD = 11.2  # 1.7 blocks: the shortest of those that walk upright
_SIDES = 3.2, 12.8  # 0.6 blocks wide


@lru_cache(maxsize=8192)
def _traits(state: BlockState) -> tuple[bool, bool, bool, bool, bool]:
    """Whether it is ground, admits a spawn, leaves room for legs, for a head, and has no collision at all."""
    shape = all_blocks().shape(state)
    ground = state.name in all_blocks() and sturdy(state, "up") and emission(state) < 14
    admits = shape != FULL_CUBE and not wet(state) and not named(state, _DETERS)
    low, high = _SIDES
    met = [box[1] for box in shape if min(box[3], box[5]) > low and max(box[0], box[2]) < high]
    return (
        ground and not named(state, _BARREN),
        admits,
        admits and not met,
        admits and min(met, default=16) >= _CREEPER_HEAD,
        not shape and not wet(state),
    )


def spawn_places(
    grid: NDArray[np.uint16], palette: Sequence[BlockState], among: NDArray[np.bool_]
) -> NDArray[np.intp]:
    """Rows of (x, y, z): the cells `among` on firm ground, with room for a creeper or a spider."""
    ground, admits, legs, head, bare = np.array([_traits(state) for state in (*palette, AIR)]).T
    cells = np.stack(np.unravel_index(np.flatnonzero(among), among.shape), axis=1)
    around = np.pad(grid, 1, constant_values=len(palette))

    def at(cells: NDArray[np.intp]) -> Callable[[int, int, int], NDArray[np.uint16]]:
        x, y, z = cells.T + 1
        return lambda dx, dy, dz: around[x + dx, y + dy, z + dz]

    near = at(cells)
    cells = cells[ground[near(0, -1, 0)] & legs[near(0, 0, 0)] & admits[near(0, 1, 0)]]
    near = at(cells)
    spider = np.all([bare[near(dx, 0, dz)] for dx, dz in product((-1, 0, 1), repeat=2)], axis=0)
    return np.asarray(cells[head[near(0, 1, 0)] | spider])
