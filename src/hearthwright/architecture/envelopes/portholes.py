"""Round windows, bored from the rooms out to where the mound or the bark lets them be seen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import dist

from hearthwright.architecture.envelopes.openings import Light, is_bare, wall_up
from hearthwright.architecture.envelopes.swell import buried
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import RoomPlan
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, beside
from hearthwright.blocks.state import AIR, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.model.layout import WindowRecord

_DEEPEST = 6
_FLOOR_PER_WINDOW = 14


@dataclass(frozen=True)
class Bore:
    light: Light
    room: RoomPlan
    shaft: list[Cell]
    """The air between the room and the glass."""
    mouth: list[Cell]
    """The room's cells before that."""
    lining: list[Cell]


def _yields(scene: Scene, cell: Cell) -> bool:
    return scene.canvas.free(cell) or (is_bare(scene, cell) and not scene.canvas.claims[cell])


def survey(scene: Scene, room: RoomPlan, frame: Frame, width: int) -> Bore | None:
    """The bore to a window whose lowest pane on the left is at `frame`, if nothing is in its way."""
    canvas, plan, storey = scene.canvas, scene.plan, room.storey
    places, sill = list(product(range(width), (0, 1))), frame.origin[1]
    shaft, mouth = list[Cell](), list[Cell]()
    for u, y in places:
        depth = next((w for w in range(1, _DEEPEST + 1) if frame.column(u, -w) in room.columns), None)
        column = frame.column(u, 1)
        if depth is None or scene.land.heights[column] + scene.land.water[column] >= sill:
            return None
        if not (scene.land.plot[column] and all(canvas.free(frame.cell(u, y, w)) for w in (1, 2))):
            return None
        shaft += [frame.cell(u, y, -w) for w in range(1, depth)]
        mouth.append(frame.cell(u, y, -depth))
    panes = tuple(frame.cell(u, y, 0) for u, y in places)
    hollow = {*shaft, *panes}
    around = {
        beside(cell, side) for cell in hollow for side in ("up", "down", frame.right, OPPOSITE[frame.right])
    }
    lining = sorted(
        cell
        for cell in around - hollow
        if not (cell[::2] in room.columns and canvas.claimed(cell, Claim.ROOM))
    )
    sound = (
        all(canvas.claimed(cell, Claim.ROOM) and canvas.empty(cell) for cell in mouth)
        and all(_yields(scene, cell) for cell in hollow)
        and all(
            cell in lining for cell in around - hollow if frame.local(cell[::2])[1] == 0
        )  # to hold the panes
        and all(_yields(scene, cell) or all(sturdy(canvas[cell], side) for side in SIDES) for cell in lining)
        and not any(plan.taken[x, z] and y <= plan.entrance.y + 2 for x, y, z in lining)
    )
    # A volume's size is measured to its lowest walls, so the shaft is glazed there too.
    _, wall = frame.local((storey.rect.edge(frame.out),) * 2)
    inner = [cell for cell in shaft if frame.local(cell[::2])[1] == wall and storey.level == 0]
    record = WindowRecord(component=storey.mass.name, cells=(*panes, *inner), facing=frame.out)
    return Bore(Light(frame, width, 2, storey, record), room, shaft, mouth, lining) if sound else None


def glaze(scene: Scene, bore: Bore) -> None:
    """Amber glass in a ring of wood, or a knothole in bark, with a glowing fungus for the sill behind it."""
    canvas, light = scene.canvas, bore.light
    frame, wood, knotted = light.frame, scene.palette.timber, light.envelope == "roots"
    for cell in bore.lining:
        lining = wood if knotted or frame.local(cell[::2])[1] == 0 else scene.palette.joinery
        if _yields(scene, cell):
            canvas.put(cell, lining.log(stripped=not knotted, bark=True), Surface.TRIM)
    for cell in bore.shaft:
        canvas.put(cell, AIR)
    for cell in light.record.cells:
        canvas.put(cell, block("glass_pane" if cell in bore.shaft else "orange_stained_glass_pane"))
    for u in range(light.width):
        if frame.cell(u, 0, -1) in bore.shaft:
            canvas.put(frame.cell(u, -1, -1), block("shroomlight"), Surface.TRIM)
    if knotted:  # in a face, the plaster rounds it off
        for u in range(light.width):
            canvas.add(frame.cell(u, -1, 1), frame.state(scene.palette.joinery.shelf("south")))
        for (u, inward), y in product(((-1, "east"), (light.width, "west")), (-1, 2)):
            canvas.add(frame.cell(u, y, 0), frame.state(wood.stairs(inward, top=y < 0)), tag=Surface.TRIM)
    canvas.claim(bore.shaft, Claim.RESERVED)
    canvas.claim((*bore.mouth, *(beside(cell, frame.out) for cell in light.record.cells)), Claim.VIEW)
    scene.windows.append(light.record)


def _bores(scene: Scene, room: RoomPlan, width: int) -> Iterator[Bore]:
    storey = room.storey
    in_trunk = storey not in buried(storey.mass)
    sill = storey.floor + (3 if in_trunk and storey.height > 4 else 2)
    for (x, z), side in product(sorted(room.columns), SIDES):
        inner = Frame((x, sill, z), side)
        if inner.column(0, 1) in room.columns:
            continue
        walls = (
            w for w in range(1, _DEEPEST) if any(storey.footprint[inner.column(u, w)] for u in range(width))
        )
        wall = max(walls, default=0)
        for proud in (1, 0) if in_trunk else (2, 1, 0):
            if bore := survey(scene, room, inner.moved(0, 0, wall + proud), width):
                yield bore
                break


def _worth(scene: Scene, bore: Bore, kept: list[Light]) -> float:
    """High for a window with an open view, on a side that has none yet. Negative if it crowds another."""
    light, plan = bore.light, scene.plan
    frame, middle = light.frame, light.middle
    ahead = (frame.column(u, w) for u in range(-2, light.width + 2) for w in range(6))
    hemmed = 0 if light.in_trunk else sum(bool(plan.footprint[column]) for column in ahead)
    stacks = (frame.local(chimney.frame.column(0, 1)) for chimney in plan.chimneys)
    hemmed += 4 * any(-3 <= u <= light.width + 2 and -1 <= w <= 5 for u, w in stacks)
    peers = [other for other in kept if other.in_trunk == light.in_trunk]
    gap = min((dist(middle, other.middle) for other in peers), default=12)
    if not light.in_trunk:
        gap = min(gap, dist(middle, plan.entrance.frame.cell(0, 2, 0)) - 1)
    crowding = max((5 if light.in_trunk else 7.5 if light.envelope == "roots" else 9) - gap, 0)
    alike = sum(other.frame.out == frame.out for other in peers)
    front = frame.out == plan.entrance.facing
    return 6 + 0.1 * min(gap, 12) + front - 2 * alike - hemmed - 0.1 * len(bore.lining) - 20 * crowding


def bore_windows(scene: Scene, made: list[Bore]) -> list[Light]:
    """Adds to those `made`: one for each room that can have one, and more where they have space."""
    rng, rooms = (
        scene.dice.stream("envelope/windows"),
        [r for r in scene.plan.rooms if r.storey.mass.envelope != "none"],
    )
    rooms = [room for room in rooms if room.storey.kind != "loft"]
    options = {room: [(bore, rng.random()) for bore in _bores(scene, room, 2)] for room in rooms}
    kept = list(made)

    def add(room: RoomPlan, bores: list[tuple[Bore, float]], least: float) -> bool:
        lights = [each.light for each in kept]
        rated = [(_worth(scene, bore, lights) + luck, bore) for bore, luck in bores]
        for worth, planned in sorted(rated, key=lambda each: -each[0]):
            if worth > least and (bore := survey(scene, room, planned.light.frame, planned.light.width)):
                glaze(scene, bore)
                kept.append(bore)
                return True
        return False

    for turn, room in product(range(4), sorted(rooms, key=lambda room: len(options[room]))):
        has = sum(bore.room is room for bore in kept)
        most = (
            2 if room.storey not in buried(room.storey.mass) else 2 + len(room.columns) // _FLOOR_PER_WINDOW
        )
        if has > turn or has >= most:
            continue
        if not add(room, options[room], 0) and not has and not turn:
            add(room, options[room] + [(bore, 0) for bore in _bores(scene, room, 1)], -float("inf"))
    return [bore.light for bore in kept[len(made) :]]


def wall_up_windows(scene: Scene, lights: list[Light]) -> list[Light]:
    """The facade's own windows would lie in pits. Returns those left: in roofs, and in uncovered walls."""
    left = []
    for light in lights:
        in_wall = light.storey.kind != "loft" and light.frame.origin[1] < light.storey.top
        if light.envelope != "none" and in_wall:
            wall_up(scene, light)
        else:
            left.append(light)
    for light in left:  # two windows at a corner share the cell behind them
        sides = light.frame.out, OPPOSITE[light.frame.out]
        scene.canvas.claim((beside(cell, side) for cell in light.record.cells for side in sides), Claim.VIEW)
    return left
