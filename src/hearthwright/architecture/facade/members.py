"""Parts that several wall styles share: posts, beams, footings, corbels and arches."""

from __future__ import annotations

from hearthwright.architecture.facade.manner import Manner
from hearthwright.architecture.facade.wall import Wall
from hearthwright.architecture.palette import Material, Surface
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.canvas import Claim


def on_ground(wall: Wall) -> bool:
    mass = wall.storey.mass
    return mass.base == "plinth" and wall.storey.level <= mass.ground_storey.level


def post_lines(wall: Wall) -> tuple[int, ...]:
    """Where posts stand in the wall's own plane. The short runs of a round tower have none."""
    return (0, *wall.posts, wall.last) if wall.length >= 5 else ()


def lay_beam(wall: Wall, y: int) -> None:
    for u in range(wall.length):
        wall.inlay(u, y, wall.scene.palette.post("x"))


def floor_beam(wall: Wall) -> None:
    """The beam that an upper or stilted floor rests on."""
    if on_ground(wall):
        return
    canvas, palette = wall.scene.canvas, wall.scene.palette
    for u in range(wall.length):
        cell = wall.frame.cell(u, 0, 0)
        if (
            wall.solid(u, 0)
            and canvas.tags[cell] != Surface.FRAME
            and not wall.storey.interior[cell[0], cell[2]]
        ):
            canvas.put(
                cell, wall.frame.state(palette.post("y" if u in post_lines(wall) else "x")), Surface.FRAME
            )


def flush_posts(wall: Wall, lines: tuple[int, ...], top: int) -> None:
    for u in lines:
        for y in range(1, top + 1):
            wall.inlay(u, y, wall.scene.palette.post())


def stone_course(wall: Wall, manner: Manner) -> None:
    if manner.stone_course and on_ground(wall):
        for u in range(wall.length):
            wall.inlay(u, 1, wall.scene.palette.base.cube, Surface.BASE)


def footing(wall: Wall, feet: tuple[int, ...]) -> None:
    """Stone feet at the posts, and steps that lean on the plinth between them."""
    if not on_ground(wall):
        return
    stone = wall.scene.palette.base
    for u in range(wall.length):
        ground = wall.ground(u)
        if (
            not -4 <= ground < 1
            or wall.scene.plan.taken[wall.frame.column(u, 1)]
            or wall.tag(u, ground, 1) != Surface.TERRAIN
        ):
            continue
        if u in feet:
            blocks = {(u, y, 1): stone.cube for y in range(ground + 1, 1)} | {
                (u, 1, 1): stone.stairs("north")
            }
            if wall.solid(u, 1):
                wall.add_all(blocks, surface=Surface.BASE)
        elif ground < 0 and not feet:
            wall.mount(u, ground + 1, stone.stairs("north"), Surface.BASE)


def corbels(wall: Wall, material: Material, lines: tuple[int, ...]) -> None:
    """Brackets under a jetty or an eave, with boards between them under a jetty."""
    y = wall.height - 1
    if y < 2 or not (wall.jetty or wall.under_eave):
        return
    if wall.under_eave and wall.outdoors(lines[0] if lines else 0, wall.height):
        y += 1
    for u in range(wall.length):
        if u in lines:
            wall.mount(u, y, material.stairs("north", top=True))
        elif wall.jetty and wall.height > 4:
            wall.mount(u, y, wall.scene.palette.timber.shelf("south"))


def proud_frame(wall: Wall, post: BlockState, beam: BlockState, surface: Surface) -> None:
    palette, mass = wall.scene.palette, wall.storey.mass
    if mass.shape != "rectangle":
        return
    bottom = 0 if on_ground(wall) or wall.storey.level == 0 else 1
    for u in -1, *wall.posts:
        beside_wall = wall.solid(max(u, 0), min(1, wall.height))
        top = wall.height - bool(wall.jetty)
        free = [y for y in range(top, bottom - 1, -1) if wall.outdoors(u, y)]
        if not beside_wall or any(
            wall.scene.canvas.claimed(wall.frame.cell(u, y, 1), Claim.ROUTE | Claim.RESERVED) for y in free
        ):
            continue
        if u < 0 and not ((wall.outdoors(0, top - 1) and wall.outdoors(-1, top - 1, 0)) or wall.height < 3):
            continue  # an inside corner
        for y in free:
            footed = on_ground(wall) and y <= 1 and surface == Surface.FRAME and y < top
            wall.add(u, y, palette.base.cube if footed else post, surface=Surface.BASE if footed else surface)
        if bottom in free and wall.outdoors(u, bottom - 1):
            _carry_down(wall, u, bottom - 1, post, surface)
    for u in range(wall.length):
        if wall.height > 2 and not wall.jetty:
            wall.mount(u, wall.height, beam, surface)


def _carry_down(wall: Wall, u: int, y: int, post: BlockState, surface: Surface) -> None:
    """A proud post goes down to the ground on a stone pier, or ends on a corbel."""
    palette = wall.scene.palette
    if on_ground(wall):
        pier = {
            (u, level, 1): palette.base.cube
            for level in range(y, wall.ground(u), -1)
            if wall.outdoors(u, level)
        }
        wall.add_all(pier, surface=Surface.BASE)
        return
    if y == 0 and wall.add(u, 0, post, surface=surface):
        y -= 1
    if u >= 0:
        wall.mount(u, y, palette.frame.stairs("north", top=True))


def arches(wall: Wall, material: Material, surface: int) -> None:
    y = wall.height - 1
    for first, last in wall.bays(proud=True) if y >= 3 else ():
        piers = wall.solid(first - 1, y, 1) and wall.solid(last + 1, y, 1)
        if piers and last - first >= 2 and wall.solid(first, y) and wall.solid(last, y):
            corners = {
                (first, y, 1): material.stairs("west", top=True),
                (last, y, 1): material.stairs("east", top=True),
            }
            wall.add_all(corners, surface=surface)
