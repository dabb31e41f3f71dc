"""What each block state must have around it, or it breaks or falls at the next update."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from hearthwright.blocks.faces import covered, sturdy, sturdy_centre, sturdy_rim
from hearthwright.blocks.kinds import DIRT, LANTERN, SAND, named, wet
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, Cell, beside
from hearthwright.blocks.state import AIR_NAMES, BlockState

LEAF_REACH = 6
"""Leaves that are not persistent decay unless a log is within this many steps through leaves."""

Test: TypeAlias = Callable[[BlockState], bool]


@dataclass(frozen=True)
class Need:
    """Met when any one of the neighbours, given by its offset, passes its test."""

    wording: str
    options: tuple[tuple[Cell, Test], ...]


Rule: TypeAlias = Callable[[BlockState], list[Need]]

_WHERE = {"up": "above it", "down": "below it"} | {side: f"to its {side}" for side in SIDES}
_GIVES_WAY = (
    "(cave_|void_)?air|water|bubble_column|(tall_)?seagrass|lava|(soul_)?fire|(short|tall)_grass|(large_)?fern"
    "|dead_bush|vine|glow_lichen|light|structure_void|(hanging|crimson|warped)_roots|nether_sprouts"
    "|bush|.*_dry_grass|leaf_litter|resin_clump"
)
_FLOWERS = (
    "(?!bamboo).*_sapling|.*_tulip|dandelion|poppy|blue_orchid|allium|azure_bluet|oxeye_daisy|cornflower"
    "|lily_of_the_valley|torchflower|pink_petals|sweet_berry_bush|short_grass|fern|sunflower|lilac|rose_bush"
    "|peony|tall_grass|large_fern|pitcher_plant|.*_eyeblossom|golden_dandelion|wildflowers|(firefly_)?bush"
)
_COUNTS_AS_SOLID = (
    ".*_(sign|banner|pressure_plate|fence_gate)|.*(lantern|chain|cake|lightning_rod)|bell|cobweb|dried_ghast"
)
_SOIL = f"{DIRT}|farmland"


def _one(what: str, direction: str, test: Test) -> list[Need]:
    return [Need(f"{what} {_WHERE[direction]}", ((STEP[direction], test),))]


def _face(direction: str, *, also: str = "") -> list[Need]:
    return _one("a full face", direction, lambda on: sturdy(on, OPPOSITE[direction]) or named(on, also))


def _centre(direction: str, *, also: str = "") -> list[Need]:
    return _one(
        "a firm centre", direction, lambda on: sturdy_centre(on, OPPOSITE[direction]) or named(on, also)
    )


def _grows_on(what: str, names: str) -> Rule:
    return lambda _: _one(what, "down", lambda on: named(on, names))


def solid(state: BlockState) -> bool:
    """The game's loose sense of solid, which signs and banners ask for: bulky, or one of a list."""
    if named(state, _COUNTS_AS_SOLID):
        return True
    shape = all_blocks().shape(state)
    if not shape or named(
        state, "ladder|snow|end_rod|(flowering_)?azalea|big_dripleaf|chorus_.*|scaffolding"
    ):
        return False
    extents = [max(box[axis + 3] for box in shape) - min(box[axis] for box in shape) for axis in range(3)]
    return sum(extents) >= 35 or extents[1] >= 16


def floodable(state: BlockState) -> bool:
    """Whether flowing water or lava takes its place."""
    return not wet(state) and (not all_blocks().shape(state) or named(state, "lily_pad|.*_carpet"))


def _behind(state: BlockState) -> str:
    return OPPOSITE[state.get("facing")]


def _mounted(state: BlockState) -> list[Need]:
    return _face({"floor": "down", "ceiling": "up"}.get(state.get("face")) or _behind(state))


def _bell(state: BlockState) -> list[Need]:
    mount, facing = state.get("attachment"), state.get("facing")
    if mount == "ceiling":
        return _centre("up")
    sides = {"floor": ["down"], "single_wall": [facing], "double_wall": [facing, OPPOSITE[facing]]}[mount]
    return [need for side in sides for need in _face(side)]


def _bracket(state: BlockState) -> list[Need]:
    ends = [side for side in SIDES if side not in (state.get("facing"), _behind(state))]
    options = [need.options[0] for end in ends for need in _face(end, also=".*_wall_hanging_sign")]
    return [Need("a full face at one end of its bar", tuple(options))]


def _clinging(state: BlockState) -> list[Need]:
    """Vines and lichen take leaves too, and a vine may hang from the vine above."""

    def wall(side: str) -> Test:
        return lambda on: sturdy(on, OPPOSITE[side]) or named(on, ".*_leaves")

    sides = [side for side in STEP if state.get(side) == "true"]
    options = [(STEP[side], wall(side)) for side in sides]
    if state.name == "vine":
        hanging = [side for side in sides if side != "up"]
        options.append(
            (STEP["up"], lambda on: on.name == "vine" and any(on.get(s) == "true" for s in hanging))
        )
    return [Need("a full face to cling to", tuple(options))]


def _sugar_cane(state: BlockState) -> list[Need]:
    options: list[tuple[Cell, Test]] = [(beside(STEP["down"], side), wet) for side in SIDES]
    options.append((STEP["down"], lambda on: on.name == "sugar_cane"))
    return [
        *_grows_on("soil or sand", f"{DIRT}|{SAND}|sugar_cane")(state),
        Need("water by its soil", tuple(options)),
    ]


def _cactus(state: BlockState) -> list[Need]:
    gaps = [need for side in SIDES for need in _one("a gap", side, lambda on: not solid(on))]
    return _grows_on("sand", f"{SAND}|cactus")(state) + gaps


def _holds_snow(on: BlockState) -> bool:
    firm = sturdy(on, "up") or named(on, ".*_leaves|honey_block")
    return firm and not named(on, "(packed_)?ice|barrier")


def _dripstone(state: BlockState) -> list[Need]:
    return _face(OPPOSITE[state.get("vertical_direction")], also="pointed_dripstone")


# The first pattern that matches decides.
_RULES: dict[str, Rule] = {
    "potted_.*|piston_head|.*_wall_(head|skull)": lambda _: [],
    ".*wall_torch|ladder|tripwire_hook|.*_wall_fan|.*amethyst_(bud|cluster)": lambda state: _face(
        _behind(state)
    ),
    ".*_button|lever": _mounted,
    ".*_door|.*_coral(_fan)?|(tall_)?seagrass|(red|brown)_mushroom": lambda _: _face("down"),
    "(soul_|redstone_|copper_)?torch|.*candle": lambda _: _centre("down"),
    LANTERN: lambda state: _centre("up" if state.get("hanging") == "true" else "down"),
    "bell": _bell,
    ".*_wall_hanging_sign": _bracket,
    ".*_hanging_sign|spore_blossom": lambda _: _centre("up"),
    ".*_wall_(sign|banner)": lambda state: _one("a solid block", _behind(state), solid),
    ".*_(sign|banner)|.*cake": lambda _: _one("a solid block", "down", solid),
    ".*_pressure_plate": lambda _: _one(
        "a firm top", "down", lambda on: sturdy_rim(on) or sturdy_centre(on, "up")
    ),
    ".*rail|repeater|comparator": lambda _: _one("a firm rim", "down", sturdy_rim),
    "redstone_wire": lambda _: _face("down", also="hopper"),
    ".*_carpet": lambda _: _one("any block", "down", lambda on: on.name not in AIR_NAMES),
    "snow": lambda _: _one("a full face", "down", _holds_snow),
    "sea_pickle": lambda _: _one(
        "a block's top", "down", lambda on: bool(covered(all_blocks().shape(on), "up").any())
    ),
    f"{SAND}|(suspicious_)?gravel|.*_concrete_powder|.*anvil|dragon_egg": lambda _: _one(
        "something to lie on", "down", lambda on: not named(on, _GIVES_WAY)
    ),
    "vine|glow_lichen|sculk_vein|resin_clump": _clinging,
    "pale_hanging_moss": lambda _: _face("up", also=".*_leaves|pale_hanging_moss"),
    "leaf_litter": lambda _: _face("down"),
    "cactus_flower": lambda _: _centre("down", also="cactus|farmland"),
    ".*_dry_grass": _grows_on("soil or sand", f"{_SOIL}|{SAND}|(?!.*glazed).*terracotta"),
    "hanging_roots": lambda _: _face("up"),
    "cave_vines.*": lambda _: _face("up", also="cave_vines.*"),
    "weeping_vines.*": lambda _: _face("up", also="weeping_vines.*"),
    "twisting_vines.*": lambda _: _face("down", also="twisting_vines.*"),
    "kelp(_plant)?": lambda _: _face("down", also="kelp.*"),
    "pointed_dripstone": _dripstone,
    "cocoa": lambda state: _one(
        "a jungle log", state.get("facing"), lambda on: named(on, ".*jungle_(log|wood)")
    ),
    "mangrove_propagule": lambda state: (
        _one("mangrove leaves", "up", lambda on: on.name == "mangrove_leaves")
        if state.get("hanging") == "true"
        else _grows_on("soil", f"{_SOIL}|clay")(state)
    ),
    _FLOWERS: _grows_on("soil", _SOIL),
    "(flowering_)?azalea": _grows_on("soil", f"{_SOIL}|clay"),
    "wither_rose": _grows_on("soil", f"{_SOIL}|netherrack|soul_s(and|oil)"),
    "(crimson|warped)_(fungus|roots)|nether_sprouts": _grows_on("soil", f"{_SOIL}|.*_nylium|soul_soil"),
    "wheat|carrots|potatoes|beetroots|.*_crop|.*(melon|pumpkin)_stem": _grows_on("farmland", "farmland"),
    "nether_wart": _grows_on("soul sand", "soul_sand"),
    "soul_fire": _grows_on("soul sand or soul soil", "soul_s(and|oil)"),
    "dead_bush": _grows_on("soil or sand", f"{DIRT}|{SAND}|(?!.*glazed).*terracotta"),
    "bamboo(_sapling)?": _grows_on("soil or sand", f"{DIRT}|{SAND}|(suspicious_)?gravel|bamboo(_sapling)?"),
    "big_dripleaf(_stem)?": _grows_on("soil or clay", f"{_SOIL}|clay|big_dripleaf(_stem)?"),
    "small_dripleaf": lambda state: _grows_on(
        "clay, moss or flooded soil", f"{_SOIL}|clay" if wet(state) else "clay|moss_block"
    )(state),
    "sugar_cane": _sugar_cane,
    "cactus": _cactus,
    "lily_pad|frogspawn": lambda _: _one("water", "down", lambda on: wet(on) or named(on, "(frosted_)?ice")),
}


@lru_cache(maxsize=8192)
def needs(state: BlockState) -> tuple[Need, ...]:
    """Everything that must hold for the block to stay. An upper half rests on its lower: see `pairs`."""
    if all_blocks().problems(state) or state.get("half") == "upper":
        return ()
    state = all_blocks().complete(state)
    return next((tuple(rule(state)) for names, rule in _RULES.items() if named(state, names)), ())
