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


def fractal_noise(
    rng: np.random.Generator, shape: tuple[int, int], scale: float, roughness: float = 0.5
) -> NDArray[np.float64]:
    """Mean 0 and deviation 1, with no grain along the axes. Its largest features are about `scale` wide."""
    padded = [-(-(size + min(int(scale), size)) // 16) * 16 for size in shape]  # or it would wrap round
    waves = 2 * scale * np.hypot(np.fft.fftfreq(padded[0])[:, None], np.fft.rfftfreq(padded[1]))
    strength = waves**2 / (1 + waves**2) ** (3 - roughness)
    spectrum = strength * (rng.standard_normal(waves.shape) + 1j * rng.standard_normal(waves.shape))
    values = np.fft.irfft2(spectrum, padded, (0, 1))[: shape[0], : shape[1]]
    return np.asarray((values - values.mean()) / (values.std() or 1))
