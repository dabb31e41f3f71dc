"""The shape of a piece of country, before it has blocks."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

import numpy as np
from scipy import ndimage

from hearthwright.geometry.masks import Field, Heights, Mask
from hearthwright.model.ground import Ground
from hearthwright.settlement.measures import distance_to


@dataclass(frozen=True, kw_only=True)
class Land:
    """Arrays are indexed [x, z]."""

    heights: Heights
    water: Heights
    lava: Heights
    """Depths, as `water` is."""
    sea: Mask
    plot: Mask
    """The columns of a slab of it."""
    heat: Field
    """From 0 to 1: how scorched the ground is. At 1 it glows."""
    altitude: Field
    """From 0 to 1 as the land rises to where nothing grows. Lowlands stay near 0."""

    @staticmethod
    def plain(heights: Heights, water: Heights) -> Land:
        heat, altitude = np.zeros((2, *heights.shape))
        return Land(
            heights=heights,
            water=water,
            lava=0 * water,
            sea=heat > 0,
            plot=heat == 0,
            heat=heat,
            altitude=altitude,
        )

    @property
    def ground(self) -> Ground:
        return Ground(self.heights, water=self.water, obstacles=self.lava > 0)


def stream(seed: int, path: str) -> Random:
    return Random(f"{seed:x}/country/{path}")


def generator(seed: int, path: str) -> np.random.Generator:
    return np.random.default_rng(stream(seed, path).getrandbits(64))


def ramp(values: Field, low: Field | float, high: Field | float) -> Field:
    """Eases from 0 at `low` to 1 at `high`."""
    part = np.clip((values - low) / (high - low), 0, 1)
    return np.asarray(part * part * (3 - 2 * part))


def away_from(mask: Mask) -> Field:
    """The distance to a mask, however far."""
    return distance_to(mask, far=999)


def steepness(surface: Heights | Field) -> Field:
    """Rise over run, with single steps smoothed away."""
    smooth = ndimage.uniform_filter(surface.astype(float), 3, mode="nearest")
    return np.asarray(np.hypot(*(ndimage.sobel(smooth, axis, mode="nearest") / 8 for axis in (0, 1))))
