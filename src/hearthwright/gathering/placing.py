"""The items that a player uses up to place one block or entity."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from hearthwright.blocks.kinds import named, wet
from hearthwright.blocks.sides import STEP
from hearthwright.blocks.state import BlockState

LIT = "(soul_)?fire|nether_portal"
"""Made with flint and steel, which is not used up."""
NOTHING = f"(cave_|void_)?air|{LIT}|piston_head|moving_piston|end_portal|frosted_ice|bubble_column"
UNOBTAINABLE = (
    "bedrock|barrier|light|.*command_block|structure_(block|void)|jigsaw|test_(instance_)?block|end_gateway"
    "|(trial_)?spawner|vault|end_portal_frame|budding_amethyst|reinforced_deepslate|petrified_oak_slab"
    "|infested_.*|suspicious_.*|player_head|chorus_plant|frogspawn|command_block_minecart|spawner_minecart"
)

# Blocks that are placed with an item of another name, or with several. The first match counts.
_PLACED_WITH = {
    "(water|lava|powder_snow)": r"\1_bucket",
    "(water|lava|powder_snow)_cauldron": r"cauldron \1_bucket",
    "potted_(.*azalea)_bush": r"flower_pot \1",
    "potted_(.*)": r"flower_pot \1",
    "(.*candle)_cake": r"cake \1",
    "(.*)wall_(torch|sign|hanging_sign|banner|head|skull|fan)": r"\1\2",
    "(kelp|weeping_vines|twisting_vines)_plant": r"\1",
    "cave_vines(_plant)?": "glow_berries",
    "big_dripleaf_stem": "big_dripleaf",
    "tall_seagrass": "seagrass",
    "bamboo_sapling": "bamboo",
    "(?:attached_)?(pumpkin|melon)_stem": r"\1_seeds",
    "(wheat|beetroot|torchflower)(?:s|_crop)": r"\1_seeds",
    "wheat": "wheat_seeds",
    "pitcher_crop": "pitcher_pod",
    "carrots": "carrot",
    "potatoes": "potato",
    "cocoa": "cocoa_beans",
    "sweet_berry_bush": "sweet_berries",
    "farmland|dirt_path": "dirt",
    "redstone_wire": "redstone",
    "tripwire": "string",
}
_AMOUNTS = ("candles", "pickles", "eggs", "flower_amount", "segment_amount", "layers")
_ON_FACES = "vine|glow_lichen|sculk_vein|resin_clump"
_PLACED_ENTITIES = re.compile("(glow_)?item_frame|painting|armor_stand|end_crystal|.*(minecart|_boat|_raft)")


def is_second_half(state: BlockState) -> bool:
    return state.get("half") == "upper" or state.get("part") == "head"


def block_items(state: BlockState) -> Counter[str]:
    """Either half of a door gives the door. A block that no table knows is taken to be its own item."""
    if named(state, NOTHING) or _grows_by_itself(state):
        return Counter()
    names = [state.name]
    for pattern, template in _PLACED_WITH.items() if ":" not in state.name else ():
        if found := re.fullmatch(pattern, state.name):
            names = found.expand(template).split()
            break
    if state.name == "end_portal_frame" and state.get("eye") == "true":
        names.append("ender_eye")
    return Counter(dict.fromkeys(names, _amount(state)))


def holds_water(state: BlockState) -> bool:
    """Whether it stands in a source of water that `block_items` does not give."""
    return state.name != "water" and wet(state)


def entity_items(tags: Mapping[str, Any]) -> Iterator[tuple[str, bool]]:
    """The entity and its passengers, each with whether it is placed from the item of that name."""
    name = str.__str__(tags["id"]) if isinstance(tags.get("id"), str) else "entity"
    name = re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower().removeprefix("minecraft:")  # once `ItemFrame`
    if name in ("boat", "chest_boat"):
        wood = str.__str__(tags["Type"]) if isinstance(tags.get("Type"), str) else "oak"
        name = f"{wood}_{name.replace('boat', 'raft') if wood == 'bamboo' else name}"
    yield name, bool(_PLACED_ENTITIES.fullmatch(name))
    riders = tags.get("Passengers")
    for rider in riders if isinstance(riders, list | tuple) else ():
        if isinstance(rider, Mapping):
            yield from entity_items(rider)


def _grows_by_itself(state: BlockState) -> bool:
    flowing = state.name in ("water", "lava") and state.get("level", "0") != "0"
    return flowing or (state.name == "pale_moss_carpet" and state.get("bottom") == "false")


def _amount(state: BlockState) -> int:
    if state.get("type") == "double" and state.name.endswith("slab"):
        return 2
    if named(state, _ON_FACES):
        return max(1, sum(state.get(face) == "true" for face in STEP))
    return next((int(state.get(key)) for key in _AMOUNTS if re.fullmatch("[1-8]", state.get(key))), 1)
