"""Masonry walls and arcades."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.building.shell import wall_material
from hearthwright.architecture.facade.manner import Manner
from hearthwright.architecture.facade.members import (
    arches,
    corbels,
    flush_posts,
    footing,
    lay_beam,
    on_ground,
    post_lines,
    proud_frame,
    stone_course,
)
from hearthwright.architecture.facade.wall import Wall
from hearthwright.architecture.palette import Material, Surface
from hearthwright.blocks.state import block


def arcade_frame(wall: Wall, manner: Manner) -> None:
    stone, surface = wall_material(wall.scene.palette, wall.storey)
    proud_frame(wall, stone.cube, stone.cube, surface)


def arcade_trim(wall: Wall, manner: Manner) -> None:
    arches(wall, *wall_material(wall.scene.palette, wall.storey))
    footing(wall, ())


def _quoins(wall: Wall) -> None:
    """Long and short corner stones, which swap over from one face to the next."""
    stone, turn = wall.scene.palette.base.cube, wall.frame.out in ("north", "south")
    for y in range(1, wall.height + 1):
        long = (wall.storey.floor + y) % 2 == turn and wall.length > 9
        for u in (0, 1, wall.last - 1, wall.last) if long else (0, wall.last):
            wall.inlay(u, y, stone, Surface.BASE)


def masonry_frame(wall: Wall, manner: Manner) -> None:
    storey, mass = wall.storey, wall.storey.mass
    own_stone = wall_material(wall.scene.palette, storey)[1] == Surface.WALL
    if wall.lofty:
        for u, y in product(range(wall.length), (1, 2)) if on_ground(wall) else ():
            wall.inlay(u, y, wall.scene.palette.base.cube, Surface.BASE)
    elif _has_corner_posts(wall, manner):
        flush_posts(wall, (0, wall.last), wall.height)
        if own_stone:
            stone_course(wall, manner)
            if wall.height > 2 and (storey.is_top or mass.storeys[storey.level + 1].kind == "loft"):
                lay_beam(wall, wall.height)
    elif own_stone and mass.shape == "rectangle":
        if not wall.scene.palette.is_brick or on_ground(wall):  # higher up they would hide the brick
            _quoins(wall)
        stone_course(wall, manner)
        for u in range(wall.length) if wall.height > 2 and not wall.scene.palette.is_brick else ():
            wall.inlay(u, wall.height, wall.scene.palette.base.cube, Surface.BASE)


def _has_corner_posts(wall: Wall, manner: Manner) -> bool:
    """A cottage always has them. Brick takes quoins instead."""
    mass = wall.storey.mass
    if wall.storey.kind == "cellar" or mass.shape != "rectangle" or wall.lofty:
        return False
    cottage = max(mass.rect.width, mass.rect.depth) <= 9
    return (manner.timber_corners or cottage) and not wall.scene.palette.is_brick


def _string_course(wall: Wall, material: Material, surface: int) -> None:
    for u in range(wall.length):
        wall.mount(u, wall.height, material.stairs("north", top=True), surface)


def _buttress(wall: Wall, u: int, top: int) -> None:
    """From the ground up to a sloping head at `top`, which may lie on a higher storey."""
    base, ground = wall.scene.palette.base, wall.ground(u)
    stone, surface = wall_material(wall.scene.palette, wall.storey) if top > 2 else (base, Surface.BASE)
    shaft = {(u, y, 1): stone.cube if y > 2 else base.cube for y in range(ground + 1, top)}
    if ground < top and wall.solid(u, top) and not wall.scene.plan.taken[wall.frame.column(u, 1)]:
        wall.add_all(shaft | {(u, top, 1): stone.stairs("north")}, surface=surface)


def _pilasters(wall: Wall) -> None:
    """Upright strips between the bays of an upper storey, which carry on the piers below."""
    stone, surface = wall_material(wall.scene.palette, wall.storey)
    for u in post_lines(wall):
        rows = [y for y in range(wall.height + 1) if wall.solid(u, y) and wall.outdoors(u, y)]
        if len(rows) >= 3 and wall.add_all({(u, y, 1): stone.cube for y in rows}, surface=surface):
            wall.mount(u, rows[0] - 1, stone.stairs("north", top=True), surface)


def _hang_banners(wall: Wall) -> None:
    """In the blind bays, and on the blind faces of a round tower."""
    banner = block(f"{wall.scene.palette.accent}_wall_banner", facing="south")
    facets = [(0, wall.last)] * (wall.length >= 3 and wall.storey.mass.shape != "rectangle")
    for first, last in wall.bays() if wall.length >= 7 else facets:
        u = (first + last) // 2
        if (last - first) % 2 == 0 and all(wall.plain(u, y) and wall.outdoors(u, y) for y in (2, 3)):
            wall.mount(u, 3, banner)
            wall.mount(u, 4, wall.scene.palette.timber.shelf("south", top=False))


def masonry_trim(wall: Wall, manner: Manner) -> None:
    palette, storey, lines = wall.scene.palette, wall.storey, post_lines(wall)
    ground_storey = storey is storey.mass.ground_storey
    rounded = storey.mass.shape != "rectangle"
    if wall.lofty and ground_storey and on_ground(wall) and not rounded:
        # A tall wall is divided upright, or its storeys would read as stripes.
        stone_top = max(
            each.top for each in storey.mass.storeys if each.walls == "masonry" and each.rect == storey.rect
        )
        for index, u in enumerate(lines):
            corner = index in (0, len(lines) - 1)
            _buttress(wall, u, stone_top - storey.floor - (3 if corner else 6))
    if _has_corner_posts(wall, manner) and wall.length <= 9:
        footing(wall, ())  # buttresses would hide what little stone there is
    elif on_ground(wall):
        for u in lines:
            _buttress(wall, u, 2 if wall.height > 4 and wall.plain(u, 2) else 1)
    upper = storey.level - storey.mass.ground_storey.level
    if wall.lofty and (upper == 1 or (rounded and upper == 2)):
        _hang_banners(wall)
    if (
        upper > 0
        and storey.kind == "storey"
        and not (wall.lofty or rounded or _has_corner_posts(wall, manner))
        and wall.length >= 9
    ):
        _pilasters(wall)
    if not lines and on_ground(wall):
        footing(wall, ())
    corbels(wall, palette.frame, lines or (wall.length // 2,) * (wall.length > 2))
    above = None if storey.is_top else storey.mass.storeys[storey.level + 1]
    banded = ground_storey or (rounded and above is not None and above.is_top)
    if banded and above and not wall.jetty and above.walls in ("masonry", "plaster") and above.kind != "loft":
        _string_course(wall, palette.dressing, Surface.BASE)
