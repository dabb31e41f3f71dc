"""Roofs, laid from the same shells as a generated house's."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from hearthwright.blocks.families import family_of
from hearthwright.blocks.kinds import EMPTY, named
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES
from hearthwright.blocks.state import BlockState
from hearthwright.blueprint.operations.base import Block, Facing, Spanning, Whole, Word, is_cube
from hearthwright.blueprint.workpiece import Workpiece, box_at
from hearthwright.geometry.masks import (
    Heights,
    Mask,
    bounds_of,
    columns_of,
    neighbour,
    outline_mask,
    prism,
    shrunk,
)
from hearthwright.geometry.rect import Rect
from hearthwright.geometry.shells import FAR, Cap, Shell, domed, pitched, rises, rises_to
from hearthwright.model.layout import Box

Peak = Annotated[Whole, Field(ge=1, le=384, description="How far the ridge is above the eaves.")]
_PITCHES = {"a-frame": 2, "pagoda": 2}
_WIDEST_OVERHANG = 3
_WORK_PER_COLUMN = 256


class FlatRoof(Spanning):
    """One layer at the upper y."""

    block: Block

    def apply(self, work: Workpiece) -> None:
        (x, _, z), high = self.box(work)
        work.fill(((x, high[1], z), high), self.block)


class Roof(Spanning):
    block: Block = Field(
        description="Stairs give a smooth roof, with their slab and cube; a cube, a stepped one."
    )
    gable_block: Block | None = Field(None, description="Closes the ends. By default, the wall's block.")

    def cover(
        self, work: Workpiece, box: Box, style: str, peak: int | None, axis: str = "z", inset: int = 0
    ) -> None:
        """From the box's lower y. `axis` is a square roof's ridge; `inset` is the overhang, if known."""
        low, (x1, _, z1) = box
        size = width, depth = x1 - low[0] + 1, z1 - low[2] + 1
        rise = peak or (min(size) - 1) // 2 * _PITCHES.get(style, 1)
        work.check(box_at(low, (width, rise + 1, depth)))
        work.spend(_WORK_PER_COLUMN * width * depth)
        walls, wall = _walls_under(
            work,
            box_at((low[0] + inset, low[1] - 1, low[2] + inset), (width - 2 * inset, 1, depth - 2 * inset)),
        )
        core = outline_mask(size, walls.shifted(inset, inset))
        axis = axis if width == depth else "x" if width > depth else "z"
        shell = _shell(style, core, axis, peak, smooth=named(self.block, ".*_(stairs|slab)"))
        height = int(shell.cap_y.max()) + 1
        whole = box_at(low, (width, height, depth))
        free = work.where(whole, lambda state: named(state, EMPTY))
        rim = core & ~shrunk(np.pad(core, 1))[1:-1, 1:-1]
        if not (rim & free[:, 0]).any():  # the eaves are let into the top of the walls, or into a ceiling
            wall = _walls_under(work, box_at(low, (width, 1, depth)))[1] or wall
        closing = self.gable_block or wall or _cube(self.block)
        work.fill(whole, closing, prism(rim, 0, shell.soffit - 1, height) & free)
        for state, columns, bottom, top in _courses(shell, self.block):
            if columns.any():
                work.fill(whole, state, prism(columns, bottom, top, height))


def _walls_under(work: Workpiece, layer: Box) -> tuple[Rect, BlockState | None]:
    """The walls that a roof rests on, and their commonest block. Failing that, the roof's own outline."""
    solid = work.where(layer, is_cube)[:, 0]
    outline, walls = Rect(0, 0, solid.shape[0] - 1, solid.shape[1] - 1), bounds_of(solid)
    if not solid.any() or any(abs(outline.edge(s) - walls.edge(s)) > _WIDEST_OVERHANG for s in SIDES):
        return outline, None
    solid[walls.grown(-1).slices] = False
    x0, y, z0 = layer[0]
    return walls, Counter(work[x0 + x, y, z0 + z] for x, z in columns_of(solid)).most_common(1)[0][0]


def _shell(style: str, core: Mask, axis: str, peak: int | None, *, smooth: bool) -> Shell:
    if style == "dome":
        return domed(owner=style, core=core, halves=smooth)
    width, depth = core.shape
    run, eave_top = (min(width, depth) - 1) // 2, 2
    if style == "pagoda":
        # Nearly level at the eaves, and ever steeper towards the top.
        flare = 2 * max(run // 5, run > 3) * smooth
        steps = [1] * flare + rises(_PITCHES[style], "bellcast", run - flare, 0)
    elif style == "a-frame":
        steps = [2 * _PITCHES[style]] * run
    else:
        eave_top, steps = rises_to(run if peak is None else peak, run, halves=smooth)
    hipped = style in ("hip", "pagoda")
    shell = pitched(
        owner=style,
        core=core,
        outer=Rect(0, 0, width - 1, depth - 1),
        slopes={side: 0 for side in SIDES if hipped or AXIS[side] != axis},
        steps=steps,
        eave_top=eave_top,
        base=0,
        axis=axis,
    )
    if style == "pagoda" and run > 1:
        _turn_up_corners(shell, smooth)
    return shell


def _turn_up_corners(shell: Shell, smooth: bool) -> None:
    corners = np.ix_([0, -1], [0, -1])
    shell.cap[shell.eave] = Cap.CUBE
    shell.top[corners], shell.cap[corners] = (3, Cap.SLAB) if smooth else (4, Cap.CUBE)
    if smooth:
        straight = shell.eave.copy()
        straight[np.ix_([0, 1, -2, -1], [0, 1, -2, -1])] = False
        shell.top[straight], shell.cap[straight] = 2, Cap.STAIR


def _cube(block: BlockState) -> BlockState:
    if not named(block, ".*_(stairs|slab)"):
        return block
    cube = family_of(block.name).cube
    return block.having(type="double") if cube == block.name else BlockState(cube)


def _courses(shell: Shell, block: BlockState) -> Iterator[tuple[BlockState, Mask, Heights, Heights]]:
    """Each state with its columns and its lowest and highest y. Later ones go over earlier ones."""
    y, family = shell.cap_y, family_of(block.name)
    # A column reaches down to the top of a slab beside it, or light would come in between them.
    lowest = np.minimum.reduce([neighbour(shell.top, side, FAR) for side in SIDES])
    yield _cube(block), shell.mask, np.minimum(shell.soffit, lowest // 2), y
    if not named(block, ".*_(stairs|slab)") or not family.slab:
        return
    slab = BlockState(family.slab)
    onward = np.choose(shell.facing, [neighbour(shell.top, side) for side in SIDES])
    crest = shell.ridge & (onward < shell.top) & (shell.cap == Cap.STAIR)
    yield slab, (shell.cap == Cap.SLAB) | crest, y, y
    yield slab.having(type="top"), (shell.cap == Cap.SLAB) & ~shell.core & (shell.soffit < y), y - 1, y - 1
    if block.name != family.stairs:
        return
    verge, under = shell.verge & ~shell.core & (shell.cap == Cap.STAIR), shell.soffit - 1
    yield _cube(block), verge & crest, under, under
    for number, side in enumerate(SIDES):
        sloping = (shell.cap == Cap.STAIR) & (shell.facing == number) & ~crest
        yield BlockState(block.name).having(facing=side), sloping, y, y
        # A second step under each makes an overhanging verge one thick ribbon.
        yield BlockState(block.name).having(facing=OPPOSITE[side], half="top"), sloping & verge, under, under


class GableRoof(Roof):
    """Two slopes from the lower y, 45 degrees by default, with closed ends and the ridge the longer way."""

    peak_height: Peak | None = None
    direction: Facing | None = Field(None, description="The way the ridge of a square roof runs.")

    def apply(self, work: Workpiece) -> None:
        (x0, _, z0), (x1, _, z1) = box = self.box(work)
        self.cover(work, box, "gable", self.peak_height, AXIS[self.direction or "north"])
        if self.direction and (x1 - x0 > z1 - z0 if AXIS[self.direction] == "z" else z1 - z0 > x1 - x0):
            work.note(f"The ridge runs along the roof's longer side, not {self.direction}.", box[0])


class HipRoof(Roof):
    """Four slopes from the upper y. 45 degrees by default, but at most 4 high."""

    peak_height: Peak | None = None

    def apply(self, work: Workpiece) -> None:
        (x0, y0, z0), (x1, y1, z1) = self.box(work)
        # Some give the box of the building and some that of the roof, which has nothing in it yet.
        if y1 > y0 and not work.where(((x0, y1 - 1, z0), (x1, y1, z1)), is_cube).any():
            y1 = y0 if work.where(((x0, y0 - 1, z0), (x1, y0, z1)), is_cube).any() else y1
        peak = self.peak_height or min(4, min(x1 - x0, z1 - z0) // 2)
        self.cover(work, ((x0, y1, z0), (x1, y1, z1)), "hip", peak)


class StyledRoof(Roof):
    """A roof from the lower y, over the walls that `from` and `to` span and `overhang` beyond them."""

    style: Annotated[Literal["gable", "a-frame", "hip", "dome", "pagoda"], Word] = "gable"
    overhang: Annotated[Whole, Field(ge=0, le=16)] = 1

    def apply(self, work: Workpiece) -> None:
        (x0, y, z0), (x1, _, z1) = self.box(work)
        more = self.overhang
        self.cover(work, ((x0 - more, y, z0 - more), (x1 + more, y, z1 + more)), self.style, None, inset=more)
