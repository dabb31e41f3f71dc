"""With the doors shut, the air of rooms and beds does not reach the sky."""

from collections.abc import Iterator
from math import dist

import numpy as np

from hearthwright.blocks.kinds import BED
from hearthwright.blocks.sides import Cell, beside
from hearthwright.checks.air import OUTDOORS
from hearthwright.checks.cells import counted, groups, mask_of
from hearthwright.checks.holes import find_holes
from hearthwright.checks.scene import Fault, Scene, floor_cells
from hearthwright.model.boxes import as_cell, contains
from hearthwright.model.layout import RoomRecord

_SHELL = 3
"""How far beyond the rooms' air a hole is looked for."""
_REMEDY = "Close the gap with a block, a door, or a pane joined on both sides."


def check(scene: Scene) -> Iterator[Fault]:
    rooms = scene.layout.rooms
    leaking = {room: cells for room in rooms if (cells := _outdoors(scene, floor_cells(room)))}
    if leaking:
        yield from _holes(scene, leaking)
    beds = _outdoors(scene, scene.blocks.find(BED, part="head"))
    beds = [bed for bed in beds if not any(contains(room.box, bed) for room in leaking)]
    for group in groups(mask_of(beds, scene.blocks.size)):
        yield Fault(group[0], "The air around this bed reaches the sky.", _REMEDY)


def _outdoors(scene: Scene, cells: list[Cell]) -> list[Cell]:
    spaces = scene.air.around(np.array(cells, np.intp).reshape(-1, 3))
    return [cell for cell, space in zip(cells, spaces, strict=True) if space == OUTDOORS]


def _holes(scene: Scene, leaking: dict[RoomRecord, list[Cell]]) -> Iterator[Fault]:
    floor = [cell for cells in leaking.values() for cell in cells]
    heads = [head for cell in floor if scene.blocks.holds(head := beside(cell, "up"))]
    corners = np.array([corner for room in leaking for corner in room.box] + floor)
    low, (x, _, z) = corners.min(axis=0) - _SHELL, corners.max(axis=0) + _SHELL
    # A room may be open to a roof space above its box, so the search goes on up to the top.
    region = as_cell(low), as_cell((x, scene.blocks.size[1], z))
    holes = find_holes(scene.air, mask_of(floor + heads, scene.blocks.size), region)
    for hole in holes or [floor]:
        position = hole[len(hole) // 2]
        room = min(leaking, key=lambda room: min(dist(position, cell) for cell in leaking[room]))
        message = f"The air of {room.name} reaches the sky through a gap here ({counted(len(hole), 'cell')})."
        yield Fault(position, message, _REMEDY, room.name)
