"""Where each pixel's ray starts and points. Bearings are degrees clockwise from north."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hearthwright.preview.mesh import Floats

Size = tuple[int, int]

_MARGIN = 0.035


@dataclass(frozen=True, eq=False)
class Camera:
    size: Size
    rays: Floats
    """Start and direction at the top left corner, then their change per column and per row."""
    block_pixels: float
    """Roughly how wide a block comes out."""

    def pixel(self, point: Floats) -> tuple[float, float]:
        """The column and row whose ray passes through a point."""
        (start, ahead), (shift_x, turn_x), (shift_y, turn_y) = self.rays.reshape(3, 2, 3)
        column, row, reach = np.linalg.solve(
            np.array([shift_x + turn_x, shift_y + turn_y, ahead]).T, point - start
        )
        scale = reach if turn_x.any() else 1
        return float(column / scale), float(row / scale)


def bearing(azimuth: float, elevation: float) -> Floats:
    turn, tilt = np.radians([azimuth, elevation])
    return np.array([np.sin(turn) * np.cos(tilt), np.sin(tilt), -np.cos(turn) * np.cos(tilt)])


def orbiting(points: Floats, azimuth: float, elevation: float, size: Size) -> Camera:
    """A long lens at that bearing from the points, framing them tightly."""
    low, high = points.min(axis=0), points.max(axis=0)
    distance = 2.6 * float(np.linalg.norm(high - low))
    eye = (low + high) / 2 + bearing(azimuth, elevation) * distance
    axes = _axes(azimuth + 180, -elevation)
    seen = (points - eye) @ axes.T
    flat = seen[:, 1:] / seen[:, :1]
    step = float((np.ptp(flat, axis=0) / size).max()) / (1 - 2 * _MARGIN)
    middle = (flat.min(axis=0) + flat.max(axis=0)) / 2
    return _pinhole(eye, axes, middle, step, size, 1 / (step * distance))


def standing(eye: Sequence[float], azimuth: float, elevation: float, field: float, size: Size) -> Camera:
    """Looking along a bearing, with `field` degrees across the picture."""
    step = 2 * np.tan(np.radians(field / 2)) / size[0]
    return _pinhole(np.array(eye, float), _axes(azimuth, elevation), np.zeros(2), step, size, 0.4 / step)


def overhead(corner: Sequence[float], block_pixels: float, size: Size) -> Camera:
    """Straight down without perspective, north at the top and `corner` at the top left."""
    step = 1 / block_pixels
    rays = [(*corner, 0, -1, 0), (step, 0, 0, 0, 0, 0), (0, 0, step, 0, 0, 0)]
    return Camera(size, np.array(rays, float), block_pixels)


def _axes(azimuth: float, elevation: float) -> Floats:
    """Ahead, right and down."""
    return np.array([bearing(azimuth, elevation), bearing(azimuth + 90, 0), bearing(azimuth, elevation - 90)])


def _pinhole(eye: Floats, axes: Floats, middle: Floats, step: float, size: Size, pixels: float) -> Camera:
    rays = np.zeros((3, 6))
    rays[0] = *eye, *(axes[0] + (middle - np.array(size) * step / 2) @ axes[1:])
    rays[1:, 3:] = axes[1:] * step
    return Camera(size, rays, pixels)
