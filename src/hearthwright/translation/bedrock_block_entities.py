"""Block entities between the editions. Bedrock keeps in them much that Java keeps in the block's state.

Each converter takes the tags that it understands out of `data`, and what remains is reported.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from nbtlib import Byte, Float, Short

from hearthwright.blocks.bedrock import JAVA_GAME, to_bedrock, to_java
from hearthwright.blocks.legacy import DYES
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.translation.bedrock_signs import banner_in, banner_out, sign_in, sign_out
from hearthwright.translation.bedrock_values import (
    Losses,
    Tags,
    block_of,
    block_tags,
    item_to_bedrock,
    item_to_java,
    words,
)

Data = dict[str, Any]

FACINGS = ("down", "up", "north", "south", "west", "east")
"""By the numbers of both editions."""

_SKULLS = ("skeleton", "wither_skeleton", "zombie", "player", "creeper", "dragon", "piglin")
_BREWING_SLOTS = (1, 2, 3, 0, 4)  # Bedrock puts the ingredient before the bottles
# Positions, timers and caches, which the game makes again.
_PASSING = re.findall(
    r"\w+",
    """id x y z keepPacked isMovable BlockEntityVersion Findable pairx pairz pairlead forceunpair facing
    TransferCooldown CookingTimes CookingTotalTimes cooking_total_time CookTimeTotal last_interacted_slot
    LastInteractedSlot OutputSignal Direction rott totalPages MouthTickCount listener VibrationListener Target
    NewState State Progress LastProgress Sticky""",
)


def _nothing_out(state: BlockState, data: Data, losses: Losses) -> Data:
    return {}


def _nothing_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    return state, {}


class _Kind(NamedTuple):
    bedrock_id: str
    java_id: str = ""
    outwards: Callable[[BlockState, Data, Losses], Data] = _nothing_out
    inwards: Callable[[BlockState, Data, Losses], tuple[BlockState, Data]] = _nothing_in


def block_entity_to_bedrock(state: BlockState, tags: Tags, losses: Losses) -> Data | None:
    """Without coordinates. A block that needs one gets it even where Java's `tags` are empty."""
    kind, data, theirs = _kind_of(state.name), dict(tags), None
    if kind:
        try:
            theirs = {"id": kind.bedrock_id, "isMovable": True} | kind.outwards(state, data, losses)
            if "CustomName" in data:
                theirs["CustomName"] = words(data.pop("CustomName"), losses)
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
            if not tags:
                raise
            losses.add(f"The data of {state.name} is not as the game writes it, and is left out")
            return block_entity_to_bedrock(state, {}, losses)
    losses.rest(state.name, data, _PASSING)
    return theirs


def block_entity_to_java(state: BlockState, tags: Tags, losses: Losses) -> tuple[BlockState, Data]:
    """The state as the block entity completes it, and Java's block entity if that has anything to hold."""
    kind, data = _kind_of(state.name), dict(tags)
    ours: Data = {}
    if kind:
        state, ours = kind.inwards(state, data, losses)
        if kind.java_id and data.get("CustomName"):
            ours["CustomName"] = data.pop("CustomName")
        ours = {"id": f"minecraft:{kind.java_id}"} | ours if ours else {}
    losses.rest(state.name, data, _PASSING)
    return state, ours


def needs_block_entity(state: BlockState) -> bool:
    return _kind_of(state.name) is not None


def _items_out(state: BlockState, data: Data, losses: Losses) -> Data:
    items = []
    for item in data.pop("Items", ()):
        if stack := item_to_bedrock(item, losses):
            slot = int(item.get("Slot", 0))
            items.append(stack | {"Slot": Byte(_BREWING_SLOTS[slot % 5] if _brews(state) else slot)})
    turned = {"facing": Byte(FACINGS.index(state.get("facing", "up")))} if "shulker" in state.name else {}
    return {"Items": items} | turned


def _items_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    items = []
    for item in data.pop("Items", ()):
        if stack := item_to_java(item, losses):
            slot = int(item.get("Slot", 0))
            items.append(stack | {"Slot": Byte(_BREWING_SLOTS.index(slot % 5) if _brews(state) else slot)})
    if "shulker" in state.name:
        state = state.having(facing=FACINGS[data.get("facing", 1) % 6])
    return state, {"Items": items} if items else {}


def _brews(state: BlockState) -> bool:
    return state.name == "brewing_stand"


def _bed_out(state: BlockState, data: Data, losses: Losses) -> Data:
    return {"color": Byte(DYES.index(state.name.removesuffix("_bed")))}


def _bed_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    return BlockState(f"{DYES[data.pop('color', 0) % 16]}_bed", state.properties), {}


def _pot_out(state: BlockState, data: Data, losses: Losses) -> Data:
    plant = to_bedrock(BlockState(state.name.removeprefix("potted_").replace("azalea_bush", "azalea")))
    return {"PlantBlock": block_tags(plant)} if plant and state.name != "flower_pot" else {}


def _pot_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    plant = to_java(block_of(data["PlantBlock"])) if data.get("PlantBlock") else None
    potted = f"potted_{plant.name.replace('azalea', 'azalea_bush')}" if plant else ""
    if potted in registry(JAVA_GAME):
        state = BlockState(potted)
    if plant and (plant.name == "air" or state.name == potted):
        del data["PlantBlock"]
    return state, {}


def _skull_out(state: BlockState, data: Data, losses: Losses) -> Data:
    kind = _SKULLS.index(re.sub("(_wall)?_(skull|head)", "", state.name))
    return {"SkullType": Byte(kind), "Rotation": Float(int(state.get("rotation", "0")) * 22.5)}


def _skull_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    """Until 1.21.40 every head was the block `skull`, which the tables take for a skeleton's."""
    kind, turn = data.pop("SkullType", 0), round(float(data.pop("Rotation", 0)) / 22.5) % 16
    if state.name.startswith("skeleton") and 0 < kind < len(_SKULLS):
        name = state.name.replace("skeleton", _SKULLS[kind])
        state = BlockState(name if kind == 1 else name.replace("skull", "head"), state.properties)
    return state.having(rotation=turn) if state.get("rotation") else state, {}


def _note_out(state: BlockState, data: Data, losses: Losses) -> Data:
    return {"note": Byte(int(state.get("note", "0")))}


def _note_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    return state.having(note=int(data.pop("note", 0)) % 25), {}


def _cauldron_out(state: BlockState, data: Data, losses: Losses) -> Data:
    return {"Items": [], "PotionId": Short(-1), "PotionType": Short(-1)}


def _cauldron_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    data.pop("PotionType", None)
    data["potion"] = data.pop("PotionId", -1) >= 0
    return state, {}


def _lectern_out(state: BlockState, data: Data, losses: Losses) -> Data:
    """Java shows a book without holding one. Bedrock cannot, so it gets a blank book."""
    shown = state.get("has_book") == "true"
    book = item_to_bedrock(data.pop("Book", {"id": "writable_book"}), losses) if shown else None
    if not book:
        return {}
    pages = len(book.get("tag", {}).get("pages", ()))
    return {"hasBook": True, "book": book, "page": int(data.pop("Page", 0)), "totalPages": pages}


def _lectern_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    data.pop("hasBook", None)
    book, page = item_to_java(data.pop("book", {}), losses), int(data.pop("page", 0))
    return state.having(has_book=bool(book)), {"Book": book, "Page": page} if book else {}


def _piston_out(state: BlockState, data: Data, losses: Losses) -> Data:
    out = state.get("extended") == "true"
    stage = {"State": Byte(2 * out), "NewState": Byte(2 * out), "Sticky": state.name == "sticky_piston"}
    return stage | {"Progress": Float(out), "LastProgress": Float(out)}


def _piston_in(state: BlockState, data: Data, losses: Losses) -> tuple[BlockState, Data]:
    return state.having(extended=data.get("State") == 2), {}


_CONTAINERS = {
    "trapped_chest": ("Chest", "trapped_chest"),
    r"(\w*copper_)?chest": ("Chest", "chest"),
    r"\w*shulker_box": ("ShulkerBox", "shulker_box"),
    **{
        name: (name.title().replace("_", ""), name)
        for name in ("barrel", "hopper", "dispenser", "dropper", "crafter", "brewing_stand")
    },
    **{name: (name.title().replace("_", ""), name) for name in ("furnace", "blast_furnace", "smoker")},
}
# Bedrock draws or works these only with a block entity, so they get an empty one.
_BARE = {
    "ender_chest": "EnderChest",
    "enchanting_table": "EnchantTable",
    "bell": "Bell",
    "beacon": "Beacon",
    "conduit": "Conduit",
    "(soul_)?campfire": "Campfire",
    "beehive|bee_nest": "Beehive",
    "jukebox": "Jukebox",
    "decorated_pot": "DecoratedPot",
    "chiseled_bookshelf": "ChiseledBookshelf",
    "comparator": "Comparator",
    "daylight_detector": "DaylightDetector",
    "spawner": "MobSpawner",
}
_KINDS = {
    **{pattern: _Kind(*ids, _items_out, _items_in) for pattern, ids in _CONTAINERS.items()},
    **{pattern: _Kind(name) for pattern, name in _BARE.items()},
    r"\w+_bed": _Kind("Bed", "", _bed_out, _bed_in),
    r"flower_pot|potted_\w+": _Kind("FlowerPot", "", _pot_out, _pot_in),
    r"(?!piston)\w+_(skull|head)": _Kind("Skull", "", _skull_out, _skull_in),
    "note_block": _Kind("Music", "", _note_out, _note_in),
    r"\w*cauldron": _Kind("Cauldron", "", _cauldron_out, _cauldron_in),
    "(sticky_)?piston": _Kind("PistonArm", "", _piston_out, _piston_in),
    "lectern": _Kind("Lectern", "lectern", _lectern_out, _lectern_in),
    r"\w+_banner": _Kind("Banner", "banner", banner_out, banner_in),
    r"\w+_hanging_sign": _Kind("HangingSign", "hanging_sign", sign_out, sign_in),
    r"\w+_sign": _Kind("Sign", "sign", sign_out, sign_in),
}


@cache
def _kind_of(name: str) -> _Kind | None:
    return next((kind for pattern, kind in _KINDS.items() if re.fullmatch(pattern, name)), None)
