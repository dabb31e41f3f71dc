"""How far floors and decks stand out beyond the walls and posts that carry them."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import named
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.checks.cells import Labels, Mask, Numbers, as_cell, within
from hearthwright.checks.scene import Scene

_PIER = 3
"""What runs down this far under a floor is a wall or a post, and not a brace or a corbel."""
_COMPASS = np.array([(x, z) for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z])
_JOINED = np.ones((3, 3), bool)


def _bears(state: BlockState) -> bool:
    return bool(registry().shape(state)) and not named(state, ".*_leaves|chain|(soul_)?lantern|ladder")


def _floors(scene: Scene, bearing: Mask) -> Iterator[tuple[str, int, Numbers]]:
    """The name, layer and columns of each room's floor, and of the decking round each access place."""
    for room in scene.layout.rooms:
        yield room.name, room.y - 1, np.array(room.floor, np.intp).reshape(-1, 2)
    for part in scene.layout.components:
        xs, _, zs = within(part.box)
        for y in sorted({y for _, y, _ in part.access if y > 0}):
            patches = ndimage.label(bearing[xs, y - 1, zs] & ~bearing[xs, y, zs])[0]
            columns = np.argwhere(patches) + np.array((xs.start, zs.start))
            numbers = patches[patches > 0]
            places = [(x, z) for x, level, z in part.access if level == y]
            entered = numbers[(columns[:, None] == np.array(places)).all(axis=2).any(axis=1)]
            yield part.name, y - 1, columns[np.isin(numbers, entered)]


def overhangs(scene: Scene) -> Iterator[tuple[str, Cell, float]]:
    """Each floor's name, its outermost block, and how far that is outside the octagon round its supports.

    So a floor may span any distance between supports, and one with no support is infinitely far out.
    A room's distance includes the wall beyond its floor.
    """
    bearing = scene.blocks.map(_bears) | scene.blocks.buried
    rooms = {room.name for room in scene.layout.rooms}
    sheets: dict[int, Labels] = {}
    for name, y, columns in _floors(scene, bearing):
        if y < 1:
            continue
        columns = columns[bearing[columns[:, 0], y, columns[:, 1]]]
        piers = bearing[:, max(0, y - _PIER) : y].all(axis=1)
        if piers[tuple(columns.T)].all():
            continue
        if name not in rooms:  # A deck may hang on a storey, whose own overhang is measured by itself.
            for room in scene.layout.rooms:
                if room.y - 1 <= y <= room.box[1][1]:
                    piers[within(room.box, margin=(1, 0, 1))[::2]] = True
        if y not in sheets:
            sheets[y] = ndimage.label(bearing[:, y], _JOINED)[0]
        own = np.zeros(sheets[y].max() + 1, bool)
        own[sheets[y][tuple(columns.T)]] = True
        limits = (np.argwhere(piers & own[sheets[y]]) @ _COMPASS.T).astype(float).max(axis=0, initial=-np.inf)
        beyond = ((columns @ _COMPASS.T - limits) / np.abs(_COMPASS).sum(axis=1)).max(axis=1)
        farthest = columns[beyond == beyond.max()]
        x, z = farthest[len(farthest) // 2]
        yield name, as_cell((x, y, z)), float(beyond.max()) + (name in rooms)
