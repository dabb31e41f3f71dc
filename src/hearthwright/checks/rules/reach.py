"""A player can walk from outside to every room, door, bed and stair, and back, without jumping."""

from collections.abc import Iterator, Sequence

from hearthwright.blocks.kinds import BED, DOOR
from hearthwright.blocks.sides import Cell
from hearthwright.checks.cells import counted
from hearthwright.checks.scene import Fault, Scene, floor_cells, middle
from hearthwright.model.layout import RoomRecord

MOST_LOST_CELLS = 8
MOST_LOST_SHARE = 1 / 3

OPEN_A_WAY = (
    "Clear a way to it two blocks high, with stairs or slabs for every rise and three blocks over stairs."
)


def check(scene: Scene) -> Iterator[Fault]:
    layout = scene.layout
    if layout.approach and (place := scene.walk.first_break(layout.approach)):
        message = "The approach cannot be walked both ways here."
        yield Fault(place, message, "Clear the path, and use a stair or a slab for every rise.", "approach")
    elif layout.approach and not scene.edge[scene.walk.i // 2, scene.walk.k // 2][scene.usable].any():
        message = "The approach starts at a place that does not lead to the edge of the terrain."
        yield Fault(layout.approach[0], message, "Carry the path on to the edge of the plot.", "approach")
    for stair in layout.stairs:
        if stair.route and (place := scene.walk.first_break(stair.route)):
            message = f"This {stair.kind} stair cannot be walked up and down here."
            yield Fault(
                place, message, "Mend the tread or rung, and clear three blocks over it.", stair.component
            )
    if not scene.declared and not scene.rooms:
        message = "No enclosed, furnished room was found, so only doors and beds were tried."
        yield Fault((0, 0, 0), message, "Give a Layout if the build is meant to have rooms.", "build", "note")
    for room in layout.rooms:
        yield from _floor(scene, room)
    yield from _cut_off(scene)


def _floor(scene: Scene, room: RoomRecord) -> Iterator[Fault]:
    span = scene.obstacles.span
    if gaps := [
        (x, y - 1, z) for x, y, z in floor_cells(room) if not span(x, y - 1, z) and not span(x, y, z)
    ]:
        message = f"{room.name} has no floor under {counted(len(gaps), 'cell')}."
        yield Fault(gaps[0], message, "Lay the floor there.", room.name)
    free = scene.free_floor(room)
    lost = [cell for cell, stand in free.items() if not scene.usable[stand]]
    if not free:
        yield Fault(middle(room), f"{room.name} has no free floor.", "Take some furniture out.", room.name)
    elif min(MOST_LOST_CELLS, MOST_LOST_SHARE * len(free)) < len(lost) < len(free):
        message = (
            f"{len(lost)} of the {len(free)} free floor cells of {room.name} cannot be walked to and from."
        )
        yield Fault(lost[0], message, "Move the furniture that fences them off.", room.name)


def _platform(room: RoomRecord) -> str:
    return f"a loft or canopy of {len(room.floor)} cells, which is large enough to pass for a floor"


def _goals(scene: Scene) -> Iterator[tuple[str, str | None, Cell, Sequence[int]]]:
    """What must be reached, nearest the way in first: its name, component, position, and stands that do."""
    layout, walk, blocks = scene.layout, scene.walk, scene.blocks
    for room in (*layout.rooms, *scene.found_rooms):
        if free := scene.free_floor(room):
            name = room.name if room in scene.rooms else _platform(room)
            yield name, room.name if room in scene.rooms else None, middle(room), list(free.values())
    doors: dict[Cell, str | None] = dict.fromkeys(blocks.find(DOOR, half="lower"))
    for cell, component in (doors | {door.position: door.component for door in layout.doors}).items():
        yield "a door", component, cell, walk.at(cell)
    for head in blocks.find(BED, part="head"):
        yield "a bed", None, head, scene.bedside(head)
    for stair in layout.stairs:
        if stair.route:
            yield "a stair", stair.component, stair.route[0], walk.at(stair.route[0])
    for part in layout.components:
        for place in part.access:
            yield part.name, part.name, place, walk.at(place)


def _cut_off(scene: Scene) -> Iterator[Fault]:
    """One fault for each part of the build that is cut off, however much lies in it."""
    missed = [goal for goal in _goals(scene) if not scene.usable[list(goal[3])].any()]
    while missed:
        name, component, position, stands = missed.pop(0)
        beyond = scene.walk.spread(stands) & ~scene.usable
        others = [goal[0] for goal in missed if beyond[list(goal[3])].any()]
        missed = [goal for goal in missed if not beyond[list(goal[3])].any()]
        trapped = scene.reached[list(stands)].any()
        verdict = "cannot get back outside from" if trapped else "cannot walk from outside to"
        also = f" The same goes for: {', '.join(dict.fromkeys(others))}." if others else ""
        yield Fault(position, f"A player who does not jump {verdict} {name}.{also}", OPEN_A_WAY, component)
