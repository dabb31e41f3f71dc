"""The large shape of each landform, from 0 at the water to about 1."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hearthwright.settlement.terrain.land import Field, ramp, stream
from hearthwright.settlement.terrain.waters import Chart, Shores


def _valley(chart: Chart, shores: Shores, flat: float, reach: float) -> Field:
    """Rises from the waters. Meadows and beaches alternate with bluffs."""
    bluffs = ramp(chart.noise("bluffs", 0.45 * chart.span, 0.1), -0.2, 1.2)
    inland = ramp(np.minimum(shores.lake, shores.river), flat * (1 - bluffs) - 1, reach * (1 - 0.45 * bluffs))
    seaward = ramp(shores.sea, (flat + 2) * (1 - bluffs) - 1, 4 + reach * (1 - bluffs))
    return inland * seaward * (0.45 + 0.55 * ramp(shores.sea, 0, reach))


def _swells(chart: Chart, scale: float, roughness: float) -> Field:
    swells = chart.noise("swells", scale, 0.5 * roughness) - 0.7 * chart.down
    return np.asarray((swells - swells.min()) / np.ptp(swells))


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
    best = np.unravel_index((np.minimum(room, 0.42 * chart.span) - 2 * chart.down).argmax(), chart.area)
    return float(chart.down[best]), float(chart.across[best])


def _mountains(chart: Chart, shores: Shores, roughness: float) -> Field:
    rng, (down, across) = stream(chart.seed, "peaks"), summit(chart, shores)
    peaks = [(down, across, 1.0)]
    for side in -1, 1:
        peaks.append(
            (down + rng.uniform(-0.25, 0.2), across + side * rng.uniform(0.5, 0.7), rng.uniform(0.55, 0.8))
        )
    reach = 0.3 * chart.span + 0.25 * max(chart.area)
    massif = np.max([(tall - chart.away(*at) / reach).clip(0) for *at, tall in peaks], axis=0)
    crests = 1 - np.abs(chart.noise("crests", 0.45 * chart.span, 0.4 * roughness)).clip(0, 2) / 2
    foothills = 0.16 * _swells(chart, 0.4 * chart.span, roughness)
    return np.asarray(
        (massif**1.25 * (0.62 + 0.38 * crests) + foothills) * _valley(chart, shores, 2, 0.2 * chart.span)
    )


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
    cone = np.clip((0.52 - np.maximum(out, CRATER)) / (0.52 - CRATER), 0, 1) ** 1.8
    skirt = 0.03 + 0.1 * _swells(chart, 0.2 * chart.span, roughness)
    return np.asarray((cone + skirt) * _valley(chart, shores, 2, 0.12 * chart.span))


CRATER = 0.095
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
    "hills": Landform(_hills, (8, 0.09), ("river",), "temperate", 0.9, 3),
    "mountains": Landform(_mountains, (4, 0.42), ("lake", "river"), "boreal", 1, 4, alpine=True),
    "canyon": Landform(_canyon, (10, 0.22), ("river",), "desert", 0.55, 0),
    "volcano": Landform(_volcano, (3, 0.31), ("island",), "tropical", 1, 1),
}
