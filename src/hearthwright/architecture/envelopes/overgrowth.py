"""What lives on an old stump: moss, leaves, hanging roots, fungi, and the lanterns hung among them."""

from __future__ import annotations

from math import cos, dist, pi, sin

import numpy as np

from hearthwright.architecture.envelopes.openings import Clearance
from hearthwright.architecture.envelopes.shapes import Points
from hearthwright.architecture.envelopes.trunk import Trunk
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, beside
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, cells_of, grown, neighbour

_LEAVES = *["azalea_leaves"] * 5, "flowering_azalea_leaves"
_MOST_LANTERNS = 5


def leaf_out(scene: Scene, clearance: Clearance, limbs: list[Points]) -> None:
    """A cloud of leaves at the end of each bough: domed above, flat below, and trailing at its rim."""
    canvas, rng = scene.canvas, scene.dice.stream("envelope/leaves")
    for limb in limbs:
        tip, first = limb[-1, :3], rng.uniform(0, 2 * pi)
        crowns = [(np.add(tip, (0, 0.6, 0)), rng.uniform(3.9, 4.6))]
        for turn in first, first + 2.1, first + 4.2:
            aside = 3.4 * cos(turn), rng.uniform(-1.2, 0.3), 3.4 * sin(turn)
            crowns.append((tip + aside, rng.uniform(2.1, 2.8)))
        cells = np.argwhere(np.ones((13, 7, 13))) - (6, 3, 6) + np.rint(tip).astype(int)
        depths = []
        for middle, size in crowns:
            off = cells - middle
            off[:, 1] *= np.where(off[:, 1] > 0, 1.65, 3)
            depths.append(np.linalg.norm(off, axis=1) / size)
        for (x, y, z), share in zip(cells.tolist(), np.min(depths, axis=0).tolist(), strict=True):
            if share < rng.uniform(0.9, 1.04):
                trail = rng.randint(1, 2) if share > 0.8 and y < tip[1] and rng.random() < 0.2 else 0
                for cell in ((x, y - drop, z) for drop in range(trail + 1)):
                    if cell in canvas and not clearance.cells[cell]:
                        canvas.add(cell, block(rng.choice(_LEAVES), persistent=True))


class Overgrowth:
    def __init__(self, scene: Scene, clearance: Clearance, bark: Mask) -> None:
        self.scene, self.canvas = scene, scene.canvas
        self.bark = bark & (scene.canvas.grid > 0)
        self.free = ~clearance.cells & (scene.canvas.grid == 0)
        self.rng = scene.dice.stream("envelope/overgrowth")

    def _scattered(self, where: Mask, count: int, apart: float) -> list[Cell]:
        cells, chosen = cells_of(where), list[Cell]()
        self.rng.shuffle(cells)
        for cell in cells:
            if len(chosen) < count and all(dist(cell, other) >= apart for other in chosen):
                chosen.append(cell)
        return chosen

    def moss(self, trunks: list[Trunk]) -> None:
        """A bed of it in each broken top."""
        canvas = self.canvas
        backs = self.bark & neighbour(self.free, "up")
        for trunk in trunks:
            for x, z in np.argwhere(backs[:, trunk.hollow]).tolist():
                cell = x, trunk.hollow, z
                if all(self.bark[beside(cell, side)] for side in SIDES):
                    canvas.put(cell, block("moss_block"))
                    plant = self.rng.choice(("fern", "moss_carpet", "short_grass", "azalea", "moss_carpet"))
                    canvas.add(beside(cell, "up"), block(plant))

    def hangings(self) -> None:
        """Lanterns where there is most room under the wood, and rootlets elsewhere."""
        canvas = self.canvas
        under = self.free & neighbour(self.bark, "up") & neighbour(canvas.grid == 0, "down")
        # A root may reach the bottom of the slab, and nothing is to hang out beneath that.
        under &= np.arange(canvas.size[1])[None, :, None] > self.scene.land.heights[:, None, :]
        for cell in self._scattered(under & neighbour(self.free, "down"), _MOST_LANTERNS, 7):
            lantern, below = block("lantern", hanging=True), beside(cell, "down")
            roomy = all(canvas.empty((cell[0], cell[1] - drop, cell[2])) for drop in (2, 3))
            canvas.add_all({cell: block("chain"), below: lantern} if roomy else {cell: lantern})
        for cell in cells_of(under):
            if self.rng.random() < 0.12:
                canvas.add(cell, block("hanging_roots"))

    def climbers(self, trunks: list[Trunk]) -> None:
        """Vines on the trunks."""
        canvas = self.canvas
        high = np.arange(canvas.size[1])[None, :, None] > min(trunk.foot for trunk in trunks) + 2
        for side in SIDES:
            faces = self.free & neighbour(self.bark, side) & high
            for cell in self._scattered(faces, 2, 3):
                for _ in range(self.rng.randint(2, 5)):
                    held = self.free[cell] and sturdy(canvas[beside(cell, side)], OPPOSITE[side])
                    if not (held and canvas.add(cell, block("vine", **{side: True}))):
                        break
                    cell = beside(cell, "down")

    def mushrooms(self) -> None:
        """In the shade of the roots, on podzol, which keeps them in daylight."""
        canvas, rng = self.canvas, self.rng
        turf = canvas.where(lambda state: state.name in ("moss_block", "grass_block"))
        ground = turf & (canvas.tags == Surface.TERRAIN) & neighbour(self.free & (canvas.grid == 0), "up")
        places = cells_of(ground & grown(self.bark, 2))
        for middle in self._scattered(ground & neighbour(grown(self.bark), "up"), 3, 9):
            name = rng.choice(("red_mushroom", "red_mushroom", "brown_mushroom"))
            for cell in places:
                if dist(cell, middle) < 1.2:
                    canvas.put(cell, block("podzol"), Surface.TERRAIN)
                    if cell == middle or rng.random() < 0.5:
                        canvas.add(beside(cell, "up"), block(name))

    def keep_outlines(self) -> None:
        """Keeps the site's grass and shrubs a block away from the roots, which they would blur."""
        near = grown(self.bark) & self.free & (self.canvas.grid == 0)
        self.canvas.claims[near & neighbour(self.canvas.tags == Surface.TERRAIN, "down")] |= (
            Claim.RESERVED.value
        )
