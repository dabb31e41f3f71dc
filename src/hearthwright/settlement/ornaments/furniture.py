"""Small things that stand about in gardens and squares."""

from __future__ import annotations

from hearthwright.architecture.site.features.sketch import Sketch, square


def bench(s: Sketch) -> None:
    s.layer(-1, 1, 0, "wood.stairs< wood.stairs^ wood.stairs>")


def lamp_post(s: Sketch) -> None:
    s.stack(0, 0, "stone stone.wall timber.fence lantern")


def sundial(s: Sketch) -> None:
    s.stack(0, 0, "stone.wall daylight_detector")


def obelisk(s: Sketch) -> None:
    s.ring(square(1), 1, "stone.stairs")
    s.stack(0, 0, "stone stone trim trim stone.wall stone.wall lantern")
