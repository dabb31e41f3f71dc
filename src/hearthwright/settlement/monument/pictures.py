"""From a picture file to one pixel for each block."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps

from hearthwright.model.errors import DesignError, FileError
from hearthwright.model.pictures import opened_picture
from hearthwright.settlement.monument.files import content_of
from hearthwright.settlement.monument.spec import LONGEST_SIDE

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
MOST_PIXELS = 52_000_000
LARGEST_ART, SMALLEST_ENLARGED = 128, 8
USUAL_SIDE = 64
_SEARCHED_PIXELS = 2100**2


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    """RGBA, the right way up."""
    art: bool
    """Whether each pixel is meant as a block."""


def read_picture(path: str) -> Picture:
    content, name = content_of(path, "picture"), Path(path).name
    huge = FileError(f"{name} has over {MOST_PIXELS // 10**6} million pixels.", remedy="Save it smaller.")
    damaged = FileError(
        f"{name} is damaged, or is not a picture that can be read.",
        remedy="Save it as PNG, JPEG, GIF, WebP, BMP or TIFF.",
    )
    with opened_picture(content, FORMATS, MOST_PIXELS, huge=huge, damaged=damaged) as opened:
        opened.draft(None, (2048, 2048))
        ImageOps.exif_transpose(opened, in_place=True)
        image = in_colour(opened)
    if size := _size_as_drawn(image, lossy=opened.format in ("JPEG", "WEBP")):
        return Picture(image.resize(size, Image.Resampling.NEAREST), True)
    return Picture(image, max(image.size) <= LARGEST_ART)


def in_colour(image: Image.Image) -> Image.Image:
    """Any mode as sRGB with alpha."""
    if image.mode[0] in "IF":  # Pillow would clip deep greys to white.
        deep = np.asarray(image)
        grey = np.clip(deep * 255 if image.mode == "F" and deep.max() <= 1 else deep / 257, 0, 255).round()
        alpha = (deep != image.info.get("transparency", -1)) * 255
        return Image.fromarray(np.dstack([grey, grey, grey, alpha]).astype(np.uint8))
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        source = image if image.mode == "CMYK" else image.convert("RGBA")
        try:
            srgb, mode = ImageCms.createProfile("sRGB"), source.mode.replace("CMYK", "RGB")
            image = ImageCms.profileToProfile(source, BytesIO(profile), srgb, outputMode=mode) or image
        except ImageCms.PyCMSError:
            pass  # Viewers ignore a profile that does not fit, too.
    return image.convert("RGBA")


def _size_as_drawn(image: Image.Image, *, lossy: bool) -> tuple[int, int] | None:
    """For enlarged pixel art, the coarsest grid of squares on whose lines all of its edges lie."""
    longest = max(image.size)
    if image.width * image.height > _SEARCHED_PIXELS or longest <= USUAL_SIDE:
        return None
    pixels = np.asarray(image.convert("RGBa"), np.int16)
    edges = [np.square(np.diff(pixels, axis=a), dtype=np.int32).sum(axis=(1 - a, 2)) for a in (1, 0)]
    for share, finest in [(1.0, 2)] + [(0.8, 4)] * lossy:
        for count in range(1, min(LARGEST_ART, longest // finest) + 1):
            width, height = (max(1, round(side * count / longest)) for side in image.size)
            if all(_on_lines(e, n) >= share * e.sum() for e, n in zip(edges, (width, height), strict=True)):
                # A flag of three stripes is no picture of three pixels.
                return (width, height) if count >= SMALLEST_ENLARGED else None
    return None


def _on_lines(edges: NDArray[np.int64], count: int) -> int:
    """How much of the change between rows lies where `count` equal bands meet."""
    length = len(edges) + 1
    lines = np.arange(1, count) * length / count
    if length < 4 * count:  # Here a pixel either way would take in most rows.
        return int(edges[np.unique(np.floor(lines + 0.5).astype(int)) - 1].sum())
    return int(
        np.maximum(edges[np.floor(lines).astype(int) - 1], edges[np.ceil(lines).astype(int) - 1]).sum()
    )


def pixels_of(picture: Picture, width: int | None, height: int | None) -> NDArray[np.uint8]:
    """[row from the top, column, RGBA]."""
    image = picture.image
    usual = 1 if picture.art else USUAL_SIDE / max(image.size)
    scale = width / image.width if width else height / image.height if height else usual
    size = width or max(1, round(image.width * scale)), height or max(1, round(image.height * scale))
    if max(size) > LONGEST_SIDE:
        raise DesignError(
            f"The picture would be {size[0]} by {size[1]} blocks, and a side takes at most {LONGEST_SIDE}.",
            fields=["Mural/width" if width else "Mural/height"],
            remedy="Make it smaller.",
        )
    # A box filter keeps the flat colours of a logo, where others ring.
    enlarging = Image.Resampling.NEAREST if picture.art else Image.Resampling.BILINEAR
    return np.asarray(image.resize(size, enlarging if size[0] >= image.width else Image.Resampling.BOX))
