"""Temporary marker entities. A command forked over them answers for thousands of cells at once."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from math import floor

import numpy as np
from numpy.typing import NDArray

from hearthwright.model.boxes import size_of, volume
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.layout import Box
from hearthwright.server.exchange import UncertainError
from hearthwright.server.questions import TRIES, counted, selecting
from hearthwright.server.world import World

MARKER_TAG = "hearthwright.probe"
"""On every marker of ours, so that those of a killed run can be found."""

_COLUMN, _CELL = "hearthwright.column", "hearthwright.cell"
_POLLS, _POLL_SECONDS = 15, 0.1
_LONGEST_TEST = 34
_NUMBER = r"(-?[\d.]+(?:E-?\d+)?)d"
POSITION = re.compile(rf"\[{_NUMBER}, ?{_NUMBER}, ?{_NUMBER}\]")


class NoMarkersError(Exception):
    """The server does not make markers or does not find them, as when a plugin forbids them."""


def positions_in(reply: str) -> list[tuple[float, float, float]]:
    return [(float(x), float(y), float(z)) for x, y, z in POSITION.findall(reply)]


def await_entities(world: World, box: Box) -> bool:
    """A chunk's saved entities arrive after its blocks. False if they may not have, as on a paused server."""
    (x0, _, z0), (x1, _, z1) = box
    chunks = product(range(x0 >> 4, (x1 >> 4) + 1), range(z0 >> 4, (z1 >> 4) + 1))
    tests = [f"if loaded {x << 4} 0 {z << 4}" for x, z in chunks]
    at_once = max(world.room // _LONGEST_TEST, 1)
    for _ in range(_POLLS):
        while tests and world.ask(f"execute {' '.join(tests[:at_once])}").startswith("Test passed"):
            del tests[:at_once]
        if not tests:
            return True
        time.sleep(min(world.exchange.backoff, _POLL_SECONDS))
    return False


def remove_markers(world: World) -> None:
    """All of ours that are in loaded chunks, whichever run left them."""
    _kill(world, MARKER_TAG)


def _kill(world: World, tag: str) -> None:
    world.run(f"kill @e[type=marker,tag={tag}]")


@contextmanager
def markers(world: World) -> Iterator["Markers"]:
    remove_markers(world)
    made = Markers(world)
    try:
        yield made
    except BaseException:
        # A lost connection must not hide what went wrong first. The next reading removes what is left.
        with suppress(HearthwrightError):
            remove_markers(world)
        raise
    if made.used:
        remove_markers(world)


class Markers:
    """A sheet with one marker a column, from which the cells of any layer can be marked. World cells."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.used = False
        self._sheet: Box | None = None

    def spread(self, sheet: Box) -> None:
        """Doubles one marker along x and then along z. Raises NoMarkersError."""
        if sheet == self._sheet:
            return
        await_entities(self.world, sheet)
        remove_markers(self.world)
        self.used, self._sheet = True, None
        (x, y, z), (width, _, depth) = sheet[0], size_of(sheet)
        tags = f'{{Tags:["{MARKER_TAG}","{_COLUMN}"]}}'
        self._summon(f"summon marker {x + 0.5} {y + 0.5} {z + 0.5} {tags}", 0, 1)
        wide = deep = 1
        while wide < width or deep < depth:
            across, down = (min(wide, width - wide), 1) if wide < width else (width, min(deep, depth - deep))
            some = (x, y, z), (x + across - 1, y, z + down - 1)
            shift = f"~{wide} ~ ~" if wide < width else f"~ ~ ~{deep}"
            command = (
                f"execute at @e[type=marker,tag={_COLUMN},{selecting(some)}] run summon marker {shift} {tags}"
            )
            self._summon(command, wide * deep, volume(some))
            wide, deep = (wide + across, deep) if wide < width else (wide, deep + down)
        self._sheet = sheet

    def _summon(self, command: str, before: int, more: int) -> None:
        """Sent again only once a count has shown that it did nothing."""
        for _ in range(TRIES):
            self._once(command)
            now = counted(self.world, f"execute if entity @e[type=marker,tag={_COLUMN}]")
            if now == before + more:
                return
            if now != before:
                break
        raise NoMarkersError

    def _once(self, command: str) -> str:
        with suppress(UncertainError):
            return self.world.ask(command, repeatable=False)
        return ""

    def mark(self, layer: Box, but: str) -> int:
        """Marks the cells of a layer that do not match a pattern, and says about how many there are."""
        assert self._sheet is not None
        (x0, y, z0), (x1, _, z1), level = *layer, self._sheet[0][1]
        columns = (x0, level, z0), (x1, level, z1)
        some = "" if columns == self._sheet else f",{selecting(columns)}"
        command = (
            f"execute at @e[type=marker,tag={_COLUMN}{some}] "
            f"positioned ~ {y + 0.5} ~ unless block ~ ~ ~ {but} "
            f'run summon marker ~ ~ ~ {{Tags:["{MARKER_TAG}","{_CELL}"]}}'
        )
        there = f"execute if entity @e[type=marker,tag={_CELL},{selecting(layer)}]"
        for _ in range(2):
            if made := self._once(command).count("Summoned") or counted(self.world, there):
                return made
        return 0

    def any(self) -> NDArray[np.intp]:
        """One marked cell, or none."""
        return _cells(self.world.run(f"data get entity @e[type=marker,tag={_CELL},limit=1] Pos").text)

    def matching(self, pattern: str | None) -> NDArray[np.intp]:
        """Rows of the marked cells that match. A lost command gives none."""
        return _cells(self.world.ask(f"{_over(pattern)} run data get entity @s Pos"))

    def unmark(self, pattern: str) -> None:
        self.world.ask(f"{_over(pattern)} run kill @s")

    def unmark_all(self) -> None:
        _kill(self.world, _CELL)


def _over(pattern: str | None) -> str:
    start = f"execute as @e[type=marker,tag={_CELL}]"
    return f"{start} at @s if block ~ ~ ~ {pattern}" if pattern else start


def _cells(reply: str) -> NDArray[np.intp]:
    return np.array([[floor(at) for at in spot] for spot in positions_in(reply)], np.intp).reshape(-1, 3)
