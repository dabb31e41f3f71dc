"""Who runs a command, and where."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from hearthwright.blocks.sides import Cell
from hearthwright.sandbox.coordinates import Coordinates
from hearthwright.sandbox.entities import Entity, Point
from hearthwright.sandbox.reader import RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.tickets import Tickets
from hearthwright.sandbox.world import Dimension

NOT_LOADED = "That position is not loaded"
OUT_OF_WORLD = "That position is out of this world!"
WORLD_EDGE = 30_000_000


@dataclass(slots=True)
class Sender:
    realm: Realm
    messages: list[str]
    dimension: str
    position: Point
    entity: Entity | None = None
    rotation: tuple[float, float] = (0.0, 0.0)
    keepers: tuple[Callable[[int | None], None], ...] = ()
    """From `execute store`. Each is told the result, or None for a failure."""
    in_function: bool = False

    def but(self, **changes: Any) -> Sender:
        """A changed copy; quicker than `dataclasses.replace`."""
        copy = Sender(
            self.realm,
            self.messages,
            self.dimension,
            self.position,
            self.entity,
            self.rotation,
            self.keepers,
            self.in_function,
        )
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy

    @property
    def world(self) -> Dimension:
        return self.realm.dimensions[self.dimension]

    @property
    def tickets(self) -> Tickets:
        return self.realm.tickets[self.dimension]

    def say(self, message: str, result: int = 1) -> int:
        self.messages.append(message)
        return result

    def cell(self, where: Coordinates) -> Cell:
        return where.cell(self.position, self.rotation)

    def loaded(self, where: Coordinates) -> Cell:
        """The cell, if commands can reach it."""
        x, y, z = cell = where.cell(self.position, self.rotation)
        if (x >> 4, z >> 4) not in self.tickets.loaded:
            raise RefusedError(NOT_LOADED)
        low, high = self.world.heights
        if not low <= y <= high:
            raise RefusedError(OUT_OF_WORLD)
        return cell

    def check_loaded(self, low: Cell, high: Cell) -> None:
        """Every chunk of the box, where `loaded` looks at one."""
        across, along = (range(low[axis] >> 4, (high[axis] >> 4) + 1) for axis in (0, 2))
        if not all((x, z) in self.tickets.loaded for x in across for z in along):
            raise RefusedError(NOT_LOADED)


Action: TypeAlias = Callable[[Sender], int]
"""A command that has been read. It gives the game's result, or raises RefusedError."""
