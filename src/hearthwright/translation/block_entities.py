"""The data that blocks carry: signs, containers, banners, heads, hives and spawners."""

from collections.abc import Sequence
from typing import Any

from nbtlib import Byte, Compound, Int, List, String

from hearthwright.blocks.block_entities import block_entity_id
from hearthwright.blocks.games import ITEM_COMPONENTS
from hearthwright.blocks.state import BlockState
from hearthwright.translation.entities import one_stack, translate_entity
from hearthwright.translation.fields import Field, converted, renamed
from hearthwright.translation.ornaments import translate_owner, translate_patterns
from hearthwright.translation.passage import Data, Passage, bare, spaced
from hearthwright.translation.stacks import translate_components, translate_stacks
from hearthwright.translation.text import SIGN_LINES, sign_side, translate_text, translate_texts

_EFFECT_NAMES = 3568
_FURNACE_TIMES = 4181
_BEACON = {1: "speed", 3: "haste", 5: "strength", 8: "jump_boost", 10: "regeneration", 11: "resistance"}
_OLD_LINES = [f"Text{line + 1}" for line in range(SIGN_LINES)]

# Kinds of block entity that store the same data.
_INTERCHANGEABLE = (
    {"chest", "trapped_chest", "barrel", "shulker_box"},
    {"sign", "hanging_sign"},
    {"furnace", "smoker", "blast_furnace"},
    {"dropper", "dispenser"},
)
_STEADY = {
    *(
        "id",
        "x",
        "y",
        "z",
        "keepPacked",
        "is_waxed",
        "LootTable",
        "LootTableSeed",
        "TransferCooldown",
        "Page",
    ),
    *("OutputSignal", "Levels", "BrewTime", "Fuel", "CookingTimes", "CookingTotalTimes", "RecipesUsed"),
    *("last_interacted_slot", "note_block_sound", "sherds", "Delay", "MinSpawnDelay", "MaxSpawnDelay"),
    *(
        "SpawnCount",
        "SpawnRange",
        "MaxNearbyEntities",
        "RequiredPlayerRange",
        "auto",
        "powered",
        "TrackOutput",
    ),
    *("conditionMet", "SuccessCount", "UpdateLastExecution", "LastExecution", "disabled_slots", "triggered"),
}


def _kind(block: str) -> str:
    return bare(block_entity_id(BlockState(block)))


def moved_to(data: Data, old: str, new: str) -> Data | None:
    """The data of one block as another's; None if that block cannot hold it."""
    kinds = {_kind(old), _kind(new)}
    if len(kinds) == 1:
        return data
    fits = any(kinds <= group for group in _INTERCHANGEABLE)
    return Compound({**data, "id": String(spaced(_kind(new)))}) if fits else None


def _side(side: Data, passage: Passage) -> Any:
    lines = {
        key: translate_texts(side[key], passage) for key in ("messages", "filtered_messages") if key in side
    }
    return Compound({**side, **lines})


def _two_sided(data: Data, passage: Passage) -> Data:
    """A sign from before 1.20, with its texts as they were."""
    rest = dict(data)
    front = {
        "messages": [rest.pop(key, String("")) for key in _OLD_LINES],
        "color": rest.pop("Color", String("black")),
        "has_glowing_text": rest.pop("GlowingText", Byte(0)),
    }
    back = {**sign_side([], passage.game), "messages": [String("")] * SIGN_LINES}
    return {"front_text": front, "back_text": back, "is_waxed": Byte(0)} | rest


def _effect(effect: Any, passage: Passage) -> Any:
    name = bare(effect) if isinstance(effect, str) else _BEACON.get(effect)
    if name is None or passage.reaches(_EFFECT_NAMES):
        return name and String(spaced(name))
    return Int({name: number for number, name in _BEACON.items()}[name])


def _creature(entity: Data, passage: Passage) -> Any:
    return (translate_entity(entity, passage) if entity else None) or Compound()


def _spawn(spawn: Data, passage: Passage) -> Any:
    """Before 1.18 it is the entity itself."""
    spawn = spawn if "entity" in spawn else {"entity": spawn}
    return Compound({**spawn, "entity": _creature(spawn["entity"], passage)})


def _spawns(spawns: Sequence[Data], passage: Passage) -> Any:
    weighted = (
        (each.get("weight", each.get("Weight", 1)), each.get("data", each.get("Entity"))) for each in spawns
    )
    return List[Compound](
        [Compound(weight=Int(weight), data=_spawn(data, passage)) for weight, data in weighted]
    )


_BEE = (
    renamed("EntityData", "entity_data", ITEM_COMPONENTS, _creature)
    | renamed("TicksInHive", "ticks_in_hive", ITEM_COMPONENTS)
    | renamed("MinOccupationTicks", "min_ticks_in_hive", ITEM_COMPONENTS)
)


def _bees(bees: Sequence[Data], passage: Passage) -> Any:
    return List[Compound]([converted(bee, _BEE, (), "a bee", passage) for bee in bees])


def _components(components: Data, passage: Passage) -> Any:
    if passage.reaches(ITEM_COMPONENTS):
        return translate_components(components, "a block", passage)
    for name in components:
        passage.lose(f"The {bare(name)} of a block")
    return None


_FIELDS = {
    **dict.fromkeys(("CustomName", "custom_name", "LastOutput"), Field(translate_text)),
    **dict.fromkeys(("item", "Book", "RecordItem"), Field(one_stack)),
    **dict.fromkeys(("front_text", "back_text"), Field(_side)),
    **dict.fromkeys(("Owner", "ExtraType"), Field(translate_owner, "SkullOwner", "profile", ITEM_COMPONENTS)),
    **renamed("SkullOwner", "profile", ITEM_COMPONENTS, translate_owner),
    **renamed("Patterns", "patterns", ITEM_COMPONENTS, translate_patterns),
    **renamed("Bees", "bees", ITEM_COMPONENTS, _bees),
    **renamed("Primary", "primary_effect", _EFFECT_NAMES, _effect),
    **renamed("Secondary", "secondary_effect", _EFFECT_NAMES, _effect),
    **renamed("BurnTime", "lit_time_remaining", _FURNACE_TIMES),
    **renamed("CookTime", "cooking_time_spent", _FURNACE_TIMES),
    **renamed("CookTimeTotal", "cooking_total_time", _FURNACE_TIMES),
    "Items": Field(translate_stacks),
    "SpawnData": Field(_spawn),
    "SpawnPotentials": Field(_spawns),
    "components": Field(_components),
}


def translate_block_entity(data: Data, block: str, passage: Passage) -> Data:
    """`block` names the block that holds the data. A modded block's data is left as it is."""
    if ":" in block:
        return data
    if any(key in data for key in _OLD_LINES):
        data = _two_sided(data, passage)
    made: dict[str, Any] = converted(data, _FIELDS, _STEADY, _kind(block), passage)
    if bare(made.get("id")) == "suspicious_sand":  # its id in 1.19.4
        made["id"] = String("minecraft:brushable_block")
    return made
