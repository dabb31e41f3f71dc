"""The land that a sandbox starts with. Each chunk is a pure function of the seed and its place."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import STEP, Cell
from hearthwright.model.boxes import moved
from hearthwright.model.errors import HearthwrightError, suggest
from hearthwright.sandbox.chunks import Numbers
from hearthwright.sandbox.natures import Natures

TERRAINS = ("flat", "forest", "void")
SURFACE = 63
"""The top of flat land, and the level of the forest's ponds."""

_PLOT = 8
"""A tree and its crown keep within one plot, so no tree crosses a chunk's edge or leans on another."""
_POND, _POND_RADIUS, _POND_SPACING = (24, -8), 6, 96
_LAYERS = {
    "minecraft:the_nether": ("netherrack",) * 3,
    "minecraft:the_end": ("end_stone",) * 3,
}


def generator(
    terrain: str, dimension: str, natures: Natures, heights: tuple[int, int], seed: int
) -> Callable[[int, int], Numbers]:
    """The Nether and the End have no forest: there it is flat."""
    if terrain not in TERRAINS:
        raise HearthwrightError(f"There is no terrain {terrain!r}.", remedy=suggest(terrain, TERRAINS))
    if terrain == "forest" and dimension not in _LAYERS:
        return partial(_forest, natures, heights, seed)
    column = np.zeros(heights[1] - heights[0] + 1, np.uint16)
    if terrain != "void":
        column = _columns(natures, heights, np.full((1, 1), SURFACE), dimension)[0, :, 0]
    return lambda _x, _z: np.tile(column[None, :, None], (16, 1, 16))


def _columns(natures: Natures, heights: tuple[int, int], tops: NDArray[Any], dimension: str = "") -> Numbers:
    names = ("air", *_LAYERS.get(dimension, ("grass_block", "dirt", "stone")))
    air, turf, soil, rock = (natures.named(name).number for name in names)
    depth = tops[:, None, :] - np.arange(heights[0], heights[1] + 1)[None, :, None]
    grid: Numbers = np.array([air, turf, soil, soil, soil, rock], np.uint16)[np.clip(depth + 1, 0, 5)]
    grid[:, 0] = natures.named("bedrock").number
    return np.ascontiguousarray(grid)


def _forest(natures: Natures, heights: tuple[int, int], seed: int, chunk_x: int, chunk_z: int) -> Numbers:
    x, z = np.meshgrid(np.arange(16) + chunk_x * 16, np.arange(16) + chunk_z * 16, indexing="ij")
    phase = Random(seed).uniform(0, 6.28)
    half = _POND_SPACING // 2
    from_pond = np.hypot(
        (x - _POND[0] + half) % _POND_SPACING - half, (z - _POND[1] + half) % _POND_SPACING - half
    )
    hills = 7 + 5 * np.sin(x / 24) + 1.9 * np.sin(z / 11 + x / 31 + phase)
    rise = np.minimum(hills, np.maximum(0, (from_pond - _POND_RADIUS - 2) / 2))
    tops = SURFACE + np.where(from_pond < _POND_RADIUS, (from_pond - _POND_RADIUS) // 2, rise).astype(int)
    grid = _columns(natures, heights, tops)
    y = np.arange(heights[0], heights[1] + 1)[None, :, None]
    depth = tops[:, None, :] - y

    def lay(name: str, where: NDArray[Any]) -> None:
        grid[np.broadcast_to(where, grid.shape)] = natures.named(name).number

    rock = (depth > 3) & (y > heights[0])
    lay("deepslate", rock & (y < 0))
    lay(
        "andesite",
        rock & (y > 40) & ((np.sin(x / 3 + phase) * np.sin(z / 4))[:, None, :] + np.sin(y / 2) > 1.5),
    )
    lay(
        "cave_air",
        (abs(depth - 7) <= 1) & (abs(np.sin(z / 14 + np.sin(x / 9 + phase) / 3)) < 0.12)[:, None, :],
    )
    lay("sand", (depth == 0) & (from_pond < _POND_RADIUS + 1.5)[:, None, :])
    lay("water", (depth < 0) & (y <= SURFACE))
    dice = Random(f"{seed} {chunk_x} {chunk_z}")
    for cell, name in _growth(dice, tops - heights[0], from_pond > _POND_RADIUS + 3, natures.game):
        if not grid[cell] or name == "dirt" or name.endswith("_log"):
            grid[cell] = natures.named(name).number
    return grid


def _growth(dice: Random, tops: NDArray[Any], dry: NDArray[Any], game: str) -> Iterator[tuple[Cell, str]]:
    trunks = set()
    for plot_x, plot_z in product(range(0, 16, _PLOT), repeat=2):
        x, z = plot_x + dice.randint(2, _PLOT - 3), plot_z + dice.randint(2, _PLOT - 3)
        if dice.random() < 0.6 and dry[x, z]:
            trunks.add((x, z))
            for offset, name in _tree(dice.choice(("oak", "oak", "birch")), dice.randint(6, 7)):
                yield moved((x, int(tops[x, z]), z), offset), name
    grass = "short_grass" if "short_grass" in registry(game) else "grass"
    plants = (*[grass] * 6, "fern", "poppy", "dandelion", "tall_grass", "lilac")
    for x, z in product(range(16), repeat=2):
        if dice.random() < 0.14 and dry[x, z] and (x, z) not in trunks:
            plant, y = dice.choice(plants), int(tops[x, z]) + 1
            yield (x, y, z), plant
            if plant in ("tall_grass", "lilac"):
                yield (x, y + 1, z), f"{plant}[half=upper]"


@cache
def _tree(wood: str, height: int) -> tuple[tuple[Cell, str], ...]:
    """Counted from the soil under the trunk. The leaves have the distances that the game would give them."""
    logs = [(0, y, 0) for y in range(1, height + 1)]
    crown = {
        (x, height + dy, z)
        for dy, radius in ((-2, 2), (-1, 2), (0, 1), (1, 1))
        for x, z in product(range(-radius, radius + 1), repeat=2)
        if abs(x * z) < radius**2 or dy == 0
    } - set(logs)
    parts = [((0, 0, 0), "dirt"), *((cell, f"{wood}_log") for cell in logs)]
    front, distance = logs, 0
    while front := sorted(crown & {moved(cell, step) for cell in front for step in STEP.values()}):
        distance += 1
        crown -= set(front)
        parts += [(cell, f"{wood}_leaves[distance={distance}]") for cell in front]
    return tuple(parts)
