"""Turns a finished site's ground to sand, but for what grows by water."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import distance, patches
from hearthwright.blocks.kinds import WATER, named
from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, shrunk

_EARTH = "(coarse_)?dirt|grass_block|podzol|moss_block"
_ROCKS = {"stone|(mossy_)?cobblestone": "sandstone", "andesite": "smooth_sandstone", "tuff": "terracotta"}


def _shifted(cells: Mask, up: int) -> Mask:
    moved = np.roll(cells, up, axis=1)
    moved[:, 0 if up > 0 else -1] = False
    return moved


def parch(scene: Scene) -> None:
    canvas, land = scene.canvas, scene.land

    def matching(pattern: str) -> Mask:
        return canvas.where(lambda state: named(state, pattern))

    water = matching("water") & (canvas.claims & Claim.ROOM.value == 0)
    reach = 2.5 + 2.5 * patches(scene.plan, "oasis", 3)
    green = (distance(np.asarray(water.any(axis=1)), 6) < reach) & shrunk(land.plot)
    rooted = canvas.where(lambda state: not registry().shape(state) and not named(state, f"air|{WATER}"))
    walked = _shifted(canvas.claims & Claim.ROUTE.value > 0, -1)
    terrain, turf = canvas.tags == Surface.TERRAIN, matching("grass_block|moss_block")
    kept = _shifted(rooted, -1) | (turf & green[:, None, :]) | (walked & matching("coarse_dirt"))
    earth = matching(_EARTH) & ~kept & (terrain | _shifted(canvas.grid == 0, -1))
    earth &= ~matching("moss_block") | terrain  # a mossy roof is no ground

    def turn(where: Mask, name: str) -> None:
        canvas.grid[where] = canvas.number(block(name))

    # Sand lies one deep, and only where it cannot fall.
    loose = earth & ~_shifted(earth, -1)
    loose &= _shifted(canvas.where(lambda state: registry().shape(state) == FULL_CUBE), 1)
    for pattern, name in _ROCKS.items():
        turn(matching(pattern) & terrain & ~walked, name)
    turn(earth, "sandstone")
    turn(loose, "sand")
