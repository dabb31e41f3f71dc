"""Plain boxes, as a beginner or a naive generator builds them: the low end of the quality score."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np

from hearthwright import BlockState, Build
from hearthwright.blocks.rotation import rotated
from hearthwright.geometry.finishing import finished

MARGIN = 3
SPECKLE = ("cobblestone", "andesite", "stone_bricks", "mossy_cobblestone", "bricks", "tuff", "birch_planks")
FURNITURE = ("crafting_table", "furnace", "chest", "bookshelf", "torch")


def box(width: int, depth: int, height: int, roof: str = "flat", wall: str = "oak_planks") -> Build:
    """On a lawn, with a door, a window every third block, some furniture and a flat, gable or hip roof."""
    size = width + 2 * MARGIN, height + max(width, depth) // 2 + 4, depth + 2 * MARGIN
    cells = {(x, 0, z): "grass_block" for x in range(size[0]) for z in range(size[2])}

    def put(x: int, y: int, z: int, state: str) -> None:
        cells[x + MARGIN, y, z + MARGIN] = state

    for x, z in product(range(width), range(depth)):
        put(x, 0, z, "cobblestone")
        on_x, on_z = x in (0, width - 1), z in (0, depth - 1)
        for y in range(1, height + 1) if on_x or on_z else ():
            glazed = y % 4 == 2 and on_x != on_z and (z if on_x else x) % 3 == 2
            put(x, y, z, "glass_pane" if glazed else wall)
        if roof == "flat":
            put(x, height + 1, z, "spruce_planks")
    for x, z in product(range(-1, width + 1), range(-1, depth + 1)) if roof != "flat" else ():
        inward = {"south": z + 1, "north": depth - z}
        if roof == "hip":
            inward |= {"east": x + 1, "west": width - x}
        facing = min(inward, key=inward.__getitem__)
        y = height + inward[facing]
        put(
            x,
            y,
            z,
            "spruce_planks" if 2 * z == depth - 1 and roof == "gable" else f"spruce_stairs[facing={facing}]",
        )
        if roof == "gable" and x in (0, width - 1):
            for under in range(height + 1, y):
                put(x, under, z, wall)
    put(2, 2, depth - 1, wall)  # a pane would not join the door
    for y, half in (1, "lower"), (2, "upper"):
        put(1, y, depth - 1, f"oak_door[facing=north,half={half}]")
    for x, state in zip(range(1, width - 1), FURNITURE[::-1], strict=False):
        put(x, 1, 1, state)
    return finished(Build(grid=np.zeros(size, np.uint16), palette=(BlockState("air"),)).edited(cells))


def speckled(build: Build, share: float, seed: int = 0) -> Build:
    """With that share of its planks swapped for other blocks at random."""
    rng = Random(seed)
    planks = np.argwhere(build.map(lambda state: state.name.endswith("_planks"))).tolist()
    return build.edited({tuple(cell): rng.choice(SPECKLE) for cell in planks if rng.random() < share})


def turned(build: Build, turns: int) -> Build:
    """After quarter turns clockwise, without its Layout."""
    grid, untouched = (
        None if cells is None else np.rot90(cells, turns, (0, 2)).copy()
        for cells in (build.grid, build.untouched)
    )
    palette = tuple(rotated(state, turns) for state in build.palette)
    return replace(build, grid=grid, untouched=untouched, palette=palette, layout=None, block_entities={})


def boxes() -> dict[str, Build]:
    sizes = (7, 7, 4), (11, 7, 4), (13, 9, 8), (19, 13, 5)
    return {
        f"{roof} {width}x{depth}x{height}": box(width, depth, height, roof)
        for roof in ("flat", "gable", "hip")
        for width, depth, height in sizes
    }
