"""One place to stand for each thing that a Layout names."""

from collections import Counter

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.scene import RUG, floor_cells, middle
from hearthwright.model.layout import RoomRecord


def heart_of(survey: Survey, room: RoomRecord) -> Cell:
    """The middle of a room's largest stretch of free floor, whether or not anyone can get there."""
    stands = [stand for cell in floor_cells(room) for stand in survey.walk.at(cell, below=2, above=RUG)]
    if not stands:
        return middle(room)
    parts = survey.hoped_parts[stands]
    cells = survey.walk.cells[stands][parts == Counter(parts.tolist()).most_common(1)[0][0]]
    x, y, z = cells[np.abs(cells - cells.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return x, y, z


def layout_sites(survey: Survey) -> dict[str, Cell]:
    layout = survey.build.layout
    if layout is None:
        return {}
    sites = {part.name: part.access[0] for part in layout.components if part.access}
    for room in reversed(layout.rooms):
        sites |= dict.fromkeys((*room.purposes, room.volume, room.name), heart_of(survey, room))
    entrances = [door.position for door in layout.doors if door.kind == "entrance"]
    ways_in = {"entrance": entrances, "approach": list(layout.approach)}
    return sites | {name: places[0] for name, places in ways_in.items() if places}
