"""Furniture groups, drawn once as rows of text with the wall to the north.

A row lists columns from west to east. A column is a stack of words from the floor up, joined by `+`.
`.` is any column, `_` floor to use the group from, `~` and `=` such floor with a rug or its border, and
`-` a gap in a stack. After a word, `^`, `<` or `>` turns it to look north, west or east. Blocks above
the floor are left out where they do not fit, unless marked `!`. What lies between two `|` is repeated.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from hearthwright.architecture.interior.kit import BULKY, OPEN_ABOVE
from hearthwright.blocks.rotation import rotated
from hearthwright.blocks.sides import SIDES, Cell, Column, Side
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.frame import Frame

LEVELS = 4
"""The tallest stack."""

Place = Literal["wall", "corner", "island", "anywhere", "hearth"]

_TURNS = {"<": 1, "^": 2, ">": 3}
_RUGS = {"~": "rug", "=": "border"}
_MIRRORED = {"east": "west", "west": "east", "left": "right", "right": "left"}


@dataclass(frozen=True)
class Group:
    rows: tuple[str, ...]
    place: Place
    """A corner has its second wall to the west, and an island free floor all round."""
    repeats: tuple[int, ...]
    """How often the stretching part may be drawn, longest first."""


def group(*rows: str, at: Place = "wall", repeat: tuple[int, int] = (1, 1)) -> Group:
    return Group(rows, at, tuple(range(repeat[1], repeat[0] - 1, -1)))


@dataclass(frozen=True)
class Item:
    cell: Cell
    word: str
    turns: int
    vital: bool
    resting: bool
    """Drawn on top of another block."""


@lru_cache(maxsize=1024)
def read(drawn: Group, repeats: int) -> tuple[tuple[Item, ...], tuple[Column, ...]]:
    """The blocks from the floor up, and the columns to stand in."""
    items, stands = [], []
    for w, row in enumerate(drawn.rows):
        first, middle, last = row.split("|") if "|" in row else (row, "", "")
        for u, stack in enumerate(" ".join([first, *[middle] * repeats, last]).split()):
            words = stack.split("+")
            if words[0] in ("_", *_RUGS):
                stands.append((u, w))
            for y, token in enumerate(words):
                if token not in (".", "_", "-"):
                    bare = token.rstrip("!")
                    word = _RUGS.get(bare, bare.rstrip("<^>"))
                    resting = y > 0 and words[y - 1] not in (".", "_", "-")
                    items.append(
                        Item((u, y, w), word, _TURNS.get(bare[-1], 0), not y or "!" in token, resting)
                    )
    return tuple(sorted(items, key=lambda item: item.cell[1])), tuple(stands)


@dataclass(frozen=True, eq=False)
class Pose:
    """A group at one length, turn and hand. Its sets of columns are a Board's bits, near bit 0."""

    items: tuple[Item, ...]
    frame: Frame
    """From the drawing to offsets from bit 0."""
    mirrored: bool
    middle: tuple[float, float]
    size: Column
    body: int
    stands: int
    rugs: int
    backing: int
    """Columns that must be wall."""
    ends: int
    """The columns at either end of the first row."""
    airy: int
    """Columns that need air over the floor block."""
    vital: tuple[int, ...]
    """For each level, the columns with a block that cannot be left out."""
    drawn: tuple[int, ...]

    def offset(self, cell: Cell) -> Cell:
        return self.frame.cell(-cell[0] if self.mirrored else cell[0], cell[1], cell[2])

    def state(self, written: BlockState, turns: int) -> BlockState:
        state = rotated(written, turns)
        if self.mirrored:
            written_as = {key: state.get(key) for key in ("facing", "type")}
            state = state.having(**{key: _MIRRORED[v] for key, v in written_as.items() if v in _MIRRORED})
        return self.frame.state(state)


def _pose(drawn: Group, repeats: int, out: Side, mirrored: bool, stride: int) -> Pose:
    items, stands = read(drawn, repeats)
    floor = [(item.cell[0], item.cell[2]) for item in items if not item.cell[1]]
    body = [column for column in floor if column not in stands]
    width, depth = (max(column[axis] for column in (*floor, *stands)) + 1 for axis in (0, 1))
    hand = -1 if mirrored else 1
    corners = [Frame((0, 0, 0), out).column(hand * u, w) for u, w in ((-1, -1), (width, depth))]
    frame = Frame((-min(x for x, _ in corners), 0, -min(z for _, z in corners)), out)
    size = abs(corners[0][0] - corners[1][0]) + 1, abs(corners[0][1] - corners[1][1]) + 1

    def bits(columns: list[Column] | tuple[Column, ...]) -> int:
        return sum(1 << x * stride + z for x, z in {frame.column(hand * u, w) for u, w in columns})

    def level(y: int, *, vital: bool) -> int:
        return bits([item.cell[::2] for item in items if item.cell[1] == y and item.vital >= vital])

    backing = [(u, -1) for u, w in body if not w and drawn.place in ("wall", "corner")]
    backing += [(-1, w) for u, w in body if not u and drawn.place == "corner"]
    return Pose(
        items=items,
        frame=frame,
        mirrored=mirrored,
        middle=((size[0] - 1) / 2, (size[1] - 1) / 2),
        size=size,
        body=bits(body),
        stands=bits(stands),
        rugs=bits([column for column in floor if column in stands]),
        backing=bits(backing),
        ends=bits([(-1, 0), (width, 0)]),
        airy=bits([item.cell[::2] for item in items if item.word in OPEN_ABOVE and not item.cell[1]]),
        vital=tuple(level(y, vital=True) for y in range(LEVELS)),
        drawn=tuple(level(y, vital=False) for y in range(LEVELS)),
    )


@lru_cache(maxsize=2048)
def poses(drawn: Group, repeats: int, stride: int) -> tuple[Pose, ...]:
    return tuple(_pose(drawn, repeats, out, mirrored, stride) for out in SIDES for mirrored in (False, True))


@lru_cache(maxsize=1024)
def footprint(drawn: Group, repeats: int) -> int:
    """The columns that it takes from the free floor."""
    items, stands = read(drawn, repeats)
    return sum(not item.cell[1] and item.cell[::2] not in stands for item in items)


def is_tall(drawn: Group) -> bool:
    """Whether it has a stack of three, or any bulk at eye height."""
    items, _ = read(drawn, drawn.repeats[0])
    return any(item.cell[1] > 1 or (item.cell[1] and item.word in BULKY) for item in items)
