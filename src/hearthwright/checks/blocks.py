"""A Build's blocks, ready to be asked about in bulk."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hearthwright.blocks.kinds import TERRAIN, named
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.geometry.masks import Mask, cells_of
from hearthwright.model.build import Build
from hearthwright.translation.states import upgraded


@lru_cache(maxsize=8192)
def _as_loaded(written: BlockState, data_version: int) -> BlockState:
    """In the words that the rules know, and with defaults for missing and invalid properties.

    So one bad value is one finding.
    """
    state = upgraded(written, data_version)
    name = state.name
    valid = [pair for pair in state.properties if not all_blocks().problems(BlockState(name, (pair,)))]
    return all_blocks().complete(BlockState(name, tuple(valid)))


class Blocks:
    """`grid` indexes `states`, which holds only states in use, each with all its properties."""

    def __init__(self, build: Build) -> None:
        used = np.bincount(build.grid.ravel(), minlength=len(build.palette)) > 0
        self.grid: NDArray[np.uint16] = (np.cumsum(used) - 1).astype(np.uint16)[build.grid]
        self.written = [build.palette[number] for number in np.flatnonzero(used)]
        self.states = [_as_loaded(state, build.data_version) for state in self.written]
        self._indices = self.grid.astype(np.intp)  # or numpy would convert them for every lookup
        self.size = build.size
        self.untouched: Mask = np.zeros(self.size, bool) if build.untouched is None else build.untouched

    def holds(self, cell: Cell) -> bool:
        (x, y, z), (width, height, depth) = cell, self.size
        return 0 <= x < width and 0 <= y < height and 0 <= z < depth

    def __getitem__(self, cell: Cell) -> BlockState:
        return self.states[int(self.grid[cell])] if self.holds(cell) else AIR

    def map(self, value: Callable[[BlockState], Any], dtype: DTypeLike = bool) -> NDArray[Any]:
        return np.array([value(state) for state in self.states], dtype).take(self._indices, axis=0)

    def named(self, pattern: str) -> Mask:
        return self.map(lambda state: named(state, pattern))

    def find(self, pattern: str, **properties: str) -> list[Cell]:
        wanted = set(properties.items())
        return cells_of(self.map(lambda state: named(state, pattern) and wanted <= set(state.properties)))

    @cached_property
    def buried(self) -> Mask:
        """Untouched cells under the Build's terrain, where the world's own ground lies."""
        from_below = np.logical_and.accumulate(self.untouched, axis=1)
        capped = (self.named(TERRAIN)[:, 1:] & from_below[:, :-1]).any(axis=1, keepdims=True)
        return np.asarray(from_below & capped)
