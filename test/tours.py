"""Our routes from the head of the approach to every room and access place of a house, and back."""

from itertools import pairwise
from math import dist

from hearthwright.checks.routes import route_in
from hearthwright.checks.scene import Scene


def tours(build):
    """By name. A room's goal is its usable floor cell that lies farthest from the head of the approach."""
    scene, head = Scene(build, build.layout), build.layout.approach[0]
    goals = {f"{part.name} {at}": at for part in build.layout.components for at in part.access}
    for room in build.layout.rooms:
        usable = (cell for cell, stand in scene.free_floor(room).items() if scene.usable[stand])
        goals[room.name] = max(usable, key=lambda cell: dist(cell, head))
    there = {f"to {name}": route_in(scene.blocks, scene.walk, head, goal) for name, goal in goals.items()}
    return there | {
        f"from {name}": route_in(scene.blocks, scene.walk, goal, head) for name, goal in goals.items()
    }


def unrepeated(routes):
    """Each route less what others have covered at its two ends, but for a run-up of two waypoints."""
    walked, kept = set(), {}
    for name, route in routes.items():
        steps = list(pairwise(route))
        if new := [number for number, step in enumerate(steps) if step not in walked]:
            kept[name] = route[max(0, new[0] - 2) : new[-1] + 3]
        walked.update(steps)
    return kept
