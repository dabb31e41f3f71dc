"""Foundations, walls, floors and roofs, grown round the rooms' air and then sealed."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.building.roofs import lay_roofs
from hearthwright.architecture.palette import Material, Palette, Surface
from hearthwright.architecture.plan import Storey
from hearthwright.architecture.planning.air import air_of
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import closed
from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, Column, ahead, beside
from hearthwright.blocks.state import AIR, block
from hearthwright.design.materials import MATERIALS
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, cells_of, neighbour, prism, shrunk

STONE_WALLS = ("masonry", "arcade")
_STONY = ("stone", "brick", "slate", "andesite", "diorite", "granite", "tuff", "basalt", "prismarine")
_WORKING = {"kitchen", "workshop", "smithy", "bath", "pantry"}
_WALLING = "stone_bricks", "bricks"
_FLAGS = "polished_andesite", "stone_bricks"


def wall_material(palette: Palette, storey: Storey) -> tuple[Material, Surface]:
    """Masonry under timber walls, or in a palette whose walls are wood or plaster, is built of the base."""
    all_stone = (
        all(each.walls in STONE_WALLS for each in storey.mass.storeys) or palette.wall.ramp.main in _WALLING
    )
    plain_block = palette.wall.ramp not in MATERIALS.values() and not palette.wall.wooden
    stony = plain_block or any(word in palette.wall.ramp.main for word in _STONY)
    if storey.walls == "arcade" and not storey.is_top:
        return palette.base, Surface.BASE
    if storey.kind == "cellar" or (storey.walls in STONE_WALLS and not (stony and all_stone)):
        return palette.base, Surface.BASE
    return palette.wall, Surface.WALL


def _raise_walls(scene: Scene) -> Mask:
    """Fills every storey and roof body solid, and returns what it filled."""
    plan, canvas, palette = scene.plan, scene.canvas, scene.palette
    height, filled = plan.size[1], np.zeros(plan.size, bool)

    def fill(columns: Mask, low: object, high: object, material: Material, surface: Surface) -> None:
        cells = prism(columns, np.asarray(low), np.asarray(high), height)
        canvas.fill(cells, material.cube, surface)
        np.logical_or(filled, cells, out=filled)

    for mass in plan.masses:
        if mass.base == "plinth":
            lowest = mass.storeys[0]
            fill(lowest.footprint, scene.land.heights, lowest.floor, palette.base, Surface.BASE)
    tops = {mass.name: mass.storeys[-1] for mass in plan.masses}
    for shell in plan.shells:
        owner = tops.get(shell.owner, plan.masses[0].storeys[-1])
        fill(shell.core, shell.base, shell.soffit - 1, *wall_material(palette, owner))
    for storey in reversed(plan.storeys):
        fill(storey.footprint, storey.floor + (storey.level > 0), storey.top, *wall_material(palette, storey))
    for storey in plan.storeys:
        if storey.level == 0 or storey is storey.mass.ground_storey:
            fill(storey.footprint, storey.floor, storey.floor, palette.base, Surface.BASE)
        else:
            overhanging = storey.footprint & ~storey.mass.storeys[storey.level - 1].footprint
            soffit = palette.wall if storey.walls in ("plaster", "glass") else palette.timber
            fill(overhanging, storey.floor, storey.floor, soffit, Surface.FLOOR)
    return filled


def _flagged(storey: Storey) -> set[Column]:
    """Working rooms on the ground have stone floors, so long as another room keeps its boards."""
    working = [room for room in storey.rooms if set(room.purposes) <= _WORKING]
    if storey.level or storey.mass.base != "plinth" or len(working) == len(storey.rooms):
        return set()
    return {column for room in working for column in room.columns}


def _lay_floors(scene: Scene) -> None:
    canvas, palette = scene.canvas, scene.palette
    for storey in scene.plan.storeys:
        floor = palette.base if storey.kind == "cellar" else palette.floor
        canvas.grid[:, storey.floor][storey.interior] = canvas.number(floor.cube)
        canvas.tags[:, storey.floor][storey.interior] = Surface.FLOOR
        for x, z in _flagged(storey) if floor.wooden else ():
            canvas.put((x, storey.floor, z), block(_FLAGS[(x + z) % 2]), Surface.FLOOR)
        for x, z in storey.solid:
            span = slice(storey.floor + 1, storey.floor + 1 + int(storey.headroom[x, z]))
            rough = storey.kind == "cellar"
            canvas.fill((x, span, z), (palette.base if rough else palette.wall).cube, Surface.WALL)
        if storey.is_top and storey.mass.roof.shell is None:
            canvas.grid[:, storey.top][shrunk(storey.footprint)] = canvas.number(palette.floor.cube)


def _seal(scene: Scene, air: Mask) -> None:
    """Closes any face that the air touches and that is not yet closed, as where roofs meet at odd heights."""
    canvas, palette = scene.canvas, scene.palette
    near = scene.plan.bounds.grown(5).slices
    window = near[0], slice(None), near[1]
    grid, tags, air = canvas.grid[window], canvas.tags[window], air[window]
    leaks = np.zeros(air.shape, bool)
    for direction in STEP:
        shut = np.array([closed(state, OPPOSITE[direction]) for state in canvas.palette])
        leaks |= neighbour(air, OPPOSITE[direction], False) & ~air & ~shut[grid]
    patches = {Surface.ROOF: palette.roof, Surface.TRIM: palette.trim}
    for surface, material in patches.items():
        grid[leaks & (tags == surface)] = canvas.number(material.cube)
    rest = leaks & ~np.isin(tags, list(patches))
    grid[rest], tags[rest] = canvas.number(palette.wall.cube), Surface.WALL


def reseal(scene: Scene) -> None:
    """The game bends a roof stair into a corner, and so opens it, if a stair in the room stands behind it."""
    canvas = scene.canvas
    materials: dict[int, Material] = {Surface.ROOF: scene.palette.roof, Surface.TRIM: scene.palette.trim}
    stairs = canvas.where(lambda state: state.name.endswith("_stairs"))
    for cell in cells_of(stairs & (canvas.claims & Claim.ROOM.value > 0)):
        for side in SIDES:
            before = beside(cell, side)
            material = materials.get(canvas.tags.item(before))
            alike = canvas[before].get("half") == canvas[cell].get("half")
            if material and stairs[before] and alike and canvas[before].get("facing") == OPPOSITE[side]:
                canvas.put(before, material.cube, canvas.tags.item(before))


def build_shell(scene: Scene) -> None:
    plan, canvas = scene.plan, scene.canvas
    air = air_of(plan)
    filled = _raise_walls(scene)
    _lay_floors(scene)
    lay_roofs(scene, filled | air)
    for door in plan.doorways:
        if door.kind in ("inside", "opening"):
            for step in range(door.passage + 1):
                x, z = ahead(door.column, door.facing, step)
                air[x, door.y : door.y + 2, z] = True
    canvas.fill(air, AIR)
    canvas.claims[air] |= Claim.ROOM.value
    _seal(scene, air)
