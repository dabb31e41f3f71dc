"""One building of a settlement, cut out with what surrounds it, so that it is judged where it stands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.checks.cells import within
from hearthwright.checks.scene import Scene
from hearthwright.model.boxes import as_cell, contains
from hearthwright.model.build import Build
from hearthwright.model.finding import Finding
from hearthwright.model.layout import BuildingRecord

_SURROUNDINGS = (2, 2, 2)


class InPlace:
    def __init__(self, whole: Build, building: BuildingRecord, everyone: Sequence[BuildingRecord]) -> None:
        self._building = building
        self._neighbours = [other for other in everyone if other is not building]
        cut = within(building.box, margin=_SURROUNDINGS)
        self._corner = np.array([span.start for span in cut])
        part = Build(
            grid=whole.grid[cut],
            palette=whole.palette,
            untouched=None if whole.untouched is None else whole.untouched[cut],
            data_version=whole.data_version,
        )
        self.scene = Scene(part, building.layout.translated(as_cell(-self._corner)))

    def in_the_whole(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """With the whole's coordinates. A neighbour that the cut has opened is judged in its own turn."""
        name = self._building.name
        for found in findings:
            position = as_cell(self._corner + (found.position or (0, 0, 0)))
            if found.component != "build" or not self._next_door(position):
                component = name if found.component == "build" else f"{name}/{found.component}"
                yield replace(found, position=position, component=component)

    def _next_door(self, cell: Cell) -> bool:
        return any(contains(other.box, cell) for other in self._neighbours)
