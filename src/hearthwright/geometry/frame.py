"""Local coordinates, so that a detail is written once, facing south."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from hearthwright.blocks.rotation import rotated
from hearthwright.blocks.sides import SIDES, STEP, Cell, Column, Side, turned
from hearthwright.blocks.state import BlockState


@dataclass(frozen=True)
class Frame:
    """Local (u, y, w): as written, u runs east and w south. In the world, w runs towards `out`."""

    origin: Cell
    out: Side

    @property
    def right(self) -> Side:
        """Where u runs: to the right of someone outside who faces the origin."""
        return turned(self.out, -1)

    def cell(self, u: int, y: int, w: int) -> Cell:
        dx, _, dz = STEP[self.out]
        return self.origin[0] + u * dz + w * dx, self.origin[1] + y, self.origin[2] - u * dx + w * dz

    def column(self, u: int, w: int) -> Column:
        x, _, z = self.cell(u, 0, w)
        return x, z

    def local(self, column: Column) -> tuple[int, int]:
        """The (u, w) of a column."""
        dx, _, dz = STEP[self.out]
        x, z = column[0] - self.origin[0], column[1] - self.origin[2]
        return x * dz - z * dx, x * dx + z * dz

    def side(self, written: Side) -> Side:
        return turned(written, SIDES.index(self.out) + 2)

    def state(self, written: BlockState) -> BlockState:
        return rotated(written, (SIDES.index(self.out) + 2) % 4)

    def blocks(self, written: Mapping[Cell, BlockState]) -> dict[Cell, BlockState]:
        return {self.cell(*cell): self.state(state) for cell, state in written.items()}

    def moved(self, u: int, y: int, w: int) -> Frame:
        return Frame(self.cell(u, y, w), self.out)
