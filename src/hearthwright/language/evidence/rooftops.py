"""The kind and pitch of a volume's roof, and what stands on it."""

from collections.abc import Iterator

import numpy as np

from hearthwright.blocks.kinds import FIRE
from hearthwright.blocks.sides import AXIS, SIDES, STEP
from hearthwright.checks.assessment.roofs import roof_heights
from hearthwright.checks.assessment.slopes import point_kind
from hearthwright.checks.assessment.survey import parts_of
from hearthwright.checks.cells import within
from hearthwright.checks.roofs import Heights, lowest_section, ridge_runs_along, typical_rise
from hearthwright.geometry.masks import bounds_of
from hearthwright.geometry.rect import column_at, outward
from hearthwright.language.evidence.sight import Body, Sight
from hearthwright.model.boxes import box_of, contains
from hearthwright.model.layout import Box

_ALSO = {"terrace": {"flat"}, "battlement": {"flat"}}


def roof_kinds(sight: Sight, body: Body) -> set[str]:
    """The words that are true of the roof that best matches a volume."""
    own = sight.columns(body.box)

    def overlap(box: Box) -> float:
        return float((sight.columns(box) & own).sum() / (sight.columns(box) | own).sum())

    roofs = [each for each in sight.features if each.kind == "roof" and overlap(each.box)]
    if not roofs:
        return set()
    kind = max(roofs, key=lambda each: overlap(each.box)).detail
    kinds = {kind, *_ALSO.get(kind, ())}
    if kind in ("gable", "half_hip", "hip"):
        kinds = _hipped(_along_ridge(sight, body)) or kinds
    if kinds & {"gable", "half_hip"}:
        section = lowest_section(_along_ridge(sight, body))[0]
        rises = np.diff(section[: (len(section) + 1) // 2])
        if len(rises) > 2 and rises[0] >= 2 and rises[-1] <= 1 and (np.diff(rises) <= 0.5).all():
            kinds.add("gambrel")
    return kinds


def _hipped(heights: Heights) -> set[str]:
    """By how far the ridge falls at an end wall, which is plainer in one volume than across a whole house."""
    section = lowest_section(heights)[0]
    middle = len(section) // 2
    top, eaves = section[middle], np.fmin(section[0], section[-1])
    fall = top - np.fmin(heights[0, middle], heights[-1, middle])
    if not (top > eaves and fall >= 1):
        return set()
    if fall < 0.75 * (top - eaves):
        return {"half_hip"}
    profile = lowest_section(heights[len(heights) // 4 : -len(heights) // 4])[0][middle:]
    return {"hip", point_kind(profile)} if middle > 1 else {"hip"}


def _along_ridge(sight: Sight, body: Body) -> Heights:
    heights = roof_heights(sight.survey)[within(body.box)[::2]]
    return heights if ridge_runs_along(heights) else heights.T


def pitch_of(sight: Sight, body: Body) -> float:
    return typical_rise(_along_ridge(sight, body)) or 0


def _peaks(line: Heights) -> Iterator[tuple[int, int]]:
    """Where a small gable stands in a row of heights, and how many steps it falls."""
    for at in range(2, len(line) - 2):
        steps = min(
            int(np.logical_and.accumulate(np.diff(side) < 0).sum()) for side in (line[at::-1], line[at:])
        )
        pointed = line[at - 1] == line[at + 1] >= line[at] - 1.5
        if steps >= 2 and pointed and 2 * steps + 1 < len(line):
            yield at, steps


def _gablets(sight: Sight, body: Body) -> Iterator[tuple[Box, int, bool]]:
    """Gables in a slope: each one's place, its steps, and whether it stands on the wall."""
    heights, top = roof_heights(sight.survey), body.floors[-1].walls
    roofed = bounds_of(sight.columns(body.box)) if body.floors[-1].kind == "loft" else top
    kinds = roof_kinds(sight, body)
    ridge = "x" if ridge_runs_along(heights[roofed.slices]) else "z"
    for side in SIDES if kinds & {"gable", "half_hip", "hip"} else ():
        if AXIS[side] == ridge:
            continue
        (low, high), seen = roofed.along(side), set()
        for setback in 0, 1:
            edge = roofed.edge(side) - setback * outward(side)
            row = [column_at(side, at, edge) for at in range(low, high + 1)]
            for at, steps in _peaks(np.array([heights[column] for column in row])):
                (x, z), y = row[at], int(heights[row[at]])
                before = (x + STEP[side][0] * (setback + 2), 0, z + STEP[side][2] * (setback + 2))
                wing = any(contains(other.box, (before[0], y - 2, before[2])) for other in sight.bodies)
                if not (at in seen or wing):
                    seen.add(at)
                    yield ((x, y - 1, z), (x, y - 1, z)), steps, not setback


def dormers(sight: Sight) -> list[Box]:
    """The narrowest cross gable has a dormer's outline, and counts as either."""
    return [box for body in sight.bodies for box, steps, _ in _gablets(sight, body) if steps <= 3]


def cross_gables(sight: Sight) -> list[Box]:
    return [box for body in sight.bodies for box, _, flush in _gablets(sight, body) if flush]


def cupolas(sight: Sight) -> list[Box]:
    """Four posts round an open middle, under a cap."""
    found = []
    for box in sight.claimed("cupola"):
        solid = sight.survey.bulk[within(box)]
        x, z = solid.shape[0] // 2, solid.shape[2] // 2
        posts = solid[x - 1 : x + 2 : 2, :, z - 1 : z + 2 : 2].all(axis=(0, 2))
        if (posts & ~solid[x, :, z] & sight.covered[within(box)][x, :, z]).any():
            found.append(box)
    return found


def fireplaces(sight: Sight) -> list[Box]:
    """A fire in a room, with masonry over it."""
    survey, lit = sight.survey, sight.blocks.map(lambda state: state.get("lit") != "false")
    fires = sight.blocks.named(FIRE) & lit & survey.indoors & np.roll(survey.bulk, -1, axis=1)
    return [box_of(fire) for fire in parts_of(fires)]
