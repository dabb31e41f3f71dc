"""Lines, and the masks of WorldEdit's shapes, cell for cell. Masks are indexed [x, y, z]."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import Mask


def line_cells(start: Cell, end: Cell, *, joined: bool = False) -> list[Cell]:
    """With `joined`, each cell shares a face with the next."""
    span = np.subtract(end, start)
    count = int(np.abs(span).max())
    steps = (2 * np.arange(count + 1)[:, None] * span + count) // max(2 * count, 1)
    cells = [start]
    for x, y, z in (steps[1:] + start).tolist():
        _, last_y, last_z = cells[-1]
        way = [(x, last_y, last_z), (x, last_y, z), (x, y, z)] if joined else [(x, y, z)]
        cells += [cell for cell in dict.fromkeys(way) if cell != cells[-1]]
    return cells


def sides_of(size: Cell, axes: str) -> Mask:
    """The faces of a box at both ends of these axes."""
    mask = np.zeros(size, bool)
    for axis in axes:
        mask.swapaxes(0, "xyz".index(axis))[[0, -1]] = True
    return mask


def reach(radius: float) -> int:
    """How many cells a round shape extends from its centre."""
    return int(radius + 0.5)


def _squares(radius: float, extent: int, outward: int = 0) -> NDArray[np.float64]:
    # WorldEdit multiplies by the reciprocal, and the last bit decides cells on the boundary.
    offsets: NDArray[np.float64] = np.abs(np.arange(-extent, extent + 1.0)) + outward
    return (offsets * (1 / (radius + 0.5))) ** 2


def _ball(radius: float, extent: int, dimensions: int, hollow: bool) -> Mask:
    def inside(stepped: int | None) -> Mask:
        first, *rest = np.ix_(*(_squares(radius, extent, axis == stepped) for axis in range(dimensions)))
        return np.array([sum(rest, layer)[0] <= 1 for layer in first])

    mask = inside(None)
    if hollow:
        mask &= ~np.logical_and.reduce([inside(axis) for axis in range(dimensions)])
    return mask


def sphere(radius: float, *, hollow: bool = False) -> Mask:
    return _ball(radius, reach(radius), 3, hollow)


def stacked_discs(radii: Sequence[float], *, hollow: bool = False) -> Mask:
    """A cylinder or a cone, with a radius for each layer. A hollow one has no caps and no gaps."""
    extent = reach(max(radii))
    discs = {radius: _ball(radius, extent, 2, False) for radius in set(radii)}
    solid = np.stack([discs[radius] for radius in radii], axis=1)
    if not hollow:
        return solid
    rings = {radius: _ball(radius, extent, 2, True) for radius in discs}
    covered = np.pad(solid, ((0, 0), (1, 1), (0, 0)), mode="edge")
    shell: Mask = np.stack([rings[radius] for radius in radii], axis=1) | solid & ~(
        covered[:, 2:] & covered[:, :-2]
    )
    return shell


def pyramid(size: int, *, hollow: bool = False) -> Mask:
    offsets = np.abs(np.arange(1 - size, size))
    ring, limit = np.maximum.outer(offsets, offsets)[:, None], np.arange(size)[None, ::-1, None]
    mask: Mask = ring == limit if hollow else ring <= limit
    return mask
