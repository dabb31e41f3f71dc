"""The rooms, entrance, stairs and approach of a Build that has no Layout."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from hearthwright.blocks.kinds import DOOR
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, beside
from hearthwright.checks.air import OUTDOORS
from hearthwright.checks.cells import groups, mask_of
from hearthwright.checks.contract.fields import around
from hearthwright.checks.contract.obstructions import is_tread
from hearthwright.checks.contract.places import heart_of
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.contract.walking import joined, shortest, stands_at
from hearthwright.checks.scene import Scene, floor_cells
from hearthwright.model.build import Build
from hearthwright.model.layout import DoorRecord, Layout, RoomRecord, StairRecord

_LEAST_FLOOR = 4


def inferred_layout(survey: Survey, build: Build) -> Layout:
    scene = Scene(build, None)
    rooms, entrance = _rooms(scene), _entrance(scene)
    if entrance is None:
        return Layout(rooms=rooms)
    return Layout(
        rooms=rooms,
        doors=(entrance,),
        stairs=_stairs(survey, entrance.position, rooms),
        approach=_approach(survey, scene, entrance),
    )


def _rooms(scene: Scene) -> tuple[RoomRecord, ...]:
    """The floors that the checks find, parted at their doors."""
    doors, rooms = scene.blocks.named(DOOR), list[RoomRecord]()
    for storey in scene.found_rooms:
        floor = mask_of(floor_cells(storey), scene.blocks.size) & ~doors
        for cells in groups(floor):
            if len(cells) >= _LEAST_FLOOR:
                name, columns = f"room {len(rooms) + 1}", tuple((x, z) for x, _, z in cells)
                rooms.append(replace(storey, name=name, floor=columns, box=around(*cells)))
    return tuple(rooms)


def _entrance(scene: Scene) -> DoorRecord | None:
    """The lowest door that has the open air on one side."""
    for cell in sorted(scene.blocks.find(DOOR, half="lower"), key=lambda cell: cell[1]):
        hung = scene.blocks[cell].get("facing")
        for side in (side for side in SIDES if side in (hung, OPPOSITE[hung])):
            outside = beside(beside(cell, side), "up")
            if not scene.blocks.holds(outside) or scene.air.space[outside] == OUTDOORS:
                return DoorRecord(component="entrance", position=cell, facing=side, kind="entrance")
    return None


def _stairs(survey: Survey, entrance: Cell, rooms: tuple[RoomRecord, ...]) -> tuple[StairRecord, ...]:
    """The runs of treads on the ways to the rooms."""
    starts, runs = stands_at(survey, entrance), []
    for room in rooms:
        ends = stands_at(survey, heart_of(survey, room))
        if room.y != entrance[1] and joined(survey.hoped_parts, starts[:1], ends[:1]):
            way = [survey.place(s) for s in shortest(survey, starts[0], ends[0]) if survey.walk.centred[s]]
            treads = [is_tread(survey.blocks[beside(place, "down")]) for place in way]
            # With the foot, the head and the landings between.
            near = {place: any(treads[max(0, at - 1) : at + 2]) for at, place in enumerate(way)}
            runs += [tuple(run) for on_stair, run in groupby(way, key=near.get) if on_stair]
    upwards = dict.fromkeys(run if run[0][1] < run[-1][1] else run[::-1] for run in runs)
    return tuple(
        StairRecord(component=f"stair {number}", kind="straight", route=run)
        for number, run in enumerate(upwards, 1)
    )


def _approach(survey: Survey, scene: Scene, entrance: DoorRecord) -> tuple[Cell, ...]:
    """Only its head: of the places on the terrain's edge, the nearest that leads in, or else the nearest."""
    walk = survey.walk
    stands = np.flatnonzero(walk.centred & survey.certain & scene.edge[walk.i // 2, walk.k // 2])
    stands = stands[scene.air.around(walk.cells[stands]) == OUTDOORS]
    stands = stands[walk.cells[stands, 1] <= entrance.position[1] + 1]
    away = np.abs(walk.cells[stands] - entrance.position).sum(axis=1)
    leads_in = np.isin(survey.parts[stands], survey.parts[walk.at(entrance.position)])
    return tuple(survey.place(stand) for stand in stands[np.lexsort((away, ~leads_in))[:1]])
