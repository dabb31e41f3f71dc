"""Rooms hold no water and no soil. Cauldrons and waterlogged basins are furniture."""

from collections.abc import Iterator

import numpy as np

from hearthwright.blocks.kinds import SAND, WATER, named
from hearthwright.checks.air import OUTDOORS
from hearthwright.checks.cells import counted, groups, mask_of
from hearthwright.checks.scene import Fault, Scene, floor_cells

_SOIL = f"(coarse_|rooted_)?dirt|grass_block|dirt_path|farmland|podzol|mycelium|mud|clay|gravel|{SAND}"


def check(scene: Scene) -> Iterator[Fault]:
    blocks = scene.blocks
    floor = [cell for room in scene.rooms for cell in floor_cells(room)]
    standing = mask_of(floor, blocks.size)
    standing[:, 1:] |= standing[:, :-1].copy()
    water = blocks.named(f"{WATER}|lava")
    if water.any():
        space = scene.air.space
        lived_in = np.unique(space[standing | blocks.named(".*_bed")])
        for group in groups(water & (standing | np.isin(space, lived_in[lived_in > OUTDOORS]))):
            message = f"There is {blocks[group[0]].name} indoors ({counted(len(group), 'block')})."
            yield Fault(group[0], message, "Drain it, and wall off its source.")
    turf = [
        (x, y - 1, z) for x, y, z in floor if scene.declared and named(blocks[x, y - 1, z], "grass_block")
    ]
    for group in groups((standing & blocks.named(_SOIL)) | mask_of(turf, blocks.size)):
        message = (
            f"The terrain comes into a room as {blocks[group[0]].name} ({counted(len(group), 'block')})."
        )
        yield Fault(group[0], message, "Dig it out and lay the floor.")
