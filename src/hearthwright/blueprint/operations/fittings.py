"""Doors, windows, arches, balconies, and single stairs and slabs."""

from typing import Annotated, Literal, cast

import numpy as np

from hearthwright.blocks.families import family_of, railing_of
from hearthwright.blocks.kinds import EMPTY, named
from hearthwright.blocks.sides import AXIS, OPPOSITE, Cell, Side, beside, turned
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blueprint.operations.base import (
    Based,
    Block,
    Facing,
    Length,
    Placed,
    Point,
    Word,
    also,
    is_cube,
    of_kind,
    stated,
)
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import grown
from hearthwright.model.boxes import box_between, moved, size_of
from hearthwright.model.errors import StepError


def _outward(work: Workpiece, cell: Cell, axis: str | None = None) -> Side:
    """Through the wall that a cell is in, away from the middle of what is built."""

    def wall(*sides: str) -> int:
        return sum(is_cube(work[beside(cell, side)]) for side in sides)

    axis = axis or ("x" if wall("north", "south") > wall("east", "west") else "z")
    low, high = work.bounds or (cell, cell)
    if axis == "x":
        return "west" if 2 * cell[0] < low[0] + high[0] else "east"
    return "north" if 2 * cell[2] < low[2] + high[2] else "south"


def _along(facing: str) -> Side:
    """The way in which coordinates grow along a wall."""
    return "east" if AXIS[facing] == "z" else "south"


def _frame(low: Cell, width: int, facing: Side) -> Frame:
    """For a part whose lowest corner is given, so that u runs from 0 to width - 1 whichever way it faces."""
    frame = Frame(low, facing)
    return frame if frame.right == _along(facing) else frame.moved(1 - width, 0, 0)


class Stairs(Placed):
    """One stair block, which rises towards `facing`."""

    block: Annotated[Block, of_kind("stairs")]
    facing: Facing | None = None
    half: Annotated[Literal["bottom", "top"], Word] | None = None

    def apply(self, work: Workpiece) -> None:
        work.put(self.cell(work), stated(self.block, facing=self.facing, half=self.half))


class Slab(Placed):
    """One slab."""

    block: Annotated[Block, of_kind("slab")]
    half: Annotated[Literal["bottom", "top", "double"], Word] | None = also("half", "type", default=None)
    ignored = Placed.ignored | {"facing"}

    def apply(self, work: Workpiece) -> None:
        work.put(self.cell(work), stated(self.block, type=self.half))


class Door(Placed):
    """A whole door with its lower half at `pos`, one above the floor. `facing` is the way in."""

    block: Annotated[Block, of_kind("door")]
    facing: Facing | None = None
    half: Annotated[Literal["lower", "upper", "bottom", "top"], Word] | None = None
    hinge: Annotated[Literal["left", "right"], Word] | None = None
    open: bool | None = None
    double: bool = False

    def apply(self, work: Workpiece) -> None:
        door, cell = stated(self.block, facing=self.facing, hinge=self.hinge, open=self.open), self.cell(work)
        if (self.half or door.get("half")) in ("upper", "top"):
            cell = beside(cell, "down")
        facing = cast(Side, door.get("facing") or OPPOSITE[_outward(work, cell)])
        door = door.having(facing=facing, half="lower")
        if self.double:
            door = BlockState(door.name, tuple(pair for pair in door.properties if pair[0] != "hinge"))
        for leaf in [cell, beside(cell, _along(facing))][: 1 + self.double]:
            _hang(work, leaf, door)
            for turns, hinge, other_hinge in (1, "left", "right"), (-1, "right", "left"):
                other = beside(leaf, turned(facing, turns))
                if not door.get("hinge") and (found := work[other]) and _would_pair(found, door):
                    _hang(work, leaf, door.having(hinge=hinge))
                    _hang(work, other, found.having(hinge=other_hinge))
                    break


def _would_pair(found: BlockState, door: BlockState) -> bool:
    alike = all(found.get(key) == door.get(key) for key in ("facing", "half"))
    return found.name == door.name and alike and not found.get("hinge")


def _hang(work: Workpiece, cell: Cell, lower: BlockState) -> None:
    work.put(cell, lower)
    work.put(beside(cell, "up"), lower.having(half="upper"))


class Opening(Placed):
    pos: Point = also("pos", "base", "from", "position")
    end: Point | None = also("to", default=None, description="In place of `width` and `height`.")
    facing: Facing | None = None
    width: Length = 1
    height: Length = 2

    def measured(self, work: Workpiece) -> tuple[Frame, int, int, int]:
        """Its frame, width, height and thickness."""
        low = self.cell(work)
        if self.end is None:
            facing = self.facing or _outward(work, low)
            work.check((low, beside(beside(low, _along(facing), self.width - 1), "up", self.height - 1)))
            return _frame(low, self.width, facing), self.width, self.height, 1
        low, high = box_between(low, moved(work.cursor, self.end))
        work.check((low, high))
        x, height, z = size_of((low, high))
        facing = self.facing or _outward(work, low, None if x == z else "z" if x > z else "x")
        width, thickness = (x, z) if AXIS[facing] == "z" else (z, x)
        outer = beside(low, facing, thickness - 1) if facing in ("south", "east") else low
        return _frame(outer, width, facing), width, height, thickness


class Window(Opening):
    """Panes in a wall from `pos` up, with shutters and a sill, unless null, on the `facing` side."""

    block: Block = also("block", default="glass_pane", validate_default=True)
    shutters: Annotated[Block, of_kind("trapdoor")] | None = also(
        "shutters", "shutterBlock", default="oak_trapdoor", validate_default=True
    )
    sill: Block | None = also("sill", "sillBlock", default="oak_stairs", validate_default=True)

    def apply(self, work: Workpiece) -> None:
        frame, width, height, thickness = self.measured(work)

        def add(low: Cell, high: Cell, state: BlockState) -> None:
            box = frame.cell(*low), frame.cell(*high)
            work.fill(box, state, work.where(box, lambda found: named(found, EMPTY)))

        work.fill((frame.cell(0, 0, 1 - thickness), frame.cell(width - 1, height - 1, 0)), AIR)
        work.fill((frame.origin, frame.cell(width - 1, height - 1, 0)), self.block)
        if self.shutters:
            for u in -1, width:
                add((u, 0, 1), (u, height - 1, 1), self.shutters.having(facing=frame.out, open=True))
        if sill := self.sill:
            if named(sill, ".*_stairs"):
                sill = sill.having(facing=OPPOSITE[frame.out], half="top")
            add((0, -1, 1), (width - 1, -1, 1), sill.having(type="top") if named(sill, ".*_slab") else sill)


class Arch(Opening):
    """An arch from `pos` up, measured over its piers, with the opening cut out. Stairs round its curve."""

    block: Block
    width: Length = 5
    height: Length = 5

    def apply(self, work: Workpiece) -> None:
        frame, width, height, thickness = self.measured(work)
        if min(width, height) < 3:
            raise StepError(
                "An arch has no opening at this size.", remedy="Make it at least 3 wide and 3 high."
            )
        has_stairs = named(self.block, ".*_stairs")
        cube = BlockState(family_of(self.block.name).cube) if has_stairs else self.block
        radius = width / 2 - 1
        across = (np.arange(width - 2) + 0.5) / radius - 1
        drop = np.rint(2 * min(radius, height - 3) * (1 - np.sqrt(1 - across**2))).astype(int)
        tops = height - 1 - (drop + (not has_stairs)) // 2
        tops, halved = np.pad(tops, 1), np.pad(drop % 2 == 1, 1)
        opening = np.arange(height) < tops[:, None]
        # A stair rounds each corner above head height, and each place where the curve falls by a half.
        corners = np.minimum(np.roll(tops, 1), np.roll(tops, -1)) < tops
        haunches = has_stairs & (halved | corners) & (tops > 2) & (2 * np.arange(width) != width - 1)
        for u, column in enumerate(grown(opening)):
            clear = int(tops[u])
            layers = [(0, int(column.sum()), cube), (0, clear, AIR)]
            if haunches[u]:
                haunch = self.block.having(facing=frame.side("west" if 2 * u < width else "east"), half="top")
                layers.append((clear - 1, clear, haunch))
            for low, high, state in layers:
                if high > low:
                    work.fill((frame.cell(u, low, 0), frame.cell(u, high - 1, 1 - thickness)), state)


class Balcony(Based):
    """A railed deck from `base` along the wall to the east or south, and out towards `facing`."""

    block: Block
    width: Length = 5
    depth: Length = 3
    facing: Facing = "north"
    railing: Block | None = None

    def apply(self, work: Workpiece) -> None:
        base = self.cell(work)
        # People give either the cell in the wall or the one in front of it.
        frame = _frame(beside(base, self.facing, is_cube(work[base])), self.width, self.facing)
        right, front = self.width - 1, self.depth - 1
        deck = self.block
        if named(deck, ".*_slab") and not deck.get("type"):
            deck = deck.having(type="top")
        work.fill((frame.origin, frame.cell(right, 0, front)), deck)
        railing = self.railing or BlockState(railing_of(deck.name) or "iron_bars")
        for u, w, to_u in (0, 0, 0), (right, 0, right), (0, front, right):
            work.fill((frame.cell(u, 1, w), frame.cell(to_u, 1, front)), railing)
