"""The floors of a Build and their rooms, from its Layout or else from its blocks."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.blocks.kinds import BARS, named
from hearthwright.blocks.registry import FULL_CUBE, Shape, all_blocks
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.masks import Mask
from hearthwright.model.build import Build
from hearthwright.preview.looks import INVISIBLE
from hearthwright.translation.states import name_in

MOST_INFERRED = 8
_MOST_ROOMS = 12
_LEAST_FLOOR = 6
_FURNITURE = re.compile(".*(shelf|barrel|_table|furnace|smoker|loom|_leaves|hay_block)")


@dataclass(frozen=True, eq=False)
class Room:
    label: str
    y: int
    """The layer above the floor blocks."""
    floor: Mask
    """Indexed [x, z]."""


@dataclass(frozen=True, eq=False)
class Level:
    number: int
    rooms: tuple[Room, ...]

    @property
    def floor(self) -> Mask:
        return np.asarray(np.any([room.floor for room in self.rooms], axis=0))

    @property
    def title(self) -> str:
        return f"Level {self.number}"

    def heights(self) -> NDArray[np.int_]:
        """For every column, the y of the nearest room: joined volumes need not be level with each other."""
        heights = np.max([room.floor * room.y for room in self.rooms], axis=0)
        nearest = ndimage.distance_transform_edt(~self.floor, return_distances=False, return_indices=True)
        return np.asarray(heights[tuple(nearest)])

    def extent(self, margin: int) -> tuple[slice, slice]:
        x, z = (
            slice(max(int(at.min()) - margin, 0), min(int(at.max()) + 1 + margin, size))
            for at, size in zip(np.nonzero(self.floor), self.floor.shape, strict=True)
        )
        return x, z


def is_open_air(build: Build) -> bool:
    """A composition with no building, which has nothing to cut away."""
    return bool(build.layout and build.layout.composition and not build.layout.buildings)


def levels_of(build: Build) -> tuple[Level, ...]:
    """Lowest first, and never empty."""
    found: dict[int, list[Room]] = {}
    if is_open_air(build):
        return (Level(0, (Room("", build.size[1] - 1, np.ones(build.size[::2], bool)),)),)
    layouts = (build.layout, *(each.layout for each in build.layout.buildings)) if build.layout else ()
    for record in (room for layout in layouts for room in layout.rooms):
        floor = columns_mask(build, record.floor)
        if floor.any():
            label = " + ".join(record.purposes) or record.name
            found.setdefault(record.level, []).append(Room(label, record.y, floor))
    return tuple(Level(number, tuple(found[number])) for number in sorted(found)) or _inferred(build)


def stairwells(build: Build, level: Level) -> Mask:
    """Columns of the flights that start or end on a level, which its rooms' floors leave out."""
    stairs = build.layout.stairs if build.layout else ()
    layers = {room.y for room in level.rooms}
    routes = [stair.route for stair in stairs if any(y in layers for _, y, _ in stair.route)]
    return columns_mask(build, tuple((x, z) for route in routes for x, _, z in route))


def lower_wings(levels: tuple[Level, ...], level: Level) -> Mask:
    """Columns of the parts of a building that stop short of a level."""
    below = np.any([other.floor & (other.number < level.number) for other in levels], axis=0)
    above = np.any([other.floor & (other.number >= level.number) for other in levels], axis=0)
    around = np.ones((7, 7), bool)
    return np.asarray(ndimage.binary_dilation(below, around) & ~ndimage.binary_dilation(above, around))


def columns_mask(build: Build, columns: tuple[tuple[int, int], ...]) -> Mask:
    mask = np.zeros(build.size[::2], bool)
    places = np.array(columns, int).reshape(-1, 2)
    mask[tuple(places[((places >= 0) & (places < mask.shape)).all(axis=1)].T)] = True
    return mask


def _shape(state: BlockState) -> Shape:
    return all_blocks().shape(BlockState(name_in(state.name, DEFAULT_GAME), state.properties))


def is_cube(state: BlockState) -> bool:
    return state.name not in INVISIBLE and _shape(state) == FULL_CUBE


def is_wall(state: BlockState) -> bool:
    return is_cube(state) and not _FURNITURE.fullmatch(state.name)


def is_glazing(state: BlockState) -> bool:
    return "glass" in state.name or named(state, BARS)


def is_obstacle(state: BlockState) -> bool:
    """Higher than a carpet."""
    return state.name not in INVISIBLE and any(box[4] > 3 for box in _shape(state))


def _inferred(build: Build) -> tuple[Level, ...]:
    """A level is a layer with plenty of standing room under a roof and between walls."""
    blocked = build.map(is_obstacle)
    built = blocked & ~build.map(lambda state: state.name.endswith("_leaves"))
    padded = np.pad(blocked, ((0, 0), (1, 1), (0, 0)))
    standing = padded[:, :-2] & ~blocked & ~padded[:, 2:] & _before(built, 1, reverse=True)
    screens = np.roll(built & ~build.map(lambda state: state.name.endswith("_fence")), -1, axis=1)
    walls = sum(
        _before(screens, axis, reverse=back).astype(np.int8) for axis in (0, 2) for back in (False, True)
    )
    indoors = np.equal(walls, 4)
    standing &= indoors
    # Ledges and the tops of furniture are narrow; floors are not.
    areas = ndimage.binary_opening(standing, np.ones((2, 1, 2), bool)).sum(axis=(0, 2))
    layers: list[int] = []
    for y in np.argsort(-areas, kind="stable").tolist():
        if areas[y] >= max(_LEAST_FLOOR, areas.max() / 5) and all(abs(y - other) > 2 for other in layers):
            layers.append(y)
    partitions = build.map(lambda state: is_wall(state) or is_glazing(state) or state.name.endswith("_door"))
    # A room takes in the furniture that stands on its floor.
    within = indoors & ~np.roll(partitions, -1, axis=1) & padded[:, :-2]
    floors = ndimage.binary_dilation(standing & within, np.ones((3, 1, 3), bool), mask=within)
    levels: list[Level] = []
    for y in sorted(layers[:MOST_INFERRED]):
        rooms = [Room("", y, part) for part in _parts(floors[:, y], 4)]
        # A wing may stand a step or two higher or lower.
        for other in (at for at in (y + 1, y - 1, y + 2, y - 2) if 0 <= at < build.size[1]):
            taken = np.any([room.floor for room in rooms], axis=0)
            wings = _parts(floors[:, other], 4 * _LEAST_FLOOR)
            rooms += [
                Room("", other, part & ~taken) for part in wings if (part & taken).sum() < part.sum() / 4
            ]
        if rooms:
            levels.append(Level(len(levels), tuple(rooms)))
    whole = Room("", min(1, build.size[1] - 1), np.ones(build.size[::2], bool))
    return tuple(levels) or (Level(0, (whole,)),)


def _parts(floor: Mask, least: int) -> list[Mask]:
    """The largest connected pieces."""
    parts, _ = ndimage.label(floor)
    sizes = np.bincount(parts.ravel())[1:]
    return [parts == at + 1 for at in np.argsort(-sizes, kind="stable")[:_MOST_ROOMS] if sizes[at] >= least]


def _before(mask: Mask, axis: int, *, reverse: bool) -> Mask:
    """Whether anything is set at or before each cell along an axis."""
    if reverse:
        return np.flip(np.logical_or.accumulate(np.flip(mask, axis), axis), axis)
    return np.logical_or.accumulate(mask, axis)
