"""What a Build is meant to be, as data: the claims that the checks test against its blocks.

Cells are (x, y, z) from the Build's lowest corner. A player's place is the cell that holds the feet.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from hearthwright.blocks.sides import Cell, Column, Side

LAYOUT_VERSION = 1

Box: TypeAlias = tuple[Cell, Cell]
"""Lowest and highest cell, both inside."""


@dataclass(frozen=True, kw_only=True)
class RoomRecord:
    name: str
    purposes: tuple[str, ...]
    volume: str
    level: int
    y: int
    """The layer above the floor blocks."""
    floor: tuple[Column, ...]
    """Columns with standing room before furnishing, stairs and stairwells left out."""
    box: Box
    """Bounds of the room's air, low corners under a roof included."""


@dataclass(frozen=True, kw_only=True)
class DoorRecord:
    component: str
    position: Cell
    """The lower half."""
    facing: Side
    """The way through; outwards for an outside door."""
    kind: Literal["entrance", "outside", "inside", "opening"]
    """An `opening` is a doorway without a door."""


@dataclass(frozen=True, kw_only=True)
class WindowRecord:
    component: str
    cells: tuple[Cell, ...]
    facing: Side
    """Outwards."""


@dataclass(frozen=True, kw_only=True)
class StairRecord:
    component: str
    kind: str
    """`straight`, `l`, `u`, `spiral` or `ladder`."""
    route: tuple[Cell, ...]
    """A player's places from the foot to the landing above. Over a tread, it is the cell above the tread."""


@dataclass(frozen=True, kw_only=True)
class ComponentRecord:
    """A volume, an attachment or a site feature."""

    name: str
    kind: str
    box: Box
    access: tuple[Cell, ...] = ()
    """Places that a player must get to and back from."""
    posts: tuple[Cell, ...] = ()
    """Tops of posts that must run unbroken down to the ground or the water's bed."""
    clear: tuple[Cell, ...] = ()
    """Cells that must stay empty, such as the sweep of a sail."""


@dataclass(frozen=True, kw_only=True)
class Requirement:
    """One choice that the design made explicitly, in a form that can be measured on the blocks."""

    field: str
    """The design's path to it, such as `hall/roof/ridge`."""
    kind: str
    component: str | None = None
    expected: dict[str, Any]
    box: Box | None = None


@dataclass(frozen=True, kw_only=True)
class Layout:
    format_version: int = LAYOUT_VERSION
    library_version: str = ""
    seed: int | None = None
    replans: int = 0
    design: dict[str, Any] | None = None
    """The resolved Design, as its JSON document."""
    rooms: tuple[RoomRecord, ...] = ()
    doors: tuple[DoorRecord, ...] = ()
    windows: tuple[WindowRecord, ...] = ()
    stairs: tuple[StairRecord, ...] = ()
    components: tuple[ComponentRecord, ...] = ()
    approach: tuple[Cell, ...] = ()
    """A player's places along the path, from the edge of the plot to the cell before the entrance."""
    requirements: tuple[Requirement, ...] = ()
    on_world_ground: bool = False
    """The Build brings no site: the untouched cells at the foot of each column are the world's ground."""

    def translated(self, offset: Cell) -> Layout:
        dx, dy, dz = offset

        def cell(old: Cell) -> Cell:
            return int(old[0] + dx), int(old[1] + dy), int(old[2] + dz)

        def cells(old: tuple[Cell, ...]) -> tuple[Cell, ...]:
            return tuple(map(cell, old))

        def box(old: Box) -> Box:
            return cell(old[0]), cell(old[1])

        def room(old: RoomRecord) -> RoomRecord:
            floor = tuple((int(x + dx), int(z + dz)) for x, z in old.floor)
            return replace(old, y=int(old.y + dy), floor=floor, box=box(old.box))

        def component(old: ComponentRecord) -> ComponentRecord:
            access, posts, clear = cells(old.access), cells(old.posts), cells(old.clear)
            return replace(old, box=box(old.box), access=access, posts=posts, clear=clear)

        return replace(
            self,
            rooms=tuple(map(room, self.rooms)),
            doors=tuple(replace(door, position=cell(door.position)) for door in self.doors),
            windows=tuple(replace(window, cells=cells(window.cells)) for window in self.windows),
            stairs=tuple(replace(stair, route=cells(stair.route)) for stair in self.stairs),
            components=tuple(map(component, self.components)),
            approach=cells(self.approach),
            requirements=tuple(replace(r, box=box(r.box)) if r.box else r for r in self.requirements),
        )
