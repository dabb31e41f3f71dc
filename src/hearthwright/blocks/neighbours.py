"""What a block offers its neighbours when the game works out arms, wall heights and stair corners."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from hearthwright.blocks.faces import covered, sturdy
from hearthwright.blocks.kinds import BARS
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import AXIS, SIDES
from hearthwright.blocks.state import BlockState


class Kind(IntEnum):
    """How a block takes its shape from its neighbours."""

    FIXED = 0
    PANE = 1
    FENCE = 2
    BRICK_FENCE = 3
    WALL = 4
    GATE = 5
    STAIRS = 6


class Cover(NamedTuple):
    """How a block bears on a wall below it."""

    arms: tuple[bool, ...]
    """For each of SIDES, whether the wall's arm rises to meet it."""
    post: bool
    """Whether it asks for a post, which a wall that is tall from side to side refuses."""


_KINDS = {
    Kind.PANE: re.compile(rf"\w*glass_pane|{BARS}"),
    Kind.BRICK_FENCE: re.compile(r"nether_brick_fence"),
    Kind.FENCE: re.compile(r"\w+_fence"),
    Kind.WALL: re.compile(r"\w+_wall"),
    Kind.GATE: re.compile(r"\w+_fence_gate"),
    Kind.STAIRS: re.compile(r"\w+_stairs"),
}
# Whom each kind joins without needing a sturdy face. A gate joins only at its two hinges.
_JOINS = {
    Kind.PANE: (Kind.PANE, Kind.WALL),
    Kind.FENCE: (Kind.FENCE, Kind.GATE),
    Kind.BRICK_FENCE: (Kind.BRICK_FENCE, Kind.GATE),
    Kind.WALL: (Kind.WALL, Kind.PANE, Kind.GATE),
}
ARMED = tuple(_JOINS)

_REFUSES_ARMS = re.compile(r"\w+_leaves|barrier|(carved_)?pumpkin|jack_o_lantern|melon|\w*shulker_box")
_STANDS_ON_POST = re.compile(
    r"(soul_|redstone_|copper_)?torch|tripwire|\w+(?<!hanging)_sign|\w+_banner|\w+_pressure_plate"
)
# Strips two pixels wide from the middle of a cell to each of SIDES, indexed [x, z].
_MIDDLE = slice(7, 9)
_ARM_STRIPS = (
    (_MIDDLE, slice(0, 9)),
    (slice(7, 16), _MIDDLE),
    (_MIDDLE, slice(7, 16)),
    (slice(0, 9), _MIDDLE),
)


@lru_cache(maxsize=4096)
def kind_of(name: str) -> Kind:
    """Blocks that the registry does not know keep the shape they were given."""
    if name not in all_blocks():
        return Kind.FIXED
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(name)), Kind.FIXED)


@lru_cache(maxsize=32768)
def takes_arm(state: BlockState, face: str, reaching: Kind) -> bool:
    """Whether a pane, fence or wall that touches this face of a complete state joins it.

    An unknown block is not joined: it may be a plant under an older name.
    """
    kind = kind_of(state.name)
    if kind in _JOINS[reaching]:
        return kind != Kind.GATE or AXIS.get(state.get("facing")) != AXIS[face]
    return state.name in all_blocks() and sturdy(state, face) and not _REFUSES_ARMS.fullmatch(state.name)


@lru_cache(maxsize=32768)
def cover(state: BlockState) -> Cover:
    underside = covered(all_blocks().shape(state), "down")
    post = bool(underside[_MIDDLE, _MIDDLE].all() or _STANDS_ON_POST.fullmatch(state.name))
    return Cover(tuple(bool(underside[strip].all()) for strip in _ARM_STRIPS), post)


@lru_cache(maxsize=32768)
def wall_under(wall: BlockState, arms: tuple[bool, ...], above: BlockState) -> BlockState:
    """A wall with these arms, one for each of SIDES, under a finished block."""
    bearing = cover(above)
    tall = [arm and covers for arm, covers in zip(arms, bearing.arms, strict=True)]
    north, east, south, west = arms
    uneven = not any(arms) or north != south or east != west
    under_post = kind_of(above.name) == Kind.WALL and above.get("up") == "true"
    spanned = (tall[0] and tall[2]) or (tall[1] and tall[3])
    heights = {side: ("none", "low", "tall")[arms[at] + tall[at]] for at, side in enumerate(SIDES)}
    return wall.having(**heights, up=uneven or under_post or (bearing.post and not spanned))
