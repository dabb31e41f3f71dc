"""Doors, stairs and ladders, and the claims that keep them clear."""

from __future__ import annotations

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Doorway, Staircase
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import OPPOSITE, Cell, ahead, beside
from hearthwright.blocks.state import AIR, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame


def _claim_passage(scene: Scene, feet: Cell) -> None:
    scene.canvas.claim((feet, beside(feet, "up")), Claim.ROUTE)


def _cut_recess(scene: Scene, door: Doorway) -> None:
    canvas, palette, frame = scene.canvas, scene.palette, door.frame
    for u in -1, 0, 1:
        canvas.put(frame.cell(u, 0, 0), palette.base.cube, Surface.BASE)
        for y in 1, 2, 3:
            canvas.put(frame.cell(u, y, 0), AIR)
            if u:
                canvas.put(frame.cell(u, y, -1), palette.post(), Surface.FRAME)
    for u, back in (-1, "west"), (1, "east"):
        canvas.put(frame.cell(u, 3, 0), frame.state(palette.frame.stairs(back, top=True)), Surface.FRAME)
    canvas.put(frame.cell(0, 3, -1), frame.state(palette.post("x")), Surface.FRAME)


def _hang_door(scene: Scene, door: Doorway) -> None:
    canvas, palette = scene.canvas, scene.palette
    frame = Frame((door.column[0], door.y - 1, door.column[1]), door.facing)
    if door.recessed:
        _cut_recess(scene, door)
    outdoors = door.kind in ("entrance", "outside")
    for w in range(door.passage + 1):
        canvas.put(
            frame.cell(0, 0, w),
            (palette.base if door.kind == "entrance" else palette.floor).cube,
            Surface.FLOOR,
        )
        for y in 1, 2:
            canvas.put(frame.cell(0, y, w), AIR)
    for w in range(-1, door.passage + door.recessed + 2):
        _claim_passage(scene, frame.cell(0, 1, w))
    if door.kind != "opening":
        for y, half in (1, "lower"), (2, "upper"):
            canvas.put(frame.cell(0, y, 0), palette.joinery.part("door", facing=door.facing, half=half))
    if outdoors:
        return
    # Posts and a lintel, where there is plain wall to take them.
    surround = {(u, y): palette.post() for u in (-1, 1) for y in (1, 2)}
    for (u, y), state in (surround | {(u, 3): palette.post("x") for u in (-1, 0, 1)}).items():
        cell = frame.cell(u, y, 0)
        if canvas.tags[cell] == Surface.WALL and frame.column(u, 0) in door.storey.solid:
            canvas.put(cell, frame.state(state), Surface.FRAME)


def _build_flight(scene: Scene, staircase: Staircase, cleared: set[Cell]) -> None:
    canvas, palette, flight = scene.canvas, scene.palette, staircase.flight
    wood = palette.joinery if palette.joinery.species not in ("warped", "crimson") else palette.timber
    for step in flight.steps:
        x, z = step.column
        if flight.kind == "ladder":
            canvas.put((x, step.y, z), block("ladder", facing=OPPOSITE[step.facing]))
            continue
        canvas.put((x, step.y, z), wood.stairs(step.facing) if step.tread else wood.cube)
        if step.column in staircase.storey.well or (flight.newel and step.y > flight.floor + 2):
            continue  # another flight, or another turn, runs beneath
        for y in range(flight.floor + 1, step.y):
            if (x, y, z) not in cleared:
                soffit = step.tread and y == step.y - 1 > flight.floor + 1
                canvas.put((x, y, z), wood.stairs(OPPOSITE[step.facing], top=True) if soffit else wood.cube)
    if flight.newel:
        for y in range(flight.floor + 1, flight.floor + flight.rise + 1):
            canvas.put((flight.newel[0], y, flight.newel[1]), palette.post(), Surface.FRAME)
    if flight.kind == "ladder" and staircase.storey.is_top:
        rung = flight.steps[-1]
        hatch = palette.joinery.shelf(OPPOSITE[rung.facing])
        canvas.put((rung.column[0], rung.y, rung.column[1]), hatch)


def build_ways(scene: Scene) -> None:
    plan, canvas = scene.plan, scene.canvas
    cleared = {cell for staircase in plan.staircases for cell in staircase.flight.clearance}
    for staircase in plan.staircases:
        flight = staircase.flight
        for x, z in flight.well:
            canvas.put((x, flight.floor + flight.rise, z), AIR)
            canvas.claim([(x, flight.floor + flight.rise, z)], Claim.ROOM)
    for staircase in plan.staircases:
        _build_flight(scene, staircase, cleared)
    canvas.claim(cleared, Claim.ROUTE)
    for storey, step in plan.steps:
        x, z = step.column
        canvas.fill((x, slice(storey.floor + 1, step.y), z), scene.palette.floor.cube)
        canvas.put((x, step.y, z), scene.palette.floor.stairs(step.facing))
        behind_x, behind_z = ahead(step.column, step.facing, -1)
        canvas.claim([(x, step.y + 1, z), (x, step.y + 2, z), (behind_x, step.y + 2, behind_z)], Claim.ROUTE)
    for door in plan.doorways:
        _hang_door(scene, door)
    for storey in plan.storeys:
        for x, z in storey.keep:
            _claim_passage(scene, (x, storey.floor + 1, z))
    for terrace in plan.terraces:
        for x, z in terrace.keep:
            _claim_passage(scene, (x, terrace.below.top + 1, z))
