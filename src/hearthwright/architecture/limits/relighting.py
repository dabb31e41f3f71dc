"""Torches, or failing those candles, for the places that have lost a lantern."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median

import numpy as np

from hearthwright.architecture.limits.materials import LIGHTS
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.light import block_light, emission
from hearthwright.blocks.sides import SIDES, Cell, beside
from hearthwright.blocks.state import BlockState, block
from hearthwright.blocks.support import needs
from hearthwright.design.limits import excluded
from hearthwright.geometry.canvas import Canvas, Claim

_WELL_LIT = 5
_REACH = 3
_MOST_ROUNDS = 8
_OFFSETS = sorted(product(range(-_REACH, _REACH + 1), repeat=3), key=lambda step: sum(map(abs, step)))
_STATES = {
    "wall_torch": [block("wall_torch", facing=side) for side in SIDES],
    "torch": [block("torch")],
    "candle": [block("candle", candles=4, lit=True)],
}


def held_up(canvas: Canvas, cell: Cell, state: BlockState) -> bool:
    x, y, z = cell
    return all(
        any(test(canvas[x + dx, y + dy, z + dz]) for (dx, dy, dz), test in need.options)
        for need in needs(state)
    )


def _light_near(scene: Scene, target: Cell, reach: int = 2 * _REACH) -> bool:
    """Sets the nearest light that is on the same side of the walls, and not underfoot."""
    canvas, banned = scene.canvas, excluded(scene.plan.limits)
    indoors = canvas.claimed(target, Claim.ROOM)
    kinds = [name for name in LIGHTS if name not in banned]
    states = [
        state for name in [name for name in kinds if "torch" in name] or kinds for state in _STATES[name]
    ]
    floors = {storey.floor + 1 for storey in scene.plan.storeys}
    room = next(
        (r.columns for r in scene.plan.rooms if _holds(r.storey.floor, r.storey.top, target, r.columns)), None
    )
    for step in _OFFSETS:
        x, y, z = cell = target[0] + step[0], target[1] + step[1], target[2] + step[2]
        if sum(map(abs, step)) > reach or not canvas.free(cell, Claim.ROOM | Claim.VIEW):
            continue
        if canvas.claimed(cell, Claim.ROOM) != indoors or (indoors and y in floors):
            continue
        if indoors and room and ((x, z) not in room or not _open_between(canvas, cell, target[1])):
            continue
        for state in states:
            if held_up(canvas, cell, state):
                return canvas.add(cell, state, Claim.ROOM | Claim.VIEW)
    return False


def _holds(floor: int, top: int, cell: Cell, columns: set[tuple[int, int]]) -> bool:
    return floor < cell[1] <= max(top, floor + 3) and (cell[0], cell[2]) in columns


def _open_between(canvas: Canvas, cell: Cell, y: int) -> bool:
    """Whether no floor lies between a cell and a height."""
    low, high = sorted((cell[1], y))
    return all(canvas.claimed((cell[0], level, cell[2]), Claim.ROOM) for level in range(low, high + 1))


def _dim_places(scene: Scene) -> Iterator[Cell]:
    """The darkest place of each room, stair and way that has too little light."""
    plan, canvas = scene.plan, scene.canvas
    light = block_light(canvas.grid, canvas.palette)
    door = beside(plan.entrance.frame.cell(0, 2, -plan.entrance.recessed), plan.entrance.facing)
    areas: list[tuple[Sequence[Cell], int]] = [(scene.approach, 0), ([door], _WELL_LIT)]
    areas += [(staircase.flight.route, 0) for staircase in plan.staircases]
    for room in plan.rooms:
        floor = ((x, room.storey.floor + 1, z) for x, z in sorted(room.columns & room.storey.standing()))
        areas.append(([c for c in floor if canvas.empty(c) or "carpet" in canvas[c].name], _WELL_LIT + 1))
    for cells, usual in areas:
        levels = [int(light[cell]) for cell in cells]
        if levels and (min(levels) == 0 or median(levels) < usual):
            yield cells[int(np.argmin(levels))]


def relight(scene: Scene, lost: Sequence[Cell]) -> None:
    """One light near each that was lost, unless a neighbour serves; then more wherever it is still dim."""
    canvas = scene.canvas
    for x, y, z in lost:
        indoors = canvas.claimed((x, y, z), Claim.ROOM)
        near = ((x + dx, y + dy, z + dz) for dx, dy, dz in _OFFSETS[:63])
        if not any(
            "torch" in canvas[c].name and emission(canvas[c]) and canvas.claimed(c, Claim.ROOM) == indoors
            for c in near
        ):
            _light_near(scene, (x, y, z), 2 * _REACH if indoors else 2)
    for _ in range(_MOST_ROUNDS):
        if not [place for place in _dim_places(scene) if _light_near(scene, beside(place, "up"))]:
            return
