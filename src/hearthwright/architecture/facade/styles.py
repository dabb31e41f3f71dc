"""The structure that each wall style shows: posts, beams, piers, courses and brackets.

`frame` runs before the windows are cut and `trim` after, so that trim can give way to them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from hearthwright.architecture.building.shell import wall_material
from hearthwright.architecture.facade.manner import Manner
from hearthwright.architecture.facade.wall import Wall
from hearthwright.architecture.palette import Material, Surface
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.canvas import Claim

Pass = Callable[[Wall, Manner], None]


def _on_ground(wall: Wall) -> bool:
    mass = wall.storey.mass
    return mass.base == "plinth" and wall.storey.level <= mass.ground_storey.level


def _lines(wall: Wall) -> tuple[int, ...]:
    """Where posts stand in the wall's own plane. The short runs of a round tower have none."""
    if wall.storey.mass.shape == "round" or wall.length < 5:
        return ()
    return 0, *wall.posts, wall.last


def _beam(wall: Wall, y: int) -> None:
    for u in range(wall.length):
        wall.inlay(u, y, wall.scene.palette.post("x"))


def _floor_beam(wall: Wall) -> None:
    """The beam that an upper or stilted floor rests on."""
    if _on_ground(wall):
        return
    canvas, palette = wall.scene.canvas, wall.scene.palette
    for u in range(wall.length):
        cell = wall.frame.cell(u, 0, 0)
        if (
            wall.solid(u, 0)
            and canvas.tags[cell] != Surface.FRAME
            and not wall.storey.interior[cell[0], cell[2]]
        ):
            canvas.put(cell, wall.frame.state(palette.post("y" if u in _lines(wall) else "x")), Surface.FRAME)


def _flush_posts(wall: Wall, lines: tuple[int, ...], top: int) -> None:
    for u in lines:
        for y in range(1, top + 1):
            wall.inlay(u, y, wall.scene.palette.post())


def _stone_course(wall: Wall, manner: Manner) -> None:
    if manner.stone_course and _on_ground(wall):
        for u in range(wall.length):
            wall.inlay(u, 1, wall.scene.palette.base.cube, Surface.BASE)


def _footing(wall: Wall, feet: tuple[int, ...]) -> None:
    """Stone feet at the posts, and steps that lean on the plinth between them."""
    if not _on_ground(wall):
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


def _corbels(wall: Wall, material: Material, lines: tuple[int, ...]) -> None:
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


def _beam_ends(wall: Wall, lines: tuple[int, ...]) -> None:
    """Joists show their ends where an upper floor rests on the wall."""
    palette = wall.scene.palette
    if not _on_ground(wall):
        below = wall.storey.mass.storeys[wall.storey.level - 1] if wall.storey.level else wall.storey
        if below.rect.edge(wall.frame.out) == wall.storey.rect.edge(wall.frame.out) and wall.height > 2:
            for u in lines:
                if wall.mount(u, 0, palette.post("z"), Surface.FRAME):
                    wall.mount(u, -1, palette.timber.shelf("south"))


def _half_timber_frame(wall: Wall, manner: Manner) -> None:
    _floor_beam(wall)
    _flush_posts(wall, _lines(wall), wall.height)
    _stone_course(wall, manner)
    if wall.height > 2:
        _beam(wall, wall.height)


def _half_timber_trim(wall: Wall, manner: Manner) -> None:
    palette, lines = wall.scene.palette, _lines(wall)
    _footing(wall, lines)
    _beam_ends(wall, lines)
    _corbels(wall, palette.frame, lines)
    for first, last in wall.bays() if lines and wall.height > 3 else ():
        if all(wall.plain(u, y) and wall.outdoors(u, y) for u in range(first, last + 1) for y in (2, 3)):
            # A blind panel gets a rail, so that no bare field is larger than a window.
            for u in range(first, last + 1):
                wall.inlay(u, 2, palette.post("x"))


def _proud_frame(wall: Wall, post: BlockState, beam: BlockState, surface: Surface) -> None:
    palette, mass = wall.scene.palette, wall.storey.mass
    if mass.shape != "rectangle":
        return
    bottom = 0 if _on_ground(wall) or wall.storey.level == 0 else 1
    for u in -1, *wall.posts:
        beside_wall = wall.solid(max(u, 0), min(1, wall.height))
        top = wall.height - bool(wall.jetty)
        free = [y for y in range(top, bottom - 1, -1) if wall.outdoors(u, y)]
        if not beside_wall or any(
            wall.scene.canvas.claimed(wall.frame.cell(u, y, 1), Claim.ROUTE | Claim.RESERVED) for y in free
        ):
            continue
        if u < 0 and not (wall.outdoors(0, top - 1) and wall.outdoors(-1, top - 1, 0) or wall.height < 3):
            continue  # an inside corner
        for y in free:
            footed = _on_ground(wall) and y <= 1 and surface == Surface.FRAME and y < top
            wall.add(u, y, palette.base.cube if footed else post, surface=Surface.BASE if footed else surface)
        if bottom in free and wall.outdoors(u, bottom - 1):
            _carry_down(wall, u, bottom - 1, post, surface)
    for u in range(wall.length):
        if wall.height > 2 and not wall.jetty:
            wall.mount(u, wall.height, beam, surface)


def _carry_down(wall: Wall, u: int, y: int, post: BlockState, surface: Surface) -> None:
    """A proud post goes down to the ground on a stone pier, or ends on a corbel."""
    palette = wall.scene.palette
    if _on_ground(wall):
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


def _arches(wall: Wall, material: Material, surface: int) -> None:
    y = wall.height - 1
    for first, last in wall.bays(proud=True) if y >= 3 else ():
        piers = wall.solid(first - 1, y, 1) and wall.solid(last + 1, y, 1)
        if piers and last - first >= 2 and wall.solid(first, y) and wall.solid(last, y):
            corners = {
                (first, y, 1): material.stairs("west", top=True),
                (last, y, 1): material.stairs("east", top=True),
            }
            wall.add_all(corners, surface=surface)


def _framed_frame(wall: Wall, manner: Manner) -> None:
    palette = wall.scene.palette
    if wall.storey.mass.shape != "rectangle":
        _half_timber_frame(wall, manner)
        return
    if wall.storey.level == 0 or wall.storey.mass.storeys[wall.storey.level - 1].walls != "framed":
        _floor_beam(wall)
    _proud_frame(wall, palette.post(), palette.post("x"), Surface.FRAME)


def _framed_trim(wall: Wall, manner: Manner) -> None:
    palette = wall.scene.palette
    _arches(wall, palette.frame, 0)
    _footing(wall, ())
    for u in wall.posts:
        if wall.tag(u, wall.height, 1) == Surface.FRAME and not wall.storey.is_top:
            wall.add(u, wall.height, palette.timber.part("button", face="wall", facing="south"), w=2)
        elif wall.under_eave and wall.tag(u, wall.height - 1, 1) == Surface.FRAME and wall.height > 3:
            wall.add(u, wall.height - 1, palette.timber.fence, w=2)


def _arcade_frame(wall: Wall, manner: Manner) -> None:
    stone, surface = wall_material(wall.scene.palette, wall.storey)
    _proud_frame(wall, stone.cube, stone.cube, surface)


def _arcade_trim(wall: Wall, manner: Manner) -> None:
    _arches(wall, *wall_material(wall.scene.palette, wall.storey))
    _footing(wall, ())


def _masonry_frame(wall: Wall, manner: Manner) -> None:
    storey = wall.storey
    if manner.timber_corners and storey.kind != "cellar" and storey.mass.shape == "rectangle":
        _flush_posts(wall, (0, wall.last), wall.height)
        if wall_material(wall.scene.palette, storey)[1] == Surface.WALL:
            _stone_course(wall, manner)
            if wall.height > 2:
                _beam(wall, wall.height)


def _string_course(wall: Wall, material: Material, surface: int) -> None:
    for u in range(wall.length):
        wall.mount(u, wall.height, material.stairs("north", top=True), surface)


def _masonry_trim(wall: Wall, manner: Manner) -> None:
    palette, storey = wall.scene.palette, wall.storey
    stone, lines = palette.base, _lines(wall)
    for u in lines if _on_ground(wall) else ():
        ground = wall.ground(u)
        top = 2 if wall.height > 4 and wall.plain(u, 2) else 1
        buttress = {(u, y, 1): stone.cube for y in range(ground + 1, top)} | {
            (u, top, 1): stone.stairs("north")
        }
        if ground < top and wall.solid(u, top) and not wall.scene.plan.taken[wall.frame.column(u, 1)]:
            wall.add_all(buttress, surface=Surface.BASE)
    _corbels(wall, palette.frame, lines)
    above = None if storey.is_top else storey.mass.storeys[storey.level + 1]
    if above and not wall.jetty and above.walls in ("masonry", "plaster") and above.kind != "loft":
        _string_course(wall, stone, Surface.BASE)


def _plaster_frame(wall: Wall, manner: Manner) -> None:
    _stone_course(wall, manner)


def _plaster_trim(wall: Wall, manner: Manner) -> None:
    palette = wall.scene.palette
    _footing(wall, _lines(wall)[:: max(1, len(_lines(wall)) - 1)])
    if wall.jetty:
        _corbels(wall, palette.wall, _lines(wall))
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
    elif not wall.storey.is_top:
        for u in range(wall.length):
            wall.mount(u, wall.height, palette.wall.slab(top=True))


def _log_frame(wall: Wall, manner: Manner) -> None:
    timber = wall.scene.palette.timber
    for y in range(int(_on_ground(wall)), wall.height + 1):
        crossing = (y + wall.storey.floor) % 2 == (wall.frame.out in ("north", "south"))
        for u in range(wall.length) if crossing else range(1, wall.last):
            wall.inlay(u, y, timber.log("x", stripped=y % 2 == 0 and manner.tall_windows), Surface.WALL)
        for u in (-1, wall.length) if crossing and wall.storey.mass.shape == "rectangle" else ():
            wall.add(u, y, timber.log("x"), w=0)


def _log_trim(wall: Wall, manner: Manner) -> None:
    _footing(wall, wall.posts)
    _corbels(wall, wall.scene.palette.timber, wall.posts)


def _glass_frame(wall: Wall, manner: Manner) -> None:
    _flush_posts(wall, wall.posts, wall.height - 1)


def _glass_trim(wall: Wall, manner: Manner) -> None:
    """Each floor slab runs on past the glass as a shade."""
    palette = wall.scene.palette
    if wall.jetty or (wall.storey.is_top and wall.storey.mass.roof.shell):
        return
    for u in range(-1, wall.length):
        if wall.solid(max(u, 0), wall.height):
            wall.add(u, wall.height, palette.trim.cube if wall.storey.is_top else palette.wall.slab(top=True))


@dataclass(frozen=True)
class Style:
    frame: Pass
    trim: Pass
    proud: bool = False
    """Its posts stand in front of the wall."""
    timbered: bool = False
    """Its gables are framed."""


STYLES = {
    "half_timber": Style(_half_timber_frame, _half_timber_trim, timbered=True),
    "framed": Style(_framed_frame, _framed_trim, proud=True, timbered=True),
    "masonry": Style(_masonry_frame, _masonry_trim),
    "arcade": Style(_arcade_frame, _arcade_trim, proud=True),
    "plaster": Style(_plaster_frame, _plaster_trim),
    "log": Style(_log_frame, _log_trim, timbered=True),
    "glass": Style(_glass_frame, _glass_trim),
}
