"""A volcano's crater, with a pool of lava that cannot spill, and old flows down its flanks."""

from __future__ import annotations

from dataclasses import replace
from math import cos, sin

import numpy as np
from scipy import ndimage

from hearthwright.geometry.masks import Heights, Mask, grown
from hearthwright.settlement.terrain.edges import frayed
from hearthwright.settlement.terrain.land import Land, away_from, generator, ramp, stream
from hearthwright.settlement.terrain.landforms import CRATER
from hearthwright.settlement.terrain.waters import Chart


def with_crater(land: Land, chart: Chart, vent: tuple[float, float]) -> Land:
    radius = max(CRATER * chart.span, 3.5)
    out = chart.away(*vent) + 0.07 * radius * chart.noise("crater", radius).clip(-2, 2)
    pool, surface = out < 0.66 * radius, land.heights + land.water
    wet = (land.water > 0) & ~grown(pool, 2)
    heights = np.where(wet, land.heights, surface)
    level = int(heights[grown(pool)].min()) - 1 - int(radius / 5)
    bowl = np.rint(level + 1 + 1.6 * (away_from(pool) - 1)).astype(int)
    heights = np.where((out < radius + 2) & ~grown(wet), np.minimum(heights, bowl), heights)
    heights[pool] = level - 2
    # The summit is spared, so that the relief stays what was asked for.
    heights.flat[np.where(pool | ~land.plot, -999, surface).argmax()] = surface.max()
    heights = frayed(heights, generator(chart.seed, "crater/spurs"))

    share = (surface - surface.min()) / np.ptp(surface)
    flows = _flows(heights, chart, vent, radius, share > 0.08)
    heat = 0.85 * ramp(share + 0.06 * chart.noise("ash", 9), 0.22, 0.75)
    heat = np.maximum(heat, 0.9 * ramp(away_from(flows | pool), 4, 1))
    heat[flows | grown(pool)] = 1
    return replace(
        land,
        heights=heights,
        lava=(level - heights).clip(0) * pool,
        water=(surface - heights).clip(0) * wet,
        plot=land.plot | grown(pool, 2),
        heat=heat,
    )


def _flows(heights: Heights, chart: Chart, vent: tuple[float, float], radius: float, slopes: Mask) -> Mask:
    """Each leaves the rim and runs down the gullies."""
    rng, flows = stream(chart.seed, "flows"), np.zeros(chart.area, bool)
    fall = -np.moveaxis(np.array(np.gradient(ndimage.gaussian_filter(heights.astype(float), 1.2))), 0, 2)
    for turn, length in (rng.uniform(-0.4, 0.4), 0.4), (rng.uniform(1, 1.6), 0.2), (-rng.uniform(1, 2), 0.25):
        way = np.array([cos(chart.bearing + turn), sin(chart.bearing + turn)])
        at = np.array(chart.column(*vent)) + 0.6 * radius * way
        for step in range(int(2 * length * chart.span)):
            x, z = np.rint(at).astype(int).clip(0, np.subtract(chart.area, 1))
            if not slopes[x, z]:
                break
            wide = 1 + (step < 1.3 * length * chart.span)
            flows[x : x + wide, z : z + wide] = True
            if step > radius:
                way = way + 0.3 * fall[x, z] + [rng.gauss(0, 0.2), rng.gauss(0, 0.2)]
                way /= np.hypot(*way)
            at = at + 0.5 * way
    return flows & slopes
