"""The block entities, entities and items of Java 1.12 and older, in the form of 1.13."""

import json
import re
from collections.abc import Mapping
from typing import Any

import nbtlib

from hearthwright.blocks import legacy
from hearthwright.blocks.state import BlockState
from hearthwright.formats.contents import without
from hearthwright.formats.nbt import Tags

# Other names only changed from CamelCase in 1.11.
_RENAMED = {
    "trap": "dispenser",
    "record_player": "jukebox",
    "music": "noteblock",
    "enchant_table": "enchanting_table",
    "cauldron": "brewing_stand",
    "control": "command_block",
    "dldetector": "daylight_detector",
    "airportal": "end_portal",
    "structure": "structure_block",
    "minecart_rideable": "minecart",
    "minecart_chest": "chest_minecart",
    "minecart_furnace": "furnace_minecart",
    "minecart_hopper": "hopper_minecart",
    "minecart_tnt": "tnt_minecart",
    "minecart_spawner": "spawner_minecart",
    "minecart_command_block": "command_block_minecart",
    "commandblock_minecart": "command_block_minecart",
    "entity_horse": "horse",
    "ozelot": "ocelot",
    "mushroom_cow": "mooshroom",
    "lava_slime": "magma_cube",
    "pig_zombie": "zombie_pigman",
    "wither_boss": "wither",
    "snow_man": "snow_golem",
    "snowman": "snow_golem",
    "villager_golem": "iron_golem",
    "ender_crystal": "end_crystal",
    "xporb": "experience_orb",
    "xp_orb": "experience_orb",
    "primed_tnt": "tnt",
    "falling_sand": "falling_block",
    "evocation_illager": "evoker",
    "vindication_illager": "vindicator",
    "illusion_illager": "illusioner",
}
_WORD_START = re.compile("(?<=[a-z])(?=[A-Z])")
_ITEM_KEYS = (
    "Items",
    "Item",
    "RecordItem",
    "ArmorItems",
    "HandItems",
    "Inventory",
    "SaddleItem",
    "ArmorItem",
)
_TRADE_KEYS = ("buy", "buyB", "sell")
_NESTED = ("Passengers", "SpawnData", "SpawnPotentials", "Entity", "Offers", "Recipes")
_FRAME_FACINGS = (3, 4, 2, 5)
_SKULLS = (
    "skeleton_skull",
    "wither_skeleton_skull",
    "zombie_head",
    "player_head",
    "creeper_head",
    "dragon_head",
)
_POTTED = re.compile(
    r"\w+_(sapling|tulip|mushroom|orchid|bluet|daisy|bush)|poppy|dandelion|allium|cactus|fern"
)
ABSORBED = ("minecraft:flower_pot", "minecraft:noteblock")
"""Block entities that became block states."""


def modern_id(old: str) -> str:
    name = _WORD_START.sub("_", old.removeprefix("minecraft:")).lower()
    return old if ":" in name else f"minecraft:{_RENAMED.get(name, name)}"


def restated(state: BlockState, tags: Tags) -> BlockState:
    """The block with what its block entity used to hold."""
    name = state.name
    if name == "red_bed" and "color" in tags:
        name = f"{legacy.DYES[tags['color'] & 15]}_bed"
    elif name in ("white_banner", "white_wall_banner") and "Base" in tags:
        name = name.replace("white", legacy.DYES[~tags["Base"] & 15])
    elif name in ("skeleton_skull", "skeleton_wall_skull"):
        kind, _, ending = _SKULLS[int(tags.get("SkullType", 0)) % len(_SKULLS)].rpartition("_")
        if name == "skeleton_skull":
            return BlockState(f"{kind}_{ending}").having(rotation=int(tags.get("Rot", 0)) & 15)
        name = f"{kind}_wall_{ending}"
    elif name == "note_block":
        return state.having(note=min(max(int(tags.get("note", 0)), 0), 24), powered=bool(tags.get("powered")))
    elif (name == "flower_pot" or name.startswith("potted_")) and "Item" in tags:
        number = legacy.block_id(tags["Item"]) if isinstance(tags["Item"], str) else int(tags["Item"])
        plant = legacy.from_id(number or 0, int(tags.get("Data", 0))).state.name
        name = f"potted_{plant}" if _POTTED.fullmatch(plant) else "flower_pot"
    return BlockState(name, state.properties)


class Upgrader:
    """Gathers in `unconverted` the items that it had to leave, wholly or in part, as they were."""

    def __init__(self) -> None:
        self.unconverted: set[str] = set()

    def holder(self, old: Tags) -> Tags:
        """A block entity or an entity."""
        tags = dict(old)
        for key, value in old.items():
            if key in _ITEM_KEYS + _TRADE_KEYS + _NESTED:
                convert = self.holder if key in _NESTED else self._item
                if isinstance(value, Mapping):
                    tags[key] = convert(value)
                elif isinstance(value, list):
                    tags[key] = [convert(entry) for entry in value]
        if "CustomName" in tags:
            tags["CustomName"] = json.dumps({"text": tags["CustomName"]})
        if "id" in tags:
            tags["id"] = modern_id(tags["id"])
        return _by_kind(str(tags.get("id", "")).removeprefix("minecraft:"), tags)

    def _item(self, old: Tags) -> Tags:
        if "id" not in old:
            return old
        found = legacy.item(old["id"], int(old.get("Damage", 0)))
        if found is None:
            self.unconverted.add(str(old["id"].unpack()))
            return old
        name, wear = found
        extra = dict(old.get("tag", {}))
        if name == "pig_spawn_egg":  # the table's name for every egg
            if "id" not in extra.get("EntityTag", {}):
                self.unconverted.add("spawn_egg")
                return old
            name = f"{modern_id(extra['EntityTag']['id']).removeprefix('minecraft:')}_spawn_egg"
        elif name == "potion" and wear:
            self.unconverted.add("potion")
        if wear or name == "filled_map":
            extra["map" if name == "filled_map" else "Damage"] = wear
        for before, after in ("ench", "Enchantments"), ("StoredEnchantments", "StoredEnchantments"):
            if before in extra:
                extra[after] = [_enchantment(entry) for entry in extra.pop(before)]
        if "Name" in extra.get("display", {}):
            extra["display"] = {**extra["display"], "Name": json.dumps({"text": extra["display"]["Name"]})}
        if "BlockEntityTag" in extra:
            extra["BlockEntityTag"] = _with_patterns(self.holder(extra["BlockEntityTag"]), name)
        return without(old, "Damage") | {"id": f"minecraft:{name}"} | ({"tag": extra} if extra else {})


def _by_kind(kind: str, tags: dict[str, Any]) -> Tags:
    if kind == "sign":
        return tags | {key: _sign_line(tags.get(key, "")) for key in ("Text1", "Text2", "Text3", "Text4")}
    if kind == "mob_spawner" and "EntityId" in tags:
        spawned = {**tags.get("SpawnData", {}), "id": modern_id(tags.pop("EntityId"))}
        return tags | {"SpawnData": spawned}
    if kind in ("item_frame", "painting"):
        facing = int(tags.get("Facing", tags.get("Direction", 0))) % 4
        tags["Facing"] = nbtlib.Byte(facing if kind == "painting" else _FRAME_FACINGS[facing])
        return tags | ({"Motive": modern_id(tags["Motive"])} if "Motive" in tags else {})
    stated = {"bed": ("color",), "skull": ("SkullType", "Rot"), "banner": ("Base",)}.get(kind, ())
    return _with_patterns(without(tags, *stated), kind)


def _with_patterns(tags: Tags, kind: str) -> Tags:
    """Banner colours were counted from black."""
    if not kind.endswith(("banner", "shield")) or "Patterns" not in tags:
        return tags
    base = {"Base": 15 - tags["Base"]} if "Base" in tags else {}
    return {
        **tags,
        **base,
        "Patterns": [{**layer, "Color": 15 - layer["Color"]} for layer in tags["Patterns"]],
    }


def _enchantment(tags: Tags) -> Tags:
    name = legacy.tables()["enchantments"].get(str(int(tags["id"])))
    return {**tags, "id": f"minecraft:{name}"} if name else tags


def _sign_line(text: str) -> str:
    """Before 1.8 a line was plain text."""
    try:
        if isinstance(json.loads(text), dict | str):
            return text
    except ValueError:
        pass
    return json.dumps({"text": "" if text == "null" else text})
