"""The boxes in which air is proven by a count of the other blocks."""

import numpy as np

from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import box_of, moved, size_of, slices_of, volume
from hearthwright.model.layout import Box
from hearthwright.server.questions import COMPARED_AT_MOST

_WORTH_A_COUNT = 100
_WORTH_A_CUT = 0.1


def air_boxes(air: Mask, specified: Mask) -> list[Box]:
    """Boxes of specified cells, each with enough air to be worth a count."""
    width, height, depth = air.shape
    waiting: list[Box] = [((0, 0, 0), (width - 1, height - 1, depth - 1))]
    boxes = []
    while waiting:
        around = waiting.pop()
        if np.count_nonzero(air[slices_of(around)]) < _WORTH_A_COUNT:
            continue
        low, high = (moved(around[0], corner) for corner in box_of(air[slices_of(around)]))
        known = specified[slices_of(box := (low, high))]
        if not known.all():
            waiting += _cut(box, *_edge_of(~known))
        elif volume(box) > COMPARED_AT_MOST:
            waiting += halves(box, known)
        else:
            boxes.append(box)
    return boxes


def _edge_of(unknown: Mask) -> tuple[int, int]:
    """The axis and place of the cut that parts the most cells from the unknown ones, or of the middle."""
    (low, high), shape = box_of(unknown), unknown.shape
    cuts = [(low[axis] / shape[axis], axis, low[axis] - 1) for axis in range(3)]
    cuts += [((shape[axis] - 1 - high[axis]) / shape[axis], axis, high[axis]) for axis in range(3)]
    share, axis, last = max(cuts)
    longest = int(np.argmax(shape))
    return (axis, last) if share > _WORTH_A_CUT else (longest, shape[longest] // 2 - 1)


def halves(box: Box, suspects: Mask) -> tuple[Box, Box]:
    """Cut across the longest side of the suspects."""
    tight = box_of(suspects)
    axis = int(np.argmax(size_of(tight)))
    return _cut(box, axis, (tight[0][axis] + tight[1][axis]) // 2)


def _cut(box: Box, axis: int, last: int) -> tuple[Box, Box]:
    """`last` is the last layer of the first part, counted from the box's own corner."""
    cut = box[0][axis] + last
    x, y, z = (cut if each == axis else at for each, at in enumerate(box[1]))
    i, j, k = (cut + 1 if each == axis else at for each, at in enumerate(box[0]))
    return (box[0], (x, y, z)), ((i, j, k), box[1])
