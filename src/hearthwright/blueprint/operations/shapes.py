"""Pyramids, cylinders, cones and spheres, with the cells that WorldEdit gives them."""

from math import prod
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from hearthwright.blueprint.operations.base import Based, Block, Length, Point, Radius, Whole, also
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.geometry import solids
from hearthwright.model.boxes import moved, size_of
from hearthwright.model.layout import Box

_WORK_PER_CELL = 4


def _not_zero(height: int) -> int:
    if not height:
        raise ValueError("it cannot be 0")
    return height


class Shape(Based):
    block: Block
    hollow: bool = False

    def box(self, work: Workpiece, reach: int, low: int, high: int) -> Box:
        """Refused if it is past the limits, before its mask is made."""
        box = moved(self.cell(work), (-reach, low, -reach)), moved(self.cell(work), (reach, high, reach))
        work.check(box)
        work.spend(_WORK_PER_CELL * prod(size_of(box)))
        return box


class Pyramid(Shape):
    """A stepped pyramid centred on `base`, twice its height less one across. A hollow one has no floor."""

    height: Length = also("height", "size")

    def apply(self, work: Workpiece) -> None:
        box = self.box(work, self.height - 1, 0, self.height - 1)
        work.fill(box, self.block, solids.pyramid(self.height, hollow=self.hollow))


class Cylinder(Shape):
    """An upright cylinder centred on `base`, tapering if `topRadius` is given. A hollow one has no caps."""

    radius: Radius
    height: Annotated[
        Whole, AfterValidator(_not_zero), Field(description="Negative goes down from the base.")
    ]
    top_radius: Radius | None = None

    def apply(self, work: Workpiece) -> None:
        radius = max(self.radius, 1)
        top = radius if self.top_radius in (None, self.radius) else self.top_radius or 0
        low, high = (0, self.height - 1) if self.height > 0 else (self.height, -1)
        box = self.box(work, solids.reach(max(radius, top) if high > low else radius), low, high)
        radii = np.linspace(radius, top, abs(self.height))[:: 1 if self.height > 0 else -1]
        work.fill(box, self.block, solids.stacked_discs(radii.tolist(), hollow=self.hollow))


class Cone(Cylinder):
    """A cone centred on `base` that comes to a point."""

    top_radius: Radius | None = 0


class Sphere(Shape):
    """A sphere round `center`."""

    pos: Point = also("center", "pos", "base", "position")
    radius: Radius

    def apply(self, work: Workpiece) -> None:
        reach = solids.reach(self.radius)
        box = self.box(work, reach, -reach, reach)
        work.fill(box, self.block, solids.sphere(self.radius, hollow=self.hollow))
