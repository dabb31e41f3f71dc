"""Yes-or-no questions about blocks, many to a command.

A chain of `execute if` clauses answers "Test passed" or nothing, and a lost command answers nothing too.
So silence is never taken for an answer: only a pass, or a lone clause's own reply, settles anything.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.model.boxes import moved, size_of
from hearthwright.model.errors import ServerError
from hearthwright.model.layout import Box
from hearthwright.server.exchange import failure
from hearthwright.server.replies import REMEDIES, Kind, Reply
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World

COMPARED_AT_MOST = 32768
"""The cells that `execute if blocks` takes, whatever the game rules say."""
TRIES = 5

_SHORTEST_CLAUSE = 20
_LUCKY_RUN = 8


def unexpected(command: str, reply: str) -> ServerError:
    return failure(command, reply, REMEDIES[Kind.UNKNOWN if reply else Kind.LOST])


def tested(world: World, command: str) -> Reply:
    """The verdict of a command with one test."""
    if (reply := world.run(command)).kind not in (Kind.PASSED, Kind.FAILED):
        raise unexpected(command, reply.text)
    return reply


def counted(world: World, command: str) -> int:
    return tested(world, command).count or 0


def selecting(box: Box) -> str:
    """The arguments of a selector for what touches a box."""
    (x, y, z), (width, height, depth) = box[0], size_of(box)
    return f"x={x},y={y},z={z},dx={width - 1},dy={height - 1},dz={depth - 1}"


def holds(cell: Cell, pattern: str) -> str:
    return f"block {_near(cell)} {pattern}"


def repeats(box: Box, source: Cell) -> str:
    """That a box equals the one whose lowest cell is `source`."""
    return f"blocks {_near(box[0])} {_near(box[1])} {_near(source)} all"


def _near(cell: Cell) -> str:
    x, y, z = cell
    return f"~{x or ''} ~{y or ''} ~{z or ''}"


class Questions:
    """Cells are counted from `corner`. Every trip reports `done` of `total`, so that a cancel is heard."""

    def __init__(self, world: World, corner: Cell, watcher: Watcher, stage: str, total: int) -> None:
        self.world, self.corner = world, corner
        self.done = 0
        self._watcher, self._stage, self._total = watcher, stage, total
        self._start = "execute positioned {} {} {}".format(*corner)

    def report(self) -> None:
        self._watcher.step(self._stage, min(self.done, self._total), self._total)

    def filled(self, box: Box) -> int:
        """How many cells of a box hold anything but plain air."""
        self.report()
        low, high = map(_near, box)
        return counted(self.world, f"{self._start} if blocks {low} {high} {low} masked")

    def uniform(self, box: Box) -> bool:
        """Whether a box equals itself shifted along each axis. A lost command only makes it seem not to."""
        (low, high), clauses = box, []
        for axis in np.flatnonzero(np.subtract(high, low)):
            x, y, z = (int(axis == each) for each in range(3))
            clauses.append(repeats((moved(low, (x, y, z)), high), low))
        return not clauses or self._passes(clauses, True)

    def each(self, clauses: Sequence[str], *, expecting: bool = True) -> Iterator[bool]:
        """Whether each clause is true. Runs of one answer are cheap, whichever the answer is."""
        most = self.world.room // _SHORTEST_CLAUSE
        at, window, run, doubted = 0, most, _LUCKY_RUN, 0
        while at < len(clauses):
            # Somewhere before `doubted` a chain has failed, so look at the first half of what is left.
            count = max((doubted - at) // 2, 1) if doubted > at else window
            chain = self._fitting(clauses[at : at + count], expecting)
            if len(chain) == 1 and (truth := self._lone(chain[0])) != expecting:
                yield truth
                # An odd one after a long run is taken for an exception, and a second for a change.
                expecting, window = (expecting, 2) if run >= _LUCKY_RUN else (truth, 2)
                at, run, doubted = at + 1, 0, 0
            elif len(chain) == 1 or self._passes(chain, expecting):
                yield from [expecting] * len(chain)
                at, run, window = at + len(chain), run + len(chain), min(window * 4, most)
            else:
                doubted = at + len(chain)

    def _fitting(self, clauses: Sequence[str], expecting: bool) -> Sequence[str]:
        room, joint = self.world.room - len(self._start), len(" if " if expecting else " unless ")
        for count, clause in enumerate(clauses):
            room -= joint + len(clause)
            if room < 0:
                return clauses[: max(count, 1)]
        return clauses

    def _passes(self, clauses: Sequence[str], expecting: bool) -> bool:
        self.report()
        command = (" if " if expecting else " unless ").join([self._start, *clauses])
        return self.world.ask(command).lstrip().startswith("Test passed")

    def _lone(self, clause: str) -> bool:
        self.report()
        return tested(self.world, f"{self._start} if {clause}").kind is Kind.PASSED
