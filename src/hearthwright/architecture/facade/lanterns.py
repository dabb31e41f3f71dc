"""Lanterns that hang from the roof's edge."""

from hearthwright.architecture.facade.wall import Wall
from hearthwright.architecture.palette import Surface
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.state import block

_LANTERN = block("lantern", hanging=True)


def hang_gable_lantern(wall: Wall) -> None:
    """From the tip of the verge."""
    shell, canvas = wall.storey.mass.roof.shell, wall.scene.canvas
    if shell is None or wall.under_eave or not wall.storey.is_top or wall.length % 2 == 0:
        return
    u, w = wall.length // 2, wall.storey.mass.roof.overhang
    column = wall.frame.column(u, w)
    if not (shell.mask[column] and shell.verge[column] and shell.ridge[column]):
        return
    y = int(shell.soffit[column]) - wall.storey.floor - 1
    holder = wall.frame.cell(u, y, w)
    clear = all(wall.outdoors(u, y - drop, w) for drop in (1, 2, 3))
    if clear and canvas.tags[holder] == Surface.TRIM and wall.add(u, y - 1, _LANTERN, w):
        canvas.put(holder, wall.scene.palette.trim.cube, Surface.TRIM)


def hang_eave_lanterns(wall: Wall) -> None:
    """At the two corners of the roof that face the way the entrance does."""
    roof, canvas = wall.storey.mass.roof, wall.scene.canvas
    in_front = wall.frame.out == wall.scene.plan.entrance.facing and wall.storey.mass.shape == "rectangle"
    if roof.shell is None or not wall.storey.is_top or not in_front:
        return
    for u in -roof.overhang, wall.last + roof.overhang:
        w = roof.overhang
        holders = (y for y in (wall.height - 1, wall.height) if wall.tag(u, y, w) == Surface.TRIM)
        y = next(holders, None)
        if y is None or not all(wall.outdoors(u, y - drop, w) for drop in (1, 2, 3)):
            continue
        if sturdy(canvas[wall.frame.cell(u, y, w)], "down"):
            wall.add(u, y - 1, _LANTERN, w)
