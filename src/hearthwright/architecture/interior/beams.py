"""Joists under flat ceilings, and tie beams across rooms that are open to the roof."""

from __future__ import annotations

from itertools import groupby

import numpy as np

from hearthwright.architecture.interior.colours import is_modern
from hearthwright.architecture.plan import RoomPlan
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import Cell
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.rect import Rect, crosswise

TIE_SPACING = 4
_SHORTEST = 3


def evenly(low: int, high: int, spacing: int) -> range:
    """Coordinates at this spacing, centred between the ends and clear of both."""
    count = max(0, (high - low - 2) // spacing + 1)
    first = (low + high - (count - 1) * spacing) // 2
    return range(first, first + count * spacing, spacing)


def lay_beams(scene: Scene, room: RoomPlan) -> None:
    if is_modern(scene.palette):
        return
    storey, canvas = room.storey, scene.canvas
    rect = Rect.around(room.columns)
    heights = np.array([storey.headroom[column] for column in room.columns - storey.well - storey.solid])
    tallest = int(heights.max(initial=0))
    flat = 4 * (heights == tallest).sum() >= 3 * len(heights)
    level = tallest - 1 if flat else max(3 + (tallest > 5), storey.height - 1)
    if level < 2 or level >= tallest - (not flat) or max(rect.width, rect.depth) < 5:
        return
    span = "z" if rect.width >= rect.depth else "x"
    if not flat and storey.mass.roof.ridge in ("x", "z"):
        span = crosswise(storey.mass.roof.ridge)
    timber = scene.palette.timber
    # A whole log would press on a room three high.
    beam = timber.slab(top=True) if level == 2 else timber.log(span, stripped=True)
    y = storey.floor + 1 + level
    low, high = rect.extent(span)

    def indoors(cell: Cell) -> bool:
        return cell[::2] in room.columns and canvas.empty(cell) and storey.headroom[cell[::2]] > level

    for at in evenly(*rect.extent(crosswise(span)), 3 if flat and level > 2 else TIE_SPACING):
        line = [(at, y, along) if span == "z" else (along, y, at) for along in range(low - 1, high + 2)]
        for is_air, run in groupby(range(len(line)), key=lambda index: indoors(line[index])):
            cells = list(run)
            if not is_air or len(cells) < _SHORTEST:
                continue
            if not canvas.empty(line[cells[0] - 1]) and not canvas.empty(line[cells[-1] + 1]):
                canvas.add_all({line[index]: beam for index in cells}, despite=Claim.ROOM)
