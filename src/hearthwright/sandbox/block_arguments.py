"""Block states and block predicates in commands."""

import re
from functools import lru_cache, partial
from typing import Any

from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.sandbox.nbt_reading import read_compound
from hearthwright.sandbox.nbt_values import fits
from hearthwright.sandbox.reader import Reader, UnreadableError
from hearthwright.sandbox.releases import Release
from hearthwright.sandbox.tags import Filter, tag_members

_WITHOUT_DATA = re.compile(r"#?[a-z0-9_:/.-]+(?:\[[a-z0-9_=,]*\])?(?= |\Z)")

Properties = tuple[tuple[str, str], ...]


def read_block(reader: Reader, release: Release) -> tuple[BlockState, Any]:
    """The state with only the properties typed, and its NBT or None."""
    if reader.peek() == "#":
        raise reader.error("Tags aren't allowed here, only actual blocks")
    name, properties = _read_state(reader, release.game.name)
    return BlockState(name, properties), _read_data(reader, release)


def read_filter(reader: Reader, release: Release) -> Filter:
    plain = _WITHOUT_DATA.match(reader.text, reader.at)
    if plain and (known := _plain_filter(plain[0], release.game.name)):
        reader.at = plain.end()
        return known
    name, properties = _read_state(reader, release.game.name)
    pattern = _read_data(reader, release)
    return Filter(name, properties, None if pattern is None else partial(fits, pattern))


@lru_cache(maxsize=16384)
def _plain_filter(text: str, game: str) -> Filter | None:
    try:
        return Filter(*_read_state(Reader(text), game))
    except UnreadableError:
        return None  # to be read again in its command, for the context


def _read_data(reader: Reader, release: Release) -> Any:
    return read_compound(reader, release.has("new_snbt")) if reader.peek() == "{" else None


def _read_state(reader: Reader, game: str) -> tuple[str, Properties]:
    start = reader.at
    tagged = reader.take("#")
    named = reader.identifier()
    name = named.removeprefix("minecraft:")
    if tagged:
        if tag_members(name, game) is None:
            raise reader.error(f"Unknown block tag '{named}'", start)
        return f"#{name}", _read_properties(reader, named, None)
    if name not in registry(game):
        raise reader.error(f"Unknown block type '{named}'", start)
    return name, _read_properties(reader, named, registry(game).records[name]["properties"])


def _read_properties(reader: Reader, block: str, domains: dict[str, list[str]] | None) -> Properties:
    if not reader.take("["):
        return ()
    properties: dict[str, str] = {}
    reader.blanks()
    while reader.peek() not in ("]", ""):
        start = reader.at
        key = reader.string()
        if domains is not None and key not in domains:
            raise reader.error(f"Block {block} does not have property '{key}'", start)
        if key in properties:
            raise reader.error(f"Property '{key}' can only be set once for block {block}", start)
        reader.blanks()
        if not reader.take("="):
            raise reader.error(f"Expected value for property '{key}' on block {block}")
        reader.blanks()
        start = reader.at
        properties[key] = value = reader.string()
        if domains is not None and value not in domains[key]:
            raise reader.error(f"Block {block} does not accept '{value}' for {key} property", start)
        reader.blanks()
        if not reader.take(","):
            break
        reader.blanks()
    if not reader.take("]"):
        raise reader.error("Expected closing ] for block state properties")
    return tuple(sorted(properties.items()))
