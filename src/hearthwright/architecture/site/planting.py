"""Shrubs, flowers, grass, rocks, climbers and water plants."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import around, distance, patches
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import named
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, Column, ahead, beside
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Field, Mask, columns_of, grown, layer_at, mask_of, shrunk


@dataclass(frozen=True)
class _Density:
    shrubs: float
    """The share of the walls' foot that they hug."""
    flowers: float
    grass: float
    """These two are shares of the open ground."""
    climbers: int


_DENSITIES = {
    "sparse": _Density(0.22, 0.03, 0.14, 0),
    "garden": _Density(0.42, 0.15, 0.22, 2),
    "lush": _Density(0.6, 0.2, 0.4, 4),
}
BORDERS = (
    ("poppy", "oxeye_daisy", "cornflower", "rose_bush"),
    ("allium", "azure_bluet", "pink_tulip", "lilac"),
    ("dandelion", "oxeye_daisy", "orange_tulip", "rose_bush"),
    ("cornflower", "lily_of_the_valley", "allium", "peony"),
    ("red_tulip", "white_tulip", "dandelion", "peony"),
)
"""Three low species and a tall one that look well together."""
_SHRUBS = (
    ("azalea_leaves", "flowering_azalea_leaves", "azalea_leaves"),
    ("oak_leaves", "oak_leaves", "azalea_leaves"),
    ("flowering_azalea_leaves", "flowering_azalea_leaves", "azalea_leaves"),
)
_LARGEST_BED = 500
"""Ground beyond this many columns gets no more flowers, or a wide plot would be speckled all over."""
TURF = "grass_block|moss_block|podzol"


def plant(scene: Scene) -> None:
    if scene.plan.setting.planting != "none":
        garden = _Garden(scene, _DENSITIES[scene.plan.setting.planting])
        garden.rocks()
        garden.climbers()
        garden.shrubs()
        garden.litter()
        garden.waterside()
        garden.flowers()
        garden.grass()
        if scene.plan.setting.soil == "sand":
            garden.scrub()


class _Garden:
    def __init__(self, scene: Scene, density: _Density) -> None:
        self.scene, self.canvas, self.land, self.density = scene, scene.canvas, scene.land, density
        self.rng = scene.dice.stream("site/planting")
        self.to_house = distance(scene.plan.footprint, 8)
        self.to_way = distance(self._layer(self.canvas.claims, 1) & Claim.ROUTE.value > 0, 8)
        self.to_posts = distance(_on_posts(scene.plan), 8)

    def _layer(self, grid: np.ndarray, up: int) -> np.ndarray:
        """A 3D grid's values at a height over the soil."""
        return layer_at(grid, self.land.heights + up)

    def _bare(self, soil: str = TURF, despite: Claim = Claim.NONE) -> Mask:
        """Columns of that soil with nothing on it."""
        fertile = np.array([named(state, soil) for state in self.canvas.palette])
        unclaimed = self._layer(self.canvas.claims, 1) | despite.value == despite.value
        bare: Mask = fertile[self._layer(self.canvas.grid, 0)] & (self._layer(self.canvas.grid, 1) == 0)
        bare &= unclaimed & self.land.plot
        return bare

    def _over(self, column: Column, up: int = 1) -> Cell:
        return column[0], int(self.land.heights[column]) + up, column[1]

    def _best(self, where: Mask, score: Field, share: float) -> list[Column]:
        """The best share of some columns, best first."""
        columns = sorted(columns_of(where), key=lambda column: -score[column])
        return columns[: round(share * len(columns))]

    def _clump(self, seed: Column, where: Mask, size: int) -> list[Column]:
        """Spreads from a seed, and takes the columns out of `where`."""
        clump = [seed]
        where[seed] = False
        for _ in range(4 * size):
            column = ahead(self.rng.choice(clump), self.rng.choice(SIDES))
            if len(clump) < size and where[column]:
                clump.append(column)
                where[column] = False
        return clump

    def _seeds(self, where: Mask, score: Field, count: int, apart: int) -> list[Column]:
        seeds: list[Column] = []
        for x, z in self._best(where, score, 1):
            if len(seeds) < count and all(abs(x - a) + abs(z - b) >= apart for a, b in seeds):
                seeds.append((x, z))
        return seeds

    def _tall(self, column: Column, name: str) -> bool:
        halves = {self._over(column, up): block(name, half=half) for up, half in ((1, "lower"), (2, "upper"))}
        return self.canvas.add_all(halves)

    def rocks(self) -> None:
        where = self._bare() & (self.to_house > 2.5) & (self.to_way > 1.5) & ~self.scene.plan.taken
        where &= shrunk(self.land.plot, 2)
        steep = np.abs(around(self.land.heights, 0) - self.land.heights).clip(0, 1).sum(axis=0)
        score = patches(self.scene.plan, "rocks", 2) + 0.15 * steep + 0.4 * grown(self.land.water > 0)
        for seed in self._seeds(where, score, 1 + int(where.sum()) // 170, 10):
            for number, column in enumerate(self._clump(seed, where, self.rng.randint(3, 5))):
                stone = self.rng.choice(("mossy_cobblestone", "andesite", "stone", "mossy_cobblestone"))
                self.canvas.put(self._over(column, 0), block(stone), Surface.TERRAIN)
                self.canvas.add(self._over(column), block(stone if number < 2 else f"{stone}_slab"))
                if not number:
                    self.canvas.add(self._over(column, 2), block("mossy_cobblestone_slab"))

    def shrubs(self) -> None:
        plan = self.scene.plan
        where = self._bare() & ~plan.footprint & (~plan.taken | (self.to_house < 1.5)) & (self.to_posts > 3)
        built = (self._layer(self.canvas.grid, 1) > 0) & (self._layer(self.canvas.tags, 1) != Surface.TERRAIN)
        foot = where & grown(built & (self.to_house < 1.5) | plan.footprint)
        hugged = self._best(
            foot, patches(plan, "shrubs", 3.5) + 0.2 * _by_corners(plan.footprint), self.density.shrubs
        )
        leaves = self.rng.choice(_SHRUBS)
        for rank, column in enumerate(hugged):
            self._bush(column, leaves, 1 + (rank < 0.2 * len(hugged)))
        for column in hugged[: len(hugged) // 2]:
            if where[spill := ahead(column, self.rng.choice(SIDES))]:
                self._bush(spill, leaves, 1)
        # A few more stand free, out where the lawn would be bare.
        where &= (self.to_house > 3.5) & (self.to_way > 1.5) & (self.to_posts > 6)
        count = round(where.sum() * self.density.shrubs / 55)
        for seed in self._seeds(where, patches(plan, "bushes", 2), count, 7):
            for number, column in enumerate(self._clump(seed, where, self.rng.randint(3, 6))):
                self._bush(column, leaves, 1 + (number < 1))

    def _bush(self, column: Column, leaves: tuple[str, ...], height: int) -> None:
        for up in range(1, height + 1):
            if not self.canvas.add(self._over(column, up), block(self.rng.choice(leaves), persistent=True)):
                return

    def climbers(self) -> None:
        """Ivy: leaves that wander up a wall, one to a side."""
        plan = self.scene.plan
        bare = self._bare() & ~plan.footprint & (self.to_posts > 3)
        for side in self.rng.sample(SIDES, self.density.climbers):
            starts = columns_of(bare & (self.to_house < 2.5))
            stems = [
                self._stem(self._over(column), side)
                for column in self.rng.sample(starts, min(40, len(starts)))
            ]
            stem = max(stems, key=lambda cells: len(cells) + 2 * len({c[::2] for c in cells}), default=[])
            for cell in stem:
                # Leaves bunch at the foot and at each turn; between them runs a thin shoot.
                bunch = cell == stem[0] or any(beside(cell, flank) in stem for flank in SIDES)
                if bunch or not self._vine(cell, side):
                    self.canvas.put(cell, block(self.rng.choice(_SHRUBS[0]), persistent=True))
            for cell, flank in product(stem, SIDES):
                if self.rng.random() < 0.4:
                    self._vine(beside(cell, flank), side)
            bare &= distance(mask_of(plan.area, ((x, z) for x, _, z in stem)), 5) > 4

    def _vine(self, cell: Cell, wall: str) -> bool:
        held = sturdy(self.canvas[beside(cell, wall)], OPPOSITE[wall])
        return held and self.canvas.add(cell, block("vine", **{wall: True}))

    def litter(self) -> None:
        """What lies under each tree."""
        plan = self.scene.plan
        rooted = np.array([state.name == "rooted_dirt" for state in self.canvas.palette])
        shade = distance(rooted[self._layer(self.canvas.grid, 0)], 5) < 1.5 + 2.5 * patches(plan, "shade", 2)
        for column in columns_of(shade & self._bare() & shrunk(self.land.plot)):
            if plan.setting.trees != "cherry":
                soil = "podzol" if plan.setting.trees == "spruce" else "moss_block"
                self.canvas.put(self._over(column, 0), block(soil), Surface.TERRAIN)
            elif self.rng.random() < 0.6:
                petals = block(
                    "pink_petals", facing=self.rng.choice(SIDES), flower_amount=self.rng.randint(1, 4)
                )
                self.canvas.add(self._over(column), petals)

    def _stem(self, cell: Cell, wall: str) -> list[Cell]:
        def clings(cell: Cell) -> bool:
            behind = beside(cell, wall)
            return (
                self.canvas.free(cell)
                and not self.canvas.empty(behind)
                and self.canvas.tags[behind] != Surface.TERRAIN
            )

        stem: list[Cell] = []
        flanks = [side for side in SIDES if side not in (wall, OPPOSITE[wall])]
        while len(stem) < 8 and clings(cell):
            stem.append(cell)
            aside = beside(cell, self.rng.choice(flanks))
            if self.rng.random() < 0.45 and clings(aside):
                stem.append(cell := aside)
            cell = beside(cell, "up")
        return stem

    def waterside(self) -> None:
        plan, land = self.scene.plan, self.land
        water = np.array([state.name == "water" for state in self.canvas.palette])
        top = np.take_along_axis(self.canvas.grid, (land.heights + land.water)[:, None, :], axis=1)[:, 0]
        wet = land.plot & (land.water > 0) & water[top]
        if not wet.any():
            return
        lushness, share = patches(plan, "reeds", 3), self.density.grass
        lapped = (around(np.where(wet, land.heights + land.water, -1), -1) == land.heights).any(axis=0)
        banks = self._bare(f"{TURF}|sand") & lapped & (self.to_way > 1) & ~plan.taken
        for column in self._best(banks, lushness, share):
            for up in range(1, self.rng.choice((1, 2, 2, 3)) + 1):
                if not self.canvas.add(self._over(column, up), block("sugar_cane")):
                    break
        wild = wet & ~plan.taken
        for column in self._best(wild, lushness, share):
            bed = self._over(column, 0)
            if (
                self.canvas[beside(bed, "up")].name == "water"
                and sturdy(self.canvas[bed], "up")
                and self.rng.random() < 0.7
            ):
                self.canvas.put(beside(bed, "up"), block("seagrass"))
        for column in self._best(wild & (self.to_house > 1), patches(plan, "lilies", 3), 0.2):
            if self.rng.random() < 0.3:
                self.canvas.add(self._over(column, int(land.water[column]) + 1), block("lily_pad"))

    def flowers(self) -> None:
        """Drifts of one species each, thickest along the path and under the walls."""
        *low, tall = self.rng.choice(BORDERS)
        where = self._bare(despite=Claim.VIEW) & ~self.scene.plan.footprint & shrunk(self.land.plot)
        score = patches(self.scene.plan, "drifts", 2) + 0.5 * (self.to_way < 2) + 0.3 * (self.to_house < 3)
        count = max(1, round(min(int(where.sum()), _LARGEST_BED) * self.density.flowers / 6))
        for number, seed in enumerate(self._seeds(where, score, count, 6)):
            is_tall = number % 4 == 3 and self.to_posts[seed] > 4 and self.to_way[seed] > 2
            for column in self._clump(seed, where, self.rng.randint(*((2, 4) if is_tall else (5, 9)))):
                if not (is_tall and self._tall(column, tall)):
                    self.canvas.add(self._over(column), block(low[number % 4 % 3]), Claim.VIEW)

    def grass(self) -> None:
        plan = self.scene.plan
        where = self._bare() & ~(plan.footprint & (self.land.heights <= plan.grade))
        rough = self._best(
            where, patches(plan, "grass", 3.5) + 0.8 * patches(plan, "tufts", 1), self.density.grass
        )
        for rank, column in enumerate(rough):
            clear = self.to_way[column] > 2 and self.to_posts[column] > 3
            if rank < len(rough) * 0.12 and clear and self._tall(column, "tall_grass"):
                continue
            self.canvas.add(self._over(column), _tuft(self.rng.random()))

    def scrub(self) -> None:
        """Dead bushes, and a few cacti where nobody walks."""
        plan = self.scene.plan
        where = self._bare("sand") & ~grown(plan.footprint | plan.taken) & shrunk(self.land.plot)
        count = 1 + round(where.sum() * self.density.shrubs / 22)
        for column in self._seeds(where & (self.to_way > 4), patches(plan, "cacti", 2), min(count, 6), 6):
            stem = [self._over(column, up + 1) for up in range(self.rng.choice((2, 2, 3)))]
            if all(self.canvas.empty(beside(cell, side)) for cell in stem for side in SIDES):
                self.canvas.add_all(dict.fromkeys(stem, block("cactus")))
        for column in self._seeds(where, patches(plan, "scrub", 1.5), 3 * count, 4):
            self.canvas.add(self._over(column), block("dead_bush"))


def _on_posts(plan: Plan) -> Mask:
    """The columns under stilted floors and deep overhangs."""
    mask = np.zeros(plan.area, bool)
    for mass in plan.masses:
        mask |= mass.storeys[0].footprint & (mass.base == "stilts")
        for below, storey in pairwise(mass.storeys):
            mask |= storey.footprint & ~grown(below.footprint)
    return mask


def _tuft(chance: float) -> BlockState:
    return block("fern" if chance < 0.2 else "short_grass")


def _by_corners(footprint: Mask) -> Mask:
    """Columns near where a wall turns."""
    corners = np.zeros_like(footprint)
    for dx, dz in product((1, -1), repeat=2):
        corners |= (footprint != np.roll(footprint, dx, 0)) & (footprint != np.roll(footprint, dz, 1))
    return grown(corners, 2)
