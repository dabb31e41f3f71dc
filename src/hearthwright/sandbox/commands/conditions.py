"""What `execute if` and `execute unless` test."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.sandbox.block_arguments import read_filter
from hearthwright.sandbox.commands.data import read_holder
from hearthwright.sandbox.commands.editing import known_dimension, limited_volume, loaded_box, read_dimension
from hearthwright.sandbox.commands.forks import Forks, each
from hearthwright.sandbox.commands.scores import read_score_test
from hearthwright.sandbox.coordinates import Coordinates, read_cell
from hearthwright.sandbox.nbt_paths import read_path
from hearthwright.sandbox.reader import Reader
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.selectors import read_selector
from hearthwright.sandbox.sender import Sender
from hearthwright.sandbox.tags import Filter
from hearthwright.sandbox.tickets import chunk_of

_MOST_COMPARED = 32768
_KINDS = ("block", "blocks", "data", "dimension", "entity", "loaded", "score")

Test = Callable[[Sender], int | None]
"""None if it does not hold; else True, or a count for the reply."""


@dataclass(frozen=True, slots=True)
class BlockTest:
    where: Coordinates
    wanted: Filter

    def __call__(self, sender: Sender) -> int | None:
        return sender.world.matches(sender.loaded(self.where), self.wanted) or None


class BlockSieve:
    """A run of `if block` and `unless block` clauses. Of a crowd's cells, each state is asked once."""

    def __init__(self) -> None:
        self._clauses: dict[Coordinates, list[tuple[Filter, bool]]] = {}

    def add(self, test: BlockTest, wanted: bool) -> Self:
        self._clauses.setdefault(test.where, []).append((test.wanted, wanted))
        return self

    def __call__(self, forks: Forks, forked: bool) -> Forks:
        if forks.crowd is None:
            return each(lambda sender: [sender] if self._passes(sender) else [])(forks, forked)
        sender, rows = forks.first, np.arange(len(forks))
        low, high = sender.world.heights
        for where in self._clauses:
            cells = np.floor(where.points(forks.crowd.positions[rows])).astype(np.int64)
            reached = sender.tickets.holding(cells) & (cells[:, 1] >= low) & (cells[:, 1] <= high)
            rows, cells = rows[reached], cells[reached]
            numbers = sender.world.level.read_cells(cells)
            _, firsts, back = np.unique(numbers, return_index=True, return_inverse=True)
            passed = [self._holds(sender, where, (x, y, z)) for x, y, z in cells[firsts].tolist()]
            rows = rows[np.array(passed, bool)[back]]
        return forks.only(rows)

    def _passes(self, sender: Sender) -> bool:
        return all(self._holds(sender, where, sender.loaded(where)) for where in self._clauses)

    def _holds(self, sender: Sender, where: Coordinates, cell: Cell) -> bool:
        return all(sender.world.matches(cell, block) == wanted for block, wanted in self._clauses[where])


def read_test(reader: Reader, realm: Realm) -> Test:
    kind = reader.next().literal(_KINDS)
    if kind == "block":
        return BlockTest(read_cell(reader.next()), read_filter(reader.next(), realm.release))
    if kind == "blocks":
        return _read_comparison(reader)
    if kind == "score":
        return read_score_test(reader, realm)
    if kind == "entity":
        selector = read_selector(reader.next(), realm.release)
        return lambda sender: len(selector.find(sender)) or None
    if kind == "data":
        holder_for = read_holder(reader.next(), realm)
        path = read_path(reader.next(), realm.modern)
        return lambda sender: len(path.found(holder_for(sender).tags)) or None
    if kind == "dimension":
        name = read_dimension(reader)
        return lambda sender: known_dimension(realm, name) == sender.dimension or None
    where = read_cell(reader.next())
    return lambda sender: sender.tickets.ticking(chunk_of(*sender.cell(where)[::2])) or None


def _read_comparison(reader: Reader) -> Test:
    first, second, third = (read_cell(reader.next()) for _ in range(3))
    masked = reader.next().literal(("all", "masked")) == "masked"

    def test(sender: Sender) -> int | None:
        box, corner = loaded_box(sender, first, second), sender.loaded(third)
        limited_volume(box, _MOST_COMPARED)
        return sender.world.compare(box, corner, masked=masked)

    return test
