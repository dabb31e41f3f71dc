"""Entities. They stay where they are put: nothing here walks, falls or despawns."""

import json
import math
import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeAlias
from uuid import UUID

import numpy as np
from nbtlib import Compound, Double, Float, Int, IntArray, List, String
from numpy.typing import NDArray

from hearthwright.sandbox.nbt_values import copied, members

Point: TypeAlias = tuple[float, float, float]

_SIZES = {
    r"marker|\w+_display": (0.0, 0.0),
    "player|zombie|skeleton|villager": (0.6, 1.8),
    "armor_stand": (0.5, 1.975),
    "item": (0.25, 0.25),
    "(glow_)?item_frame|painting": (0.0625, 0.375),
    "chicken|cat|rabbit|parrot|bat|bee": (0.5, 0.7),
    "pig|wolf|fox": (0.9, 0.9),
}
_OTHER_SIZE = (0.9, 1.4)
_FRAME_FACINGS = ((0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0))
_PAINTING_FACINGS = ((0, 0, 1), (-1, 0, 0), (0, 0, -1), (1, 0, 0))
_TO_THE_WALL = 0.46875
_OWN_KEYS = ("id", "Pos", "Rotation", "Tags", "UUID")


@cache
def _size_of(kind: str) -> tuple[float, float]:
    """Width and height."""
    return next((size for kinds, size in _SIZES.items() if re.fullmatch(kinds, kind)), _OTHER_SIZE)


def plain_text(component: Any) -> str:
    """The words of a text component."""
    if isinstance(component, Mapping):
        return str(component.get("text", "")) + plain_text(component.get("extra", []))
    return "".join(map(plain_text, component)) if isinstance(component, list) else str(component)


def uuid_in(tags: Mapping[str, Any]) -> UUID | None:
    numbers = members(tags.get("UUID"))
    if len(numbers) != 4 or not all(isinstance(number, Int) for number in numbers):
        return None
    return UUID(bytes=struct.pack(">4i", *numbers))


@dataclass(eq=False, slots=True)
class Entity:
    kind: str
    """Without `minecraft:`."""
    dimension: str
    position: Point
    uuid: UUID
    name: str = ""
    rotation: tuple[float, float] = (0.0, 0.0)
    tags: set[str] = field(default_factory=set)
    data: Any = field(default_factory=Compound)
    """Its other NBT."""
    arrived: int = -1
    """When it was summoned, on the count that orders this and the loading of chunks."""

    def nbt(self) -> Any:
        own = {
            "Motion": List[Double]([0, 0, 0]),
            **copied(self.data),
            "Pos": List[Double](self.position),
            "Rotation": List[Float](self.rotation),
            "UUID": IntArray(struct.unpack(">4i", self.uuid.bytes)),
        }
        if self.tags:
            own["Tags"] = List[String](sorted(self.tags))
        if self.kind == "player":
            own["Dimension"] = String(self.dimension)
        return Compound(own)

    def load(self, tags: Mapping[str, Any], json_names: bool) -> None:
        """Take on this NBT, all but its position."""
        self.data = copied({key: value for key, value in tags.items() if key not in _OWN_KEYS})
        self.tags = {str.__str__(tag) for tag in members(tags.get("Tags")) if isinstance(tag, str)}
        angles = members(tags.get("Rotation"))
        if len(angles) == 2 and all(isinstance(angle, Float) for angle in angles):
            self.rotation = (float(angles[0]), float(angles[1]))
        name = tags.get("CustomName", "")
        try:
            name = json.loads(name) if json_names and name else name
        except (TypeError, ValueError):
            name = ""
        self.name = plain_text(name) or self.kind.replace("_", " ").title()

    def move(self, position: Point) -> None:
        """What hangs goes flat against the wall of the cell."""
        if self.kind not in ("item_frame", "glow_item_frame", "painting"):
            self.position = position
            return
        key, facings = (
            ("facing", _PAINTING_FACINGS) if self.kind == "painting" else ("Facing", _FRAME_FACINGS)
        )
        facing = self.data.get(key)
        ahead = facings[facing % len(facings) if isinstance(facing, int) else 0]
        cell = [math.floor(at) for at in position]
        x, y, z = (at + 0.5 - step * _TO_THE_WALL for at, step in zip(cell, ahead, strict=True))
        self.position = (x, y, z)
        if "block_pos" in self.data:
            self.data["block_pos"] = IntArray(cell)
        elif "TileX" in self.data:
            self.data.update(zip(("TileX", "TileY", "TileZ"), map(Int, cell), strict=True))


class Found(list[Entity]):
    """What a selector found. It is thrown away when any entity moves, so it can remember where they are."""

    @cached_property
    def positions(self) -> NDArray[np.float64]:
        return np.array([entity.position for entity in self], float)

    @cached_property
    def bodies(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The low and the high corner of each."""
        width, height = np.array([_size_of(entity.kind) for entity in self]).T
        return (
            self.positions - np.column_stack([width / 2, 0 * height, width / 2]),
            self.positions + np.column_stack([width / 2, height, width / 2]),
        )

    @cached_property
    def dimensions(self) -> set[str]:
        return {entity.dimension for entity in self}
