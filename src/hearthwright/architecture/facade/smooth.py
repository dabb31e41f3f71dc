"""Plastered and glazed walls, which take their depth from shades and cornices."""

from __future__ import annotations

from hearthwright.architecture.facade.manner import Manner
from hearthwright.architecture.facade.members import (
    corbels,
    flush_posts,
    footing,
    post_lines,
    stone_course,
)
from hearthwright.architecture.facade.wall import Wall


def plaster_frame(wall: Wall, manner: Manner) -> None:
    stone_course(wall, manner)


def plaster_trim(wall: Wall, manner: Manner) -> None:
    palette = wall.scene.palette
    footing(wall, post_lines(wall)[:: max(1, len(post_lines(wall)) - 1)])
    if wall.jetty:
        corbels(wall, palette.wall, post_lines(wall))
    elif wall.under_eave or (wall.storey.is_top and wall.storey.mass.roof.shell is None):
        y = wall.height - (not wall.outdoors(wall.length // 2, wall.height))
        for u in range(0, wall.length, 2):  # rafter tails
            wall.mount(
                u,
                y,
                palette.timber.fence
                if wall.storey.mass.roof.shell is None
                else palette.wall.stairs("north", top=True),
            )
    elif wall.storey is wall.storey.mass.ground_storey and not wall.storey.is_top:
        for u in range(wall.length):
            wall.mount(u, wall.height, palette.wall.slab(top=True))


def glass_frame(wall: Wall, manner: Manner) -> None:
    """Every other post is left out, so that the glass runs on."""
    flush_posts(wall, wall.mullions, wall.height - 1)


def glass_trim(wall: Wall, manner: Manner) -> None:
    """Each floor slab runs on past the glass as a shade."""
    palette = wall.scene.palette
    if wall.jetty or (wall.storey.is_top and wall.storey.mass.roof.shell):
        return
    for u in range(-1, wall.length):
        if wall.solid(max(u, 0), wall.height):
            wall.add(u, wall.height, (palette.trim if wall.storey.is_top else palette.wall).slab(top=True))
