"""Smooth seeded noise."""

import numpy as np
from numpy.typing import NDArray


def smooth_noise(rng: np.random.Generator, shape: tuple[int, ...], scale: float) -> NDArray[np.float64]:
    """Values between 0 and 1 in patches about `scale` wide, for any number of dimensions."""
    values = rng.random([int(size / scale) + 2 for size in shape])
    for axis, size in enumerate(shape):
        index, part = np.divmod(np.arange(size) / scale, 1)
        blend = (part * part * (3 - 2 * part)).reshape([-1 if a == axis else 1 for a in range(len(shape))])
        low = index.astype(int)
        values = values.take(low, axis) * (1 - blend) + values.take(low + 1, axis) * blend
    return values
