"""For a block that the limits rule out, the allowed one of the same shape that looks most like it."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping
from math import dist
from statistics import fmean
from typing import TypeAlias

from hearthwright.blocks.families import COLOURS, WOODS, family, log_of
from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.state import BlockState
from hearthwright.design.limits import Limits, excluded

Tone: TypeAlias = tuple[int, ...]


def _tones(table: str) -> dict[str, Tone]:
    words = table.split()
    return {name: tuple(bytes.fromhex(tone)) for name, tone in zip(words[::2], words[1::2], strict=True)}


# Rough colours, model-labelled: they only have to rank blocks by likeness.
_WOOD_TONES = _tones(
    "oak a0824e spruce 725430 birch c0af79 jungle a07350 acacia a85a32 dark_oak 422b14 mangrove 753630 "
    "cherry e2b2ac crimson 653046 warped 2b6863"
)
_DYE_TONES = _tones(
    "white e9ecec light_gray 8e8e86 gray 3e4447 black 141519 brown 724728 red a02722 orange f07613 "
    "yellow f8c527 lime 70b919 green 546d1b cyan 158991 light_blue 3aafd9 blue 35399d purple 792aac "
    "magenta bd44b3 pink ed8dac"
)
BUILDING_TONES = {f"{wood}_planks": tone for wood, tone in _WOOD_TONES.items()} | _tones(
    "stone_bricks 7a797a stone 7e7e7e cobblestone 808080 andesite 888889 polished_andesite 848786 "
    "mossy_cobblestone 6e765e mossy_stone_bricks 737969 tuff 6c6d66 diorite bcbcbd polished_diorite c1c1c3 "
    "calcite dfe0dc white_concrete cfd5d6 smooth_quartz ece6df gray_concrete 373a3e cobbled_deepslate 4d4d50 "
    "polished_deepslate 484849 deepslate_bricks 474747 deepslate_tiles 363637 "
    "polished_blackstone_bricks 302b32 granite 956755 polished_granite 9a6b59 bricks 976253 "
    "mud_bricks 89684f packed_mud 8e6b50 sandstone d8cb9b smooth_sandstone e0d6aa mushroom_stem cbc4b9 "
    "bamboo_mosaic beaa4e bamboo_planks c1ad50 "
    "waxed_oxidized_cut_copper 4f997e waxed_weathered_cut_copper 6d916b"
)
"""The cubes that may stand in for one another in walls, floors and roofs."""

_LIKE = {"cut_sandstone": "sandstone", "quartz_block": "smooth_quartz", "stripped_oak_wood": "oak_planks"}
_SHAPES = ("cube", "stairs", "slab", "wall")
_OUT = "air"
_HUE_COST = 2
_EARLY, _SCARCITY_COST = Limits(tier="early"), 150
"""Whoever does without one block is not helped by a scarcer one."""
_CRATE = "barrel hay_block oak_planks spruce_planks cobblestone"
_BENCHES = "smithing_table loom crafting_table"
_BLOOMS = "poppy dandelion oxeye_daisy cornflower"

# After other woods, colours and stones: the blocks to try in turn. `air` means that it may be left out.
_OTHERS = {
    ".*glass_pane": "glass_pane white_stained_glass_pane",
    ".*glass": "glass white_stained_glass",
    "(soul_)?lantern": "torch air",
    "shroomlight|glowstone|sea_lantern": "glowstone shroomlight sea_lantern oak_planks stone_bricks",
    "barrel": "chest oak_planks spruce_planks cobblestone",
    "chest": "barrel air",
    "decorated_pot|composter": _CRATE,  # these may carry a shrub or a table top
    ".*cauldron": "cauldron composter air",
    "smoker|(blast_)?furnace": "furnace smoker cobblestone stone_bricks",
    "(chiseled_)?bookshelf": f"bookshelf chiseled_bookshelf {_CRATE}",
    "lectern|enchanting_table": "lectern cartography_table air",
    ".*anvil|grindstone|stonecutter|loom|.*_table": f"{_BENCHES} oak_planks cobblestone",
    "lightning_rod|iron_bars|chain": "chain iron_bars oak_fence air",
    "potted_.*|sea_pickle": "potted_fern potted_poppy flower_pot air",
    ".*candle": "candle white_candle air",
    ".*_leaves": "oak_leaves spruce_leaves birch_leaves azalea_leaves air",
    "grass_block|moss_block": "grass_block moss_block coarse_dirt dirt",
    ".*dirt|dirt_path|podzol|mud|clay|gravel|sand": "coarse_dirt dirt packed_mud moss_block cobblestone",
    "poppy|dandelion|.*_tulip|allium|azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley": f"{_BLOOMS} air",
    ".*_wall": "oak_fence spruce_fence",
    ".*_fence": "cobblestone_wall andesite_wall",
    ".*_(log|wood|stem|hyphae)": "spruce_planks dark_oak_planks oak_planks stone_bricks",
    ".*_door": "waxed_exposed_copper_door",  # the only other kind that opens by hand
    ".*_trapdoor": "waxed_exposed_copper_trapdoor iron_trapdoor air",
    ".*_button": "stone_button air",
    ".*_pressure_plate": "stone_pressure_plate air",
    ".*_(stairs|slab|bed)|ladder|water|farmland": "",
}


def tone_of(name: str) -> Tone:
    """Of a cube; mid grey for one that the tables do not know."""
    name = _LIKE.get(name, name)
    known = BUILDING_TONES.get(name)
    if wood := _word_in(name, WOODS):
        known = known or _WOOD_TONES[wood]
    if dye := _word_in(name, COLOURS):
        known = known or _DYE_TONES[dye]
    return known or (128, 128, 128)


def _word_in(name: str, words: tuple[str, ...]) -> str | None:
    bare = re.sub("^(stripped|potted)_", "", name)
    return next((word for word in words if bare.startswith(f"{word}_")), None)


def unlikeness(tone: Tone, other: Tone, name: str) -> float:
    """How poorly the block `name`, of the `other` tone, passes for `tone`. Hue shows more than lightness."""
    hues = [[channel - fmean(each) for channel in each] for each in (tone, other)]
    return dist(tone, other) + _HUE_COST * dist(*hues) + _SCARCITY_COST * (name in excluded(_EARLY))


def _by_likeness(tone: Tone, tones: Mapping[str, Tone], suffix: str = "") -> list[str]:
    return sorted(tones, key=lambda name: unlikeness(tone, tones[name], name + suffix))


def _relatives(name: str) -> Iterator[str]:
    """The same thing in other woods or colours, or the same shape in other building materials."""
    if wood := _word_in(name, WOODS):
        trunk = re.search("_(log|stem|wood|hyphae)$", name)
        for other in _by_likeness(_WOOD_TONES[wood], _WOOD_TONES, "_planks"):
            if trunk:
                for stripped in "stripped" in name, False:
                    yield log_of(other, stripped=stripped, bark=trunk[1] in ("wood", "hyphae"))
            elif not name.endswith(("_leaves", "_fungus", "_roots")):
                yield name.replace(wood, other)
    if (dye := _word_in(name, COLOURS)) and not name.endswith(("_pane", "_tulip", "_mushroom")):
        yield from (name.replace(dye, other) for other in _by_likeness(_DYE_TONES[dye], _DYE_TONES))
    for cube in (*BUILDING_TONES, *_LIKE):
        for shape in (shape for shape in _SHAPES if getattr(family(cube), shape) == name):
            alike = (getattr(family(other), shape) for other in _by_likeness(tone_of(cube), BUILDING_TONES))
            yield from filter(None, alike)


def _candidates(name: str) -> Iterator[str]:
    yield from _relatives(name)
    if shape := re.fullmatch(".*_(stairs|slab|wall)", name):
        yield from filter(None, (getattr(family(cube), shape[1]) for cube in BUILDING_TONES))
    listed = next((names for pattern, names in _OTHERS.items() if re.fullmatch(pattern, name)), None)
    if listed is not None:
        yield from listed.split()
    elif registry().shape(BlockState(name)) != FULL_CUBE:
        yield _OUT
    elif re.fullmatch(".*(stone|terracotta|concrete|bricks|copper|deepslate|_ore).*", name):
        yield from _by_likeness(tone_of(name), BUILDING_TONES)
    else:
        yield from _CRATE.split()


def stand_in(name: str, banned: Container[str]) -> str | None:
    """`air` if the block can be left out, and None if nothing will do."""
    return next((each for each in _candidates(name) if each in registry() and each not in banned), None)


def renamed(state: BlockState, name: str) -> BlockState:
    """Another block, with those of the state's properties that it can take."""
    domains = registry().records[name]["properties"]
    kept = tuple((key, value) for key, value in state.properties if value in domains.get(key, ()))
    return BlockState(name, tuple(pair for pair in kept if pair[0] != "lit" or "candle" in name))
