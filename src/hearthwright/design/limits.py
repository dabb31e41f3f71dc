"""What a survival player can spare and can get: the plot, and the blocks to do without."""

import re
from dataclasses import KW_ONLY
from functools import cache, lru_cache
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from hearthwright.blocks.kinds import EMPTY
from hearthwright.blocks.registry import registry
from hearthwright.design.checked import checked
from hearthwright.design.fields import Listed, OneOf, refusal, tidied
from hearthwright.design.vocabulary import Flag, Whole
from hearthwright.model.errors import suggest

# Why a player with iron tools does not have a block, and the blocks, as patterns over whole names.
_NOT_EARLY = {
    "the Nether": ".*(nether|crimson|warped|quartz|blackstone|basalt|soul_|magma|weeping_|twisting_).*"
    "|wither_.*|glowstone|shroomlight|.*froglight|ancient_debris|respawn_anchor|lodestone|brewing_stand|beacon"
    "|redstone_lamp|comparator|observer|daylight_detector|.*copper_bulb",
    "the End": "end_.*|ender_chest|(purpur|chorus|dragon)_.*|.*shulker_box",
    "an ocean monument": ".*prismarine.*|sea_lantern|.*sponge|conduit",
    "a diamond pickaxe": ".*obsidian|enchanting_table",
    "silk touch": ".*_ore|.*mushroom_(stem|block)|mycelium|podzol|.*ice|bee_nest|turtle_egg|.*sculk.*"
    "|.*amethyst_(bud|cluster)|.*coral.*",
    "a rare biome": ".*(jungle|bamboo|mangrove|cherry|red_sand).*|scaffolding|cocoa|pink_petals|sea_pickle"
    "|brown_(candle.*|concrete.*|stained_glass.*|.*terracotta)",
    "trade or treasure": "bell|.*(?<!piston)_(head|skull)|.*(torchflower|pitcher).*|sniffer_egg|heavy_core",
    "creative mode": "bedrock|barrier|.*command_block|structure_block|jigsaw|.*spawner|vault|infested_.*"
    "|budding_amethyst|reinforced_deepslate|petrified_oak_slab|suspicious_.*",
}
_COMPOUNDS = re.compile(r"dark_oak|light_gray|light_blue|jack_o_lantern|[a-z0-9]+")


def _spelt_out(name: str) -> str:
    """Its words, singular and between spaces, so that `brick` is in `bricks` and `oak` not in `dark_oak`."""
    return "".join(f" {word.removesuffix('s')}" for word in _COMPOUNDS.findall(name)) + " "


@cache
def _spellings() -> dict[str, str]:
    return {name: _spelt_out(name) for name in registry().names if not re.fullmatch(EMPTY, name)}


def blocks_called(word: str) -> list[str]:
    """The blocks that have this word, or these words, in their names."""
    wanted = _spelt_out(word)
    return [name for name, spelt in _spellings().items() if wanted.strip() and wanted in spelt]


def _check_avoided(word: str) -> str:
    name = tidied(word)
    if not re.fullmatch(r"[a-z_]+", name) or not blocks_called(name):
        known = {*_spellings(), *(part for each in _spellings() for part in _COMPOUNDS.findall(each))}
        raise refusal(f"{word!r} is not a block, or a word in the name of one.", suggest(name, known))
    return name


Reach: TypeAlias = Annotated[Whole, Field(ge=5, le=384)]
PlotSide: TypeAlias = Annotated[Whole, Field(ge=7, le=160)]


@checked
class Limits:
    """Bounds that hold for every block of the build."""

    _: KW_ONLY
    plot: tuple[PlotSide, PlotSide] | None = None
    """Width along x and depth along z."""
    avoid: Annotated[Listed[Annotated[str, AfterValidator(_check_avoided)]], Field(max_length=200)] = ()
    """Block names, or words in them such as `copper`."""
    tier: Annotated[str, OneOf("a tier", "early")] | None = None
    site: Flag = True
    """False leaves the ground to the world."""
    max_size: tuple[Reach, Reach, Reach] = 128, 256, 128
    """Of the volumes together, wall to wall and from the lowest floor to the highest ridge."""
    max_floor: Annotated[Whole, Field(ge=25, le=1_000_000)] = 20_000
    """The area of all levels, walls included. The time to build grows with it."""


@lru_cache(maxsize=32)
def excluded(limits: Limits) -> dict[str, tuple[str, str]]:
    """Each block that the limits rule out, with the field that does and the reason in words."""
    found = {
        name: ("limits/tier", f"needs {reason}, which the tier 'early' rules out")
        for reason, pattern in (_NOT_EARLY.items() if limits.tier else ())
        for name in filter(re.compile(pattern).fullmatch, _spellings())
    }
    for word in limits.avoid:
        found |= dict.fromkeys(blocks_called(word), ("limits/avoid", f"is avoided as {word!r}"))
    return found
