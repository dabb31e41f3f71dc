"""The acceptance rows and quality contract that a Build ought to meet."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hearthwright.blocks.kinds import BED, DOOR, EMPTY, FURNITURE, TERRAIN, WATER, named
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.sides import Cell, Column, beside
from hearthwright.blocks.state import BlockState
from hearthwright.checks.cells import within
from hearthwright.checks.contract.contents import tally
from hearthwright.checks.contract.fields import around
from hearthwright.checks.contract.inferring import inferred_layout
from hearthwright.checks.contract.obstructions import is_tread
from hearthwright.checks.contract.places import heart_of
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.scene import RUG
from hearthwright.checks.validate import MOST_CELLS, refuse_malformed
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build
from hearthwright.model.contract import Row
from hearthwright.model.layout import Layout, RoomRecord, StairRecord

DOOR_CLEARANCE = 1
"""What the `doors` rule keeps free. A landing, a lobby or a balcony may be only this deep."""
HEADROOM = 2
MOST_OF_ONE_BLOCK = 0.7

_MIXED_KINDS, _MIXED_SHARE = 3, 0.1
"""Walls are mixed if they have so many materials, each with this share."""
_WAYPOINT_EVERY = 4


def contract_of(build: Build, origin: Cell) -> tuple[Row, ...]:
    """Rows in world coordinates, with Java ids. The caller fills in each acceptance row's `phase`."""
    refuse_malformed(build)
    survey = Survey(build, origin)
    if build.grid.size > MOST_CELLS:
        return tuple(_spot_checks(survey))
    layout = build.layout or Layout()
    if not (layout.rooms or layout.doors):
        layout = inferred_layout(survey, replace(build, layout=None))
    tables = _walks, _doors, _headroom, _mixes, _approach
    return (*_spot_checks(survey), *(row for table in tables for row in table(survey, layout)))


def _spot_checks(survey: Survey) -> Iterator[Row]:
    """Doors, beds, and the outermost built blocks: the top, and the corners low and high."""
    blocks = survey.blocks
    spots = [*blocks.find(DOOR, half="lower"), *blocks.find(BED, part="head")]
    cubes = blocks.map(lambda state: named(state, ".*_(stairs|slab)") or _is_cube(state))
    # Not what grows, melts or spreads once it is placed.
    built = cubes & ~blocks.named(f"{TERRAIN}|.*_leaves")
    cells = np.argwhere(built if built.any() else ~blocks.named(f"{EMPTY}|{WATER}"))
    if len(cells):
        outwards = [(0, 1, 0), *((x, y, z) for y in (-1, 1) for x in (-1, 1) for z in (-1, 1))]
        spots += [as_cell(cells[(cells @ direction).argmax()]) for direction in outwards]
    for cell in dict.fromkeys(spots):
        yield Row("acceptance", {"at": survey.world(cell), "expect": survey.build[cell].id})


def _is_cube(state: BlockState) -> bool:
    return all_blocks().shape(state) == FULL_CUBE


def _walks(survey: Survey, layout: Layout) -> Iterator[Row]:
    goals = [(room.name, heart_of(survey, room)) for room in layout.rooms]
    goals += [(part.name, place) for part in layout.components for place in part.access[:1]]
    starts = [("entrance", door.position) for door in layout.doors if door.kind == "entrance"]
    walks = [
        (start, place, f"{first} to {name}")
        for first, start in (starts or goals)[:1]
        for name, place in goals
        if place != start
    ]
    walks += [(s.route[0], s.route[-1], f"up {s.component}") for s in layout.stairs if s.route]
    for start, end, note in walks:
        yield Row("walkability", {"from": survey.world(start), "to": survey.world(end), "note": note})


def _doors(survey: Survey, layout: Layout) -> Iterator[Row]:
    hung = {cell: survey.blocks[cell].get("facing") for cell in survey.blocks.find(DOOR, half="lower")}
    declared = {door.position: door.facing for door in layout.doors if door.kind != "opening"}
    for cell, facing in (hung | declared).items():
        cells = {"at": survey.world(cell), "facing": facing, "clearance_blocks": str(DOOR_CLEARANCE)}
        yield Row("doors", cells)


def _headroom(survey: Survey, layout: Layout) -> Iterator[Row]:
    stretches = [_open_floor(survey, room) for room in layout.rooms]
    stretches += [flight for stair in layout.stairs for flight in _flights(survey, stair)]
    for low, high in dict.fromkeys(around(*cells) for cells in stretches if cells):
        region = {"over_region_a": survey.world(low), "over_region_b": survey.world(high)}
        yield Row("headroom", region | {"min_clear": str(HEADROOM)})


def _open_floor(survey: Survey, room: RoomRecord) -> list[Cell]:
    """The corners of the largest rectangle of floor that furniture leaves, whatever hangs over it."""
    span = survey.scene.obstacles.span
    free = {(x, z) for x, z in room.floor if (span(x, room.y, z) or (0, 0))[1] <= RUG}
    depths: dict[Column, int] = {}
    best: tuple[int, list[Cell]] = 0, []
    for x, z in sorted(free):
        depth = depths[x, z] = depths.get((x, z - 1), 0) + 1
        first = x
        while (first, z) in free:
            depth = min(depth, depths[first, z])
            best = max(best, ((x - first + 1) * depth, [(first, room.y, z - depth + 1), (x, room.y, z)]))
            first -= 1
    return best[1]


def _flights(survey: Survey, stair: StairRecord) -> list[list[Cell]]:
    """A stair's places as straight runs, each of treads or on one level. Rungs have no floor."""
    flights: list[list[Cell]] = []
    for place in stair.route:
        if survey.scene.obstacles.rungs[place] or survey.scene.obstacles.rungs[beside(place, "down")]:
            continue
        run = [*flights[-1], place] if flights else []
        width, height, depth = np.ptp(run or [place], axis=0) + 1
        treads = [is_tread(survey.blocks[beside(cell, "down")]) for cell in run]
        if width * depth == len(run) and min(width, depth) == 1 and (all(treads) or height == 1):
            flights[-1] = run
        else:
            flights.append([place])
    return flights


def _mixes(survey: Survey, layout: Layout) -> Iterator[Row]:
    """The lowest storey of each volume, with its walls."""
    for volume in dict.fromkeys(room.volume for room in layout.rooms):
        rooms = [room for room in layout.rooms if room.volume == volume]
        y = min(room.y for room in rooms)
        corners = [(x, y + 1, z) for room in rooms if room.y == y for x, _, z in room.box]
        box = around(*corners, margin=(1, 1, 1))
        if not all(map(survey.blocks.holds, box)) or not survey.known[within(box)].all():
            continue
        counts = tally(survey, box)
        states = [BlockState(name) for name, _ in counts.most_common()]
        walls = [s.name for s in states if _is_cube(s) and not named(s, f"{FURNITURE}|.*glass")]
        total = sum(counts[name] for name in walls)
        palette = [name for name in walls if counts[name] >= _MIXED_SHARE * total]
        if len(palette) >= _MIXED_KINDS:
            region = {"region_a": survey.world(box[0]), "region_b": survey.world(box[1])}
            limits = {"palette": ",".join(palette), "max_single_ratio": str(MOST_OF_ONE_BLOCK)}
            yield Row("block_mix_ratios", region | limits)


def _approach(survey: Survey, layout: Layout) -> Iterator[Row]:
    entrances = [door.position for door in layout.doors if door.kind == "entrance"]
    if layout.approach and entrances:
        head, *stops = map(survey.world, layout.approach[::_WAYPOINT_EVERY])
        via = " > ".join(stops) or "walk"
        yield Row("connectivity", {"site_a": head, "site_b": survey.world(entrances[0]), "via": via})
