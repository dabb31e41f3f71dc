"""Bridges: masonry arches for wide ways and timber trestles for narrow ones, both standing on the bed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, dist, sqrt
from random import Random

import numpy as np
from scipy import ndimage

from hearthwright.architecture.palette import Material, Palette
from hearthwright.architecture.site.finishes import boards, in_place_of, sandy
from hearthwright.architecture.site.lamps import bare, standard
from hearthwright.architecture.site.soil import masonry
from hearthwright.blocks.families import family
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, Cell, Column, ahead, beside
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.design.materials import Ramp
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.country import Country
from hearthwright.settlement.lanes.levels import floor_y
from hearthwright.settlement.lanes.lines import bends, heading, runs

_ASHLAR = Material(Ramp("stone_bricks", ("mossy_stone_bricks",)), family("stone_bricks"))


@dataclass(frozen=True)
class Bridge:
    line: Sequence[Column]
    """Its first and last columns are on the banks."""
    levels: Sequence[int]
    deck: dict[Column, int]
    """Each with its index along the line, as in `rails`."""
    rails: dict[Column, int]
    masonry: bool

    @property
    def floors(self) -> list[int]:
        return [floor_y(level) for level in self.levels]


def dressed_stone(palette: Palette) -> Material:
    """For arches and copings."""
    return Material.named("sandstone") if sandy(palette) else _ASHLAR


def build_bridge(country: Country, palette: Palette, bridge: Bridge, rng: Random) -> None:
    floors = bridge.floors
    for (x, z), index in (bridge.deck | bridge.rails).items():  # a bank may rise through the deck
        for y in range(floors[index] + 1, max(int(country.heights[x, z]), floors[index]) + 1):
            country.canvas.put((x, y, z), AIR)
        country.heights[x, z] = min(country.heights[x, z], floors[index])
    (_arches if bridge.masonry else _trestle)(country, palette, bridge, rng)
    _fill_blind_arches(country, palette, bridge)


def _fill_blind_arches(country: Country, palette: Palette, bridge: Bridge) -> None:
    """Where the land shuts an arch on both sides, monsters would spawn in it."""
    xs, zs = Rect.around([*bridge.deck, *bridge.rails]).grown(3).slices
    grid = country.canvas.grid[xs, :, zs]
    spaces = ndimage.label(grid == 0)[0]
    rims = spaces[0], spaces[-1], spaces[:, -1], spaces[..., 0], spaces[..., -1]
    blind = ~np.isin(spaces, np.unique(np.concatenate([[0], *(rim.ravel() for rim in rims)])))
    grid[blind & (country.canvas.claims[xs, :, zs] == 0)] = country.canvas.number(palette.base.cube)


def _bays(first: int, stop: int, span: float, pier: int) -> list[range]:
    """Nearly equal openings, with a pier between each two."""
    whole = stop - first + pier
    count = max(1, round(whole / (span + pier)))
    starts = [first + round(number * whole / count) for number in range(count + 1)]
    return [range(start, end - pier) for start, end in pairwise(starts)]


def _reaches(line: Sequence[Column]) -> list[tuple[int, int]]:
    """The stretches between the abutments and the corners, for an arch cannot go round a corner."""
    turns = [index for index in bends(line) if 4 < index < len(line) - 5]
    corners = [n for n in turns if not ({n - 1, n - 2} & {*turns} and {n + 1, n + 2} & {*turns})]
    edges = [1, *(edge for corner in corners for edge in (corner - 1, corner + 2)), len(line) - 1]
    return [(first, stop) for first, stop in zip(edges[::2], edges[1::2], strict=True) if stop > first]


def _soffits(country: Country, bridge: Bridge) -> tuple[list[float], list[range]]:
    """The height of the underside at each index, 0 in a pier, and the openings."""
    floors = bridge.floors
    under = [int(country.surface[column]) + 1 for column in bridge.line]
    height = float(np.percentile(np.subtract(floors, under), 70))
    span, pier = min(max(height + 2, 8), 11), 1 if height < 4 else 2
    bays = [bay for first, stop in _reaches(bridge.line) for bay in _bays(first, stop, span, pier)]
    soffits = [0.0] * len(floors)
    for bay in filter(None, bays):
        foot, deck = min(under[i] for i in bay), floors[bay[len(bay) // 2]]
        crown = deck - (deck - foot > 2) - (deck - foot > 8)
        rise = max(min(len(bay) / 2, crown - foot), 0)
        for index in bay:
            across = (2 * (index - bay.start) + 1) / len(bay) - 1
            soffits[index] = min(crown - rise * (1 - sqrt(1 - 0.9 * across**2)), floors[index])
    return soffits, bays


def _impost(soffits: list[float], index: int) -> int:
    """The course of a pier from which its arches spring."""
    return int(min(filter(None, soffits[max(index - 1, 0) : index + 2]), default=0)) - 1


def _arches(country: Country, palette: Palette, bridge: Bridge, rng: Random) -> None:
    canvas, floors, stone = country.canvas, bridge.floors, dressed_stone(palette)
    soffits, bays = _soffits(country, bridge)
    flags = ("smooth_sandstone",) if sandy(palette) else ("andesite", "cobblestone", "polished_andesite")
    imposts = [_impost(soffits, index) for index in range(len(floors))]
    for (x, z), index in (bridge.deck | bridge.rails).items():
        soffit, floor, bed = soffits[index], floors[index], int(country.heights[x, z])
        lowest = max(ceil(soffit - 0.25), bed + 1)
        ring = max(soffits[max(index - 1, 0) : index + 2]) if soffit else 0
        for y in range(lowest, floor):
            footing = y <= country.surface[x, z] + 1
            dressed = y <= max(ring, lowest) if soffit else footing or y == imposts[index]
            damp = y <= country.surface[x, z] + rng.randrange(2) and stone.ramp.low
            plain = block(rng.choice(stone.ramp.low)) if damp else stone.cube
            canvas.put((x, y, z), plain if dressed else masonry(palette, rng))
        if soffit and lowest - 1 > country.surface[x, z]:
            bay = next(bay for bay in bays if index in bay)
            onward = heading(bridge.line, index)
            to_pier = onward if 2 * index >= bay.start + bay.stop else OPPOSITE[onward]
            if lowest - soffit > 0.55 or index in (bay[0], bay[-1]):
                canvas.put((x, lowest - 1, z), stone.stairs(to_pier, top=True))
            elif lowest - soffit > 0.25:
                canvas.put((x, lowest - 1, z), stone.slab(top=True))
        if (x, z) in bridge.rails:
            canvas.put((x, floor, z), stone.cube)
        else:
            flag = stone.cube if rng.random() < 0.6 else block(rng.choice(flags))
            canvas.put((x, floor, z), stone.slab() if bridge.levels[index] % 2 else flag)

    piers = runs([not soffit for soffit in soffits])
    posts = {pier[(len(pier) - (2 * pier[0] < len(floors))) // 2] for pier in piers}
    _rail(country, bridge, stone.wall, posts, stone.cube)
    for x, z in _lamp_posts(bridge, posts if len(floors) > 16 else {0, len(floors) - 1}):
        _set_up(
            country, (x, floors[bridge.rails[x, z]] + 2, z), (standard if len(floors) > 9 else bare)(palette)
        )
    for (x, z), index in bridge.rails.items():
        if not soffits[index] and 0 < index < len(floors) - 1:
            _buttress(country, bridge, (x, z), max(imposts[index], floors[index] - 4), palette)


def _buttress(country: Country, bridge: Bridge, rail: Column, top: int, palette: Palette) -> None:
    """Stands out from a pier's face, and breaks the current."""
    for side in SIDES:
        x, z = ahead(rail, side)
        if ahead(rail, side, -1) not in bridge.deck or (x, top, z) not in country.canvas:
            continue
        if not (country.taken[x, z] or country.obstacles[x, z]) and top > country.surface[x, z]:
            country.canvas.fill((x, slice(int(country.heights[x, z]) + 1, top), z), palette.base.cube)
            country.canvas.put((x, top, z), dressed_stone(palette).stairs(OPPOSITE[side]))
            country.taken[x, z] = True


def _trestle(country: Country, palette: Palette, bridge: Bridge, _: Random) -> None:
    canvas, floors, timber, planks = country.canvas, bridge.floors, palette.timber, boards(palette)
    posts = {0, *(bay.stop for bay in _bays(1, len(floors) - 1, 3.4, 1))}
    for (x, z), index in bridge.deck.items():
        floor, even = floors[index], not bridge.levels[index] % 2
        aground = floor <= country.surface[x, z] + (not country.water[x, z])
        canvas.put((x, floor, z), planks.cube if even and aground else planks.slab(top=even))
        if not even and floor - 1 > country.surface[x, z]:
            canvas.put((x, floor - 1, z), planks.slab(top=True))
    for (x, z), index in bridge.rails.items():
        floor, onward = floors[index], heading(bridge.line, index)
        canvas.put((x, floor, z), timber.log(AXIS[onward], stripped=True))
        if index in posts:
            canvas.fill((x, slice(int(country.heights[x, z]) + 1, floor + 1), z), timber.log())
        elif floor - 1 > country.surface[x, z] and posts & {index - 1, index + 1}:
            to_post = onward if index + 1 in posts else OPPOSITE[onward]
            canvas.put((x, floor - 1, z), timber.stairs(to_post, top=True))
    _rail(country, bridge, timber.fence, posts, timber.log())
    lit = _lamp_posts(bridge, {0, len(floors) - 1} if len(floors) > 5 else set())
    for (x, z), index in bridge.rails.items():
        if index in posts:
            cap = bare(palette) if (x, z) in lit else {(0, 0, 0): timber.shelf("north", top=False)}
            _set_up(country, (x, floors[index] + 2, z), cap)


def _lamp_posts(bridge: Bridge, posts: set[int]) -> list[Column]:
    """At a corner one post takes several columns, which share a lamp."""
    chosen: list[Column] = []
    for column, index in bridge.rails.items():
        if index in posts and all(dist(column, other) >= 3 for other in chosen):
            chosen.append(column)
    return chosen


def _rail(country: Country, bridge: Bridge, rail: BlockState, posts: set[int], post: BlockState) -> None:
    """Doubled where it steps up, so that it has no gap."""
    floors, canvas = bridge.floors, country.canvas
    for (x, z), index in bridge.rails.items():
        cell = x, floors[index] + 1, z
        canvas.put(cell, post if index in posts else in_place_of(canvas[cell], rail))
        higher = max(floors[max(index - 1, 0) : index + 2]) > floors[index]
        if higher and index not in posts:
            canvas.put(beside(cell, "up"), rail)


def _set_up(country: Country, foot: Cell, blocks: dict[Cell, BlockState]) -> None:
    country.canvas.add_all({(foot[0], foot[1] + y, foot[2]): state for (_, y, _), state in blocks.items()})
