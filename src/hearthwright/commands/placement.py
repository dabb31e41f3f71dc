"""One command's worth of change, in no edition's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.model.boxes import slices_of, volume

FILL_LIMIT = 32768
"""The largest box that the game fills, unless a game rule says otherwise."""


class Stage(IntEnum):
    """In the order of placing. A block that rests on one of a later stage is put off to that stage."""

    REMOVE = 0
    CLEAR = 1
    SOLIDS = 2
    LEAVES = 3
    FALLING = 4
    CONNECTING = 5
    PAIRS = 6
    ATTACHMENTS = 7
    FLUIDS = 8
    FARMLAND = 9
    PLANTS = 10
    DATA = 11
    ENTITIES = 12


@dataclass(frozen=True, slots=True)
class Placement:
    """A box to fill with a state, in Build coordinates with both corners included.

    At the stages DATA and ENTITIES no block is written: `data` is the block entity of the one cell,
    which holds `state` by then, or the entity that stands in it.
    """

    low: Cell
    high: Cell
    state: BlockState
    stage: Stage
    data: Mapping[str, Any] | None = None
    completes_pair: bool = False
    """These are the other halves of the placement before, so no pause may come between the two."""

    @property
    def volume(self) -> int:
        return volume((self.low, self.high))

    @property
    def slices(self) -> tuple[slice, ...]:
        """The box as an index into a Build's grid."""
        return slices_of((self.low, self.high))


@dataclass(frozen=True)
class Origin:
    """Where a Build's lowest corner lies: in the world or, if `relative`, from whoever runs the commands."""

    corner: Cell
    relative: bool = False

    @staticmethod
    def placing(anchor: Cell, at: Cell | None) -> "Origin":
        """The anchor goes to `at`, or to the player."""
        x, y, z = (there - here for there, here in zip(at or (0, 0, 0), anchor, strict=True))
        return Origin((x, y, z), relative=at is None)

    def of(self, point: Sequence[float]) -> str:
        """As both editions write it. A float keeps its point, or the game would centre it in the block."""
        moved = (at + corner for at, corner in zip(point, self.corner, strict=True))
        words = (np.format_float_positional(at, 6, trim="0") if isinstance(at, float) else at for at in moved)
        return " ".join(f"~{word or ''}" if self.relative else str(word) for word in words)

    def filling(self, placement: Placement) -> str:
        """A command up to its block."""
        if placement.low == placement.high:
            return f"setblock {self.of(placement.low)}"
        return f"fill {self.of(placement.low)} {self.of(placement.high)}"
