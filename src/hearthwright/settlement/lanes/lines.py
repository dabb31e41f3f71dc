"""Lines of columns: drawing them, easing their bends, and giving them width."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, product

import numpy as np

from hearthwright.blocks.sides import Column, Side
from hearthwright.geometry.masks import Mask


def joined_up(corners: Sequence[Column]) -> list[Column]:
    """Straight from corner to corner, each column sharing a side with the next, and with loops cut out."""
    line = {corners[0]: None}
    for (x, z), (x1, z1) in pairwise(corners):
        across, along, east, south = abs(x1 - x), abs(z1 - z), 0, 0
        while (x, z) != (x1, z1):
            if (2 * east + 1) * along <= (2 * south + 1) * across:
                x, east = x + (1 if x1 > x else -1), east + 1
            else:
                z, south = z + (1 if z1 > z else -1), south + 1
            while (x, z) in line:
                line.popitem()
            line[x, z] = None
    return list(line)


def eased(line: Sequence[Column], allowed: Mask, fixed: Sequence[bool], rounds: int) -> list[Column]:
    """With its bends rounded, as far as it can stay on `allowed` columns. The ends and `fixed` ones stay."""
    points, loose = np.array(line, float), ~np.array(fixed[1:-1], bool)
    for _ in range(rounds):
        pulled = (points[:-2] + points[1:-1] + points[2:]) / 3
        moves = loose & allowed[tuple(np.rint(pulled).astype(int).T)]
        points[1:-1][moves] = pulled[moves]
    return joined_up([(x, z) for x, z in np.rint(points).astype(int).tolist()])


def heading(line: Sequence[Column], index: int, reach: int = 2) -> Side:
    """The side that the line runs towards, judged over `reach` columns each way."""
    (x0, z0), (x1, z1) = line[max(index - reach, 0)], line[min(index + reach, len(line) - 1)]
    if abs(x1 - x0) > abs(z1 - z0):
        return "east" if x1 > x0 else "west"
    return "south" if z1 > z0 else "north"


@cache
def _brush(width: int) -> list[Column]:
    """A disc, from the middle outwards. One of even width has its extra row to the east and south."""
    reach, middle = range(-((width - 1) // 2), width // 2 + 1), (1 - width % 2) * 0.4
    disc = [step for step in product(reach, reach) if np.hypot(*np.subtract(step, middle)) <= width / 2 - 0.2]
    return sorted(disc, key=lambda step: step[0] ** 2 + step[1] ** 2)


def stroke(line: Sequence[Column], width: int, area: Column) -> dict[Column, int]:
    """The columns of a way, from its middle outwards, each with the index of the nearest on the line."""
    found: dict[Column, int] = {}
    for dx, dz in _brush(width):
        for index, (x, z) in enumerate(line):
            if 0 <= x + dx < area[0] and 0 <= z + dz < area[1]:
                found.setdefault((x + dx, z + dz), index)
    return found


def bends(line: Sequence[Column]) -> list[int]:
    """The indices at which a line turns."""
    steps = np.diff(np.array(line), axis=0)
    return [index + 1 for index in np.flatnonzero((steps[1:] != steps[:-1]).any(axis=1)).tolist()]


def runs(flags: Sequence[bool] | Mask) -> list[range]:
    """The stretches in which a flag is set."""
    changes = np.flatnonzero(np.diff(np.asarray(flags, bool), prepend=False, append=False)).tolist()
    return [range(*ends) for ends in zip(changes[::2], changes[1::2], strict=True)]
