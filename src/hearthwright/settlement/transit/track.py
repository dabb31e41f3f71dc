"""Lays rails along a leg, with enough power for a rider in either direction, and a cart at the start."""

from __future__ import annotations

from collections.abc import Sequence

from nbtlib import Compound, Double, Float, List, String

from hearthwright.blocks.rails import shape_between
from hearthwright.blocks.sides import Cell, beside
from hearthwright.blocks.state import block
from hearthwright.settlement.country import Country

_COAST = 9
"""Level rails after which the next straight one is powered."""

_SLOPE = 5
"""A slope counts as so many level rails."""


def lay_track(country: Country, rails: Sequence[Cell]) -> None:
    """Each end is a powered rail that is off. A plain rail keeps it from the first one that is on."""
    canvas = country.canvas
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
            canvas.put(beside(cell, "down"), block("redstone_block"))
            coasted = 0
        else:
            canvas.put(cell, block("rail", shape=shape))
    (x, y, z), along_z = rails[0], rails[0][0] == rails[1][0]
    position, rotation = List[Double]([x + 0.5, y + 1 / 16, z + 0.5]), List[Float]([90 * along_z, 0])
    country.entities.append(Compound(id=String("minecraft:minecart"), Pos=position, Rotation=rotation))
