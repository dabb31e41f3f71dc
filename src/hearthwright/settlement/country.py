"""The worksite that compositions on land share: laid ground that can be graded, planted and finished."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np
from scipy import ndimage

from hearthwright.architecture.limits.game import translated_for
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.site.measures import around
from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.blocks.sides import Cell, Column
from hearthwright.geometry.canvas import Canvas, Claim
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.masks import Field, Heights, Mask, bounds_of, grown
from hearthwright.geometry.noise import smooth_noise
from hearthwright.geometry.settling import settled
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground
from hearthwright.model.layout import Layout
from hearthwright.settlement.terrain.bedding import Bedding
from hearthwright.settlement.terrain.climates import climate_of
from hearthwright.settlement.terrain.edges import frayed
from hearthwright.settlement.terrain.groves import Woods
from hearthwright.settlement.terrain.land import Land, away_from, generator, stream
from hearthwright.settlement.terrain.relief import FOOTROOM, shaped
from hearthwright.settlement.terrain.slab import rim_of, stop_leaks
from hearthwright.settlement.terrain.spec import DEFAULT_SIZE, Terrain
from hearthwright.settlement.terrain.wild import plant_wild
from hearthwright.version import __version__

MOST_CELLS = 40_000_000
_BANK_REACH = 12
_WILD_REACH = 6
"""On given ground, wild planting stays this near to the works."""
_FOOTING = 3
"""How deep given ground is replaced under the works."""


class Country:
    """All is in the canvas's coordinates: x and z are the Ground's, and y is the Ground's plus `lift`."""

    def __init__(
        self,
        land: Terrain | Ground,
        seed: int,
        *,
        size: Column = DEFAULT_SIZE,
        headroom: int = 40,
        footroom: int = FOOTROOM,
        game: str = DEFAULT_GAME,
        like: Terrain | None = None,
    ) -> None:
        """`size` serves for a side that the Terrain does not state. A Ground's climate is `like` one's."""
        self.seed, self.game, self.given = seed, game, isinstance(land, Ground)
        if isinstance(land, Ground):
            self.terrain = like or Terrain(planting="sparse")
            shape, self.obstacles = _land_of(land)
        else:
            self.terrain = land
            shape = shaped(land, seed, size)
            self.obstacles = grown(shape.lava > 0)
        self.climate = climate_of(self.terrain)
        self.lift = footroom - int(shape.heights.min())
        self.land = replace(shape, heights=shape.heights + self.lift)
        self.heights, self.water = self.land.heights, self.land.water
        """Change these in place, or through `grade`."""
        self.area: Column = self.heights.shape
        height = int(self.surface.max()) + 1 + headroom
        if height * self.heights.size > MOST_CELLS:
            raise DesignError(
                f"This land is {self.area[0]}x{self.area[1]} and needs {height} blocks of height: too large.",
                fields=["ground"],
                remedy="Give a smaller ground.",
            )
        self.canvas = Canvas((self.area[0], height, self.area[1]))
        self.canvas.claims |= self.obstacles[:, None, :] * np.uint8(Claim.RESERVED.value)
        self.taken: Mask = np.zeros(self.area, bool)
        self.plot = ~self.obstacles if self.given else shape.plot
        self.block_entities: dict[Cell, Mapping[str, Any]] = {}
        self.entities: list[Mapping[str, Any]] = []
        self.bedding = Bedding(self.canvas, self.land, self.climate, seed)
        self.bedding.lay(np.ones(self.area, bool))
        self.woods = Woods(self)
        self._found = self.canvas.grid.copy() if self.given else None

    @property
    def surface(self) -> Heights:
        return self.heights + self.water

    def random(self, path: str) -> Random:
        return stream(self.seed, path)

    def generator(self, path: str) -> np.random.Generator:
        return generator(self.seed, path)

    def noise(self, path: str, scale: float) -> Field:
        """From 0 to 1, in patches about `scale` wide."""
        return smooth_noise(self.generator(path), self.area, scale)

    def grade(
        self, columns: Mask, heights: Heights | int, *, slope: float | None = 1, take: bool = True
    ) -> None:
        """Cuts and fills to `heights`. Banks of that `slope` run out into dry land that is not taken."""
        columns = columns & ~self.obstacles
        if not columns.any():
            return
        before, wanted = self.surface, np.where(columns, heights, self.heights)
        if slope:
            self._bank(columns, wanted, slope)
        wanted = wanted.clip(1, self.canvas.size[1] - 1)
        changed = columns | (wanted != self.heights)
        self.water[...] = np.where(self.water > 0, before - wanted, 0).clip(0)
        self.heights[...] = wanted
        self.bedding.tended |= changed
        self.bedding.lay(changed, before)
        self.taken |= columns & take

    def _bank(self, columns: Mask, wanted: Heights, slope: float) -> None:
        rect = bounds_of(columns).grown(_BANK_REACH)
        near = slice(max(rect.x0, 0), rect.x1 + 1), slice(max(rect.z0, 0), rect.z1 + 1)
        out, nearest = ndimage.distance_transform_edt(~columns[near], return_indices=True)
        level, water = wanted[near][tuple(nearest)], self.water[near]
        # A bank wavers, and steepens as it goes, so that it has met the land within its reach.
        play = np.rint(slope * out * (0.85 + 0.12 * self.bedding.patches[near].clip(-2, 2)) + (out / 7) ** 4)
        banks = np.clip(wanted[near], level - play, level + play).astype(int)
        banks = np.maximum(banks, around(np.where(water > 0, self.heights[near] + water, 0), 0).max(axis=0))
        free = ~(columns | self.taken | self.obstacles)[near] & (water == 0) & (out < _BANK_REACH)
        wanted[near][free] = banks[free]

    def grow_tree(self, column: Column, kind: str | None = None, *, height: int | None = None) -> bool:
        """Grows a tree of a kind in `vocabulary.Trees`, or else the climate's, if it has room."""
        return self.woods.grow(column, kind or self.climate.woods[0], height)

    def plant_wild(
        self, where: Mask | None = None, *, planting: str | None = None, trees: str | None = None
    ) -> None:
        """Trees, rocks, flowers and reeds on whatever is not taken. The Terrain gives the defaults."""
        if not self.given:
            self._shape_edge()
        if where is None:
            where = grown(self.taken, _WILD_REACH) if self.given else self.plot
        if (planting := planting or self.terrain.planting) != "none":
            free = where & self.plot & ~self.taken & ~grown(self.obstacles) & ~grown(rim_of(self.plot))
            plant_wild(self, free, planting, trees or self.terrain.trees)

    def finish(self, name: str, layout: Layout | None = None, *, anchor: Cell | None = None) -> Build:
        """Cropped to what there is, with the Layout, the anchor and the entities moved to suit."""
        canvas, kept = self.canvas, self._cut_slab() if self._found is None else self._works(self._found)
        stop_leaks(canvas, self.heights, self.water * kept.any(axis=1), self.climate.boulders[0])
        canvas.grid[~kept] = 0
        top = int(np.flatnonzero(canvas.grid.any(axis=(0, 2))).max(initial=0)) + 3
        low, high = [0, 0, 0], [self.area[0], top, self.area[1]]
        if self.given and kept.any():
            rect = bounds_of(kept.any(axis=1))
            low = [rect.x0, int(kept.any(axis=(0, 2)).argmax()), rect.z0]
            high = [rect.x1 + 1, max(top, int(self._cleared(kept)) + 1), rect.z1 + 1]
        crop = tuple(map(slice, low, high))

        def moved(cell: Cell) -> Cell:
            return int(cell[0] - low[0]), int(cell[1] - low[1]), int(cell[2] - low[2])

        x, z = (low[0] + high[0]) // 2, (low[2] + high[2]) // 2
        layout = replace(layout or Layout(), library_version=__version__, seed=self.seed)
        build = Build(
            grid=canvas.grid[crop],
            palette=tuple(canvas.palette),
            name=name,
            untouched=~kept[crop],
            block_entities={moved(cell): tags for cell, tags in self.block_entities.items()},
            entities=_shifted(self.entities, low),
            anchor=moved(anchor or (x, int(self.surface[x, z]) + 1, z)),
            layout=layout.translated(moved((0, 0, 0))) if any(low) else layout,
            ground_corner=(low[0], low[1] - self.lift, low[2]) if self.given else None,
        )
        return translated_for(self.game, finished(settled(build)))

    def _shape_edge(self) -> None:
        """The sea's rim swells here and there into a bar, or it would look like the side of a tub."""
        self.plot = self.plot | grown(self.taken)
        wild = ~grown(self.taken | self._placed().any(axis=1), 5)
        bars = (away_from(rim_of(self.plot)) < 2.4 * self.bedding.patches - 0.5) & self.land.sea
        self._fill_in((bars | rim_of(self.plot)) & wild)
        slab, before = np.where(self.plot, self.heights, -1), self.surface
        tops = frayed(np.pad(slab, 1, constant_values=-1), self.generator("edge"))[1:-1, 1:-1]
        spurs = (tops > slab) & wild & ~self.obstacles
        self.water[spurs] = ((before - tops).clip(0) * (self.water > 0))[spurs]
        self.heights[spurs], self.plot[spurs] = tops[spurs], True
        self.bedding.lay(spurs, before)

    def _cut_slab(self) -> Mask:
        """The cells to keep. The outline goes round the works, and a rim holds the water that reaches it."""
        placed = self._placed()
        built = (placed & (self.canvas.tags != Woods.TAG)).any(axis=1)
        self.plot = self.plot | grown(self.taken | built)
        self._fill_in(rim_of(self.plot))
        return np.asarray(self.plot[:, None, :] | placed)

    def _placed(self) -> Mask:
        return np.asarray((self.canvas.grid > 0) & (self.canvas.tags != Surface.TERRAIN))

    def _fill_in(self, columns: Mask) -> None:
        columns, before = columns & (self.water > 0), self.surface
        self.heights[columns], self.water[columns] = before[columns], 0
        self.bedding.lay(columns, before)

    def _works(self, found: Any) -> Mask:
        """The cells to keep of given ground: the works, from their footing up to the sky.

        The world keeps the hill over a tunnel, and the ground under a tree's crown.
        """
        changed, y = self.canvas.grid != found, np.arange(found.shape[1])[:, None]
        crowns = (self.canvas.tags == Woods.TAG) & (y > self.surface[:, None] + 1)
        works = changed & ~crowns
        worked = works.any(axis=1)
        columns = grown(self.taken | worked) & ~self.obstacles
        lowest = np.minimum(np.where(worked, works.argmax(axis=1), self.heights), self.heights)
        floor = ndimage.minimum_filter(np.where(columns, lowest, 9999), 3) - _FOOTING
        daylit = grown(self.taken | (works & (y >= self.heights[:, None])).any(axis=1))
        roof = np.where(daylit, len(y), ndimage.maximum_filter(np.where(works, y, 0).max(axis=1), 3) + 1)
        between = columns[:, None] & (y >= floor[:, None]) & (y <= roof[:, None])
        return np.asarray(between | changed & crowns)

    def _cleared(self, kept: Mask) -> int:
        """The highest layer in which given ground was cut away."""
        assert self._found is not None
        return int(np.flatnonzero((kept & (self._found > 0)).any(axis=(0, 2))).max(initial=0))


def _land_of(ground: Ground) -> tuple[Land, Mask]:
    """An obstacle's height may be anything, so it is brought within the range of the rest."""
    obstacles = np.zeros(ground.heights.shape, bool) if ground.obstacles is None else ground.obstacles.copy()
    if obstacles.all() or min(obstacles.shape) < 4:
        raise DesignError(
            "The ground has no room to build on.",
            fields=["ground/obstacles"],
            remedy="Give a larger ground, or one with fewer obstacles.",
        )
    usable = ground.heights[~obstacles]
    water = 0 * ground.heights if ground.water is None else ground.water.clip(0)
    return Land.plain(ground.heights.clip(usable.min(), usable.max()), water), obstacles


def _shifted(entities: list[Mapping[str, Any]], corner: list[int]) -> tuple[Mapping[str, Any], ...]:
    if not entities or not any(corner):
        return tuple(entities)
    from hearthwright.formats.contents import entity_at, position_of

    return tuple(entity_at(entity, np.subtract(position_of(entity), corner)) for entity in entities)
