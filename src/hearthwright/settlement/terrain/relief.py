"""From a Terrain to its heights and its still, contained water."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.measures import around
from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Field, Heights, Mask
from hearthwright.model.errors import DesignError
from hearthwright.settlement.terrain.crater import with_crater
from hearthwright.settlement.terrain.edges import frayed
from hearthwright.settlement.terrain.erosion import eroded
from hearthwright.settlement.terrain.land import Land, generator, ramp, steepness
from hearthwright.settlement.terrain.landforms import LANDFORMS, benched, dunes, summit
from hearthwright.settlement.terrain.slab import outline
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.terrain.waters import Chart, Shores, shores_of

FOOTROOM = 6
"""The y of the lowest bed."""
_POOL = 13
"""How far a mountain river runs between one drop and the next."""


def shaped(terrain: Terrain, seed: int, size: Column) -> Land:
    """`size` serves for a side that the Terrain does not state."""
    chart = Chart((terrain.width or size[0], terrain.depth or size[1]), seed)
    form, relief = LANDFORMS[terrain.landform], _relief(terrain, chart)
    waters = form.water if terrain.water is None else terrain.water
    # A canyon without its river is a dry wash.
    courses = (*waters, "river") if terrain.landform == "canyon" else waters
    shores = shores_of(chart, courses, aside=terrain.landform in ("mountains", "volcano"))
    rise = _rise(terrain, chart, shores)
    if "river" not in waters:
        shores = replace(shores, river=shores.river + 999, upstream=0 * shores.upstream)

    upstream = shores.upstream + 1.1 * chart.noise("sills", 3, 0).clip(-2, 2)
    climb = np.clip(upstream / _POOL, 0, relief // 6 * form.alpine)
    base = ndimage.gaussian_filter(climb, 5)
    wet = shores.nearest < 0
    pools = np.where(np.minimum(shores.sea, shores.lake) < 0, 0, np.floor(climb)).astype(int)
    plot = outline(chart.area, seed, atoll="island" in waters and "coast" not in waters)
    rise = np.where(wet, 0, rise - (0 if wet.any() else rise[plot].min()))
    rise = (rise / rise[plot].max()).clip(0, 1)
    heights = np.rint(base + rise * (relief - base)).astype(int)
    heights = np.where(wet, pools - _depths(chart, shores), heights)
    heights = _banked(heights, np.where(wet, pools, heights))
    heights = frayed(heights, generator(seed, "spurs"))

    altitude = rise * min(relief / 45, 1) if form.alpine else 0 * rise
    water = np.where(wet, pools - heights, 0).clip(0)
    land = replace(Land.plain(heights, water), sea=shores.sea < 0, plot=plot, altitude=altitude)
    if terrain.landform == "volcano":
        land = with_crater(land, chart, summit(chart, shores))
    return replace(land, heights=land.heights - land.heights.min() + FOOTROOM)


def _relief(terrain: Terrain, chart: Chart) -> int:
    if terrain.relief and terrain.relief > chart.span:
        raise DesignError(
            f"A relief of {terrain.relief} does not fit on land that is {chart.span} across.",
            fields=["Terrain/relief"],
            remedy=f"Give at most {chart.span}, or a larger width and depth.",
        )
    blocks, share = LANDFORMS[terrain.landform].relief
    return terrain.relief or round(blocks + share * min(chart.span, 200))


def _rise(terrain: Terrain, chart: Chart, shores: Shores) -> Field:
    """In blocks, roughly."""
    form, relief = LANDFORMS[terrain.landform], _relief(terrain, chart)
    roughness = 0.5 if terrain.roughness is None else terrain.roughness
    rise = form.rise(chart, shores, roughness)
    rise = rise / rise.max()
    rise += 0.008 * chart.noise("rills", 9, 0.2) * ramp(rise, 0, 0.3)
    rise = eroded(rise, form.erosion * (0.4 + 1.2 * roughness), generator(chart.seed, "streams"))
    rise /= rise.max()
    rise = relief * (benched(rise) if terrain.landform == "canyon" else rise)
    # Hard beds crop out as scarps on slopes that are steep already, and leave the flats to be built on.
    slopes = ramp(ndimage.gaussian_filter(steepness(rise), 3), 0.2, 0.45) * ramp(shores.nearest, 0, 3)
    bed = (rise + 1.5 * chart.noise("scarps", 14)) / (2.5 * form.crags + 1) % 1
    scarps = (ramp(bed, 0.42, 0.58) - bed) * ramp(
        chart.noise("crags", 20, 0.4), 0.8 - 1.2 * roughness, 1.4 - roughness
    )
    rise = ndimage.median_filter(rise + scarps * slopes * min(2.2 * form.crags, relief / 3), 3)
    if terrain.climate == "desert" and terrain.landform in ("plains", "hills"):
        rise += min(4.5, relief / 2) * dunes(chart) * ramp(shores.nearest, 3, 14)
    # An even, steep slope would come out as a staircase.
    return rise + (0.4 + 0.7 * roughness) * chart.noise("faces", 5, 0.3) * ramp(steepness(rise), 0.7, 1.6)


def _depths(chart: Chart, shores: Shores) -> Heights:
    bed = 1 + 0.25 * chart.noise("bed", 9)
    bodies = (shores.sea, 0.4, 6), (shores.lake, 0.45, 5), (shores.river, 0.75, 3)
    depths = np.max(
        [np.minimum(-shore * shelving * bed, most * bed) for shore, shelving, most in bodies], axis=0
    )
    return np.asarray(np.ceil(depths).clip(1, 7).astype(int))


def _banked(heights: Heights, surface: Heights) -> Heights:
    """No water stands over what is beside it. Where a river drops, a sill of rock holds each pool."""
    wet: Mask = surface > heights
    sills = wet & (around(np.where(wet, surface, 999), 999).min(axis=0) < surface)
    held = around(np.where(wet & ~sills, surface, -999), -999).max(axis=0)
    return np.where(sills, surface, np.where(wet, heights, np.maximum(heights, held)))
