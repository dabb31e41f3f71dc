"""What stands in the middle of a flat roof, which would otherwise be the largest blank face of the house."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.plan import Terrace
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, Column, ahead
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import columns_of, mask_of, shrunk
from hearthwright.geometry.rect import Rect

Blocks = dict[Cell, BlockState]
_LEAST = 20
"""Columns of deck that need something on them."""
_SHRUBS = "flowering_azalea_leaves", "azalea_leaves"


def _clearing(free: set[Column], width: int, depth: int, toward: Column) -> Rect | None:
    """The free rectangle of this size, either way round, that is nearest to a column."""
    rects = [
        Rect(x, z, x + a - 1, z + b - 1) for a, b in ((width, depth), (depth, width)) for x, z in sorted(free)
    ]
    rects.sort(
        key=lambda rect: abs(rect.x0 + rect.x1 - 2 * toward[0]) + abs(rect.z0 + rect.z1 - 2 * toward[1])
    )
    return next((rect for rect in rects if free.issuperset(rect.columns())), None)


def _corners(rect: Rect) -> list[Column]:
    return list(product((rect.x0, rect.x1), (rect.z0, rect.z1)))


def _awning(scene: Scene, rect: Rect, y: int) -> Blocks:
    """Striped cloth on four poles."""
    palette = scene.palette
    stripes = palette.accent if palette.accent != "white" else "red", "white"
    blocks: Blocks = {}
    for x, z in rect.columns():
        blocks[x, y + 2, z] = palette.timber.shelf("south")
        blocks[x, y + 3, z] = block(
            f"{stripes[(x - rect.x0 if rect.width > rect.depth else z - rect.z0) % 2]}_carpet"
        )
    return blocks | {(x, y + up, z): palette.timber.fence for x, z in _corners(rect) for up in range(3)}


def _standard(scene: Scene, rect: Rect, y: int) -> Blocks:
    """A flag on a stepped foot."""
    palette, (x, z) = scene.palette, rect.center
    blocks = {(x, y, z): palette.trim.cube, (x, y + 1, z): palette.base.wall}
    for side in SIDES:
        step_x, step_z = ahead((x, z), side)
        blocks[step_x, y, step_z] = palette.trim.stairs(OPPOSITE[side])
    blocks |= {(a, y, b): block("lantern") for a, b in _corners(rect)[::3]}
    blocks |= {(x, y + up, z): palette.timber.fence for up in range(2, 8)}
    cloth = (1, 6), (1, 7), (2, 6), (2, 7), (3, 6), (4, 6)
    return blocks | {
        (x + u, y + up, z): block(f"{'white' if u == 2 else palette.accent}_wool") for u, up in cloth
    }


def _planter(scene: Scene, rect: Rect, y: int) -> Blocks:
    """Shrubs in a bed of moss."""
    rng = scene.dice.stream(f"roof planter/{rect.x0}/{rect.z0}")
    return {
        (x, y, z): block(rng.choice(_SHRUBS), persistent=True)
        if rng.random() < 0.55
        else block("moss_carpet")
        for x, z in rect.columns()
    }


def _panels(scene: Scene, rect: Rect, y: int) -> Blocks:
    return {(x, y, z): block("daylight_detector", inverted=True) for x, z in rect.columns()}


def _skylight(scene: Scene, rect: Rect, y: int) -> Blocks:
    """Glass let into the deck, in a thin frame. Raised, it would read as a ridge."""
    inner, frame = rect.grown(-1), scene.palette.timber.shelf("south", top=False)
    for x, z in inner.columns():
        scene.canvas.put((x, y - 1, z), block("light_blue_stained_glass"))
    return {(x, y, z): frame for x, z in rect.columns() if (x, z) not in inner}


def _board(scene: Scene, terrace: Terrace, columns: set[Column]) -> None:
    """Boards, within a walk of stone."""
    for x, z in columns:
        if not scene.canvas.claimed(cell := (x, terrace.below.top, z), Claim.ROOM):
            scene.canvas.put(cell, scene.palette.floor.cube)


def dress_deck(scene: Scene, terrace: Terrace) -> None:
    """A deck that is walked on keeps a way all round whatever stands on it."""
    plan, canvas, y = scene.plan, scene.canvas, terrace.below.top + 1
    held = [rect for rect, _, high in plan.held if high >= y]
    free = {
        (x, z)
        for x, z in terrace.columns - terrace.keep
        if not canvas.empty((x, y - 1, z))
        and all(canvas.free((x, y + up, z)) for up in range(4))
        and not any((x, z) in rect for rect in held)
    }
    if len(free) < _LEAST:
        return
    bounds, modern = Rect.around(free), scene.palette.walls == "glass" or terrace.below.walls == "glass"
    middle, near, far = bounds.center, (bounds.x0, bounds.z1), (bounds.x1, bounds.z0)
    if terrace.kind != "flat":
        free = set(columns_of(shrunk(mask_of(plan.area, free))))
    if terrace.kind == "battlement":
        _board(scene, terrace, free)
        wishes = [(_standard, 3, 3, middle), (_awning, 3, 3, far), (_awning, 3, 3, near)]
    elif terrace.kind == "terrace":
        wishes = [(_planter, 3, 1, middle) if modern else (_awning, 3, 3, far)]
    elif modern:
        wishes = [
            (_skylight, 5, 3, middle),
            (_panels, 5, 2, far),
            (_planter, 5, 2, near),
            (_planter, 4, 1, far),
        ]
    else:
        first = _awning if terrace.below.walls == "plaster" else _skylight
        wishes = [(first, 4, 3, far), (_planter, 3, 1, near), (_planter, 3, 2, middle)]
    for make, width, depth, toward in wishes:
        if (rect := _clearing(free, width, depth, toward)) and canvas.add_all(make(scene, rect, y)):
            free -= set(rect.grown(1).columns())
