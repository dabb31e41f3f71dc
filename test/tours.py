"""Our routes from the head of the approach to every room and access place of a house, and back.

In a settlement they lead from the start of its first walk to every goal.
"""

from itertools import pairwise
from math import dist

from hearthwright.blocks.kinds import BED, named
from hearthwright.blocks.sides import OPPOSITE, SIDES, beside
from hearthwright.checks.routes import route_in
from hearthwright.checks.scene import Scene


def tours(build):
    """By name. A room's goal is its usable floor cell that lies farthest from the head of the approach."""
    scene, layout = Scene(build, build.layout), build.layout
    head = layout.approach[0] if layout.approach else layout.walks[0].start
    goals = {f"{part.name} {at}": at for part in layout.components for at in part.access}
    goals |= {f"{walk.name} {at}": _place_for(scene, at) for walk in layout.walks for at in walk.goals}
    for room in build.layout.rooms:
        usable = (cell for cell, stand in scene.free_floor(room).items() if scene.usable[stand])
        goals[room.name] = max(usable, key=lambda cell: dist(cell, head))
    there = {f"to {name}": route_in(scene.blocks, scene.walk, head, goal) for name, goal in goals.items()}
    return there | {
        f"from {name}": route_in(scene.blocks, scene.walk, goal, head) for name, goal in goals.items()
    }


def _place_for(scene, goal):
    """A walk's goal, or the floor beside it if it is a bed."""
    state = scene.blocks[goal]
    if not named(state, BED):
        return goal
    other = state.get("facing") if state.get("part") == "foot" else OPPOSITE[state.get("facing")]
    sides = [beside(half, side) for half in (goal, beside(goal, other)) for side in SIDES]
    sides = [cell for cell in sides if not named(scene.blocks[cell], BED)]
    return next(cell for cell in sides if scene.usable[scene.walk.at(cell)].any())


def unrepeated(routes):
    """Each route less what others have covered at its two ends, but for a run-up of two waypoints."""
    walked, kept = set(), {}
    for name, route in routes.items():
        steps = list(pairwise(route))
        if new := [number for number, step in enumerate(steps) if step not in walked]:
            kept[name] = route[max(0, new[0] - 2) : new[-1] + 3]
        walked.update(steps)
    return kept
