"""What the world itself remembers, in its command storage: who it is, and what was built in it."""

import re
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

import toon_format

from hearthwright.commands.snbt import Snbt, on_one_line
from hearthwright.model.errors import ServerError
from hearthwright.server.printed import parse_printed
from hearthwright.server.replies import Kind
from hearthwright.server.world import OVERWORLD, World

LEDGER_VERSION = 1

_STORAGE = "hearthwright:world"
_IDENTITY = re.compile(r'"([0-9a-f]{32})"')


def identity(world: World, *, create: bool) -> str | None:
    """None if it has none yet, or cannot keep one. It travels with the world's folder."""
    world = world.within(OVERWORLD)
    if create and not identity(world, create=False):
        # One command, so that two of us cannot both name it.
        first = f'{{id:"{uuid4().hex}",format_version:{LEDGER_VERSION}}}'
        world.attempt(f"execute unless data storage {_STORAGE} id run data merge storage {_STORAGE} {first}")
    found = _IDENTITY.fullmatch(world.run(f"data get storage {_STORAGE} id").value)
    return found[1] if found else None


def enter(world: World, key: str, entry: Mapping[str, Any]) -> None:
    value = Snbt(world.game).of(on_one_line(entry))
    world.within(OVERWORLD).run(f"data modify storage {_STORAGE} builds.{key} set value {value}")


def strike(world: World, key: str) -> None:
    world.within(OVERWORLD).run(f"data remove storage {_STORAGE} builds.{key}")


def entries(world: World) -> dict[str, Any]:
    """By key, whoever placed them."""
    if (version := _stored(world, _STORAGE, "format_version") or 0) > LEDGER_VERSION:
        raise ServerError(
            f"{_STORAGE} has format_version {version}, and this version reads up to {LEDGER_VERSION}.",
            remedy="Upgrade Hearthwright.",
        )
    return dict(_stored(world, _STORAGE, "builds") or {})


def registered(world: World) -> list[dict[str, Any]]:
    """The rows of minecraft-builder's registry, each with its project's dimension. Raises ServerError."""
    text = _stored(world, "mcbuilder:registry", "doc")
    if text is None:
        return []
    try:
        document: Any = toon_format.decode(str(text))
        tables = document | (document.get("registry") or {})
        dimensions = {row.get("name"): row.get("dimension") for row in tables.get("projects") or ()}
        return [{"dimension": dimensions.get(row.get("project"))} | row for row in tables.get("builds") or ()]
    except (toon_format.ToonDecodeError, AttributeError, TypeError, ValueError) as error:
        raise ServerError(
            f"mcbuilder:registry cannot be read: {str(error)[:100]}.", remedy="Correct its TOON document."
        ) from error


def _stored(world: World, storage: str, path: str) -> Any:
    reply = world.within(OVERWORLD).run(f"data get storage {storage} {path}")
    return parse_printed(reply.value, world.game) if reply.kind is Kind.VALUE else None
