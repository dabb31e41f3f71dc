"""Cutting a box to a server's limit."""

from collections.abc import Iterator
from itertools import product

from hearthwright.model.layout import Box


def tiles(box: Box, limit: int) -> Iterator[Box]:
    """Boxes of at most `limit` cells, as flat as can be, from the bottom up."""
    (x0, y0, z0), (x1, y1, z1) = box
    width = min(x1 - x0 + 1, limit)
    depth = min(z1 - z0 + 1, limit // width)
    height = limit // (width * depth)
    for y, z, x in product(range(y0, y1 + 1, height), range(z0, z1 + 1, depth), range(x0, x1 + 1, width)):
        yield (x, y, z), (min(x + width - 1, x1), min(y + height - 1, y1), min(z + depth - 1, z1))
