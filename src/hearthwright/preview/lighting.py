"""Sun, sky and backdrop, and how rays become a picture."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from hearthwright.preview.camera import bearing
from hearthwright.preview.mesh import Floats

Colour = tuple[float, float, float]
Exposure = NDArray[np.float32]
"""Linear red, green and blue, each multiplied by coverage, then coverage; indexed [row, column]."""

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@dataclass(frozen=True, kw_only=True)
class Lighting:
    """Light is linear; 1 shows a texture as painted. The backdrop is in screen colours."""

    azimuth: float = 200
    elevation: float = 42
    sun: Colour = (1.42, 1.17, 0.82)
    sky: Colour = (0.58, 0.68, 0.88)
    ground: Colour = (0.56, 0.52, 0.46)
    bounce: Colour = (0.13, 0.11, 0.10)
    """What is left where the sky is quite hidden."""
    reach: float = 2.5
    """How near a block must be to hide the sky."""
    lamps: float = 1.0
    backdrop: tuple[Colour, Colour] = ((164, 198, 232), (240, 238, 230))

    def table(self, block_pixels: float) -> Floats:
        # A lattice finer than the pixels would be wasted.
        density = 3 if block_pixels > 40 else 2 if block_pixels > 14 else 1 if block_pixels > 4 else 0
        settings = self.reach, self.lamps, density
        return np.array([self.sun, self.sky, self.ground, self.bounce, settings], float)

    def sun_disc(self) -> Floats:
        """Directions to the middle of the sun, then around its rim."""
        rim = np.arange(5) * 2 * np.pi / 5
        offsets = [(0, 0), *zip(2.2 * np.cos(rim), 1.6 * np.sin(rim), strict=True)]
        return np.array([bearing(self.azimuth + aside, self.elevation + up) for aside, up in offsets])


def hemisphere(count: int = 24) -> Floats:
    """Directions about +z, spread as a matt surface gathers light."""
    steps = np.arange(count)
    radius, angle = np.sqrt((steps + 0.5) / count), steps * _GOLDEN_ANGLE
    return np.stack([radius * np.cos(angle), radius * np.sin(angle), np.sqrt(1 - radius**2)], axis=1)


def develop(rays: Exposure, lighting: Lighting, *, shadow: bool = False) -> Image.Image:
    """Roll off the highlights and lay the result over the backdrop."""
    height, width, _ = rays.shape
    levels = np.arange(16384) / 4096
    rolled = np.where(levels < 0.6, levels, 0.6 + 0.4 * np.tanh((levels - 0.6) / 0.55))
    curve = np.round(255 * rolled ** (1 / 2.2)).astype(np.uint8)
    scaled = rays[..., :3] * (4096 / np.maximum(rays[..., 3:], 1e-6))
    subject = Image.fromarray(curve[np.minimum(scaled, len(curve) - 1).astype(np.uint16)])
    cover = Image.fromarray((rays[..., 3] * 255 + 0.5).astype(np.uint8))
    gradient = np.linspace(lighting.backdrop[0], lighting.backdrop[1], height).round().astype(np.uint8)
    picture = Image.fromarray(np.repeat(gradient[:, None], width, axis=1))
    if shadow:
        drop = max(min(width, height) // 70, 1)
        shade = cover.crop((-drop // 2, -drop, width - (drop + 1) // 2, height - drop))
        shade = shade.filter(ImageFilter.GaussianBlur(drop))
        # It fades upwards, so that it reads as cast on the ground and not on the sky.
        fade = Image.linear_gradient("L").point(lambda level: max(level - 110, 0) * 0.8).resize(cover.size)
        picture.paste((58, 62, 78), mask=ImageChops.multiply(shade, fade))
    picture.paste(subject, mask=cover)
    return picture
