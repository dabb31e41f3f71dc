"""What a garden's blocks say, measured without the code that drew them."""

import numpy as np
from builds import part
from scipy import ndimage
from scipy.sparse import csgraph, csr_array
from scipy.spatial import KDTree

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import wet
from hearthwright.blocks.sides import OPPOSITE, SIDES, beside
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.body import Obstacles
from hearthwright.checks.movement import Walk

JUMP, LEAP = 20, 4.2
"""Sixteenths of a block upwards, and blocks from middle to middle."""


def kinds(build):
    return {each.kind for each in build.layout.components}


def size_of(record):
    (x0, _, z0), (x1, _, z1) = record.box
    return x1 - x0 + 1, z1 - z0 + 1


def spills(build):
    """Water with an open face towards a dry cell."""
    cells = map(tuple, np.argwhere(build.map(wet)).tolist())
    return [
        cell
        for cell in cells
        for side in (*SIDES, "down")
        if not (wet(other := build[beside(cell, side)]) or sturdy(other, OPPOSITE[side]))
        and not sturdy(build[cell], side)
    ]


def maze_floor(build):
    """Where there is neither hedge nor pier at head height, with the entrance and the goal."""
    (x0, y, z0), (x1, _, z1) = part(build, "maze").box
    clear = build.map(lambda state: state.name == "air")[x0 : x1 + 1, y + 2, z0 : z1 + 1]
    ends = (part(build, kind).access[0] for kind in ("maze", "maze_centre"))
    return clear, *((x - x0, z - z0) for x, _, z in ends)


def steps_from(clear, start, *, diagonally=False):
    reached, steps = np.zeros_like(clear), np.full(clear.shape, -1)
    reached[start], count = True, 0
    while (new := reached & (steps < 0)).any():
        steps[new], count = count, count + 1
        reached = ndimage.binary_dilation(
            reached, ndimage.generate_binary_structure(2, 1 + diagonally), mask=clear
        )
    return steps


def puzzle(build):
    """Steps in the shortest solution, steps with no hedges, and false turnings that are 6 or more deep."""
    clear, entrance, goal = maze_floor(build)
    inwards, outwards = steps_from(clear, entrance), steps_from(clear, goal)
    astray = np.where(inwards >= 0, (inwards + outwards - inwards[goal]) // 2, 0)
    labels, count = ndimage.label(astray >= 3)
    depths = ndimage.maximum(astray, labels, range(1, count + 1))
    return int(inwards[goal]), int(np.abs(np.subtract(entrance, goal)).sum()), sum(d >= 6 for d in depths)


def can_climb_the_hedge(build):
    """By any chain of running jumps. They may pass through anything, which errs towards yes."""
    walk = Walk(Obstacles(Blocks(build)))
    cells, feet = walk.cells[walk.centred], walk.feet[walk.centred]
    pairs = KDTree(cells[:, ::2]).query_pairs(LEAP, output_type="ndarray")
    source, target = np.concatenate([pairs, pairs[:, ::-1]]).T
    can = feet[target] - feet[source] <= JUMP
    jumps = csr_array((np.ones(can.sum()), (source[can], target[can])), shape=(len(cells),) * 2)
    maze = part(build, "maze")
    start = np.flatnonzero((cells == maze.access[0]).all(axis=1))[0]
    reached = cells[csgraph.breadth_first_order(jumps, start, return_predecessors=False)]
    (x0, y, z0), (x1, _, z1) = maze.box
    return any(
        x0 <= x <= x1 and z0 <= z <= z1 and top == y + 4 and build[x, top - 1, z].name.endswith("_leaves")
        for x, top, z in reached.tolist()
    )
