"""At night, rooms and the way to the door are lit, and no monster can spawn where a player walks indoors."""

from collections.abc import Iterator
from statistics import median

import numpy as np

from hearthwright.blocks.sides import beside
from hearthwright.checks.air import OUTDOORS
from hearthwright.checks.cells import counted
from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.boxes import as_cell

WELL_LIT = 5

_REMEDY = "Add a lantern or a torch near this cell."


def check(scene: Scene) -> Iterator[Fault]:
    light, reported = scene.light, set()
    for room in scene.rooms:
        # On soul sand or a path the feet are inside an opaque block, so the place is the cell above.
        levels = {
            cell: int(light[as_cell(scene.walk.cells[at])]) for cell, at in scene.free_floor(room).items()
        }
        if dark := [cell for cell, level in levels.items() if not level]:
            message = f"{counted(len(dark), 'floor cell')} of {room.name} will be pitch dark."
            yield Fault(dark[len(dark) // 2], message, _REMEDY, room.name)
            reported |= set(scene.air.around(np.array(dark)).tolist())
        elif levels and (typical := median(levels.values())) < WELL_LIT:
            message = f"The median light in {room.name} is {typical:g}; a room needs {WELL_LIT}."
            yield Fault(min(levels, key=levels.__getitem__), message, _REMEDY, room.name)
    yield from _passages(scene, reported)

    if dark := [cell for cell in scene.layout.approach if not light[cell]]:
        message = f"{counted(len(dark), 'cell')} of the approach will be pitch dark."
        yield Fault(dark[len(dark) // 2], message, _REMEDY, "approach")
    for door in scene.layout.doors:
        step = beside(door.position, door.facing)
        if door.kind == "entrance" and scene.blocks.holds(step):
            level = int(light[step[0], step[1] : step[1] + 2, step[2]].max())
            if level < WELL_LIT:
                message = f"The light before the entrance is {level}; it needs {WELL_LIT}."
                yield Fault(step, message, _REMEDY, door.component)


def _passages(scene: Scene, reported: set[int]) -> Iterator[Fault]:
    """Dark places indoors that are no room's floor, such as stairs and landings."""
    walk, spaces = scene.walk, scene.stand_spaces
    dark = walk.centred & scene.reached & (spaces > OUTDOORS) & (scene.light[tuple(walk.cells.T)] == 0)
    for space in sorted(set(spaces[dark].tolist()) - reported):
        places = walk.cells[dark & (spaces == space)]
        message = f"{counted(len(places), 'place')} where a player can walk indoors will be pitch dark."
        yield Fault(as_cell(places[len(places) // 2]), message, _REMEDY)
