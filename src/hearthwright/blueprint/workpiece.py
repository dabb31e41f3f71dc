"""The grid that the steps of a blueprint or a plan work on."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import floor, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.games import DEFAULT_GAME, GAMES
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blueprint.completion import completed
from hearthwright.formats.contents import entity_at, position_of
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import as_cell, between, box_between, in_grid, moved, size_of
from hearthwright.model.build import Build
from hearthwright.model.errors import StepError
from hearthwright.model.finding import Finding, Severity
from hearthwright.model.layout import Box

WORLD_EDGE = 30_000_000
LONGEST_SIDE = 2048
MOST_CELLS = 1 << 24
"""In the box round everything that is placed."""
MOST_WORK = 1 << 28
"""Cells visited by all steps together."""
WORK_PER_CALL = 512
"""What the smallest fill counts as, because it takes about as long as that many cells."""
MOST_STATES = 30_000
"""Leaves room in a Build's 16 bits for the states that finishing adds."""

_UNTOUCHED = 0
_SPARE = 16


def box_at(low: Cell, size: Sequence[int]) -> Box:
    return low, moved(low, (extent - 1 for extent in size))


class Workpiece:
    """Grows as needed, in any coordinates. A box is two opposite corners, both inside.

    A step that would pass a limit raises StepError before it takes memory. No method here reads the cursor.
    """

    def __init__(self, *, most_cells: int = MOST_CELLS, most_work: int = MOST_WORK) -> None:
        self.most_cells, self.most_work = most_cells, most_work
        self.cursor: Cell = (0, 0, 0)
        self.bounds: Box | None = None
        """Round every cell that a step has addressed."""
        self.clears_site = False
        """Whether the result has air in place of untouched cells."""
        self.block_entities: dict[Cell, Mapping[str, Any]] = {}
        self.entities: list[Mapping[str, Any]] = []
        self.notes: list[Finding] = []
        self._work = 0
        self._corner: Cell = (0, 0, 0)
        self._grid = np.zeros((0, 0, 0), np.uint16)
        self._palette = [AIR]
        self._numbers: dict[BlockState, int] = {}

    def __getitem__(self, cell: Cell) -> BlockState | None:
        """None where nothing was placed."""
        index = between(self._corner, cell)
        inside = in_grid(index, self._grid.shape)
        return self._palette[number] if inside and (number := self._grid.item(index)) else None

    def check(self, box: Box) -> Box:
        """The bounds once `box` is added. Call it before making a mask, which takes memory too."""
        corners = (*box, *(self.bounds or ()))
        low, high = as_cell(map(min, *corners)), as_cell(map(max, *corners))
        if max(map(abs, (*low, *high))) > WORLD_EDGE:
            raise StepError("A point lies outside the world.", remedy=f"Keep within {WORLD_EDGE:,} of 0.")
        size = size_of((low, high))
        if max(size) > LONGEST_SIDE or prod(size) > self.most_cells:
            raise StepError(
                f"The build would span {' x '.join(map(str, size))} blocks. "
                f"The limit is {self.most_cells:,} cells, and {LONGEST_SIDE:,} on a side.",
                remedy="Look for a mistyped number, or split the build.",
            )
        return low, high

    def spend(self, cells: int) -> None:
        """Counts work that is about to be done."""
        self._work += max(cells, WORK_PER_CALL)
        if self._work > self.most_work:
            raise StepError(
                f"The steps together work on more than {self.most_work:,} cells.",
                remedy="Use fewer or smaller steps, or split the build.",
            )

    def fill(self, box: Box, state: BlockState, mask: Mask | None = None) -> None:
        """`mask` is indexed from the box's lowest corner, and is broadcast to its size."""
        cells = self._open(box)
        np.copyto(cells, self._number(state), where=True if mask is None else mask)
        self._drop_block_entities(box, mask)

    def put(self, cell: Cell, state: BlockState) -> None:
        self.fill((cell, cell), state)

    def states(self, box: Box) -> tuple[NDArray[np.uint16], Sequence[BlockState]]:
        """A box as numbers, and the state of each number. An untouched cell reads as air."""
        return self._read(box), self._palette

    def where(self, box: Box, test: Callable[[BlockState], bool]) -> Mask:
        """Which cells of a box pass a test. An untouched cell is tested as air."""
        cells = self._read(box)
        self.spend(8 * len(self._palette))
        return np.array([test(state) for state in self._palette], bool)[cells]

    def replace(self, box: Box, old: BlockState, new: BlockState) -> int:
        """Returns how many cells matched. Properties left out of `old` match anything."""

        def matches(state: BlockState) -> bool:
            same = state.name == old.name
            return same and set(old.properties) <= set(all_blocks().complete(state).properties)

        found = self.where(box, matches)
        if count := int(found.sum()):
            self.fill(box, new, found)
        return count

    def clone(self, box: Box, to: Cell) -> None:
        """Copies a box so that its lowest corner is at `to`. Untouched cells are not copied."""
        target, source = box_at(to, size_of(box)), self._read(box)
        shift = between(box_between(*box)[0], to)
        held = {moved(cell, shift): self.block_entities[cell] for cell in self._block_entities_in(box)}
        self._stamp(target, source)
        self.block_entities |= held

    def paste(self, build: Build, at: Cell) -> None:
        """Puts a Build's lowest corner at `at`."""
        box = box_at(at, build.size)
        self.check(box)
        numbers = build.map(self._number, np.uint16)
        if build.untouched is not None:
            numbers[build.untouched] = _UNTOUCHED
        self._stamp(box, numbers)
        self.block_entities |= {moved(cell, at): tags for cell, tags in build.block_entities.items()}
        for entity in build.entities:
            self.add_entity(entity, [a + b for a, b in zip(position_of(entity), at, strict=True)])

    def add_entity(self, tags: Mapping[str, Any], position: Sequence[float]) -> None:
        cell = as_cell(map(floor, position))
        self._open((cell, cell))
        self.entities.append(entity_at(tags, position))

    def note(
        self,
        message: str,
        position: Cell | None = None,
        *,
        severity: Severity = "note",
        rule: str = "blueprint",
        remedy: str = "",
    ) -> None:
        self.notes.append(
            Finding(rule=rule, severity=severity, position=position, message=message, remedy=remedy)
        )

    def result(
        self,
        *,
        name: str = "Unnamed",
        anchor: Cell = (0, 0, 0),
        data_version: int = GAMES[DEFAULT_GAME].data_version,
        finish: bool = True,
    ) -> Build:
        """The Build, cut to what was placed. The cell that was at `anchor` is at its `anchor`."""
        if self.bounds is None:
            raise StepError("The steps place no block.", remedy="Add a step that does, such as a fill.")
        low, cells = self.bounds[0], self._grid[self._slices(self.bounds)]
        used = np.zeros(len(self._palette), bool)
        used[cells] = True
        palette = dict.fromkeys([AIR, *(self._palette[number] for number in np.flatnonzero(used))])
        numbers = {state: number for number, state in enumerate(palette)}
        untouched = cells == _UNTOUCHED
        build = Build(
            grid=np.array([numbers.get(state, 0) for state in self._palette], np.uint16)[cells],
            palette=tuple(palette),
            name=name,
            untouched=untouched if untouched.any() and not self.clears_site else None,
            block_entities={between(low, cell): tags for cell, tags in self.block_entities.items()},
            entities=tuple(
                entity_at(tags, [a - b for a, b in zip(position_of(tags), low, strict=True)])
                for tags in self.entities
            ),
            data_version=data_version,
            anchor=between(low, anchor),
            notes=tuple(replace(n, position=n.position and between(low, n.position)) for n in self.notes),
        )
        return completed(build) if finish else build

    def _number(self, state: BlockState) -> int:
        if state not in self._numbers:
            if len(self._palette) > MOST_STATES:
                raise StepError(f"There are over {MOST_STATES:,} block states.", remedy="Split the build.")
            self._numbers[state] = len(self._palette)
            self._palette.append(state)
        return self._numbers[state]

    def _slices(self, box: Box, corner: Cell | None = None) -> tuple[slice, ...]:
        corners = zip(*box_between(*box), corner or self._corner, strict=True)
        return tuple(slice(low - start, high - start + 1) for low, high, start in corners)

    def _open(self, box: Box) -> NDArray[np.uint16]:
        """The cells of a box, to be written."""
        low, high = bounds = self.check(box)
        self.spend(prod(size_of(box)))
        room = zip(between(self._corner, low), between(self._corner, high), self._grid.shape, strict=True)
        if self.bounds is None or any(first < 0 or last >= size for first, last, size in room):
            # Room to spare keeps a build that grows a block at a time from being copied each time.
            spare = [max(extent // 8, min(extent, _SPARE)) for extent in size_of(bounds)]
            corner = moved(low, (-extent for extent in spare))
            grid = np.zeros(size_of((corner, moved(high, spare))), np.uint16)
            if self.bounds:
                grid[self._slices(self.bounds, corner)] = self._grid[self._slices(self.bounds)]
            self._corner, self._grid = corner, grid
        self.bounds = bounds
        return self._grid[self._slices(box)]

    def _read(self, box: Box) -> NDArray[np.uint16]:
        """A copy of the cells of a box, which may reach past the bounds."""
        self.check(box)
        self.spend(prod(size_of(box)))
        cells, (low, high) = np.zeros(size_of(box), np.uint16), box_between(*box)
        if self.bounds:
            shared = as_cell(map(max, low, self.bounds[0])), as_cell(map(min, high, self.bounds[1]))
            if min(between(*shared)) >= 0:
                cells[self._slices(shared, low)] = self._grid[self._slices(shared)]
        return cells

    def _stamp(self, box: Box, numbers: NDArray[np.uint16]) -> None:
        placed = numbers != _UNTOUCHED
        np.copyto(self._open(box), numbers, where=placed)
        self._drop_block_entities(box, placed)

    def _block_entities_in(self, box: Box) -> list[Cell]:
        (x0, y0, z0), (x1, y1, z1) = low, high = box_between(*box)
        if low == high or not self.block_entities:
            return [low] if low in self.block_entities else []
        self.spend(16 * len(self.block_entities))
        return [
            (x, y, z) for x, y, z in self.block_entities if x0 <= x <= x1 and y0 <= y <= y1 and z0 <= z <= z1
        ]

    def _drop_block_entities(self, box: Box, mask: Mask | None) -> None:
        for cell in self._block_entities_in(box):
            if mask is None or np.broadcast_to(mask, size_of(box))[between(box_between(*box)[0], cell)]:
                del self.block_entities[cell]
