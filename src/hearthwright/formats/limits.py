"""How much a file may ask of us. Each limit is tested before the memory is spent."""

from math import prod

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import FileError

MAX_BYTES = 128 << 20
"""On disk, and again after decompression."""
MAX_CELLS = 1 << 25
MAX_STATES = 1 << 16
MAX_ITEMS = 300_000
"""In one NBT list, such as the blocks of a vanilla structure."""
MAX_TAGS = 2_000_000

SPLIT = "Save the build in smaller parts."


def check_size(size: Cell) -> None:
    written = "x".join(map(str, size))
    if min(size) < 1:
        raise FileError(f"Its size is {written}, which holds no block.", remedy="Select at least one block.")
    if prod(size) > MAX_CELLS:
        raise FileError(f"Its size of {written} is over the limit of {MAX_CELLS:,} cells.", remedy=SPLIT)
