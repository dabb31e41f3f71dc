"""Patches of age on stone, plaster and roofs: darker and rougher low down, paler high up."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.palette import Material, Surface
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.families import family
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.masks import indices_of
from hearthwright.geometry.noise import smooth_noise

_SHARES = (0.22, 0.08)  # of the ramp's first and second step away from the main block
_MOSS_REACH = 2


def _in_family(state: BlockState, main: str, other: str) -> BlockState:
    ours, theirs = family(main), family(other)
    swaps = {
        ours.cube: theirs.cube,
        ours.stairs: theirs.stairs,
        ours.slab: theirs.slab,
        ours.wall: theirs.wall,
    }
    name = swaps.get(state.name)
    return BlockState(name, state.properties) if name else state


def _weather(scene: Scene, surface: Surface, material: Material) -> None:
    canvas, ramp = scene.canvas, material.ramp
    x, y, z = indices_of(canvas.tags == surface.value)
    if not len(x) or not (ramp.low or ramp.high):
        return
    local = x - x.min(), y - y.min(), z - z.min()
    grain, climb = (1.0, 0) if ramp.mended else (2.2, 0.45)
    noise = smooth_noise(
        scene.dice.generator(f"weather/{surface.name}"), tuple(a.max() + 1 for a in local), grain
    )
    above_ground = y - (scene.land.heights + scene.land.water)[x, z]
    height = y - y.min() if surface == Surface.ROOF else above_ground.clip(min=0)
    age = noise[local] + climb * height / max(height.max(), 6)
    rank = age.argsort(kind="stable").argsort(kind="stable") / len(age)
    for steps, distance in (ramp.low, rank), (ramp.high, 1 - rank):
        shares = tuple(share * (0.75 if ramp.mended or (ramp.low and ramp.high) else 1) for share in _SHARES)
        before = canvas.grid[x, y, z]
        for name, share in zip(steps, shares, strict=False):
            chosen = (distance < share) & ((above_ground <= _MOSS_REACH) | ("mossy" not in name))
            swapped = np.arange(len(canvas.palette))
            for number in np.unique(before).tolist():
                swapped[number] = canvas.number(_in_family(canvas.palette[number], ramp.main, name))
            canvas.grid[x[chosen], y[chosen], z[chosen]] = swapped[before[chosen]]


def weather(scene: Scene) -> None:
    palette = scene.palette
    for surface, material in (
        (Surface.BASE, palette.base),
        (Surface.WALL, palette.wall),
        (Surface.ROOF, palette.roof),
    ):
        _weather(scene, surface, material)
