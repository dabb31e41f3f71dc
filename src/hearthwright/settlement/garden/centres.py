"""The pieces that stand on a garden's axis or at the heart of a maze."""

from __future__ import annotations

from functools import partial

from hearthwright.blocks.sides import OPPOSITE, Column, Side, ahead, turned
from hearthwright.geometry.masks import Mask, bounds_of
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.garden import structures
from hearthwright.settlement.garden.grounds import Grounds
from hearthwright.settlement.ornaments import furniture
from hearthwright.settlement.ornaments.fountain import fountain
from hearthwright.settlement.ornaments.paving import plaza_paving


def pave_court(g: Grounds, court: Mask, centre: Column, pattern: str | None = None) -> None:
    g.pave(court, plaza_paving(court, centre, g.style.palette, g.rng, pattern=pattern))


def add_fountain(g: Grounds, centre: Column, radius: int) -> None:
    g.stand(partial(fountain, radius=radius), centre)
    front = ahead(centre, "south", radius + 1)
    g.record("fountain", Rect(*centre, *centre).grown(radius), front, height=4 if radius < 3 else radius + 4)


def add_gazebo(g: Grounds, centre: Column, *, seats: bool) -> None:
    g.stand(partial(structures.gazebo, seats=seats), centre)
    g.record("gazebo", Rect(*centre, *centre).grown(3), centre, height=9)


def add_pool(g: Grounds, centre: Column, across: int, along: int) -> None:
    g.stand(partial(structures.pool, across=across, along=along), centre)
    x, z = centre
    g.record("pool", Rect(x - across, z - along, x + across, z + along), (x + across + 1, z), height=1)


def add_plaza(g: Grounds, court: Mask, centre: Column) -> None:
    pave_court(g, court, centre)
    g.stand(furniture.obelisk, centre)
    g.record("plaza", bounds_of(court), ahead(centre, "south", 2))


def add_pergola(g: Grounds, centre: Column, length: int) -> None:
    g.stand(partial(structures.pergola, length=length), centre)
    x, z = centre
    g.record("pergola", Rect(x - 2, z - length, x + 2, z + length), centre, height=5)


def add_bench(g: Grounds, column: Column, facing: Side) -> None:
    g.stand(furniture.bench, column, facing)
    ends = [ahead(column, turned(facing, 1)), ahead(column, OPPOSITE[turned(facing, 1)])]
    g.record("bench", Rect.around(ends), ahead(column, facing), height=1)
