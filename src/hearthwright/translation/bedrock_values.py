"""What block entities and entities hold, between the editions: colours, text and items."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from typing import Any

from nbtlib import Byte, Short

from hearthwright.blocks.bedrock import BedrockState, tables, to_java
from hearthwright.blocks.legacy import DYES
from hearthwright.blocks.sides import Cell
from hearthwright.model.finding import Finding
from hearthwright.translation.passage import bare

Tags = Mapping[str, Any]

# Bedrock numbers the colours of beds as Java does, and those of banners backwards.
_DYED_ITEMS = {"bed": DYES, "banner": DYES[::-1]}
_MOST_NOTES = 50


class Losses:
    """What could not be converted: one warning for each kind, at the first place where it was met."""

    def __init__(self) -> None:
        self.at: Cell | None = None
        """The place being converted."""
        self._counts: Counter[str] = Counter()
        self._places: dict[str, Cell | None] = {}

    def add(self, message: str, count: int = 1) -> None:
        self._counts[message] += count
        self._places.setdefault(message, self.at)

    def rest(self, owner: str, data: Tags, passing: Iterable[str] = ()) -> None:
        """Report the tags that are left over, unless they are empty or zero."""
        keys = [key for key, value in data.items() if (len(value) if isinstance(value, Sized) else value)]
        if left := sorted(set(keys).difference(passing)):
            self.add(f"Data of {owner} is left out: {', '.join(left)}")

    def findings(self) -> tuple[Finding, ...]:
        said = [
            (f"{message}{f' ({count:,} times)' if count > 1 else ''}.", self._places[message])
            for message, count in self._counts.items()
        ]
        if len(said) > _MOST_NOTES:
            said[_MOST_NOTES:] = [
                (f"{len(said) - _MOST_NOTES:,} more kinds of thing are not converted.", None)
            ]
        return tuple(
            Finding(rule="bedrock", severity="warning", position=place, message=message)
            for message, place in said
        )


def words(text: Any, losses: Losses) -> str:
    """A text component of Java 1.21.5 or later, as plain text."""
    if isinstance(text, str):
        return str.__str__(text)
    if not isinstance(text, Mapping):
        return "".join(words(part, losses) for part in text)
    losses.rest("text", text, ("", "text", "extra", "type"))
    return words(text.get("text", text.get("", "")), losses) + words(text.get("extra", ()), losses)


def block_of(tags: Tags) -> BedrockState:
    """A palette entry, a pot's plant or an item's block."""
    states = {
        key: bool(value) if isinstance(value, Byte) else value.unpack()
        for key, value in tags.get("states", {}).items()
    }
    if not all(isinstance(value, int | str) for value in states.values()):
        raise ValueError("a block has a state that is neither a whole number nor a word")
    return BedrockState.of(tags["name"].unpack(), states)


def block_tags(block: BedrockState) -> Tags:
    return {"name": block.id, "states": dict(block.states), "version": tables()["version"]}


def item_to_bedrock(item: Tags, losses: Losses) -> dict[str, Any] | None:
    name = bare(item["id"])
    dye, _, kind = name.rpartition("_")
    if dye in _DYED_ITEMS.get(kind, ()):
        theirs, damage = kind, _DYED_ITEMS[kind].index(dye)
    elif name in tables()["items"]:
        theirs, damage = tables()["items"][name], 0
    else:
        losses.add(f"The item {name} is left out, as Bedrock lacks it")
        return None
    components = {bare(key): value for key, value in item.get("components", {}).items()}
    tag: dict[str, Any] = {}
    if "custom_name" in components:
        tag["display"] = {"Name": words(components.pop("custom_name"), losses)}
    if "damage" in components:
        tag["Damage"] = int(components.pop("damage"))
    if book := components.pop(f"{name}_content", None):
        pages = [words(_raw(page), losses) for page in book.get("pages", ())]
        tag["pages"] = [{"photoname": "", "text": page} for page in pages]
        if name == "written_book":
            tag |= {"title": _raw(book.get("title", "")), "author": book.get("author", ""), "generation": 0}
    losses.rest(f"the item {name}", components)
    count = Byte(min(int(item.get("count", 1)), 127))
    stack = {"Name": f"minecraft:{theirs}", "Count": count, "Damage": Short(damage), "WasPickedUp": False}
    return stack | ({"tag": tag} if tag else {})


def item_to_java(item: Tags, losses: Losses) -> dict[str, Any] | None:
    theirs, damage = bare(item.get("Name", "")), int(item.get("Damage", 0))
    if not theirs or item.get("Count", 1) < 1:
        return None
    name = _java_item(theirs)
    if theirs in _DYED_ITEMS:
        name, damage = f"{_DYED_ITEMS[theirs][damage % 16]}_{theirs}", 0
    elif "Block" in item and (state := to_java(block_of(item["Block"]))) and state.name in tables()["items"]:
        name, damage = state.name, 0  # before its blocks were renamed, Bedrock told variants by their states
    if name is None:
        losses.add(f"The item {theirs} is left out, as Java lacks it")
        return None
    tag, components = dict(item.get("tag", {})), {}
    if "Name" in tag.get("display", {}):
        display = dict(tag.pop("display"))
        components["minecraft:custom_name"] = display.pop("Name")
        tag |= display
    if tag.get("Damage"):
        components["minecraft:damage"] = tag.pop("Damage")
    if name in ("writable_book", "written_book") and "pages" in tag:
        book: dict[str, Any] = {"pages": [{"raw": page.get("text", "")} for page in tag.pop("pages")]}
        if name == "written_book":
            book |= {"title": {"raw": tag.pop("title", "")}, "author": tag.pop("author", "")}
        components[f"minecraft:{name}_content"] = book
    losses.rest(f"the item {name}", tag | {"variant": damage}, ("xuid",))
    stack = {"id": f"minecraft:{name}", "count": int(item.get("Count", 1))}
    return stack | ({"components": components} if components else {})


def _java_item(theirs: str) -> str | None:
    items: dict[str, str] = tables()["items"]
    if items.get(theirs) == theirs:
        return theirs
    return next((name for name, other in items.items() if other == theirs), None)


def _raw(text: Any) -> Any:
    """A book's text may come beside a filtered copy."""
    return text["raw"] if isinstance(text, Mapping) and "raw" in text else text
