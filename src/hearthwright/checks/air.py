"""The air of a Build with its doors shut, finer than a block, and which of it is cut off from the sky.

A cell is cut into two layers, and into three strips each way: its two halves and the seam between them,
where panes stand. So a slab or a stair leaves its exact gap, and a pane seals only along its arms.
"""

from functools import cached_property, lru_cache

import numpy as np
from scipy import ndimage

from hearthwright.blocks.faces import closed
from hearthwright.blocks.kinds import BARS, FIRE, named
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.sides import SIDES, Cell, beside
from hearthwright.blocks.state import BlockState
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.cells import Labels, Numbers
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import in_grid

CUTS = (3, 2, 3)
OUTDOORS = 1

_SEALS_BY_SHAPE = f".*_(slab|stairs|wall|door|trapdoor)|.*glass_pane|{BARS}"
_SCREENS = f".*_(slab|stairs|wall|fence|fence_gate)|.*glass_pane|{BARS}"
_FILLS_ITS_CELL = "soul_sand|mud|dirt_path|farmland|honey_block"


@lru_cache(maxsize=8192)
def _filled(state: BlockState) -> Mask:
    """The parts of a cell that keep the weather out. Furniture, fences and leaves keep out none."""
    shape = all_blocks().shape(state)
    if not named(state, _SEALS_BY_SHAPE):
        return np.full(CUTS, (shape == FULL_CUBE or named(state, _FILLS_ITS_CELL)) and closed(state, "up"))
    if state.get("open") == "true":
        shape += all_blocks().shape(state.having(open=False))
    parts = np.zeros(CUTS, bool)
    for x0, y0, z0, x1, y1, z1 in shape:
        xs, zs = ([low < 2, low <= 8 <= high, high > 14] for low, high in ((x0, x1), (z0, z1)))
        parts[np.ix_(xs, [y0 < 8, y1 > 8], zs)] = True
    return parts


def _screened(state: BlockState) -> Mask:
    """The same for a builder who makes windows of fences and stairs: what keeps a monster out is a wall."""
    return np.ones(CUTS, bool) if named(state, _SCREENS) else _filled(state)


class Air:
    def __init__(self, blocks: Blocks, *, screens: bool = False) -> None:
        filled = _screened if screens else _filled
        self._size = width, height, depth = blocks.size
        self.walls: Mask = blocks.map(lambda state: filled(state).any())
        """Cells with anything that seals."""
        self.solid: Mask = blocks.map(lambda state: _filled(state).all())
        parts = blocks.map(filled)
        parts[blocks.buried] = True
        for cell in self._flues(blocks):
            parts[cell] = True
        free = ~parts.transpose(0, 3, 1, 4, 2, 5).reshape(3 * width, 2 * height, 3 * depth)
        # The margin is the first air to be labelled, which makes it OUTDOORS. The ground closes the base.
        margin = np.pad(free, ((1, 1), (0, 1), (1, 1)), constant_values=True)
        self.spaces: Labels = ndimage.label(margin)[0][1:-1, :-1, 1:-1]
        """The number of the body of air in each part of a cell, or 0."""

    def _flues(self, blocks: Blocks) -> list[Cell]:
        """Cells straight above a fire that are walled on all four sides."""
        flues = []
        for x, fire, z in blocks.find(FIRE):
            for y in range(fire + 1, self._size[1]):
                if self.solid[x, y, z]:
                    break
                around = [beside((x, y, z), side) for side in SIDES]
                if all(blocks.holds(cell) and self.walls[cell] for cell in around):
                    flues.append((x, y, z))
        return flues

    @cached_property
    def space(self) -> Labels:
        """The body of air in each whole cell. Where two meet, as at a window, the indoor one."""
        layers = np.maximum(self.spaces[:, ::2], self.spaces[:, 1::2])
        rows = np.maximum(layers[::3], layers[2::3])
        return np.maximum(rows[..., ::3], rows[..., 2::3])

    def indoors(self, cell: Cell) -> bool:
        return in_grid(cell, self._size) and bool(self.space[cell] > OUTDOORS)

    def around(self, cells: Numbers) -> Labels:
        """The body of air in the middle of each place, at the height of a player's waist."""
        x, y, z = cells.T
        inside = y < self._size[1]
        return np.where(inside, self.spaces[3 * x + 1, np.where(inside, 2 * y + 1, 0), 3 * z + 1], OUTDOORS)
