"""Replaces the blocks that the limits rule out, and mends what their going harms."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hearthwright.architecture.limits.materials import contradiction
from hearthwright.architecture.limits.needs import meeting
from hearthwright.architecture.limits.relighting import held_up, relight
from hearthwright.architecture.limits.stand_ins import renamed, stand_in
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.kinds import named
from hearthwright.blocks.light import emission
from hearthwright.blocks.sides import STEP, Cell, beside
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.design.limits import excluded
from hearthwright.geometry.canvas import Canvas
from hearthwright.geometry.masks import Mask, cells_of, grown, mask_of, neighbour, prism
from hearthwright.model.boxes import slices_of
from hearthwright.model.layout import Requirement
from hearthwright.model.purposes import PURPOSES


def substitute(scene: Scene) -> None:
    limits, canvas = scene.plan.limits, scene.canvas
    banned = excluded(limits)
    changed = canvas.where(lambda state: state.name in banned)
    if not changed.any():
        return
    before = canvas.grid.copy()
    lost_lights = cells_of(
        changed & canvas.where(lambda state: emission(state) > 12 and state.name != "campfire")
    )
    _keep_needs(scene)
    clear_mushrooms(canvas, changed)
    numbers = np.arange(len(canvas.palette), dtype=np.uint16)
    for number in np.unique(canvas.grid[changed]).tolist():
        state = canvas.palette[number]
        if state.name in banned:
            numbers[number] = canvas.number(_replacement(scene, state, canvas.grid == number))
    canvas.grid[:] = numbers[canvas.grid]
    _clear_loose(scene, cells_of(changed & (canvas.grid == 0)), changed)
    relight(scene, [cell for cell in lost_lights if not emission(canvas[cell])])
    scene.requirements[:] = [_restated(scene, wanted, before) for wanted in scene.requirements]


def clear_mushrooms(canvas: Canvas, lost: Mask) -> None:
    """Only podzol keeps them in daylight, so they go with the soil that they stood on."""
    mushrooms = canvas.where(lambda state: named(state, "(red|brown)_mushroom"))
    canvas.grid[mushrooms & neighbour(lost, "down")] = 0


def _replacement(scene: Scene, state: BlockState, where: Mask) -> BlockState:
    limits = scene.plan.limits
    name = stand_in(state.name, excluded(limits))
    if name is None:
        remedy = "Leave out the part that has it"
        field = "volumes" if (where & scene.plan.footprint[:, None, :]).any() else "site"
        raise contradiction(limits, state.name, "Nothing can stand in for", field, remedy=remedy)
    hangs = state.get("hanging") == "true" and name == "torch"
    return AIR if hangs else renamed(state, name)


def _keep_needs(scene: Scene) -> None:
    """Where a room's need is met only by blocks that must go, they become others that meet it."""
    canvas, banned = scene.canvas, excluded(scene.plan.limits)
    for room in scene.plan.rooms:
        columns, floor = grown(mask_of(scene.plan.area, room.columns)), room.storey.floor
        inside = prism(columns, floor + 1, floor + 3, canvas.size[1])
        for need in (need for purpose in room.purposes for need in PURPOSES[purpose].needs):
            names = meeting(need)
            for number in np.unique(canvas.grid[inside]).tolist():
                state = canvas.palette[number]
                if state.name in banned and state.name in names and stand_in(state.name, banned) not in names:
                    name = next(name for name in names if name not in banned)
                    canvas.grid[inside & (canvas.grid == number)] = canvas.number(renamed(state, name))


def _clear_loose(scene: Scene, gaps: list[Cell], changed: Mask) -> None:
    """Takes away chains that hold nothing now, and whatever stood on or hung from a block that has gone."""
    canvas = scene.canvas
    waiting = cells_of(changed)
    for cell in gaps:
        while canvas[cell := beside(cell, "up")].name == "chain":
            canvas.put(cell, AIR)
    for cell in waiting:
        for near in (cell, *(beside(cell, direction) for direction in STEP)):
            if canvas[near] != AIR and not held_up(canvas, near, canvas[near]):
                canvas.put(near, AIR)
                waiting.append(near)


def _restated(scene: Scene, wanted: Requirement, before: np.ndarray) -> Requirement:
    """A count of an attachment's or a feature's own blocks goes on to count their stand-ins."""
    canvas, banned = scene.canvas, excluded(scene.plan.limits)
    names = wanted.expected.get("names", ())
    if wanted.kind != "blocks" or not wanted.box or not (gone := [name for name in names if name in banned]):
        return wanted
    box = slices_of(wanted.box)
    counted = np.array([state.name in names for state in canvas.palette])[before[box]]
    now = canvas.grid[box][counted]
    if not now.any():
        raise contradiction(
            scene.plan.limits, gone[0], "This is made of", wanted.field, remedy="Leave it out"
        )
    kept = sorted({canvas.palette[number].name for number in np.unique(now[now > 0]).tolist()})
    least = max(1, wanted.expected["least"] - int((now == 0).sum()))
    return replace(wanted, expected={"names": kept, "least": least})


def limit_requirements(plan: Plan) -> Iterator[Requirement]:
    limits = plan.limits
    if limits.plot:
        width, depth = limits.plot
        yield Requirement(field="limits/plot", kind="plot", expected={"width": width, "depth": depth})
    for field in "limits/avoid", "limits/tier":
        if names := sorted(name for name, (limit, _) in excluded(limits).items() if limit == field):
            yield Requirement(field=field, kind="absent", expected={"names": names})
