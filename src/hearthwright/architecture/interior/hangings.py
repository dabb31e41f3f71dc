"""Things on the walls: curtains, shelves of small things, and a cornice under a high ceiling."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.interior.room import Room
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import named
from hearthwright.blocks.rotation import rotated
from hearthwright.blocks.sides import SIDES, Cell, Column, Side, ahead, beside, turned
from hearthwright.blocks.state import BlockState

_SPACING = 3
_FULLEST = 0.44
"""The share of the floor beyond which a shelf gets no table."""
_FLOOR_PER_HANGING = 9
_WIDEST_WINDOW = 3
_MOST_CURTAINS = 3
_CORNICE_HEADROOM = 4
_MOST_COVERED = 0.8
"""A cornice that hid more of the ceiling, together with the beams, would be a lower ceiling."""


def _bare(room: Room, cell: Cell, side: str) -> bool:
    return room.canvas.empty(cell) and cell not in room.blocks and room.has_wall(cell, side)


def _hang(room: Room, words: dict[Cell, str], side: Side) -> bool:
    """All of them or none."""
    turns = SIDES.index(side)  # As drawn, the wall is to the north.
    blocks: dict[Cell, BlockState] = {
        cell: rotated(room.kit.state(word, room.rng), turns) for cell, word in words.items()
    }
    if fits := all(room.admits(cell, state) for cell, state in blocks.items()):
        room.blocks |= blocks
    return fits


def _along_walls(room: Room, bits: int) -> list[tuple[Column, Side]]:
    columns = room.board.columns(room.board.spread(room.walls) & bits)
    return [(c, side) for c, side in product(columns, SIDES) if room.board.bit(ahead(c, side)) & room.walls]


def hang_curtains(room: Room) -> None:
    """A pair of banners, one each side of a window."""

    def glazed(column: Column, side: Side) -> bool:
        return named(room.canvas[room.cell(ahead(column, side), 1)], ".*glass_pane")

    pairs = 0
    for left, side in _along_walls(room, room.clear[2]):
        onward = turned(side, 1)
        width = next(
            (n for n in range(_WIDEST_WINDOW + 1) if not glazed(ahead(left, onward, n + 1), side)), 0
        )
        cells = [room.cell(column, 2) for column in (left, ahead(left, onward, width + 1))]
        clear = width and all(
            _bare(room, cell, side) and _bare(room, beside(cell, "down"), side) for cell in cells
        )
        if clear and pairs < _MOST_CURTAINS:
            pairs += _hang(room, dict.fromkeys(cells, "curtain"), side)


def _shelve(room: Room, columns: list[Column], side: Side, things: str) -> bool:
    """At eye height over furniture, or over a table of its own if the floor can spare one; else overhead."""
    board = room.board
    bits = board.of(columns)
    tables = bits & ~board.of(column for column in columns if sturdy(room[room.cell(column)], "up"))
    spare = not tables or (
        not tables & (room.needed | ~room.vacant | ~room.free)
        and room.taken + tables.bit_count() <= _FULLEST * room.area
        and room.cut_off(tables) == 0
    )
    for level in (1, 2) if spare else (2,):
        words = {room.cell(c, level + up): word for c in columns for up, word in enumerate(("shelf", things))}
        under = tables if level == 1 else 0
        if _hang(room, words | {room.cell(column): "unit" for column in board.columns(under)}, side):
            room.occupy(under)
            return True
    return False


def dress_walls(room: Room, hanging: str, things: str) -> None:
    """Shelves of `things`, and now and then the word `hanging`, in the middle of bare stretches of wall."""

    def bare(column: Column, side: Side) -> bool:
        cells = room.cell(column, 1), room.cell(column, 2)
        return column in room.plan.columns and all(_bare(room, cell, side) for cell in cells)

    spots = []
    for column, side in _along_walls(room, room.clear[2]):
        if bare(column, side):
            run = [column, *(c for hand in (-1, 1) if bare(c := ahead(column, turned(side, hand)), side))]
            spots.append((len(run) + room.rng.random(), run, side))
    hung: list[Column] = []
    for _, run, side in sorted(spots, reverse=True):
        x, z = run[0]
        if len(hung) > room.area // _FLOOR_PER_HANGING:
            return
        if any(abs(x - a) + abs(z - b) < _SPACING for a, b in hung):
            continue
        shelved = len(hung) % 3 < 2 and any(_shelve(room, part, side, things) for part in (run, run[:1]))
        if shelved or _hang(room, {room.cell(run[0], 2): hanging}, side):
            hung.append(run[0])


def run_cornice(room: Room) -> None:
    """Round the top of the walls, where the ceiling is flat and high enough to bear it."""
    storey = room.plan.storey
    level = storey.height - 2
    if level + 1 < _CORNICE_HEADROOM or (storey.is_top and storey.mass.roof.shell):
        return
    spots = _along_walls(room, room.tall)
    covered = {column for column, _ in spots}
    covered |= {column for column in room.plan.columns if not room.canvas.empty(room.cell(column, level))}
    if len(covered) > _MOST_COVERED * len(room.plan.columns):
        return
    for column, side in spots:
        cell = room.cell(column, level)
        if _bare(room, cell, side) and not room.canvas.empty(beside(cell, "up")):
            _hang(room, {cell: "cornice"}, side)
