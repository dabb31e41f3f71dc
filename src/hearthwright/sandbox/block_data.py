"""What a block entity holds when new, and what the game keeps of the tags that it is given."""

import json
from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any, TypeAlias

import nbtlib
import numpy as np

from hearthwright.blocks.block_entities import block_entity_id
from hearthwright.blocks.games import ITEM_COMPONENTS, NBT_TEXT, game_of
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState

Tags: TypeAlias = Mapping[str, Any]
Data: TypeAlias = dict[str, Any]

_SHORT_TEXT = 3698
"""1.20.3: plain text is saved as a bare JSON string."""
_RENAMED_TIMERS = 4189
"""1.21.4: a furnace's timers have new names."""

_SLOTS = {
    **dict.fromkeys(("chest", "trapped_chest", "barrel", "shulker_box"), 27),
    **dict.fromkeys(("dispenser", "dropper", "crafter"), 9),
    **dict.fromkeys(("furnace", "blast_furnace", "smoker", "shelf"), 3),
    **{"hopper": 5, "brewing_stand": 5, "chiseled_bookshelf": 6, "campfire": 4},
}
_FURNACES = ("furnace", "blast_furnace", "smoker")
_SIGNS = ("sign", "hanging_sign")
_EXTRAS = {
    "hopper": "{TransferCooldown:-1}",
    "brewing_stand": "{BrewTime:0s,Fuel:0b}",
    "chiseled_bookshelf": "{last_interacted_slot:-1}",
    "campfire": "{CookingTimes:[I;0,0,0,0],CookingTotalTimes:[I;0,0,0,0]}",
    "comparator": "{OutputSignal:0}",
}
_OTHERS = (
    "banner bed skull command_block copper_golem_statue brushable_block beehive mob_spawner piston bell "
    "beacon comparator conduit daylight_detector decorated_pot enchanting_table end_gateway end_portal "
    "ender_chest jigsaw jukebox lectern sculk_catalyst sculk_sensor calibrated_sculk_sensor sculk_shrieker "
    "structure_block trial_spawner vault creaking_heart test_block test_instance_block"
)
_KINDS = frozenset((*_SLOTS, *_SIGNS, *_OTHERS.split()))
_SINGLE_ITEMS = ("Book", "RecordItem", "item")
_CHEST_KEYS = ("Items", "CustomName", "Lock", "lock", "LootTable", "LootTableSeed", "components")
_SAVED_KEYS = {
    **dict.fromkeys(("chest", "trapped_chest", "barrel", "shulker_box"), _CHEST_KEYS),
    **dict.fromkeys(_SIGNS, ("front_text", "back_text", "is_waxed", "components")),
    **dict.fromkeys(("bed", "bell", "ender_chest"), ("components",)),
}


def kind_of_data(state: BlockState) -> str:
    return block_entity_id(state).removeprefix("minecraft:")


def has_data(state: BlockState) -> bool:
    return kind_of_data(state) in _KINDS


def loaded(state: BlockState, tags: Tags, version: int) -> Data:
    """What the block would save after loading `tags`, without its id and coordinates."""
    kind = kind_of_data(state)
    given = {
        key: as_tag(value)
        for key, value in tags.items()
        if key not in ("id", "x", "y", "z", "keepPacked") and key in _SAVED_KEYS.get(kind, (key,))
    }
    data = dict(_defaults(kind, version)) | given
    if kind in _SIGNS:
        data |= {side: _sign_side(data.get(side), version) for side in ("front_text", "back_text")}
        data["is_waxed"] = _flag(data.get("is_waxed"))
    if kind in _SLOTS:
        data["Items"] = _stacks(data.get("Items"), _SLOTS[kind], version)
        if "LootTable" in data or (kind == "shulker_box" and not data["Items"]):
            del data["Items"]
    if not data.get("components"):
        data.pop("components", None)
    return data


def contents(data: Tags) -> list[Tags]:
    """The stacks that spill when the block is broken."""
    stacks = [*data.get("Items", ()), *(data.get(key) for key in _SINGLE_ITEMS)]
    return [stack for stack in stacks if isinstance(stack, Mapping) and "id" in stack]


def emptied(state: BlockState, data: Tags, version: int) -> Data:
    gone = ("Items", "Page", *_SINGLE_ITEMS)
    return loaded(state, {key: value for key, value in data.items() if key not in gone}, version)


def same_tags(one: Any, other: Any) -> bool:
    """Equal as the game sees it: 1b is not 1, and the order of keys is nothing."""
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(same_tags(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_tags, one, other))
    if type(one) is not type(other):
        return False
    return bool(np.array_equal(one, other) if isinstance(one, np.ndarray) else one == other)


def as_tag(value: Any) -> Any:
    """A copy in which plain Python values have become the obvious tags."""
    if isinstance(value, Mapping):
        return nbtlib.Compound({str(key): as_tag(item) for key, item in value.items()})
    if isinstance(value, list | tuple) or type(value) is np.ndarray:
        items = [as_tag(item) for item in value]
        kinds = {item.tag_id if isinstance(item, nbtlib.Base) else 0 for item in items}
        if len(kinds) > 1:  # the game's own form of a mixed list
            items = [item if isinstance(item, Mapping) else nbtlib.Compound({"": item}) for item in items]
        return nbtlib.List(items)
    if isinstance(value, nbtlib.Base):
        return deepcopy(value) if isinstance(value, np.ndarray) else value
    if isinstance(value, bool):
        return nbtlib.Byte(value)
    if isinstance(value, int | np.integer):
        return nbtlib.Int(value)
    return nbtlib.String(value) if isinstance(value, str) else nbtlib.Double(value)


@lru_cache(maxsize=256)
def _defaults(kind: str, version: int) -> Tags:
    text = _EXTRAS.get(kind, "{}")
    if kind in _FURNACES:
        timers = ("BurnTime", "CookTime", "CookTimeTotal")
        renamed = ("lit_time_remaining", "lit_total_time", "cooking_time_spent", "cooking_total_time")
        zeros = "".join(f"{key}:0s," for key in (renamed if version >= _RENAMED_TIMERS else timers))
        text = f"{{{zeros}RecipesUsed:{{}}}}"
    return dict(nbtlib.parse_nbt(text))


def _flag(value: Any) -> Any:
    return nbtlib.Byte(isinstance(value, int) and value != 0)


def _sign_side(given: Any, version: int) -> Any:
    """A side that has not exactly four readable lines is blank."""
    side = given if isinstance(given, Mapping) else {}
    messages = side.get("messages")
    lines = [_line(line, version) for line in messages] if isinstance(messages, list) else []
    if len(lines) != 4 or None in lines:
        side, lines = {}, [_line("" if version >= NBT_TEXT else '""', version)] * 4
    colour = side.get("color", "black")
    return as_tag(
        {"messages": lines, "color": colour, "has_glowing_text": _flag(side.get("has_glowing_text"))}
    )


def _line(line: Any, version: int) -> Any:
    """A line as the game writes it again, or None if it cannot be read."""
    if version >= NBT_TEXT:
        if isinstance(line, Mapping) and line.keys() in ({"text"}, {""}):
            return next(iter(line.values()))
        return line if isinstance(line, str | Mapping | list) else None
    try:
        text = json.loads(line)
    except (TypeError, ValueError):
        return None
    if isinstance(text, dict) and text.keys() == {"text"}:
        text = text["text"]
    if isinstance(text, str) and version < _SHORT_TEXT:
        text = {"text": text}
    return json.dumps(text, ensure_ascii=False, separators=(",", ":"))


def _stacks(given: Any, slots: int, version: int) -> Any:
    """Stacks by slot, less those that the game cannot read: an unknown item, or a slot it does not have."""
    items = registry(game_of(version)).item_names
    modern = version >= ITEM_COMPONENTS
    kept = {}
    for stack in given if isinstance(given, list) else ():
        if not isinstance(stack, Mapping):
            continue
        name, slot = str(stack.get("id")).removeprefix("minecraft:"), stack.get("Slot", 0)
        count = stack.get("count", 1) if modern else stack.get("Count", 0)
        if name == "air" or name not in items or not (isinstance(count, int) and isinstance(slot, int)):
            continue
        if count > 0 and 0 <= slot < slots:
            amount = {"count": int(count)} if modern else {"Count": nbtlib.Byte(min(count, 127))}
            extra = {key: stack[key] for key in ["components" if modern else "tag"] if stack.get(key)}
            kept[slot] = {"Slot": nbtlib.Byte(slot), "id": f"minecraft:{name}", **amount, **extra}
    return as_tag([kept[slot] for slot in sorted(kept)])
