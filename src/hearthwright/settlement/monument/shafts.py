"""Obelisks and columns, laid course by course."""

from itertools import product

import numpy as np

from hearthwright.blocks.families import family
from hearthwright.blocks.state import AIR, block
from hearthwright.geometry.canvas import Canvas
from hearthwright.settlement.monument.carving import CUBE, CUTS, carved, has_stairs, ramp_of
from hearthwright.settlement.monument.masonry import rims_of


class _Shaft:
    """Courses are squares round one axis, and `reach` is how far each stands out from it."""

    def __init__(self, reach: int, height: int, material: str, smooth: bool) -> None:
        self.axis, self.smooth = reach, smooth and has_stairs(material)
        self.cuts = np.zeros((2 * reach + 1, height, 2 * reach + 1), np.intp)

    def lay(self, floor: int, ceiling: int, reach: int, edge: str | None = None) -> None:
        """With `edge`, "bottom" or "top", the rim is of stairs that way up."""
        span = slice(self.axis - reach, self.axis + reach + 1)
        box = span, slice(floor, ceiling), span
        self.cuts[box] = CUBE
        for inwards, rim in rims_of(box).items() if edge and self.smooth else ():
            self.cuts[rim] = CUTS.index({"half": str(edge), "facing": inwards})


def obelisk(height: int, material: str, smooth: bool, rng: np.random.Generator) -> Canvas:
    """With a gilded, shining point."""
    top = 1 + height // 36
    foot = top + (height >= 60) + (height >= 100)
    shaft = _Shaft(foot + 1, height, material, smooth)
    socle, neck = 1 + height // 10, height - top - 2
    shaft.lay(0, socle, foot + 1)
    floor = socle
    for number, reach in enumerate(range(foot, top - 1, -1), 1):
        ceiling = socle + round((neck - socle) * (number / (foot - top + 1)) ** 1.3)
        shaft.lay(floor, ceiling, reach)
        shaft.lay(floor, floor + 1, reach + 1, "bottom")
        floor = ceiling
    for step in range(top):
        shaft.lay(neck + step, neck + step + 1, top - step, "bottom")
    canvas = carved(shaft.cuts, material, rng)
    canvas.put((shaft.axis, height - 2, shaft.axis), block("gold_block"))
    canvas.put((shaft.axis, height - 1, shaft.axis), block("end_rod", facing="up"))
    return canvas


def column(height: int, material: str, smooth: bool, rng: np.random.Generator) -> Canvas:
    """With a fire on top."""
    reach = 1 + height // 36
    shaft = _Shaft(reach + 1, height, material, smooth)
    shaft.lay(0, height - 4, reach)
    shaft.lay(0, 1, reach + 1, "bottom")
    shaft.lay(height - 5, height - 4, reach + 1, "top")
    shaft.lay(height - 4, height - 3, reach + 1, "bottom")
    shaft.lay(height - 3, height - 2, reach - 1)
    shaft.lay(height - 2, height - 1, reach, "top")
    canvas = carved(shaft.cuts, material, rng)
    wall = family(ramp_of(material)[-1]).wall or family(ramp_of(material)[0]).wall
    for x, z in product((1, -2), repeat=2):  # Rounds the shaft off.
        canvas.fill((x, slice(2, height - 6), z), block(wall) if wall and smooth else AIR)
    bowl = slice(shaft.axis - reach + 1, shaft.axis + reach)
    canvas.fill((bowl, height - 1, bowl), block("campfire"))
    return canvas
