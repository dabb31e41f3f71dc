"""A feature drawn in its own coordinates, before it has a place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random
from typing import TypeAlias

from hearthwright.architecture.palette import Palette
from hearthwright.architecture.site.features.words import state_of
from hearthwright.blocks.sides import Cell, Column
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.rect import Rect

Span: TypeAlias = int | Iterable[int]

TRODDEN = ("coarse_dirt", "coarse_dirt", "packed_mud", "rooted_dirt")
_TALL_PLANTS = ("rose_bush", "lilac", "peony", "sunflower", "tall_grass", "large_fern")
_MIRRORED = {"east": "west", "west": "east"}


def _each(span: Span) -> Iterable[int]:
    return (span,) if isinstance(span, int) else span


def through(low: int, high: int) -> range:
    return range(low, high + 1)


@dataclass(eq=False)
class Sketch:
    """Cells are (u, y, w): u runs east, the front looks south along w, and y = 0 is the top of the ground."""

    palette: Palette
    rng: Random
    width: int = 0
    depth: int = 0
    blocks: dict[Cell, BlockState] = field(default_factory=dict)
    door: Cell | None = None
    """A player's feet in the front row, where a path should arrive."""
    access: list[Cell] = field(default_factory=list)
    """Further places that a player must be able to walk to."""
    clear: list[Cell] = field(default_factory=list)
    footings: dict[Cell, str] = field(default_factory=dict)
    """Words that are repeated from a cell down to the ground, wherever that turns out to be."""
    water: dict[Column, int] = field(default_factory=dict)
    """Columns to dig out and flood, with their depths."""
    vital: list[str] = field(default_factory=list)
    """Names of blocks that make it what it is. The checks count these apart from the rest."""
    wild: bool = False
    """Grass and flowers may seed themselves in it."""

    def state(self, word: str, y: int) -> BlockState:
        """Stone is worn near the ground and cleaner higher up."""
        ramp = self.palette.base.ramp
        others = ramp.low if y < 3 else ramp.high
        if word == "stone" and others and self.rng.random() < (0.5 if y < 2 else 0.22):
            return block(self.rng.choice(others))
        return state_of(self.palette, word)

    def put(self, us: Span, ys: Span, ws: Span, word: str | Sequence[str]) -> None:
        """Fills every cell of the spans. Of several words, each cell gets one at random."""
        for cell in product(_each(us), _each(ys), _each(ws)):
            self.blocks[cell] = self.state(word if isinstance(word, str) else self.rng.choice(word), cell[1])

    def stack(self, us: Span, ws: Span, words: str, *, y: int = 1) -> None:
        """Words from the bottom up. A `.` leaves its cell alone."""
        for (u, w), (up, word) in product(product(_each(us), _each(ws)), enumerate(words.split())):
            if word != ".":
                self.put(u, y + up, w, word)

    def layer(self, u: int, y: int, w: int, *rows: str) -> None:
        """Rows from back to front, each from west to east."""
        for forward, row in enumerate(rows):
            for along, word in enumerate(row.split()):
                self.stack(u + along, w + forward, word, y=y)

    def ring(self, rect: Rect, y: int, word: str, *, corners: bool = True) -> None:
        """Round the edge of a rectangle. Blocks that have a facing look inwards, so stairs climb inwards."""
        us, ws = through(rect.x0 + (not corners), rect.x1 - (not corners)), through(rect.z0 + 1, rect.z1 - 1)
        turns = bool(state_of(self.palette, word).get("facing"))
        edges: list[tuple[Span, Span]] = [(us, rect.z0), (us, rect.z1), (rect.x0, ws), (rect.x1, ws)]
        for (along, across), mark in zip(edges, ("", "^", ">", "<"), strict=True):
            self.put(along, y, across, word + mark * turns)

    def plant(self, us: Span, ws: Span, name: str, *, y: int = 1) -> None:
        """A plant with its soil, wherever nothing stands yet."""
        for u, w in product(_each(us), _each(ws)):
            if (u, y, w) not in self.blocks:
                halves = f"{name}[half=lower] {name}[half=upper]"
                tall = name in _TALL_PLANTS
                if not (tall and (u, y + 1, w) in self.blocks):
                    self.stack(u, w, f"grass_block {halves if tall else name}", y=y - 1)

    def mirror(self) -> None:
        """Swaps east and west."""

        def flipped(cell: Cell) -> Cell:
            return -cell[0], cell[1], cell[2]

        self.blocks = {
            flipped(cell): state.having(facing=other)
            if (other := _MIRRORED.get(state.get("facing")))
            else state
            for cell, state in self.blocks.items()
        }
        self.door = self.door and flipped(self.door)
        self.access, self.clear = list(map(flipped, self.access)), list(map(flipped, self.clear))
        self.footings = {flipped(cell): word for cell, word in self.footings.items()}
        self.water = {(-u, w): depth for (u, w), depth in self.water.items()}

    @property
    def rect(self) -> Rect:
        """Round all that is drawn, in (u, w)."""
        cells = [*self.blocks, *self.clear, *filter(None, [self.door])]
        return Rect.around([*((u, w) for u, _, w in cells), *self.water])

    @property
    def height(self) -> int:
        return max(y for _, y, _ in (*self.blocks, *self.clear))


def square(radius: int) -> Rect:
    return Rect(-radius, -radius, radius, radius)
