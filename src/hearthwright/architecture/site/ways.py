"""What the passes that make paths share: the room there is, and the ways laid out so far."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import around
from hearthwright.architecture.site.outline import tract_of
from hearthwright.architecture.site.soil import WEEDS
from hearthwright.blocks.kinds import WATER, named
from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.sides import Cell, Column, Side
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, grown, shrunk

HEADROOM = 3

_EARTHWORK = 5
"""The deepest cut and the highest fill, in blocks."""


@dataclass(frozen=True)
class Tread:
    """The walking surface of one column."""

    level: int
    """The height of its top, in half blocks."""
    heading: Side
    """The way's direction here."""
    stair: Side | None = None
    """Uphill, if it is a stair."""

    @property
    def y(self) -> int:
        """Of the block walked on."""
        return (self.level - 1) // 2

    @property
    def even(self) -> bool:
        return not self.stair and not self.level % 2

    def place(self, column: Column) -> Cell:
        return column[0], self.y + 1, column[1]


@dataclass(eq=False)
class Ways:
    scene: Scene
    centre: dict[Column, Tread] = field(default_factory=dict)
    """The lines that are walkable by construction. Verges are laid beside them."""
    joined: set[Column] = field(default_factory=set)
    """Those of `centre` that lead to the plot's edge."""
    main: list[Column] = field(default_factory=list)
    """From the foot of the main outlet to the plot's edge."""
    verges: dict[Column, Tread] = field(default_factory=dict)
    flights: set[Column] = field(default_factory=set)
    """Columns of outside stairs and their rails."""
    quayside: set[Column] = field(default_factory=set)
    """Those of `centre` that climb from the water, as a boarded stair."""
    built: Mask = field(init=False)
    """Cells that a way can neither clear nor pass through."""

    def __post_init__(self) -> None:
        canvas, land = self.scene.canvas, self.scene.land
        passable = canvas.where(lambda state: named(state, f"air|{WATER}|{WEEDS}|.*_fence_gate"))
        rooms = canvas.claims & Claim.ROOM.value > 0
        self.built = ~passable & (canvas.tags != Surface.TERRAIN) | rooms
        # Earth heaped over rooms is their roof, so no way may cut into it.
        under_earth = rooms & (np.arange(canvas.size[1])[None, :, None] <= land.heights[:, None, :])
        self.open = land.plot & ~grown(np.max(under_earth, axis=1))
        enclosure = tract_of(land).enclosure
        self.boundary = enclosure & ~shrunk(enclosure)
        self.wet = land.water > 0
        self.surface = land.heights + land.water + self.wet
        """The y of the block that is best walked on: the soil, or a deck just over the water."""
        self._brim = around(np.where(self.wet, land.heights + land.water, 0), 0).max(axis=0)
        self._levels: dict[Column, dict[int, float]] = {}

    def holds(self, column: Column) -> bool:
        width, depth = self.open.shape
        return 0 <= column[0] < width and 0 <= column[1] < depth and bool(self.open[column])

    def levels(self, column: Column) -> dict[int, float]:
        """The levels at which a way can cross a column, each with the cost of its earthwork."""
        if column not in self._levels:
            self._levels[column] = self._measure(column) if self.holds(column) else {}
        return self._levels[column]

    def _measure(self, column: Column) -> dict[int, float]:
        (x, z), canvas = column, self.scene.canvas
        ground, wet = int(self.surface[column]), bool(self.wet[column])
        built, claims, brim = self.built[x, :, z].tolist(), canvas.claims[x, :, z], int(self._brim[column])
        reserved, viewed = ((claims & claim.value).tolist() for claim in (Claim.RESERVED, Claim.VIEW))
        found = {}
        for y in range(ground if wet else max(ground - _EARTHWORK, 1), ground + _EARTHWORK + 1):
            above = slice(y + 1, y + HEADROOM)
            if any(built[above]) or y + HEADROOM >= len(built) or y < brim:
                continue
            cost = 4.0 * any(reserved[above])
            if built[y]:  # someone's floor, such as the paving under a gate
                if (y <= ground or claims[y + 1] & Claim.ROUTE.value) and self._is_floor((x, y, z)):
                    found[2 * y + 2] = cost + 2
                continue
            fill = slice(ground + 1 - wet, y + 1)
            if any(built[fill]) or any(viewed[fill]):
                continue
            if y <= ground and not wet and (canvas.empty((x, y - 1, z)) or built[ground + 1]):
                continue  # over a hollow, or under the foot of a post
            found[2 * y + 2] = cost + 1.3 * abs(y - ground)
            if y > brim and not built[y + HEADROOM]:
                found[2 * y + 1] = cost + 1.3 * abs(y - ground - 0.5)
        return found

    def _is_floor(self, cell: Cell) -> bool:
        state = self.scene.canvas[cell]
        return registry().shape(state) == FULL_CUBE or state.name == "dirt_path" or state.get("type") == "top"

    def low(self, column: Column, y: int) -> bool:
        """Whether only two cells are clear over a block, as under eaves: enough to walk, but not to climb."""
        return bool(self.built[column[0], y + HEADROOM, column[1]])

    def borrowed(self, column: Column, tread: Tread) -> bool:
        """Whether the tread is a floor that someone else laid."""
        return bool(self.built[column[0], tread.y, column[1]])

    def claim(self, column: Column, y: int) -> None:
        """Keeps the room over a block for the player."""
        cells = ((column[0], y + up, column[1]) for up in range(1, HEADROOM + 1))
        self.scene.canvas.claim((cell for cell in cells if cell in self.scene.canvas), Claim.ROUTE)
