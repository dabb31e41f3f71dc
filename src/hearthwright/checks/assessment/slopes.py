"""Pitched roofs in a height map: each point or ridge, with the slopes that fall from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy import ndimage

from hearthwright.checks.assessment.survey import parts_of
from hearthwright.checks.roofs import Heights
from hearthwright.geometry.masks import Mask

_CLIFF = 4.5
"""A greater fall between two columns is a wall, not a slope."""
_LONGEST_GAP = 5
"""A cupola or a cross roof may hide this much of a ridge."""
_SPIRE_PITCH = 1.45


@dataclass(frozen=True)
class Pitched:
    kind: str
    columns: Mask
    top: float


def _descent(line: Heights, steepest: float = _CLIFF) -> tuple[list[float], bool]:
    """The heights down the slope that starts a line, and whether it runs right to the edge of the house."""
    slope = [float(line[0])]
    for index in range(1, len(line)):
        height = float(line[index])
        if np.isnan(height):
            return slope, True
        # Full blocks make a low pitch in treads two wide.
        tread = index > 1 and height == slope[-1] == slope[-2] - 1 and not line[index + 1] >= height
        if not (0 < slope[-1] - height <= steepest or tread):
            return slope, False
        slope.append(height)
    return slope, True


def point_kind(profile: Heights) -> str:
    """From the heights between the tip and the wall."""
    run, fall = len(profile) - 1, profile[0] - profile[-1]
    if profile[0] - np.interp(run / 2, range(run + 1), profile) < 0.37 * fall and fall >= 0.55 * run:
        return "dome"
    # On a small dome the finial hides the flat top, and only the steep rim tells.
    *inner, rim = -np.diff(profile)
    if rim >= max(1, 1.5 * max(inner)) and min(inner) <= 0.5:
        return "dome"
    return "spire" if fall >= _SPIRE_PITCH * run else "hip"


def _points(heights: Heights, uncut: Heights) -> Iterator[Pitched]:
    """Summits about as long as they are wide, from which the roof falls away on every side."""
    known = np.nan_to_num(heights)
    summits = (known == ndimage.maximum_filter(known, 3)) & (known > 0)
    for summit in parts_of(summits, 1, np.ones((3, 3), bool)):
        top = known[summit].max()
        level = ndimage.binary_propagation(summit, mask=known == top)
        (x0, z0), (x1, z1) = (ends(np.argwhere(level), axis=0) for ends in (np.min, np.max))
        if abs((x1 - x0) - (z1 - z0)) > 1 or (level & ~summits).any():
            continue
        x, z, flat = (x0 + x1) // 2, (z0 + z1) // 2, int(max(x1 - x0, z1 - z0)) // 2
        rays = heights[x0::-1, z], heights[x1:, z], heights[x, z0::-1], heights[x, z1:]
        slopes = sorted((_descent(ray, 2 * _CLIFF) for ray in rays), key=lambda each: len(each[0]))
        # A bump on a crested ridge hardly falls along it.
        # Of a steeple, whose tip was cut, one tall step may be all that is left.
        least = 1 if uncut[summit].max() >= top + 2 and flat == 1 else 2
        drops = [slope[0] - slope[:3][-1] if len(slope) > least else 0 for slope, _ in slopes]
        if min(drops) <= 0.3 * np.median(drops):
            continue
        run = min((len(slope) for slope, free in slopes[1:] if free), default=len(slopes[1][0])) - 1
        if flat > run + 1:
            continue
        falls = np.median([slope[1 : run + 1] for slope, _ in slopes if len(slope) > run], axis=0)
        profile = np.concatenate([[min(uncut[summit].max(), top + 3)], [top] * flat, falls])
        columns = np.zeros(heights.shape, bool)
        columns[max(0, x0 - run) : x1 + run + 1, max(0, z0 - run) : z1 + run + 1] = True
        yield Pitched(point_kind(profile), columns & (heights >= falls[-1] - 3), float(top))


def _half_spans(heights: Heights) -> Heights:
    """For each column on a crest that runs along the first axis, how far the longer slope reaches."""
    spans = np.zeros(heights.shape)
    for row, line in enumerate(heights):
        for first, beyond in pairwise(np.flatnonzero(line[1:] != line[:-1]) + 1):
            if line[first - 1] < line[first] > line[beyond]:
                steps = [len(_descent(side)[0]) - 1 for side in (line[first::-1], line[beyond - 1 :])]
                if min(steps) and beyond - first <= 2 * min(steps) + 1 and sum(steps) >= 3:
                    middle = slice((first + beyond - 1) // 2, (first + beyond) // 2 + 1)
                    spans[row, middle] = max(steps) + (beyond - first - 1) // 2
    return spans


def _end_kind(
    line: Heights, eaves: Heights, half: int, steepest: float, depth: float
) -> tuple[int, str | None]:
    """How many columns the roof falls past the end of its ridge, and what that makes it, if known.

    `depth` is how far it falls at the sides.
    """
    finial = int(0 < line[1] - line[0] <= 0.5 and line[2] < line[0])
    slope, free = _descent(line[finial:], steepest + finial / 2)
    steps = finial + len(slope) - 1
    if len(slope) > 2 and line[0] - slope[-1] >= depth > 0:
        return min(steps, half + finial), "hip"
    if not free:
        return min(steps, half), "hip" if steps >= half else None
    verge = eaves[steps + 1]
    # A verge that stands as high as the ridge makes a gable, whatever dips behind it.
    last = verge if verge >= slope[-1] - steepest else slope[-1]
    if slope[0] - last < 1 or last > slope[-1]:
        return steps, "gable"
    return steps, "hip" if steps >= half else "half_hip"


def _under_ridge(heights: Heights, eaves: Heights, spans: Heights, rows: list[int], at: int) -> Pitched:
    top = float(np.median(heights[rows, at]))
    sides = [side for row in rows for side in (heights[row, at::-1], heights[row, at:])]
    to_edge = min(int(np.isnan(side).argmax()) - 1 for side in sides)
    half = max(1, min(to_edge, int(spans[rows, at].max())))
    steepest = 0.5 + float(np.median([-np.diff(_descent(side)[0]).min(initial=0) for side in sides]))
    depth = float(np.median([side[0] - np.nanmin(side[: half + 1]) for side in sides]))
    ways = slice(rows[0], None, -1), slice(rows[-1], None)
    (back, first), (on, second) = (
        _end_kind(heights[way, at], eaves[way, at], half, max(1, steepest), depth) for way in ways
    )
    kind = next((kind for kind in ("hip", "half_hip") if kind in (first, second)), "gable")
    low, high = (half + bool(spans[rows, at + step].any()) for step in (-1, 1))
    columns = np.zeros(heights.shape, bool)
    columns[rows[0] - back : rows[-1] + on + 1, max(0, at - low) : at + high + 1] = True
    return Pitched(kind, columns & (heights <= top + 1), top)


def _ridges(heights: Heights, eaves: Heights) -> Iterator[Pitched]:
    """Every level stretch of crest along the first axis, as if it were a roof."""
    spans = _half_spans(heights)
    for at in np.flatnonzero(spans.any(axis=0)):
        line, crest = heights[:, at], spans[:, at] > 0
        for level in np.unique(line[crest]):
            rows = np.flatnonzero(crest & (line == level)).tolist()
            stretches = [[rows[0]]]
            for before, row in pairwise(rows):
                if row - before > _LONGEST_GAP + 1 or not (line[before:row] >= level - 0.5).all():
                    stretches.append([])
                stretches[-1].append(row)
            for stretch in stretches:
                # A crested ridge goes up and down by half a block, and may end on either.
                ends = [row for row in (stretch[0] - 1, stretch[-1] + 1) if abs(line[row] - level) <= 0.5]
                crested = len(stretch) > 1 and 1 not in np.diff(stretch)
                between = line[stretch[0] : stretch[-1] + 1]
                sunk = not crested and level < between.max() <= level + 0.5  # two steps of a low hip
                # A ridge that is a few columns wide would pass for a very short one across it.
                broad = (heights[stretch[0], max(0, at - 2) : at + 3] == level).sum() > len(stretch) + 1
                if (
                    len(stretch) > 1
                    and not (sunk or broad)
                    and (between > level).sum() <= max(3, len(stretch))
                ):
                    yield _under_ridge(heights, eaves, spans, sorted(stretch + ends * crested), int(at))


def pitched_roofs(heights: Heights, uncut: Heights, eaves: Heights) -> list[Pitched]:
    """Candidates, which may overlap: points, then ridges, the largest first.

    `uncut` still has the tips of spires, and `eaves` is the roof just outside the walls.
    """
    heights, uncut, eaves = (np.pad(each, 2, constant_values=np.nan) for each in (heights, uncut, eaves))
    ridges = [
        *_ridges(heights, eaves),
        *(replace(r, columns=r.columns.T) for r in _ridges(heights.T, eaves.T)),
    ]
    return [
        replace(roof, columns=roof.columns[2:-2, 2:-2])
        for group in (list(_points(heights, uncut)), ridges)
        for roof in sorted(group, key=lambda roof: (-roof.columns.sum(), -roof.top, roof.kind))
    ]
