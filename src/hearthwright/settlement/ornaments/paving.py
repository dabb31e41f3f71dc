"""Patterned floors for plazas and squares."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import NDArray

from hearthwright.architecture.palette import Palette
from hearthwright.architecture.site.finishes import sandy
from hearthwright.blocks.sides import Column
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.masks import Heights, Mask, columns_of, shrunk

_LIGHT, _MIDDLE, _DARK = range(3)
_WARM = ("smooth_sandstone", "polished_granite", "mud_bricks")
_COOL = ("polished_diorite", "polished_andesite", "polished_deepslate")


def _rings(a: Heights, b: Heights, reach: int) -> NDArray[np.int_]:
    ring = (reach + 1 - np.rint(np.hypot(a, b)).astype(int)) % 4
    return np.select([ring == 0, ring == 2], [_DARK, _MIDDLE], _LIGHT)


def _star(a: Heights, b: Heights, reach: int) -> NDArray[np.int_]:
    far, near = np.maximum(a, b), np.minimum(a, b)
    points = [far + 3 * near <= reach + 1, far + near + 3 * (far - near) <= 1.3 * reach + 1]
    return np.select(points, [_DARK, _MIDDLE], _LIGHT)


def _lattice(a: Heights, b: Heights, _: int) -> NDArray[np.int_]:
    one, other = (a + b) % 6 == 0, (a - b) % 6 == 0
    return np.select([one & other, one | other], [_DARK, _MIDDLE], _LIGHT)


def _diamonds(a: Heights, b: Heights, _: int) -> NDArray[np.int_]:
    return np.array([_DARK, _LIGHT, _LIGHT, _MIDDLE, _LIGHT, _LIGHT])[(a + b) % 6]


PATTERNS: dict[str, Callable[[Heights, Heights, int], NDArray[np.int_]]] = {
    "rings": _rings,
    "star": _star,
    "lattice": _lattice,
    "diamonds": _diamonds,
}


def plaza_paving(
    mask: Mask, centre: Column, palette: Palette, rng: Random, *, pattern: str | None = None
) -> dict[Column, BlockState]:
    """A floor block for each column: a pattern about the centre, inside a dark kerb."""
    x, z = np.indices(mask.shape)
    a, b = np.abs(x - centre[0]), np.abs(z - centre[1])
    reach = int(min(a[mask].max(), b[mask].max())) - 1
    tones = PATTERNS[pattern or rng.choice(list(PATTERNS))](a, b, reach)
    tones[~shrunk(mask, corners=False)] = _DARK
    names = _WARM if sandy(palette) and "quartz" not in palette.base.ramp.main else _COOL
    return {column: block(names[tones[column]]) for column in columns_of(mask)}
