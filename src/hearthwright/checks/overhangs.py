"""How far floors and decks stand out beyond the walls and posts that carry them."""

from collections.abc import Iterator
from math import gcd

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import CHAIN, LANTERN, named
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.checks.cells import within
from hearthwright.checks.scene import Scene
from hearthwright.geometry.masks import Mask, grown, mask_of
from hearthwright.model.boxes import as_cell
from hearthwright.model.layout import Box

_PIER = 3
"""What runs down this far under a floor is a wall or a post, and not a brace or a corbel."""
_NEAR = 1
_COMPASS = np.array([(x, z) for x in range(-3, 4) for z in range(-3, 4) if gcd(x, z) == 1])
_JOINED = np.ones((3, 3), bool)


def _bears(state: BlockState) -> bool:
    return bool(all_blocks().shape(state)) and not named(state, f".*_leaves|{CHAIN}|{LANTERN}|ladder")


def _floors(scene: Scene, bearing: Mask) -> Iterator[tuple[str, int, Mask, Box]]:
    """The name, layer, columns and part's box of each room's floor and of the decking round access places."""
    boxes = {part.name: part.box for part in scene.layout.components}
    for room in scene.layout.rooms:
        floor = mask_of((bearing.shape[0], bearing.shape[2]), room.floor)
        yield room.name, room.y - 1, floor, boxes.get(room.volume, ((0, 0, 0), scene.blocks.size))
    for part in scene.layout.components:
        xs, _, zs = within(part.box)
        for y in sorted({y for _, y, _ in part.access if y > 0}):
            decking = np.zeros_like(bearing[:, y])
            decking[xs, zs] = bearing[xs, y - 1, zs]
            patches = ndimage.label(decking & ~bearing[:, y])[0]
            entered = [patches[x, z] for x, level, z in part.access if level == y and patches[x, z]]
            yield part.name, y - 1, grown(np.isin(patches, entered)) & decking, part.box


def overhangs(scene: Scene) -> Iterator[tuple[str, Cell, float]]:
    """Each floor's name, its outermost block, and how far that is outside the hull of the supports near it.

    So a floor may span any distance between supports, and one with no support is infinitely far out.
    The distance includes a room's wall and a deck's rail.
    """
    bearing = scene.blocks.map(_bears) | scene.blocks.buried
    rooms = {room.name for room in scene.layout.rooms}
    for name, y, floor, box in _floors(scene, bearing):
        if y < 1:
            continue
        piers = bearing[:, max(0, y - _PIER) : y].all(axis=1)
        if name not in rooms:  # A deck may hang on a storey, whose own overhang is measured by itself.
            for room in scene.layout.rooms:
                if room.y - 1 <= y <= room.box[1][1]:
                    piers[within(room.box, margin=(1, 0, 1))[::2]] = True
        xs, _, zs = within(box, margin=(_NEAR, 0, _NEAR))
        sheet = bearing[xs, y, zs]
        floor, piers = floor[xs, zs] & sheet, piers[xs, zs]
        if piers[floor].all():
            continue
        sheets = ndimage.label(sheet, _JOINED)[0]
        own = np.zeros(sheets.max() + 1, bool)
        own[sheets[floor]] = True
        limits = (np.argwhere(piers & own[sheets]) @ _COMPASS.T).astype(float).max(axis=0, initial=-np.inf)
        columns = np.argwhere(floor & ~piers)
        beyond = ((columns @ _COMPASS.T - limits) / np.abs(_COMPASS).sum(axis=1)).max(axis=1)
        farthest = columns[beyond == beyond.max()]
        x, z = farthest[len(farthest) // 2]
        yield name, as_cell((x + xs.start, y, z + zs.start)), float(beyond.max()) + (name in rooms)
