"""Covering cells with few boxes."""

from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.model.layout import Box

_Rows: TypeAlias = dict[tuple[int, int], int]
"""For each (layer, row) that has cells, a number with a bit for each. One `&` then tests a whole row."""

# The axes of layers, rows and bits. Level layers come first, so that a tie gives floors and not slices.
_ORDERS = ((1, 2, 0), (1, 0, 2), (2, 1, 0), (0, 1, 2), (2, 0, 1), (0, 2, 1))


def boxes_over(
    cells: NDArray[np.intp], limit: int, spare: NDArray[np.bool_] | None = None, *, overlap: bool = False
) -> list[Box]:
    """Boxes of at most `limit` cells that cover `cells[axis, n]`, by the best of the six orders of axes.

    A box may also run over the `spare` cells of the grid, and with `overlap` over earlier boxes.
    """
    if cells.shape[1] == 1:
        x, y, z = cells[:, 0].tolist()
        return [((x, y, z), (x, y, z))]
    corner, end = cells.min(axis=1), cells.max(axis=1) + 1
    wanted = np.zeros(end - corner, bool)
    wanted[tuple(cells - corner[:, None])] = True
    rooms = [wanted]
    if spare is not None and (extra := spare[tuple(map(slice, corner, end))] & ~wanted).any():
        rooms.append(wanted | extra)
    fewest = max(-(-cells.shape[1] // limit), _corners(wanted) if len(rooms) == 1 else 1)
    tries = []
    for room, order in product(rooms, _ORDERS):
        rows = _rows(wanted.transpose(order))
        free = dict(rows) if room is wanted else _rows(room.transpose(order))
        tries.append((_greedy(rows, free, limit, overlap), order))
        if len(tries[-1][0]) == fewest:
            break
    boxes, order = min(tries, key=lambda tried: len(tried[0]))
    placed = np.array(boxes)
    return [(tuple(low), tuple(high)) for low, high in (placed[:, :, np.argsort(order)] + corner).tolist()]


def _corners(mask: NDArray[np.bool_]) -> int:
    """A cell with none before it on any axis starts a box, so no cover has fewer boxes than this."""
    first = mask.copy()
    first[1:] &= ~mask[:-1]
    first[:, 1:] &= ~mask[:, :-1]
    first[:, :, 1:] &= ~mask[:, :, :-1]
    return int(np.count_nonzero(first))


def _rows(mask: NDArray[np.bool_]) -> _Rows:
    layers, rows = np.nonzero(mask.any(axis=2))
    packed = np.packbits(mask[layers, rows], axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    numbers = (int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width))
    return dict(zip(zip(layers.tolist(), rows.tolist(), strict=True), numbers, strict=True))


def _greedy(wanted: _Rows, free: _Rows, limit: int, overlap: bool) -> list[Box]:
    """From each cell still wanted, grow along the row, then across rows, then across layers."""
    boxes = []
    for layer, row in wanted:
        while left := wanted[layer, row]:
            run = _run(free[layer, row], _lowest(left), limit)
            most_rows = limit // run.bit_count()
            first, last, top = row, row + 1, layer + 1
            while last - first < most_rows and free.get((layer, last), 0) & run == run:
                last += 1
            while last - first < most_rows and free.get((layer, first - 1), 0) & run == run:
                first -= 1
            rows = range(first, last)
            while top - layer < most_rows // len(rows) and all(
                free.get((top, at), 0) & run == run for at in rows
            ):
                top += 1
            boxes.append(_take(wanted, free, list(product(range(layer, top), rows)), run, overlap))
    return boxes


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _run(free: int, seed: int, limit: int) -> int:
    """The unbroken bits of `free` round the seed."""
    end = min(seed + _lowest(~(free >> seed)), seed + limit)
    start = max((~free & ((1 << seed) - 1)).bit_length(), end - limit)
    return (1 << end) - (1 << start)


def _take(wanted: _Rows, free: _Rows, keys: list[tuple[int, int]], run: int, overlap: bool) -> Box:
    """Strike a box's cells off, and shrink it to those that were wanted."""
    bits, rows, top = 0, [], 0
    for key in keys:
        if taken := wanted.get(key, 0) & run:
            wanted[key] ^= taken
            if not overlap:
                free[key] ^= taken
            bits |= taken
            top = key[0]
            rows.append(key[1])
    return (keys[0][0], min(rows), _lowest(bits)), (top, max(rows), bits.bit_length() - 1)
