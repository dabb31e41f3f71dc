"""A fence, hedge or low wall round the garden, with a gate on the path."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import numpy as np

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import around, patches
from hearthwright.architecture.site.soil import masonry
from hearthwright.architecture.site.ways import Ways
from hearthwright.blocks.sides import Column, ahead, turned
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import columns_of, shrunk

_POST_SPACING = 4


def _fence(scene: Scene, rng: Random, post: bool, height: int) -> list[BlockState]:
    wood = scene.palette.timber
    return [*[wood.log()] * height, wood.shelf("north", top=False)] if post else [wood.fence] * height


def _hedge(scene: Scene, rng: Random, post: bool, height: int) -> list[BlockState]:
    names = rng.choices(("oak_leaves", "azalea_leaves", "flowering_azalea_leaves"), (5, 4, 1), k=height)
    return [block(name, persistent=True) for name in names]


def _wall(scene: Scene, rng: Random, post: bool, height: int) -> list[BlockState]:
    base, footing = scene.palette.base, [masonry(scene.palette, rng) for _ in range(height)]
    return [*footing, base.slab()] if post else [*footing[1:], base.wall]


_KINDS: dict[str, Callable[[Scene, Random, bool, int], list[BlockState]]] = {
    "fence": _fence,
    "hedge": _hedge,
    "wall": _wall,
}


def enclose(ways: Ways) -> None:
    scene = ways.scene
    kind, land = scene.plan.setting.boundary, scene.land
    if kind == "none":
        return
    ring = ways.boundary & ~ways.wet & ways.open
    if scene.plan.setting.terrain in ("shore", "water"):  # the water is boundary enough
        ring &= shrunk(~ways.wet)
    # A way that comes ashore beyond the boundary's end has its gate where it lands.
    landfall = [column for column in ways.main if not ways.wet[column]][-3:]
    posts = _gate(ways, [column for column in ways.main if ring[column]] or landfall)

    rng, beside = scene.dice.stream("site/boundary"), around(ring.astype(int), 0)
    straight = (beside[0] & beside[2] | beside[1] & beside[3]) > 0
    # Where the ground steps, the lower length is built up to meet the higher.
    rise = (around(np.where(ring, land.heights, 0), 0).max(axis=0) - land.heights).clip(0, 2)
    if kind == "hedge":
        rise = np.maximum(rise, patches(scene.plan, "hedge", 3) > 0.55)
    for x, z in columns_of(ring & ~straight) + columns_of(ring & straight):
        ground = int(land.heights[x, z])
        if (x, z) in ways.centre or scene.canvas.tags[x, ground, z] != Surface.TERRAIN:
            continue
        post = all(max(abs(x - a), abs(z - b)) >= (_POST_SPACING if straight[x, z] else 2) for a, b in posts)
        stack = _KINDS[kind](scene, rng, post, 1 + int(rise[x, z]))
        if _stack(ways, (x, z), stack) and post:
            posts.append((x, z))


def _stack(ways: Ways, column: Column, states: list[BlockState]) -> bool:
    """Stands blocks on the ground. A path's verge gives way to them."""
    (x, z), canvas = column, ways.scene.canvas
    ground = int(ways.scene.land.heights[column])
    blocks = {(x, ground + 1 + up, z): state for up, state in enumerate(states)}
    if not canvas.add_all(blocks, Claim.ROUTE if column in ways.verges else Claim.NONE):
        return False
    if column in ways.verges and not ways.wet[column]:
        canvas.put((x, ground, z), block("coarse_dirt"), Surface.TERRAIN)
    return True


def _gate(ways: Ways, crossing: list[Column]) -> list[Column]:
    """A gate between two lit piers. Returns where they stand."""
    scene = ways.scene
    palette, stone = scene.palette, scene.plan.setting.boundary == "wall"

    def flanks(column: Column) -> list[Column]:
        return [ahead(column, turned(ways.centre[column].heading, hand)) for hand in (1, -1)]

    def awkward(column: Column) -> int:
        return 3 * (not ways.centre[column].even) + sum(flank in ways.centre for flank in flanks(column))

    column = min(crossing, key=awkward)
    tread = ways.centre[column]
    scene.canvas.add(
        tread.place(column), palette.timber.part("fence_gate", facing=tread.heading), Claim.ROUTE
    )
    pier = [palette.base.cube, palette.base.wall] if stone else [palette.timber.log(), palette.timber.fence]
    for flank in flanks(column):
        if flank not in ways.centre and ways.holds(flank) and not ways.wet[flank]:
            _stack(ways, flank, [*pier, block("lantern")])
    return flanks(column)
