"""The rooms, entrance, stairs and approach of a Build that has no Layout."""

from itertools import groupby

import numpy as np

from hearthwright.blocks.kinds import DOOR
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, beside
from hearthwright.checks.air import OUTDOORS
from hearthwright.checks.contract.headroom import is_tread
from hearthwright.checks.contract.places import heart_of
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.contract.walking import joined, shortest, stands_at
from hearthwright.checks.scene import Scene
from hearthwright.model.build import Build
from hearthwright.model.layout import DoorRecord, Layout, RoomRecord, StairRecord


def inferred_layout(survey: Survey, build: Build) -> Layout:
    scene = Scene(build, None)
    rooms, entrance = scene.found_rooms, _entrance(scene)
    if entrance is None:
        return Layout(rooms=rooms)
    return Layout(
        rooms=rooms,
        doors=(entrance,),
        stairs=_stairs(survey, entrance.position, rooms),
        approach=_approach(survey, scene, entrance),
    )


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
            groups = groupby(way, key=lambda place: is_tread(survey.blocks[beside(place, "down")]))
            runs += [tuple(run) for on_treads, run in groups if on_treads]
    return tuple(
        StairRecord(
            component=f"stair {number}", kind="straight", route=run[:: 1 if run[0][1] < run[-1][1] else -1]
        )
        for number, run in enumerate((run for run in dict.fromkeys(runs) if len(run) > 1), 1)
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
