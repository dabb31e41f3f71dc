"""What fills the compartments between the walks. A bed may have any outline."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np
from scipy import ndimage

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Field, Mask, bounds_of, shrunk
from hearthwright.settlement.garden import structures
from hearthwright.settlement.garden.grounds import Grounds
from hearthwright.settlement.ornaments.fountain import fountain

_KNOTS: tuple[Callable[[Field, Field], list[Mask]], ...] = (
    # Figures, whose outlines are hedged. `a` and `b` run from 0 in the middle of the bed to 1 at its edges.
    lambda a, b: [a + b <= 1.01],
    lambda a, b: [np.hypot(a, b) <= 0.72],
    lambda a, b: [np.hypot(1 - a, 1 - b) >= 0.85],
    lambda a, b: [np.minimum(np.hypot(a - 0.4, b), np.hypot(a, b - 0.4)) <= 0.42],
    lambda a, b: [np.hypot(a, b) <= 0.5, np.hypot(1 - a, 1 - b) <= 0.62],
    lambda a, b: [a + b <= 0.62, a + b >= 1.25],
    lambda a, b: [np.minimum(a, b) <= 0.3],
)
_SIMPLE_KNOTS = 3
_GROUNDS = ("sand", "calcite")
"""Green on green hides a pattern, so the figures lie on one of these."""


def _edge(region: Mask) -> Mask:
    return region & ~shrunk(region, corners=False)


def _heart(g: Grounds, bed: Mask) -> Column | None:
    """The column with most room about it, if that is enough for topiary."""
    room = ndimage.distance_transform_edt(bed)
    rect = bounds_of(bed)
    off_middle = np.hypot(g.x - (rect.x0 + rect.x1) / 2, g.z - (rect.z0 + rect.z1) / 2)
    x, z = np.unravel_index(np.argmax(room - off_middle / 4 + np.abs(g.x - g.axis) / 1e4), g.area)
    return (int(x), int(z)) if room[x, z] >= 2 else None


def parterre(g: Grounds, bed: Mask, rng: Random, *, topiary: bool) -> None:
    """Figures of low hedge on coloured gravel, each filled with flowers of one colour."""
    rect = bounds_of(bed)
    a = np.abs(2 * g.x - rect.x0 - rect.x1) / max(rect.width - 1, 1)
    b = np.abs(2 * g.z - rect.z0 - rect.z1) / max(rect.depth - 1, 1)
    size, draw, first = min(rect.width, rect.depth), rng.random(), rng.randrange(3)
    gravel, shape = rng.choice(_GROUNDS), rng.choice(structures.TOPIARY[1:])
    shape = shape if size >= 15 else "ball"
    knots = _KNOTS if size >= 15 else _KNOTS[:_SIMPLE_KNOTS]
    hedge = bed & ~shrunk(bed, corners=False)
    if size >= 9 and bed.sum() > 0.8 * rect.width * rect.depth:
        figures = [figure & bed for figure in knots[int(draw * len(knots))](a, b)]
    elif shrunk(bed, 4, corners=False).sum() > 8:
        figures = [shrunk(bed, 3, corners=False)]
    else:
        figures = [bed]
    g.lay(bed & ~hedge, gravel)
    for figure in figures:
        hedge |= _edge(figure)
    g.lay(hedge, "coarse_dirt")
    g.stack(hedge, g.style.hedge)
    if topiary and (heart := _heart(g, bed)):
        g.stand(partial(structures.topiary, shape=shape, leaves=g.style.box), heart)
        g.record("topiary", bounds_of(g.about(heart, 1)))
    for number, figure in enumerate(figures):
        core = shrunk(figure, 2 + (figure is bed or size >= 15), corners=False)
        g.plant(core, g.style.flower(first + number + 1, tall=True))
        g.plant(figure, g.style.flower(first + number))
    g.record("parterre", rect, height=1)


def lawn(g: Grounds, bed: Mask, rng: Random, *, topiary: bool, water: bool) -> None:
    """Turf in a ribbon of flowers, with a row or two of clipped bushes."""
    rect, shape, first = bounds_of(bed), rng.choice(structures.TOPIARY), rng.randrange(3)
    spots = _rows(g, bed, 2 if min(rect.width, rect.depth) >= 7 else 1, 6) if topiary else []
    for spot in spots:
        g.lay(g.about(spot, 1) & shrunk(bed), g.style.walk)
        g.stand(partial(structures.topiary, shape=shape, leaves=g.style.hedge), spot)
    if spots:
        g.record("topiary", rect, height=4)
    g.plant(_edge(bed), g.style.flower(first))
    _roundel(g, bed, first + 1, water=water)


def _roundel(g: Grounds, bed: Mask, colour: int, *, water: bool) -> None:
    """A basin or a round of flowers in the middle of a wide lawn."""
    heart = _heart(g, bed)
    room = int(ndimage.distance_transform_edt(bed)[heart]) if heart else 0
    if heart and room >= 8 and water:
        g.lay(g.about(heart, 3), g.style.walk)
        g.stand(partial(fountain, radius=2), heart)
    elif heart and room >= 6:
        g.plant(g.about(heart, 1), g.style.flower(colour, tall=True))
        g.plant(g.about(heart, 2), g.style.flower(colour))


def allee(g: Grounds, bed: Mask, rng: Random, *, strip: bool, water: bool) -> None:
    """Rows of like trees: along the garden's walks, or in a strip along one of its own."""
    rect, kind = bounds_of(bed), rng.choice(structures.TREES)
    if strip:
        g.pave(bed & (np.abs(g.x - rect.center[0]) <= 1))
    for spot in _rows(g, bed, 1, 4):
        g.stand(partial(structures.tree, kind=kind), spot)
    g.plant(_edge(bed) & ~g.walks, g.style.flower(rng.randrange(3)))
    _roundel(g, bed, rng.randrange(3), water=water)
    g.record("allee", rect, *[rect.center] * strip, height=7)


def _rows(g: Grounds, bed: Mask, inset: int, spacing: int) -> list[Column]:
    """Evenly spaced columns along both long sides, or along the middle of a narrow bed."""
    rect, room = bounds_of(bed).grown(-inset), shrunk(bed, inset, corners=False)
    if rect.width < 1 or rect.depth < 1:
        return []
    middle = (rect.x0 + rect.x1 + (rect.x0 > g.axis)) // 2
    xs = [rect.x0, rect.x1] if rect.width > 4 else [middle]
    gaps = (rect.depth - 1) // spacing
    zs = np.rint(np.linspace(rect.z0, rect.z1, gaps + 1)).astype(int).tolist() if gaps else [rect.center[1]]
    return [(x, z) for x in xs for z in zs if room[x, z]]
