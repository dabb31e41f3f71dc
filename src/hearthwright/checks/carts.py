"""A ridden minecart on a track, tick by tick. Speeds are in blocks a tick, as in Java Edition."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

_TOP_SPEED = 0.4
_MOST_MOMENTUM = 2.0
_RIDDEN_SHARE = 0.75
_DRAG = 0.997
_SLOPE_PULL = 1 / 128
_GAIN_FROM_A_DROP = 0.05
_BOOST = 0.06
_PUSH_OFF = 0.02

_CRAWL = 0.05
"""A cart that is slower than this has stalled, even if it might creep on."""


class Stretch(NamedTuple):
    """One rail, as met. A curve counts as a whole block, which is longer than it is."""

    rise: int
    kind: Literal["plain", "booster", "brake"]


def stall(track: Sequence[Stretch]) -> int | None:
    """Where a cart that is pushed off the first rail fails to get on, or None if it reaches the last."""
    position, momentum = 0.5, _PUSH_OFF
    while (index := int(position)) < len(track) - 1:
        rise, kind = track[index]
        if kind == "brake":
            return index
        momentum = min(momentum - _SLOPE_PULL * rise, _MOST_MOMENTUM)
        moved = min(_RIDDEN_SHARE * momentum, _TOP_SPEED)
        momentum = momentum * _DRAG - _GAIN_FROM_A_DROP * rise * moved + _BOOST * (kind == "booster")
        position += moved
        if momentum < _CRAWL:
            return index
    return None
