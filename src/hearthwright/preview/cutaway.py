"""Which cells to keep so that a level's rooms can be seen into."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.light import emission
from hearthwright.geometry.masks import Mask
from hearthwright.model.build import Build
from hearthwright.preview.camera import bearing
from hearthwright.preview.levels import Level, is_cube, lower_wings, stairwells
from hearthwright.preview.looks import INVISIBLE

_MARGIN = 4


def cut_open(build: Build, levels: tuple[Level, ...], level: Level, azimuth: float, elevation: float) -> Mask:
    """Like a doll's house: far walls stand, near walls are cut low, and lower wings keep their roofs."""
    base = level.heights()
    layers = np.arange(build.size[1])[None, :, None] - base[:, None]
    steps = stairwells(build, level)
    inside = level.floor | steps
    kept = np.where(lower_wings(levels, level), np.inf, 3.0)

    away = bearing(azimuth, 0)[::2]
    rise = np.tan(np.radians(min(max(elevation, 5), 85)))
    for distance in np.arange(1, 12, 0.5):
        hides = ndimage.shift(inside, np.round(away * distance), order=0)
        kept[hides] = np.minimum(kept[hides], max(1, int((distance - 0.5) * rise)))
    kept[inside] = 2
    shown: Mask = layers < kept[:, None]

    # Lamps and the stairs stay, since they are what one looks for.
    cubes = build.map(is_cube)
    lamps = build.map(lambda state: emission(state) > 0 and not is_cube(state))
    shown |= lamps & inside[:, None] & (layers < 4) & (layers >= 0) & ~_over(cubes, layers)
    shown |= steps[:, None] & (layers < 3)

    # The frame would leave scraps of tree hanging in the air.
    lowest = min(room.y for other in levels for room in other.rooms)
    leaves = build.map(lambda state: state.name.endswith("_leaves")) & ~inside[:, None]
    shown[:, max(lowest + 2, 0) :] &= ~leaves[:, max(lowest + 2, 0) :]

    frame = np.zeros_like(shown)
    x, z = Level(0, tuple(room for other in levels for room in other.rooms)).extent(_MARGIN)
    frame[x, max(lowest - 3, 0) :, z] = True
    if lowest > 3:  # on a slope, the frame parts plants from their soil
        frame[:, lowest - 3] &= cubes[:, lowest - 3]
    shown &= frame
    pieces, _ = ndimage.label(shown & build.map(lambda state: state.name not in INVISIBLE))
    held = inside[:, None] | (np.arange(build.size[1])[None, :, None] < lowest + 2)
    shown &= (pieces == 0) | np.isin(pieces, pieces[held])
    return shown


def _over(cubes: Mask, layers: NDArray[np.int_]) -> Mask:
    """Cells above a ceiling."""
    return np.logical_or.accumulate(cubes & (layers >= 2), axis=1)
