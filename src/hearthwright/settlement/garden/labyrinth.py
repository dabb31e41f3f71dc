"""The plan of a maze: which columns are hedge.

Each corner between columns is labelled with the maze cell that it lies in. A column is hedge if its corners
hold two cells that are not linked. Square and round mazes differ only in their labels, and a hedge made this
way never has a diagonal gap.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from math import pi
from random import Random
from typing import TypeAlias

import numpy as np

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Heights, Mask, columns_of, flood, mask_of

SMALLEST = {"square": 23, "round": 33}
_OUTSIDE, _CENTRE = 0, 1
_CANDIDATES = 16
_RING, _ARC = 3.5, 5.0

Links: TypeAlias = dict[int, list[int]]


@dataclass(frozen=True)
class Labyrinth:
    hedge: Mask
    ways: Mask
    """With the centre, and the gap in the middle of the south side."""
    court: Mask
    centre: Column
    radius: int
    """Of the clear ground about the centre."""


def labyrinth(size: Column, shape: str, rng: Random) -> Labyrinth:
    centre = (size[0] - 1) // 2, (size[1] - 1) // 2
    labels, radius = _round_cells(size[0], rng) if shape == "round" else _square_cells(size)
    first = int(labels[centre[0], -2])
    corners = np.stack([labels[:-1, :-1], labels[1:, :-1], labels[:-1, 1:], labels[1:, 1:]])
    inside, court = (corners != _OUTSIDE).any(axis=0), (corners == _CENTRE).all(axis=0)
    neighbours = _neighbours(corners)
    parents = max((_grown_tree(neighbours, first, rng) for _ in range(_CANDIDATES)), key=_puzzlement)
    clear = inside & ~_hedges(corners, parents)
    clear[centre[0] - 1 : centre[0] + 2, -1] = True
    ways = mask_of(size, flood(set(columns_of(clear)), (centre[0], size[1] - 1)))
    return Labyrinth(inside & ~ways, ways, court, centre, radius)


def _hedges(corners: Heights, parents: dict[int, int]) -> Mask:
    linked = np.eye(corners.max() + 1, dtype=bool)
    for cell, parent in parents.items():
        linked[cell, parent] = linked[parent, cell] = parent != _OUTSIDE
    return np.asarray(np.any([~linked[one, other] for one, other in combinations(corners, 2)], axis=0))


def _square_cells(size: Column) -> tuple[Heights, int]:
    """Ways are 2 wide. The middle ones are 3, and so are as many outer ones as the size asks for."""
    rings = 2 if min(size) >= 41 else 1

    def numbered(length: int) -> tuple[Heights, int]:
        halves = []
        for corners in (length - 1) // 2 - 2, length // 2 - 2:
            count, spare = divmod(corners, 3)
            halves.append([3] * (count - spare) + [4] * spare)
        widths = [1, *halves[0][::-1], 4, *halves[1], 1]
        return np.repeat(np.arange(len(widths)), widths), len(halves[0]) + 1

    (i, middle_i), (k, middle_k) = map(numbered, size)
    labels = 2 + i[:, None] * (k[-1] + 1) + k
    labels[(np.abs(i - middle_i) <= rings)[:, None] & (np.abs(k - middle_k) <= rings)] = _CENTRE
    labels[[0, -1], :] = labels[:, [0, -1]] = _OUTSIDE
    return labels, 1 + 3 * rings


def _round_cells(diameter: int, rng: Random) -> tuple[Heights, int]:
    x, z = np.indices((diameter + 1, diameter + 1)) - diameter / 2
    distance, turn = np.hypot(x, z), np.arctan2(x, z) / (2 * pi)
    inner, outer = 7.5 if diameter >= 44 else 5.5, (diameter - 1) / 2
    count = int((outer - inner) / _RING)
    labels = np.where(distance < inner, _CENTRE, _OUTSIDE)
    for ring in range(count):
        near, far = inner + (outer - inner) * np.array([ring, ring + 1]) / count
        sectors = int(pi * (near + far) / _ARC)
        offset = 0.5 if ring == count - 1 else rng.random()  # The entrance is in the middle of a cell.
        sector = np.floor(turn * sectors + offset).astype(int) % sectors
        labels = np.where(
            (distance >= near) & (distance < far), max(labels.max(), _CENTRE) + 1 + sector, labels
        )
    return labels, int(inner) - 1


def _neighbours(corners: Heights) -> Links:
    """Cells whose floors join up when the hedge between them is cut. On a curve, not all do."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    columns: dict[tuple[int, int], set[Column]] = defaultdict(set)
    for column in columns_of(((corners == low) | (corners == high)).all(axis=0) & (low != _OUTSIDE)):
        columns[low.item(column), high.item(column)].add(column)
    links: Links = defaultdict(list)
    for one, other in sorted(columns):
        floors = columns[one, one] | columns[other, other]
        if one != other and floors <= flood(floors | columns[one, other], min(floors)):
            links[one].append(other)
            links[other].append(one)
    return links


def _grown_tree(neighbours: Links, first: int, rng: Random) -> dict[int, int]:
    """Each cell's parent. Long runs that now and then start again elsewhere give deep false turnings."""
    parents, live = {first: _OUTSIDE}, [first]
    while live:
        if rng.random() < 0.12:
            live.append(live.pop(rng.randrange(len(live))))
        onward = [cell for cell in neighbours[live[-1]] if cell not in parents and cell != _CENTRE]
        if onward:
            parents[cell := rng.choice(onward)] = live[-1]
            live.append(cell)
        else:
            live.pop()
    doors = [cell for cell in neighbours[_CENTRE] if cell in parents]
    return max((parents | {_CENTRE: door} for door in doors), key=_puzzlement)


def _puzzlement(parents: dict[int, int]) -> float:
    """The length of the solution, times its false turnings. A turning counts for less if it soon ends."""
    solution = [_CENTRE]
    while parents[solution[-1]] != _OUTSIDE:
        solution.append(parents[solution[-1]])
    beyond = dict.fromkeys([_OUTSIDE, *parents], 1)
    for cell in reversed(parents):
        beyond[parents[cell]] += beyond[cell]
    right = set(solution)
    wrong = (
        min(beyond[cell], 4) for cell, parent in parents.items() if parent in right and cell not in right
    )
    return len(solution) * sum(wrong)
