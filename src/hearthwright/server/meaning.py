"""What a player sees of a block's data. The game respells the rest, which so cannot be compared."""

from collections.abc import Mapping
from typing import Any

from hearthwright.blocks.kinds import named
from hearthwright.blocks.state import BlockState
from hearthwright.translation.passage import bare
from hearthwright.translation.text import read_text

# These use up or pass on their items.
_WORKING = "hopper|(blast_)?furnace|smoker|brewing_stand|(soul_)?campfire"
_SINGLE_ITEMS = ("Book", "RecordItem", "item")


def meaning(state: BlockState, tags: Mapping[str, Any], data_version: int) -> dict[str, tuple[Any, ...]]:
    """Words, items and banner patterns, by the key that holds them. One that is blank gives `()`."""
    found: dict[str, tuple[Any, ...]] = {}
    for key, tag in tags.items():
        if key in ("front_text", "back_text") and isinstance(tag, Mapping):
            lines = tuple(_words(read_text(line, data_version)) for line in tag.get("messages", ()))
            found[key] = lines if any(lines) else ()
        elif key == "CustomName":
            found[key] = tuple(_words(read_text(tag, data_version)).split())
        elif key == "Items" and isinstance(tag, list) and not named(state, _WORKING):
            slots = {int(item.get("Slot", 0)): _stack(item) for item in tag if isinstance(item, Mapping)}
            found[key] = tuple(sorted(pair for pair in slots.items() if pair[1]))
        elif key in _SINGLE_ITEMS and isinstance(tag, Mapping):
            found[key] = _stack(tag)
        elif key in ("patterns", "Patterns") and isinstance(tag, list):
            found[key] = tuple(tuple(sorted(map(bare, map(str, layer.values())))) for layer in tag)
    return found


def _stack(item: Mapping[str, Any]) -> tuple[Any, ...]:
    name, count = bare(item.get("id", "air")), int(item.get("count", item.get("Count", 1)))
    return (name, count) if name != "air" and count > 0 else ()


def _words(component: Any) -> str:
    if isinstance(component, list):
        return "".join(map(_words, component))
    if isinstance(component, dict):
        own = component.get("text", component.get("translate", ""))
        return _words(own) + _words(component.get("extra", []))
    return str(component)
