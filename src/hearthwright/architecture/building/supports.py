"""What holds up a floor that has air beneath it: stilts, posts, braces and corbels."""

from __future__ import annotations

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Storey
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, Column, ahead, beside
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, columns_of, grown, shrunk
from hearthwright.geometry.rect import column_at
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import ComponentRecord


def _post_columns(storey: Storey, under: Mask, inner_rows: bool) -> list[Column]:
    """Corners and bay lines round the edge of a floor, and with `inner_rows` their crossings."""
    rect, mass = storey.rect, storey.mass
    if mass.shape != "rectangle":
        rim = columns_of(under & ~shrunk(storey.footprint, corners=False))
        chosen: list[Column] = []
        gap = 4 if rect.width > 9 else 3
        for x, z in sorted(rim, key=lambda c: -abs(c[0] - rect.center[0]) - abs(c[1] - rect.center[1])):
            if all(abs(x - a) + abs(z - b) >= gap for a, b in chosen):
                chosen.append((x, z))
        return chosen
    columns = []
    for side in SIDES:
        low, high = rect.along(side)
        between = [] if storey.walls == "glass" and not inner_rows else mass.posts[side]
        lines = [low, *(at for at in between if low + 1 < at < high - 1), high]
        columns += [column_at(side, at, rect.edge(side)) for at in lines]
    if inner_rows:
        columns += [(x, z) for x in mass.posts["south"] for z in mass.posts["east"]]
    return [column for column in dict.fromkeys(columns) if under[column]]


def _drop_post(scene: Scene, top: Cell) -> bool:
    """Runs a post down to whatever is solid. Gives up where it would stand in someone's way."""
    canvas, palette = scene.canvas, scene.palette
    x, y, z = top
    cells = []
    while y > 0 and (canvas.empty((x, y, z)) or canvas[x, y, z].name == "water"):
        cells.append((x, y, z))
        y -= 1
    landing = int(canvas.tags[x, y, z])
    if (
        not cells
        or landing in (Surface.ROOF, Surface.TRIM)
        or any(canvas.claimed(c, Claim.ROUTE | Claim.ROOM) for c in cells)
    ):
        return False
    dry = not scene.land.water[x, z]
    for cell in cells:
        canvas.put(cell, palette.post(), Surface.FRAME)
    if dry and len(cells) >= 3 and landing == Surface.TERRAIN:
        canvas.put(cells[-1], palette.base.cube, Surface.BASE)
    return landing == Surface.TERRAIN


def _brace(scene: Scene, top: Cell, rim: Mask) -> None:
    """Knee braces from a post's head, along the beams that it carries."""
    canvas, column = scene.canvas, (top[0], top[2])
    if canvas.tags[top] != Surface.FRAME or canvas.tags[beside(top, "down")] != Surface.FRAME:
        return
    for side in SIDES:
        knee = scene.palette.frame.stairs(OPPOSITE[side], top=True)
        braced = rim[ahead(column, side)] and canvas.add(beside(top, side), knee)
        if braced and rim[ahead(column, side, 2)] and canvas.tags[beside(top, side, 3)] != Surface.FRAME:
            canvas.add(beside(top, side, 2), scene.palette.timber.shelf(side))


def _prop_up(scene: Scene, storey: Storey, under: Mask, kind: str) -> None:
    tops = [(x, storey.floor - 1, z) for x, z in _post_columns(storey, under, kind == "stilts")]
    grounded = [top for top in tops if _drop_post(scene, top)]
    rim = storey.footprint & ~shrunk(storey.footprint)
    for top in tops if storey.walls != "glass" else ():
        _brace(scene, top, rim)
    if grounded:
        name = f"{storey.name}/{kind}"
        scene.components.append(
            ComponentRecord(name=name, kind=kind, box=box_around(grounded), posts=tuple(grounded))
        )


def build_supports(scene: Scene) -> None:
    """Overhangs of one block need only the corbels that the facade gives them."""
    for mass in scene.plan.masses:
        carried = mass.storeys[0].footprint
        if mass.base == "stilts":
            _prop_up(scene, mass.storeys[0], carried, "stilts")
        for storey in mass.storeys[1:]:
            below = mass.storeys[storey.level - 1].footprint
            if (beyond := storey.footprint & ~grown(below)).any():
                _prop_up(scene, storey, beyond, "overhang")
