"""Light, as far as plants care: the sky counts in full at any hour."""

import numpy as np

from hearthwright.blocks.kinds import named
from hearthwright.blocks.light import BRIGHTEST, block_light, opacity
from hearthwright.blocks.sides import Cell, beside
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.masks import Mask
from hearthwright.sandbox.chunks import Chunks, Numbers
from hearthwright.sandbox.natures import Nature

_CROPS = "wheat|carrots|potatoes|beetroots|.*_crop"
_CROP_LIGHT = 8
_TOO_BRIGHT_FOR_MUSHROOMS = 13
_DAYLIGHT = BlockState.parse("light[level=15]")


def light_suits(world: Chunks, cell: Cell, own: Nature) -> bool:
    if named(own.state, _CROPS):
        return _lit(world, cell, _CROP_LIGHT)
    if named(own.state, "(red|brown)_mushroom"):
        bedded = named(world.at(beside(cell, "down")).state, "mycelium|podzol|.*_nylium")
        return bedded or not _lit(world, cell, _TOO_BRIGHT_FOR_MUSHROOMS)
    return True


def _lit(world: Chunks, cell: Cell, least: int) -> bool:
    (x, y, z), reach = cell, BRIGHTEST - least
    top = max(world.heights[1], y + reach)
    if world.has_sky and not _shades(world, world.read((cell, (x, top, z)))).any():
        return True
    columns = world.read(((x - reach, y - reach, z - reach), (x + reach, top, z + reach)))
    near = columns[:, : 2 * reach + 1].copy()
    if world.has_sky:
        covered = np.logical_or.accumulate(_shades(world, columns)[:, ::-1], axis=1)[:, ::-1]
        near[~covered[:, : 2 * reach + 1]] = world.natures.of(_DAYLIGHT).number
    used, grid = np.unique(near, return_inverse=True)
    palette = [world.natures.numbered[number].modern for number in used]
    return bool(
        block_light(grid.reshape(near.shape).astype(np.uint16), palette)[reach, reach, reach] >= least
    )


def _shades(world: Chunks, numbers: Numbers) -> Mask:
    def shades(nature: Nature) -> bool:
        return opacity(nature.modern) > 0 or named(nature.state, ".*_(slab|stairs)|farmland|dirt_path|snow")

    return world.natures.table("shades", shades)[numbers]
