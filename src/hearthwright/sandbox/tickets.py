"""Which chunks of one dimension are loaded."""

from collections.abc import Iterable
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Chunk: TypeAlias = tuple[int, int]

_BORDER = 2
"""The game keeps the blocks of so many chunks loaded round one that ticks."""


def chunk_of(x: float, z: float) -> Chunk:
    return int(x // 16), int(z // 16)


def around(centre: Chunk, radius: int) -> set[Chunk]:
    x, z = centre
    return set(product(range(x - radius, x + radius + 1), range(z - radius, z + radius + 1)))


class Tickets:
    def __init__(self) -> None:
        self.forced: set[Chunk] = set()
        self.loaded: set[Chunk] = set()
        """Those whose blocks commands can reach."""
        self.waking: dict[Chunk, int] = {}
        """Loaded since the last tick, and when. Their saved entities are not there yet."""
        self._held: set[Chunk] = set()
        self._near: set[Chunk] = set()
        self._bordering: set[Chunk] = set()
        self._keys: NDArray[np.int64] = np.empty(0, np.int64)

    def keep(self, near: Iterable[Chunk]) -> None:
        """The chunks that tick round the spawn and the players. They are ready at once."""
        self._near = set(near)
        self._bordering = set[Chunk]().union(*(around(chunk, _BORDER) for chunk in self._near))
        self.reload(0)
        for chunk in self._bordering:
            self.waking.pop(chunk, None)

    def reload(self, moment: int) -> None:
        """Call after changing `forced`."""
        self._held = self.forced | self._near
        # A forced chunk's border comes at no promised time, so here it never does.
        loaded = self.forced | self._bordering
        self.waking = {
            c: self.waking.get(c, moment) for c in loaded if c in self.waking or c not in self.loaded
        }
        self.loaded = loaded
        self._keys = np.array([(x << 32) + z for x, z in loaded], np.int64)

    def ticking(self, chunk: Chunk) -> bool:
        return chunk in self._held and chunk not in self.waking

    def holding(self, cells: NDArray[np.int64]) -> NDArray[np.bool_]:
        """For each row of x, y, z: whether it is loaded."""
        keys, back = np.unique((cells[:, 0] >> 4 << 32) + (cells[:, 2] >> 4), return_inverse=True)
        return np.isin(keys, self._keys)[back]
