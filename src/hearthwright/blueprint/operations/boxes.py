"""Boxes, lines, single blocks and the cursor."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR
from hearthwright.blueprint.operations.base import Block, Length, Operation, Placed, Point, Spanning, also
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.geometry.solids import line_cells, sides_of
from hearthwright.model.boxes import box_between, moved, size_of
from hearthwright.model.layout import Box


class Move(Operation):
    """Moves the cursor, from which the points of all later steps are counted."""

    offset: Point

    def apply(self, work: Workpiece) -> None:
        work.cursor = moved(work.cursor, self.offset)


class CursorReset(Operation):
    """Returns the cursor to the origin."""

    def apply(self, work: Workpiece) -> None:
        work.cursor = (0, 0, 0)


class Volume(Operation):
    start: Point | None = also("from", "pos", "base", default=None)
    end: Point | None = also("to", default=None)
    size: Annotated[Point | None, Field(description="In place of `to`. `from` is then optional.")] = None
    block: Block

    @model_validator(mode="after")
    def _one_extent(self) -> Self:
        if self.size and 0 in self.size:
            raise ValueError("size cannot be 0 along any axis")
        if not self.size and not (self.start and self.end):
            raise ValueError("give from and to, or size")
        if (
            self.size
            and self.end
            and size_of((self.start or (0, 0, 0), self.end)) != tuple(map(abs, self.size))
        ):
            raise ValueError("size and to disagree; give only one of them")
        return self

    def box(self, work: Workpiece) -> Box:
        start = self.start or (0, 0, 0)
        end = self.end or moved(start, (n - 1 if n > 0 else n + 1 for n in self.size or ()))
        box = box_between(moved(work.cursor, start), moved(work.cursor, end))
        work.check(box)
        return box


class Fill(Volume):
    """A solid box; air carves. With `hollow`, its six faces."""

    hollow: bool = False

    def apply(self, work: Workpiece) -> None:
        box = self.box(work)
        work.fill(box, self.block, sides_of(size_of(box), "xyz") if self.hollow else None)


class Walls(Volume):
    """The four upright sides of a box, with no floor or ceiling. The inside is left as it is."""

    ignored = Operation.ignored | {"hollow"}

    def apply(self, work: Workpiece) -> None:
        box = self.box(work)
        work.fill(box, self.block, sides_of(size_of(box), "xz"))


class Set(Placed):
    """One block; air removes one."""

    block: Block

    def apply(self, work: Workpiece) -> None:
        work.put(self.cell(work), self.block)


class Line(Spanning):
    """A straight line of blocks."""

    block: Block

    def cells(self, work: Workpiece) -> list[Cell]:
        return line_cells(*self.ends(work))

    def apply(self, work: Workpiece) -> None:
        for cell in self.cells(work):
            work.put(cell, self.block)


class FenceLine(Line):
    """A line of fences, walls or panes with no gap at its diagonal steps."""

    def cells(self, work: Workpiece) -> list[Cell]:
        return line_cells(*self.ends(work), joined=True)


class WindowStrip(Spanning):
    """A window in every n-th column of a wall, each as tall as the span from `from` to `to`."""

    block: Block
    spacing: Length = 2

    def apply(self, work: Workpiece) -> None:
        (x0, y0, z0), (x1, y1, z1) = start, end = self.ends(work)
        if (x0, z0) == (x1, z1):
            for cell in line_cells(start, end)[:: self.spacing]:
                work.put(cell, self.block)
            return
        for x, _, z in line_cells(start, (x1, y0, z1))[:: self.spacing]:
            work.fill(((x, y0, z), (x, y1, z)), self.block)


class Replace(Spanning):
    """Swaps one block for another within a box, among the blocks that earlier steps placed."""

    from_block: Block
    to_block: Block = also("toBlock", "block")

    def apply(self, work: Workpiece) -> None:
        box = self.box(work)
        if not work.replace(box, self.from_block, self.to_block):
            work.note(
                f"There is no {self.from_block.name} to replace.",
                box[0],
                severity="warning",
                remedy="Place it in an earlier step. The world's own blocks are not replaced.",
            )


class ClearSite(Operation):
    """Clears a box to air, or with no box every cell of the build's own box that no step fills."""

    start: Point | None = also("from", default=None)
    end: Point | None = also("to", default=None)

    @model_validator(mode="after")
    def _both_corners(self) -> Self:
        if (self.start is None) != (self.end is None):
            raise ValueError("give both from and to, or neither")
        return self

    def apply(self, work: Workpiece) -> None:
        if self.start and self.end:
            work.fill((moved(work.cursor, self.start), moved(work.cursor, self.end)), AIR)
        else:
            work.clears_site = True
