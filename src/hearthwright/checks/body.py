"""What stands in a player's way, as spans of height over a lattice of half blocks.

Lattice point (2x, 2z) is the centre of column (x, z); odd points lie on the borders between columns.
Heights are in sixteenths of a block.
"""

from functools import lru_cache
from itertools import product
from math import ceil

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import named, wet
from hearthwright.blocks.registry import FULL_CUBE, Shape, all_blocks
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.checks.blocks import Blocks
from hearthwright.geometry.masks import Mask

HEIGHT = 29  # 1.8 blocks
HALF_WIDTH = 4.8  # 0.3 blocks
FAR = 1 << 24

_HARMFUL = "lava(_cauldron)?|(soul_)?fire|magma_block|cactus|sweet_berry_bush|wither_rose|powder_snow|cobweb"
_WATER_SURFACE: Shape = ((0, 0, 0, 16, 14, 16),)


def _shape_met(state: BlockState) -> Shape:
    """The collision shape once the player has opened what opens by hand."""
    if named(state, "(?!iron).*_door|.*_fence_gate"):
        # A door that is placed open may be meant to be shut to pass, so neither position is in the way.
        return () if state.get("open") == "true" else all_blocks().shape(state.having(open=True))
    return all_blocks().shape(state)


@lru_cache(maxsize=8192)
def _spans(state: BlockState) -> NDArray[np.int32]:
    """[bottom or top, x, z] of a block under a player on its low border, its centre and its high border.

    One span is enough, as no gap within a cell could hold a player. Tops are doubled, and odd where
    standing would hurt or mean swimming, so that a maximum finds both the surface and its danger.
    """
    parts = [(_shape_met(state), False)]
    if named(state, _HARMFUL) or (named(state, ".*campfire") and state.get("lit") == "true"):
        parts = [(parts[0][0] or FULL_CUBE, True)]
    elif wet(state):
        parts.append((_WATER_SURFACE, True))
    spans = np.stack([np.full((3, 3), FAR, np.int32), np.full((3, 3), -FAR, np.int32)])
    for (shape, unsafe), i, k in product(parts, range(3), range(3)):
        for x0, y0, z0, x1, y1, z1 in shape:
            if x0 - HALF_WIDTH < 8 * i < x1 + HALF_WIDTH and z0 - HALF_WIDTH < 8 * k < z1 + HALF_WIDTH:
                spans[0, i, k] = min(spans[0, i, k], max(0, int(y0)))
                spans[1, i, k] = max(spans[1, i, k], 2 * ceil(y1) + unsafe)
    return spans


def _number(states: list[BlockState], state: BlockState) -> int:
    if state not in states:
        states.append(state)
    return states.index(state)


class Obstacles:
    """`bottoms` and `tops` are indexed [i, k, y] and count from the Build's base.

    A player who is `pushing` wades through cobwebs, and lifts a trapdoor that is the flap of a counter.
    """

    def __init__(self, blocks: Blocks, *, pushing: bool = False) -> None:
        grid, states = blocks.grid.copy(), list(blocks.states)
        if pushing:
            states = [AIR if state.name == "cobweb" else state for state in states]
            for x, y, z in blocks.find("(?!iron).*_trapdoor", half="top", open="false"):
                if sturdy(blocks[x, y - 1, z], "up"):
                    grid[x, y, z] = _number(states, blocks[x, y, z].having(open=True))
        self.rungs: Mask = blocks.named("ladder")
        """Cells, indexed [x, y, z], in which a player climbs."""
        over_ladder = np.argwhere(self.rungs[:, :-1] & blocks.named("(?!iron).*_trapdoor")[:, 1:])
        for x, y, z in over_ladder.tolist():
            hatch = blocks[x, y + 1, z]
            grid[x, y + 1, z] = _number(states, hatch.having(open=True))
            # The game continues a ladder through an open trapdoor only if both face the same way.
            self.rungs[x, y + 1, z] = hatch.get("facing") == blocks[x, y, z].get("facing")

        width, height, depth = blocks.size
        columns = np.ascontiguousarray(grid.transpose(0, 2, 1), np.intp)
        table = np.array([_spans(state) for state in states])
        self.bottoms = np.full((2 * width - 1, 2 * depth - 1, height), FAR, np.int32)
        self.tops = np.full_like(self.bottoms, -FAR)
        # For each place within a cell: the lattice points there, and the columns that have such a point.
        odd = slice(1, None, 2)
        places = (odd, slice(1, None)), (slice(None, None, 2), slice(None)), (odd, slice(None, -1))
        for (i, (points_x, cells_x)), (k, (points_z, cells_z)) in product(enumerate(places), repeat=2):
            for merged, merge, end in (self.bottoms, np.minimum, 0), (self.tops, np.maximum, 1):
                points = merged[points_x, points_z]
                merge(points, table[:, end, i, k].take(columns[cells_x, cells_z]), out=points)
        base = 16 * np.arange(height, dtype=np.int32)
        self.bottoms += base
        self.tops += 2 * base

    def span(self, x: int, y: int, z: int) -> tuple[int, int] | None:
        """What one cell puts in the way of a player at its centre, counted from the cell's own base."""
        if not 0 <= y < self.tops.shape[2] or self.tops[2 * x, 2 * z, y] < 0:
            return None
        return int(self.bottoms[2 * x, 2 * z, y]) - 16 * y, int(self.tops[2 * x, 2 * z, y]) // 2 - 16 * y
