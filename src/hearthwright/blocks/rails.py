"""Rails: where each shape leads, and the shape that the game gives a rail between two others."""

from collections.abc import Sequence

from hearthwright.blocks.kinds import named
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, Cell, beside
from hearthwright.blocks.state import BlockState

RAIL = "(.*_)?rail"


def rail_ends(state: BlockState, y: int) -> dict[str, int]:
    """The sides that a rail at `y` leads to, with the height at which it leaves by each."""
    if not named(state, RAIL):
        return {}
    first, second = state.get("shape").split("_")
    if first == "ascending":
        return {second: y + 1, OPPOSITE[second]: y}
    return dict.fromkeys((first, second), y)


def shape_between(cell: Cell, neighbours: Sequence[Cell]) -> str | None:
    """For a rail with one neighbour or two. None if no shape joins them, as for a curve on a slope."""
    rises = {
        side: other[1] - cell[1]
        for other in neighbours
        for side in SIDES
        if beside(cell, side)[::2] == other[::2] and abs(other[1] - cell[1]) < 2
    }
    uphill, axes = [side for side in rises if rises[side] > 0], {AXIS[side] for side in rises}
    if not rises or len(rises) < len(neighbours) or len(uphill) + len(axes) > 2:
        return None
    if uphill:
        return f"ascending_{uphill[0]}"
    if len(axes) == 1:
        return "east_west" if "x" in axes else "north_south"
    return "_".join(sorted(rises, key=AXIS.__getitem__, reverse=True))
