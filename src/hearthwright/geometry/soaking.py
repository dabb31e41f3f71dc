"""Water renews itself between two sources, and so fills a dry fence or slab that stands there."""

import numpy as np

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import WATER, named, wet
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, beside
from hearthwright.blocks.state import BlockState
from hearthwright.model.build import Build


def soaked(build: Build) -> Build:
    """With the blocks waterlogged that the game would waterlog."""
    while cells := _flooding(build):
        build = build.edited({cell: build[cell].having(waterlogged=True) for cell in cells})
    return build


def _flooding(build: Build) -> list[Cell]:
    sources = build.map(wet)
    water = np.pad(sources, 1).astype(np.int8)
    around = water[2:, 1:-1, 1:-1] + water[:-2, 1:-1, 1:-1] + water[1:-1, 1:-1, 2:] + water[1:-1, 1:-1, :-2]
    cells = ((x, y, z) for x, y, z in np.argwhere((around >= 2) & ~sources).tolist())
    return [cell for cell in cells if _floods(build, cell)]


def _floods(build: Build, cell: Cell) -> bool:
    state, under = all_blocks().complete(build[cell]), build[beside(cell, "down")]
    if state.get("waterlogged") != "false" or not (all_blocks().shape(under) or named(under, WATER)):
        return False
    return sum(_feeds(build[beside(cell, side)], side, state) for side in SIDES) >= 2


def _feeds(source: BlockState, side: str, state: BlockState) -> bool:
    return wet(source) and not (sturdy(state, side) or sturdy(source, OPPOSITE[side]))
