"""The kind and pitch of a volume's roof, and what stands on it."""

from collections.abc import Iterator

import numpy as np

from hearthwright.blocks.kinds import FIRE
from hearthwright.checks.assessment.roofs import roof_heights
from hearthwright.checks.assessment.survey import box_of, box_over, parts_of
from hearthwright.checks.cells import within
from hearthwright.checks.roofs import Heights
from hearthwright.geometry.masks import grown
from hearthwright.language.evidence.sight import Body, Sight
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
    if kind in ("gable", "half_hip"):
        slope = _slope(sight, body)
        knee = len(slope) // 2
        if knee and slope[:knee].mean() >= max(1.5, 1.4 * slope[knee:].mean()):
            kinds.add("gambrel")
    return kinds


def _heights(sight: Sight, body: Body) -> Heights:
    return roof_heights(sight.survey)[within(body.box)[::2]]


def _slope(sight: Sight, body: Body) -> Heights:
    """The rise at each step from the wall to the ridge, on the side where the roof climbs most."""
    heights = np.nan_to_num(_heights(sight, body))
    climbs = []
    for turned in heights, heights.T, heights[::-1], heights.T[::-1]:
        middle = turned.shape[1] // 2
        # Dormers only ever raise a slope, and hipped ends lower it.
        lanes = turned[: (len(turned) + 1) // 2, middle - middle // 2 : middle + middle // 2 + 1]
        climbs.append(np.median(np.diff(lanes, axis=0), axis=1))
    return np.asarray(max(climbs, key=lambda climb: (climb > 0).mean() + np.median(climb) / 100))


def pitch_of(sight: Sight, body: Body) -> float:
    return round(float(_slope(sight, body).mean()), 1)


def _gablets(sight: Sight, body: Body) -> Iterator[tuple[Box, int]]:
    """Little ridges that run out to a wall, each with how many steps its slopes fall."""
    survey, (low, high) = sight.survey, body.box
    known, own = np.nan_to_num(roof_heights(survey)), sight.columns(body.box)
    others = survey.over_rooms & ~own
    for axis in 0, 1:
        before, after = np.roll(known, 1, axis), np.roll(known, -1, axis)
        crests = own & (known > before) & (known > after) & (known - np.minimum(before, after) <= 3)
        for crest in parts_of(crests, 2):
            if np.ptp(known[crest]) > 1 or (grown(crest, 2, corners=False) & others).any():
                continue
            top = int(known[crest].max())
            box = box_over(crest, top - 1, top)
            across, along = 2 * axis, 2 - 2 * axis
            gaps = box[0][along] - low[along], high[along] - box[1][along]
            if min(gaps) > 1 or box[1][along] - box[0][along] > (high[along] - low[along]) / 2:
                continue
            front = box[gaps[1] < gaps[0]]
            line, at = known.take(front[along], 1 - axis), front[across]
            steps = min(
                int(np.logical_and.accumulate((np.diff(side) < 0) & (side[1:] > 0)).sum())
                for side in (line[at::-1], line[at:])
            )
            if 2 * steps + 1 < high[across] - low[across]:
                yield box, steps


def dormers(sight: Sight) -> list[Box]:
    return [box for body in sight.bodies for box, steps in _gablets(sight, body) if steps <= 2]


def cross_gables(sight: Sight) -> list[Box]:
    return [box for body in sight.bodies for box, steps in _gablets(sight, body) if steps > 2]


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
