"""Trees by the hundred. Each kind is drawn a few times, and those shapes are turned and used again."""

from __future__ import annotations

from functools import lru_cache
from math import tau
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.site.tree_shapes import SPECIES, Growth, attached_leaves
from hearthwright.architecture.site.trees import LEAST_CROWN
from hearthwright.blocks.kinds import DIRT, SAND, named
from hearthwright.blocks.sides import Column
from hearthwright.blocks.state import block
from hearthwright.geometry.masks import Heights

if TYPE_CHECKING:
    from hearthwright.settlement.country import Country

_SHAPES = 6
_SOIL = f"{DIRT}|{SAND}|snow_block"


@lru_cache(maxsize=512)
def _shape(kind: str, height: int, number: int) -> tuple[Heights, list[str], Heights]:
    """Wood, its grain, and leaves, counted from the foot of the trunk."""
    rng = Random(f"{kind}/{height}/{number}")
    growth = Growth((0, 0, 0), rng, away=rng.uniform(0, tau))
    SPECIES[kind].grow(growth, height)
    leaves = attached_leaves(growth.leaves.keys() - growth.wood.keys(), list(growth.wood))
    return np.array(list(growth.wood)), list(growth.wood.values()), np.array(leaves)


class Woods:
    TAG = 40
    """The canvas tag of wild growth, which may touch and overlap its own kind."""

    def __init__(self, country: Country) -> None:
        self.country, self.rng = country, country.generator("trees")
        self.trunks: list[tuple[Column, str]] = []

    def grow(self, column: Column, kind: str, height: int | None = None) -> bool:
        country, canvas, species, rng = self.country, self.country.canvas, SPECIES[kind], self.rng
        soil = column[0], int(country.heights[column]), column[1]
        if country.water[column] or not named(canvas[soil], _SOIL):
            return False
        height = height or int(rng.integers(*species.heights, endpoint=True))
        wood, grain, leaves = _shape(kind, max(height, 5), int(rng.integers(_SHAPES)))
        mirror = (rng.choice((-1, 1)), 1, rng.choice((-1, 1)))
        wood, leaves = (cells * mirror + np.add(soil, (0, 1, 0)) for cells in (wood, leaves))
        cells = np.concatenate([wood, leaves])
        if cells.min() < 0 or (cells >= canvas.size).any():
            return False
        room = self._room(cells)
        crown = room[len(wood) :]
        if not room[: len(wood)].all() or crown.mean() < LEAST_CROWN:
            return False
        if not crown.all():
            kept = attached_leaves(set(map(tuple, leaves[crown].tolist())), list(map(tuple, wood.tolist())))
            leaves = np.array(kept, int).reshape(-1, 3)
        leaves = leaves[canvas.grid[tuple(leaves.T)] == 0]
        foliage = [canvas.number(block(name, persistent=True)) for name in species.leaves]
        bark = {axis: canvas.number(block(species.wood, axis=axis)) for axis in dict.fromkeys(grain)}
        canvas.grid[tuple(leaves.T)] = rng.choice(foliage, len(leaves))
        canvas.grid[tuple(wood.T)] = [bark[axis] for axis in grain]
        canvas.tags[tuple(leaves.T)] = canvas.tags[tuple(wood.T)] = self.TAG
        if not named(canvas[soil], f"{SAND}|snow_block"):
            canvas.put(soil, block("rooted_dirt"), Surface.TERRAIN)
        self.trunks.append((column, kind))
        return True

    def _room(self, cells: Heights) -> Heights:
        """Which cells are unclaimed, hold no more than another tree, and touch nothing that was built."""
        canvas, at = self.country.canvas, tuple(cells.T)
        room = ((canvas.grid[at] == 0) | (canvas.tags[at] == self.TAG)) & (canvas.claims[at] == 0)
        for step in np.concatenate([np.eye(3, dtype=int), -np.eye(3, dtype=int)]):
            next_to = tuple((cells + step).clip(0, np.subtract(canvas.size, 1)).T)
            tags = canvas.tags[next_to]
            built = (canvas.grid[next_to] > 0) & (tags != Surface.TERRAIN) & (tags != self.TAG)
            room &= ~built | (cells[:, 1] <= cells[0, 1] + 1)
        return np.asarray(room)
