"""A grid of blocks being built, with the claims that every pass must respect."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import IntFlag

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.geometry.masks import Mask, indices_of


class Claim(IntFlag):
    NONE = 0
    ROOM = 1
    """Indoor air. Only furnishing may use it."""
    ROUTE = 2
    """A player's body passes here."""
    VIEW = 4
    """Just inside or outside glass. Only small things may stand here."""
    RESERVED = 8
    """Held for a component, or kept clear by one."""
    BEYOND = 16
    """Off the plot that the design is limited to."""


class Canvas:
    """Indexed [x, y, z]. Writing outside it is an error, so nothing is ever clipped."""

    def __init__(self, size: Cell) -> None:
        self.size = size
        self.grid = np.zeros(size, np.uint16)
        self.claims = np.zeros(size, np.uint8)
        self.tags = np.zeros(size, np.uint8)
        """What each block was placed as, for passes that restyle it."""
        self.palette = [AIR]
        self._numbers = {AIR: 0}

    def __contains__(self, cell: Cell) -> bool:
        x, y, z = self.size
        return 0 <= cell[0] < x and 0 <= cell[1] < y and 0 <= cell[2] < z

    def __getitem__(self, cell: Cell) -> BlockState:
        return self.palette[self.grid.item(cell)] if cell in self else AIR

    def number(self, state: BlockState) -> int:
        number = self._numbers.setdefault(state, len(self.palette))
        if number == len(self.palette):
            self.palette.append(state)
        return number

    def put(self, cell: Cell, state: BlockState, tag: int = 0) -> None:
        """Places a block whatever is there. For a pass's own cells; otherwise use `add`."""
        if cell not in self:
            raise IndexError(f"{cell} is outside a canvas of size {self.size}")
        self.grid[cell] = self.number(state)
        self.tags[cell] = tag

    def fill(self, where: Mask | tuple[slice | int, ...], state: BlockState, tag: int = 0) -> None:
        cells = indices_of(where) if isinstance(where, np.ndarray) else where
        self.grid[cells] = self.number(state)
        self.tags[cells] = tag

    def where(self, test: Callable[[BlockState], bool]) -> Mask:
        return np.array([test(state) for state in self.palette], bool).take(self.grid)

    def empty(self, cell: Cell) -> bool:
        return cell in self and not self.grid.item(cell)

    def claim(self, cells: Iterable[Cell], claim: Claim) -> None:
        for cell in cells:
            self.claims[cell] |= claim.value

    def claimed(self, cell: Cell, claim: Claim) -> bool:
        return cell in self and bool(self.claims.item(cell) & claim.value)

    def free(self, cell: Cell, despite: Claim = Claim.NONE) -> bool:
        """Whether a cell is empty and has no claim on it other than `despite`."""
        return self.empty(cell) and not self.claims.item(cell) & ~despite.value

    def add(self, cell: Cell, state: BlockState, despite: Claim = Claim.NONE, tag: int = 0) -> bool:
        """Places a block if its cell is free."""
        if free := self.free(cell, despite):
            self.put(cell, state, tag)
        return free

    def add_all(self, blocks: Mapping[Cell, BlockState], despite: Claim = Claim.NONE, tag: int = 0) -> bool:
        """Places all of the blocks or none."""
        if free := all(self.free(cell, despite) for cell in blocks):
            for cell, state in blocks.items():
                self.put(cell, state, tag)
        return free
