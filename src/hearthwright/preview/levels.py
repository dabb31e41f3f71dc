"""The floors of a Build and their rooms, from its Layout or else from its blocks."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.state import BlockState
from hearthwright.model.build import Build
from hearthwright.preview.looks import INVISIBLE

Mask = NDArray[np.bool_]

MOST_INFERRED = 8
_LEAST_FLOOR = 6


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
        return np.array([room.floor for room in self.rooms]).any(axis=0)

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


def levels_of(build: Build) -> tuple[Level, ...]:
    """Lowest first, and never empty."""
    found: dict[int, list[Room]] = {}
    for record in build.layout.rooms if build.layout else ():
        floor = columns_mask(build, record.floor)
        if floor.any():
            label = " + ".join(record.purposes) or record.name
            found.setdefault(record.level, []).append(Room(label, record.y, floor))
    return tuple(Level(number, tuple(found[number])) for number in sorted(found)) or _inferred(build)


def columns_mask(build: Build, columns: tuple[tuple[int, int], ...]) -> Mask:
    mask = np.zeros(build.size[::2], bool)
    places = np.array(columns, int).reshape(-1, 2)
    mask[tuple(places[((places >= 0) & (places < mask.shape)).all(axis=1)].T)] = True
    return mask


def is_cube(state: BlockState) -> bool:
    return state.name not in INVISIBLE and registry().shape(state) == FULL_CUBE


def is_obstacle(state: BlockState) -> bool:
    """Higher than a carpet."""
    return state.name not in INVISIBLE and any(box[4] > 3 for box in registry().shape(state))


def _inferred(build: Build) -> tuple[Level, ...]:
    """A level is a layer with plenty of standing room that is roofed and has walls around it."""
    blocked = build.map(is_obstacle)
    built = blocked & ~build.map(lambda state: state.name.endswith("_leaves"))
    padded = np.pad(blocked, ((0, 0), (1, 1), (0, 0)))
    standing = padded[:, :-2] & ~blocked & ~padded[:, 2:] & _before(built, 1, reverse=True)
    walls = sum(
        _before(built, axis, reverse=back).astype(np.int8) for axis in (0, 2) for back in (False, True)
    )
    standing &= walls == 4
    # Ledges and the tops of furniture are narrow; floors are not.
    areas = ndimage.binary_opening(standing, np.ones((2, 1, 2), bool)).sum(axis=(0, 2))
    layers: list[int] = []
    for y in np.argsort(-areas, kind="stable").tolist():
        if areas[y] >= max(_LEAST_FLOOR, areas.max() / 5) and all(abs(y - other) > 2 for other in layers):
            layers.append(y)
    levels = []
    for number, y in enumerate(sorted(layers[:MOST_INFERRED])):
        doors = build.map(lambda state: state.name.endswith("_door"))[:, y]
        parts, _ = ndimage.label(standing[:, y] & ~doors)
        sizes = np.bincount(parts.ravel())[1:]
        kept = [at for at in np.argsort(-sizes, kind="stable")[:12] if sizes[at] >= min(4, sizes.max())]
        levels.append(Level(number, tuple(Room("", y, parts == at + 1) for at in kept)))
    whole = Room("", min(1, build.size[1] - 1), np.ones(build.size[::2], bool))
    return tuple(levels) or (Level(0, (whole,)),)


def _before(mask: Mask, axis: int, *, reverse: bool) -> Mask:
    """Whether anything is set at or before each cell along an axis."""
    if reverse:
        return np.flip(np.logical_or.accumulate(np.flip(mask, axis), axis), axis)
    return np.logical_or.accumulate(mask, axis)
