"""The edges of a piece of country: its outline, what holds its water, and what it leaves of the world."""

from __future__ import annotations

import numpy as np

from hearthwright.blocks.kinds import WATER, named, wet
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import SIDES, Column
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas
from hearthwright.geometry.masks import Heights, Mask, neighbour, shrunk
from hearthwright.geometry.noise import fractal_noise
from hearthwright.settlement.terrain.edges import frayed
from hearthwright.settlement.terrain.land import generator


def outline(area: Column, seed: int, *, atoll: bool) -> Mask:
    """Round at the corners and ragged along the sides, like a piece broken from the world."""
    rng = generator(seed, "outline")
    corner = 0.34 * min(area) if atoll else 9
    x, z = (np.minimum(at, side - 1 - at) for at, side in zip(np.indices(area), area, strict=True))
    inside = corner - np.hypot((corner - x).clip(0), (corner - z).clip(0))
    beyond = inside < (1.7 + 1.1 * fractal_noise(rng, area, 9, 0.6)).clip(0, 4)
    return np.asarray(frayed(np.pad(beyond, 1, constant_values=True).astype(int), rng, 5)[1:-1, 1:-1] == 0)


def rim_of(plot: Mask) -> Mask:
    return plot & ~shrunk(np.pad(plot, 1), corners=False)[1:-1, 1:-1]


def stop_leaks(canvas: Canvas, heights: Heights, water: Heights, stone: str) -> None:
    """Turns to stone whatever natural water has had its bank or its bed dug away."""
    if not water.any():
        return
    top = int((heights + water)[water > 0].max()) + 1
    grid, y = canvas.grid[:, :top], np.arange(top)[None, :, None]
    open_ = np.array([not wet(state) and not registry().shape(state) for state in canvas.palette])[grid]
    liquid = np.array([named(state, WATER) for state in canvas.palette])[grid]
    leaks = np.logical_or.reduce([neighbour(open_, side) for side in (*SIDES, "down")])
    leaks &= liquid & (y > heights[:, None]) & (y <= (heights + water)[:, None])
    grid[leaks] = canvas.number(block(stone))
