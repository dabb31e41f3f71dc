"""What all rows share: the blocks, which of them the plan sets, and where a player can walk on them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import prod

import numpy as np
from scipy.sparse import csgraph

from hearthwright.blocks.kinds import LOG, named
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import Cell
from hearthwright.checks.cells import Numbers
from hearthwright.checks.contract.fields import Fields, UncheckableError, spelt
from hearthwright.checks.movement import NOWHERE, Walk
from hearthwright.checks.scene import Scene
from hearthwright.checks.validate import MOST_CELLS
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build
from hearthwright.model.layout import Box, Layout

SET_THEM = "Add steps that set those cells, with air where they must be empty, or correct the coordinates."


class Survey:
    """Cells are the Build's own. One that is untouched or outside the box is unknown, and is not air."""

    def __init__(
        self, build: Build, origin: Cell, rows: Sequence[Fields] = (), bedrock: bool | None = None
    ) -> None:
        self.build, self.origin, self.rows, self.bedrock = build, origin, rows, bedrock
        # An empty Layout, so that neither made-up ground nor allowances for other builders apply.
        self._scene = Scene(build, Layout())
        self.blocks = self._scene.blocks
        self.known: Mask = ~self.blocks.untouched

    def own(self, point: Cell) -> Cell:
        return as_cell(at - low for at, low in zip(point, self.origin, strict=True))

    def world(self, cell: Cell) -> str:
        return spelt(at + low for at, low in zip(cell, self.origin, strict=True))

    def span(self, box: Box) -> str:
        return f"{self.world(box[0])} to {self.world(box[1])}"

    def block_at(self, cell: Cell) -> str:
        return f"{self.blocks[cell].name} at {self.world(cell)}"

    def knows(self, cell: Cell) -> bool:
        return self.blocks.holds(cell) and bool(self.known[cell])

    @property
    def extent(self) -> str:
        return self.span(((0, 0, 0), as_cell(np.subtract(self.blocks.size, 1))))

    def unknown(self, cell: Cell, what: str = "") -> UncheckableError:
        """`what` says which part the cell plays in the row."""
        subject = f"{what}, {self.world(cell)}," if what else self.world(cell)
        why = "is never set by the plan"
        if not self.blocks.holds(cell):
            why = f"lies outside the plan, which covers {self.extent}"
        return UncheckableError(f"{subject} {why}.", remedy=SET_THEM, position=cell)

    def require(self, cell: Cell, what: str = "") -> None:
        if not self.knows(cell):
            raise self.unknown(cell, what)

    def region(self, box: Box, *, whole: bool = True) -> Box:
        """A world box in own cells. Unless it must lie `whole` in the Build, it is cut to fit."""
        asked = self.own(box[0]), self.own(box[1])
        low, high = np.maximum(asked[0], 0), np.minimum(asked[1], np.subtract(self.blocks.size, 1))
        cut = as_cell(low), as_cell(high)
        if (low > high).any() or (whole and cut != asked):
            how = "wholly" if (low > high).any() else "partly"
            raise UncheckableError(
                f"the region {self.span(asked)} lies {how} outside the plan, which covers {self.extent}.",
                remedy="Correct the region's corners, or add the steps that build there.",
            )
        return cut

    @cached_property
    def land(self) -> Mask:
        """What gives terrain its shape: blocks that can be collided with, but not trees."""
        growth = f"{LOG}|.*_leaves|lily_pad|cactus|bamboo|.*_carpet|snow"
        return self.blocks.map(lambda state: bool(all_blocks().shape(state)) and not named(state, growth))

    @cached_property
    def scene(self) -> Scene:
        """For its obstacles and its walk, which take unknown cells to be empty."""
        if prod(self.blocks.size) > MOST_CELLS:
            raise UncheckableError(
                f"walking is not worked out in a plan of over {MOST_CELLS:,} cells.",
                remedy="Give each building a plan of its own.",
            )
        return self._scene

    @property
    def walk(self) -> Walk:
        return self.scene.walk

    def under_body(self, mask: Mask, layers: Numbers) -> Mask:
        """For each stand, the mask in that layer of the four columns that its body may overlap."""
        walk, inside = self.walk, (layers >= 0) & (layers < mask.shape[1])
        y = np.where(inside, layers, 0)
        corners = product((0, 1), repeat=2)
        return np.array([mask[(walk.i + a) // 2, y, (walk.k + b) // 2] & inside for a, b in corners])

    @cached_property
    def certain(self) -> Mask:
        """The stands at which the whole body is in cells that the plan sets."""
        heights = (0, 16, 28)  # the feet, the middle and the crown, in sixteenths
        layers = [self.under_body(self.known, (self.walk.feet + up) // 16).all(axis=0) for up in heights]
        return np.asarray(np.all(layers, axis=0))

    def parts_of(self, allowed: Mask) -> Numbers:
        """Allowed stands have the same number if a player can walk between them, both ways."""
        kept = np.flatnonzero(allowed)
        parts = np.full(len(allowed), NOWHERE)
        if len(kept):
            parts[kept] = csgraph.connected_components(self.walk.moves[kept][:, kept], connection="strong")[1]
        return parts

    @cached_property
    def parts(self) -> Numbers:
        return self.parts_of(self.walk.safe & self.certain)

    @cached_property
    def hoped_parts(self) -> Numbers:
        """The same if every unknown cell is empty."""
        return self.parts_of(self.walk.safe)

    def place(self, stand: int) -> Cell:
        return as_cell(self.walk.cells[stand])
