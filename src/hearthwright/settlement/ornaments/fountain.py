"""Fountains. Every drop is held by a basin and the jets are glass, so pasting one sets nothing flowing."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.site.features.sketch import Sketch, square, through
from hearthwright.blocks.sides import OPPOSITE, SIDES, Column, ahead

_JET, _SPRAY = "light_blue_stained_glass_pane", "white_stained_glass_pane"


def disc(radius: int) -> list[Column]:
    return [(u, w) for u, w in square(radius).columns() if u * u + w * w <= radius * (radius + 1)]


def rim_of(columns: list[Column]) -> list[Column]:
    inside = set(columns)
    return [column for column in columns if any(ahead(column, side) not in inside for side in SIDES)]


def fountain(s: Sketch, radius: int) -> None:
    """A lit, round basin with a radius from 2 to 7. It has one bowl from 3, and two from 5."""
    rim = rim_of(disc(radius))
    for u, w in disc(radius):
        bed = "dark_prismarine" if (u + w) % 2 else "prismarine_bricks"
        s.stack(u, w, "stone stone" if (u, w) in rim else f"{bed} water", y=0)
    reach = max(1, radius // 2)
    s.put((-reach, reach), 0, (-reach, reach), "sea_lantern")
    for u, w in rim:
        if abs(u) != abs(w) and min(abs(u), abs(w)) < radius // 2:
            s.put(u, 1, w, "stone.stairs" + ("<>"[u < 0] if abs(u) > abs(w) else "^" * (w > 0)))
    if radius < 3:
        s.stack(0, 0, f"stone stone.wall {_JET} {_SPRAY}")
        return
    top = _bowl(s, 2, 3) if radius >= 5 else 0
    top = _bowl(s, 1, top + 3 if top else radius, falls_to=top + 1 if top else 2)
    s.put(0, through(1, top), 0, "stone")
    if radius >= 5:
        s.put(through(-1, 1), 1, through(-1, 1), "stone")
    s.stack(0, 0, f"stone.wall {_JET} {_SPRAY}", y=top + 1)
    if radius >= 4:
        corner = max(u for u, w in rim if u == w) if any(u == w for u, w in rim) else radius * 3 // 4
        for u, w in product((-corner, corner), repeat=2):
            s.stack(u, w, "stone stone.wall lantern")


def _bowl(s: Sketch, radius: int, y: int, *, falls_to: int = 2) -> int:
    """Stairs with their backs outwards hold the water. Returns its height."""
    inner = through(1 - radius, radius - 1)
    s.put(inner, y, inner, "stone")
    s.put(inner, y + 1, inner, "water")
    s.ring(square(radius), y, "stone.corbel", corners=False)
    s.ring(square(radius), y + 1, "stone.stairs")
    for u, w in square(radius).columns():
        if facing := s.blocks[u, y + 1, w].get("facing"):
            s.blocks[u, y + 1, w] = s.blocks[u, y + 1, w].having(facing=OPPOSITE[facing], waterlogged=True)
    for side in SIDES:
        u, w = ahead((0, 0), side, radius + 1)
        s.put(u, through(falls_to, y + 1), w, _JET)
    return y + 1
