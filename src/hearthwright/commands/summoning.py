"""An entity from a file, made fit to be summoned somewhere else."""

from collections.abc import Mapping
from math import floor
from typing import Any

import numpy as np

from hearthwright.blocks.games import NBT_TEXT, Game
from hearthwright.blocks.sides import STEP, Cell, turned
from hearthwright.model.turning_tags import TILE
from hearthwright.translation.passage import bare

_HANGING = ("item_frame", "glow_item_frame", "painting", "leash_knot")
# Who it was and where, which would clash with the original or point into another world.
_LEFT_BEHIND = (
    *("UUID", "UUIDMost", "UUIDLeast", "WorldUUIDMost", "WorldUUIDLeast", "Pos", "Dimension", "block_pos"),
    *("Leash", "leash", "SleepingX", "SleepingY", "SleepingZ", "sleeping_pos", *TILE),
)


def spot_of(entity: Mapping[str, Any]) -> tuple[float, ...]:
    """Where to summon it, in Build coordinates. What hangs is summoned in the middle of its block."""
    spot = [float(at) for at in entity["Pos"]]
    name = bare(entity.get("id", ""))
    if name == "painting":
        # One of even width or height has its middle on the edge of its block, to the left and above.
        facing = turned("south", int(entity.get("facing", entity.get("Facing", 0))))
        x, _, z = STEP[turned(facing, -1)]
        spot = [at - towards / 4 for at, towards in zip(spot, (x, 1, z), strict=True)]
    return tuple(floor(at) + 0.5 for at in spot) if name in _HANGING else tuple(spot)


def summoned(entity: Mapping[str, Any], tag: str | None) -> dict[str, Any]:
    """Its data, and its passengers', with the tag and without an identity."""
    data = {key: value for key, value in entity.items() if key not in _LEFT_BEHIND}
    if tag and tag not in data.get("Tags", ()):
        data["Tags"] = [*data.get("Tags", ()), tag]
    if "Passengers" in data:
        data["Passengers"] = [summoned(rider, tag) for rider in data["Passengers"]]
    return data


def hung_at(entity: Mapping[str, Any], cell: Cell, game: Game) -> dict[str, Any]:
    """The tags that name a hanging entity's block in the world. Without them the game logs an error."""
    if bare(entity.get("id", "")) not in _HANGING:
        return {}
    if game.data_version >= NBT_TEXT:
        return {"block_pos": np.array(cell, np.int32)}
    return dict(zip(TILE, cell, strict=True))
