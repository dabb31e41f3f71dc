"""A Build flattened into the arrays that the ray caster reads."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.light import emission
from hearthwright.blocks.state import BlockState
from hearthwright.model.build import Build
from hearthwright.preview.levels import is_cube, is_wall
from hearthwright.preview.looks import Look, Looks, is_wet, sawn
from hearthwright.preview.mesh import Floats, Quad, Texture, moved
from hearthwright.translation.states import upgraded

MOST_LAMPS = 600

_COLD_LIGHT = ("soul", "sea_", "end_rod", "beacon", "conduit")

Geometry = tuple[NDArray[np.int32], NDArray[np.int32], Floats, NDArray[np.int32], NDArray[np.uint8]]


@dataclass(frozen=True, eq=False)
class Scene:
    geometry: Geometry
    """Cells, kinds, quads, skins and texels; caster.py names their columns."""
    lamps: Floats
    """Rows of x, y, z, red, green, blue."""

    def outline(self) -> Floats:
        """Points whose hull holds everything visible."""
        filled = self.geometry[0] > 0
        if not filled.any():
            filled = ~filled
        x, z = np.nonzero(filled.any(axis=1))
        low, high = filled.argmax(axis=1)[x, z], filled.shape[1] - filled[:, ::-1].argmax(axis=1)[x, z]
        corners = product((0, 1), (low, high), (0, 1))
        return np.concatenate([np.stack([x + dx, y, z + dz], 1) for dx, y, dz in corners]).astype(float)


def stage(build: Build, looks: Looks, *, shown: NDArray[np.bool_] | None = None) -> Scene:
    """`shown` says which cells to draw."""
    wet = build.map(is_wet)
    # Each palette entry has three keys: as it is, under water, and cut through.
    keys = build.grid.astype(np.int32) * 3 + 1
    keys[:, :-1] += wet[:, :-1] & wet[:, 1:]
    if shown is not None:
        walls = build.map(is_wall) & ~wet
        keys[:, :-1] += 2 * (walls[:, :-1] & build.map(is_cube)[:, 1:] & ~shown[:, 1:])
        keys *= shown
    kinds = [(Look([]), 0)]
    numbers = np.zeros(len(build.palette) * 3 + 1, np.int32)
    for key in np.flatnonzero(np.bincount(keys.ravel())[1:]):
        state = upgraded(build.palette[key // 3], build.data_version)
        look = looks.of(state, submerged=bool(key % 3 == 1))
        if look.mesh:
            numbers[key + 1] = len(kinds)
            kinds.append((sawn(look) if key % 3 == 2 else look, emission(state)))
    cells = np.ascontiguousarray(numbers[keys])
    lamps = _lamps(build, cells, np.array([look.solid for look, _ in kinds]))
    _share_overhangs(cells, kinds)
    return Scene((cells, *_flatten(kinds)), lamps)


def _share_overhangs(cells: NDArray[np.int32], kinds: list[tuple[Look, int]]) -> None:
    """Rays meet only the quads of the cell they are in, so lend neighbours whatever sticks into them."""
    original = cells.copy()
    for number, (look, _) in list(enumerate(kinds))[1:]:
        points = np.array([quad.points for quad in look.mesh])
        points = np.concatenate([points, points[:, 1:2] + points[:, 2:] - points[:, :1]], axis=1)
        low = np.minimum((points.min(axis=1) + 0.3) // 16, 0).astype(int)
        high = np.maximum((points.max(axis=1) - 0.3) // 16, 0).astype(int)
        for step in product(*map(range, low.min(axis=0), high.max(axis=0) + 1)):
            reaching = np.flatnonzero(((low <= step) & (step <= high)).all(axis=1))
            if not any(step) or not len(reaching):
                continue
            lent = moved((look.mesh[at] for at in reaching), [-16 * along for along in step])
            places = np.argwhere(original == number) + step
            where = tuple(places[((places >= 0) & (places < cells.shape)).all(axis=1)].T)
            hosts, which = np.unique(cells[where], return_inverse=True)
            cells[where] = len(kinds) + which
            for host, glow in [kinds[at] for at in hosts]:
                kinds.append((Look(host.mesh + lent, host.joins, host.solid), glow))


def _flatten(
    kinds: list[tuple[Look, int]],
) -> tuple[NDArray[np.int32], Floats, NDArray[np.int32], NDArray[np.uint8]]:
    table, skins = [], []
    every: list[Quad] = []
    textures: dict[Texture, tuple[int, int]] = {}
    texel_count = 0
    for look, glow in kinds:
        table.append((len(every), len(every) + len(look.mesh), look.solid, look.joins))
        every += look.mesh
        for quad in look.mesh:
            height, width, _ = quad.texture.pixels.shape
            if quad.texture not in textures:
                textures[quad.texture] = texel_count, int(quad.texture.pixels[..., 3].min() == 255)
                texel_count += width * height
            side = quad.side if quad.joins else 0
            skins.append((*textures[quad.texture], width, height, quad.joins, side, glow, quad.thin))
    points = np.array([quad.points for quad in every]).reshape(-1, 3, 3) / 16
    uv = np.array([quad.uv for quad in every]).reshape(-1, 3, 2) / 16
    corner, across, down = points[:, 0], points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]
    normal = np.cross(down, across)
    area = np.maximum(np.linalg.norm(normal, axis=1, keepdims=True), 1e-12)
    normal /= area
    # Dotted with a point on the quad, these give how far across and down it lies.
    duals = np.cross(normal, down) / area, np.cross(across, normal) / area
    lengths = np.linalg.norm([across, down], axis=2).T
    mapping = uv[:, 0], uv[:, 1] - uv[:, 0], uv[:, 2] - uv[:, 0]
    quads = np.ascontiguousarray(np.hstack([normal, corner, *duals, *mapping, across, down, lengths]))
    texels = np.concatenate([*(t.pixels.reshape(-1, 4) for t in textures), np.zeros((1, 4), np.uint8)])
    return np.array(table, np.int32), quads, np.array(skins, np.int32).reshape(-1, 8), texels


def _lamps(build: Build, cells: NDArray[np.int32], solid: NDArray[np.bool_]) -> Floats:
    colours = np.array([_lamp_colour(state) for state in build.palette])
    lit = (colours.max(axis=1) > 0)[build.grid] & (cells > 0) & ~ndimage.binary_erosion(solid[cells])
    places = np.argwhere(lit)
    places = places[:: len(places) // MOST_LAMPS + 1]
    return np.ascontiguousarray(np.hstack([places + 0.5, colours[build.grid[tuple(places.T)]]]))


def _lamp_colour(state: BlockState) -> Floats:
    level = emission(state)
    hue = (0.5, 0.85, 1.0) if state.name.startswith(_COLD_LIGHT) else (1.0, 0.62, 0.28)
    return np.asarray(np.array(hue) * (level / 15) ** 1.5 * (level > 2))
