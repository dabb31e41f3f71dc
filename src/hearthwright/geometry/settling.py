"""What the game changes once a placed Build ticks: water spreads, and leaves count their way to a log."""

from dataclasses import replace

import numpy as np

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import LOG, WATER, named, wet
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, beside
from hearthwright.blocks.state import BlockState
from hearthwright.model.build import Build

_ADRIFT = 7


def settled(build: Build) -> Build:
    """Its palette may hold a state twice, or unused, so it is for `finished` to tidy."""
    return with_leaves_counted(_soaked(build))


def with_leaves_counted(build: Build) -> Build:
    """Only persistent leaves are changed, since a count of 7 would make the others decay."""
    leaves = build.map(lambda state: state.name.endswith("_leaves"))
    places = np.flatnonzero(np.pad(leaves, 1))
    logs = np.pad(build.map(lambda state: named(state, LOG)), 1)
    distance = np.where(logs, 0, _ADRIFT).astype(np.int8).ravel()
    _, height, depth = logs.shape
    steps = np.outer((1, -1), (height * depth, depth, 1)).reshape(-1, 1)
    for _ in range(_ADRIFT - 1):
        distance[places] = np.minimum(distance[places + steps].min(axis=0) + 1, _ADRIFT)
    pairs, which = np.unique(build.grid[leaves].astype(int) * 8 + distance[places], return_inverse=True)
    counted = (_counted(build.palette[pair // 8], pair % 8) for pair in pairs.tolist())
    grid = build.grid.copy()
    grid[leaves] = len(build.palette) + which
    return replace(build, grid=grid, palette=(*build.palette, *counted))


def _counted(leaves: BlockState, distance: int) -> BlockState:
    return leaves.having(distance=distance) if leaves.get("persistent") == "true" else leaves


def _soaked(build: Build) -> Build:
    """Water renews itself between two sources, and so fills a dry fence or slab that stands there."""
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
