"""Flights of stairs, followed tread by tread, and ladders."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import SIDES, STEP, Cell, beside
from hearthwright.checks.assessment.results import FoundFeature
from hearthwright.checks.assessment.survey import Survey
from hearthwright.checks.cells import LEVEL, Labels, groups
from hearthwright.geometry.masks import neighbour
from hearthwright.model.boxes import box_around

_LARGEST_LANDING = 8
"""A level place with more cells is a floor, and ends the flight."""
_BY_TURNS = ("straight", "l", "u", "spiral")


def _around(cells: list[Cell], kind: str) -> FoundFeature:
    return FoundFeature("stair", box_around(cells), kind)


def _next_tread(tread: Cell, treads: dict[Cell, str], levels: Labels, sizes: Labels) -> Cell | None:
    """The tread one higher that is straight ahead, or else the nearest that this one's landing leads to."""
    x, y, z = above = beside(tread, "up")
    if treads.get(beside(above, treads[tread])) == treads[tread]:
        return beside(above, treads[tread])
    landing = levels[above]
    if sizes[landing] > _LARGEST_LANDING:
        return None
    ahead_x, _, ahead_z = STEP[treads[tread]]
    options = []
    for dx in range(-3, 4):
        for dz in range(-3, 4):
            cell = x + dx, y, z + dz
            if cell in treads:
                near = levels[max(0, x + dx - 1) : x + dx + 2, y, max(0, z + dz - 1) : z + dz + 2]
                if (near == landing).any() and dx * ahead_x + dz * ahead_z >= 0:
                    aside = dx * ahead_z - dz * ahead_x
                    options.append((abs(dx) + abs(dz), -(dx * ahead_x + dz * ahead_z), aside, cell))
    return min(options)[3] if options else None


def _flights(survey: Survey) -> Iterator[list[Cell]]:
    blocks = survey.blocks
    passable = ~survey.bulk & ~survey.rail
    places = passable & neighbour(passable, "up", True) & neighbour(survey.bulk, "down", False)
    treads = {
        cell: blocks[cell].get("facing")
        for cell in blocks.find(".*_stairs", half="bottom")
        if blocks[cell].get("facing") in SIDES
        and (cell[1] + 1 == blocks.size[1] or places[beside(cell, "up")])
    }
    levels = np.pad(ndimage.label(places, LEVEL)[0], ((0, 0), (0, 1), (0, 0)))
    sizes = np.bincount(levels.ravel())
    onward = {tread: _next_tread(tread, treads, levels, sizes) for tread in treads}
    # A chair beside a flight is no part of it.
    direct = {ahead for tread, ahead in onward.items() if ahead and treads[ahead] == treads[tread]}
    for tread, ahead in onward.items():
        if ahead and ahead in direct and treads[ahead] != treads[tread]:
            onward[tread] = None
    for foot in treads.keys() - onward.values():
        flight = [foot]
        while higher := onward[flight[-1]]:
            flight.append(higher)
        if len(flight) >= 3:
            yield flight


def _turns(survey: Survey, flight: list[Cell]) -> int:
    """Quarter turns the same way round. A landing that doubles back turns as the others do."""
    facings = [SIDES.index(survey.blocks[cell].get("facing")) for cell in flight]
    changes = (np.diff(facings) % 4).tolist()
    return abs(changes.count(1) - changes.count(3)) + 2 * changes.count(2)


def find_stairs(survey: Survey) -> Iterator[FoundFeature]:
    """Out of doors only a spiral counts, since the slope of a roof is a straight flight too."""
    kept: list[FoundFeature] = []
    flights = [(flight, _turns(survey, flight)) for flight in _flights(survey)]
    for flight, turns in sorted(flights, key=lambda each: (-len(each[0]), -each[1], each[0])):
        indoors = sum(bool(survey.indoors[cell]) for cell in flight) > len(flight) / 2 or any(
            survey.blocks.holds(over := beside(cell, "up")) and survey.indoors[over] for cell in flight[1:-1]
        )
        if not indoors and (turns < 3 or survey.footprint[flight[-1][0], flight[-1][2]]):
            continue
        found = _around(flight, _BY_TURNS[min(turns, 3)])
        # The lanes of a wide stair are one stair.
        for index, other in enumerate(kept):
            gap = np.maximum(np.subtract(found.box[0], other.box[1]), np.subtract(other.box[0], found.box[1]))
            if gap[1] < 0 and gap[0] <= 1 and gap[2] <= 1:
                kept[index] = _around([*other.box, *found.box], other.detail)
                break
        else:
            kept.append(found)
    yield from kept
    for rungs in groups(survey.blocks.named("ladder")):
        if len({y for _, y, _ in rungs}) >= 3:
            yield _around(rungs, "ladder")
