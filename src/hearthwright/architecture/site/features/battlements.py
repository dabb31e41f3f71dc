"""The pieces of a curtain wall. Its line is w = 0, and the outside lies to the south."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.site.features.sketch import Sketch, square, through
from hearthwright.geometry.rect import Rect

TURRET = 2
"""How far a turret reaches from its corner."""

_WALL = 3
"""Up to the wall walk. Low, so that the house still shows over it."""


def _pile(s: Sketch, u: int, w: int, top: int) -> None:
    s.footings[u, top, w] = "stone"


def bay(s: Sketch, *, pier: bool, odd: int) -> None:
    """From u = 1 to the width, where a pier may stand. Merlons alternate from `odd`, to match across bays."""
    for u in through(1, s.width):
        _pile(s, u, 0, _WALL)
        s.put(u, _WALL, -1, "wood.top")
        s.stack(u, 1, "stone.corbel^ stone stone.slab" if (u + odd) % 2 else "stone.top stone.slab", y=_WALL)
    if pier:
        _pile(s, s.width, 1, _WALL)
        s.put(s.width, _WALL, 1, "stone")
        s.stack(s.width, -1, "timber.corbel log|", y=_WALL - 1)
    if s.width > 3 and s.rng.random() < 0.4:
        s.put(2, _WALL + 1, 0, "lantern")


def turret(s: Sketch, *, roofed: bool) -> None:
    """A shaft with cut corners, and a head that is corbelled out to a square."""
    top = _WALL + 4
    for u, w in square(TURRET).columns():
        if abs(u) + abs(w) < 2 * TURRET:
            _pile(s, u, w, top)
    for (u, w), mark in zip(((0, 1), (0, -1), (1, 0), (-1, 0)), ("^", "", "<", ">"), strict=True):
        s.stack(TURRET * u, TURRET * w, f"stone.stairs{mark} stone.corbel{mark}", y=top - 2)
        del s.footings[TURRET * u, top, TURRET * w]
        _pile(s, TURRET * u, TURRET * w, top - 3)
        s.put(TURRET * u, top, TURRET * w, "stone")
    corners = (-TURRET, TURRET)
    s.stack(corners, corners, "stone.top stone", y=top - 1)
    if roofed:
        s.put(corners, top + 1, corners, "timber.fence")
        s.put((0, *corners), top + 1, 0, "stone.wall")
        s.put(0, top + 1, corners, "stone.wall")
        s.put(0, top + 1, 0, "lantern")
        s.ring(square(TURRET + 1), top + 2, "trim.slab", corners=False)
        s.put(through(-1, 1), (top + 2, top + 3), through(-1, 1), "roof")
        s.ring(square(TURRET), top + 2, "roof")
        s.ring(square(TURRET), top + 3, "roof.slab", corners=False)
        s.ring(square(1), top + 4, "roof.stairs")
        s.stack(0, 0, "roof roof timber.fence", y=top + 4)
    else:
        s.ring(square(TURRET), top + 1, "stone.slab")
        for u, w in product((-TURRET, 0, TURRET), repeat=2):
            s.stack(u, w, "stone stone.slab" if u and w else "stone" if u or w else "stone.wall", y=top + 1)
        s.put(0, top + 2, 0, "lantern")


def gatehouse(s: Sketch) -> None:
    """An arch three wide between two piers, with its portcullis drawn up."""
    top, ws = _WALL + 4, through(-1, 1)
    for hand, mark in (-1, "<"), (1, ">"):
        for u, w in Rect(2, -1, 4, 1).columns():
            _pile(s, hand * u, w, top)
        s.put(hand, 4, (-1, 1), f"stone.corbel{mark}")
        s.stack(2 * hand, 2, "hanging timber.fence", y=3)
        s.put(3 * hand, top - 2, 2, "cloth.banner")
        s.put(4 * hand, 1, 2, "stone.stairs^")
        s.stack(2 * hand, -2, "stone.wall lantern")
    s.put(ws, 4, 0, "timber.fence")
    s.put(ws, through(5, top), ws, "stone")
    for u in through(-4, 4):
        for w, mark in (2, "^"), (-1, ""):
            s.stack(
                u,
                w,
                f"stone.corbel{mark} stone.slab" if u % 2 else f"stone.corbel{mark} stone stone.slab",
                y=top,
            )
    s.put(through(-4, 4), top, -1, "stone")
    s.put((-4, 4), top + 1, (0, 1), "stone.slab")
