"""Grows trees on the site. `grow_tree` is for any component that wants one."""

from __future__ import annotations

from math import atan2

import numpy as np

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.tree_shapes import SPECIES, Growth, attached_leaves
from hearthwright.blocks.kinds import DIRT, named
from hearthwright.blocks.sides import Cell, Column, beside
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, grown

LEAST_CROWN = 0.7
"""The share of its leaves that a tree must have room for."""

_GREENERY = ".*_leaves|(short|tall)_grass|(large_)?fern"


def grow_tree(
    scene: Scene,
    column: Column,
    kind: str,
    name: str,
    *,
    height: int | None = None,
    despite: Claim = Claim.NONE,
    keep_off: Mask | None = None,
) -> bool:
    """Grows a tree of a kind in `vocabulary.Trees` on the soil of a column, if there is room.

    `name` keys its random stream. `height` is to the top of the crown, from 5 (an orchard tree) up.
    The crown keeps one block from whatever is built, out of every claim but `despite`, and
    out of the columns of `keep_off`.
    """
    canvas, land, species = scene.canvas, scene.land, SPECIES[kind]
    soil = column[0], int(land.heights[column]), column[1]
    if land.water[column] or not named(canvas[soil], DIRT):
        return False
    rng = scene.dice.stream(f"site/tree/{name}")
    x, z = scene.plan.bounds.center
    growth = Growth(beside(soil, "up"), rng, away=atan2(column[1] - z, column[0] - x))
    species.grow(growth, height or rng.randint(*species.heights))

    cells = np.array([*growth.wood, *growth.leaves])
    low, high = np.maximum(cells.min(axis=0) - 1, 0), cells.max(axis=0) + 2
    room = np.zeros(canvas.size, bool)
    box = tuple(slice(*ends) for ends in zip(low, high, strict=True))
    room[box] = _room(scene, box, despite)
    if keep_off is not None:
        room &= ~keep_off[:, None, :]

    def fits(cell: Cell) -> bool:
        return cell in canvas and bool(room[cell])

    if not all(canvas.free(cell, despite) if cell[1] <= soil[1] + 2 else fits(cell) for cell in growth.wood):
        return False
    if any(canvas.claimed(cell, Claim.BEYOND) for cell in growth.leaves):
        return False
    leaves = attached_leaves(set(filter(fits, growth.leaves)) - growth.wood.keys(), list(growth.wood))
    if len(leaves) < LEAST_CROWN * len(growth.leaves.keys() - growth.wood.keys()):
        return False

    canvas.put(soil, block("rooted_dirt"), Surface.TERRAIN)
    for cell, axis in growth.wood.items():
        canvas.put(cell, block(species.wood, axis=axis))
    for cell in leaves:
        canvas.put(cell, block(rng.choice(species.leaves), persistent=True))
    for root, rise in growth.roots.items():
        ground = int(land.heights[root])
        if land.plot[root] and not land.water[root] and soil[1] - ground in (0, 1):
            stump = [(root[0], y, root[1]) for y in range(ground + 1, soil[1] + rise + 1)]
            if named(canvas[root[0], ground, root[1]], DIRT):
                canvas.add_all(dict.fromkeys(stump, block(species.wood, axis="y")))
    return True


def _room(scene: Scene, box: tuple[slice, ...], despite: Claim) -> Mask:
    canvas = scene.canvas
    grid, claims = canvas.grid[box], canvas.claims[box]
    green = np.array([named(state, _GREENERY) for state in canvas.palette])[grid]
    built = (grid > 0) & ~green & (canvas.tags[box] != Surface.TERRAIN)
    kept_off = grown(built | (claims & Claim.VIEW.value > 0), corners=False)
    room: Mask = (grid == 0) & (claims & np.uint8(0xFF ^ despite.value) == 0) & ~kept_off
    return room
