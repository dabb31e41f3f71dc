"""What a block becomes when one neighbour changes. Air means that it breaks."""

from functools import lru_cache

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import named
from hearthwright.blocks.neighbours import Kind, takes_arm, wall_under
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, STEP, Cell, beside
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.model.boxes import moved
from hearthwright.sandbox.chunks import Chunks
from hearthwright.sandbox.lighting import light_suits
from hearthwright.sandbox.natures import SNOW, Nature

UPDATE_ORDER = ("west", "east", "north", "south", "down", "up")

_ANY_DOOR_PAIRS = 3698
"""1.20.3: a door half takes after any door, even of another wood."""
_RIGHT: dict[str, str] = dict(zip(SIDES, SIDES[1:] + SIDES[:1], strict=True))
_LEFT = {right: side for side, right in _RIGHT.items()}


def supported(world: Chunks, cell: Cell, own: Nature) -> bool:
    return all(
        any(test(world.at(moved(cell, offset)).modern) for offset, test in need.options) for need in own.needs
    )


def fitted(world: Chunks, cell: Cell, own: Nature, version: int) -> Nature:
    """What it becomes after a look at every neighbour."""
    for direction in UPDATE_ORDER:
        if direction in own.watches:
            own = reshaped(world, cell, own, direction, version)
    return own


def reshaped(world: Chunks, cell: Cell, own: Nature, direction: str, version: int) -> Nature:
    """`direction` leads to the neighbour that changed, and is one that the block watches."""
    if direction in own.checks and not (supported(world, cell, own) and light_suits(world, cell, own)):
        return world.natures.air
    other = world.at(beside(cell, direction))
    if own.kind == Kind.STAIRS:
        state = _having(own.state, "shape", _stair_shape(world, cell, own.state))
    elif own.kind == Kind.WALL:
        state = _wall(own.state, direction, other.modern, world.at(beside(cell, "up")).modern)
    elif own.kind == Kind.GATE:
        state = _gate(world, cell, own.state, direction)
    elif own.name in ("vine", "glow_lichen", "sculk_vein"):
        state = _holding_on(world, cell, own)
    elif own.falls:
        state = _set_hard(own.state) if _soaked(world, cell) else own.state
    else:
        state = _facing_one(own, direction, other, version)
    return own if state is own.state else world.natures.of(state)


@lru_cache(maxsize=65536)
def _facing_one(own: Nature, direction: str, other: Nature, version: int) -> BlockState:
    """The blocks that look only at the neighbour that changed."""
    state = own.state
    if own.kind != Kind.FIXED:
        return state.having(**{direction: takes_arm(other.state, OPPOSITE[direction], own.kind)})
    if state.name.endswith("chest"):
        return _chest(own, direction, other)
    if own.partner and direction == own.partner.direction:
        return _half(state, other.state, version)
    if state.get("snowy"):
        return state.having(snowy=named(other.state, SNOW))
    if state.get("signal_fire"):
        return state.having(signal_fire=other.name == "hay_block")
    if own.breaks_later:
        return _strand(state, other.state)
    if state.name == "bell" and AXIS[direction] == AXIS[state.get("facing")]:
        return _bell(state, direction, sturdy(other.modern, OPPOSITE[direction]))
    return state


def _strand(state: BlockState, onward: BlockState) -> BlockState:
    """Kelp and hanging vines have one block for the tip, and another for the rest."""
    tip = state.name.removesuffix("_plant")
    name = f"{tip}_plant" if onward.name.removesuffix("_plant") == tip else tip
    berries = tuple(pair for pair in state.properties if pair[0] == "berries")
    return state if name == state.name else BlockState(name, berries)


def _bell(state: BlockState, direction: str, held: bool) -> BlockState:
    if state.get("attachment") == "double_wall" and not held:
        return state.having(attachment="single_wall", facing=OPPOSITE[direction])
    if state.get("attachment") == "single_wall" and held and direction != state.get("facing"):
        return state.having(attachment="double_wall")
    return state


def _holding_on(world: Chunks, cell: Cell, own: Nature) -> BlockState:
    """A vine lets go of each face that has lost its hold."""
    faces = [side for side in STEP if own.state.get(side) == "true"]
    bare = own.state.having(**dict.fromkeys(faces, False))
    held = (face for face in faces if supported(world, cell, world.natures.of(_having(bare, face, True))))
    return bare.having(**dict.fromkeys(held, True))


@lru_cache(maxsize=16384)
def _having(state: BlockState, key: str, value: str | bool) -> BlockState:
    return state.having(**{key: value})


def _half(state: BlockState, other: BlockState, version: int) -> BlockState:
    door = state.name.endswith("_door")
    akin = other.name == state.name or (door and version >= _ANY_DOOR_PAIRS and other.name.endswith("_door"))
    key = "part" if state.get("part") else "half"
    if not akin or other.get(key) == state.get(key):
        return AIR
    if door:
        return other.having(half=state.get("half"))
    return state.having(occupied=other.get("occupied")) if key == "part" else state


def _chest(own: Nature, direction: str, other: Nature) -> BlockState:
    state = own.state
    if other.name != own.name:
        return state.having(type="single") if own.partner and own.partner.direction == direction else state
    wanted = other.partner
    if own.partner or not wanted or wanted.direction != OPPOSITE[direction]:
        return state
    alike = other.state.get("facing") == state.get("facing")
    return state.having(type=wanted.state.get("type")) if alike else state


def _stair_shape(world: Chunks, cell: Cell, state: BlockState) -> str:
    facing, half = state.get("facing"), state.get("half")

    def facing_at(side: str) -> str | None:
        other = world.at(beside(cell, side))
        return (
            other.state.get("facing")
            if other.kind == Kind.STAIRS and other.state.get("half") == half
            else None
        )

    for corner, side in ("outer", facing), ("inner", OPPOSITE[facing]):
        turn = facing_at(side)
        if turn is None or AXIS[turn] == AXIS[facing]:
            continue
        # A corner does not form where it would break a straight run.
        if facing_at(OPPOSITE[turn] if corner == "outer" else turn) != facing:
            return f"{corner}_{'left' if turn == _LEFT[facing] else 'right'}"
    return "straight"


def _wall(state: BlockState, direction: str, other: BlockState, above: BlockState) -> BlockState:
    arms = tuple(
        takes_arm(other, OPPOSITE[side], Kind.WALL) if side == direction else state.get(side) != "none"
        for side in SIDES
    )
    return wall_under(state, arms, above)


def _gate(world: Chunks, cell: Cell, state: BlockState, direction: str) -> BlockState:
    if AXIS[direction] == AXIS[state.get("facing")]:
        return state
    hinges = (world.at(beside(cell, side)) for side in (direction, OPPOSITE[direction]))
    return _having(state, "in_wall", any(hinge.kind == Kind.WALL for hinge in hinges))


def _soaked(world: Chunks, cell: Cell) -> bool:
    around = ((side, world.at(beside(cell, side))) for side in STEP if side != "down")
    return any(other.fluid == "water" and not sturdy(other.modern, OPPOSITE[side]) for side, other in around)


def _set_hard(powder: BlockState) -> BlockState:
    return BlockState(powder.name.removesuffix("_powder"))
