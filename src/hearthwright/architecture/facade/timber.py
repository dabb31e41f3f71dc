"""Half-timbered, post-and-beam and log walls."""

from __future__ import annotations

from hearthwright.architecture.facade.manner import Manner
from hearthwright.architecture.facade.members import (
    arches,
    corbels,
    floor_beam,
    flush_posts,
    footing,
    lay_beam,
    on_ground,
    post_lines,
    proud_frame,
    stone_course,
)
from hearthwright.architecture.facade.wall import Wall
from hearthwright.architecture.palette import Surface


def _beam_ends(wall: Wall, lines: tuple[int, ...]) -> None:
    """Joists show their ends where an upper floor rests on the wall."""
    palette = wall.scene.palette
    if not on_ground(wall) and wall.storey.level:
        below = wall.storey.mass.storeys[wall.storey.level - 1]
        if below.rect.edge(wall.frame.out) == wall.storey.rect.edge(wall.frame.out) and wall.height > 2:
            for u in lines:
                wall.mount(u, 0, palette.frame.stairs("north", top=True), Surface.FRAME)


def _curve_posts(wall: Wall) -> tuple[int, ...]:
    """On a rounded wall, the flanks of a short face and the middle of each diagonal."""
    if wall.length >= 3:
        return 0, wall.last
    rect = wall.storey.rect
    x, z = wall.frame.column(0, 0)
    least = 4 if wall.storey.mass.shape == "round" else 12  # a short chamfer would be all posts
    return (0,) * (
        wall.length == 1 and abs(2 * x - rect.x0 - rect.x1) == abs(2 * z - rect.z0 - rect.z1) > least
    )


def half_timber_frame(wall: Wall, manner: Manner) -> None:
    floor_beam(wall)
    flush_posts(wall, post_lines(wall) or _curve_posts(wall), wall.height)
    stone_course(wall, manner)
    if wall.height > 2:
        lay_beam(wall, wall.height)


def half_timber_trim(wall: Wall, manner: Manner) -> None:
    palette, lines = wall.scene.palette, post_lines(wall)
    footing(wall, lines)
    _beam_ends(wall, lines)
    corbels(wall, palette.frame, lines)
    for first, last in wall.bays() if lines and wall.height > 3 else ():
        if all(wall.plain(u, y) and wall.outdoors(u, y) for u in range(first, last + 1) for y in (2, 3)):
            # A blind panel gets a rail, so that no bare field is larger than a window.
            for u in range(first, last + 1):
                wall.inlay(u, 2, palette.post("x"))


def framed_frame(wall: Wall, manner: Manner) -> None:
    palette = wall.scene.palette
    if wall.storey.mass.shape != "rectangle":
        half_timber_frame(wall, manner)
        return
    if wall.storey.level == 0 or wall.storey.mass.storeys[wall.storey.level - 1].walls != "framed":
        floor_beam(wall)
    proud_frame(wall, palette.post(), palette.post("x"), Surface.FRAME)


def framed_trim(wall: Wall, manner: Manner) -> None:
    palette = wall.scene.palette
    arches(wall, palette.frame, 0)
    footing(wall, ())
    for u in wall.posts:
        if wall.tag(u, wall.height, 1) == Surface.FRAME and not wall.storey.is_top:
            wall.add(u, wall.height, palette.timber.part("button", face="wall", facing="south"), w=2)
        elif wall.under_eave and wall.tag(u, wall.height - 1, 1) == Surface.FRAME and wall.height > 3:
            wall.add(u, wall.height - 1, palette.timber.fence, w=2)


def log_frame(wall: Wall, manner: Manner) -> None:
    timber, logs = wall.scene.palette.timber, wall.scene.palette.logs
    for y in range(int(on_ground(wall)), wall.height + 1):
        crossing = (y + wall.storey.floor) % 2 == (wall.frame.out in ("north", "south"))
        for u in range(wall.length) if crossing else range(1, wall.last):
            wall.inlay(u, y, logs.log("x", stripped=True) if y else timber.log("x"), Surface.WALL)
        for u in (-1, wall.length) if crossing and wall.storey.mass.shape == "rectangle" else ():
            wall.add(u, y, timber.log("x"), w=0)


def log_trim(wall: Wall, manner: Manner) -> None:
    footing(wall, wall.posts)
    corbels(wall, wall.scene.palette.timber, wall.posts)
