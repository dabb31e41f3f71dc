"""What grows and lies about where nobody has built: groves, boulders, flower drifts, reeds and snow."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import ndimage

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.site.measures import around
from hearthwright.architecture.site.planting import BORDERS, TURF
from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.blocks.kinds import SAND, named
from hearthwright.blocks.sides import SIDES, Column, beside
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.masks import Field, Heights, Mask, columns_of, grown, layer_at, mask_of, shrunk
from hearthwright.geometry.noise import fractal_noise
from hearthwright.settlement.terrain.edges import without_straight
from hearthwright.settlement.terrain.groves import Woods
from hearthwright.settlement.terrain.land import away_from, ramp, steepness

if TYPE_CHECKING:
    from hearthwright.settlement.country import Country

_TREELINE = 0.42


@dataclass(frozen=True)
class _Density:
    wooded: float
    """The share of the land that is under groves."""
    undergrowth: float


_DENSITIES = {"sparse": _Density(0.04, 0.6), "groves": _Density(0.2, 1), "forest": _Density(0.75, 1.2)}


def plant_wild(country: Country, free: Mask, planting: str, trees: str | None) -> None:
    wild = _Wild(country, free, _DENSITIES[planting])
    if trees != "none":
        wild.groves(trees)
    wild.boulders()
    wild.waters()
    wild.undergrowth()
    if country.climate.arid:
        wild.scrub()
    wild.snow()


class _Wild:
    def __init__(self, country: Country, free: Mask, density: _Density) -> None:
        self.country, self.canvas, self.climate, self.density = (
            country,
            country.canvas,
            country.climate,
            density,
        )
        self.free = free & (country.land.heat < 0.35) & (country.surface < self.canvas.size[1] - 4)
        self.rng = country.generator("wild")
        self.slope, self.to_water = steepness(country.surface), country.bedding.to_water
        self.tops = np.where(country.plot, country.heights, -1)
        self.to_works = away_from(country.taken)

    def _noise(self, scale: float) -> Field:
        return fractal_noise(self.rng, self.country.area, scale, 0.4)

    def _some(self, chance: Field | float) -> Mask:
        return self.rng.random(self.country.area) < chance

    def _is(self, pattern: str, y: Heights) -> Mask:
        matches = np.array([named(state, pattern) for state in self.canvas.palette])
        return np.asarray(matches[layer_at(self.canvas.grid, y)])

    def _open(self, y: Heights) -> Mask:
        return np.asarray(layer_at(self.canvas.grid, y) + layer_at(self.canvas.claims, y) == 0)

    def _bare(self, soil: str = TURF) -> Mask:
        heights = self.country.heights
        ours = layer_at(self.canvas.tags, heights) == Surface.TERRAIN
        return np.asarray(self.free & ours & self._is(soil, heights) & self._open(heights + 1))

    def _set(self, where: Mask, state: BlockState, y: Heights, tag: int = Woods.TAG) -> None:
        x, z = np.nonzero(where)
        self.canvas.grid[x, y[where], z], self.canvas.tags[x, y[where], z] = self.canvas.number(state), tag

    def _sow(self, where: Mask, state: BlockState, up: int = 1) -> Mask:
        """Returns the columns that had room."""
        y = self.country.heights + up
        self._set(where := where & self._open(y), state, y)
        return where

    def _tall(self, where: Mask, name: str) -> None:
        where = self._sow(where & self._open(self.country.heights + 2), block(name, half="lower"))
        self._sow(where, block(name, half="upper"), 2)

    def _lay_on(self, extra: Field | Heights) -> Heights:
        """As much as can be added to the land without a straight edge."""
        kept = without_straight(extra.astype(int), self.tops)
        self.tops += kept
        return kept

    def _scattered(self, where: Mask) -> list[Column]:
        columns = columns_of(where)
        return [columns[number] for number in self.rng.permutation(len(columns))]

    def groves(self, only: str | None) -> None:
        """Tall in the heart of a grove and low at its edge, with a few trees standing alone."""
        country, climate, altitude = self.country, self.climate, self.country.land.altitude
        soil = TURF + "|snow_block" * (climate.turf == "snow_block")
        if only or climate.name == "tropical" or (climate.arid and not country.water.any()):
            soil += f"|{SAND}"
        fit = self._bare(soil) & (self.slope < 1.1) & (altitude < _TREELINE) & (self.to_works > 2.5)
        if not fit.any():
            return
        # Woods stand back from the south-east, where they would hide the land in a picture.
        front = np.indices(country.area).sum(axis=0) / sum(country.area)
        vigour = (
            self._noise(24) - 0.6 * ramp(self.to_water, 9, 3) - 1.2 * front - 1.5 * ramp(self.to_works, 9, 2)
        )
        vigour -= np.quantile(vigour[fit], 1 - self.density.wooded)
        lone = 0.03 if climate.arid and country.water.any() else 0.0012
        stands, crowded = self._noise(30), np.zeros(country.area, bool)
        sandy = self._is(SAND, country.heights)
        for column in self._scattered(fit & self._some(np.where(vigour > 0, 0.3, lone))):
            if crowded[column]:
                continue
            stand = 1.2 * stands[column] + self.rng.normal(0, 0.3)
            kind = climate.woods[int(stand % len(climate.woods))]
            if sandy[column] or (self.to_water[column] < 4 and self.rng.random() < 0.6):
                kind = climate.waterside
            elif altitude[column] > 0.2:
                kind = climate.upland
            species = SPECIES[kind := only or kind]
            share = np.clip(
                0.66 + 0.2 * abs(vigour[column]) - 0.5 * altitude[column] + self.rng.normal(0, 0.09), 0.5, 1
            )
            height = max(round(share * species.heights[1]), 7)
            if country.woods.grow(column, kind, height):
                (x, z), gap = (
                    column,
                    round(0.8 + species.reach * share * (0.85 if kind == "spruce" else 1.05)),
                )
                crowded[max(x - gap, 0) : x + gap + 1, max(z - gap, 0) : z + gap + 1] = True

    def boulders(self) -> None:
        """Half sunk, in ones and threes, and commonest under crags and by water."""
        country, names = self.country, self.climate.boulders
        ground = self._bare(f"{TURF}|{SAND}|snow_block|gravel") & (self.to_works > 3) & (self.slope < 0.7)
        chance = 0.0006 + 0.005 * grown(self.slope > 0.9, 4) + 0.004 * (self.to_water < 2)
        seeds = ground & self._some(chance)
        size = ndimage.maximum_filter(seeds * self.rng.uniform(1, 2.3, country.area), 5)
        halves = np.rint(2.2 * (size - away_from(seeds)) + self.rng.uniform(-0.9, 0.5, country.area)) * ground
        halves = np.minimum(halves, 2 * self._lay_on(np.ceil(halves.clip(0, 4) / 2)))
        grain = (country.bedding.grain + 9).astype(int) % len(names)
        for number, name in enumerate(names):
            here = (halves > 0) & (grain == number)
            self._set(here, block(name), country.heights, Surface.TERRAIN)
            for up in 1, 2:
                self._sow(here & (halves == 2 * up - 1), block(f"{name}_slab"), up)
                here = self._sow(here & (halves >= 2 * up), block(name), up)

    def waters(self) -> None:
        country, surface, cold = self.country, self.country.surface, self.climate.turf == "snow_block"
        pools = self.free & (country.water > 0) & self._is("water", surface) & (self.to_works > 2)
        if not pools.any():
            return
        lush, to_land, fresh = self._noise(7), away_from(country.water == 0), ~country.land.sea
        if cold:
            frozen = self._lay_on(country.water * (pools & (to_land < 1.6 + 1.5 * lush)))
            self._set(frozen > 0, block("ice"), surface)
            return
        bed = country.heights + 1
        weedy = (
            pools
            & (lush > 0.2)
            & self._some(0.4)
            & self._is("water", bed)
            & self._is(f"{SAND}|gravel|clay", bed - 1)
        )
        self._set(weedy & (country.water > 1), block("seagrass"), bed)
        lilies = pools & fresh & (lush > 0.7) & (to_land < 3.5) & self._some(0.25) & self._open(surface + 1)
        self._set(lilies & (not self.climate.arid), block("lily_pad"), surface + 1)
        lapped = (around(np.where(pools & fresh, surface, -1), -1) == country.heights).any(axis=0)
        reeds = self._bare(f"{TURF}|{SAND}") & lapped & (lush > 0.45)
        for up, chance in enumerate((0.8, 0.75, 0.4), 1):
            reeds = self._sow(reeds & self._some(chance), block("sugar_cane"), up)

    def undergrowth(self) -> None:
        country, climate, amount = self.country, self.climate, self.density.undergrowth
        to_tree = away_from(mask_of(country.area, (column for column, _ in country.woods.trunks)))
        shade = to_tree < 2.6 + 0.9 * country.bedding.grain
        level = around(country.heights, 0).min(axis=0) >= country.heights
        for number, name in enumerate(climate.litter):
            mine = (country.bedding.patches + 9).astype(int) % len(climate.litter) == number
            self._set(self._bare() & shade & mine & level, block(name), country.heights, Surface.TERRAIN)

        thickets = self._noise(4) + 1.1 * ((to_tree > 2) & (to_tree < 6)) + 0.5 * (self.slope > 0.6)
        bushes = self._bare() & (thickets > 2.9 - 0.4 * amount) & (self.to_works > 3)
        leaves = "spruce_leaves" if climate.woods[0] == "spruce" else "azalea_leaves"
        bushes = self._sow(bushes, block(leaves, persistent=True))
        self._sow(shrunk(bushes, corners=False), block(leaves, persistent=True), 2)

        *low, tall = BORDERS[self.rng.integers(len(BORDERS))]
        meadow = self._bare() & ~shade & (self.slope < 0.7)
        for name in *low, tall:
            drift = meadow & self._some(0.6 * climate.flowers * amount * ramp(self._noise(10), 1.3, 2.3))
            if name == tall:
                self._tall(drift & self._some(0.3) & (self.to_works > 2), name)
            else:
                self._sow(drift, block(name))
        rough = amount * ramp(self._noise(8), -0.4, 1.6)
        self._sow(self._bare() & (to_tree < 5) & self._some(0.14 * amount), block("fern"))
        self._tall(self._bare() & self._some(0.06 * rough**2) & (self.to_works > 2), "tall_grass")
        self._sow(self._bare() & self._some(0.02 + 0.33 * rough), block("short_grass"))

    def scrub(self) -> None:
        sand, amount = self._bare(SAND), self.density.undergrowth * ramp(self._noise(14), -0.8, 1.2)
        for x, z in columns_of(sand & (self.to_works > 4) & self._some(0.012 * amount)):
            stem = [(x, int(self.country.heights[x, z]) + up, z) for up in range(1, self.rng.integers(3, 5))]
            if all(self.canvas.empty(beside(cell, side)) for cell in stem for side in SIDES):
                self.canvas.add_all(dict.fromkeys(stem, block("cactus")), tag=Woods.TAG)
        self._sow(self._bare(SAND) & self._some(0.025 * amount), block("dead_bush"))

    def snow(self) -> None:
        """Drifts ease each step of a snowfield, and in a snowy climate the trees are capped."""
        country = self.country
        lying = self._bare("snow_block") & (self.to_works > 1.5)
        drift = np.rint(
            8 * (ndimage.gaussian_filter(country.heights.astype(float), 1.5) - country.heights) + 2.5
        )
        for layers in range(1, 7):
            self._sow(lying & (drift.clip(0, 6) == layers), block("snow", layers=layers))
        if self.climate.turf == "snow_block":
            tops = self.canvas.size[1] - 1 - (self.canvas.grid[:, ::-1] > 0).argmax(axis=1)
            crowns = self._is(".*_leaves", tops) & (layer_at(self.canvas.tags, tops) == Woods.TAG)
            self._set(crowns & self._open(tops + 1) & self._some(0.7), block("snow"), tops + 1)
