"""What is building, what is nature and what is indoors, in a Build that need not be sealed or even hollow."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.kinds import BARS, DIRT, EMPTY, GLASS, SAND, WATER, named
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import BlockState
from hearthwright.checks.air import OUTDOORS, Air
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.cells import LEVEL, Numbers
from hearthwright.geometry.masks import Mask, grown, neighbour
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build
from hearthwright.model.layout import Box

SOIL = f"{DIRT}|{SAND}|dirt_path|farmland|gravel|clay|snow_block"
FOLIAGE = ".*_leaves|(flowering_)?azalea|(pale_)?moss_carpet|bamboo|cactus|lily_pad|big_dripleaf|snow"
RAIL = f".*_(fence|fence_gate|wall|pane)|{BARS}"

_LEAST_ROOM = 12


def box_over(columns: Mask, low: float, high: float) -> Box:
    (x0, z0), (x1, z1) = (ends(np.argwhere(columns), axis=0) for ends in (np.min, np.max))
    return as_cell((x0, int(low), z0)), as_cell((x1, int(high), z1))


def parts_of(mask: Mask, least: int = 1, structure: Mask | None = None) -> list[Mask]:
    """The connected parts that have at least so many cells."""
    labels = ndimage.label(mask, structure)[0]
    return [labels == number for number in np.flatnonzero(np.bincount(labels.ravel()) >= least) if number]


def spread(mask: Mask, steps: int = 1, through: Mask | None = None) -> Mask:
    """Grown across faces."""
    return np.asarray(ndimage.binary_dilation(mask, iterations=steps, mask=through))


def lies_towards(mask: Mask, axis: int, step: int) -> Mask:
    """Cells with one of `mask` at them or anywhere further along an axis."""
    return (
        np.flip(np.logical_or.accumulate(np.flip(mask, axis), axis), axis)
        if step > 0
        else (np.logical_or.accumulate(mask, axis))
    )


def highest(mask: Mask) -> Numbers:
    """The y of each column's top cell, or -1."""
    return np.asarray(np.where(mask, np.arange(mask.shape[1])[:, None], -1).max(axis=1))


def _is_obstacle(state: BlockState) -> bool:
    return bool(all_blocks().shape(state)) and not named(state, f"{FOLIAGE}|{EMPTY}|.*_carpet")


def _roomy(mask: Mask) -> Mask:
    """Without the pockets that are too small or too low for anyone to be in."""
    labels = ndimage.label(mask)[0]
    tall = np.bincount(labels[mask & neighbour(mask, "up", False)], minlength=labels.max() + 1)
    return np.asarray(((np.bincount(labels.ravel()) >= _LEAST_ROOM) & (tall >= 4))[labels] & mask)


class Survey:
    """Masks are indexed [x, y, z], or [x, z] for columns."""

    def __init__(self, build: Build) -> None:
        self.blocks = blocks = Blocks(build)
        self.solid = blocks.map(_is_obstacle)
        self.cube = self.solid & blocks.map(lambda state: all_blocks().shape(state) == FULL_CUBE)
        self.soil = blocks.named(SOIL)
        self.built = self.solid & ~self.soil
        self.water = blocks.named(WATER)
        self.glass = blocks.named(GLASS)
        self.rail = blocks.named(RAIL)
        self.bulk = self.cube | self.soil | blocks.named(".*_(stairs|slab)")
        """What walls, floors and roofs are made of."""
        self.layers = np.arange(blocks.size[1])[:, None]
        self.indoors = self._indoors()

    def _indoors(self) -> Mask:
        air = Air(self.blocks)
        sealed = _roomy(air.space > OUTDOORS)
        # Many builders leave a window unglazed or a doorway open, so walls and a roof must do instead.
        walls = air.walls | self.rail
        free, covered = ~self.bulk & ~self.water & ~self.glass, lies_towards(self.bulk, 1, 1)
        walled = free & covered & lies_towards(self.bulk | (self.layers == 0), 1, -1)
        sides = sum(lies_towards(walls, axis, step).astype(int) for axis in (0, 2) for step in (1, -1))
        facing_gap, walled = (walled & (sides >= least) & ~walls for least in (3, 4))
        for reach in 3, 1:  # The air near an opening is left out, unless the house is so small that all is.
            deep = _roomy(walled & ~spread(~covered & ~walls, reach, free & ~walls))
            if deep.any() or sealed.any():
                break
        if (deep & ~sealed).sum() <= sealed.sum() / 2:
            return sealed
        return np.asarray(sealed | spread(spread(deep, 3, walled), 1, facing_gap))

    @cached_property
    def mass(self) -> Mask:
        """Each layer's walls with all that they enclose, less whatever is thinner than 3."""
        filled = ndimage.binary_fill_holes((self.built & self.bulk) | self.glass | self.indoors, LEVEL)
        return np.asarray(ndimage.binary_opening(filled, np.ones((3, 1, 3), bool)))

    @cached_property
    def core(self) -> Mask:
        """The rooms, or in a model that has none, the inside of its mass."""
        if self.indoors.any():
            return self.indoors
        inner = ndimage.binary_erosion(self.mass, LEVEL) & neighbour(self.mass, "down", False)
        return np.asarray(inner & (self.layers > 0))

    @cached_property
    def over_rooms(self) -> Mask:
        return np.asarray((self.core & ~(self.indoors & self.solid)).any(axis=1))

    @cached_property
    def footprint(self) -> Mask:
        """The columns of the rooms and their walls."""
        walls = grown(self.over_rooms) & (self.solid & (self.layers >= self.lowest_floor)).any(axis=1)
        return np.asarray(walls | self.over_rooms)

    @cached_property
    def lowest_floor(self) -> int:
        return int(self.core.any(axis=(0, 2)).argmax())

    @cached_property
    def roof_y(self) -> Numbers:
        """The top block of the shell in each column, under any tree, cupola or higher eave; or -1."""
        ceiling = np.where(self.over_rooms, highest(self.core), -1)
        ceiling = np.where(self.over_rooms, ceiling, ndimage.maximum_filter(ceiling, 3))
        shell = self.bulk | self.glass & self.cube
        above = self.layers > ceiling[:, None]
        beyond = lies_towards(above & ~shell & (self.layers > ceiling[:, None] + 1), 1, -1)
        return np.where(self.footprint, highest(shell & ~beyond), -1)

    def on_roof(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The value at each column's `roof_y`."""
        return np.take_along_axis(cells, self.roof_y[:, None], axis=1)[:, 0]

    @cached_property
    def standing(self) -> Mask:
        """Cells with a floor under them and room for a player."""
        clear = ~self.solid & ~self.water
        return np.asarray(clear & neighbour(clear, "up", True) & neighbour(self.bulk, "down", False))

    def beside(self, mask: Mask) -> Mask:
        return np.asarray(np.any([neighbour(mask, side, False) for side in SIDES], axis=0))
