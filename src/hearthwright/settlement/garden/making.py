"""From a Garden to a Build: sized, seated, drawn, set into the land and lit."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from hearthwright.blocks.light import block_light
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas, Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import cells_of
from hearthwright.model.build import Build
from hearthwright.model.ground import Ground
from hearthwright.model.layout import ComponentRecord, Layout, WalkRecord
from hearthwright.settlement.country import Country
from hearthwright.settlement.garden.formal import draw_formal
from hearthwright.settlement.garden.grounds import Grounds
from hearthwright.settlement.garden.maze import draw_maze
from hearthwright.settlement.garden.seating import Seat, seated, sizes
from hearthwright.settlement.garden.spec import Garden
from hearthwright.settlement.garden.style import style_of
from hearthwright.settlement.terrain.land import stream
from hearthwright.settlement.terrain.spec import Terrain

_LAWN = Terrain("plains", water=("none",), relief=1, planting="sparse")
_HEADROOM = 28
_DIM = 2
_GLOW_REACH = 7


def made(garden: Garden, seed: int, ground: Ground | None, game: str) -> Build:
    options = sizes(garden, stream(seed, "garden/size"))
    land, (width, depth) = ground or garden.terrain or _LAWN, options[0][0].size
    size = (width + 12, depth + 10) if land is _LAWN else (max(width, depth) + 44,) * 2
    country = Country(land, seed, size=(size[0], size[1]), headroom=_HEADROOM, footroom=4, game=game)
    if land is _LAWN:
        country.grade(~country.obstacles, int(country.heights.min()), slope=None, take=False)
    seat = seated(options, country)

    style = style_of(garden, country.random("garden/style"))
    g = Grounds(seat.area, seat.bounds, style, country.random("garden/plan"))
    found = seat.view(country.surface)
    if garden.kind == "maze":
        arrival = draw_maze(g, garden, seat.programme.shape, found)
    else:
        arrival = draw_formal(g, seat.programme, found)
    _set_in(country, seat, g)

    frame = seat.frame
    places = [frame.cell(*g.place(column)) for column in g.open_walks()]
    _light(country.canvas, places)
    if not country.given:
        country.plant_wild()
    start = frame.cell(*g.place(arrival))
    whole = ComponentRecord(name="garden", kind="garden", box=_box(g))
    parts = tuple(_moved(part, frame) for part in (*g.parts, whole))
    return country.finish(garden.title, Layout(components=parts, walks=_walks(start, parts, places)))


def _box(g: Grounds) -> tuple[Cell, Cell]:
    b, levels = g.bounds, g.heights[g.bounds.slices]
    return (b.x0, int(levels.min()), b.z0), (b.x1, int(levels.max()) + 3, b.z1)


def _set_in(country: Country, seat: Seat, g: Grounds) -> None:
    levelled, heights = np.zeros(country.area, bool), country.heights.copy()
    seat.view(levelled)[...], seat.view(heights)[...] = g.levelled, g.heights
    country.water[levelled] = 0
    country.grade(levelled, heights)
    canvas = country.canvas
    for cell, state in seat.frame.blocks(g.sketch.blocks).items():
        canvas.put(cell, state)
    # No wild tree may lean over the garden, or be a ladder into a maze.
    canvas.claims |= levelled[:, None, :] * np.uint8(Claim.RESERVED.value)


def _light(canvas: Canvas, places: list[Cell]) -> None:
    """What the lamps leave dark is lit from under the nearest hedge, or else from the paving."""
    leaves = canvas.where(lambda state: state.name.endswith("_leaves"))
    soil = canvas.where(lambda state: state.name in ("grass_block", "coarse_dirt"))
    hidden = np.array(cells_of(leaves[:, 1:] & soil[:, :-1]) or [(-99, -99, -99)])
    cells = np.array(places)
    for reach in 4, 2, 0, 0:
        dark = cells[block_light(canvas.grid, canvas.palette)[tuple(cells.T)] < _DIM]
        if not len(dark):
            return
        while len(dark):
            steps = np.abs(hidden - dark[0]).sum(axis=1)
            x, y, z = (hidden[steps.argmin()] if steps.min() <= reach else dark[0] - (0, 1, 0)).tolist()
            canvas.put((x, y, z), block("ochre_froglight"))
            dark = dark[np.abs(dark - (x, y + 1, z)).sum(axis=1) > _GLOW_REACH]


def _moved(part: ComponentRecord, frame: Frame) -> ComponentRecord:
    (x0, y0, z0), (x1, y1, z1) = (frame.cell(*corner) for corner in part.box)
    box = (min(x0, x1), y0, min(z0, z1)), (max(x0, x1), y1, max(z0, z1))
    return replace(part, box=box, access=tuple(frame.cell(*place) for place in part.access))


def _walks(start: Cell, parts: tuple[ComponentRecord, ...], places: list[Cell]) -> tuple[WalkRecord, ...]:
    goals = tuple(place for part in parts if part.kind != "maze_centre" for place in part.access)
    lit = tuple(place for place in places if (place[0] + 2 * place[2]) % 5 == 0)
    solved = [
        WalkRecord(name="the way through the maze", start=start, goals=part.access)
        for part in parts
        if part.kind == "maze_centre"
    ]
    return WalkRecord(name="the garden's walks", start=start, goals=goals, lit=lit), *solved
