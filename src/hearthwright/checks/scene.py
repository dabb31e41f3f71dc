"""What the rules share: the blocks, the Layout's claims, and measurements made on first use."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.kinds import DIRT, EMPTY, SAND, TERRAIN, WATER
from hearthwright.blocks.light import block_light
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, beside
from hearthwright.blocks.state import AIR, block
from hearthwright.checks.air import OUTDOORS, Air
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.body import Obstacles
from hearthwright.checks.cells import Labels
from hearthwright.checks.inference import infer_rooms
from hearthwright.checks.movement import Walk
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import contains
from hearthwright.model.build import Build
from hearthwright.model.finding import Severity
from hearthwright.model.layout import BuildingRecord, ComponentRecord, Layout, RoomRecord

RUG = 3
"""Up to this height in sixteenths, a thing on the floor is walked over and leaves the floor free."""


@dataclass(frozen=True)
class Fault:
    """A Finding before it has its rule's name. What is left out follows from the rule and the position."""

    position: Cell
    message: str
    remedy: str
    component: str | None = None
    severity: Severity | None = None


def floor_cells(room: RoomRecord) -> list[Cell]:
    return [(x, room.y, z) for x, z in room.floor]


def middle(room: RoomRecord) -> Cell:
    cells = sorted(floor_cells(room))
    return cells[len(cells) // 2] if cells else room.box[0]


def _grounded(build: Build) -> Build:
    """With turf wherever the world's ground is taken to be, so that every rule judges it as usual."""
    if build.untouched is None:
        return build
    ground = np.logical_and.accumulate(build.untouched, axis=1)
    grid = np.where(ground, np.uint16(len(build.palette)), build.grid)
    return replace(build, grid=grid, palette=(*build.palette, block("grass_block")), untouched=None)


class Scene:
    def __init__(self, build: Build, layout: Layout | None) -> None:
        self.build = build
        self.blocks = Blocks(_grounded(build) if layout and layout.on_world_ground else build)
        self.declared = layout is not None
        self.layout = layout or Layout()
        self._free_floors: dict[RoomRecord, dict[Cell, int]] = {}

    @cached_property
    def strays(self) -> dict[str, Cell]:
        """For each part of the Layout that leaves the grid, a cell that does."""
        layout = self.layout
        claims = [
            *((room.name, (*room.box, *floor_cells(room))) for room in layout.rooms),
            *((door.component, (door.position,)) for door in layout.doors),
            *((window.component, window.cells) for window in layout.windows),
            *((stair.component, stair.route) for stair in layout.stairs),
            *((part.name, (*part.box, *part.access, *part.posts, *part.clear)) for part in layout.components),
            ("approach", layout.approach),
            *((building.name, building.box) for building in layout.buildings),
            *((walk.name, (walk.start, *walk.goals, *walk.lit)) for walk in layout.walks),
            *((track.name, track.rails) for track in layout.tracks),
        ]
        return {name: cell for name, cells in claims for cell in cells if not self.blocks.holds(cell)}

    @cached_property
    def obstacles(self) -> Obstacles:
        return Obstacles(self.blocks, pushing=not self.declared)

    @cached_property
    def walk(self) -> Walk:
        return Walk(self.obstacles)

    @cached_property
    def air(self) -> Air:
        return Air(self.blocks, screens=not self.declared)

    @cached_property
    def light(self) -> NDArray[np.int8]:
        """Block light, with spare layers on top for a player who stands on the highest block."""
        headed = np.pad(self.blocks.grid, ((0, 0), (0, 3), (0, 0)), constant_values=len(self.blocks.states))
        return block_light(headed, [*self.blocks.states, AIR])

    @cached_property
    def stand_spaces(self) -> Labels:
        """The body of air that each stand is in."""
        return self.air.around(self.walk.cells)

    @cached_property
    def found_rooms(self) -> tuple[RoomRecord, ...]:
        """Enclosed, furnished floors that the Layout does not declare."""
        if self.layout.buildings:  # Each is searched by itself.
            return ()
        return infer_rooms(self.blocks, self.air, self.walk, self.layout.rooms)

    @property
    def rooms(self) -> tuple[RoomRecord, ...]:
        return self.layout.rooms if self.declared else self.found_rooms

    @cached_property
    def edge(self) -> Mask:
        """The outermost columns of the terrain, indexed [x, z]."""
        land = self.blocks.named(f"{TERRAIN}|{WATER}").any(axis=1) | ~self.blocks.named(EMPTY)[:, 0]
        land = np.asarray(ndimage.binary_fill_holes(land))
        return np.asarray(land & ~ndimage.binary_erosion(land))

    @cached_property
    def starts(self) -> list[int]:
        """Where a visitor arrives: the head of the approach or of a walk, or else the terrain's edge.

        Without a Layout, any open soil too: a jump on the way up a hill is no fault of the house.
        """
        walk = self.walk
        if self.layout.approach:
            return walk.at(self.layout.approach[0])
        if self.layout.walks:
            return [stand for each in self.layout.walks for stand in walk.at(each.start)]
        outdoors = walk.centred & (self.stand_spaces == OUTDOORS)
        stands = np.flatnonzero(outdoors & self.edge[walk.i // 2, walk.k // 2])
        lowest = np.unique(walk.cells[stands][:, ::2], axis=0, return_index=True)[1]
        starts = stands[lowest]
        if not self.declared:
            stands = np.flatnonzero(outdoors)
            x, y, z = walk.cells[stands].T
            soil = self.blocks.named(f"{DIRT}|{SAND}|dirt_path|gravel|snow_block")
            starts = np.union1d(starts, stands[soil[x, np.clip(y - 1, 0, soil.shape[1] - 1), z]])
        return [int(stand) for stand in starts]

    @cached_property
    def reached(self) -> Mask:
        return self.walk.spread(self.starts)

    @cached_property
    def usable(self) -> Mask:
        """Stands that a visitor can get to and come back from."""
        return self.reached & self.walk.spread(self.starts, backwards=True)

    def free_floor(self, room: RoomRecord) -> dict[Cell, int]:
        """The stand on each cell of a room's floor that furniture leaves free."""
        if room not in self._free_floors:
            below, above = (2, RUG) if room in self.layout.rooms else (1, 14)
            stands = ((cell, self.walk.at(cell, below=below, above=above)) for cell in floor_cells(room))
            self._free_floors[room] = {cell: found[0] for cell, found in stands if found}
        return self._free_floors[room]

    def bedside(self, half: Cell) -> list[int]:
        """The stands from which a player gets into a bed. An upper bunk is used from the floor."""
        bed = self.blocks[half]
        facing = bed.get("facing")
        halves = half, beside(half, OPPOSITE[facing] if bed.get("part") == "head" else facing)
        sides = (beside(each, side) for each in halves for side in SIDES)
        return [stand for place in sides for stand in self.walk.at(place, below=32)]

    def component_at(self, cell: Cell) -> str:
        """The name of the smallest room or component around a cell."""
        layout = self.layout
        records: list[RoomRecord | ComponentRecord | BuildingRecord]
        records = [*layout.rooms, *layout.components, *layout.buildings]
        around = [
            (prod(high - low + 1 for low, high in zip(*record.box, strict=True)), record.name)
            for record in records
            if contains(record.box, cell)
        ]
        return min(around)[1] if around else "build"
