"""Trees, and smoothing of the terrain that earlier steps placed."""

from math import prod
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from hearthwright.blocks.families import WOODS, leaves_of, log_of
from hearthwright.blocks.kinds import EMPTY, TERRAIN, named
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blueprint.operations.base import Based, Block, Spanning, Whole, Word, also
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.geometry.solids import reach, sphere, stacked_discs
from hearthwright.model.boxes import moved, size_of

_WORK_PER_COLUMN = 32


def _wood(name: str) -> str:
    if name not in WOODS:
        raise ValueError(f"it must be one of {', '.join(WOODS)}")
    return name


class Tree(Based):
    """A tree with its trunk starting at `base`. Its leaves go round what is already there."""

    species: Annotated[str, Word, AfterValidator(_wood)] = also(
        "type", "treeType", "species", default="oak", json_schema_extra={"enum": list(WOODS)}
    )
    height: Annotated[Whole, Field(ge=3, le=64, description="Of the trunk.")] = 6
    block: Block | None = also("block", "trunk", default=None)
    leaves: Block | None = None

    def apply(self, work: Workpiece) -> None:
        radius = 1 + self.height / 4
        if self.species == "spruce":
            radii = np.linspace(radius + 0.4, 0, self.height)
            radii[1::2] -= 1
            radii[:-2], radii[-2:] = np.maximum(radii[:-2], 0.6), 0
            crown, low = stacked_discs(radii.tolist()), 2
        else:
            # The underside is cut off, so that a player can walk beneath.
            crown = sphere(radius - 0.2)[:, reach(radius - 0.2) - 1 :]
            low = self.height - 2
        base, spread = self.cell(work), len(crown) // 2
        box = (
            moved(base, (-spread, low, -spread)),
            moved(base, (spread, low + crown.shape[1] - 1, spread)),
        )
        free = work.where(box, lambda state: named(state, EMPTY))
        work.fill(box, self.leaves or BlockState(leaves_of(self.species)), crown & free)
        work.fill(
            (base, moved(base, (0, self.height - 1, 0))), self.block or BlockState(log_of(self.species))
        )


class Smooth(Spanning):
    """Evens out the earth, sand and stone within a box. A column topped by anything else stays."""

    iterations: Annotated[Whole, Field(ge=1, le=32)] = 1

    def apply(self, work: Workpiece) -> None:
        from scipy.ndimage import gaussian_filter

        box = self.box(work)
        width, height, depth = size_of(box)
        work.spend(8 * prod(size_of(box)) + _WORK_PER_COLUMN * self.iterations * width * depth)
        numbers, palette = work.states(box)
        filled = work.where(box, lambda state: not named(state, EMPTY))
        old = height - 1 - filled[:, ::-1].argmax(axis=1, keepdims=True)
        cover, beneath = (np.take_along_axis(numbers, np.maximum(old - down, 0), 1) for down in (0, 1))
        ground = np.array([named(state, TERRAIN) for state in palette])[cover]
        if not ground.any():
            work.note("There is no terrain to smooth.", box[0], severity="warning", remedy="Place it first.")
            return
        total, weight = (
            gaussian_filter(values.astype(float), self.iterations**0.5, mode="nearest")
            for values in (old * ground, ground)
        )
        new, y = np.rint(total / np.maximum(weight, 1e-9)), np.arange(height)[:, None]
        work.fill(box, AIR, ground & (y > new) & (y <= old))
        beneath = np.where(np.take_along_axis(filled, np.maximum(old - 1, 0), 1), beneath, cover)
        for source, cells in (beneath, (y >= old) & (y < new)), (cover, y == new):
            for number in np.unique(source[ground]):
                work.fill(box, palette[number], ground & (source == number) & cells)
