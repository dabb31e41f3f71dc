"""Opening a picture that may be huge, damaged or no picture at all."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image

from hearthwright.model.errors import FileError


@contextmanager
def opened_picture(
    content: bytes, formats: tuple[str, ...], most_pixels: int, *, huge: FileError, damaged: FileError
) -> Iterator[Image.Image]:
    """Pillow decodes late, so damage that shows within the block is caught too."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(content), formats=formats)
            if picture.width * picture.height > most_pixels:
                raise huge
            yield picture
    except Image.DecompressionBombError:
        raise huge from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise damaged from None
