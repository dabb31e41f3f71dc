"""What a Build is meant to be, as data: the claims that the checks test against its blocks.

Cells are (x, y, z) from the Build's lowest corner. A player's place is the cell that holds the feet.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from hearthwright.blocks.rotation import Turn
from hearthwright.blocks.sides import Cell, Column, Side
from hearthwright.model.turning import Turning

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
class WalkRecord:
    """A player walks from `start` to each goal and back without jumping."""

    name: str
    start: Cell
    goals: tuple[Cell, ...]
    """Places, or either half of a bed."""
    lit: tuple[Cell, ...] = ()
    """Places that must not be dark."""


@dataclass(frozen=True, kw_only=True)
class TrackRecord:
    """A button at either end sends a ridden minecart to the other, where it stops."""

    name: str
    rails: tuple[Cell, ...]
    """In order, from buffer to buffer."""


@dataclass(frozen=True, kw_only=True)
class BuildingRecord:
    """One building of a settlement, which is held to its own Layout where it stands."""

    name: str
    box: Box
    layout: Layout
    """Its cells count from the corner of the whole Build."""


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
    stated: tuple[str, ...] = ()
    """After a revision: the design's fields that the user has stated, which later ones leave alone."""
    composition: dict[str, Any] | None = None
    """The village, garden or other composition that was built, as its JSON document."""
    buildings: tuple[BuildingRecord, ...] = ()
    walks: tuple[WalkRecord, ...] = ()
    tracks: tuple[TrackRecord, ...] = ()

    def translated(self, offset: Cell) -> Layout:
        dx, dy, dz = offset
        return self._moved(lambda old: (int(old[0] + dx), int(old[1] + dy), int(old[2] + dz)), Turn())

    def _turned(self, turning: Turning) -> Layout:
        """`design`, and each requirement's `field`, still speak of the building as it was generated."""
        return self._moved(turning.cell, turning.turn)

    def _moved(self, cell: Callable[[Cell], Cell], turn: Turn) -> Layout:
        def cells(old: tuple[Cell, ...]) -> tuple[Cell, ...]:
            return tuple(map(cell, old))

        def box(old: Box) -> Box:
            (x0, y0, z0), (x1, y1, z1) = cells(old)
            return (min(x0, x1), y0, min(z0, z1)), (max(x0, x1), y1, max(z0, z1))

        def room(old: RoomRecord) -> RoomRecord:
            floor = tuple(cell((x, 0, z))[::2] for x, z in old.floor)
            return replace(old, y=cell((0, old.y, 0))[1], floor=floor, box=box(old.box))

        def door(old: DoorRecord) -> DoorRecord:
            return replace(old, position=cell(old.position), facing=turn.side(old.facing))

        def window(old: WindowRecord) -> WindowRecord:
            return replace(old, cells=cells(old.cells), facing=turn.side(old.facing))

        def component(old: ComponentRecord) -> ComponentRecord:
            access, posts, clear = cells(old.access), cells(old.posts), cells(old.clear)
            return replace(old, box=box(old.box), access=access, posts=posts, clear=clear)

        def requirement(old: Requirement) -> Requirement:
            return replace(old, expected=_turned_measures(old.expected, turn), box=old.box and box(old.box))

        def building(old: BuildingRecord) -> BuildingRecord:
            return replace(old, box=box(old.box), layout=old.layout._moved(cell, turn))

        def walk(old: WalkRecord) -> WalkRecord:
            return replace(old, start=cell(old.start), goals=cells(old.goals), lit=cells(old.lit))

        return replace(
            self,
            rooms=tuple(map(room, self.rooms)),
            doors=tuple(map(door, self.doors)),
            windows=tuple(map(window, self.windows)),
            stairs=tuple(replace(stair, route=cells(stair.route)) for stair in self.stairs),
            components=tuple(map(component, self.components)),
            approach=cells(self.approach),
            requirements=tuple(map(requirement, self.requirements)),
            buildings=tuple(map(building, self.buildings)),
            walks=tuple(map(walk, self.walks)),
            tracks=tuple(replace(track, rails=cells(track.rails)) for track in self.tracks),
        )


def _turned_measures(expected: dict[str, Any], turn: Turn) -> dict[str, Any]:
    """A requirement of any kind gives its directions as `axis`, `side`, `width` and `depth`."""
    keys = {"width": "depth", "depth": "width"} if turn.quarters % 2 else {}
    return {
        keys.get(key, key): turn.value(key, value)
        if key in ("axis", "side") and isinstance(value, str)
        else value
        for key, value in expected.items()
    }
