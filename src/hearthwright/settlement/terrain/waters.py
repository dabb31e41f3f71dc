"""Where the sea, a lake and a river lie. The land is then made to rise from them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from math import cos, pi, sin, tau

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Field
from hearthwright.geometry.noise import fractal_noise
from hearthwright.settlement.terrain.land import generator, stream


class Chart:
    """Coordinates from the middle: `down` runs from the high ground to the low, and `across` square to it.

    Both are about 1 at the edge. The low side is to the south or east, where pictures are taken from.
    """

    def __init__(self, area: Column, seed: int) -> None:
        self.area, self.seed = area, seed
        self.span = min(area)
        rng = stream(seed, "chart")
        self.bearing, self.hand = pi / 4 + rng.uniform(-0.95, 0.95), rng.choice((-1, 1))
        x, z = np.indices(area)
        self.x, self.z = (2 * x + 1) / area[0] - 1, (2 * z + 1) / area[1] - 1
        self.down = self.x * cos(self.bearing) + self.z * sin(self.bearing)
        self.across = self.hand * (self.z * cos(self.bearing) - self.x * sin(self.bearing))

    def column(self, down: float, across: float) -> tuple[float, float]:
        x = down * cos(self.bearing) - self.hand * across * sin(self.bearing)
        z = down * sin(self.bearing) + self.hand * across * cos(self.bearing)
        return (x + 1) * self.area[0] / 2, (z + 1) * self.area[1] / 2

    def away(self, down: float, across: float) -> Field:
        """Blocks from a point."""
        (x, z), at = np.indices(self.area), self.column(down, across)
        return np.asarray(np.hypot(x - at[0], z - at[1]))

    def noise(self, path: str, scale: float, roughness: float = 0.5) -> Field:
        return fractal_noise(generator(self.seed, path), self.area, scale, roughness)


@dataclass(frozen=True)
class Shores:
    """Blocks inland from each water's edge: negative in the water, and large where there is none."""

    sea: Field
    lake: Field
    river: Field
    upstream: Field
    """Blocks along the river from its mouth, or from where it meets still water."""

    @property
    def nearest(self) -> Field:
        return np.minimum(np.minimum(self.sea, self.lake), self.river)


def shores_of(chart: Chart, waters: Collection[str], *, aside: bool) -> Shores:
    """With `aside`, inland water leaves the middle to a peak."""
    none = np.full(chart.area, 999.0)
    sea = _sea(chart, waters) if {"coast", "island"} & set(waters) else none
    inland = "island" in waters and "coast" not in waters
    rng = stream(chart.seed, "waters")
    through = rng.uniform(-0.15, 0.15), rng.uniform(-0.2, 0.2)
    if aside:
        through = (0.25, 0.3) if inland else (0.1, 0.55) if "coast" in waters else (0.48, 0.15)
    elif "coast" in waters:
        through = through[0] - 0.35, through[1]
    lake, river, upstream = none, none, np.zeros(chart.area)
    if "lake" in waters:
        radius = chart.span * (0.1 if sea is not none else 0.14 if aside else 0.19)
        wobble = chart.noise("lake", 1.7 * radius, 0.35).clip(-2, 2)
        # Two basins that run together, so that it has a waist and bays.
        lie = rng.uniform(0, pi)
        ends = [
            np.add(through, np.multiply((cos(lie), sin(lie)), out * radius / chart.span))
            for out in (-0.7, 1.3)
        ]
        lake = np.minimum(chart.away(*ends[0]) + 0.1 * radius, chart.away(*ends[1]) + 0.35 * radius)
        lake = ndimage.gaussian_filter(lake, 2) - radius * (1 + 0.2 * wobble)
    if "river" in waters:
        turn = -0.8 if aside and sea is none else 0 if sea is not none else rng.uniform(-0.7, 0.7)
        river, upstream = _river(chart, through, turn, np.minimum(sea, lake), spring=inland)
    return Shores(sea, lake, river, upstream)


def _sea(chart: Chart, waters: Collection[str]) -> Field:
    bays = chart.noise("bays", 0.3 * chart.span, 0.55).clip(-2, 2)
    if "coast" in waters:
        land = chart.down + 0.13 * bays < (0.1 if "island" in waters else 0.36)
        if "island" in waters:
            land |= chart.away(0.62, 0.1) < chart.span * (0.085 + 0.015 * bays)
    else:
        land = np.hypot(chart.x, chart.z) + 0.1 * bays < 0.73
        land &= np.maximum(np.abs(chart.x), np.abs(chart.z)) + 0.03 * bays < 0.84 - 8 / chart.span
    inland = ndimage.distance_transform_edt(land) - ndimage.distance_transform_edt(~land)
    return np.asarray(ndimage.gaussian_filter(inland, 1))


def _river(
    chart: Chart, through: tuple[float, float], turn: float, still: Field, *, spring: bool
) -> tuple[Field, Field]:
    """Its heading swings from side to side along its length, which is how real meanders run."""
    rng = generator(chart.seed, "river")
    run = np.arange(0 if spring else -2 * max(chart.area), 2 * max(chart.area), 0.5)
    wave = rng.uniform(0.9, 1.15) * (28 + 0.42 * chart.span)
    phase = (
        tau * run / wave + rng.uniform(0, tau) + 0.7 * np.sin(tau * run / (2.7 * wave) + rng.uniform(0, tau))
    )
    heading = chart.bearing + chart.hand * turn + rng.uniform(0.8, 1.05) * np.sin(phase)
    course = np.cumsum(0.5 * np.stack([np.cos(heading), np.sin(heading)], axis=1), axis=0)
    course = np.rint(course - course[np.abs(run).argmin()] + chart.column(*through)).astype(int)
    course = course[((course >= 0) & (course < chart.area)).all(axis=1)]
    x, z = course.T
    order = np.full(chart.area, -1)
    order[x, z] = np.arange(len(course))
    off, nearest = ndimage.distance_transform_edt(order < 0, return_indices=True)
    along = order[tuple(nearest)]
    mouth = int(np.append(still[x, z] < 5, True).argmax())
    half = (1.5 + chart.span / 70) * (0.9 + 0.3 * along / len(course))
    half = (
        half
        + 0.45 * chart.noise("banks", 12, 0.3).clip(-1, 2.5)
        + np.clip(1 - np.abs(still) / 12, 0, 1) * 1.5
    )
    return ndimage.gaussian_filter(off, 0.7) - half, (mouth - along).clip(0) / 2
