"""Pictures for a model to look at: the user's reference, and a Build's preview."""

from __future__ import annotations

from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageOps

from hearthwright.model.disk import read_bytes
from hearthwright.model.errors import FileError
from hearthwright.model.pictures import opened_picture

if TYPE_CHECKING:
    from hearthwright.model.build import Build

MOST_BYTES = 20 << 20
MOST_PIXELS = 64_000_000
LONGEST_SIDE = 1024

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def load_picture(path: str | PathLike[str]) -> bytes:
    """A small upright JPEG, without the file's metadata, such as where it was taken."""
    content = read_bytes(Path(path), limit=MOST_BYTES)
    too_large = FileError(f"{path} is over the limit of {MOST_PIXELS:,} pixels.", remedy="Scale it down.")
    damaged = FileError(
        f"{path} is not a picture, or is damaged.", remedy="Give a PNG, JPEG, WebP, GIF or BMP file."
    )
    with opened_picture(content, _FORMATS, MOST_PIXELS, huge=too_large, damaged=damaged) as picture:
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return _jpeg(ImageOps.exif_transpose(picture))


def picture_of(build: Build) -> bytes:
    """From two opposite corners."""
    from hearthwright.preview.renderer import Renderer
    from hearthwright.preview.sheet import arrange, panels

    renderer = Renderer("builtin")
    views = [
        each for view in ("southeast", "northwest") for each in panels(renderer, build, view, (560, 420))
    ]
    return _jpeg(arrange(views, 2))


def _jpeg(picture: Image.Image) -> bytes:
    layer, content = picture.convert("RGBA"), BytesIO()
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(layer, mask=layer)
    paper.save(content, "JPEG", quality=88)
    return content.getvalue()
