"""The way that a player would walk through a Build."""

from typing import TypeAlias

import numpy as np
from scipy.sparse import csgraph

from hearthwright.blocks.kinds import named
from hearthwright.blocks.sides import STEP, Cell
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.body import Obstacles
from hearthwright.checks.movement import Walk
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build

Waypoint: TypeAlias = tuple[float, float, float]
"""The position of a player's feet, in blocks from the lowest corner: the middle of a cell ends in .5."""

_OFF_THE_RUNGS = 3 / 32
"""Half a ladder's thickness. In the very middle of its cell, a player clears its top edge by only 1/80."""


def route(build: Build, start: Cell, end: Cell) -> tuple[Waypoint, ...] | None:
    """Waypoints from one place to another with doors open and without jumping, or None if there is no way."""
    blocks = Blocks(build)
    return route_in(blocks, Walk(Obstacles(blocks)), start, end)


def route_in(blocks: Blocks, walk: Walk, start: Cell, end: Cell) -> tuple[Waypoint, ...] | None:
    """The same, for many routes through one Build."""
    # On a ladder a place has several stands; the one meant is nearest the cell's base.
    starts, ends = (
        sorted((abs(walk.feet[stand] - 16 * place[1]), stand) for stand in walk.at(place))
        for place in (start, end)
    )
    if not starts or not ends:
        return None
    first, last = starts[0][1], ends[0][1]
    costs, previous, _ = csgraph.dijkstra(
        walk.moves, indices=[first], min_only=True, return_predecessors=True
    )
    if np.isinf(costs[last]):
        return None
    stands = [last]
    while stands[-1] != first:
        stands.append(int(previous[stands[-1]]))
    path = np.stack([(walk.i + 1) / 2, walk.feet / 16, (walk.k + 1) / 2], axis=1)[stands[::-1]]
    # A stand on a border is only worth naming where the route turns there.
    kept = walk.centred[stands[::-1]]
    kept[1:-1] |= np.diff(path[:, ::2], n=2, axis=0).any(axis=1)
    for row in np.flatnonzero(walk.climbing[stands[::-1]]):
        x, y, z = as_cell(path[row])
        rung = blocks[x, y, z] if named(blocks[x, y, z], "ladder|.*_trapdoor") else blocks[x, y - 1, z]
        path[row] += _OFF_THE_RUNGS * np.array(STEP.get(rung.get("facing"), (0, 0, 0)))
    return tuple((x, y, z) for x, y, z in path[kept].tolist())
