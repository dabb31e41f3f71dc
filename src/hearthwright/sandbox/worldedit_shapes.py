"""WorldEdit's cylinders, spheres and pyramids, as a box round the centre and a mask in it."""

from typing import TypeAlias

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import Mask

Shape: TypeAlias = tuple[Cell, Mask]
"""The mask's lowest corner, counted from the centre, and the mask."""


def cylinder(radii: tuple[float, float], height: int, *, hollow: bool) -> Shape:
    """A negative height goes down from just below the centre."""
    disc = _round([max(1.0, radius) for radius in radii], hollow)
    corner = -(disc.shape[0] // 2), min(0, height), -(disc.shape[1] // 2)
    return corner, np.repeat(disc[:, None, :], abs(height), axis=1)


def sphere(radii: tuple[float, float, float], *, hollow: bool, raised: bool = False) -> Shape:
    ball = _round([max(0.0, radius) for radius in radii], hollow)
    x, y, z = (-(extent // 2) for extent in ball.shape)
    return (x, y + int(max(0, radii[1])) * raised, z), ball


def pyramid(size: int, *, hollow: bool) -> Shape:
    size = max(0, size)
    x, y, z = np.ogrid[1 - size : size, :size, 1 - size : size]
    inset = size - 1 - y - np.maximum(abs(x), abs(z))
    return (1 - size, 0, 1 - size), inset == 0 if hollow else inset >= 0


def _round(radii: list[float], hollow: bool) -> Mask:
    """A cell is on the shell if one more step outward, on any axis, leaves the shape."""
    reaches = [int(radius + 0.5) for radius in radii]
    offsets = np.ix_(*(abs(np.arange(-reach, reach + 1)) for reach in reaches))

    def inside(outward: int | None) -> Mask:
        parts = [
            (offsets[axis] + (axis == outward)) * (1 / (radius + 0.5)) for axis, radius in enumerate(radii)
        ]
        return np.asarray(sum(part * part for part in parts) <= 1)

    core = np.logical_and.reduce([inside(axis) for axis in range(len(radii))]) if hollow else False
    return np.asarray(inside(None) & ~np.asarray(core))
