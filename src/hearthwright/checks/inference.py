"""Rooms read off the blocks: level floors in enclosed air, with something on them to come for."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import DOOR, FURNITURE, named
from hearthwright.blocks.light import emission
from hearthwright.blocks.sides import SIDES, ahead
from hearthwright.checks.air import OUTDOORS, Air
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.cells import LEVEL, groups, within
from hearthwright.checks.movement import Walk
from hearthwright.model.boxes import as_cell
from hearthwright.model.layout import RoomRecord

LEAST_FLOOR = 9


def infer_rooms(
    blocks: Blocks, air: Air, walk: Walk, declared: Sequence[RoomRecord]
) -> tuple[RoomRecord, ...]:
    """The rooms besides those declared. Bare voids, and the tops of beams and furniture, are not rooms."""
    spaces = air.around(walk.cells)
    indoors = walk.centred & ~walk.climbing & (spaces > OUTDOORS)
    # By the layer that holds the feet, so that slabs, carpets and planks side by side are one floor.
    floors = np.zeros(blocks.size, spaces.dtype)
    floors[walk.i[indoors] // 2, (walk.feet[indoors] + 1) // 16, walk.k[indoors] // 2] = spaces[indoors]
    lived_in = set()
    for room in declared:
        (x0, _, z0), (x1, _, z1) = room.box
        floors[within(((x0, room.y, z0), (x1, room.y + 1, z1)))] = 0
        lived_in |= {
            int(air.space[x, room.y + 1, z]) for x, z in room.floor[::4] if room.y + 1 < blocks.size[1]
        }
    contents = blocks.map(lambda state: named(state, FURNITURE) or emission(state) > 3)
    telling, with_doors = contents, set()
    if not declared:
        # A void shows the backs of barrels set in its walls, and has torches to keep monsters out.
        telling = contents & ~blocks.named(".*torch") & ~(air.solid & np.roll(air.solid, -1, axis=1))
        with_doors = set(air.space[blocks.named(DOOR)].tolist())

    rooms: list[RoomRecord] = []
    for patch in groups(floors > 0, structure=LEVEL):
        if len(patch) < LEAST_FLOOR:
            continue
        y, space = patch[0][1], floors[patch[0]]
        columns = {(x, z) for x, _, z in patch}
        broad = any({(x + 1, z), (x, z + 1), (x + 1, z + 1)} <= columns for x, z in columns)
        if not broad and (not declared or space in lived_in):
            continue
        rim = {ahead(column, side) for column in columns for side in SIDES} - columns
        if 2 * sum(blocks.holds((x, y - 1, z)) and floors[x, y - 1, z] > 0 for x, z in rim) >= len(patch):
            continue  # A table, with the floor all round it.
        low, high = as_cell(np.min(patch, axis=0)), as_cell(np.max(patch, axis=0) + np.array([0, 1, 0]))
        near = within((low, (high[0], y + 4, high[2])), margin=(1, 0, 1))
        own = ndimage.binary_dilation(air.space[near] == space)
        if (own & (contents if space in with_doors else telling)[near]).any():
            name = f"room {len(rooms) + 1}"
            floor = tuple(sorted(columns))
            rooms.append(
                RoomRecord(name=name, purposes=(), volume="", level=0, y=y, floor=floor, box=(low, high))
            )
    return tuple(rooms)
