"""Outlines, plans, towers, wings and levels."""

import numpy as np
from scipy import ndimage

from hearthwright.checks.assessment.survey import box_over, lies_towards, parts_of
from hearthwright.checks.rules.requirements import kind_built
from hearthwright.geometry.masks import Mask, bounds_of, grown, outline_mask, shrunk
from hearthwright.geometry.rect import Rect
from hearthwright.language.evidence.sight import Body, Floor, Sight, around
from hearthwright.model.boxes import contains
from hearthwright.model.layout import Box

_PATCH = np.ones((3, 3), bool)
_CURVED = {"round", "octagon"}
_LETTERS = {1: "l", 2: "t"}
"""By the corners that are cut out of the plan."""


def floor_box(floor: Floor) -> Box:
    walls = floor.walls
    return (walls.x0, floor.y - 1, walls.z0), (walls.x1, floor.y + 2, walls.z1)


def shapes_of(sight: Sight, body: Body) -> set[str]:
    """The outlines that the walls follow best. A small circle and a small octagon are the same blocks."""
    fits = {}
    for shape in "square", "round", "octagon":
        shares = []
        for floor in body.storeys or body.floors:
            outline = outline_mask(sight.blocks.size[::2], floor.walls, shape.replace("square", "rectangle"))
            walled = sight.shell[:, floor.y + 1 : floor.y + 3].mean(axis=1)
            # Partitions are inside too, or they would count against the smaller outline.
            inside = sight.survey.indoors[:, floor.y : floor.y + 3].any(axis=1) | (walled > 0)
            # A curved wall is one block thin, and its blocks meet at their corners.
            shares.append(np.where(shrunk(outline, corners=False), inside, walled)[outline].mean())
        fits[shape] = np.mean(shares)
    best = {shape for shape, fit in fits.items() if fit >= max(0.7, max(fits.values()) - 0.005)}
    small = max(body.walls.width, body.walls.depth) < 9
    return best | _CURVED if small and best & _CURVED else best


def _elongation(walls: Rect) -> float:
    return max(walls.width, walls.depth) / min(walls.width, walls.depth)


def _is_tower(sight: Sight, body: Body) -> bool:
    tall = body.floors[-1].y + 4 - body.floors[0].y
    if _elongation(body.walls) > 1.3 or len(body.floors) < 2:
        return False
    overtops = sight.main is not None and body.floors[-1].y > sight.main.floors[-1].y
    slim = len(body.storeys) > 2 and tall >= 1.3 * body.walls.width
    return slim or ((overtops or "square" not in shapes_of(sight, body)) and tall >= body.walls.width)


def parts(sight: Sight, kind: str) -> list[Body]:
    """The volumes beside the main one that are a `tower`, a `wing`, or a `gatehouse` with the way in."""
    others = [body for body in sight.bodies if body is not sight.main]
    doors = [door[0] for door in sight.assessed("door", "outside")]
    ways_in = [door.position for door in sight.layout.doors if door.kind == "entrance"]
    if kind == "gatehouse":
        return [body for body in others if any(contains(body.box, at) and at in doors for at in ways_in)]
    return [body for body in others if _is_tower(sight, body) == (kind == "tower")]


def plans_of(sight: Sight, main: Body) -> set[str]:
    plans = shapes_of(sight, main)
    if _elongation(main.walls) > 1.2:
        plans.discard("square")
    if _elongation(main.walls) >= 1.5:
        plans.add("long")
    built = np.zeros_like(sight.survey.footprint)
    for body in main, *parts(sight, "wing"):
        built[body.walls.slices] = True
    return plans | _letters(built[bounds_of(built).slices])


def _letters(built: Mask) -> set[str]:
    sides = [[lies_towards(built, axis, step) for step in (1, -1)] for axis in (0, 1)]
    between = (sides[0][0] & sides[0][1] | sides[1][0] & sides[1][1]) & ~built
    if courts := len(parts_of(ndimage.binary_opening(between, _PATCH))):
        return {"courtyard", "u" if courts == 1 else "h"}
    corners = len(parts_of(ndimage.binary_opening(~built, _PATCH[:2, :2]), 6))
    return {_LETTERS[corners]} if corners in _LETTERS else set()


def heights_of(sight: Sight, main: Body) -> list[int]:
    """From the ground to the top of the main volume's roof, and to the highest roof of all."""
    beside = sight.ground[grown(sight.columns(main.box), 3) & ~sight.survey.footprint & (sight.ground >= 0)]
    foot = int(np.percentile(beside, 75)) if beside.size else main.floors[0].y - 1
    tops = sight.survey.roof_y
    return [int(tops[sight.columns(main.box)].max()) - foot, int(tops.max()) - foot]


def cellars(sight: Sight) -> list[Box]:
    """Floors under another, and lower than the ground beside the house."""
    return [
        floor_box(floor)
        for body in sight.bodies
        for floor in body.floors[:-1]
        if floor.kind == "cellar" and sight.ground[grown(sight.columns(body.box), 4)].max() >= floor.y
    ]


def lofts(sight: Sight) -> list[Box]:
    return [floor_box(body.floors[-1]) for body in sight.bodies if body.floors[-1].kind == "loft"]


def overhangs(sight: Sight) -> list[Box]:
    return [
        floor_box(upper)
        for body in sight.bodies
        for lower, upper in zip(body.floors, body.floors[1:], strict=False)
        if upper.walls.width > lower.walls.width or upper.walls.depth > lower.walls.depth
    ]


def stilts(sight: Sight) -> list[Box]:
    """Daylight or water under a lowest floor, with posts through it."""
    found = []
    for body in sight.bodies:
        under, y = sight.columns(floor_box(body.floors[0])), body.floors[0].y - 2
        posts = under & sight.survey.built[:, max(0, y - 1) : y + 1].all(axis=1)
        if (
            y > 0
            and np.asarray(sight.outdoors[:, y - 1 : y + 1].any(axis=1))[under].mean() >= 0.4
            and posts.sum() >= 4
        ):
            found.append(box_over(posts, y - 1, y))
    return found


def stairs(sight: Sight, *kinds: str) -> list[Box]:
    routes = (stair.route for stair in sight.layout.stairs if kind_built(sight.scene, stair) in kinds)
    followed = [box for route in routes if (box := around((cell, cell) for cell in route))]
    return followed or sight.assessed("stair", *kinds)


def stairs_to_every_floor(sight: Sight) -> list[Box]:
    scene = sight.scene
    reached = all(any(scene.usable[at] for at in scene.free_floor(room).values()) for room in sight.rooms)
    return stairs(sight, "straight", "l", "u", "spiral") if reached else []
