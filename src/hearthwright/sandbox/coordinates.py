"""Positions in commands: absolute, `~` from the sender, or `^` along its gaze."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell
from hearthwright.sandbox.entities import Point
from hearthwright.sandbox.reader import Reader

_MIXED = "Cannot mix world & local coordinates (everything must either use ^ or not)"
_WHOLE_NUMBERS = re.compile(r"(~|~?-?[0-9]{1,9}) (~|~?-?[0-9]{1,9}) (~|~?-?[0-9]{1,9})(?= |\Z)")


@dataclass(frozen=True, slots=True)
class Coordinates:
    values: Point
    relative: tuple[bool, bool, bool]
    local: bool = False

    def point(self, origin: Point, rotation: tuple[float, float] = (0, 0)) -> Point:
        x, y, z = self._along_gaze(rotation) if self.local else self.values
        by_x, by_y, by_z = self.relative
        return x + origin[0] * by_x, y + origin[1] * by_y, z + origin[2] * by_z

    def cell(self, origin: Point, rotation: tuple[float, float] = (0, 0)) -> Cell:
        x, y, z = self.point(origin, rotation)
        return math.floor(x), math.floor(y), math.floor(z)

    def points(self, origins: NDArray[np.float64]) -> NDArray[np.float64]:
        """From many origins at once; not for local coordinates."""
        return np.asarray(origins * np.array(self.relative) + np.array(self.values))

    def _along_gaze(self, rotation: tuple[float, float]) -> Point:
        yaw, pitch = map(math.radians, rotation)
        ahead = np.array(
            [-math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch)]
        )
        left = np.array([math.cos(yaw), 0, math.sin(yaw)])
        x, y, z = np.round(np.array(self.values) @ np.array([left, np.cross(ahead, left), ahead]), 9).tolist()
        return x, y, z


def read_cell(reader: Reader) -> Coordinates:
    if found := _WHOLE_NUMBERS.match(reader.text, reader.at):
        reader.at = found.end()
        x, y, z = found.groups()
        values = (float(x.lstrip("~") or 0), float(y.lstrip("~") or 0), float(z.lstrip("~") or 0))
        return Coordinates(values, (x[0] == "~", y[0] == "~", z[0] == "~"))
    return _read(reader, (0, 1, 2), whole=True)


def read_point(reader: Reader) -> Coordinates:
    """A whole x or z means the middle of the block."""
    return _read(reader, (0, 1, 2), whole=False)


def read_column(reader: Reader) -> Coordinates:
    return _read(reader, (0, 2), whole=True)


def read_rotation(reader: Reader) -> Coordinates:
    """Yaw and pitch, as x and y."""
    return _read(reader, (0, 1), whole=False, centred=False)


def _read(reader: Reader, axes: tuple[int, ...], *, whole: bool, centred: bool = True) -> Coordinates:
    start = reader.at
    local = reader.peek() == "^" and len(axes) == 3
    values, relative = [0.0] * 3, [False] * 3
    for axis in axes:
        if axis and not reader.take(" "):
            raise reader.error(f"Incomplete (expected {len(axes)} coordinates)", start)
        if not reader.peek():
            raise reader.error("Expected a block position" if whole else "Expected a coordinate")
        if (reader.peek() == "^") != local:
            raise reader.error(_MIXED, start if local else None)
        relative[axis] = reader.take("^" if local else "~")
        first = reader.at
        if reader.peek() not in ("", " "):
            values[axis] = reader.integer() if whole and not relative[axis] else reader.double()
        if centred and not whole and not relative[axis] and axis != 1:
            values[axis] += 0.5 * ("." not in reader.text[first : reader.at])
    return Coordinates((values[0], values[1], values[2]), (relative[0], relative[1], relative[2]), local)
