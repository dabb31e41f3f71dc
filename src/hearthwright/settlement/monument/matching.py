"""The blocks that look most like given colours, judged in Björn Ottosson's Oklab space."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from hearthwright.blocks.tones import tones

Colours: TypeAlias = NDArray[Any]
"""The last axis is red, green and blue from 0 to 255, or Oklab."""

_TO_CONES = np.array([[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]])
_TO_LAB = np.array([[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80867]])
_CHROMA_WEIGHT, _HUE_WEIGHT, _MOST_CHROMA = 3.0, 6.0, 0.15
_VIVID = 0.12
"""The chroma at which a block's being too dark counts for half."""
_FEW_COLOURS, _SHARING_COST, _TELLING_APART, _FAIR_MATCH = 32, 0.05, 0.04, 0.11


def oklab(colours: Colours) -> Colours:
    parts = np.asarray(colours) / 255
    linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
    return np.asarray(np.cbrt(linear @ _TO_CONES.T) @ _TO_LAB.T)


def _looks(names: Sequence[str]) -> Colours:
    return oklab(np.array([tones()[name] for name in names]))


def _muted(colours: Colours) -> Colours:
    """No more vivid than blocks of every hue can be, so that vividness never outbids the right hue."""
    share = _MOST_CHROMA / np.hypot(*colours.T[1:]).clip(_MOST_CHROMA)
    return np.column_stack([colours[:, 0], colours[:, 1:] * share[:, None]])


def _distances(wanted: Colours, offered: Colours) -> NDArray[np.float64]:
    """[wanted, offered]. Blocks are duller and darker than a screen, so hue counts most."""
    vividness = np.hypot(*wanted.T[1:])[:, None]
    wanted, offered = _muted(wanted), _muted(offered)
    squares = np.square(wanted[:, None] - offered)
    gain = np.hypot(*offered.T[1:]) - np.hypot(*wanted.T[1:])[:, None]
    hue = np.maximum(squares[..., 1] + squares[..., 2] - gain**2, 0)
    light = squares[..., 0] / (1 + (offered[:, 0] < wanted[:, :1]) * np.square(vividness / _VIVID))
    # The worst faults are a tint in what should be grey, and a pale block for a vivid colour.
    chroma = gain**2 * np.where(gain > 0, 2, (vividness / _MOST_CHROMA).clip(1) ** 3)
    return np.asarray(np.sqrt(light + _CHROMA_WEIGHT * chroma + _HUE_WEIGHT * hue))


def matched(colours: Colours, names: Sequence[str]) -> NDArray[np.intp]:
    """For each row of `colours`, an index into `names`."""
    distinct, which, counts = np.unique(colours, axis=0, return_inverse=True, return_counts=True)
    wanted, offered = oklab(distinct), _looks(names)
    parts = np.array_split(wanted, len(wanted) // 4096 + 1)
    nearest = np.concatenate([_distances(part, offered).argmin(axis=1) for part in parts])
    if len(wanted) <= _FEW_COLOURS:
        nearest = _kept_apart(wanted, offered, counts)
    return np.asarray(nearest[which.reshape(-1)])


def _kept_apart(wanted: Colours, offered: Colours, counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """Shades that an artist told apart get a block each, unless the next best is much worse."""
    order = np.argsort(-counts, kind="stable")
    alike = order[(_distances(wanted, wanted[order]) < _TELLING_APART).argmax(axis=1)]
    shades, which = np.unique(alike, return_inverse=True)
    costs = _distances(wanted[shades], offered)
    costs[costs > np.maximum(costs.min(axis=1, keepdims=True), _FAIR_MATCH)] += 1
    _, chosen = linear_sum_assignment(np.hstack([costs, *[costs + _SHARING_COST] * len(shades)]))
    return np.asarray(chosen[which] % len(offered))


def dithered(colours: Colours, shown: NDArray[np.bool_], names: Sequence[str]) -> NDArray[np.intp]:
    """Floyd and Steinberg's error diffusion over [row, column], a slanting line of pixels at a time."""
    height, width = shown.shape
    wanted, offered = oklab(colours), _looks(names)
    most = np.maximum(_gaps(offered), 0.02)
    carried, chosen = np.zeros((height + 1, width + 2, 3)), np.zeros(shown.shape, np.intp)
    rows, columns = np.nonzero(shown)
    for line in np.unique(turns := columns + 2 * rows):
        y, x = rows[turns == line], columns[turns == line]
        # The error of a colour that no block reaches would otherwise grow and smear.
        aim = wanted[y, x] + carried[y, x + 1].clip(-most, most)
        chosen[y, x] = _distances(aim, offered).argmin(axis=1)
        for down, right, share in (0, 1, 7), (1, -1, 3), (1, 0, 5), (1, 1, 1):
            carried[y + down, x + right + 1] += (aim - offered[chosen[y, x]]) * share / 16
    return chosen


def _gaps(offered: Colours) -> Colours:
    """The widest step between blocks along each axis: the most that dithering has to bridge."""
    return np.asarray(np.diff(np.sort(offered, axis=0), axis=0).max(axis=0, initial=0))
