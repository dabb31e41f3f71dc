"""How large a garden is, which way it faces and where on the land it lies."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.sides import AXIS, SIDES, Column, Side
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import columns_of
from hearthwright.geometry.rect import Rect
from hearthwright.model.errors import DesignError
from hearthwright.settlement.country import Country
from hearthwright.settlement.garden import formal, labyrinth, maze
from hearthwright.settlement.garden.bands import Programme
from hearthwright.settlement.garden.spec import LARGEST, SMALLEST, Garden, refused

_MOST_TRIED = 120
_WATER_SHARES = (0, 0.05, 0.3)
"""A smaller garden is better than one that fills a river."""


@dataclass(frozen=True)
class Seat:
    programme: Programme
    facing: Side
    corner: Column = (0, 0)
    """On the land, of all that is drawn."""

    @property
    def _surround(self) -> tuple[int, int]:
        kind = maze if self.programme.garden.kind == "maze" else formal
        return kind.MARGIN, kind.FORECOURT

    @property
    def bounds(self) -> Rect:
        margin, p = self._surround[0], self.programme
        return Rect(0, 0, p.across - 1, p.along - 1).shifted(margin, margin)

    @property
    def area(self) -> Column:
        """As drawn, with the gate in the south."""
        margin, forecourt = self._surround
        return self.programme.across + 2 * margin, self.programme.along + margin + forecourt

    @property
    def size(self) -> Column:
        """As it lies on the land."""
        return self.area if AXIS[self.facing] == "z" else self.area[::-1]

    @property
    def frame(self) -> Frame:
        x, z = Frame((0, 0, 0), self.facing).column(self.area[0] - 1, self.area[1] - 1)
        return Frame((self.corner[0] - min(x, 0), 0, self.corner[1] - min(z, 0)), self.facing)

    def view(self, grid: NDArray[Any]) -> NDArray[Any]:
        """The part of an array over the land that it covers, as drawn. Writing to it writes through."""
        (x, z), (width, depth) = self.corner, self.size
        return np.rot90(grid[x : x + width, z : z + depth], 2 - SIDES.index(self.facing))


def sizes(garden: Garden, rng: Random) -> list[list[Seat]]:
    """The ways that it may face, at the size that the seed likes and then at ever smaller ones."""
    if garden.kind == "maze":
        across = along = rng.randrange(41, 54, 2)
    else:
        across, along = rng.randrange(47, 70, 2), rng.randrange(67, 84, 2)
    shapes = [garden.shape] if garden.shape else rng.sample(list(labyrinth.SMALLEST), 2)
    sides: list[Side] = [garden.facing] if garden.facing else ["south", "east", "west", "north"]
    found: list[list[Seat]] = []
    for less in range(0, 64, 4):
        seats = []
        for side in sides:
            options = (_sized(garden, shape, side, across - less, along - less) for shape in shapes)
            seats += [seat for seat in options if seat][:1]
        if seats and seats not in found:
            found.append(seats)
    if not found:
        raise _too_small(garden, sides[0])
    return found


def _sized(garden: Garden, shape: str, side: Side, across: int, along: int) -> Seat | None:
    stated = (garden.width, garden.depth)[:: 1 if AXIS[side] == "z" else -1]
    if garden.kind == "maze":
        least = labyrinth.SMALLEST[shape]
        free = stated[0] or stated[1] or max(across, least)
        p = Programme(garden, shape, stated[0] or free, stated[1] or free)
        fits = min(p.across, p.along) >= least and (shape == "square" or p.across == p.along)
        return Seat(p, side) if fits else None
    if stated[0] and not stated[1]:
        along = min(along, stated[0] * 3 // 2)
    if stated[1] and not stated[0]:
        across = min(across, stated[1] | 1)
    least = labyrinth.SMALLEST[shape] + 8 if "maze" in garden.elements else SMALLEST
    p = Programme(garden, shape, stated[0] or max(across, least), stated[1] or max(along, SMALLEST))
    while not stated[1] and p.spare(p.fewest_bands) < 0:
        p = replace(p, along=p.along + 1)
    return Seat(p, side) if p.fits else None


def _too_small(garden: Garden, side: Side) -> DesignError:
    shape = garden.shape or "square"
    least = labyrinth.SMALLEST[shape]
    if garden.kind == "maze":
        message = f"A {shape} maze needs {least} blocks each way to be a puzzle."
        return refused(message, f"Make it at least {least} wide and deep.", "width", "depth")
    stated = garden.width if AXIS[side] == "z" else garden.depth
    across = max(stated or SMALLEST, least + 8 if "maze" in garden.elements else 0)
    along = next(n for n in range(SMALLEST, 2 * LARGEST) if Programme(garden, shape, across, n).fits)
    width, depth = (across, along) if AXIS[side] == "z" else (along, across)
    return refused(
        f"There is no room at this size for: {', '.join(garden.elements)}.",
        f"Make it {width} wide and {depth} deep, leave its size out, or ask for fewer elements.",
        *("width", "depth", "elements"),
    )


def seated(options: list[list[Seat]], country: Country) -> Seat:
    """The largest that has room, where least earth is moved."""
    for most_water, seats in product(_WATER_SHARES, options):
        placed = [each for seat in seats for each in _positions(seat, country)]
        if placed := [seat for seat in placed if _dry_enough(seat, country, most_water)]:
            return min(placed, key=lambda seat: _cost(seat, country))
    width, depth = options[-1][0].size
    raise DesignError(
        f"With its approach the garden needs {width}x{depth} blocks of clear, mostly dry land,"
        f" and this land of {country.area[0]}x{country.area[1]} has no such place.",
        fields=["ground" if country.given else "Garden/terrain"],
        remedy="Give more land, or make the garden smaller.",
    )


def _positions(seat: Seat, country: Country) -> list[Seat]:
    width, depth = seat.size
    hemmed = ndimage.maximum_filter(country.obstacles, seat.size, mode="constant", cval=True)
    middles = columns_of(~hemmed)
    tried = middles[:: len(middles) // _MOST_TRIED + 1]
    middle = country.area[0] // 2, country.area[1] // 2
    tried += [middle] * (not hemmed[middle])
    return [replace(seat, corner=(x - width // 2, z - depth // 2)) for x, z in tried]


def _dry_enough(seat: Seat, country: Country, most_water: float) -> bool:
    water = seat.view(country.water)
    return (
        int(np.count_nonzero(water)) <= most_water * water.size
        and not water[seat.bounds.center[0], -3:].any()
    )


def _cost(seat: Seat, country: Country) -> float:
    wet, off_slab = seat.view(country.water) > 0, ~seat.view(country.plot)
    land, p = seat.view(country.heights), seat.programme
    profile = land.mean(axis=0)
    terraced = p.garden.kind == "formal" and p.allows("terrace")
    uneven = np.abs(land - (profile if terraced else land.mean())).mean()
    climb = float(profile[0] - profile[-1])
    off_middle = np.abs(np.add(seat.corner, np.divide(seat.size, 2)) - np.divide(country.area, 2)).max()
    turned = 0.6 * (seat.facing != "south") + 0.3 * max(-climb - 2, 0)
    return float(uneven + 40 * (wet | off_slab).mean() + turned + off_middle / 12)
