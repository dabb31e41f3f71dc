"""Gives columns their blocks: beds of rock, and over them what slope, height and wetness allow."""

from __future__ import annotations

from itertools import cycle, islice

import numpy as np
from scipy import ndimage

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.site.measures import around
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas
from hearthwright.geometry.masks import Field, Heights, Mask, bounds_of, grown
from hearthwright.geometry.noise import fractal_noise
from hearthwright.settlement.terrain.climates import Climate, Names
from hearthwright.settlement.terrain.land import Land, away_from, generator, steepness

Window = tuple[slice, ...]

_BARE = 0
_BED = ("clay", "gravel", "gravel", "sand", "sand", "mud")
_ASH = ("andesite", "tuff", "deepslate", "smooth_basalt")


class Bedding:
    """It reads the Land's heights and water as they are now, so a column can be laid again after grading."""

    def __init__(self, canvas: Canvas, land: Land, climate: Climate, seed: int) -> None:
        self.canvas, self.land, self.climate = canvas, land, climate
        rng, area = generator(seed, "bedding"), land.heights.shape
        self.patches, self.grain = fractal_noise(rng, area, 11, 0.7), fractal_noise(rng, area, 4, 0.8)
        self.to_water, self.to_sea = away_from(land.water > 0), away_from(land.sea & (land.water > 0))
        self.sea_level = (land.heights + land.water)[self.to_sea == 0].max(initial=-9)
        folding = 0.6 if climate.arid else 2
        self.dip = np.rint(folding * fractal_noise(rng, area, 36, 0.3) + 0.15 * self.grain).astype(int)
        self.dip -= self.dip.min()
        count = canvas.size[1] + int(self.dip.max())
        names = islice(cycle(climate.strata), count)
        self.beds = np.repeat(self._numbers(*names), rng.choice((1, 2, 2, 3), count))
        self.tended = np.zeros(area, bool)
        """Levelled ground, which is turfed however steep its banks are."""

    def _numbers(self, *names: str) -> Heights:
        return np.array([self.canvas.number(block(name)) for name in names], np.uint16)

    def lay(self, where: Mask, before: Heights | None = None) -> None:
        """`before` is the old surface. Whatever was built or dug since stays as it is."""
        if not where.any():
            return
        rect, land, canvas = bounds_of(where), self.land, self.canvas
        window = slice(max(rect.x0 - 3, 0), rect.x1 + 4), slice(max(rect.z0 - 3, 0), rect.z1 + 4)
        top, under, thickness = (each[where[window]][:, None] for each in self._cover(window))
        x, z = np.nonzero(where)
        heights, water, lava = (
            each[x, z, None].astype(np.int16) for each in (land.heights, land.water, land.lava)
        )
        reach = max(int((heights + water + lava).max()), 0 if before is None else int(before[x, z].max())) + 1
        y = np.arange(reach, dtype=np.int16)
        depth = heights - y
        blocks = self.beds[self.dip[x, z, None] + y]
        blocks = np.where((depth <= thickness) & (under != _BARE), under, blocks)
        blocks = np.where((depth == 0) & (top != _BARE), top, blocks)
        fluid = np.where(lava > 0, *self._numbers("lava", "water"))
        blocks = np.where(depth >= 0, blocks, fluid * (-depth <= water + lava))
        tags = (blocks > 0) * np.uint8(Surface.TERRAIN)
        if before is not None:
            old, old_tags = canvas.grid[x, :reach, z], canvas.tags[x, :reach, z]
            ours = (old_tags == Surface.TERRAIN) | ((old == 0) & (y > before[x, z, None]))
            blocks, tags = np.where(ours, blocks, old), np.where(ours, tags, old_tags)
        canvas.grid[x, :reach, z], canvas.tags[x, :reach, z] = blocks, tags

    def _cover(self, window: Window) -> tuple[Heights, Heights, Heights]:
        """The top block, the block under it, and how thick that lies. Later rules overrule earlier ones."""
        land, climate = self.land, self.climate
        patches, grain, to_water = self.patches[window], self.grain[window], self.to_water[window]
        wet, altitude, heat = land.water[window] > 0, land.altitude[window], land.heat[window]
        surface = land.heights[window] + land.water[window]
        drop = surface - around(surface, 9999).min(axis=0)
        slope = steepness(surface) * np.where(self.tended[window], 0.4, 1)
        top, under = (np.full(surface.shape, number) for number in self._numbers(climate.turf, climate.soil))

        def cover(where: Mask, names: Names, by: Field = grain, soil: str | None = None) -> None:
            which = ((by[where] / 3.2 + 0.5) * len(names)).astype(int).clip(0, len(names) - 1)
            top[where] = self._numbers(*names)[which] if names else _BARE
            under[where] = self._numbers(soil)[0] if soil else _BARE

        cover((drop > 0) & (slope + 0.12 * patches > 0.42), climate.worn, soil=climate.soil)
        if climate.arid:
            green = (to_water < 5 + 1.5 * patches) & (self.to_sea[window] > 8) & (slope < 0.6)
            cover(green, ("moss_block", "grass_block", "grass_block"), soil="dirt")
        exposure = slope + 0.14 * patches + 0.05 * grain + 1.5 * (altitude - 0.3).clip(0)
        rock = (exposure > climate.steepest) | (drop > 2)
        cover(grown(rock, 2) & (exposure > 0.7) & (patches > 0.45), climate.scree)
        cover(rock, ())
        under[(drop > 1) & (top != self._numbers("grass_block")[0])] = _BARE
        cover(heat + 0.07 * grain > 0.4, _ASH, 4 * (heat - 0.65) + 0.45 * grain, "deepslate")
        # Snow reaches down the gullies, and is blown off the ribs between them.
        rib = surface - ndimage.uniform_filter(surface.astype(float), 7, mode="nearest")
        snow = altitude + 0.04 * patches - 0.09 * rib.clip(-2, 0) > climate.snowline
        cover(
            snow & (drop < 4) & (slope + 0.4 * grain + 0.2 * rib.clip(-2, 2) < 1.75),
            ("snow_block",),
            soil="snow_block",
        )
        cover(heat >= 1, ("magma_block",), soil="magma_block")

        level = around(np.where(wet, surface, -9), -9).max(axis=0)
        foot = around(np.where(wet, surface, 9999), 9999).min(axis=0)
        low = surface <= self.sea_level + 1
        bar = (to_water < 0.6 + 1.5 * patches) & (slope < 0.45) & (drop < 1)
        breadth = 12 if climate.name == "tropical" else 5.5
        beach = low & (self.to_sea[window] < breadth + 1.5 * patches) & (drop < 2) & ~rock
        cover((bar | beach) & ~self.tended[window], (climate.strand,), soil=climate.strand)
        cover(~wet & (level >= surface) & (foot < surface), climate.boulders)  # sills
        cover(wet, _BED, patches, "clay")
        deeps = 0.7 * (land.water[window] - 4) + 0.35 * patches
        cover(wet & land.sea[window], (climate.strand, "clay", "gravel", "tuff"), deeps, "clay")
        thickness = np.rint(2 + 0.6 * patches - slope).clip(1, 3).astype(int)
        return top, under, thickness
