"""Each room holds the blocks that its purposes need, where a player can use them."""

from collections.abc import Iterator

import numpy as np

from hearthwright.blocks.kinds import EMPTY, named
from hearthwright.blocks.sides import beside
from hearthwright.blocks.state import BlockState
from hearthwright.checks.cells import within
from hearthwright.checks.scene import Fault, Scene, floor_cells, middle
from hearthwright.geometry.masks import Mask, cells_of
from hearthwright.model.boxes import contains
from hearthwright.model.errors import suggest
from hearthwright.model.layout import RoomRecord
from hearthwright.model.purposes import PURPOSES

ARM = 2
"""How many columns away a player uses furniture."""

_ALSO_STRUCTURE = ".*_(stairs|slab|trapdoor)"


def check(scene: Scene) -> Iterator[Fault]:
    present = ~scene.blocks.named(EMPTY)
    for room in scene.layout.rooms:
        at_hand = blocks_at_hand(scene, room, present)
        for purpose in room.purposes:
            if purpose not in PURPOSES:
                message = f"Not checked: {purpose!r} is not a known purpose."
                yield Fault(middle(room), message, suggest(purpose, PURPOSES), room.name, "note")
                continue
            for need in PURPOSES[purpose].needs:
                if not any(named(state, need) for state in at_hand):
                    message = f"{room.name} is for {purpose}, but has no block like {need!r} within reach."
                    yield Fault(middle(room), message, "Put one in the room, beside free floor.", room.name)


def blocks_at_hand(scene: Scene, room: RoomRecord, present: Mask) -> set[BlockState]:
    """The blocks in a room, or set into its walls, that are near floor which a player can get to."""
    blocks, free = scene.blocks, scene.free_floor(room)
    # A room that is cut off altogether is the reach rule's finding, so all its floor counts here.
    places = [cell for cell, stand in free.items() if scene.usable[stand]] or floor_cells(room)
    near = np.zeros(blocks.size, bool)
    for x, y, z in places:
        near[within(((x, y, z), (x, y + 2, z)), margin=(ARM, 0, ARM))] = True
    walled = np.zeros(blocks.size, bool)
    walled[within(room.box, margin=(1, 0, 1))] = True

    own = set(room.floor)
    others = {column for other in scene.layout.rooms if other.y == room.y for column in other.floor} - own
    treads = {
        (x, y - down, z) for stair in scene.layout.stairs for x, y, z in stair.route[1:-1] for down in (1, 2)
    }
    found = set()
    for cell in cells_of(near & walled & present):
        state, column = blocks[cell], (cell[0], cell[2])
        if column in others or state in found:
            continue
        if named(state, _ALSO_STRUCTURE):  # A staircase is no chair, and a roof no table.
            indoors = column in own or (contains(room.box, cell) and scene.air.indoors(beside(cell, "up")))
            if not indoors or cell[1] > room.y + 1 or cell in treads:
                continue
        found.add(state)
    return found
