"""Nobody may fall, and no frame drop, because the blocks under them are taken away."""

from math import floor

import numpy as np

from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import moved
from hearthwright.model.errors import ServerError
from hearthwright.model.layout import Box
from hearthwright.server.occupants import Occupant, move_out, occupants
from hearthwright.server.world import World

_JUMP = 3
"""How far below someone's feet a block still counts as what they stand on."""


def secure(world: World, box: Box, gone: Mask, *, move_players: bool) -> None:
    """Moves those who stand on the cells `gone` away. Raises ServerError for one who may not be moved."""
    around = moved(box[0], (-1, -1, -1)), moved(box[1], (1, _JUMP, 1))
    with world.loaded(around):
        standing = [each for each in occupants(world, around) if _rests_on(each, gone, box)]
        if fixture := next((each for each in standing if each.kind == "fixture"), None):
            raise ServerError(
                f"{fixture} would drop, and cannot be backed up, so nothing was changed.",
                remedy="Take it down, leave it out of the region, or undo the build that it came with.",
            )
        if (players := [str(each) for each in standing if each.kind == "player"]) and not move_players:
            raise ServerError(
                f"{', '.join(players)} would fall, so nothing was changed.",
                remedy="Ask them to leave the region, or add --move-players.",
            )
        if standing:
            move_out(world, around, players=bool(players))


def _rests_on(occupant: Occupant, gone: Mask, box: Box) -> bool:
    cell = np.subtract([floor(at) for at in occupant.position], box[0])
    reach = np.array([(1, 1, 1), (2, 2, 2)] if occupant.kind == "fixture" else [(1, _JUMP, 1), (2, 1, 2)])
    low, end = np.maximum(cell - reach[0], 0), np.maximum(cell + reach[1], 0)
    return bool(gone[tuple(map(slice, low, end))].any())
