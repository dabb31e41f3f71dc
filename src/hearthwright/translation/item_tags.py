"""Where the `tag` of an item before 1.20.5 keeps what is now a component."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from nbtlib import Byte, Compound, Int, List, Short, String

from hearthwright.blocks.legacy import DYES
from hearthwright.translation.passage import Data, Passage, bare, spaced
from hearthwright.translation.text import text_list

_LORE_AS_JSON = 1803
_SWEEPING = {"minecraft:sweeping": "minecraft:sweeping_edge"}
_BOOK = ("title", "author", "generation", "resolved")


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class _Place:
    """`path` is within the tag. `read` gives the component's value and `write` gives the tag's."""

    path: str
    read: Callable[[Any], Any] = _same
    write: Callable[[Any], Any] = _same


def _levels(listed: Sequence[Data]) -> Any:
    return {
        _SWEEPING.get(name := spaced(each["id"]), name): each["lvl"] for each in listed if each.get("lvl")
    }


def _listed(value: Data) -> Any:
    older = {new: old for old, new in _SWEEPING.items()}
    levels = value["levels"].items()
    return List[Compound](
        [Compound(id=String(older.get(name, name)), lvl=Short(lvl)) for name, lvl in levels]
    )


def _slots(items: Sequence[Data]) -> Any:
    return [
        {"slot": Int(item.get("Slot", 0)), "item": {key: item[key] for key in item if key != "Slot"}}
        for item in items
    ]


def _items(slots: Sequence[Data]) -> Any:
    return List[Compound]([Compound({**slot["item"], "Slot": Byte(slot["slot"])}) for slot in slots])


def _raw(filterable: Any) -> Any:
    return filterable if isinstance(filterable, str) else filterable["raw"]


_PLACES = {
    "damage": _Place("Damage"),
    "repair_cost": _Place("RepairCost"),
    "unbreakable": _Place("Unbreakable", lambda _: Compound(), lambda _: Byte(1)),
    "custom_name": _Place("display.Name"),
    "lore": _Place("display.Lore"),
    "dyed_color": _Place("display.color", write=lambda value: value["rgb"]),
    "map_color": _Place("display.MapColor"),
    "map_id": _Place("map"),
    "trim": _Place("Trim"),
    "instrument": _Place("instrument"),
    "enchantments": _Place("Enchantments", _levels, _listed),
    "stored_enchantments": _Place("StoredEnchantments", _levels, _listed),
    "potion_contents": _Place(
        "Potion",
        lambda name: Compound(potion=name),
        lambda value: value if isinstance(value, str) else value["potion"],
    ),
    "fireworks": _Place(
        "Fireworks.Flight",
        lambda flight: Compound(flight_duration=flight),
        lambda value: value["flight_duration"],
    ),
    "profile": _Place("SkullOwner"),
    "bundle_contents": _Place("Items"),
    "charged_projectiles": _Place("ChargedProjectiles"),
    "container": _Place("BlockEntityTag.Items", _slots, _items),
    "banner_patterns": _Place("BlockEntityTag.Patterns"),
    "base_color": _Place("BlockEntityTag.Base", lambda n: String(DYES[n]), lambda dye: Int(DYES.index(dye))),
}
# Of these components, a tag is given only this part.
_PARTS = {"potion_contents": "potion", "fireworks": "flight_duration"}
_MEANINGLESS = ("damage", "repair_cost", "unbreakable", "charged_projectiles")
"""When zero or empty. Written as components, they would keep items from stacking."""


def components_of(tag: Data, item: str, passage: Passage) -> tuple[dict[str, Any], Any]:
    """The components that the tag holds, with their texts and items as they were, and the rest of it."""
    rest, found = Compound(deepcopy(dict(tag))), {}
    for name, place in _PLACES.items():
        outer, _, key = place.path.rpartition(".")
        holder = rest.get(outer, {}) if outer else rest
        if key in holder and ((value := holder.pop(key)) or name not in _MEANINGLESS):
            found[name] = place.read(value)
        if outer in rest and set(holder) <= {"id"}:
            del rest[outer]
    if "lore" in found and passage.source < _LORE_AS_JSON:
        found["lore"] = [Compound(text=String(line)) for line in found["lore"]]
    if item in ("written_book", "writable_book") and "pages" in rest:
        book = Compound(pages=List[Compound]([Compound(raw=page) for page in rest.pop("pages")]))
        if item == "written_book":
            book |= {"title": String(""), "author": String("")}
            book |= {key: rest.pop(key) for key in _BOOK if key in rest}
        found[f"{item}_content"] = book
    return found, rest


def tag_of(components: Data, item: str, passage: Passage) -> Any:
    """The tag for components that have been converted for the game."""
    tag = Compound(deepcopy(components.get("minecraft:custom_data", {})))
    for name, value in ((bare(name), value) for name, value in components.items()):
        if name in _PARTS and not isinstance(value, str):
            for key in set(value) - {_PARTS[name]}:
                passage.lose(f"The {key} of {item}")
            if _PARTS[name] not in value:
                continue
        if name in _PLACES:
            outer, _, key = _PLACES[name].path.rpartition(".")
            (tag.setdefault(outer, Compound()) if outer else tag)[key] = _PLACES[name].write(value)
        elif name.endswith("_book_content"):
            tag |= {key: _raw(value[key]) if key == "title" else value[key] for key in _BOOK if key in value}
            tag["pages"] = text_list([_raw(page) for page in value.get("pages", ())])
        elif name != "custom_data":
            passage.lose(f"The {name} of {item}")
    if tag.get("ChargedProjectiles"):
        tag["Charged"] = Byte(1)
    return tag
