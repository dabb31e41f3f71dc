"""Textured rectangles, the one shape that the ray caster knows. Lengths are sixteenths of a block."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import cos, radians, sin
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

CENTRE = (8.0, 8.0, 8.0)
YAW = {"north": 0, "east": 90, "south": 180, "west": 270}

# The directions in which a texture runs right and down on each face, seen from outside.
_AXES = {
    "west": np.array([(0, 0, 1), (0, -1, 0)]),
    "east": np.array([(0, 0, -1), (0, -1, 0)]),
    "down": np.array([(1, 0, 0), (0, 0, -1)]),
    "up": np.array([(1, 0, 0), (0, 0, 1)]),
    "north": np.array([(-1, 0, 0), (0, -1, 0)]),
    "south": np.array([(1, 0, 0), (0, -1, 0)]),
}
SIDES = tuple(_AXES)
_NORMALS = np.array([np.cross(down, right) for right, down in _AXES.values()])

# A face on the edge of its cell is not drawn against a neighbour with the same bit.
WATER, GLASS = 1, 2


@dataclass(frozen=True, eq=False)
class Texture:
    pixels: NDArray[np.uint8]
    """RGBA, indexed [row, column]."""
    name: str = ""
    """For a built-in texture, the texture of a resource pack that may stand in for it."""


@dataclass(frozen=True, eq=False)
class Quad:
    points: Floats
    """Top left, top right and bottom left, seen from the visible side."""
    uv: Floats
    """Where those points lie in the texture, from 0 to 16."""
    texture: Texture
    joins: int = 0
    thin: bool = False
    """Light comes through from behind, as through a leaf."""

    @property
    def side(self) -> int:
        """Which of SIDES it most nearly faces."""
        (ax, ay, az), (dx, dy, dz) = (self.points[1:] - self.points[0]).tolist()
        return int(np.argmax(_NORMALS @ (dy * az - dz * ay, dz * ax - dx * az, dx * ay - dy * ax)))

    def reversed(self) -> Quad:
        """The same picture in the same place, seen from the other side."""
        return replace(self, points=self.points[[0, 2, 1]], uv=self.uv[[0, 2, 1]])


Mesh: TypeAlias = list[Quad]


def face(
    bounds: Sequence[float], side: str, texture: Texture, *, uv: Sequence[float] | None = None, turn: int = 0
) -> Mesh:
    """One face of a box, or nothing if it has no area. Without `uv` it is textured where it lies."""
    low, high = np.array(bounds[:3], float), np.array(bounds[3:], float)
    axes = _AXES[side]
    corner = np.where(_NORMALS[SIDES.index(side)] - axes[0] - axes[1] > 0, high, low)
    edges = axes * (high - low)
    if not edges.any(axis=1).all():
        return []
    points = np.array([corner, corner + edges[0], corner + edges[1]])
    left, top, right, bottom = ((points[1:] - 8) @ axes.T + 8).ravel()[[2, 1, 0, 3]] if uv is None else uv
    ring = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return [Quad(points, np.array([ring[(at - turn // 90) % 4] for at in (0, 1, 3)], float), texture)]


def box(
    bounds: Sequence[float],
    texture: Texture,
    *,
    top: Texture | None = None,
    bottom: Texture | None = None,
    front: Texture | None = None,
    fit: bool = False,
) -> Mesh:
    """A box whose front is north. `fit` stretches the whole texture over each face."""
    special = {"up": top, "down": bottom or top, "north": front}
    uv = (0, 0, 16, 16) if fit else None
    return [quad for side in SIDES for quad in face(bounds, side, special.get(side) or texture, uv=uv)]


def card(bounds: Sequence[float], texture: Texture, *, fit: bool = False) -> Mesh:
    """A box without thickness, whose back shows the same picture through the paper."""
    (quad,) = box(bounds, texture, fit=fit)[-1:]
    quad = replace(quad, thin=True)
    return [quad, quad.reversed()]


def crossed(texture: Texture, *, width: float = 16, low: float = 0, high: float = 16) -> Mesh:
    """Two upright cards on the diagonals, as plants are drawn."""
    one = card((8 - width / 2, low, 8, 8 + width / 2, high, 8), texture, fit=True)
    return rotated(one, "y", 45) + rotated(one, "y", -45)


def moved(mesh: Iterable[Quad], offset: Sequence[float]) -> Mesh:
    return [replace(quad, points=quad.points + offset) for quad in mesh]


def rotated(
    mesh: Iterable[Quad], axis: str, degrees: float, *, about: Sequence[float] = CENTRE, rescale: bool = False
) -> Mesh:
    """Right-handed. `rescale` stretches it to span what it spanned before."""
    first, second = (("xyz".index(axis) + step) % 3 for step in (1, 2))
    c, s = round(cos(radians(degrees)), 12), round(sin(radians(degrees)), 12)
    stretch = 1 / max(abs(c), abs(s)) if rescale else 1
    matrix = np.eye(3)
    matrix[[first, first, second, second], [first, second, first, second]] = np.array([c, -s, s, c]) * stretch
    return [replace(quad, points=(quad.points - about) @ matrix.T + about) for quad in mesh]


def turned(mesh: Mesh, *, x: float = 0, y: float = 0, uvlock: bool = False) -> Mesh:
    """As a blockstate file turns a model: x tips its top to the north, then y swings north to east."""
    if not x and not y:
        return mesh
    mesh = rotated(mesh, "x", -x) if x else mesh
    mesh = rotated(mesh, "y", -y) if y else mesh
    if uvlock:
        return [replace(quad, uv=(quad.points - 8) @ _AXES[SIDES[quad.side]].T + 8) for quad in mesh]
    return mesh


def pointed(mesh: Mesh, towards: str) -> Mesh:
    """An upright mesh turned so that its top points to a side or along an axis."""
    towards = {"x": "east", "y": "up", "z": "north"}.get(towards, towards)
    return turned(mesh, x=90, y=YAW[towards]) if towards in YAW else turned(mesh, x=180 * (towards == "down"))


def joining(mesh: Iterable[Quad], bit: int) -> Mesh:
    return [replace(quad, joins=bit) for quad in mesh]
