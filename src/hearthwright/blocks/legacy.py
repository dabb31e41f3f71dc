"""The blocks and items of Java 1.12 and older, as 1.13 named them."""

import gzip
import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from hearthwright.blocks.state import BlockState

FLATTENING = 1451
"""The first data version with today's block states."""
FLATTENED = 1631
"""Java 1.13.2, which older blocks are converted to."""

DYES = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)

_WOODS = "oak spruce birch jungle acacia dark_oak"
_SLABS = "stone sandstone wood_old cobblestone brick stone_brick nether_brick quartz"
_SEAMLESS = "false - - - - - - - true"
_BARK = "y - - - x - - - z - - - none"
_CAPS = "all_inside north_west north north_east west center east south_west south south_east stem - - - "
_FLOWERS = "poppy blue_orchid allium houstonia red_tulip orange_tulip white_tulip pink_tulip oxeye_daisy"
_COLOUR = " ".join(DYES).replace("light_gray", "silver")
_HALF = "bottom - - - - - - - top"
# The properties that 1.13 renamed or moved into the block's name. A value adds its place to the data value.
_DATA_VALUES = {
    "stone": {"variant": "stone granite smooth_granite diorite smooth_diorite andesite smooth_andesite"},
    "dirt": {"variant": "dirt coarse_dirt podzol"},
    "planks double_wooden_slab": {"variant": _WOODS},
    "wooden_slab": {"variant": _WOODS, "half": _HALF},
    "sapling": {"type": _WOODS},
    "sand": {"variant": "sand red_sand"},
    "log": {"variant": _WOODS, "axis": _BARK},
    "log2": {"variant": "acacia dark_oak", "axis": _BARK},
    "leaves": {"variant": _WOODS, "decayable": "true - - - false"},
    "leaves2": {"variant": "acacia dark_oak", "decayable": "true - - - false"},
    "sponge": {"wet": "false true"},
    "sandstone": {"type": "sandstone chiseled_sandstone smooth_sandstone"},
    "red_sandstone": {"type": "red_sandstone chiseled_red_sandstone smooth_red_sandstone"},
    "tallgrass": {"type": "dead_bush tall_grass fern"},
    "wool carpet stained_glass stained_glass_pane": {"color": _COLOUR},
    "stained_hardened_clay concrete concrete_powder": {"color": _COLOUR},
    "red_flower": {"type": _FLOWERS},
    "double_stone_slab": {"variant": _SLABS, "seamless": _SEAMLESS},
    "double_stone_slab2": {"seamless": _SEAMLESS},
    "stone_slab": {"variant": _SLABS, "half": _HALF},
    "stone_slab2 purpur_slab": {"half": _HALF},
    "torch redstone_torch unlit_redstone_torch": {"facing": "- east west south north up"},
    "lever": {"facing": "down_x east west south north up_z up_x down_z"},
    "stone_button wooden_button": {"facing": "down east west south north up"},
    "skull": {"facing": "down up north south west east"},
    "monster_egg": {"variant": "stone cobblestone stone_brick mossy_brick cracked_brick chiseled_brick"},
    "stonebrick": {"variant": "stonebrick mossy_stonebrick cracked_stonebrick chiseled_stonebrick"},
    "brown_mushroom_block red_mushroom_block": {"variant": _CAPS + "all_outside all_stem"},
    "cobblestone_wall": {"variant": "cobblestone mossy_cobblestone"},
    "anvil": {"damage": "0 - - - 1 - - - 2"},
    "quartz_block": {"variant": "default chiseled lines_y lines_x lines_z"},
    "prismarine": {"variant": "prismarine prismarine_bricks dark_prismarine"},
    "double_plant": {"variant": "sunflower syringa double_grass double_fern double_rose paeonia"},
}
_DATA_VALUES_OF = {name: values for names, values in _DATA_VALUES.items() for name in names.split()}


class Converted(NamedTuple):
    state: BlockState
    exact: bool


@cache
def tables() -> dict[str, Any]:
    packed = files("hearthwright.blocks").joinpath("data", "legacy.json.gz").read_bytes()
    loaded: dict[str, Any] = json.loads(gzip.decompress(packed))
    return loaded


def block_id(name: str) -> int | None:
    number: int | None = tables()["block_ids"].get(name.removeprefix("minecraft:"))
    return number


def from_id(number: int, data: int) -> Converted:
    """A data value that the block never had gives its nearest form. An unknown id stays visibly unknown."""
    forms = tables()["blocks"].get(str(number))
    if forms is None:
        return Converted(BlockState(f"unknown:id_{number}").having(data=data), False)
    nearest = next(key for key in map(str, (data, data & 7, data & 3, *range(16))) if key in forms)
    return Converted(BlockState.parse(forms[nearest]), nearest == str(data) or len(forms) == 1)


def from_state(old: BlockState) -> Converted:
    """From a state of 1.8 to 1.12, such as `wool[color=silver]`. An unknown one is kept as it is."""
    number = block_id(old.name)
    if number is None:
        return Converted(old, False)
    tabled = {key: values.split() for key, values in _DATA_VALUES_OF.get(old.name, {}).items()}
    given = [(value, tabled[key]) for key, value in old.properties if key in tabled]
    if any(value not in values for value, values in given):
        return Converted(BlockState(f"unknown:{old.name}", old.properties), False)
    state = from_id(number, sum(values.index(value) for value, values in given)).state
    kept = {key: value for key, value in old.properties if key not in tabled and state.get(key)}
    return Converted(state.having(**kept), True)


def item(old: str | int, damage: int) -> tuple[str, int] | None:
    """The item's name and the wear that is left of its damage value; None if it is unknown."""
    number = tables()["item_ids"].get(old.removeprefix("minecraft:")) if isinstance(old, str) else int(old)
    for data in damage, 0:
        if name := tables()["items"].get(f"{number}:{data}"):
            return name, damage - data
    return None
