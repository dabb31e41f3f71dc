"""Entities: their ids, names and items, and where frames and paintings hang."""

from collections.abc import Sequence
from typing import Any

from nbtlib import Compound, Int, IntArray, List, String

from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.model.turning_tags import TILE
from hearthwright.translation.fields import Field, converted, renamed
from hearthwright.translation.passage import Data, Passage, bare, spaced
from hearthwright.translation.stacks import translate_stack, translate_stacks
from hearthwright.translation.states import translate_state
from hearthwright.translation.text import translate_text

_EQUIPMENT = 4301
_BLOCK_POS = 4312
_WORN = {"ArmorItems": ("feet", "legs", "chest", "head"), "HandItems": ("mainhand", "offhand")}
_NAMES = (("zombie_pigman", "zombified_piglin"), ("potion", "splash_potion"))
_SYNONYMS = {name: names for names in _NAMES for name in names}
_BOATS = {
    f"{wood}_{kind}".replace("bamboo_boat", "bamboo_raft").replace(
        "bamboo_chest_boat", "bamboo_chest_raft"
    ): (
        kind,
        wood,
    )
    for wood in ("oak", "spruce", "birch", "jungle", "acacia", "cherry", "dark_oak", "mangrove", "bamboo")
    for kind in ("boat", "chest_boat")
}
_PAINTINGS_SINCE = {"dennis": 4438} | dict.fromkeys(
    (
        *("backyard", "baroque", "bouquet", "cavebird", "changing", "cotan", "endboss", "fern", "finding"),
        *("humble", "lowmist", "meditative", "orb", "owlemons", "passage", "pond", "prairie_ride"),
        *("sunflowers", "tides", "unpacked"),
    ),
    3953,
)
# The second half is passing state, which the game makes anew.
_STEADY = {
    *("id", "Pos", "Rotation", "Facing", "facing", "ItemRotation", "ItemDropChance", "Fixed", "Invisible"),
    *("Pose", "Small", "ShowArms", "NoBasePlate", "Marker", "DisabledSlots", "NoGravity", "Invulnerable"),
    *(
        "Silent",
        "Glowing",
        "CustomNameVisible",
        "Tags",
        "NoAI",
        "PersistenceRequired",
        "Health",
        "Age",
        "Type",
    ),
    *("VillagerData", "Xp"),
    *("Color", "Variant", "transformation", "billboard", "item_display", "block_pos", "LootTable", *TILE),
    *("Motion", "UUID", "UUIDMost", "UUIDLeast", "Air", "Fire", "FallDistance", "fall_distance", "OnGround"),
    *("PortalCooldown", "Dimension", "HurtTime", "HurtByTimestamp", "DeathTime", "Brain"),
}


def _in_place(stacks: Sequence[Data], passage: Passage) -> Any:
    return List[Compound]([translate_stack(stack, passage) for stack in stacks])


def _block(stored: Data, passage: Passage) -> Any:
    properties = tuple((key, str(value)) for key, value in stored.get("Properties", {}).items())
    old = BlockState(str(stored["Name"]), properties)
    if (state := translate_state(old, passage.source, passage.game)) is None:
        return passage.lose(f"The {old.name} that an entity shows")
    written = Compound({key: String(value) for key, value in state.properties})
    return Compound({"Name": String(state.id)} | ({"Properties": written} if written else {}))


def _riders(riders: Sequence[Data], passage: Passage) -> Any:
    return List[Compound]([made for rider in riders if (made := translate_entity(rider, passage))])


def _offers(offers: Data, passage: Passage) -> Any:
    trades = List[Compound]()
    for trade in offers.get("Recipes", ()):
        goods = {key: translate_stack(trade[key], passage) for key in ("buy", "buyB", "sell") if key in trade}
        if all(goods[key] or bare(trade[key].get("id", "air")) == "air" for key in goods):
            trades.append(Compound({key: made for key, made in {**trade, **goods}.items() if made != {}}))
        else:
            passage.lose("A villager's trade")
    return Compound({**offers, "Recipes": trades})


def _variant(name: Any, passage: Passage) -> Any:
    if passage.reaches(_PAINTINGS_SINCE.get(bare(name), 0)):
        return name
    return passage.lose(f"The picture {bare(name)} of a painting")


def one_stack(stack: Data, passage: Passage) -> Any:
    return translate_stack(stack, passage) or None


_FIELDS = {
    **dict.fromkeys(("CustomName", "text"), Field(translate_text)),
    **dict.fromkeys(("Item", "item"), Field(one_stack)),
    **dict.fromkeys(("Items", "Inventory"), Field(translate_stacks)),
    **dict.fromkeys(_WORN, Field(_in_place)),
    **dict.fromkeys(("block_state", "BlockState", "DisplayState", "carriedBlockState"), Field(_block)),
    "equipment": Field(
        lambda worn, passage: Compound(
            {slot: made for slot, stack in worn.items() if (made := translate_stack(stack, passage))}
        )
    ),
    "Passengers": Field(_riders),
    "Offers": Field(_offers),
}
_PAINTING = _FIELDS | renamed("Motive", "variant", 0, _variant) | renamed("Facing", "facing", 0)


def _identity(data: Data, passage: Passage) -> dict[str, Any] | None:
    """The keys that say what the entity is. Since 1.21.2 each wood's boat is an entity of its own."""
    name, known = bare(data.get("id", "")), registry(passage.game).entity_names
    if name in _BOATS and name not in known:
        return {"id": String(spaced(_BOATS[name][0])), "Type": String(_BOATS[name][1])}
    boats = [own for own, parts in _BOATS.items() if parts == (name, data.get("Type", "oak"))]
    found = next((each for each in (*_SYNONYMS.get(name, (name,)), *boats) if each in known), None)
    if found and found != name:
        passage.say(f"The entity {name} is now called {found}", severity="note")
    return {"id": String(spaced(found))} if found else None


def _rehang(made: Any, passage: Passage) -> None:
    if passage.reaches(_BLOCK_POS) and all(key in made for key in TILE):
        made["block_pos"] = IntArray([made.pop(key) for key in TILE])
    elif not passage.reaches(_BLOCK_POS) and "block_pos" in made:
        made.update(zip(TILE, map(Int, made.pop("block_pos")), strict=True))


def _redress(made: Any, passage: Passage) -> None:
    if passage.reaches(_EQUIPMENT):
        for key, slots in _WORN.items():
            if worn := {slot: stack for slot, stack in zip(slots, made.pop(key, ()), strict=False) if stack}:
                made.setdefault("equipment", Compound()).update(worn)
    elif "equipment" in made:
        worn = made.pop("equipment")
        for key, slots in _WORN.items():
            made[key] = List[Compound]([worn.pop(slot, Compound()) for slot in slots])
        for slot in worn:
            passage.lose(f"The {slot} item of {bare(made['id'])}")


def translate_entity(data: Data, passage: Passage) -> Any:
    """None for an entity that the game lacks."""
    name = bare(data.get("id", "without an id"))
    if ":" in name:
        passage.say(
            f"The modded entity {name} is kept as it is", "Place the build in a game that has its mod."
        )
        return data
    if (identity := _identity(data, passage)) is None:
        return passage.lose(f"The entity {name}")
    made = converted(
        {**data, **identity}, _PAINTING if name == "painting" else _FIELDS, _STEADY, name, passage
    )
    if bare(made["id"]) in _BOATS:
        made.pop("Type", None)
    _rehang(made, passage)
    _redress(made, passage)
    return made
