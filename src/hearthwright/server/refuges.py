"""Spots outside a box where a player or an animal can be put down unhurt."""

from collections.abc import Iterator

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import FIRE, named, wet
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import Cell, Column
from hearthwright.blocks.state import BlockState
from hearthwright.model.layout import Box
from hearthwright.server.naming import UnknownBlockError
from hearthwright.server.questions import Questions, holds
from hearthwright.server.reading import read_region
from hearthwright.server.watching import UNWATCHED
from hearthwright.server.world import NETHER, World

_DISTANCES = (3, 6, 10, 15)
_UP_AND_DOWN = 32
_HARMFUL = (
    f"{FIRE}|lava|magma_block|cactus|sweet_berry_bush|wither_rose|powder_snow|cobweb|.*_portal|end_gateway"
    "|.*_pressure_plate|tripwire"
)


def search_area(box: Box) -> Box:
    (x0, y0, z0), (x1, y1, z1), reach = *box, _DISTANCES[-1] + 1
    return (x0 - reach, y0, z0 - reach), (x1 + reach, y1, z1 + reach)


def dry_spots(world: World, box: Box, level: int) -> Iterator[Cell]:
    """Cells to stand in, nearest first: the highest of a column, or in the Nether the most level."""
    floor, top = world.heights
    low, high = max(level - _UP_AND_DOWN, floor), min(level + _UP_AND_DOWN, top)
    questions = Questions(world, (0, 0, 0), UNWATCHED, "", 0)
    for x, z in _around(box, 3) if low < high else ():
        try:
            column = read_region(world, ((x, low, z), (x, high, z)))
        except UnknownBlockError:
            continue
        levels = [
            low + y
            for y in range(high - low - 2, 0, -1)
            if _firm(column[0, y - 1, 0]) and _clear(column[0, y, 0])
        ]
        if world.dimension == NETHER:
            levels.sort(key=lambda y: abs(y - level))
        # A horse is wider than a block, and would choke with its head in the next one.
        if levels and not questions.filled(((x - 1, levels[0] + 1, z - 1), (x + 1, levels[0] + 2, z + 1))):
            yield x, levels[0], z


def wet_spots(world: World, box: Box, level: int) -> Iterator[Cell]:
    floor, top = world.heights
    cells = [
        (x, y, z) for y in (level, level - 2, level + 2) if floor <= y <= top for x, z in _around(box, 12)
    ]
    clauses = [holds(cell, "water[level=0]") for cell in cells]
    answers = Questions(world, (0, 0, 0), UNWATCHED, "", 0).each(clauses, expecting=False)
    return (cell for cell, water in zip(cells, answers, strict=True) if water)


def _around(box: Box, steps: int) -> list[Column]:
    """Columns on rings round the box, `steps` to a side."""
    columns = []
    for distance in _DISTANCES:
        x0, z0, x1, z1 = (
            box[0][0] - distance,
            box[0][2] - distance,
            box[1][0] + distance,
            box[1][2] + distance,
        )
        for step in range(1, steps + 1):
            x, z = x0 + (x1 - x0) * step // (steps + 1), z0 + (z1 - z0) * step // (steps + 1)
            columns += [(x, z1), (x1, z), (x, z0), (x0, z)]
    return list(dict.fromkeys(columns))


def _firm(state: BlockState) -> bool:
    return sturdy(state, "up") and not named(state, f"{_HARMFUL}|.*_leaves")


def _clear(state: BlockState) -> bool:
    return not (all_blocks().shape(state) or wet(state) or named(state, _HARMFUL))
