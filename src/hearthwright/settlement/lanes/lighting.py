"""Lamps along the lanes: spaced by rule, and then added wherever the measured light still falls short."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from hearthwright.architecture.palette import Palette, Surface
from hearthwright.architecture.site.lamps import (
    Lamp,
    bare,
    bollard,
    gallows,
    hooded,
    is_hemmed_in,
    light_at,
    standard,
)
from hearthwright.blocks.faces import sturdy_centre
from hearthwright.blocks.kinds import named
from hearthwright.blocks.light import emission
from hearthwright.blocks.sides import Cell, Column, Side, ahead, beside, turned
from hearthwright.blocks.state import block
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Heights, Mask
from hearthwright.settlement.country import Country
from hearthwright.settlement.lanes.lines import heading

_DIM = 2
"""The least light that is left alone. It allows for what is planted afterwards."""

_LEAD = 6
"""A lamp stands so far on from the first dark place, to serve what comes next as well."""

_ROUNDS = 4


def light_lanes(
    country: Country,
    palette: Palette,
    levels: Heights,
    lines: Sequence[Sequence[Cell]],
    squares: Sequence[Cell],
    keep_out: Mask,
) -> tuple[Cell, ...]:
    """Returns the places that are lit. Only a square's may stay dark, as where a well stands on it."""
    if not levels.any():
        return ()
    lamps = _Lamplighter(country, palette, levels, keep_out)
    squares = [place for place in squares if country.canvas.empty(place)]
    places = list(dict.fromkeys([*(place for line in lines for place in line), *squares]))
    tall = country.random("lanes/lamps").choice((gallows, gallows, hooded))
    for number in range(_ROUNDS):
        lamps.measure(places)
        if not any(map(lamps.dark, places)):
            break
        kinds = ((tall, standard), (standard, bollard), (), ())[number]
        for line in *lines, *([place] for place in squares):
            columns = [(x, z) for x, _, z in line]
            for index in (index for index, place in enumerate(line) if lamps.dark(place)):
                onward = range(min(index + (0 if number else _LEAD), len(line) - 1), index - 1, -1)
                if not lamps.stand([(line[at], heading(columns, at)) for at in onward], kinds) and number > 1:
                    lamps.sink(line[index])
    else:
        lamps.measure(places)
    on_lanes = {place for line in lines for place in line}
    return tuple(place for place in places if place in on_lanes or not lamps.dark(place))


class _Lamplighter:
    def __init__(self, country: Country, palette: Palette, levels: Heights, keep_out: Mask) -> None:
        self.country, self.palette, self.levels = country, palette, levels
        self._barred = keep_out | country.obstacles | (levels > 0)
        self._light: dict[Cell, int] = {}
        self._new: list[Cell] = []
        self._hand = 1

    def measure(self, places: Sequence[Cell]) -> None:
        if not places:
            return
        light = light_at(self.country.canvas, places, below=(8, 2, 8), above=(8, 6, 8))
        self._light, self._new = dict(zip(places, light, strict=True)), []

    def dark(self, place: Cell) -> bool:
        """Lamps set up since the last measurement are taken to shine unhindered."""
        x, y, z = place
        return self._light[place] < _DIM and all(
            abs(x - a) + abs(y - b) + abs(z - c) > 15 - _DIM for a, b, c in reversed(self._new)
        )

    def stand(self, places: Sequence[tuple[Cell, Side]], kinds: Sequence[Lamp]) -> bool:
        """Sets up the first kind that fits beside one of the places, on the other hand from the last lamp."""
        for kind, (place, onward), turn in product(kinds, places, (self._hand, -self._hand, 0, 2)):
            side = turned(onward, turn)
            if (column := self._kerb(place, side)) and self._set_up(kind, column, place[1], side):
                self._hand = -turn if turn % 2 else self._hand
                return True
        return False

    def sink(self, place: Cell) -> None:
        """With no room for a post, the paving glows."""
        canvas, (x, y, z) = self.country.canvas, place
        for dx, dz in sorted(product(range(-3, 4), repeat=2), key=lambda step: abs(step[0]) + abs(step[1])):
            for cell in ((x + dx, y + dy, z + dz) for dy in (-1, 0, -2)):
                flush = cell in canvas and self.levels[cell[0], cell[2]] == 2 * cell[1] + 2
                if flush and canvas.empty(beside(cell, "up")) and not emission(canvas[cell]):
                    canvas.put(cell, block("shroomlight"))
                    self._new.append(beside(cell, "down"))
                    return

    def _kerb(self, place: Cell, side: Side) -> Column | None:
        """The first unpaved column to one side."""
        for gap in range(1, 7):
            x, z = ahead((place[0], place[2]), side, gap)
            if (x, place[1], z) not in self.country.canvas:
                return None
            if not self.levels[x, z]:
                return None if self._barred[x, z] else (x, z)
        return None

    def _set_up(self, kind: Lamp, column: Column, y: int, side: Side) -> bool:
        country, canvas, (x, z) = self.country, self.country.canvas, column
        ground, footing = int(country.heights[column]), {}
        if named(canvas[x, y, z], ".*_(wall|fence)") and canvas.empty((x, y + 1, z)) and ground < y - 1:
            kind, y = bare, y + 1  # a bridge's rail
        elif (
            country.taken[column]
            or country.water[column]
            or not y - 4 <= ground <= y
            or canvas.tags[x, ground, z] != Surface.TERRAIN
            or not sturdy_centre(canvas[x, ground, z], "up")
        ):
            return False
        else:
            footing = {(x, level, z): self.palette.base.cube for level in range(ground + 1, y)}
            y = max(y, ground + 1)
        blocks = Frame((x, y, z), turned(side, 2)).blocks(kind(self.palette))
        if is_hemmed_in(canvas, blocks, y) or not canvas.add_all(footing | blocks):
            return False
        country.taken[column] = True
        self._new += [cell for cell, state in blocks.items() if state.name == "lantern"]
        return True
