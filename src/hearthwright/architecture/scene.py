"""The canvas that every pass builds on, and the records that become the Layout."""

from __future__ import annotations

from dataclasses import dataclass, field

from hearthwright.architecture.dice import Dice
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Plan
from hearthwright.blocks.sides import Cell
from hearthwright.geometry.canvas import Canvas
from hearthwright.geometry.masks import Heights, Mask
from hearthwright.model.layout import ComponentRecord, Requirement, WindowRecord


@dataclass(eq=False, kw_only=True)
class Land:
    """The ground under the whole canvas, as the site has shaped it so far. Arrays are [x, z]."""

    heights: Heights
    """The y of the top block of soil, under any water."""
    water: Heights
    """Blocks of water on top of that."""
    plot: Mask
    """The columns that belong to the build. The others are left as the world has them."""


@dataclass(eq=False, kw_only=True)
class Scene:
    plan: Plan
    canvas: Canvas
    land: Land
    windows: list[WindowRecord] = field(default_factory=list)
    components: list[ComponentRecord] = field(default_factory=list)
    requirements: list[Requirement] = field(default_factory=list)
    approach: list[Cell] = field(default_factory=list)
    ground: Mask | None = None
    """For a build without a site, the cells that the world's own ground fills."""
    footings: list[Cell] = field(default_factory=list)
    """The cells of that ground on which steps end."""

    @property
    def dice(self) -> Dice:
        return self.plan.dice

    @property
    def palette(self) -> Palette:
        return self.plan.palette
