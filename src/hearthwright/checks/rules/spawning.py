"""No monster can spawn in enclosed air: not on a floor, a beam or a cupboard, nor in a shut attic."""

from collections.abc import Iterator

import numpy as np

from hearthwright.blocks.spawning import spawn_places
from hearthwright.checks.air import OUTDOORS
from hearthwright.checks.cells import Numbers, counted
from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.boxes import as_cell

_REMEDY = "Add a light near this cell, lay a carpet or a bottom slab on it, or fill the space."


def unlit_places(scene: Scene) -> Numbers:
    blocks = scene.blocks
    waists = scene.air.spaces[1::3, 1::2, 1::3]
    dark = (waists > OUTDOORS) & (scene.light[:, : blocks.size[1]] == 0) & ~blocks.untouched
    return spawn_places(blocks.grid, blocks.states, dark)


def check(scene: Scene) -> Iterator[Fault]:
    blocks, places = scene.blocks, unlit_places(scene)
    spaces = scene.air.around(places)
    for space in np.unique(spaces):
        own = places[spaces == space]
        x, y, z = position = as_cell(own[len(own) // 2])
        ground, count = blocks[x, y - 1, z].name, counted(len(own), "place")
        message = f"Monsters can spawn indoors on this unlit {ground} ({count})."
        yield Fault(position, message, _REMEDY)
