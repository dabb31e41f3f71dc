"""Where to stand to see most of a room."""

from __future__ import annotations

import numpy as np

from hearthwright.model.build import Build
from hearthwright.preview.levels import Room, is_obstacle
from hearthwright.preview.looks import INVISIBLE

_EYE = 1.62
_BEARINGS = np.arange(0, 360, 7.5)
_HALF_FIELD = 5  # in steps of _BEARINGS
_MOST_PLACES = 200


def viewpoint(build: Build, room: Room) -> tuple[tuple[float, float, float], float]:
    """The eye and the bearing from which most floor and furniture is in sight, with nothing in the face."""
    feet, head = (min(max(room.y + up, 0), build.size[1] - 1) for up in (0, 1))
    filled = build.map(lambda state: state.name not in INVISIBLE)
    free = room.floor & ~filled[:, head]
    options = free & ~build.map(is_obstacle)[:, feet], free, room.floor
    places = np.argwhere(next(mask for mask in options if mask.any())) + 0.5
    places = places[:: len(places) // _MOST_PLACES + 1]

    distances = np.arange(0.5, 12, 0.25)
    directions = np.stack([np.sin(np.radians(_BEARINGS)), -np.cos(np.radians(_BEARINGS))], axis=1)
    reached = places[:, None, None] + directions[None, :, None] * distances[:, None]
    x, z = np.moveaxis(np.clip(reached.astype(int) + 1, 0, np.add(free.shape, 1)), -1, 0)
    in_sight = np.logical_and.accumulate(np.pad(free, 1)[x, z], axis=2)
    worth = np.pad(1.0 + filled[:, feet], 1)[x, z] * np.sqrt(distances)
    # The root favours a view that is open all across over one long glimpse.
    scores = np.sqrt((in_sight * worth).sum(axis=2))
    views = sum(np.roll(scores, step, axis=1) for step in range(-_HALF_FIELD, _HALF_FIELD + 1))
    place, turn = np.unravel_index(np.argmax(views), scores.shape)
    eye = places[place] - 0.3 * directions[turn]
    return (float(eye[0]), room.y + _EYE, float(eye[1])), float(_BEARINGS[turn])
