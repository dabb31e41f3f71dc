"""The blocks that a room must hold, in the least space that will take them."""

from __future__ import annotations

from collections import Counter

from hearthwright.architecture.interior.arrange import Wish, arrange
from hearthwright.architecture.interior.drawing import Group, group
from hearthwright.architecture.interior.kit import facing_south
from hearthwright.architecture.interior.room import Room
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import BED, DOOR, EMPTY, SAND, WATER, named
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.sides import SIDES, STEP, Cell, beside
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.blocks.support import needs
from hearthwright.model.purposes import PURPOSES

_BEDS = (
    group("head _", "foot ."),
    group("head .", "foot _"),
    group("head> foot>", "_ ."),
    group("head> foot>", ". _"),
    group("head _", "foot .", at="anywhere"),
    group("head .", "foot _", at="anywhere"),
    group("head", "foot", "_", at="anywhere"),
)

# The first word that matches a purpose's need meets it.
_STAPLES = (
    "barrel",
    "furnace",
    "seat",
    "top",
    "bookshelf",
    "lectern",
    "crafting_table",
    "smithing_table",
    "brewing_stand",
    "sink",
)

_SUPPORTS = ("oak_planks", "moss_block", "soul_sand", "jungle_log")
_NO_FURNITURE = (
    f"{EMPTY}|{WATER}|lava|(soul_)?fire|.*_portal|end_gateway|moving_piston|piston_head|iron_door|{SAND}"
    "|(coarse_|rooted_)?dirt|grass_block|dirt_path|farmland|podzol|mycelium|mud|clay|gravel"
)
_DRY_AND_LASTING: dict[str, bool] = {"waterlogged": False, "persistent": True}


def _as_furnishing(name: str) -> BlockState:
    state = facing_south(name)
    domains = registry().records[state.name]["properties"]
    state = state.having(**{key: value for key, value in _DRY_AND_LASTING.items() if key in domains})
    if named(state, "vine|glow_lichen|sculk_vein"):
        return state.having(north=True)
    if named(state, "barrel|.*shulker_box|.*amethyst_(bud|cluster)|.*_rod"):
        return state.having(facing="south" if name == "barrel" else "up")
    if named(state, ".*campfire"):
        return state.having(lit=False)
    return state.having(face="floor") if "face" in domains else state


def _with_supports(state: BlockState) -> dict[Cell, BlockState] | None:
    """The block at (0, 0, 0), its other half, and blocks that give it what it needs."""
    blocks = {(0, 0, 0): state}
    if other := partner(state):
        blocks[STEP[other.direction]] = other.state
    for need in needs(state):
        found = (
            (offset, block(name)) for offset, test in need.options for name in _SUPPORTS if test(block(name))
        )
        if (support := next(found, None)) is None:
            return None
        blocks[support[0]] = support[1]
    if blocks.get(STEP["down"]) == block("oak_planks"):
        del blocks[STEP["down"]]  # The floor will do.
    if STEP["up"] in blocks and not other:
        blocks[STEP["down"]] = block("oak_planks")  # What hangs does so in a niche, clear of the floor.
    if named(state, ".*chest|.*shulker_box"):
        blocks[STEP["up"]] = AIR
    return blocks


def _drawn(blocks: dict[Cell, BlockState]) -> list[str]:
    """Rows for these blocks, with planks under those that are off the floor, and a place to stand."""
    us, ys, ws = (range(min(axis), max(axis) + 1) for axis in zip(*blocks, strict=True))

    def stack(u: int, w: int) -> str:
        top = max((y for y in ys if (u, y, w) in blocks), default=None)
        states = [blocks.get((u, y, w), block("oak_planks")) for y in ys if top is not None and y <= top]
        return "+".join(f"{state}!" for state in states) or "."

    return [*(" ".join(stack(u, w) for u in us) for w in ws), " ".join("_" if not u else "." for u in us)]


def groups_for(name: str) -> tuple[Group, ...]:
    """Ways to stand any block in a room; none for fluids, soil, and what lives only in those."""
    state = _as_furnishing(name)
    if named(state, BED):
        rows = (
            tuple(row.replace("head", f"{name}[facing=north,part=head]") for row in g.rows) for g in _BEDS
        )
        return tuple(
            group(*(row.replace("foot", f"{name}[facing=north,part=foot]") for row in each), at=bed.place)
            for each, bed in zip(rows, _BEDS, strict=True)
        )
    if named(state, _NO_FURNITURE) or (blocks := _with_supports(state)) is None:
        return ()
    drawn = _drawn(blocks)
    if named(state, DOOR):
        return (group("_", *drawn, at="anywhere"),)
    shape = registry().shape(state)
    slight = len(blocks) == 1 and max((box[4] for box in shape), default=0) <= 10
    on_show = (
        [group(f"cask+{drawn[0]}", "_")] if slight and not named(state, ".*_(carpet|slab|wall_.*)") else []
    )
    return (*on_show, group(*drawn), group(*drawn, at="anywhere"))


def _stow(room: Room, state: BlockState) -> bool:
    """Puts a cube on other furniture, or overhead on a wall, where the floor has no room for it."""
    if registry().shape(state) != FULL_CUBE or needs(state):
        return False
    board = room.board
    stacked = (room.cell(column, 1) for column in board.columns(board.spread(room.free) & room.furniture))
    overhead = (room.cell(column, 2) for column in board.columns(room.free))
    cells = [cell for cell in stacked if sturdy(room[beside(cell, "down")], "up")]
    cells += [cell for cell in overhead if any(room.has_wall(cell, side) for side in SIDES)]
    for cell in cells:
        if room.admits(cell, state):
            room.blocks[cell] = state
            room.within_reach.append(state)
            return True
    return False


def _squeeze(room: Room, options: tuple[Group, ...], state: BlockState, *, stow_first: bool) -> bool:
    if stow_first and _stow(room, state):
        return True
    return bool(arrange(room, options, Wish(pressed=True))) or (bool(options) and _stow(room, state))


def place_required(room: Room, *, stow_first: bool = False) -> str | None:
    """Adds what the purposes need and the design asks for. Returns the first thing that does not fit."""
    patterns = dict.fromkeys(need for purpose in room.plan.purposes for need in PURPOSES[purpose].needs)

    def lacks(pattern: str) -> bool:
        return not any(named(state, pattern) for state in room.within_reach)

    if BED in patterns and lacks(BED) and not arrange(room, _BEDS, Wish(pressed=True)):
        return "a bed"
    for name, count in Counter(room.plan.furnishings).items():
        state = _as_furnishing(name)
        halves = 2 if partner(state) else 1
        for _ in range(count - sum(each.name == state.name for each in room.within_reach) // halves):
            if not _squeeze(room, groups_for(state.name), state, stow_first=stow_first):
                return state.name
    staples = [(word, room.kit.state(word, room.rng)) for word in _STAPLES]
    wanted = [(p, *next(each for each in staples if named(each[1], p))) for p in patterns if p != BED]
    # What must stand on the floor goes before what can be stacked.
    for pattern, word, state in sorted(wanted, key=lambda each: registry().shape(each[2]) == FULL_CUBE):
        stack = f"{word}+air!" if word in ("seat", "top") else word
        options = group(stack, "_"), group(stack, "_", at="anywhere")
        if lacks(pattern) and not _squeeze(room, options, state, stow_first=stow_first):
            return state.name
    return None
