"""Blocks in a box."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hearthwright.blocks.registry import DEFAULT_GAME, all_blocks, registry
from hearthwright.blocks.rotation import Turn, turned_state
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.model.boxes import in_grid
from hearthwright.model.finding import Finding
from hearthwright.model.layout import Layout
from hearthwright.model.turning import Turning, mirror_along, rotation_by


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Build:
    """`grid[x, y, z]` indexes `palette`. Treat it as a value: `edited` makes a changed copy."""

    grid: NDArray[np.uint16]
    palette: tuple[BlockState, ...]
    name: str = "Unnamed"
    untouched: NDArray[np.bool_] | None = None
    """Cells where placing leaves the world as it is. They hold air in `grid`."""
    block_entities: Mapping[Cell, Mapping[str, Any]] = field(default_factory=dict)
    """NBT compounds, without their coordinates."""
    entities: tuple[Mapping[str, Any], ...] = ()
    """NBT compounds, with `Pos` counted from the lowest corner."""
    data_version: int = field(default_factory=lambda: registry(DEFAULT_GAME).data_version)
    """The game's number for the version that these blocks belong to."""
    anchor: Cell = (0, 0, 0)
    """The cell that goes to the coordinates given when placing."""
    layout: Layout | None = None
    notes: tuple[Finding, ...] = ()
    """What was corrected, or could not be converted, on the way to this Build. They are not saved."""
    ground_corner: Cell | None = None
    """If it was generated on a given Ground, where its lowest corner lies there. Not saved, or turned."""

    @property
    def size(self) -> Cell:
        x, y, z = self.grid.shape
        return x, y, z

    def __getitem__(self, cell: Cell) -> BlockState:
        """The state at a cell; air outside the box."""
        return self.palette[int(self.grid[cell])] if in_grid(cell, self.grid.shape) else AIR

    def map(self, value: Callable[[BlockState], Any], dtype: DTypeLike = bool) -> NDArray[Any]:
        """`value` of every cell's state, computed once per palette entry."""
        return np.array([value(state) for state in self.palette], dtype)[self.grid]

    def edited(self, changes: Mapping[Cell, BlockState | str]) -> Build:
        """A copy with these cells replaced."""
        grid = self.grid.copy()
        untouched = None if self.untouched is None else self.untouched.copy()
        numbers = {state: number for number, state in reversed(list(enumerate(self.palette)))}
        palette = list(self.palette)
        for cell, change in changes.items():
            if not in_grid(cell, self.size):
                raise IndexError(f"{cell} is outside a build of size {self.size}")
            state = BlockState.parse(change) if isinstance(change, str) else change
            if state not in numbers:
                numbers[state] = len(palette)
                palette.append(state)
            grid[cell] = numbers[state]
            if untouched is not None:
                untouched[cell] = False
        kept = {
            cell: data
            for cell, data in self.block_entities.items()
            if palette[int(grid[cell])].name == self[cell].name
        }
        return replace(self, grid=grid, palette=tuple(palette), untouched=untouched, block_entities=kept)

    def rotated(self, degrees: int) -> Build:
        """A copy turned clockwise, seen from above, by a multiple of 90 degrees."""
        return self._turned(rotation_by(degrees))

    def mirrored(self, axis: str) -> Build:
        """A mirror image: "x" swaps east and west, and "z" north and south."""
        return self._turned(mirror_along(axis))

    def _turned(self, turn: Turn) -> Build:
        from hearthwright.model.turning_tags import turned_block_entity, turned_entity

        turning, blocks = Turning(turn, self.size), all_blocks()
        return replace(
            self,
            grid=turning.grid(self.grid),
            palette=tuple(turned_state(state, turn, blocks) for state in self.palette),
            untouched=None if self.untouched is None else turning.grid(self.untouched),
            block_entities={
                turning.cell(cell): turned_block_entity(tags, turn)
                for cell, tags in self.block_entities.items()
            },
            entities=tuple(turned_entity(tags, turning, self.data_version) for tags in self.entities),
            anchor=turning.cell(self.anchor),
            ground_corner=None,
            layout=self.layout and self.layout._turned(turning),
            notes=tuple(replace(n, position=n.position and turning.cell(n.position)) for n in self.notes),
        )

    def __repr__(self) -> str:
        return f"<Build {self.name!r} {'x'.join(map(str, self.size))}>"
