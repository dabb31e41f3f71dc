"""A small hut, and ways to place it on a sandbox and to look at what came of it."""

from dataclasses import replace

import nbtlib
import numpy as np
from servers import world_of
from sweep_placing import data_of, leftovers, wrong_cells

from hearthwright import BlockState, Build
from hearthwright.geometry.finishing import finished
from hearthwright.workshop.live import placing
from hearthwright.workshop.sources import Finished

AT = 0, 63, 0
ROUND = (-8, 58, -8), (14, 72, 14)


def tags(text):
    return nbtlib.parse_nbt(text)


def hut(wall="oak_planks"):
    """5 x 4 x 5, with a door, a torch, a chest of bread and an armour stand."""
    grid = np.ones((5, 4, 5), np.uint16)
    grid[1:4, 1:3, 1:4] = 0
    build = Build(grid=grid, palette=(BlockState("air"), BlockState(wall)), name="Hut").edited(
        {
            (2, 1, 4): "oak_door[half=lower,facing=north]",
            (2, 2, 4): "oak_door[half=upper,facing=north]",
            (2, 2, 1): "wall_torch[facing=south]",
            (1, 1, 1): "chest[facing=south]",
        }
    )
    bread = tags('{id:"minecraft:chest",Items:[{Slot:0b,id:"minecraft:bread",count:3}]}')
    stand = tags('{id:"minecraft:armor_stand",Pos:[3.5d,1.0d,1.5d]}')
    return replace(finished(build), block_entities={(1, 1, 1): bread}, entities=(stand,))


def place(sandbox, build=None, at=AT, **options):
    """Each call has a new World, as after a restart."""
    return placing.place(world_of(sandbox), Finished(build or hut()), at=at, **options)


def edit(sandbox, *commands):
    sandbox.join("Editor", (-20, 64, -20))
    replies = [sandbox.run(command) for command in commands]
    sandbox.leave("Editor")
    return replies[-1]


def rules(told):
    return {finding.rule for finding in told.findings if finding.severity == "error"}


def kinds(sandbox):
    return sorted(each.kind for each in sandbox.entities)


def assert_as(sandbox, first):
    assert wrong_cells(sandbox, first, ROUND[0]) == []
    assert data_of(sandbox.snapshot(ROUND)) == data_of(first)
    assert leftovers(sandbox) == {}
