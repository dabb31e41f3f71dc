"""Lanterns spaced over a room, then more wherever the computed light falls short."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hearthwright.architecture.interior.room import Room
from hearthwright.architecture.palette import Wood
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import sturdy_centre
from hearthwright.blocks.light import block_light
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, Column, beside
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.geometry.masks import mask_of, prism
from hearthwright.geometry.rect import Rect

FLOOR_LIGHT = 5
"""The least on free floor, which leaves some for the doorways and passages beyond it."""
TYPICAL_LIGHT = 8

_SPACING = 5.0
_CHANDELIER_FLOOR, _GRAND_FLOOR = 24, 80
_MOST_TRIES = 12
_HUNG, _STOOD = block("lantern", hanging=True), block("lantern", hanging=False)
_CANDLES = block("white_candle", candles=3, lit=True)
_CHAIN = block("chain", axis="y")

Fitting = dict[Cell, BlockState]
"""The blocks of one light."""


def _chain(room: Room, cell: Cell) -> Fitting | None:
    """Links from above a cell to whatever is overhead; None if that gives no hold."""
    links = {}
    while room.admits(cell := beside(cell, "up"), _CHAIN):
        links[cell] = _CHAIN
    if cell in room.soffits:
        return links | {cell: room.soffits[cell]}
    return links if sturdy_centre(room[cell], "down") else None


def _hung(room: Room, column: Column, level: int) -> Fitting | None:
    cell = room.cell(column, level)
    if level < 2 or not room.admits(cell, _HUNG) or (links := _chain(room, cell)) is None:
        return None
    return {cell: room.kit.state("pendant", room.rng)} | links


def _pendant(room: Room, column: Column) -> Fitting | None:
    """As high as still lights the floor well, so that it is out of a player's face."""
    for level in (3, 2) if room.plan.storey.headroom[column] > 4 else (2,):
        if room[room.cell(column, 2)] == AIR and (fitting := _hung(room, column, level)):
            return fitting
    return None


def _chandelier(room: Room, column: Column, wood: Wood) -> Fitting | None:
    hub = room.cell(column, 4)
    arms = [beside(hub, side) for side in SIDES]
    fitting = dict.fromkeys([hub, *arms], wood.fence)
    if room.area >= _GRAND_FLOOR:
        fitting |= {beside(arm, "down"): _HUNG for arm in arms}
    else:
        fitting |= {beside(arm, "up"): _CANDLES for arm in arms} | {beside(hub, "down"): _HUNG}
    links = _chain(room, hub)
    return fitting | links if links and all(room.admits(*each) for each in fitting.items()) else None


def _install(room: Room, fitting: Fitting) -> None:
    room.blocks |= fitting
    for cell, state in fitting.items():
        room.canvas.put(cell, state)


def _spots(rect: Rect) -> Iterator[tuple[float, float]]:
    """The middles of equal tiles of about 25 columns."""
    short, long = sorted((rect.width, rect.depth))
    across = max(1, int(short / _SPACING + 0.3))
    along = max(1, round(long * max(short, 4) / across / _SPACING**2))
    nx, nz = (along, across) if rect.width >= rect.depth else (across, along)
    for i, k in product(range(nx), range(nz)):
        yield rect.x0 - 0.5 + (i + 0.5) * rect.width / nx, rect.z0 - 0.5 + (k + 0.5) * rect.depth / nz


def _hang_evenly(room: Room, wood: Wood) -> None:
    floor = room.board.columns(room.tall)
    rect = Rect.around(floor)

    def around(x: float, z: float, radius: float) -> list[Column]:
        near = sorted((abs(a - x) + abs(b - z), (a, b)) for a, b in floor)
        return [column for distance, column in near if distance <= radius]

    if room.area >= _CHANDELIER_FLOOR:
        count = max(1, max(rect.width, rect.depth) // 8)
        for share in ((index + 0.5) / count for index in range(count)):
            u, w = (share, 0.5) if rect.width >= rect.depth else (0.5, share)
            columns = around(rect.x0 - 0.5 + u * rect.width, rect.z0 - 0.5 + w * rect.depth, 2)
            if fitting := next(filter(None, (_chandelier(room, column, wood) for column in columns)), None):
                _install(room, fitting)
    for x, z in _spots(rect):
        lanterns = (cell for cell, state in room.blocks.items() if state.name in ("lantern", "end_rod"))
        if any(abs(a - x) + abs(b - z) <= 3 for a, _, b in lanterns):
            continue
        fittings = [fitting for column in around(x, z, 1.5) if (fitting := _pendant(room, column))]
        if fittings:  # A beam gives the shortest chain.
            _install(room, min(fittings, key=len))


def _fittings_near(room: Room, dark: Cell) -> Iterator[Fitting]:
    """Lights that could reach a cell: lanterns from the nearest outwards, then torches."""
    headroom = room.plan.storey.headroom
    level = dark[1] - room.y
    columns = sorted((abs(x - dark[0]) + abs(z - dark[2]), (x, z)) for x, z in room.plan.columns)
    near = [column for distance, column in columns if distance <= 4]
    for column in near:
        top = room.cell(column, 1)
        if room.board.bit(column) & room.furniture and level < 3:
            if room.admits(top, _STOOD) and sturdy_centre(room[beside(top, "down")], "up"):
                yield {top: _STOOD}
        elif fitting := (
            _hung(room, column, min(level + 1, headroom[column] - 1)) if level > 2 else _pendant(room, column)
        ):
            yield fitting
    for column, up, side in product(near, (2, 1), SIDES):
        cell, torch = room.cell(column, max(0, level - 1) + up), block("wall_torch", facing=OPPOSITE[side])
        if room.admits(cell, torch) and room.has_wall(cell, side):
            yield {cell: torch}


class _Meter:
    """Light in a box round one room. Sources beyond the box are left out, so the game gives no less."""

    def __init__(self, scene: Scene, room: Room) -> None:
        storey, rect = room.plan.storey, room.board.rect
        own = mask_of(storey.headroom.shape, room.plan.columns)[rect.slices]
        headroom = storey.headroom[rect.slices]
        stairs = [
            cell
            for stair in scene.plan.staircases
            for cell in stair.flight.route
            if cell[::2] in room.plan.columns and room.y <= cell[1] <= room.y + headroom.max()
        ]
        height = min(int(headroom[own].max()) + 3, scene.canvas.size[1] - storey.floor)
        self.corner = np.array((rect.x0, storey.floor, rect.z0))
        self._canvas = scene.canvas
        self._box = rect.slices[0], slice(storey.floor, storey.floor + height), rect.slices[1]

        empty = scene.canvas.grid[self._box] == 0
        # Mobs spawn on any surface with two cells of air: beams and the tops of cupboards too.
        ledges = empty & ~np.roll(empty, 1, axis=1) & np.roll(empty, -1, axis=1)
        self.least = (ledges & prism(own, 1, headroom, height)).astype(np.int8)
        self.least[:, 2] |= self._unpacked(room, room.furniture & room.tall) & empty[:, 2]
        self.floor = np.zeros(empty.shape, bool)
        self.floor[:, 1] = self._unpacked(room, room.free)
        self.least[self.floor] = FLOOR_LIGHT
        for cell in stairs:
            self.least[tuple(cell - self.corner)] = 3

    @staticmethod
    def _unpacked(room: Room, bits: int) -> NDArray[np.bool_]:
        rect = room.board.rect
        columns = ((x - rect.x0, z - rect.z0) for x, z in room.board.columns(bits))
        return mask_of((rect.width, rect.depth), columns)

    def read(self) -> NDArray[np.int8]:
        grid = self._canvas.grid[self._box]
        used, numbers = np.unique(grid, return_inverse=True)
        states = [self._canvas.palette[number] for number in used.tolist()]
        return block_light(numbers.reshape(grid.shape).astype(np.uint16), states)


def light_room(scene: Scene, room: Room) -> None:
    """For a room whose furniture is on the canvas, as is that of its neighbours."""
    if room.tall:
        _hang_evenly(room, scene.palette.timber)
    meter = _Meter(scene, room)
    light = meter.read()
    open_to_help = meter.least > 0
    while True:
        lack = meter.least - light
        if meter.floor.any() and np.median(light[meter.floor]) < TYPICAL_LIGHT:
            lack = np.where(meter.floor, TYPICAL_LIGHT - light, lack)
        lack = np.where(open_to_help, lack, 0)
        if lack.max() <= 0:
            return
        index = np.unravel_index(lack.argmax(), lack.shape)
        x, y, z = (meter.corner + index).tolist()
        for _, fitting in zip(range(_MOST_TRIES), _fittings_near(room, (x, y, z)), strict=False):
            before = {cell: room.canvas[cell] for cell in fitting}
            _install(room, fitting)
            if (brighter := meter.read())[index] > light[index]:
                light = brighter
                break
            for cell, state in before.items():
                room.canvas.put(cell, state)
                del room.blocks[cell]
        else:
            open_to_help[index] = False
            if meter.floor[index] and light[index] < FLOOR_LIGHT:  # Every cell above is a way through.
                room.canvas.put((x, y - 1, z), block("shroomlight"))
                light = meter.read()
