"""A growing network of lanes. Planning fixes each one's columns and levels; `build` then lays them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import ndimage

from hearthwright.architecture.palette import Palette
from hearthwright.architecture.site.measures import around
from hearthwright.blocks.sides import Cell, Column
from hearthwright.geometry.masks import Field, Mask, columns_of, grown, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.country import Country
from hearthwright.settlement.lanes.bridges import Bridge, build_bridge
from hearthwright.settlement.lanes.levels import floor_y, profile
from hearthwright.settlement.lanes.lighting import light_lanes
from hearthwright.settlement.lanes.lines import eased, joined_up, runs, stroke
from hearthwright.settlement.lanes.search import Search
from hearthwright.settlement.lanes.surfacing import Patch, pave

Point = Column | Cell
"""A column, at the height of the lane or the ground there, or the cell of a player's feet."""

_AROUND = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
_MARGIN = 18
_MOST_FILL = 8
"""In half blocks. A lane that is higher above the ground is carried on a bridge."""


@dataclass(frozen=True)
class Lane:
    line: tuple[Column, ...]
    """The middle, which is walkable by construction."""
    levels: tuple[int, ...]
    width: int

    @property
    def places(self) -> tuple[Cell, ...]:
        return tuple((x, floor_y(level) + 1, z) for (x, z), level in zip(self.line, self.levels, strict=True))


class Lanes:
    """Each way of planning returns None, and changes nothing, where there is no way."""

    def __init__(self, country: Country, palette: Palette, seed: int, paving: str = "path") -> None:
        self.country, self.palette, self.paving = country, palette, paving
        self.levels = np.zeros(country.area, int)
        """Of each paved column's top, in half blocks; 0 elsewhere."""
        self.keep_out: Mask = np.zeros(country.area, bool)
        self.decks: Mask = np.zeros(country.area, bool)
        self.lanes: list[Lane] = []
        self.bridges: list[Bridge] = []
        self._patches: list[Patch] = []
        self._squares: Mask = np.zeros(country.area, bool)
        self._path = f"lanes/{seed}"
        self._going = 1 + 1.2 * country.noise(f"{self._path}/going", 9) ** 2

    @property
    def mask(self) -> Mask:
        return self.levels > 0

    def place(self, column: Column) -> Cell:
        """Where a player stands on a column, paved or not."""
        return column[0], floor_y(self._level_at(column)) + 1, column[1]

    def open(self, where: Mask, y: int, *, pave: bool = True, paving: str | None = None) -> None:
        """Adds a level square, on which feet are at `y`."""
        self.levels[where] = 2 * y
        self._squares |= where
        self.country.taken |= where
        if pave:
            self._patches.append(
                Patch(columns_of(where), set(columns_of(shrunk(where))), paving or self.paving)
            )

    def connect(self, start: Point, end: Point, width: int = 3, *, paving: str | None = None) -> Lane | None:
        goal = np.zeros(self.country.area, bool)
        goal[_column(end)] = True
        return self._route(start, goal, width, paving, end)

    def join(self, landing: Point, width: int = 2, *, paving: str | None = None) -> Lane | None:
        """From a landing to the nearest part of the network that its height allows."""
        column = _column(landing)
        if self.levels[column]:
            level = int(self.levels[column])
            return Lane((column,), (level,), 1) if abs(level - self._level_at(landing)) < 2 else None
        return self._route(landing, self.mask & ~self.decks, width, paving, None)

    def follow(self, corners: Sequence[Point], width: int = 3, *, paving: str | None = None) -> Lane | None:
        """Along a given line."""
        line = joined_up([_column(corner) for corner in corners])
        clear = not self._blocked()[tuple(np.transpose(line))][1:-1].any()
        levels = self._profile(line, corners[0], corners[-1], width) if clear else None
        return self.lay(line, levels, width, paving=paving) if levels else None

    def lay(
        self,
        line: Sequence[Column],
        levels: Sequence[int],
        width: int,
        *,
        paving: str | None = None,
        aloft: Mask | None = None,
        arched: bool = False,
    ) -> Lane:
        """Adds a way whose levels are settled. Its `aloft` columns are bridged, in stone if `arched`."""
        country, along = self.country, tuple(np.transpose(line))
        paving, blocked = paving or self.paving, self._blocked()
        if aloft is None:
            aloft = (country.water[along] > 0) | (levels - 2 * country.heights[along] - 2 > _MOST_FILL)
        spans = runs(aloft & ~self.mask[along])
        spanned = {index for span in spans for index in range(span.start - 1, span.stop + 1)}
        brim = around(np.where(country.water > 0, 2 * country.surface + 2, 0), 0).max(axis=0)
        own: dict[Column, int] = {}
        for column, index in stroke(line, width, country.area).items():
            middle = column == line[index]
            if self.levels[column] or (blocked[column] and not middle):
                continue
            level = levels[index]
            if not middle and index not in spanned and paving != "ballast":
                level = self._between_neighbours(column, level)
            sunk = level <= 2 * country.surface[column] + 2 or index not in spanned
            if middle or not (level < brim[column] or (country.water[column] and sunk)):
                self.levels[column], own[column] = level, index
        for span in spans:
            self._bridge(line, levels, span, own, stone=arched or width > 2)
        self.country.taken[tuple(np.transpose([line[0], *own]))] = True
        middle_way = stroke(line, max(width - 2, 1), country.area)
        self._patches.append(Patch(list(own), set(middle_way), paving))
        self.lanes.append(Lane(tuple(line), tuple(levels), width))
        return self.lanes[-1]

    def build(self) -> None:
        pave(self.country, self.palette, self.levels, self._patches, self.decks, self._path)
        for number, bridge in enumerate(self.bridges):
            build_bridge(self.country, self.palette, bridge, self.country.random(f"{self._path}/{number}"))

    def light(self) -> tuple[Cell, ...]:
        """Sets up lamps until the lanes' middles and the squares are lit, and returns those places."""
        by_width = sorted(self.lanes, key=lambda lane: -lane.width)
        lines = [[self.place(column) for column in lane.line] for lane in by_width]
        squares = [self.place(column) for column in columns_of(self._squares)]
        return light_lanes(self.country, self.palette, self.levels, lines, squares, self.keep_out)

    def _blocked(self) -> Mask:
        return np.asarray((self.country.taken | self.country.obstacles | self.keep_out) & ~self.mask)

    def _level_at(self, point: Point) -> int:
        if len(point) == 3:
            return 2 * point[1]
        return int(
            self.levels[point] or 2 * self.country.surface[point] + 2 + (self.country.water[point] > 0)
        )

    def _between_neighbours(self, column: Column, level: int) -> int:
        """As near to a level as lets a player step onto the column from every side."""
        near = self.levels[max(column[0] - 1, 0) : column[0] + 2, column[1]].tolist()
        near += self.levels[column[0], max(column[1] - 1, 0) : column[1] + 2].tolist()
        near = [other for other in near if other and abs(other - level) <= 2] or [level]
        return level if max(near) - min(near) > 2 else int(min(max(level, max(near) - 1), min(near) + 1))

    def _route(
        self, start: Point, ends: Mask, width: int, paving: str | None, end: Point | None
    ) -> Lane | None:
        if not ends.any():
            return None
        country, first = self.country, _column(start)
        blocked, paved, wet = self._blocked() & ~ends, self.mask, country.water > 0
        blocked[first] = False
        hemmed = grown(blocked | wet, (width - 1) // 2 + 1)
        tolls = self._going + 1.5 * hemmed + 2 * grown(blocked) + 3 * ~shrunk(country.plot, 2)
        tolls = np.where(blocked, np.inf, np.where(paved, 0.7, tolls))
        surface = np.where(paved, self.levels / 2 - 1, country.surface)
        surface = ndimage.gaussian_filter(surface, 1.2, mode="nearest")
        roomy = ~grown(blocked | wet, width // 2) & ~(ends & (end is None))

        whole = Rect(0, 0, country.area[0] - 1, country.area[1] - 1)
        targets = np.argwhere(ends)
        nearest = targets[np.abs(targets - first).sum(axis=1).argmin()].tolist()
        near = Rect.around([first, (nearest[0], nearest[1])]).grown(_MARGIN).overlap(whole) or whole
        for window, effort in (near, 1), (whole, 1), (whole, 6):
            search = Search(
                first, window, tolls=tolls, surface=surface, wet=wet & ~paved, ends=ends, effort=effort
            )
            for goal in self._goals(search.costs, window, ends, start, exact=end is not None):
                rough = search.line_to(goal)
                fixed = grown(wet[tuple(np.transpose(rough))][None], 2)[0].tolist()
                for line in *(eased(rough, roomy, fixed, rounds) for rounds in (14, 3)), rough:
                    along = tuple(np.transpose(line))
                    strays = blocked[along].any() or wet[along].sum() > wet[tuple(np.transpose(rough))].sum()
                    if not strays and (levels := self._profile(line, start, end or goal, width)):
                        return self.lay(line, levels, width, paving=paving)
        return None

    def _goals(
        self, costs: Field, window: Rect, ends: Mask, start: Point, *, exact: bool
    ) -> Iterator[Column]:
        """The best end, and then ends that leave more and more room to climb."""
        found = np.argwhere(ends[window.slices] & np.isfinite(costs))
        spent, found = costs[tuple(found.T)], np.add(found, (window.x0, window.z0))
        climb = np.abs(self.levels[tuple(found.T)] - self._level_at(start))
        room = np.abs(found - _column(start)).sum(axis=1) - climb
        tried = set()
        for least in (-np.inf,) if exact else (-np.inf, 0, 3, 8, 16):
            if (room >= least).any():
                x, z = found[np.where(room >= least, spent + climb, np.inf).argmin()].tolist()
                if (x, z) not in tried:
                    tried.add((x, z))
                    yield x, z

    def _profile(self, line: Sequence[Column], start: Point, end: Point, width: int) -> list[int] | None:
        country, along = self.country, tuple(np.transpose(line))
        wet, natural = country.water[along] > 0, 2.0 * country.surface[along] + 2
        brim = around(np.where(country.water > 0, 2 * country.surface + 2, 0), 0).max(axis=0)[along]
        lowest = np.maximum(np.where(wet, natural + 1, brim), 4).astype(int)
        highest = np.full(len(line), 2 * country.canvas.size[1] - 14)
        wanted = ndimage.gaussian_filter1d(natural, 1.2, mode="nearest")
        for span in runs(wet):  # from bank to bank, with a hump that leaves room for an arch
            banks = [max(span.start - 4, 0), min(span.stop + 3, len(line) - 1)]
            reach = np.arange(banks[0], banks[1] + 1)
            inward = np.minimum(reach - span.start, span.stop - 1 - reach)
            hump = natural[span.start] + np.minimum(inward + 3, 6 if width > 2 else 4)
            wanted[reach] = np.maximum(np.interp(reach, banks, natural[banks]), hump)
        pins = self.levels[along]
        for index, point in (0, start), (-1, end):
            pins[index] = pins[index] or (self._level_at(point) if len(point) == 3 else 0)
        return profile(wanted, np.where(pins, pins, lowest), np.where(pins, pins, highest))

    def _bridge(
        self,
        line: Sequence[Column],
        levels: Sequence[int],
        span: range,
        own: dict[Column, int],
        *,
        stone: bool,
    ) -> None:
        """Reaches one column onto each bank. Its rails take their columns, so later lanes go round them."""
        first, stop = max(span.start - 1, 0), min(span.stop + 1, len(line))
        deck = {column: index - first for column, index in own.items() if first <= index < stop}
        country, rails = self.country, dict[Column, int]()
        used = country.taken | country.obstacles | self.keep_out | self.mask
        for column, index in deck.items():
            self.decks[column] = index + first in span or bool(country.water[column])
        for (dx, dz), ((x, z), index) in product(_AROUND, deck.items()):
            inside = 0 <= x + dx < country.area[0] and 0 <= z + dz < country.area[1]
            if inside and not used[x + dx, z + dz] and (not dx * dz or index + first in span):
                rails.setdefault((x + dx, z + dz), index)
        for end, inner in (line[0], line[1 % len(line)]), (line[-1], line[-2 % len(line)]):
            rails.pop((2 * end[0] - inner[0], 2 * end[1] - inner[1]), None)  # the way on stays open
        for column in rails:
            country.taken[column] = True
        afloat = country.water[line[first]] or country.water[line[stop - 1]]
        self.bridges.append(Bridge(line[first:stop], levels[first:stop], deck, rails, stone and not afloat))


def _column(point: Point) -> Column:
    return point[0], point[-1]
