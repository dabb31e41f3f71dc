"""Which cells to keep so that a level's rooms can be seen into."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.light import emission
from hearthwright.model.build import Build
from hearthwright.preview.camera import bearing
from hearthwright.preview.levels import Level, Mask, columns_mask, is_cube

_MARGIN = 4


def cut_open(build: Build, levels: tuple[Level, ...], level: Level, azimuth: float, elevation: float) -> Mask:
    """Like a doll's house: far walls stand, near walls are cut low, and lower wings keep their roofs."""
    base = level.heights()
    layers = np.arange(build.size[1])[None, :, None] - base[:, None]
    stairs = build.layout.stairs if build.layout else ()
    steps = columns_mask(build, tuple((x, z) for stair in stairs for x, _, z in stair.route))
    inside = level.floor | steps & ndimage.binary_dilation(level.floor, iterations=3)

    kept = np.full(base.shape, 3.0)
    below = np.any([other.floor & (other.number < level.number) for other in levels], axis=0)
    above = np.any([other.floor & (other.number >= level.number) for other in levels], axis=0)
    if below.any():
        apart = ndimage.distance_transform_cdt(~above)
        kept[(apart > 3) & (ndimage.distance_transform_cdt(~below) <= 3)] = np.inf

    away = bearing(azimuth, 0)[::2]
    rise = np.tan(np.radians(min(max(elevation, 5), 85)))
    for distance in np.arange(1, 12, 0.5):
        hides = ndimage.shift(inside, np.round(away * distance), order=0)
        kept[hides] = np.minimum(kept[hides], max(1, int((distance - 0.5) * rise)))
    kept[inside] = 2
    shown: Mask = layers < kept[:, None]

    # Lamps and the stairs stay, since they are what one looks for.
    lamps = build.map(lambda state: emission(state) > 0 and not is_cube(state))
    shown |= lamps & inside[:, None] & (layers < 4) & (layers >= 0) & ~_over(build.map(is_cube), layers)
    shown |= (steps & inside)[:, None] & (layers < 3)

    frame = np.zeros_like(shown)
    x, z = Level(0, tuple(room for other in levels for room in other.rooms)).extent(_MARGIN)
    frame[x, max(min(room.y for other in levels for room in other.rooms) - 3, 0) :, z] = True
    return shown & frame


def _over(cubes: Mask, layers: NDArray[np.int_]) -> Mask:
    """Cells above a ceiling."""
    return np.logical_or.accumulate(cubes & (layers >= 2), axis=1)
