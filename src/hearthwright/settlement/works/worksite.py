"""What the passes that make a village share, and how a sketch is set on its land."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import numpy as np

from hearthwright.architecture.palette import Palette
from hearthwright.architecture.site.features.sketch import Sketch
from hearthwright.blocks.sides import Cell, Column
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Field, Mask, grown
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import Box, ComponentRecord, Requirement
from hearthwright.settlement.country import Country
from hearthwright.settlement.lanes.network import Lanes
from hearthwright.settlement.measures import distance_to


@dataclass(eq=False, kw_only=True)
class Worksite:
    country: Country
    lanes: Lanes
    palette: Palette
    allowed: Mask
    """The columns that the village may use."""
    centre: Column = (0, 0)
    components: list[ComponentRecord] = field(default_factory=list)
    requirements: list[Requirement] = field(default_factory=list)
    drawn: Counter[str] = field(default_factory=Counter)
    """How many sketches of each kind there have been."""
    _pending: list[tuple[str, Sketch, Frame, bool]] = field(default_factory=list)
    _counts: Counter[str] = field(default_factory=Counter)

    @property
    def wet(self) -> Mask:
        return self.country.water > 0

    @property
    def marginal(self) -> Field:
        """A cost that keeps what is tall from the edge of the land."""
        inland = distance_to(np.pad(~self.allowed, 1, constant_values=True))[1:-1, 1:-1]
        return np.asarray(0.5 * (16 - inland).clip(0))

    def free(self, bank: int = 1) -> Mask:
        """Dry columns that nothing has taken, at least `bank` from the water."""
        return self.allowed & ~self.country.taken & ~grown(self.wet, bank)

    def random(self, path: str) -> Random:
        return self.country.random(f"village/{path}")

    def sketch(self, kind: str, width: int = 0, depth: int = 0) -> Sketch:
        self.drawn[kind] += 1
        return Sketch(self.palette, self.random(f"{kind}/{self.drawn[kind]}"), width, depth)

    def order(self, kind: str, sketch: Sketch, frame: Frame, *, joined: bool) -> None:
        """For `put_up`. What is `joined` to the lanes promises that a player can walk there."""
        self._pending.append((kind, sketch, frame, joined))

    def put_up(self) -> None:
        """Builds what has been ordered. The ground under it must be settled by now."""
        for kind, sketch, frame, joined in self._pending:
            self._stamp(kind, sketch, frame, joined)
        self._pending.clear()

    def record(self, kind: str, box: Box, vital: Counter[str], access: tuple[Cell, ...] = ()) -> None:
        """Has the checks look for so many of each `vital` block in the box."""
        self._counts[kind] += 1
        name = kind if self._counts[kind] == 1 else f"{kind}-{self._counts[kind]}"
        self.components.append(ComponentRecord(name=name, kind=kind, box=box, access=access))
        for block, least in vital.items():
            expected = {"names": [block], "least": least}
            self.requirements.append(
                Requirement(field=name, kind="blocks", component=name, expected=expected, box=box)
            )

    def _stamp(self, kind: str, sketch: Sketch, frame: Frame, joined: bool) -> None:
        canvas, blocks = self.country.canvas, frame.blocks(sketch.blocks)
        for cell, word in sketch.footings.items():
            x, top, z = frame.cell(*cell)
            for y in range(int(self.country.heights[x, z]) + 1, top + 1):
                blocks.setdefault((x, y, z), sketch.state(word, 0))
        for cell, state in blocks.items():
            canvas.put(cell, state)
        above = (frame.cell(u, y, w) for u, w in sketch.rect.columns() for y in range(1, sketch.height + 1))
        canvas.claim(above, Claim.RESERVED)
        places = (*filter(None, [sketch.door]), *sketch.access) if joined else ()
        access = tuple(frame.cell(*place) for place in places)
        vital = Counter(state.name for state in blocks.values() if state.name in sketch.vital)
        self.record(kind, box_around([*blocks, *access]), vital, access)
