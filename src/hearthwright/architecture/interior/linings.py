"""The surfaces of a room: plaster and rafters under the roof, and flags or a carpet let into the floor."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.interior.beams import TIE_SPACING, evenly
from hearthwright.architecture.interior.colours import is_modern, is_pale
from hearthwright.architecture.interior.room import Room
from hearthwright.architecture.palette import Material, Palette, Surface
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import closed
from hearthwright.blocks.sides import SIDES, beside
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import cells_of, neighbour
from hearthwright.geometry.rect import Rect

_FLAGS = "polished_andesite", "stone_bricks"
_OVER_HEADS, _OVER_STAIRS = 2, 4
_LEAST_CARPET, _MOST_CARPET = 12, 63


def _plaster(palette: Palette) -> Material:
    sandy = "sandstone" in palette.wall.ramp.main or palette.wall.ramp.main == "mushroom_stem"
    return Material.named("pale_stone" if sandy else "smooth_quartz")


def plaster_partitions(scene: Scene) -> None:
    """Above a dado of the house's own wall. Only what has a room on both sides is hidden from outdoors."""
    canvas, palette = scene.canvas, scene.palette
    if is_pale(palette.wall):
        return
    plaster = _plaster(palette).cube
    for storey in scene.plan.storeys:
        for x, z in sorted(storey.solid):
            for y in range(storey.floor + 2, storey.floor + 1 + int(storey.headroom[x, z])):
                rooms = [canvas.claimed(beside((x, y, z), side), Claim.ROOM) for side in SIDES]
                between = (rooms[0] and rooms[2]) or (rooms[1] and rooms[3])
                if between and canvas.tags[x, y, z] == Surface.WALL and closed(canvas[x, y, z], "up"):
                    canvas.put((x, y, z), plaster)


def line_roof(scene: Scene, room: Room) -> None:
    """Hides the underside of the tiles, wherever that leaves a player's head and the furniture clear."""
    canvas, storey, rect = scene.canvas, room.plan.storey, room.board.rect
    if not storey.is_top or storey.mass.roof.shell is None:
        return
    box = rect.slices[0], slice(room.y, room.y + int(storey.headroom.max()) + 1), rect.slices[1]
    tiles = np.isin(canvas.tags[box], (Surface.ROOF, Surface.TRIM))
    under = np.logical_or.reduce([neighbour(tiles, direction, False) for direction in (*SIDES, "up")])
    under &= (canvas.grid[box] == 0) & (canvas.claims[box] == Claim.ROOM.value)
    cells = {
        cell
        for x, level, z in cells_of(under)
        if (cell := (x + rect.x0, level + room.y, z + rect.z0))[::2] in room.plan.columns
        and cell not in room.blocks
        and _OVER_HEADS <= level < storey.headroom[cell[::2]]
        and (level >= _OVER_STAIRS or cell[::2] not in storey.blocked)
    }
    ridge, plaster = storey.mass.roof.ridge, _plaster(scene.palette)
    ribbed = ridge in ("x", "z") and not is_modern(scene.palette)
    rafters = evenly(*Rect.around(room.plan.columns).extent(ridge), TIE_SPACING) if ribbed else range(0)
    downhill_first = sorted(SIDES, key=lambda side: (side in ("east", "west")) == (ridge == "x"))
    linings = {}
    for cell in sorted(cells):
        material = scene.palette.timber if cell[0 if ridge == "x" else 2] in rafters else plaster
        backs = [side for side in downhill_first if not canvas.claimed(beside(cell, side), Claim.ROOM)]
        above, below = beside(cell, "up"), beside(cell, "down")
        if above not in cells and canvas.empty(above):
            continue  # It would be a ledge, and no part of a slope.
        if below in cells:
            linings[cell] = material.cube
        else:
            linings[cell] = material.stairs(backs[0], top=True) if backs else material.slab(top=True)
            room.soffits[cell] = material.cube
    for cell, state in linings.items():
        canvas.put(cell, state)


def _is_grounded(room: Room) -> bool:
    """Whether nobody sees the floor from below."""
    storey = room.plan.storey
    return storey.level == 0 and storey.mass.base == "plinth"


def flag_cellar(room: Room) -> None:
    if room.plan.storey.kind == "cellar" and _is_grounded(room):
        for x, z in room.board.columns(room.board.shrunk(room.board.of(room.plan.columns))):
            if room.canvas.tags[x, room.y - 1, z] == Surface.FLOOR:
                room.canvas.put((x, room.y - 1, z), block(_FLAGS[(x + z) % 2]), Surface.FLOOR)


def inlay_carpets(room: Room) -> None:
    """A carpet cannot lie under a chair, so tables and chairs get wool in the floor."""
    board = room.board
    for seating in room.seatings if _is_grounded(room) else ():
        rect = Rect.around(board.columns(seating))
        if min(rect.width, rect.depth) < 3 or rect.width * rect.depth < _LEAST_CARPET:
            rect = rect.grown(1)
        columns = [(x, z) for x in range(rect.x0, rect.x1 + 1) for z in range(rect.z0, rect.z1 + 1)]
        if len(columns) <= _MOST_CARPET:
            for column in sorted(room.plan.columns.intersection(columns) - room.plan.storey.blocked):
                room.canvas.put(room.cell(column, -1), room.kit.state("pile", room.rng), Surface.FLOOR)
