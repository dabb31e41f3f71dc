"""Lays rails along a leg, with enough power for a rider in either direction."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.blocks.rails import shape_between
from hearthwright.blocks.sides import Cell, beside
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas

_COAST = 9
"""Level rails after which the next straight one is powered."""

_SLOPE = 5
"""A slope counts as so many level rails."""


def lay_track(canvas: Canvas, rails: Sequence[Cell]) -> None:
    """Each end is a powered rail that is off. A plain rail keeps it from the first one that is on."""
    last, coasted = len(rails) - 1, 0
    for index, cell in enumerate(rails):
        shape = shape_between(cell, [*rails[max(index - 1, 0) : index], *rails[index + 1 : index + 2]])
        assert shape, "A leg has no curve on a slope."
        sloped = shape.startswith("ascending")
        coasted += _SLOPE if sloped else 1
        from_end = min(index, last - index)
        straight = sloped or shape in ("north_south", "east_west")
        if from_end == 0:
            canvas.put(cell, block("powered_rail", shape=shape, powered=False))
        elif from_end == 2 or (from_end > 2 and straight and coasted >= _COAST):
            canvas.put(cell, block("powered_rail", shape=shape, powered=True))
            _power(canvas, beside(cell, "down"))
            coasted = 0
        else:
            canvas.put(cell, block("rail", shape=shape))


def _power(canvas: Canvas, sleeper: Cell) -> None:
    canvas.put(sleeper, block("redstone_block"))
