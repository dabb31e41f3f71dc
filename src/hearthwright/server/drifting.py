"""What the game changes by itself, and is therefore no fault in a build."""

from functools import lru_cache

from hearthwright.blocks.kinds import named
from hearthwright.blocks.neighbours import ARMED, Kind, kind_of
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import AIR_NAMES, BlockState

_ON_ANY_BLOCK = frozenset(
    {"age", "stage", "moisture", "distance", "snowy", "berries", "hatch", "honey_level", "leaves", "tilt"}
    | {"power", "powered", "triggered", "enabled", "occupied", "instrument", "in_wall", "attached", "drag"}
    | {"sculk_sensor_phase", "shrieking", "bloom", "thickness", "hydration", "signal_fire", "crafting"}
    | {"creaking_heart_state", "trial_spawner_state", "vault_state", "side_chain", "locked"}
)
_ON_SOME = {
    r"(blast_)?furnace|smoker|.*redstone_(ore|lamp|torch|wall_torch)": ("lit",),
    r"barrel": ("open",),
    r"redstone_wire|tripwire|fire|chorus_plant": (*SIDES, "up", "down"),
}
# The tip of each becomes its stem when it grows.
_STEMS = {name: f"{name}_plant" for name in ("kelp", "cave_vines", "weeping_vines", "twisting_vines")}
TURF = ("grass_block", "mycelium")
_AIRS = ("air", "cave_air", "void_air")


def pattern_of(state: BlockState) -> str:
    """As a block test takes it, in the fewest bytes."""
    return str(state).removeprefix("minecraft:")


@lru_cache(maxsize=8192)
def accepted(state: BlockState, *, covered: bool, buried: bool) -> tuple[str, ...]:
    """The patterns that count as this complete state, the likeliest first."""
    if state.name in AIR_NAMES:
        return _AIRS
    loose = _drifting(state)
    kept = pattern_of(BlockState(state.name, tuple(p for p in state.properties if p[0] not in loose)))
    if state.name in TURF and covered:
        return kept, "dirt"
    if state.name == "dirt" and not buried:
        return kept, *TURF
    return (kept, _STEMS[state.name]) if state.name in _STEMS else (kept,)


def covers(state: BlockState) -> bool:
    """Whether grass under it may die."""
    return bool(all_blocks().shape(state)) or named(state, "water|lava|snow|powder_snow")


def buries(state: BlockState) -> bool:
    """Whether grass is sure not to spread to dirt under it."""
    record = all_blocks().records.get(state.name)
    return bool(record and record["opacity"] >= 15 and all_blocks().shape(state) == FULL_CUBE)


def restless(state: BlockState) -> bool:
    """Whether two that were placed alike will often differ soon after."""
    return any(state.get(key) for key in ("age", "distance", "moisture", "stage"))


def _drifting(state: BlockState) -> frozenset[str]:
    kind = kind_of(state.name)
    loose = [key for pattern, keys in _ON_SOME.items() if named(state, pattern) for key in keys]
    # Worked out from the neighbours, which may lie outside the build, whatever a command asks for.
    loose += [*SIDES, "up"] if kind in ARMED else ["shape"] if kind == Kind.STAIRS else []
    if state.name in ("water", "lava") and state.get("level") != "0":
        loose.append("level")
    return _ON_ANY_BLOCK.union(loose)
