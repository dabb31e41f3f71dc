"""A 16 by 16 picture being painted, and the strokes that textures are made from."""

from __future__ import annotations

from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.preview.mesh import Floats

Colour: TypeAlias = Floats
"""Red, green, blue and alpha, from 0 to 255."""

Y, X = np.mgrid[:16, :16]
RING = np.minimum(np.minimum(X, 15 - X), np.minimum(Y, 15 - Y))
"""How far each pixel is from the edge."""

# Light warms a colour and shade cools it, as a painter would mix them.
_WARMTH = np.array([1.05, 1.0, 0.9, 0.0])


def colour(text: str) -> Colour:
    """From #rrggbb or #rrggbbaa."""
    return np.array(list(bytes.fromhex(text[1:].ljust(8, "f"))), float)


class Canvas:
    def __init__(self, seed: str) -> None:
        self.pixels = np.zeros((16, 16, 4))
        # Unlike a Generator's, this stream is promised never to change.
        self.random = np.random.RandomState(crc32(seed.encode()))

    def noise(self, wide: float = 0, tall: float = 0) -> Floats:
        """Seamless noise of unit spread, smoothed this much each way, in a few steps as pixel art is."""
        field = ndimage.gaussian_filter(self.random.normal(size=(16, 16)), (tall, wide), mode="wrap")
        steps: Floats = np.clip(np.round((field - field.mean()) / field.std() * 1.5) / 1.5, -2, 2)
        return steps

    def paint(self, where: NDArray[np.bool_] | bool, paint: Colour, tone: Floats | float = 0.0) -> None:
        """`tone` lightens it by a fraction, or darkens it."""
        toned = paint * (1 + np.multiply.outer(tone, _WARMTH))
        self.pixels = np.where(np.expand_dims(where, -1), toned, self.pixels)

    def tone(self, tone: NDArray[Any] | float) -> None:
        self.pixels = self.pixels * (1 + np.multiply.outer(tone, _WARMTH))


def area(x: float, y: float, width: float, height: float) -> NDArray[np.bool_]:
    return np.asarray((x <= X) & (x + width > X) & (y <= Y) & (y + height > Y))


def disc(x: float, y: float, radius: float, squash: float = 1) -> NDArray[np.bool_]:
    return np.asarray(np.hypot(X + 0.5 - x, (Y + 0.5 - y) * squash) <= radius)


def stroke(x0: float, y0: float, x1: float, y1: float) -> NDArray[np.bool_]:
    """A line one pixel thick."""
    steps = int(max(abs(x1 - x0), abs(y1 - y0))) + 1
    columns, rows = np.linspace((x0, y0), (x1, y1), steps).round().T[..., None, None]
    return np.asarray(((columns == X) & (rows == Y)).any(axis=0))


def relief(where: NDArray[np.bool_]) -> Floats:
    """1 on a shape's top and left edges, and -1 on its bottom and right."""
    around = np.pad(where, 1)
    lit, shaded = ~(around[:-2, 1:-1] & around[1:-1, :-2]), ~(around[2:, 1:-1] & around[1:-1, 2:])
    return np.asarray(where * (lit.astype(float) - shaded))
