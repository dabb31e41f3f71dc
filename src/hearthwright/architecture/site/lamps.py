"""Lamp posts along the ways, placed until no part of the approach is dark."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import TypeAlias

import numpy as np

from hearthwright.architecture.palette import Palette, Surface
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import sturdy_centre
from hearthwright.blocks.kinds import named
from hearthwright.blocks.light import BRIGHTEST, block_light, emission
from hearthwright.blocks.sides import SIDES, Cell, Column, ahead, beside, turned
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Canvas, Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import cells_of

SPACING = 7
"""A place on a way gets a lamp if none is within so many steps."""

_REACH = 8
_POSTS = ".*_(log|stem|fence|wall)"

Lamp: TypeAlias = Callable[[Palette], dict[Cell, BlockState]]
"""Written with its foot at the origin and the way to the south."""


def gallows(palette: Palette) -> dict[Cell, BlockState]:
    fence = palette.timber.fence
    post = {(0, 0, 0): palette.base.wall, (0, 1, 0): fence, (0, 2, 0): fence, (0, 3, 0): fence}
    return post | {(0, 4, 0): fence, (0, 4, 1): fence, (0, 3, 1): block("lantern", hanging=True)}


def hooded(palette: Palette) -> dict[Cell, BlockState]:
    wood, hood = palette.timber, palette.timber.shelf("south", top=False)
    post = {(0, 0, 0): palette.base.wall, (0, 1, 0): wood.fence, (0, 2, 0): wood.fence, (0, 3, 0): wood.fence}
    return post | {(0, 4, 0): hood, (0, 4, 1): hood, (0, 3, 1): block("lantern", hanging=True)}


def standard(palette: Palette) -> dict[Cell, BlockState]:
    fence = palette.timber.fence
    return {(0, 0, 0): palette.base.wall, (0, 1, 0): fence, (0, 2, 0): block("lantern")}


def bollard(palette: Palette) -> dict[Cell, BlockState]:
    return {(0, 0, 0): palette.base.wall, (0, 1, 0): block("lantern")}


def bare(_: Palette) -> dict[Cell, BlockState]:
    return {(0, 0, 0): block("lantern")}


def place_lamps(scene: Scene, places: Sequence[Cell]) -> None:
    """Lights the places of the ways, given from the plot's edge inwards."""
    low_key = scene.palette.walls in ("glass", "plaster")
    tall = standard if low_key else scene.dice.stream("site/lamps").choice((gallows, gallows, hooded))
    outdoors = scene.canvas.claims & Claim.ROOM.value == 0
    lights = cells_of(scene.canvas.where(lambda state: emission(state) > 12) & outdoors)
    for number, place in enumerate(places):
        nearest = min((_steps(place, light) for light in lights), default=BRIGHTEST)
        if nearest > (SPACING if number else 4):
            # Set further along the way, one lamp also serves what comes next.
            onward = [p for p in places[number : number + (4 if number else 2)] if _steps(p, place) < 5]
            lights += _stand(scene, onward[::-1], (tall, standard, bollard)[place not in scene.approach :])


def dispel_dark(scene: Scene) -> None:
    """Measures the light on the approach, now that everything stands, and mends what is dark."""
    dark = _dark(scene)
    for place in scene.approach:
        if place in dark and _stand(scene, [place], (standard, bollard, bare)):
            dark = _dark(scene)
        under = beside(place, "down")
        if (
            place in dark
            and not named(scene.canvas[under], ".*_stairs")
            and scene.canvas[under].get("type") != "bottom"
        ):
            scene.canvas.put(under, block("shroomlight"))  # no room for a post, so the paving glows
            dark = _dark(scene)


def light_at(canvas: Canvas, places: Sequence[Cell], *, below: Cell | int, above: Cell | int) -> list[int]:
    """From the sources that lie so far below and above the places on each axis."""
    cells = np.array(places)
    low, high = np.maximum(cells.min(axis=0) - below, 0), cells.max(axis=0) + above + 1
    light = block_light(canvas.grid[tuple(map(slice, low, high))], canvas.palette)
    return list(light[tuple((cells - low).T)].tolist())


def is_hemmed_in(canvas: Canvas, lamp: Iterable[Cell], foot: int) -> bool:
    return any(not canvas.empty(beside(cell, side)) for cell in lamp if cell[1] > foot + 1 for side in SIDES)


def _dark(scene: Scene) -> list[Cell]:
    light = light_at(scene.canvas, scene.approach, below=_REACH, above=_REACH)
    return [place for place, level in zip(scene.approach, light, strict=True) if level < 2]


def _steps(a: Cell, b: Cell) -> int:
    """A height of up to two is not counted, so that a tall lamp serves as far as a low one."""
    return abs(a[0] - b[0]) + max(abs(a[1] - b[1]) - 2, 0) + abs(a[2] - b[2])


def _stand(scene: Scene, places: Sequence[Cell], lamps: Sequence[Lamp]) -> list[Cell]:
    """Sets up the first of the lamps that fits beside one of the places. Returns its light's cell."""
    for lamp, place, gap, side in product(lamps, places, (1, 2, 3), SIDES):
        foot = _footing(scene, ahead((place[0], place[2]), side, gap), place[1])
        if foot is None:
            continue
        on_post = named(scene.canvas[beside(foot, "down")], _POSTS)
        blocks = Frame(foot, turned(side, 2)).blocks((bare if on_post else lamp)(scene.palette))
        if not is_hemmed_in(scene.canvas, blocks, foot[1]) and scene.canvas.add_all(blocks):
            return [cell for cell, state in blocks.items() if state.name == "lantern"]
    return []


def _footing(scene: Scene, column: Column, y: int) -> Cell | None:
    """A free cell near a height, on the ground or on a post."""
    canvas = scene.canvas
    for level in y, y + 1, y - 1:
        cell, under = (column[0], level, column[1]), (column[0], level - 1, column[1])
        if (
            not canvas.free(cell)
            or not sturdy_centre(canvas[under], "up")
            or canvas.claimed(under, Claim.ROOM)
        ):
            continue
        grounded = canvas.tags[under] == Surface.TERRAIN and scene.land.heights[column] == under[1]
        if grounded or named(canvas[under], _POSTS):
            return cell
    return None
