"""The building as planned, before any block is placed. Coordinates are the canvas's."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from hearthwright.architecture.dice import Dice
from hearthwright.architecture.limits.lot import Lot
from hearthwright.architecture.palette import Palette
from hearthwright.blocks.sides import Cell, Column, Side, ahead
from hearthwright.design.limits import Limits
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Heights, Mask, columns_of
from hearthwright.geometry.rect import Rect
from hearthwright.geometry.shells import Shell
from hearthwright.geometry.stairs import Flight, Step


def _unset() -> Mask:
    return np.zeros((0, 0), bool)


@dataclass(frozen=True)
class RoomWish:
    purposes: tuple[str, ...]
    furnishings: tuple[str, ...] = ()


@dataclass(eq=False, kw_only=True)
class RoofPlan:
    kind: str
    ridge: str
    pitch: float
    profile: str
    overhang: int
    cupola: Column | None = None
    shell: Shell | None = None
    """None for the flat kinds."""


@dataclass(eq=False, kw_only=True)
class Storey:
    mass: Mass = field(repr=False)
    level: int
    path: str
    """The design's path to this level."""
    kind: str
    walls: str
    layout: str | None
    wishes: list[RoomWish] = field(default_factory=list)
    rect: Rect
    floor: int
    """The y of the floor blocks."""
    height: int
    """Up to the next floor, or to the beam under the eaves."""
    footprint: Mask = field(default_factory=_unset, repr=False)
    interior: Mask = field(default_factory=_unset, repr=False)
    headroom: Heights = field(default_factory=lambda: np.zeros((0, 0), int), repr=False)
    """Cells of air above the floor in each column."""
    solid: set[Column] = field(default_factory=set, repr=False)
    """Interior columns walled up to the ceiling: partitions, chimneys, the cheeks of a recessed door."""
    blocked: set[Column] = field(default_factory=set, repr=False)
    """Interior columns that hold a stair, steps or a hearth."""
    well: set[Column] = field(default_factory=set, repr=False)
    """Columns with no floor, over the stair from below."""
    keep: set[Column] = field(default_factory=set, repr=False)
    """Columns before doors and at the ends of stairs. They stay clear, and connected within each room."""
    rooms: list[RoomPlan] = field(default_factory=list, repr=False)

    @property
    def name(self) -> str:
        return f"{self.mass.name}/{self.level}"

    @property
    def top(self) -> int:
        return self.floor + self.height

    @property
    def is_top(self) -> bool:
        return self is self.mass.storeys[-1]

    def standing(self) -> set[Column]:
        """The columns where a player can stand on this floor."""
        return set(columns_of(self.headroom >= 2)).difference(self.solid, self.blocked, self.well)


@dataclass(eq=False, kw_only=True)
class Mass:
    """A design's Volume, with every choice made."""

    name: str
    shape: str
    rect: Rect
    """At the lowest level."""
    parent: Mass | None = field(default=None, repr=False)
    side: Side | None = None
    """The parent's side that it joins."""
    base: str
    walls: str
    envelope: str
    stair: str | None = None
    chimney: bool | None = None
    storeys: list[Storey] = field(default_factory=list, repr=False)
    roof: RoofPlan = field(init=False, repr=False)
    posts: dict[str, list[int]] = field(default_factory=dict, repr=False)
    """For each side, the coordinates along it that divide the wall into bays, corners left out."""

    @property
    def ground_storey(self) -> Storey:
        return next(storey for storey in self.storeys if storey.kind != "cellar")


@dataclass(eq=False, kw_only=True)
class RoomPlan:
    name: str
    purposes: tuple[str, ...]
    furnishings: tuple[str, ...]
    """Block names that the design requires here."""
    storey: Storey = field(repr=False)
    columns: set[Column] = field(repr=False)
    """All of its air, with stairs, wells and low corners."""
    hearth: Frame | None = None
    """The fire's cell, facing into the room."""


@dataclass(eq=False, kw_only=True)
class Doorway:
    component: str
    column: Column
    y: int
    """The lower half."""
    facing: Side
    """Outwards, for an outside door."""
    kind: Literal["entrance", "outside", "inside", "opening"]
    storey: Storey = field(repr=False)
    passage: int = 0
    """Further cells of wall to cut through, ahead of the door."""
    recessed: bool = False
    """The door stands one cell in, behind a three-wide gap in the wall."""

    @property
    def frame(self) -> Frame:
        """At the floor block where the way crosses the outer face of the wall, facing out."""
        x, z = ahead(self.column, self.facing, self.passage + self.recessed)
        return Frame((x, self.y - 1, z), self.facing)


@dataclass(eq=False, kw_only=True)
class Staircase:
    component: str
    flight: Flight
    storey: Storey = field(repr=False)
    """Where its foot is."""


@dataclass(frozen=True, kw_only=True)
class Gablet:
    """The face of a dormer or cross-gable."""

    storey: Storey
    frame: Frame
    """At the middle of the face, on the lowest block that shows."""
    half_width: int


@dataclass(eq=False, kw_only=True)
class Terrace:
    """The flat top of a storey, where neither a storey nor a pitched roof covers it."""

    below: Storey
    columns: set[Column]
    """Within the parapet."""
    kind: str
    """`flat`, `terrace` (which can be walked out on) or `battlement` (which can too)."""
    keep: set[Column] = field(default_factory=set)


@dataclass(frozen=True, kw_only=True)
class Chimney:
    room: RoomPlan
    frame: Frame
    """At the floor block under the fire, facing the stack behind it."""
    outside: bool
    """The fire is let into the wall and the stack stands outside it."""


@dataclass(frozen=True, kw_only=True)
class Outlet:
    """A place out of doors that the site must connect to the ground and the path, without a jump."""

    component: str
    place: Cell
    """A player's feet on the last block that the component builds, in the middle of the opening."""
    facing: Side
    """The way on."""
    width: int = 1
    main: bool = False
    """On the way to the entrance."""


@dataclass(frozen=True, kw_only=True)
class Setting:
    """The design's Site, with every choice made but its features."""

    margin: int
    terrain: str
    downhill: Side
    fall: int
    soil: str
    planting: str
    trees: str
    tree_count: int | None
    """None for as many as frame the house well."""
    paving: str
    boundary: str


@dataclass(eq=False, kw_only=True)
class Plan:
    dice: Dice
    palette: Palette
    setting: Setting
    size: Cell
    grade: int
    """The y of the ground's top block at the house: at the uphill wall on a slope; on water, its surface."""
    masses: list[Mass]
    footprint: Mask
    """Columns under any storey."""
    taken: Mask
    """Columns out of doors that a component or an outlet holds at ground level."""
    shells: list[Shell] = field(default_factory=list)
    """Every pitched roof, dormers and cross-gables included."""
    doorways: list[Doorway] = field(default_factory=list)
    staircases: list[Staircase] = field(default_factory=list)
    steps: list[tuple[Storey, Step]] = field(default_factory=list)
    """Treads up to the doors between split levels."""
    gablets: list[Gablet] = field(default_factory=list)
    terraces: list[Terrace] = field(default_factory=list)
    chimneys: list[Chimney] = field(default_factory=list)
    outlets: list[Outlet] = field(default_factory=list)
    held: list[tuple[Rect, int, int]] = field(default_factory=list)
    """Boxes against the walls, with lowest and highest y, that components will fill. Chimneys keep out."""
    entrance: Doorway = field(init=False)
    limits: Limits = field(default_factory=Limits)
    lot: Lot | None = None

    @property
    def on_plot(self) -> Mask:
        """The columns that blocks may stand in: all of them, unless the design limits the plot."""
        mask = np.full(self.area, self.lot is None)
        if self.lot:
            mask[self.lot.rect.slices] = True
        return mask

    @property
    def area(self) -> Column:
        """The shape of every 2D mask."""
        return self.size[0], self.size[2]

    @property
    def storeys(self) -> list[Storey]:
        return [storey for mass in self.masses for storey in mass.storeys]

    @property
    def rooms(self) -> list[RoomPlan]:
        return [room for storey in self.storeys for room in storey.rooms]

    @property
    def bounds(self) -> Rect:
        """Around the walls of every storey."""
        return Rect.around(
            corner for s in self.storeys for corner in ((s.rect.x0, s.rect.z0), (s.rect.x1, s.rect.z1))
        )
