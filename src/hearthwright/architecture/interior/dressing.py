"""What makes a furnished room lived in: rugs, things on bare walls, and stores under the eaves."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.interior.board import members
from hearthwright.architecture.interior.room import Room
from hearthwright.blocks.rotation import rotated
from hearthwright.blocks.sides import SIDES, Cell, Column, beside, turned

_RUG_SIZES = sorted(
    ((a, b) for a, b in product(range(2, 8), repeat=2) if min(a, b) <= 5 and max(a, b) <= 2.5 * min(a, b)),
    key=lambda size: -size[0] * size[1],
)
_FLOOR_PER_RUG = 60
_RUG_SHARE = 0.14
_WALL_SPACING = 4
_EAVE_STORES = ("crate", "crate", "bookshelf", "drawers", "hay_block", "urn")


def _rug_word(size: Column, x: int, z: int, style: int) -> str:
    ring = min(x, z, size[0] - 1 - x, size[1] - 1 - z)
    if min(size) >= 3:
        return "border" if ring % 2 == style else "rug"
    along, length = (x, size[0]) if size[0] > size[1] else (z, size[1])
    return "border" if length > 3 and along in (0, length - 1) else "rug"


def lay_rugs(room: Room) -> None:
    """Whole rectangles in the most open floor, clear of other rugs and, given space, of the furniture."""
    board = room.board
    style = int(room.rng.random() < 0.75)
    for _ in range(1 + room.area // _FLOOR_PER_RUG):
        covered = room.free & ~room.vacant & room.clear[0] & ~room.keep
        if covered.bit_count() > _RUG_SHARE * room.area:
            return
        bare = room.free & room.vacant & ~board.grown(covered)
        inner = board.shrunk(room.free)
        for size in _RUG_SIZES:
            if size[0] * size[1] > max(4, room.area // 4):
                continue
            offsets = list(product(range(size[0]), range(size[1])))
            shifts = bare
            for x, z in offsets:
                shifts &= (bare if min(size) < 4 else bare & inner) >> x * board.stride + z
            if not shifts:
                continue
            rug = sum(1 << x * board.stride + z for x, z in offsets)
            shift = max(members(shifts), key=lambda shift: (rug << shift & inner).bit_count())
            west, north = board.column(shift)
            for x, z in offsets:
                word = _rug_word(size, x, z, style)
                room.blocks[room.cell((west + x, north + z))] = room.kit.state(word, room.rng)
            room.vacant &= ~(rug << shift)
            room.needed |= rug << shift
            break


def stock_eaves(room: Room) -> None:
    """Short runs of stores where the roof is too low to stand."""
    board = room.board
    for x, z in board.columns(room.low & room.vacant & room.clear[0] & board.spread(room.free)):
        if (x + z) % 5 < 2:
            room.blocks[room.cell((x, z))] = room.kit.state(room.rng.choice(_EAVE_STORES), room.rng)
            room.occupy(board.bit((x, z)))


def _bare(room: Room, cell: Cell, side: str) -> bool:
    return room.has_wall(cell, side) and room.canvas.empty(cell) and cell not in room.blocks


def dress_walls(room: Room, hanging: str) -> None:
    """Hangs the word `hanging`, or a high shelf, in the middle of bare stretches of wall."""
    board, rng = room.board, room.rng
    spots = []
    for column, side in product(board.columns(board.spread(room.walls) & room.clear[2]), SIDES):
        eye = room.cell(column, 1)
        if _bare(room, eye, side) and _bare(room, beside(eye, "up"), side):
            width = sum(_bare(room, beside(eye, turned(side, hand)), side) for hand in (-1, 1))
            spots.append((width + rng.random(), column, side))
    hung: list[Column] = []
    for _, (x, z), side in sorted(spots, reverse=True):
        if len(hung) > room.area // 16 or any(abs(x - a) + abs(z - b) < _WALL_SPACING for a, b in hung):
            continue
        words = ["shelf", "trinket"] if len(hung) % 2 and board.bit((x, z)) & room.clear[3] else [hanging]
        turns = SIDES.index(side)  # As drawn, the wall is to the north.
        blocks = {
            room.cell((x, z), 2 + up): rotated(room.kit.state(word, rng), turns)
            for up, word in enumerate(words)
        }
        if all(room.admits(cell, state) for cell, state in blocks.items()):
            room.blocks |= blocks
            hung.append((x, z))
