"""Force-loading. A mark is saved with the world and is not counted, so only our own may be removed."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from typing import TYPE_CHECKING

from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.model.layout import Box
from hearthwright.server.exchange import failure
from hearthwright.server.replies import Kind
from hearthwright.server.watching import Watcher

if TYPE_CHECKING:
    from hearthwright.server.world import World

Chunk = tuple[int, int]

MOST_CHUNKS = 4096
_WIDTH = 16
_BATCH = 8  # vanilla generates a command's chunks within one tick
_POLLS = 60
_EDGE = 30_000_000
_LISTED = re.compile(r"\[(-?\d+), (-?\d+)\]")


class Loader:
    def __init__(self) -> None:
        self.on_marks: Callable[[str, Sequence[Chunk], bool], None] = lambda *_: None
        """Told `(dimension, chunks, True)` before they are marked, and `False` once they are released.
        Whoever stores that can `release` them after a kill."""
        self._in_use: list[tuple[str, Chunk]] = []

    def in_use(self, dimension: str) -> Chunk | None:
        """A chunk that is loaded now."""
        return next((chunk for within, chunk in self._in_use if within == dimension), None)

    @contextmanager
    def holding(self, world: World, box: Box, watcher: Watcher) -> Iterator[None]:
        needed, before = chunks_of(box), marked(world)
        ours: list[Chunk] = []
        depth = len(self._in_use)
        try:
            wanted = [chunk for chunk in needed if chunk not in before]
            for row in _rows(wanted):
                watcher.step("Loading chunks", len(ours), len(wanted))
                self.on_marks(world.dimension, row, True)
                ours += row
                world.run(f"forceload add {_corners(row)}")
            for start in range(0, len(needed), _BATCH):
                _await(world, needed[start : start + _BATCH], watcher)
            self._in_use.append((world.dimension, needed[0]))
            yield
        except BaseException:
            # The first failure is the one to report. What stays marked is known to `on_marks`.
            with suppress(HearthwrightError):
                self.release(world, ours)
            raise
        else:
            self.release(world, ours)
        finally:
            del self._in_use[depth:]

    def release(self, world: World, chunks: Collection[Chunk]) -> None:
        for row in _rows(chunks):
            world.run(f"forceload remove {_corners(row)}")
            self.on_marks(world.dimension, row, False)


def chunks_of(box: Box) -> list[Chunk]:
    (west, _, north), (east, _, south) = box
    if not all(-_EDGE <= at < _EDGE for at in (west, north, east, south)):
        raise HearthwrightError(
            "That is beyond the edge of the world.", remedy=f"Keep x and z within {_EDGE:,} of 0."
        )
    along_x, along_z = (
        range(min(ends) // _WIDTH, max(ends) // _WIDTH + 1) for ends in ((west, east), (north, south))
    )
    if (count := len(along_x) * len(along_z)) > MOST_CHUNKS:
        raise HearthwrightError(
            f"That would load {count:,} chunks at once, and the limit is {MOST_CHUNKS:,}.",
            remedy="Choose a smaller region.",
        )
    return [(x, z) for x in along_x for z in along_z]


def marked(world: World) -> set[Chunk]:
    """The force-loaded chunks of this dimension, whoever marked them."""
    reply = world.attempt("forceload query")
    if reply.kind is Kind.NOT_UNDERSTOOD and world.dimension in reply.text:
        raise HearthwrightError(
            f"The server has no dimension {world.dimension}.", remedy="Use overworld, nether, end or its id."
        )
    if reply.kind is not Kind.VALUE:
        raise failure("forceload query", reply.text, "Run `hearthwright doctor`.")
    return {(int(x), int(z)) for x, z in _LISTED.findall(reply.value)}


def _rows(chunks: Collection[Chunk]) -> Iterator[list[Chunk]]:
    """Unbroken runs, so that a command never spans someone else's chunk."""
    for _, run in groupby(enumerate(sorted(chunks)), key=lambda n: (n[1][0], n[1][1] - n[0])):
        row = [chunk for _, chunk in run]
        yield from (row[start : start + _BATCH] for start in range(0, len(row), _BATCH))


def _corners(row: Sequence[Chunk]) -> str:
    return " ".join(str(at * _WIDTH) for at in (*row[0], *row[-1]))


def _await(world: World, chunks: Sequence[Chunk], watcher: Watcher) -> None:
    # `if loaded` also waits for entities to tick, which a paused server never does.
    tests = [f"unless block {x * _WIDTH} 0 {z * _WIDTH} minecraft:void_air" for x, z in chunks]
    while tests:
        count = max(1, (world.room - len("execute")) // (max(map(len, tests)) + 1))
        command, tests = f"execute {' '.join(tests[:count])}", tests[count:]
        for poll in range(_POLLS):
            if (reply := world.attempt(command)).kind is Kind.PASSED:
                break
            watcher.step("Waiting for chunks", poll, _POLLS)
            time.sleep(world.exchange.backoff)
        else:
            raise ServerError(
                f"The chunks near x={chunks[0][0] * _WIDTH}, z={chunks[0][1] * _WIDTH} did not load.",
                command=command,
                reply=reply.text,
                remedy="Let the server finish generating terrain, see that /forceload works, and try again.",
            )
