"""Places in the world, as people type them."""

import re
from math import floor

from hearthwright.blocks.sides import Cell


def cell_in(text: str, *, height: int | None = None) -> Cell | None:
    """The debug screen shows decimals, which mean the block that holds them. With `height`, x z will do."""
    words = text.replace(",", " ").replace(" / ", " ").split()
    if len(words) == 2 and height is not None:
        words.insert(1, str(height))
    if len(words) != 3 or not all(re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]+)?", word) for word in words):
        return None
    x, y, z = (floor(float(word)) for word in words)
    return x, y, z
