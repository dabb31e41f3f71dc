"""Where a turn or a mirror takes the cells of a box."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.rotation import Turn
from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import HearthwrightError

_MIRRORS = {"x": Turn(0, mirror=True), "z": Turn(2, mirror=True)}


class TurnError(HearthwrightError):
    """An angle or an axis that blocks cannot follow."""


def rotation_by(degrees: object) -> Turn:
    if isinstance(degrees, bool) or not isinstance(degrees, Real) or degrees % 90 != 0:
        remedy = "Give a multiple of 90, such as 90, 180 or -90. Positive is clockwise, seen from above."
        raise TurnError(f"A build cannot be rotated by {degrees!r} degrees.", remedy=remedy)
    return Turn(int(float(degrees % 360)) // 90)


def mirror_along(axis: object) -> Turn:
    if not isinstance(axis, str) or axis.lower() not in _MIRRORS:
        remedy = "Use 'x' to swap east and west, or 'z' to swap north and south."
        raise TurnError(f"A build cannot be mirrored along {axis!r}.", remedy=remedy)
    return _MIRRORS[axis.lower()]


@dataclass(frozen=True)
class Turning:
    """A Turn of a box of `size`, after which its lowest corner is at the origin again."""

    turn: Turn
    size: Cell

    def grid(self, grid: NDArray[Any]) -> NDArray[Any]:
        return np.rot90(grid[::-1] if self.turn.mirror else grid, self.turn.quarters, (0, 2)).copy()

    def cell(self, cell: Cell) -> Cell:
        x, y, z = map(int, cell)
        x, z = self._moved(x, z, self.size[0] - 1, self.size[2] - 1)
        return x, y, z

    def point(self, x: Any, z: Any) -> tuple[Any, Any]:
        return self._moved(x, z, self.size[0], self.size[2])

    def vector(self, x: Any, z: Any) -> tuple[Any, Any]:
        return self._moved(x, z, 0, 0)

    def _moved(self, x: Any, z: Any, east: int, south: int) -> tuple[Any, Any]:
        if self.turn.mirror:
            x = east - x
        for _ in range(self.turn.quarters):
            x, z, east, south = south - z, x, south, east
        return x, z
