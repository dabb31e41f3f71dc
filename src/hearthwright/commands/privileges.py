"""What in a Build can run commands with an operator's rights once it is placed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import floor
from typing import Any

from hearthwright.blocks.kinds import named
from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import cells_of
from hearthwright.model.build import Build
from hearthwright.model.finding import Finding

PRIVILEGED_BLOCKS = ".*command_block|(trial_)?spawner|structure_block|jigsaw|test_(instance_)?block"
# Found anywhere in the data, since items, passengers and falling blocks can hold each other.
_SIGNS = {
    "a command": re.compile(r"^Command$|^(minecraft:)?\w*command_block(_minecart)?$"),
    "a spawner": re.compile(r"^(SpawnData|SpawnPotentials|spawn_data|spawn_potentials)$|spawner_minecart$"),
    "a click event": re.compile(r"clickEvent|click_event"),
}
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


@dataclass(frozen=True)
class Privileged:
    cell: Cell
    what: str
    entity: int | None = None
    """Its index in the Build's entities, or None for the block in the cell."""


def privileged(build: Build) -> tuple[Privileged, ...]:
    """The blocks and entities to hold back unless the file is trusted."""
    blocks = {
        cell: build[cell].name for cell in cells_of(build.map(lambda state: named(state, PRIVILEGED_BLOCKS)))
    }
    for cell, data in build.block_entities.items():
        if cell not in blocks and (sign := _sign_in(data)):
            blocks[cell] = f"{build[cell].name} with {sign}"
    found = [Privileged(cell, what) for cell, what in sorted(blocks.items())]
    for index, entity in enumerate(build.entities):
        if sign := _sign_in(entity):
            x, y, z = map(floor, entity["Pos"])
            found.append(Privileged((x, y, z), f"an entity with {sign}", index))
    return tuple(found)


def privilege_notes(build: Build) -> tuple[Finding, ...]:
    if not (found := privileged(build)):
        return ()
    kinds = ", ".join(sorted({each.what for each in found})[:5])
    message = f"Parts of this build can run commands as an operator ({len(found):,} in all): {kinds}."
    remedy = "Run it only if you trust where it came from."
    return (
        Finding(rule="commands", severity="warning", position=found[0].cell, message=message, remedy=remedy),
    )


def _sign_in(data: Mapping[str, Any]) -> str | None:
    texts = {_JSON_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) for text in _texts(data)}
    return next((what for what, sign in _SIGNS.items() if any(map(sign.search, texts))), None)


def _texts(data: Mapping[str, Any]) -> Iterator[str]:
    """Every key and string."""
    waiting: list[Any] = [data]
    while waiting:
        tag = waiting.pop()
        if isinstance(tag, str):
            yield tag
        elif isinstance(tag, Mapping):
            waiting += [*tag, *tag.values()]
        elif isinstance(tag, list | tuple):
            waiting += tag
