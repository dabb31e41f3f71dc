"""Keeps the streets one network: mends it round what is in the way, and trims what no house needs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import ndimage
from scipy.sparse import csgraph, csr_array

from hearthwright.architecture.site.measures import around
from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Field, Heights, Mask, columns_of, grown, mask_of
from hearthwright.settlement.district.plan import TownPlan, Way

_NEW_GROUND = 12.0
"""The cost of a column off the planned streets, where one on them costs 1."""
_LONGEST_LINK = 45
_WORTH_LINKING = 24
_STUB = 12


class _WaysHome:
    """The cheapest way from every column to the market. No way crosses an infinite toll."""

    def __init__(self, root: Column, tolls: Field) -> None:
        nodes, self._depth = np.arange(tolls.size).reshape(tolls.shape), tolls.shape[1]
        one = np.concatenate([nodes[:-1].ravel(), nodes[:, :-1].ravel()])
        other = np.concatenate([nodes[1:].ravel(), nodes[:, 1:].ravel()])
        costs = tolls.ravel()[one] + tolls.ravel()[other]
        kept = np.isfinite(costs)
        graph = csr_array((costs[kept], (one[kept], other[kept])), shape=(tolls.size,) * 2)
        spent, self._next = csgraph.dijkstra(graph, False, int(nodes[root]), return_predecessors=True)
        self.costs: Field = spent.reshape(tolls.shape)

    def until(self, column: Column, known: Mask) -> Iterator[Column]:
        while column[0] >= 0 and not known[column]:
            yield column
            column = divmod(int(self._next[column[0] * self._depth + column[1]]), self._depth)


def mend(plan: TownPlan, passable: Mask) -> None:
    """Links the pieces that were cut off, by alleys over `passable` ground, and drops the rest."""
    lines, room = plan.lines > 0, ndimage.distance_transform_edt(passable)
    tolls = np.where(lines, 1, np.where(passable, _NEW_GROUND * (1 + 1 / (1 + room)), np.inf))
    home, joined = _WaysHome(plan.root, tolls), plan.reachable(lines)
    pieces, count = ndimage.label(lines)
    sizes = np.bincount(pieces.ravel())
    nearest = ndimage.minimum_position(home.costs, pieces, range(1, count + 1))
    for x, z in sorted(nearest, key=lambda column: home.costs[column]):
        if np.isfinite(home.costs[x, z]) and sizes[pieces[x, z]] >= _WORTH_LINKING:
            link = mask_of(plan.area, home.until((int(x), int(z)), joined))
            if (link & ~lines).sum() <= _LONGEST_LINK:
                plan.lines[link & (plan.lines == 0)] = Way.ALLEY
                joined = plan.reachable(plan.lines > 0)
    _keep(plan, joined)


def drop_stubs(plan: TownPlan) -> None:
    """A dead end too short for a house of its own would only spoil a plot."""
    lines = plan.lines > 0
    kept = lines.copy()
    for _ in range(_STUB):
        kept &= _branches(kept) > 1
    tips = kept & (_branches(kept) == 1)
    _keep(plan, kept | ndimage.binary_propagation(tips, mask=lines & ~kept | tips))


def _branches(lines: Mask) -> Heights:
    return np.asarray(around(lines.astype(int), 0).sum(axis=0))


def trim(plan: TownPlan, doors: Iterable[Column], town: Mask, *, roads_out: bool) -> None:
    """Keeps the streets that lead to `doors` or go round within the `town`. Avenues leave it as tracks."""
    lines, avenues = plan.lines > 0, plan.lines == Way.AVENUE
    ends = mask_of(plan.area, doors) | (lines & plan.open_places) | (avenues & (town | roads_out))
    home, needed = _WaysHome(plan.root, np.where(lines, 1, np.inf)), np.zeros(plan.area, bool)
    for column in columns_of(ends & lines):
        needed |= mask_of(plan.area, home.until(column, needed))
    kept = plan.reachable(needed | (lines & town))
    while (loose := kept & ~needed & (_branches(kept) < 2)).any():
        kept &= ~loose
    _keep(plan, kept)
    plan.lines[kept & avenues & ~grown(town, 2)] = Way.ALLEY


def _keep(plan: TownPlan, kept: Mask) -> None:
    """A bridge that is kept over the water is kept from quay to quay."""
    plan.bridges = [line for line in plan.bridges if all(kept[at] for at in line if plan.river[at])]
    plan.lines *= (kept & ~plan.river) | mask_of(plan.area, (at for line in plan.bridges for at in line))
