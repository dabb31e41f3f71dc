"""Groups of touching boxes that recur, such as windows, posts and sets of furniture.

A group grows from one kind of box, each time by the neighbour that most of its copies have.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.model.boxes import between

MOST_REPEATS = 24
MOST_PARTS = 50_000
FEWEST_PARTS = 3
LEAST_SAVING = 4
"""Steps, after counting those that it takes to make the structure once."""

_LARGEST_GROUP = 64
_REACH = 12
"""How far a part may lie from the first."""

Copy: TypeAlias = tuple[int, ...]
"""Numbers of parts. In each copy of a group, like parts come in the same order."""


class Part(NamedTuple):
    low: Cell
    high: Cell
    state: BlockState
    rests_on: frozenset[int] = frozenset()
    """The parts without which it cannot be placed."""


def repeats_of(parts: Sequence[Part]) -> list[list[Copy]]:
    """The copies of each group, those that save most first. No part is in two."""
    if not parts or len(parts) > MOST_PARTS:
        return []
    search = _Search(parts)
    seeds = defaultdict[int, list[int]](list)
    for number, part in enumerate(parts):
        if not part.rests_on:
            seeds[search.kinds[number]].append(number)
    best = {kind: search.grown(numbers) for kind, numbers in seeds.items()}
    found: list[list[Copy]] = []
    while best and len(found) < MOST_REPEATS:
        kind = max(best, key=lambda kind: _saving(best[kind]))
        copies = best[kind]
        if _saving(copies) < LEAST_SAVING:
            break
        used = {number for copy in copies for number in copy}
        if used.isdisjoint(search.taken):
            search.taken |= used
            found.append(copies)
        best[kind] = search.grown(seeds[kind])
    return found


def _saving(copies: Sequence[Copy]) -> int:
    if not copies or len(copies[0]) < FEWEST_PARTS:
        return 0
    return (len(copies) - 1) * len(copies[0]) - len(copies)


class _Search:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = parts
        self.taken: set[int] = set()
        kinds: dict[object, int] = {}
        self.kinds = [
            kinds.setdefault((part.state, between(part.low, part.high)), len(kinds)) for part in parts
        ]
        owner = np.full(np.max([part.high for part in parts], axis=0) + 3, -1, np.int32)
        for number, ((x0, y0, z0), (x1, y1, z1), _, _) in enumerate(parts):
            owner[x0 + 1 : x1 + 2, y0 + 1 : y1 + 2, z0 + 1 : z1 + 2] = number
        self.touching = [
            sorted(set(owner[x0 : x1 + 3, y0 : y1 + 3, z0 : z1 + 3].ravel().tolist()) - {-1})
            for (x0, y0, z0), (x1, y1, z1), _, _ in parts
        ]

    def grown(self, seeds: Sequence[int]) -> list[Copy]:
        copies: list[Copy] = [(number,) for number in seeds if number not in self.taken]
        best: list[Copy] = []
        while len(copies) > 1 and len(copies[0]) < _LARGEST_GROUP:
            choices = self._neighbours(copies).values()
            copies = _apart(max(choices, key=len, default=[]))
            best = max(best, copies, key=_saving)
        return best

    def _neighbours(self, copies: Sequence[Copy]) -> Mapping[tuple[int, Cell], list[Copy]]:
        """The copies with one more part, by that part's kind and place."""
        longer = defaultdict[tuple[int, Cell], list[Copy]](list)
        for copy in copies:
            first = self.parts[copy[0]].low
            near = {other for number in copy for other in self.touching[number]}
            for other in sorted(near.difference(copy) - self.taken):
                offset = between(first, self.parts[other].low)
                if max(map(abs, offset)) <= _REACH and self.parts[other].rests_on.issubset(copy):
                    longer[self.kinds[other], offset].append((*copy, other))
        return longer


def _apart(copies: Sequence[Copy]) -> list[Copy]:
    seen: set[int] = set()
    kept = []
    for copy in copies:
        if seen.isdisjoint(copy):
            seen.update(copy)
            kept.append(copy)
    return kept
