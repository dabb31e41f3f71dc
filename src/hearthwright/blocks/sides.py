"""The six directions. North is -z, east is +x, up is +y."""

from typing import Literal, TypeAlias

Cell: TypeAlias = tuple[int, int, int]
Column: TypeAlias = tuple[int, int]
Side: TypeAlias = Literal["north", "east", "south", "west"]

SIDES: tuple[Side, ...] = ("north", "east", "south", "west")
STEP: dict[str, Cell] = {
    "north": (0, 0, -1),
    "east": (1, 0, 0),
    "south": (0, 0, 1),
    "west": (-1, 0, 0),
    "up": (0, 1, 0),
    "down": (0, -1, 0),
}
OPPOSITE = dict(zip(STEP, ("south", "west", "north", "east", "down", "up"), strict=True))
AXIS = dict(zip(STEP, "zxzxyy", strict=True))


def turned(side: Side, turns: int) -> Side:
    """The side after quarter turns clockwise, seen from above."""
    return SIDES[(SIDES.index(side) + turns) % 4]


def beside(cell: Cell, direction: str, distance: int = 1) -> Cell:
    dx, dy, dz = STEP[direction]
    return cell[0] + dx * distance, cell[1] + dy * distance, cell[2] + dz * distance


def ahead(column: Column, side: str, distance: int = 1) -> Column:
    dx, _, dz = STEP[side]
    return column[0] + dx * distance, column[1] + dz * distance
