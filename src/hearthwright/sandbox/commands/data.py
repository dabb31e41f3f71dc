"""`data`: the NBT of storage, block entities and entities."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from nbtlib import Compound, Double, String

from hearthwright.sandbox.coordinates import read_cell
from hearthwright.sandbox.entities import Entity, Point
from hearthwright.sandbox.nbt_paths import NbtPath, read_path
from hearthwright.sandbox.nbt_printing import java_number, printed
from hearthwright.sandbox.nbt_reading import read_compound, read_tag
from hearthwright.sandbox.nbt_values import copied, listed, members, merge, same
from hearthwright.sandbox.reader import Reader, RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.selectors import read_selector
from hearthwright.sandbox.sender import Action, Sender

HOLDERS = ("block", "entity", "storage")
_UNCHANGED = "Nothing changed. The specified properties already have these values"
_SHOWN = {
    "block": "{} has the following block data: {}",
    "entity": "{} has the following entity data: {}",
    "storage": "Storage {} has the following contents: {}",
}
_SCALED = {"block": "on block {}", "entity": "on {}", "storage": "in storage {}"}
_MODIFIED = {"block": "block data of {}", "entity": "entity data of {}", "storage": "storage {}"}

Edit = Callable[[Sender, Any], tuple[Any, int]]
"""From a root tag to a changed copy and the number of changes."""


@dataclass(frozen=True)
class Holder:
    kind: str
    name: str
    tags: Any
    """Never changed in place."""
    write: Callable[[Any], None]


def read_holder(reader: Reader, realm: Realm, kind: str = "") -> Callable[[Sender], Holder]:
    kind = kind or reader.literal(HOLDERS)
    if kind == "storage":
        key = reader.next().identifier()
        return lambda _: Holder(
            kind, key, realm.storage.get(key, Compound()), lambda tags: realm.storage.update({key: tags})
        )
    if kind == "entity":
        selector = read_selector(reader.next(), realm.release, one=True)
        return lambda sender: _entity_holder(realm, selector.some(sender)[0])
    where = read_cell(reader.next())

    def block(sender: Sender) -> Holder:
        x, y, z = cell = sender.loaded(where)
        tags = sender.world.block_data(cell)
        if tags is None:
            raise RefusedError("The target block is not a block entity")

        def write(new: Any) -> None:
            if not realm.faults.deaf:
                sender.world.set_block_data(cell, new)

        return Holder(kind, f"{x}, {y}, {z}", tags, write)

    return block


def _entity_holder(realm: Realm, entity: Entity) -> Holder:
    def write(tags: Any) -> None:
        if entity.kind == "player":
            raise RefusedError("Unable to modify player data")
        entity.load(tags, not realm.modern)
        position = members(tags.get("Pos"))
        if len(position) == 3 and all(isinstance(at, Double) for at in position):
            realm.move(entity, entity.dimension, (float(position[0]), float(position[1]), float(position[2])))
        realm.selected.clear()

    return Holder("entity", entity.name, entity.nbt(), write)


def data(reader: Reader, realm: Realm) -> Action:
    verb = reader.next().literal(("get", "merge", "modify", "remove"))
    if verb == "get" and reader.text[reader.at :] == " entity @s Pos":
        reader.rest()
        return _own_position
    holder_for = read_holder(reader.next(), realm)
    if verb == "get":
        return _get(reader, realm, holder_for)
    edit = {"merge": _merge, "modify": _modify, "remove": _remove}[verb](reader.next(), realm)

    def act(sender: Sender) -> int:
        holder = holder_for(sender)
        tags, count = edit(sender, holder.tags)
        if not count:
            raise RefusedError(_UNCHANGED)
        holder.write(tags)
        return sender.say("Modified " + _MODIFIED[holder.kind].format(holder.name), count)

    return act


def _own_position(sender: Sender) -> int:
    """The same as the general case, without making tags: thousands of markers are asked this at once."""
    if sender.entity is None:
        raise RefusedError("No entity was found")
    return sender.say(_position_reply(sender.entity.name, sender.entity.position), 3)


@lru_cache(maxsize=1 << 15)
def _position_reply(name: str, position: Point) -> str:
    return _SHOWN["entity"].format(name, f"[{'d, '.join(map(java_number, position))}d]")


def _get(reader: Reader, realm: Realm, holder_for: Callable[[Sender], Holder]) -> Action:
    path = read_path(reader, realm.modern) if reader.more() else None
    scale = reader.double() if path and reader.more() else None

    def act(sender: Sender) -> int:
        holder = holder_for(sender)
        tag, *others = path.get(holder.tags) if path else [holder.tags]
        if others:
            raise RefusedError("This argument accepts a single NBT value")
        number = isinstance(tag, int | float)
        if path is None or scale is None:
            result = 1 if path is None else math.floor(tag) if number else len(tag)
            return sender.say(_SHOWN[holder.kind].format(holder.name, printed(tag, realm.modern)), result)
        if not number:
            raise RefusedError(f"Can't get {path.text}; only numeric tags are allowed")
        result = max(-(2**31), min(2**31 - 1, math.floor(tag * scale)))
        where = _SCALED[holder.kind].format(holder.name)
        return sender.say(f"{path.text} {where} after scale factor of {scale:.2f} is {result}", result)

    return act


def _merged(target: Any, extras: list[Any]) -> Any:
    for tag in (*extras, target):
        if not isinstance(tag, Mapping):
            raise RefusedError(f"Expected object, got: {printed(tag, False)}")
    target = copied(target)
    for extra in extras:
        merge(target, extra)
    return target


def _merge(reader: Reader, realm: Realm) -> Edit:
    extra = read_compound(reader, realm.modern)

    def edit(_: Sender, root: Any) -> tuple[Any, int]:
        new = _merged(root, [extra])
        return new, not same(new, root)

    return edit


def _remove(reader: Reader, realm: Realm) -> Edit:
    path = read_path(reader, realm.modern)
    return lambda _, root: path.changed(root, lambda _: None)


def _modify(reader: Reader, realm: Realm) -> Edit:
    path = read_path(reader, realm.modern)
    how = reader.next().literal(("append", "insert", "merge", "prepend", "set"))
    index = reader.next().integer() if how == "insert" else -(how == "append")
    values_for = _read_values(reader.next(), realm)

    def edit(sender: Sender, root: Any) -> tuple[Any, int]:
        values = values_for(sender)
        if how == "set":
            return path.set(root, values[-1])
        if how == "merge":
            return path.changed(root, lambda tag: _merged(tag, values), Compound())
        return path.changed(root, lambda tag: _inserted(path, tag, index, values), listed([]))

    return edit


def _inserted(path: NbtPath, tag: Any, index: int, values: list[Any]) -> Any:
    if not isinstance(tag, list | np.ndarray):
        raise RefusedError(f"Expected list, got: {printed(tag, False)}")
    tags = members(tag)
    place = index if index >= 0 else len(tags) + index + 1
    if not 0 <= place <= len(tags):
        raise RefusedError(f"Invalid list index: {place}")
    return path.refilled(tag, [*tags[:place], *map(copied, values), *tags[place:]])


def _read_values(reader: Reader, realm: Realm) -> Callable[[Sender], list[Any]]:
    origin = reader.literal(("from", "string", "value"))
    if origin == "value":
        value = read_tag(reader.next(), realm.modern)
        return lambda _: [value]
    holder_for = read_holder(reader.next(), realm)
    path = read_path(reader, realm.modern) if reader.more() else None
    start = reader.integer() if origin == "string" and reader.more() else 0
    stop = reader.integer() if origin == "string" and reader.more() else None

    def values(sender: Sender) -> list[Any]:
        root = holder_for(sender).tags
        tags = path.get(root) if path else [root]
        return tags if origin == "from" else [String(_words(tag)[start:stop]) for tag in tags]

    return values


def _words(tag: Any) -> str:
    if not isinstance(tag, str | int | float):
        raise RefusedError(f"Expected value, got: {printed(tag, False)}")
    return str.__str__(tag) if isinstance(tag, str) else printed(tag, False)
