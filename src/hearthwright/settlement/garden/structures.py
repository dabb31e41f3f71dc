"""What is built or clipped in a garden, each drawn about the origin."""

from __future__ import annotations

from itertools import product
from math import hypot

from hearthwright.architecture.site.features.sketch import Sketch, square, through
from hearthwright.settlement.garden.style import clipped
from hearthwright.settlement.ornaments.fountain import disc, rim_of

TOPIARY = ("cone", "tiers", "standard")
TREES = ("lime", "cypress", "cherry")
_PLUS = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]


def gate(s: Sketch) -> None:
    """Piers and a wrought overthrow, with a way 3 wide."""
    s.stack((-2, 2), 0, "stone stone stone stone trim stone.wall lantern")
    s.stack((-3, 3), 0, "stone stone")
    s.layer(-3, 3, 0, "stone.stairs> . . . . . stone.stairs<")
    s.put(through(-1, 1), 5, 0, "iron_bars")
    s.put((-1, 1), 4, 0, "iron_bars")
    s.put(0, 6, 0, "iron_bars")
    for w, facing in (1, "^"), (-1, ""):
        s.put((-2, 2), 1, w, f"stone.stairs{facing}")


def arch(s: Sketch) -> None:
    """A maze's entrance. It has no ledge from which to jump onto the hedge."""
    s.stack((-2, 2), 0, "stone stone stone stone trim stone.wall lantern")
    s.layer(-1, 4, 0, "stone.corbel< . stone.corbel>")
    s.put(through(-1, 1), 5, 0, "trim")
    s.layer(-1, 6, 0, "stone.stairs> stone stone.stairs<")
    s.put(0, 7, 0, "trim.slab")
    s.put(0, 4, 0, "hanging")


def gazebo(s: Sketch, *, seats: bool) -> None:
    """Four pairs of columns under a dome or a spire, 7 across."""
    for u, w in disc(3):
        s.put(u, 0, w, "trim" if (u + w) % 2 else "stone")
    for u, w in rim_of(disc(3)):
        s.put(u, 6, w, "trim")
    for a, b in product((-1, 1), repeat=2):
        for u, w in (3 * a, b), (a, 3 * b):
            s.put(u, 5, w, "stone.corbel" + ("<>"[u > 0] if abs(w) == 3 else "^" * (w < 0)))
        for u, w in (3 * a, 2 * b), (2 * a, 3 * b):
            s.stack(u, w, "stone stone.wall stone.wall stone.wall stone trim")
    pointed = s.rng.random() < 0.4
    for u, w in disc(4):
        away = hypot(u, w)
        if away > 3.7:
            s.put(u, 6, w, "trim.top")
            continue
        halves = round(1.2 + 2.3 * (3.6 - away) if pointed else 6.4 * (1 - (away / 3.7) ** 2) ** 0.5)
        s.stack(u, w, "roof " * (halves // 2) + "roof.slab" * (halves % 2), y=7)
    top = max(y for u, y, w in s.blocks if u == w == 0)
    s.stack(0, 0, "roof stone.wall lightning_rod", y=top)
    s.stack(0, 0, "hanging chain chain", y=4)
    if seats:
        s.put(-3, 1, through(-1, 1), "wood.stairs<")
        s.put(3, 1, through(-1, 1), "wood.stairs>")


def pergola(s: Sketch, length: int) -> None:
    """Over a walk 3 wide that runs `length` each way from the origin."""
    bay = 4 if length % 4 == 0 or length % 3 else 3
    reach = length - length % bay if length % bay < 2 else length - length % bay + bay // 2
    posts = range(-reach, reach + 1, bay)
    climber = clipped("flowering_azalea"), clipped("flowering_azalea"), clipped("cherry")
    s.stack((-2, 2), posts, "stone.wall stone.wall stone.wall")
    s.put((-2, 2), 4, through(-reach, reach), "stripped_oak_log|")
    s.put(through(-3, 3), 5, range(-reach, reach + 1, 2), "oak_slab")
    for w in through(-reach, reach):
        for u in through(-3, 3):
            if (u, 5, w) not in s.blocks and s.rng.random() < (0.35, 0.5, 0.85, 0.4)[abs(u)]:
                s.put(u, 5, w, climber)
    for u, w in product((-3, 3), posts):
        s.put(u, through(s.rng.choice((2, 3, 4)), 4), w, climber)
    for w in posts[::2]:
        s.put(through(-1, 1), 4, w, "stripped_oak_log-")
        s.put(0, 3, w, "hanging")


def pool(s: Sketch, across: int, along: int) -> None:
    """Still water over a dark bed. The sizes reach from the origin to the coping."""
    basin = [
        (u, w)
        for u, w in product(through(-across, across), through(-along, along))
        if across < 3 or abs(u) < across or abs(w) < along
    ]
    coping = set(rim_of(basin))
    for u, w in basin:
        if (u, w) in coping:
            s.stack(u, w, "stone stone trim.slab", y=-1)
            continue
        lamp = u == 0 and w % 5 == 0
        s.stack(u, w, f"{'sea_lantern' if lamp else 'dark_prismarine'} water", y=-1)
        if u and s.rng.random() < 0.08:
            s.put(u, 1, w, "lily_pad")


def topiary(s: Sketch, shape: str, leaves: str) -> None:
    """At most 3 across."""
    layers = {"cone": (1, 2), "tiers": (2,), "standard": (3,), "ball": ()}[shape]
    for (u, w), y in product(_PLUS, layers):
        s.put(u, y, w, leaves)
    stems = {
        "cone": "L L L L",
        "tiers": "wood.fence L wood.fence L",
        "standard": "wood.fence L L L",
        "ball": "wood.fence wood.fence L",
    }
    s.stack(0, 0, stems[shape].replace("L", leaves))


def tree(s: Sketch, kind: str) -> None:
    """Clipped to 3 across, so that a row of them is regular."""
    leaves = clipped({"lime": "birch", "cypress": "spruce", "cherry": "cherry"}[kind])
    full = square(1).columns()
    crown = (
        [_PLUS, _PLUS, _PLUS, _PLUS, _PLUS[:1], _PLUS[:1], _PLUS[:1]]
        if kind == "cypress"
        else [_PLUS, full, full, _PLUS]
    )
    for y, columns in enumerate(crown, 3 if kind == "cypress" else 4):
        for u, w in columns:
            s.put(u, y, w, leaves)
    s.put(0, through(1, 5), 0, {"lime": "oak_log", "cypress": "spruce_log", "cherry": "cherry_log"}[kind])
