"""Hearths and the stacks over them."""

from __future__ import annotations

from hearthwright.architecture.palette import Material, Surface
from hearthwright.architecture.plan import Chimney
from hearthwright.architecture.planning.roofs import peak, skyline
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import SIDES, Cell, beside
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Heights
from hearthwright.geometry.rect import Rect
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import ComponentRecord

_OVER_EARTH = 6


def _top(scene: Scene, chimney: Chimney, roofs: Heights) -> int:
    """Above the ridge, unless that would leave a tall, thin stack standing at an eave."""
    mass, stack = chimney.room.storey.mass, chimney.frame.column(0, 1)
    nearby = int(roofs[Rect(*stack, *stack).grown(1).slices].max())
    ridge = peak(mass.roof.shell) if mass.roof.shell else mass.storeys[-1].top + 1
    if mass.envelope != "none":
        return int(max(roofs[stack], roofs[chimney.frame.column(0, 0)])) + _OVER_EARTH
    return max(nearby + 1, min(ridge + (mass.roof.pitch >= 1), nearby + 3))


def _material(scene: Scene, chimney: Chimney) -> tuple[Material, Surface]:
    """A rendered house has a rendered stack, and a brick house a brick one."""
    palette, storeys = scene.palette, chimney.room.storey.mass.storeys
    like_walls = storeys[-1].walls in ("plaster", "glass") or palette.is_brick
    fireproof = not palette.wall.wooden and not palette.wall.ramp.main.endswith(
        ("glass", "wool", "snow_block")
    )
    if like_walls and fireproof and storeys[-1].mass.envelope == "none":
        return palette.wall, Surface.WALL
    return palette.base, Surface.BASE


def _build(scene: Scene, chimney: Chimney, name: str, roofs: Heights) -> None:
    canvas, frame = scene.canvas, chimney.frame
    storey, floor = chimney.room.storey, frame.origin[1]
    stone, surface = _material(scene, chimney)
    top = _top(scene, chimney, roofs) - floor

    def put(u: int, y: int, w: int, state: BlockState = stone.cube) -> None:
        canvas.put(frame.cell(u, y, w), frame.state(state), surface)

    def face_with_stone(u: int, y: int, w: int) -> None:
        if canvas.tags[frame.cell(u, y, w)] in (Surface.WALL, Surface.FRAME):
            put(u, y, w)

    for y in range(1, top + 1):
        put(0, y, 1)
    if chimney.outside:
        shoulder = min(
            max(3, storey.mass.storeys[-1].top - floor - 3), storey.height - 1 if _jettied(chimney) else 99
        )
        hung = storey.mass.base == "stilts"  # on corbels, to leave daylight under the floor
        for u, inward in (-1, "east"), (0, ""), (1, "west"):
            for y in range(1 if hung else int(scene.land.heights[frame.column(u, 1)]) - floor, shoulder):
                put(u, y, 1)
            if hung:
                put(u, 0, 1, stone.stairs("north", top=True))
            if (
                u
                and canvas.empty(frame.cell(u, shoulder, 1))
                and not canvas.claimed(frame.cell(u, shoulder, 1), Claim.ROOM)
            ):
                put(u, shoulder, 1, stone.stairs(inward))
            for y in 1, 2, 3:
                put(u, y, 0)
        broad = storey.mass.rect.width * storey.mass.rect.depth > 80  # a cottage's stack stays slim
        broad = broad and not any(each.interior[frame.column(0, 0)] for each in scene.plan.storeys)
        broad = broad and top + floor > storey.mass.storeys[-1].top
        for y in range(4, top + 1):
            if broad and y + floor > storey.mass.storeys[-1].top:
                put(0, y, 0)
            else:
                face_with_stone(0, y, 0)
        tops = [frame.cell(0, top + 1, w) for w in range(1 - broad, 2)]
        mantel = {(u, 3, -1): scene.palette.timber.shelf("north", top=False) for u in (-1, 0, 1)}
        canvas.add_all(frame.blocks(mantel), Claim.ROOM)
    else:
        tops = [frame.cell(0, top + 1, 1)]
        for u, inward in (-1, "east"), (1, "west"):
            for y in 1, 2, 3:
                face_with_stone(u, y, 1)
            put(u, 1, 0)
            put(u, 2, 0, stone.stairs(inward))
        for y in range(2, int(storey.headroom[frame.column(0, 0)]) + 1):
            put(0, y, 0)
    put(0, 0, 0)
    put(0, 1, 0, block("campfire", facing="north"))
    put(0, 2, 0, stone.stairs("south", top=True) if chimney.outside else stone.cube)
    _cap(scene, tops, stone, surface)
    box = box_around([frame.cell(-1, 0, 0), frame.cell(1, top + 1, 1)])
    scene.components.append(ComponentRecord(name=name, kind="chimney", box=box))


def _jettied(chimney: Chimney) -> bool:
    return any(storey.footprint[chimney.frame.column(0, 1)] for storey in chimney.room.storey.mass.storeys)


def _cap(scene: Scene, tops: list[Cell], stone: Material, surface: Surface) -> None:
    """A smoking cowl would make a thin stack look like a torch, so that has a pot."""
    canvas = scene.canvas
    smokes = len(tops) > 1 and scene.dice.stream("chimney cap").random() < 0.7
    for cell in tops:
        canvas.put(cell, block("campfire") if smokes else stone.wall, 0 if smokes else surface)
    for cell in tops:
        for side in SIDES if smokes else ():
            canvas.add(beside(cell, side), scene.palette.timber.panel(side))
        if not smokes:
            canvas.add(beside(cell, "up"), block("flower_pot"))


def build_chimneys(scene: Scene) -> None:
    roofs = skyline(scene.plan)
    for chimney in scene.plan.chimneys:
        _build(scene, chimney, f"{chimney.room.storey.mass.name}/chimney", roofs)
