"""The large shape of each landform, from 0 at the water to about 1."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np

from hearthwright.geometry.masks import Field
from hearthwright.settlement.terrain.land import ramp, stream
from hearthwright.settlement.terrain.waters import Chart, Shores


def _valley(chart: Chart, shores: Shores, flat: float, reach: float) -> Field:
    """Rises from the waters. Meadows and beaches alternate with bluffs."""
    bluffs = ramp(chart.noise("bluffs", 0.45 * chart.span, 0.1), -0.2, 1.2)
    inland = ramp(np.minimum(shores.lake, shores.river), flat * (1 - bluffs) - 1, reach * (1 - 0.45 * bluffs))
    seaward = ramp(shores.sea, (flat + 2) * (1 - bluffs) - 1, 4 + reach * (1 - bluffs))
    return inland * seaward * (0.45 + 0.55 * ramp(shores.sea, 0, reach))


def _swells(chart: Chart, scale: float, roughness: float) -> Field:
    """Lower at the edges, where a summit would be cut in half."""
    swells = chart.noise("swells", scale, 0.5 * roughness) - 0.8 * chart.down
    swells -= 1.3 * ramp(np.hypot(chart.x, chart.z), 0.7, 1.3)
    return np.asarray((swells - swells.min()) / np.ptp(swells))


def dunes(chart: Chart) -> Field:
    """From 0 to 1, in sinuous crests that rise gently to windward and drop steeply behind."""
    along = (chart.across * chart.span / 2 + 4 * chart.noise("dunes", 20, 0)) / 19 % 1
    return np.minimum(along / 0.7, (1 - along) / 0.3) * ramp(chart.noise("erg", 30, 0), -1.5, 0.5)


def _plains(chart: Chart, shores: Shores, roughness: float) -> Field:
    swells = ramp(_swells(chart, 14 + 0.25 * chart.span, roughness), 0, 1)
    return (0.08 + swells) * _valley(chart, shores, 1, 13)


def _hills(chart: Chart, shores: Shores, roughness: float) -> Field:
    swells = _swells(chart, 20 + 0.25 * chart.span, roughness)
    return (0.1 + swells**1.5) * _valley(chart, shores, 3, 12 + 0.2 * chart.span)


def summit(chart: Chart, shores: Shores) -> tuple[float, float]:
    """Where the highest ground has most room."""
    room = np.minimum(
        shores.nearest, 0.5 * chart.span * (1.12 - np.maximum(np.abs(chart.x), np.abs(chart.z)))
    )
    inside = np.maximum(np.abs(chart.x), np.abs(chart.z)) < 0.6
    score = np.minimum(room, 0.42 * chart.span) - 2 * chart.down
    best = np.unravel_index(np.where(inside, score, -999).argmax(), chart.area)
    return float(chart.down[best]), float(chart.across[best])


def _mountains(chart: Chart, shores: Shores, roughness: float) -> Field:
    """The slopes fall away from a skeleton of ridges, so that corries lie between the spurs."""
    rng, peak = stream(chart.seed, "ridges"), chart.column(*summit(chart, shores))
    crest: list[tuple[float, float, float]] = []

    def ridge(x: float, z: float, tall: float, bearing: float, fall: float, forks: int) -> None:
        for step in range(40):
            crest.append((x, z, tall))
            bearing += rng.gauss(0, 0.13)
            x, z = x + 0.02 * chart.span * cos(bearing), z + 0.02 * chart.span * sin(bearing)
            # A main ridge dips to a col and climbs to a lesser peak.
            tall -= fall * (1 + 1.9 * cos(step * 0.4)) if forks > 1 else fall
            if tall < 0.08:
                return
            if forks and step % 7 == 6:
                ridge(
                    x, z, tall, bearing + rng.choice((-1, 1)) * rng.uniform(0.8, 1.4), 1.5 * fall + 0.008, 0
                )

    for turn in -1.5, 1.5:
        ridge(*peak, 1, chart.bearing + turn + rng.uniform(-0.25, 0.25), rng.uniform(0.02, 0.028), 2)
    for turn in -0.55, 0.5, pi:
        ridge(*peak, 1, chart.bearing + turn + rng.uniform(-0.25, 0.25), rng.uniform(0.036, 0.046), 1)
    x, z = (np.arange(side, dtype=np.float32) for side in chart.area)
    massif = np.zeros(chart.area)
    for at_x, at_z, tall in crest:
        out = np.hypot(x[:, None] - at_x, z - at_z) / (0.4 * chart.span)
        np.maximum(massif, tall - out**0.9, out=massif)
    massif *= 1 + 0.07 * roughness * chart.noise("buttresses", 12, 0.6)
    foothills = 0.17 * _swells(chart, 0.4 * chart.span, roughness)
    return np.asarray((massif**1.15 + foothills) * _valley(chart, shores, 2, 0.2 * chart.span))


def _canyon(chart: Chart, shores: Shores, roughness: float) -> Field:
    """A ramp, which `benched` cuts into cliffs once it is eroded."""
    walls = shores.nearest + 0.035 * chart.span * chart.noise("walls", 0.25 * chart.span, 0.6 * roughness)
    rise = np.clip((walls - 1) / (0.24 * chart.span), 0, 1.1) * ramp(shores.nearest, 0, 5)
    return np.asarray(rise * (0.82 - 0.22 * chart.down + 0.06 * chart.noise("mesas", 0.3 * chart.span, 0)))


def benched(rise: Field) -> Field:
    """Hard beds stand as cliffs, and soft ones lie back as ledges and talus."""
    ramp_ = 0, 0.08, 0.22, 0.26, 0.42, 0.47, 0.62, 0.67, 1
    return np.interp(rise, ramp_, (0, 0.02, 0.14, 0.36, 0.43, 0.68, 0.73, 0.95, 1))


def _volcano(chart: Chart, shores: Shores, roughness: float) -> Field:
    out = chart.away(*summit(chart, shores)) / chart.span
    out *= 1 + 0.07 * chart.noise("cone", 0.2 * chart.span, roughness)
    cone = np.clip((0.44 - np.maximum(out, CRATER)) / (0.44 - CRATER), 0, 1) ** 2.1
    skirt = 0.03 + 0.1 * _swells(chart, 0.2 * chart.span, roughness)
    return np.asarray((cone + skirt) * _valley(chart, shores, 2, 0.16 * chart.span))


CRATER = 0.075
"""Its radius, as a share of the shorter side."""


@dataclass(frozen=True)
class Landform:
    rise: Callable[[Chart, Shores, float], Field]
    relief: tuple[float, float]
    """Its usual relief: so many blocks, and a share of the shorter side."""
    water: tuple[str, ...]
    climate: str
    erosion: float
    crags: float
    """How many blocks its outcrops stand up."""
    alpine: bool = False


LANDFORMS = {
    "plains": Landform(_plains, (6, 0.02), ("lake",), "temperate", 0.3, 0),
    "hills": Landform(_hills, (7, 0.09), ("river",), "temperate", 0.9, 3),
    "mountains": Landform(_mountains, (4, 0.42), ("lake", "river"), "boreal", 0.7, 3, alpine=True),
    "canyon": Landform(_canyon, (10, 0.22), ("river",), "desert", 0.55, 0),
    "volcano": Landform(_volcano, (4, 0.27), ("island",), "tropical", 1.3, 1),
}
