"""What the plan already puts in the air around the house, and where the ground is expected."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from hearthwright.architecture.plan import Plan
from hearthwright.blocks.sides import AXIS, Column
from hearthwright.geometry.masks import Mask
from hearthwright.geometry.rect import Rect, outward

_BORDER = 3  # columns at the edge of the canvas that are left to the site
FALLING = ("slope", "shore")


class Survey:
    """Grids are [x, y, z]. Take a new survey after the plan has changed."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        y = np.arange(plan.size[1])
        self.walls: Mask = np.zeros(plan.size, bool)
        """Storeys, their foundations, and all that lies under their roofs."""
        self.roofs: Mask = np.zeros(plan.size, bool)
        self.held: Mask = np.zeros(plan.size, bool)
        for storey in plan.storeys:
            mass = storey.mass
            low = 0 if storey is mass.storeys[0] else storey.floor
            self.walls[:, low : storey.top + 1] |= storey.footprint[:, None, :]
        for shell in plan.shells:
            under = np.nonzero(shell.mask)
            soffit, cap = shell.soffit[under][:, None], shell.cap_y[under][:, None]
            self.walls[under[0], :, under[1]] |= shell.core[under][:, None] & (y >= shell.base) & (y < soffit)
            self.roofs[under[0], :, under[1]] |= (y >= soffit) & (y <= cap)
        for rect, low, high in plan.held:
            x, z = rect.slices
            self.held[x, max(low, 0) : high + 1, z] = True
        self.built: Mask = self.walls | self.roofs
        self.filled: Mask = self.built | self.held
        self._bounds = plan.bounds

    def within(self, rect: Rect) -> bool:
        width, depth = self.plan.area
        if self.plan.lot and not self.plan.lot.admits(rect, *(box for box, _, _ in self.plan.held)):
            return False
        return Rect(0, 0, width - 1, depth - 1).grown(-_BORDER).overlap(rect) == rect

    def clear(self, rect: Rect, low: int, high: int, of: Mask | None = None) -> bool:
        """Whether a box is free of everything, or only `of` one grid."""
        x, z = rect.slices
        grid = self.filled if of is None else of
        return self.within(rect) and not grid[x, max(low, 0) : high + 1, z].any()

    def ceiling(self, columns: Iterable[Column], low: int, high: int) -> int | None:
        """The lowest eave or overhang between two heights."""
        xs, zs = zip(*columns, strict=True)
        layers = self.built[list(xs), low : high + 1, list(zs)].any(axis=0)
        return low + int(layers.argmax()) if layers.any() else None

    def ground(self, column: Column) -> int:
        """The y of the ground or the water's surface. An estimate: the land is shaped later."""
        setting = self.plan.setting
        if setting.terrain not in FALLING:
            return self.plan.grade
        axis = AXIS[setting.downhill]
        to_go = (self._bounds.edge(setting.downhill) - column[axis == "z"]) * outward(setting.downhill)
        share = 1 - to_go / (self._bounds.length(axis) - 1)
        return self.plan.grade - round(setting.fall * min(max(share, 0), 1)) - (to_go < -1)

    def drop(self, columns: Iterable[Column], y: int) -> int:
        """The furthest that a floor at `y` stands above the ground."""
        return y - min(map(self.ground, columns))
