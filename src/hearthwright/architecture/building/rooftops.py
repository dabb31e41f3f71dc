"""Parapets, battlements, roof terraces and cupolas."""

from __future__ import annotations

from hearthwright.architecture.building.decks import dress_deck
from hearthwright.architecture.building.roofs import crown
from hearthwright.architecture.building.shell import wall_material
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Mass, Terrace
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, Column, ahead
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import columns_of, flood, grown, mask_of
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import ComponentRecord

_POTS = ("potted_azalea_bush", "potted_red_tulip", "potted_fern", "potted_flowering_azalea_bush")


def _rim(scene: Scene, terrace: Terrace) -> list[Column]:
    storey = terrace.below
    near = grown(mask_of(scene.plan.area, terrace.columns))
    return columns_of(storey.footprint & ~storey.interior & near)


def _is_pier(terrace: Terrace, column: Column) -> bool:
    """Rendered parapets rise only at their corners, or they would read as battlements."""
    rect, posts = terrace.below.rect, terrace.below.mass.posts
    if terrace.below.mass.shape != "rectangle":
        return sum(column) % 3 == 0
    on_x, on_z = column[0] in (rect.x0, rect.x1), column[1] in (rect.z0, rect.z1)
    on_post = (on_z and column[0] in posts["south"]) or (on_x and column[1] in posts["east"])
    return (on_x and on_z) or (on_post and terrace.below.walls != "plaster")


def _battlements(scene: Scene, terrace: Terrace) -> None:
    """Merlons stand out on corbels, a block beyond the wall."""
    canvas, storey = scene.canvas, terrace.below
    stone, surface = wall_material(scene.palette, storey)
    y, (middle_x, middle_z) = storey.top, storey.rect.center
    dressed = scene.palette.trim if scene.palette.trim.shapes.wall else stone
    corners = storey.mass.shape == "rectangle"
    for x, z in columns_of(grown(storey.footprint, corners=corners) & ~storey.footprint):
        if not canvas.add_all({(x, y, z): stone.cube, (x, y + 1, z): stone.cube}, tag=surface):
            continue
        inward = next((side for side in SIDES if storey.footprint[ahead((x, z), side)]), None)
        if (x - middle_x + z - middle_z + storey.rect.width // 2 + storey.rect.depth // 2) % 2 == 0:
            canvas.add((x, y + 2, z), stone.cube, tag=surface)
            canvas.add((x, y + 3, z), dressed.slab())
        if inward:
            canvas.add((x, y - 1, z), dressed.stairs(inward, top=True))


def _parapet(scene: Scene, terrace: Terrace) -> None:
    canvas, palette, y = scene.canvas, scene.palette, terrace.below.top + 1
    material, surface = wall_material(palette, terrace.below)
    walls = terrace.below.walls
    timbered = walls in ("framed", "half_timber", "log")
    rails = {"glass": block("glass_pane"), "plaster": palette.joinery.fence}
    rail = palette.timber.fence if timbered else rails.get(walls, material.wall)
    for x, z in _rim(scene, terrace):
        pier = _is_pier(terrace, (x, z)) and walls != "glass"
        if terrace.kind == "flat":
            coping = palette.wall if walls == "glass" else palette.trim
            canvas.add(
                (x, y, z), material.cube if pier else coping.slab(), tag=surface if pier else Surface.TRIM
            )
        elif not pier:
            canvas.add((x, y, z), rail)
        elif canvas.add((x, y, z), palette.post() if timbered else material.cube, tag=Surface.FRAME):
            cap = (palette.frame if timbered else palette.trim).slab()
            canvas.add((x, y + 1, z), block(_POTS[0]) if walls == "plaster" else cap)


def _furnish(scene: Scene, terrace: Terrace) -> None:
    """Lanterns, pots and seats along the edge, leaving the floor in one piece."""
    canvas, palette, y = scene.canvas, scene.palette, terrace.below.top + 1
    rng = scene.dice.stream(f"{terrace.below.name}/terrace")
    floor = flood(
        {c for c in terrace.columns if canvas.empty((c[0], y, c[1]))} | terrace.keep, min(terrace.keep)
    )
    edges = {column: [side for side in SIDES if ahead(column, side) not in floor] for column in sorted(floor)}
    used: list[Column] = []
    lit: list[Column] = []
    for column in sorted(edges, key=lambda c: (-len(edges[c]), rng.random())):
        left = floor - {column}
        far = min((abs(column[0] - x) + abs(column[1] - z) for x, z in used), default=9)
        if (
            not edges[column]
            or far < 3
            or column in terrace.keep
            or len(flood(left, min(terrace.keep))) < len(left)
        ):
            continue
        stack: tuple[BlockState, ...]
        if all(abs(column[0] - x) + abs(column[1] - z) >= 8 for x, z in lit):
            stack = block("barrel", facing="up"), block("lantern")
            lit.append(column)
        elif terrace.kind == "battlement":
            stack = (block(rng.choice(("barrel", "cauldron"))),)
        elif len(edges[column]) == 1 and rng.random() < 0.5:
            stack = (palette.timber.stairs(edges[column][0]),)
        else:
            stack = rng.choice(
                (
                    (block("composter", level=8), block("flowering_azalea_leaves", persistent=True)),
                    (block(rng.choice(_POTS)),),
                )
            )
        if canvas.add_all({(column[0], y + rise, column[1]): state for rise, state in enumerate(stack)}):
            floor, used = left, [*used, column]
    canvas.claim([(x, y + rise, z) for x, z in floor for rise in (0, 1)], Claim.ROUTE)
    cells: list[Cell] = [(x, y, z) for x, z in terrace.columns]
    hatches = {
        step.column
        for stair in scene.plan.staircases
        if stair.storey is terrace.below
        for step in stair.flight.steps
    }
    access = tuple((x, y, z) for x, z in sorted(terrace.keep - hatches))
    name = f"{terrace.below.name}/terrace"
    scene.components.append(
        ComponentRecord(name=name, kind="roof_terrace", box=box_around(cells), access=access)
    )


def _pave(scene: Scene, terrace: Terrace) -> None:
    walked = terrace.kind == "terrace"
    paving, surface = (scene.palette.floor, Surface.FLOOR) if walked else (scene.palette.base, Surface.BASE)
    for x, z in terrace.columns:
        cell = x, terrace.below.top, z
        if not scene.canvas.claimed(cell, Claim.ROOM):
            scene.canvas.put(cell, paving.cube, surface)


def _cupola(scene: Scene, mass: Mass) -> None:
    canvas, palette, shell = scene.canvas, scene.palette, mass.roof.shell
    assert shell is not None and mass.roof.cupola is not None
    x, z = mass.roof.cupola
    y = int(shell.cap_y[x, z])
    canvas.put((x, y, z), palette.trim.cube, Surface.TRIM)
    canvas.fill((x, slice(y + 1, y + 3), z), AIR)
    for side in SIDES:
        frame = Frame((x, y, z), side)
        for u in -1, 0:
            for level in range(min(0, int(shell.cap_y[frame.column(u, 1)]) - y), 1):
                canvas.put(frame.cell(u, level, 1), palette.post() if u else palette.trim.cube, Surface.FRAME)
            canvas.put(frame.cell(u, 3, 1), palette.roof.cube, Surface.ROOF)
            canvas.put(frame.cell(u, 4, 1), palette.roof.stairs(OPPOSITE[side]), Surface.ROOF)
        for level in 1, 2:
            canvas.put(frame.cell(-1, level, 1), palette.post(), Surface.FRAME)
            canvas.put(frame.cell(0, level, 1), AIR)
        for u in range(-2, 2):
            canvas.put(frame.cell(u, 3, 2), palette.trim.slab(), Surface.TRIM)
    canvas.fill((x, slice(y + 3, y + 6), z), palette.roof.cube, Surface.ROOF)
    ringing = scene.dice.stream(f"{mass.name}/cupola").random() < 0.5
    canvas.put(
        (x, y + 2, z), block("bell", attachment="ceiling") if ringing else block("lantern", hanging=True)
    )
    crown(scene, (x, y + 6, z))
    box = (x - 2, y, z - 2), (x + 2, y + 6, z + 2)
    scene.components.append(ComponentRecord(name=f"{mass.name}/cupola", kind="cupola", box=box))


def build_rooftops(scene: Scene) -> None:
    for terrace in scene.plan.terraces:
        if not terrace.columns or (terrace.below.mass.envelope != "none" and terrace.kind == "flat"):
            continue
        _pave(scene, terrace)
        (_battlements if terrace.kind == "battlement" else _parapet)(scene, terrace)
        dress_deck(scene, terrace)
        if terrace.keep:
            _furnish(scene, terrace)
    for mass in scene.plan.masses:
        if mass.roof.cupola:
            _cupola(scene, mass)
