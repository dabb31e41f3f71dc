"""What the design asked for in so many words is there in the blocks."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import TypeAlias

import numpy as np

from hearthwright.blocks.kinds import DOOR, EMPTY, FURNITURE, named
from hearthwright.blocks.sides import AXIS, OPPOSITE, Cell, beside
from hearthwright.checks.air import OUTDOORS
from hearthwright.checks.cells import counted, mask_of, within
from hearthwright.checks.roofs import Heights, height_map, ridge_runs_along, typical_rise
from hearthwright.checks.scene import Fault, Scene, floor_cells, middle
from hearthwright.geometry.masks import Mask, cells_of
from hearthwright.model.boxes import as_cell, contains
from hearthwright.model.layout import Box, Requirement, RoomRecord, StairRecord

PITCH_TOLERANCE = 0.3

Miss: TypeAlias = tuple[Cell, str] | None
"""Where a requirement fails and what was measured there, or None if it holds."""


def check(scene: Scene) -> Iterator[Fault]:
    for wanted in scene.layout.requirements:
        corner = _box(scene, wanted)[0]
        if wanted.kind not in _MEASURES:
            message = f"Not checked: {wanted.field} is a requirement of the unknown kind {wanted.kind!r}."
            yield Fault(corner, message, "Check it with the version that wrote it.", wanted.component, "note")
            continue
        measure, keys = _MEASURES[wanted.kind]
        if wrong := [key for key, fits in keys.items() if not fits(wanted.expected.get(key))]:
            message = f"The {wanted.kind} requirement for {wanted.field} has no valid {wrong[0]!r}."
            yield Fault(
                corner, message, "Mend the Layout, or build again to get a new one.", wanted.component
            )
        elif miss := measure(scene, wanted):
            remedy = f"Restore the blocks, or change {wanted.field} in the design."
            yield Fault(miss[0], f"{wanted.field} is not honoured: {miss[1]}.", remedy, wanted.component)


def _box(scene: Scene, wanted: Requirement) -> Box:
    return wanted.box or ((0, 0, 0), as_cell(size - 1 for size in scene.blocks.size))


def _names(wanted: Requirement, key: str) -> set[str]:
    return {name.removeprefix("minecraft:") for name in wanted.expected[key]}


def _rooms_on_level(scene: Scene, wanted: Requirement) -> list[RoomRecord]:
    return [
        room
        for room in scene.layout.rooms
        if (room.volume, room.level) == (wanted.component, wanted.expected["level"])
    ]


def _size(scene: Scene, wanted: Requirement) -> Miss:
    box, axis = _box(scene, wanted), "xyz".index(wanted.expected["axis"])
    length, y = box[1][axis] - box[0][axis] + 1, box[0][1]
    if length != wanted.expected["length"] or length < 3 or not all(map(scene.blocks.holds, box)):
        return box[
            0
        ], f"it is laid out {length} long, where {wanted.expected['length']} must fit in the build"
    enclosed = scene.air.space > OUTDOORS
    in_rooms = np.zeros(scene.blocks.size, bool)
    for room in scene.layout.rooms:
        if room.volume == wanted.component and room.y <= y <= max(room.y + 1, room.box[1][1]):
            in_rooms[within(room.box)] |= enclosed[within(room.box)]
            in_rooms |= mask_of(((x, y, z) for x, z in room.floor), scene.blocks.size)

    # Furniture or the mass under a stair may fill a whole end.
    treads = (
        (x, y, z) for stair in scene.layout.stairs for x, at, z in stair.route if stair.route[0][1] <= y < at
    )
    fittings = scene.blocks.map(lambda state: named(state, FURNITURE)) | mask_of(treads, scene.blocks.size)

    def plane(mask: Mask, index: int) -> Mask:
        return np.asarray(mask[within(box)].take(index, axis=axis))

    for corner, end, inner in (box[0], 0, 1), (box[1], -1, -2):
        # A stair may take up a whole end, and it is in no room.
        bordering = plane(in_rooms, inner) if plane(in_rooms, inner).any() else plane(enclosed, inner)
        where = f"{wanted.expected['axis']}={corner[axis]}"
        if not (bordering & ~plane(scene.air.solid, inner) | plane(fittings, inner)).any():
            return corner, f"the rooms stop short of the wall at {where}"
        backed = plane(scene.air.solid, inner) & plane(scene.air.walls, end)  # as behind a stair
        indoors = bordering | plane(enclosed, inner)
        indoors.flat[1:-1] |= backed.flat[1:-1]
        if 2 * (indoors & plane(scene.air.walls, end)).sum() <= indoors.sum():
            return corner, f"there is no wall at {where}"
    return None


def _rooms(scene: Scene, wanted: Requirement) -> Miss:
    rooms = _rooms_on_level(scene, wanted)
    found = sorted(sorted(room.purposes) for room in rooms)
    if found != sorted(sorted(purposes) for purposes in wanted.expected["purposes"]):
        return middle(rooms[0]) if rooms else _box(scene, wanted)[0], f"the level's rooms are {found}"
    for room in rooms:
        laid = sum(bool(scene.obstacles.span(x, y - 1, z)) for x, y, z in floor_cells(room))
        if laid < 0.9 * len(room.floor) or not scene.free_floor(room):
            return middle(room), f"{room.name} has no floor to stand on"
    return None


def _height(scene: Scene, wanted: Requirement) -> Miss:
    """A ceiling is the first layer that covers the floor. Joists and shelves cover only part of it."""
    rooms, air = _rooms_on_level(scene, wanted), scene.air
    free = [cell for room in rooms for cell in floor_cells(room) if not air.walls[cell]]
    clear = None
    if free:
        x, y, z = np.array(free).T
        walled, solid = (mask[x, y.min() :, z].mean(axis=0) for mask in (air.walls, air.solid))
        clear = next(iter(np.flatnonzero((walled >= 0.9) | (solid > 0.6))), None)
    if clear is None:
        return middle(rooms[0]) if rooms else _box(scene, wanted)[0], "the level has no floor under a ceiling"
    if clear != wanted.expected["clear"]:
        return middle(rooms[0]), f"the clear height is {clear}, not {wanted.expected['clear']}"
    return None


def _roof(scene: Scene, wanted: Requirement) -> Heights:
    return height_map(scene.blocks, _box(scene, wanted), _names(wanted, "blocks"), wanted.expected["axis"])


def _ridge(scene: Scene, wanted: Requirement) -> Miss:
    if ridge_runs_along(_roof(scene, wanted)):
        return None
    return _box(scene, wanted)[0], f"the roof has no ridge along {wanted.expected['axis']}"


def _pitch(scene: Scene, wanted: Requirement) -> Miss:
    rise = typical_rise(_roof(scene, wanted))
    if rise is None:
        return _box(scene, wanted)[0], "there is no roof to measure"
    # A slope of one step rises by whole blocks, so it cannot show the half in a pitch of 1.5.
    one_step = _roof(scene, wanted).shape[1] <= 6 and wanted.expected["rise"] > 1
    if abs(rise - wanted.expected["rise"]) > (0.5 if one_step else PITCH_TOLERANCE):
        return _box(scene, wanted)[0], f"the roof rises {rise:g} a column, not {wanted.expected['rise']:g}"
    return None


def _placed(scene: Scene, wanted: Requirement) -> Mask:
    names = _names(wanted, "names")
    return scene.build.map(lambda state: state.name in names)


def _blocks(scene: Scene, wanted: Requirement) -> Miss:
    count, least = int(_placed(scene, wanted)[within(_box(scene, wanted))].sum()), wanted.expected["least"]
    if count >= least:
        return None
    return _box(scene, wanted)[
        0
    ], f"found {count} of the {least} blocks of {' or '.join(wanted.expected['names'])}"


def _absent(scene: Scene, wanted: Requirement) -> Miss:
    if found := cells_of(_placed(scene, wanted)):
        return found[0], f"there is {scene.blocks[found[0]].name} here ({counted(len(found), 'block')})"
    return None


def entrance_towards(scene: Scene, side: str) -> Cell | None:
    """An entrance door that leads from a room to the open air on that side."""
    for cell in (door.position for door in scene.layout.doors if door.kind == "entrance"):
        state, outside, inside = scene.blocks[cell], beside(cell, side), beside(cell, OPPOSITE[side])
        hung = named(state, DOOR) and AXIS[state.get("facing")] == AXIS[side]
        entered = scene.air.indoors(inside) or any(contains(room.box, inside) for room in scene.layout.rooms)
        open_air = not scene.blocks.holds(outside) or scene.air.space[outside] == OUTDOORS
        if hung and entered and open_air:
            return cell
    return None


def _entrance(scene: Scene, wanted: Requirement) -> Miss:
    if entrance_towards(scene, side := wanted.expected["side"]):
        return None
    entrances = [door.position for door in scene.layout.doors if door.kind == "entrance"]
    return entrances[0] if entrances else (0, 0, 0), f"no entrance door leads out to the {side}"


def _plot(scene: Scene, wanted: Requirement) -> Miss:
    columns = np.argwhere((~scene.blocks.named(EMPTY)).any(axis=1))
    width, depth = np.ptp(columns, axis=0) + 1 if len(columns) else (0, 0)
    if width <= wanted.expected["width"] and depth <= wanted.expected["depth"]:
        return None
    return as_cell(np.insert(columns.max(axis=0), 1, 0)), f"the blocks cover {width}x{depth}"


def kind_built(scene: Scene, stair: StairRecord) -> str:
    rises = [(before, after) for before, after in pairwise(stair.route) if after[1] > before[1]]
    if rises and all(named(scene.blocks[before], "ladder|.*_trapdoor") for before, _ in rises):
        return "ladder"
    treads = ((scene.blocks[beside(after, "down")], scene.blocks[before]) for before, after in rises)
    if not rises or not all(
        named(tread, ".*_(stairs|slab)") or named(own, ".*_slab") for tread, own in treads
    ):
        return "broken"
    steps = [(int(np.sign(b[0] - a[0])), int(np.sign(b[2] - a[2]))) for a, b in pairwise(stair.route)]
    runs = len(list(groupby(step for step in steps if any(step))))
    return {1: "straight", 2: "l", 3: "u"}.get(runs, "spiral" if runs else "broken")


def _stair(scene: Scene, wanted: Requirement) -> Miss:
    own = f"{wanted.component}/"
    stairs = [stair for stair in scene.layout.stairs if stair.route and f"{stair.component}/".startswith(own)]
    kinds = [kind_built(scene, stair) for stair in stairs]
    if wanted.expected["kind"] in kinds:
        return None
    if not stairs:
        return _box(scene, wanted)[0], "there is no stair"
    return stairs[0].route[0], f"the stair is {kinds[0]!r}, not {wanted.expected['kind']!r}"


def _number(value: object) -> bool:
    return isinstance(value, int | float)


def _word(value: object) -> bool:
    return isinstance(value, str)


def _words(value: object) -> bool:
    return isinstance(value, list | tuple) and all(map(_word, value))


def _word_lists(value: object) -> bool:
    return isinstance(value, list | tuple) and all(map(_words, value))


_axis = ("x", "z").__contains__

# Each kind's measure, and what `expected` must hold for it. A Layout may come from an edited file.
_MEASURES: dict[str, tuple[Callable[[Scene, Requirement], Miss], dict[str, Callable[[object], bool]]]] = {
    "size": (_size, {"axis": _axis, "length": _number}),
    "rooms": (_rooms, {"level": _number, "purposes": _word_lists}),
    "height": (_height, {"level": _number, "clear": _number}),
    "ridge": (_ridge, {"axis": _axis, "blocks": _words}),
    "pitch": (_pitch, {"axis": _axis, "blocks": _words, "rise": _number}),
    "blocks": (_blocks, {"names": _words, "least": _number}),
    "absent": (_absent, {"names": _words}),
    "entrance": (_entrance, {"side": ("north", "east", "south", "west").__contains__}),
    "plot": (_plot, {"width": _number, "depth": _number}),
    "stair": (_stair, {"kind": _word}),
}
