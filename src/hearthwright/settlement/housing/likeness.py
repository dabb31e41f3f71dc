"""How alike two buildings are in shape, whatever their materials and whichever way they face."""

from __future__ import annotations

import numpy as np

from hearthwright.geometry.masks import Heights

ALIKE = 0.88
"""Above this share of common bulk, a passer-by takes two buildings for the same."""


def likeness(one: Heights, other: Heights) -> float:
    """The bulk that two skylines share over the bulk of both, at the turn or mirror that matches best."""
    reach = max(*one.shape, *other.shape)
    first, second = _centred(one, reach), _centred(other, reach)
    views = (np.rot90(hand, quarters) for hand in (second, second[::-1]) for quarters in range(4))
    return max(float(np.minimum(first, view).sum() / np.maximum(first, view).sum()) for view in views)


def alike(one: Heights, other: Heights, most: float = ALIKE) -> bool:
    smaller, larger = sorted((int(one.sum()), int(other.sum())))
    return smaller > most * larger and likeness(one, other) > most


def _centred(skyline: Heights, reach: int) -> Heights:
    middle = (round(float((at * skyline).sum() / skyline.sum())) for at in np.indices(skyline.shape))
    margins = [(reach - at, reach + at + 1 - size) for at, size in zip(middle, skyline.shape, strict=True)]
    return np.pad(skyline, margins)
