"""One block state, carried from any Java version since 1.13 to a supported game."""

from collections.abc import Callable
from functools import lru_cache

from hearthwright.blocks.games import DEFAULT_GAME, Game, game_of
from hearthwright.blocks.registry import all_blocks, registry
from hearthwright.blocks.sides import AXIS, SIDES
from hearthwright.blocks.state import BlockState

_SMOOTH_SLAB = 1802
"""1.14 gave the name `stone_slab` to a new block."""
_WIRE_LINES = 2531
"""Since 1.16 a wire that runs straight through its cell names both ends."""

# The names of one block, oldest first. No other block has had any of them, so the version does not matter.
_NAMES = (
    ("grass", "short_grass"),
    ("grass_path", "dirt_path"),
    ("chain", "iron_chain"),
    ("sign", "oak_sign"),
    ("wall_sign", "oak_wall_sign"),
)
SYNONYMS = {name: names for names in _NAMES for name in names}

_JIGSAW = {"down": "down_south", "up": "up_north"} | {side: f"{side}_up" for side in SIDES}
_HEART = {
    "creaking": {"disabled": "uprooted", "dormant": "dormant", "active": "awake"},
    "active": {"false": "uprooted", "true": "awake"},
}


def name_in(name: str, game: Game | str) -> str:
    """What the game calls this block; the name as it is if the game has no such block."""
    return next((each for each in SYNONYMS.get(name, ()) if each in registry(game)), name)


def _without(state: BlockState, key: str) -> BlockState:
    return BlockState(state.name, tuple(pair for pair in state.properties if pair[0] != key))


def _wall(state: BlockState, _: int) -> BlockState:
    heights = {"true": "low", "false": "none"}
    return state.having(**{side: heights[state.get(side)] for side in SIDES if state.get(side) in heights})


def _cauldron(state: BlockState, _: int) -> BlockState:
    if state.get("level") in ("1", "2", "3"):
        return BlockState("water_cauldron", state.properties)
    return _without(state, "level") if state.get("level") == "0" else state


def _jigsaw(state: BlockState, _: int) -> BlockState:
    turned = _JIGSAW.get(state.get("facing"))
    return _without(state, "facing").having(orientation=turned) if turned else state


def _heart(state: BlockState, _: int) -> BlockState:
    for key, values in _HEART.items():
        if state.get(key) in values:
            return _without(state, key).having(creaking_heart_state=values[state.get(key)])
    return state


def _slab(state: BlockState, version: int) -> BlockState:
    return BlockState("smooth_stone_slab", state.properties) if version < _SMOOTH_SLAB else state


def _wire(state: BlockState, version: int) -> BlockState:
    joined = [side for side in SIDES if state.get(side, "none") != "none"]
    ends = [side for side in SIDES if side not in joined and all(AXIS[side] == AXIS[j] for j in joined)]
    return state.having(**dict.fromkeys(ends, "side")) if version < _WIRE_LINES else state


def _turf(state: BlockState, _: int) -> BlockState:
    """Before 1.13, and in files that give no version, `grass` can be the block under the plant."""
    return BlockState("grass_block", state.properties) if state.get("snowy") else state


_UPGRADES: dict[str, Callable[[BlockState, int], BlockState]] = {
    "cauldron": _cauldron,
    "jigsaw": _jigsaw,
    "creaking_heart": _heart,
    "stone_slab": _slab,
    "redstone_wire": _wire,
    "grass": _turf,
}


@lru_cache(maxsize=32768)
def upgraded(state: BlockState, data_version: int) -> BlockState:
    """The state as `all_blocks` has it, under the default game's name. What is invalid stays invalid."""
    is_wall = state.name.endswith("_wall") and state.name in all_blocks()
    if upgrade := _wall if is_wall else _UPGRADES.get(state.name):
        state = upgrade(state, data_version)
    return BlockState(name_in(state.name, DEFAULT_GAME), state.properties)


def respelt(state: BlockState, game: Game | str) -> BlockState:
    """An upgraded state in the game's own words, whether or not the game has it."""
    state = BlockState(name_in(state.name, game), state.properties)
    record, heart = registry(game).records.get(state.name), state.get("creaking_heart_state")
    if heart and record and "active" in record["properties"]:
        return _without(state, "creaking_heart_state").having(active=heart != "uprooted")
    return state


def fitted(state: BlockState, name: str, game: Game | str) -> BlockState:
    """The game's block `name`, with those of the state's properties that fit and defaults for the rest."""
    blocks = registry(game)
    domains = blocks.records[name]["properties"]
    kept = tuple((key, value) for key, value in state.properties if value in domains.get(key, ()))
    return blocks.complete(BlockState(name, kept))


def spelt_for(state: BlockState, data_version: int, game: Game | str) -> BlockState:
    """The state in the game's words, with the defaults of its own version, which a later one may change."""
    source = game_of(data_version)
    whole = registry(source).complete(respelt(upgraded(state, data_version), source))
    return respelt(upgraded(whole, source.data_version), game)


def translate_state(state: BlockState, data_version: int, game: Game | str) -> BlockState | None:
    """A state of that data version as the game has it; None if the game lacks the block.

    A modded block is returned as it is.
    """
    if ":" in state.name:
        return state
    state = spelt_for(state, data_version, game)
    return fitted(state, state.name, game) if state.name in registry(game) else None
