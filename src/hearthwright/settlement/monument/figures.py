"""Standing figures, modelled from tapering limbs. Lengths are hundredths of the height, and z is forwards."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.geometry.masks import Mask

Knot: TypeAlias = tuple[float, float, float, float]
"""x, y, z and a radius."""


@dataclass(frozen=True)
class Limb:
    knots: tuple[Knot, ...]
    depth: float = 1
    """Its thickness from front to back, as a share of that from side to side. 0 is a flat plate."""
    metal: str | None = None
    """A block for what the figure holds or wears."""


def _limb(*knots: Knot, depth: float = 1, metal: str | None = None) -> Limb:
    return Limb(knots, depth, metal)


def _mirrored(*limbs: Limb) -> list[Limb]:
    return [Limb(tuple((-x, y, z, r) for x, y, z, r in limb.knots), limb.depth, limb.metal) for limb in limbs]


def _paired(*limbs: Limb) -> list[Limb]:
    return [*limbs, *_mirrored(*limbs)]


_KNIGHT = [
    *_paired(
        _limb((8, 1, 4, 3.2), (7.5, 2, 0, 3.6), (7, 13, 0, 3.9), (6.5, 22, 1, 3.9), (4.5, 38, 0, 5)),
        _limb((8, 63.5, 0, 4.6), (13, 62.5, 0, 4.6)),
    ),
    _limb((0, 40, 0, 10), (0, 48, 0, 7), (0, 58, 0.5, 10), depth=0.62),
    _limb((0, 65, 0, 2.6), (0, 70, 0, 2.6)),
    _limb((0, 74, 0.5, 5.2), (0, 77, 0.5, 5.2)),
    _limb((0, 60, -6, 8), (0, 36, -8, 10), (2, 8, -11, 13), depth=0.25),
    _limb((-13, 63, 0, 3.6), (-21, 60, 1, 3.4), (-23, 71, 3, 3.2)),
    _limb((14, 61, 0, 3.4), (17, 51, 1, 3), (15, 47, 7, 2.8)),
    _limb((16, 50, 10, 7.5), (16, 44, 10, 7), (16, 35, 10, 2), depth=0.3),
    _limb((-23, 68, 3, 0), (-23, 101, 3, 0), metal="iron_block"),
    _limb((-27, 75, 3, 0), (-19, 75, 3, 0), metal="gold_block"),
    _limb((16, 51, 12, 0), (16, 39, 12, 0), metal="gold_block"),
    _limb((13, 47.5, 12, 0), (19, 47.5, 12, 0), metal="gold_block"),
]
_ANGEL = [
    _limb((0, 0, 0, 13), (0, 10, 0, 10.5), (0, 42, 0, 8), (0, 52, 0, 5.6), (0, 63, 0.5, 7.4), depth=0.75),
    _limb((0, 68, 0, 1.6), (0, 74, 0, 1.6)),
    _limb((0, 78, 1, 4.8), (0, 80, 1, 4.8)),
    *_paired(
        _limb((5, 66, 0, 3), (10, 65, 0, 2.8), (12, 54, 2, 2.6), (3, 50, 11, 2.2)),
        _limb((3, 60, -7, 5), (15, 68, -7, 5), (22, 86, -7, 4.4), (28, 98, -7, 2.6), depth=0),
        _limb((26, 90, -7, 6), (38, 82, -7, 5), (46, 66, -7, 1.6), depth=0),
        _limb((24, 82, -7, 6), (33, 70, -7, 6), (38, 52, -7, 1.6), depth=0),
        _limb((21, 74, -7, 6), (25, 60, -7, 6), (28, 42, -7, 1.6), depth=0),
        _limb((14, 64, -7, 6), (19, 46, -7, 1.6), depth=0),
    ),
    _limb((0, 54, 12, 0), (0, 0, 12, 0), metal="gold_block"),
    _limb((-5, 45, 12, 0), (5, 45, 12, 0), metal="gold_block"),
]
FIGURES = {"figure": _KNIGHT, "angel": _ANGEL}
_HALF_WIDTH, _HALF_DEPTH = 48, 17


def modelled(limbs: list[Limb], height: int) -> tuple[Mask, dict[str, Mask]]:
    """The body in half blocks, and the whole blocks of each metal."""
    unit = height / 100
    reach = np.ceil(np.array([_HALF_WIDTH, 0, _HALF_DEPTH]) * unit).astype(int)
    size = np.add(2 * reach, (1, height, 1))
    body = np.zeros(2 * size, bool)
    metals = {limb.metal: np.zeros(size, bool) for limb in limbs if limb.metal}
    origin = np.add(reach, (0.5, 0, 0.5))
    shift = np.append(origin, 0)
    for limb in limbs:
        for start, end in pairwise(np.array(limb.knots) * unit):
            if limb.metal:  # Straight bars, so that they stay crisp at any size.
                # Both ends are rounded about the bar's middle, which keeps a cross even.
                middle = np.floor((start + end)[:3] / 2 + origin)
                half = np.round(np.abs(end - start)[:3] / 2 + 0.01) + height // 64
                low, high = (middle - half).clip(0).astype(int), (middle + half + 1).astype(int)
                metals[limb.metal][tuple(map(slice, low, high))] = True
            else:
                _add_cone(body, 2 * (start + shift), 2 * (end + shift), limb.depth)
    return body, metals


def _add_cone(body: Mask, start: NDArray[np.float64], end: NDArray[np.float64], depth: float) -> None:
    plane, thickness = int(start[2]) // 2 * 2, 2 + body.shape[1] // 120 * 2
    widest = max(start[3], end[3]) + 2
    low = (np.minimum(start, end)[:3] - widest).clip(0).astype(int)
    box = tuple(map(slice, low, (np.maximum(start, end)[:3] + widest).astype(int)))
    if not depth:
        box = *box[:2], slice(plane, plane + thickness)
    squash = np.array([1, 1, 1 / depth if depth else 0])
    points = (np.moveaxis(np.indices(body[box].shape), 0, -1) + low + 0.5 - start[:3]) * squash
    axis = (end - start)[:3] * squash
    along = (points @ axis / (axis @ axis)).clip(0, 1)
    radius = np.maximum(start[3] + along * (end[3] - start[3]), 1)
    body[box] |= np.linalg.norm(points - along[..., None] * axis, axis=-1) <= radius
