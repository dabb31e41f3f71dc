"""How much a file may ask of us. Each limit is tested before the memory is spent."""

from math import prod

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import FileError

MAX_BYTES = 128 << 20
"""On disk, and again after decompression."""
MAX_CELLS = 1 << 25
MAX_STATES = 1 << 16
MAX_TAGS = 1_000_000
"""An array or a long list of numbers counts five times. Text counts once more for every 64 bytes."""
MAX_DEPTH = 128
"""The game allows 512, which code that walks a tag by recursion cannot follow."""
MAX_REGIONS = 4096
MAX_LAYOUT_BYTES = 8 << 20
MAX_STRUCTURE_BLOCKS = 3_000_000
"""A vanilla structure spends 36 bytes on each."""
MAX_BEDROCK_CELLS = 1 << 22
"""In one .mcstructure, whose blocks are shaped as they are read. The game's own hold 1,572,864."""

SPLIT = "Save the build in smaller parts."


def check_size(size: Cell) -> None:
    written = "x".join(map(str, size))
    if min(size) < 1:
        raise FileError(f"Its size is {written}, which holds no block.", remedy="Select at least one block.")
    if prod(size) > MAX_CELLS:
        raise FileError(f"Its size of {written} is over the limit of {MAX_CELLS:,} cells.", remedy=SPLIT)


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise FileError(f"It is over the limit of {limit:,} {what}.", remedy=SPLIT)
