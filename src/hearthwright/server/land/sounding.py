"""Reads an area from under its soil to over its treetops."""

import numpy as np

from hearthwright.geometry.masks import top_of
from hearthwright.model.boxes import joined_boxes
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.layout import Box
from hearthwright.server.exchange import failure
from hearthwright.server.land.cover import is_soil
from hearthwright.server.patches import Patch
from hearthwright.server.reading import read_region
from hearthwright.server.replies import Kind
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import NETHER, World

Area = tuple[int, int, int, int]
"""The west, north, east and south columns, all included."""

_SPACING = 8
_UNDER_SOIL = 4
_STEP, _MOST_STEPS = 8, 4


def read_land(world: World, area: Area, watcher: Watcher = UNWATCHED) -> Patch:
    if world.dimension == NETHER:
        raise HearthwrightError(
            "The Nether has a ceiling, so it has no one surface.", remedy="Place there with --at X Y Z."
        )
    west, north, east, south = area
    with world.loaded(((west, 0, north), (east, 0, south)), watcher=watcher):
        floor, ceiling = world.heights
        columns = [(x, z) for x in _samples(west, east) for z in _samples(north, south)]
        tops: list[int] = []
        for x, z in columns:
            watcher.step("Sounding", len(tops), len(columns))
            tops.append(_top(world, x, z))
        # Columns over the void say nothing of where the land is.
        land = [top for top in tops if top >= floor]
        if not land:
            raise HearthwrightError(
                f"There is no ground at x={west}, z={north}.", remedy="Choose a place with land."
            )
        low, high = max(min(land) - _UNDER_SOIL, floor), min(max(land) + 1, ceiling)
        patch = _read(world, ((west, low, north), (east, high, south)), watcher)
        # The samples miss treetops, and stop at roofs and water.
        while high < ceiling and not _is_open(patch):
            high = min(high + _STEP, ceiling)
            patch = widened(world, patch, ((west, low, north), (east, high, south)), watcher)
        for _ in range(_MOST_STEPS):
            if low > floor and top_of(patch.build.map(is_soil)).min() < 1:
                low = max(low - _STEP, floor)
                patch = widened(world, patch, ((west, low, north), (east, high, south)), watcher)
    return patch


def widened(world: World, patch: Patch, box: Box, watcher: Watcher = UNWATCHED) -> Patch:
    """Also holding this box, as far as the world reaches. Only what is new is read."""
    (west, low, north), (east, high, south) = joined_boxes(patch.box, box)
    floor, ceiling = world.heights
    box = (west, max(low, floor), north), (east, min(high, ceiling), south)
    if box == patch.box:
        return patch
    wider = patch.reframed(box)
    with world.loaded(box, watcher=watcher):
        new = read_region(world, box, wanted=~wider.known, likely=patch.build.palette, watcher=watcher)
    return wider.over(Patch(new, box[0]))


def _read(world: World, box: Box, watcher: Watcher) -> Patch:
    return Patch(read_region(world, box, watcher=watcher), box[0])


def _samples(low: int, high: int) -> list[int]:
    return sorted({*range(low, high, _SPACING), high})


def _top(world: World, x: int, z: int) -> int:
    """The highest block that is not a leaf or a plant, counted by comparing the column with itself."""
    floor = world.heights[0]
    command = (
        f"execute positioned {x} 0 {z} positioned over motion_blocking_no_leaves "
        f"if blocks ~ {floor} ~ ~ ~-1 ~ ~ {floor} ~ all"
    )
    reply = world.attempt(command)
    if reply.kind in (Kind.OUTSIDE, Kind.SILENT):
        return floor - 1
    if reply.count is None or reply.kind is not Kind.PASSED:
        raise failure(command, reply.text, "Run `hearthwright doctor`.")
    return floor + reply.count - 1


def _is_open(patch: Patch) -> bool:
    return bool(np.all(patch.build.map(lambda state: state.name == "air")[:, -1]))
