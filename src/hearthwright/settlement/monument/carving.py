"""From shapes to blocks: half-block detail, weathering, and struts under what would float."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.families import family
from hearthwright.blocks.sides import SIDES, STEP
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas
from hearthwright.geometry.masks import TOUCHING, Mask, neighbour
from hearthwright.geometry.noise import smooth_noise
from hearthwright.geometry.solids import line_cells
from hearthwright.settlement.monument.stuff import MATERIALS

EMPTY, CUBE = 0, 1
_OCTANTS = list(product((-1, 1), repeat=3))
_HALVES = {"bottom": -1, "top": 1}
CUTS: list[dict[str, str]] = [
    {},
    {},
    *({"type": half} for half in _HALVES),
    *({"half": half, "facing": side} for half in _HALVES for side in SIDES),
]
"""How a cell is cut: empty, a cube, then the properties of each slab and stair."""


def _fills(cut: dict[str, str], x: int, y: int, z: int) -> bool:
    east, _, south = STEP[cut["facing"]] if "facing" in cut else (0, 0, 0)
    return y == _HALVES[cut.get("type") or cut["half"]] or east * x + south * z > 0


def _best_cuts(smooth: bool) -> NDArray[np.intp]:
    """For each of the 256 ways to fill a block's octants, the cut that differs least."""
    shapes = [[False] * 8, [True] * 8, *([_fills(cut, *at) for at in _OCTANTS] for cut in CUTS[2:])]
    filled = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
    errors = (filled[:, None] != np.array(shapes if smooth else shapes[:2])).sum(axis=2).astype(float)
    errors[:, CUBE] -= 0.5
    errors[:, EMPTY] -= 0.25
    # Without its whole tread a stair would only rib an upright face.
    for number, cut in enumerate(CUTS[2:] if smooth else (), 2):
        tread = [y == _HALVES[cut.get("type") or cut["half"]] for _, y, _ in _OCTANTS]
        errors[filled[:, tread].sum(axis=1) < 3, number] = np.inf
    return np.asarray(errors.argmin(axis=1))


def _octants(fine: Mask) -> NDArray[np.uint8]:
    bits = np.zeros([side // 2 for side in fine.shape], np.uint8)
    for bit, (x, y, z) in enumerate(product((0, 1), repeat=3)):
        bits |= fine[x::2, y::2, z::2].astype(np.uint8) << bit
    return bits


def crossed(fine: Mask) -> Mask:
    """The blocks that hold any of these half blocks."""
    return _octants(fine) > 0


def cut_from(fine: Mask, *, smooth: bool) -> NDArray[np.intp]:
    """Indices into CUTS, from a solid in half blocks. What is thinner than a block is kept as cubes."""
    octants = _octants(fine)
    cuts = _best_cuts(smooth)[octants]
    for half, side in ("bottom", "up"), ("top", "down"):
        notched = np.array([half in cut.values() for cut in CUTS])[cuts]
        cuts[notched & (neighbour(cuts, side) == CUBE)] = CUBE
    cuts[(octants > 0) & ~ndimage.binary_dilation(cuts != EMPTY, TOUCHING)] = CUBE
    # Where a thin neck has broken, take back the cells that it ran through.
    labels, count = ndimage.label(cuts != EMPTY, TOUCHING)
    if count > 1:
        loose = (labels > 0) & (labels != np.bincount(labels.ravel())[1:].argmax() + 1)
        cuts[ndimage.binary_dilation(loose, TOUCHING, 2) & (octants > 0) & (cuts == EMPTY)] = CUBE
    return np.asarray(cuts)


def without_crumbs(solid: Mask) -> Mask:
    """Drops specks that touch nothing."""
    labels, _ = ndimage.label(solid, TOUCHING)
    sizes = np.bincount(labels[solid])
    return np.asarray(solid & (sizes >= min(4, sizes.max() / 50))[labels])


def prop_up(canvas: Canvas) -> bool:
    """Joins each floating part with glass to the nearest that stands, or to the ground. False if none."""
    labels, count = ndimage.label(
        np.pad(canvas.grid > 0, ((0, 0), (1, 0), (0, 0)), constant_values=True), TOUCHING
    )
    if count == 1:
        return False
    standing = labels == labels[0, 0, 0]
    # Sideways steps cost more, so that struts are upright where they can be.
    distances, nearest = ndimage.distance_transform_edt(~standing, (2.5, 1, 2.5), return_indices=True)
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        if box and label != labels[0, 0, 0]:
            cells = np.argwhere(labels[box] == label) + np.array([side.start for side in box])
            off_centre = np.abs(cells - cells.mean(axis=0)).sum(axis=1)
            x, y, z = cells[np.lexsort((off_centre, distances[tuple(cells.T)]))[0]].tolist()
            for across, up, deep in line_cells((x, y, z), tuple(nearest[:, x, y, z].tolist()), joined=True):
                canvas.add((across, up - 1, deep), block("glass"))
    return True


def ramp_of(material: str) -> tuple[str, ...]:
    return MATERIALS.get(material, (material,))


def wear(shape: tuple[int, ...], steps: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """A place on a ramp for each cell: most weathered at the foot, in streaks that run down."""
    width, height, depth = shape
    streaks = smooth_noise(rng, (width, height // 3 + 1, depth), 2.0).repeat(3, axis=1)[:, :height]
    rise = np.linspace(0, 1, height)[:, None] ** 0.6
    return np.asarray((steps * (rise + 0.6 * (streaks - 0.45))).astype(np.intp).clip(0, steps - 1))


def carved(cuts: NDArray[Any], material: str, rng: np.random.Generator) -> Canvas:
    ramp = ramp_of(material)
    canvas = Canvas(cuts.shape)
    numbers = np.zeros((len(ramp), len(CUTS)), np.uint16)
    for step, name in enumerate(ramp):
        shapes = family(name)
        for number, cut in enumerate(CUTS[1:], 1):
            shaped = shapes.slab if "type" in cut else shapes.stairs if cut else None
            numbers[step, number] = canvas.number(block(shaped, **cut) if shaped else block(name))
    canvas.grid[:] = numbers[wear(cuts.shape, len(ramp), rng), cuts]
    return canvas


def has_stairs(material: str) -> bool:
    return all(family(name).stairs and family(name).slab for name in ramp_of(material))
