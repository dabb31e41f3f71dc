"""What makes a furnished room lived in: rugs, and stores under the eaves."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.interior.board import members
from hearthwright.architecture.interior.room import Room
from hearthwright.blocks.sides import Column

_RUG_SIZES = sorted(
    ((a, b) for a, b in product(range(2, 8), repeat=2) if min(a, b) <= 5 and max(a, b) <= 2.5 * min(a, b)),
    key=lambda size: -size[0] * size[1],
)
_FLOOR_PER_RUG = 60
_RUG_SHARE = 0.14
_EAVE_STORES = ("cupboard", "books", "books", "drawers")


def _rug_word(size: Column, x: int, z: int, style: int) -> str:
    ring = min(x, z, size[0] - 1 - x, size[1] - 1 - z)
    if min(size) >= 3:
        return "border" if ring % 2 == style else "rug"
    along, length = (x, size[0]) if size[0] > size[1] else (z, size[1])
    return "border" if length > 2 and min(along, length - 1 - along) % 2 == length % 2 else "rug"


def lay_rugs(room: Room) -> None:
    """Whole rectangles in the most open floor, clear of other rugs and, given space, of the furniture."""
    board = room.board
    style = int(room.rng.random() < 0.75 and "sleeping" not in room.plan.purposes)
    for _ in range(1 + room.area // _FLOOR_PER_RUG):
        covered = room.free & ~room.vacant & room.clear[0] & ~room.keep
        if covered.bit_count() > _RUG_SHARE * room.area:
            return
        bare = room.free & room.vacant & ~board.grown(covered)
        inner = board.shrunk(room.free)
        for size in _RUG_SIZES:
            if size[0] * size[1] > max(6, room.area // 3):
                continue
            offsets = list(product(range(size[0]), range(size[1])))
            shifts = bare
            for x, z in offsets:
                shifts &= (bare if min(size) < 4 else bare & inner) >> x * board.stride + z
            if not shifts or (covered and size == (2, 2)):  # A second small rug is a scrap.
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
