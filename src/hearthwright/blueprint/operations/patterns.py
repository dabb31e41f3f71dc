"""Walls and floors in patterns of two or three blocks."""

from collections.abc import Callable, Mapping
from math import prod
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BeforeValidator

from hearthwright.blueprint.operations.base import Block, Spanning, Word, also
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.model.boxes import size_of
from hearthwright.model.layout import Box

Numbers = NDArray[Any]
_WORK_PER_CELL = 16


class _Layer(NamedTuple):
    """One layer of a box. x, y and z are the blueprint's, so that patterns run on from step to step."""

    x: Numbers
    y: int
    z: Numbers
    dx: Numbers
    """From the middle of the box, as is `dz`."""
    dz: Numbers
    edges: Numbers
    """How many of the box's faces a cell lies in."""


def _noise(at: _Layer) -> ArrayLike:
    mixed = (at.x * 73856093 ^ at.y * 19349663 ^ at.z * 83492791).astype(np.uint32)
    for _ in range(2):
        mixed = (mixed ^ mixed >> 16) * np.uint32(0x45D9F3B)
    return np.asarray(np.digitize((mixed >> 8) % 100, [70, 90]))


def _spiral(at: _Layer) -> ArrayLike:
    bands: Numbers = 3 * np.arctan2(at.dz, at.dx) / (2 * np.pi) + np.hypot(at.dx, at.dz) / 2
    return np.floor(bands) % 3


def _diamond(at: _Layer) -> ArrayLike:
    distance = np.abs((np.floor(at.dx) + 2) % 4 - 2) + np.abs((np.floor(at.dz) + 2) % 4 - 2)
    return np.select([distance == 2, distance == 4], [1, 2])


# Each gives 0, 1 or 2 for a cell: its place in the palette.
_PATTERNS: Mapping[str, Callable[[_Layer], ArrayLike]] = {
    "solid": lambda at: 0,
    "checker": lambda at: (at.x + at.y + at.z) % 2,
    "striped": lambda at: (at.x + at.z) % 2,
    "horizontal_stripe": lambda at: at.y % 2,
    "border": lambda at: at.edges > 1,
    "noise": _noise,
    "brick": lambda at: ((at.x + at.z + 3 * (at.y % 2)) // 2) % 3,
    "diagonal": lambda at: (at.x + at.y + at.z) % 3,
    "tiled": lambda at: (at.x % 3 == 0) | (at.z % 3 == 0),
    "parquet": lambda at: (at.x // 2 + at.z // 2 + 1) % 2,
    "radial": lambda at: (np.rint(np.hypot(at.dx, at.dz)) + 1) % 2,
    "herringbone": lambda at: (at.z + np.abs(at.x % 6 - 3)) // 2 % 2,
    "spiral": _spiral,
    "diamond": _diamond,
}


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


class Patterned(Spanning):
    palette: Annotated[tuple[Block, ...], BeforeValidator(_listed)] = also("palette", min_length=1)
    ignored = Spanning.ignored | {"axis"}

    def lay(self, work: Workpiece, box: Box, pattern: str) -> None:
        (x0, y0, z0), (x1, y1, z1) = box
        work.spend(_WORK_PER_CELL * prod(size_of(box)))
        x, z = np.ogrid[x0 : x1 + 1, z0 : z1 + 1]
        rim = np.isin(x, (x0, x1)).astype(int) + np.isin(z, (z0, z1))
        choice = np.zeros(size_of(box), np.uint8)
        for y in range(y0, y1 + 1):
            layer = _Layer(x, y, z, x - (x0 + x1) / 2, z - (z0 + z1) / 2, rim + (y in (y0, y1)))
            choice[:, y - y0] = _PATTERNS[pattern](layer)
        choice = np.minimum(choice, min(len(self.palette) - 1, 2))
        for number, state in enumerate(self.palette[:3]):
            work.fill(box, state, choice == number)
        for state in self.palette[int(choice.max()) + 1 :]:
            work.note(f"The {pattern} pattern leaves {state.name} of its palette unused.", box[0])


class PatternedWall(Patterned):
    """A solid box in a pattern of up to three blocks, the main one first."""

    pattern: Annotated[
        Literal["solid", "checker", "striped", "horizontal_stripe", "border", "noise", "brick", "diagonal"],
        Word,
    ] = "solid"

    def apply(self, work: Workpiece) -> None:
        self.lay(work, self.box(work), self.pattern)


class PatternedFloor(Patterned):
    """One layer at the lower y, in a pattern of up to three blocks, the main one first."""

    pattern: Annotated[
        Literal[
            "solid", "checker", "tiled", "parquet", "radial", "border", "herringbone", "spiral", "diamond"
        ],
        Word,
    ] = "solid"

    def apply(self, work: Workpiece) -> None:
        low, (x, _, z) = self.box(work)
        self.lay(work, (low, (x, low[1], z)), self.pattern)
