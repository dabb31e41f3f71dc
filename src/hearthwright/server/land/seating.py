"""Makes room for a Build in real terrain: trees in its way go whole, and what others built stays."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import EMPTY, named
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.sides import Cell, beside
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.blocks.support import floodable, needs
from hearthwright.geometry.masks import TOUCHING, Mask, cells_of, top_of
from hearthwright.model.boxes import joined_boxes, moved
from hearthwright.model.build import Build
from hearthwright.model.finding import Finding
from hearthwright.server.land.cover import FACES, LEAF_REACH, Cover, is_soil
from hearthwright.server.patches import Patch

_HEADROOM = 3
_OWN_CROWN = 3
"""Leaves this near a standing trunk stay, also where a felled one was nearer."""


@dataclass(frozen=True)
class Seated:
    patch: Patch
    felled: int
    """Trees."""


def underpinned(patch: Patch, cover: Cover) -> Patch:
    """With dirt from the soil up to the lowest layer of a Build that was not made for this ground."""
    ours = patch.reframed(cover.patch.box)
    solid = ~ours.build.map(lambda state: named(state, EMPTY))
    if not solid.any():
        return patch
    base = int(solid.any(axis=(0, 2)).argmax())
    levels = np.arange(solid.shape[1])[None, :, None]
    gap = solid[:, base : base + 1] & (levels < base) & (levels > top_of(cover.soil)[:, None, :])
    build = ours.build.edited(dict.fromkeys(cells_of(gap & ~cover.built), block("dirt")))
    # Air under the lowest layer would dig a pit.
    filled = Patch(
        replace(build, untouched=~Patch(build, ours.corner).known | (levels < base) & ~gap), ours.corner
    )
    return filled.reframed(joined_boxes(patch.box, filled.bounds(filled.known)))


def seated(patch: Patch, cover: Cover) -> Seated:
    """The cover must hold the Build, and the trees round it."""
    ours = _without_dyke(patch.reframed(cover.patch.box), cover)
    air = ours.build.map(lambda state: named(state, EMPTY))
    solid, levels = ours.known & ~air, np.arange(air.shape[1])[None, :, None]
    tops = top_of(solid)[:, None, :]
    # Crowns may hang over the garden, but not over a roof's edge or in a walker's face.
    needed = ours.known & (tops >= 0) & (levels <= tops + _HEADROOM)
    in_the_way = needed | (cover.logs & (ours.known | np.roll(ours.known & ~cover.soil, 1, axis=1)))
    in_the_way |= cover.logs & np.roll(ours.known & air & cover.soil, 1, axis=1)
    doomed = np.setdiff1d(cover.trees[in_the_way], [0])
    cleared = _felled(cover, np.isin(cover.trees, doomed), needed)

    touched = ours.known & ~(air & (cover.built | cover.leaves)) | cleared
    touched &= ~_unseen(ours, cover, solid) & ~(air & cover.soil & _beside(cover.water & ~touched))
    touched |= _uprooted(_with(ours, touched).over(cover.patch).build, cover.growth & ~touched, touched)
    result = _with(ours, touched)
    breach = (
        touched & ours.build.map(floodable) & (cover.water | cover.soil) & _beside(cover.water & ~touched)
    )
    result = Patch(result.build.edited(dict.fromkeys(cells_of(breach), block("dirt"))), result.corner)
    notes = (*result.build.notes, *_trespass(result, cover, solid))
    result = Patch(replace(result.build, notes=notes), result.corner)
    return Seated(
        result.reframed(joined_boxes(patch.box, result.bounds(touched)) if touched.any() else patch.box),
        len(doomed),
    )


def _without_dyke(ours: Patch, cover: Cover) -> Patch:
    """A plot rims its water with earth, to hold it anywhere. In a real lake that would wall the house in."""
    if not (layout := ours.build.layout):
        return ours
    own = Cover(ours)
    plot = ours.known & (own.soil | own.water)
    edge = ~ndimage.binary_erosion(plot.max(axis=1), TOUCHING[0])
    bank = own.soil & cover.water
    levels = np.arange(bank.shape[1])
    if levels[own.water.any(axis=(0, 2))].max(initial=0) != levels[bank.any(axis=(0, 2))].max(initial=0):
        return ours  # its water is not level with the lake, and one would pour into the other
    bearing = (np.roll(own.soil, 1, axis=1) & (own.built | own.logs)).max(axis=1)
    for x, _, z in layout.approach:
        bearing[max(x - 1, 0) : x + 2, max(z - 1, 0) : z + 2] = True
    rim = edge & bank.any(axis=1) & ~bearing
    return _with(ours, ours.known & ~(rim[:, None, :] & (own.soil | own.growth)))


def _with(patch: Patch, touched: Mask) -> Patch:
    build = patch.build
    grid = np.where(touched, build.grid, np.uint16(build.palette.index(AIR)))
    return Patch(replace(build, grid=grid, untouched=~touched), patch.corner)


def _beside(cells: Mask) -> Mask:
    return ndimage.binary_dilation(cells, FACES)


def _felled(cover: Cover, trees: Mask, needed: Mask) -> Mask:
    def fed(leaves: Mask, logs: Mask, steps: int = LEAF_REACH) -> Mask:
        return ndimage.binary_dilation(logs, FACES, iterations=steps, mask=leaves)

    standing, free = cover.logs & ~trees, cover.leaves & ~needed
    kept = free & (~trees | fed(free, standing, _OWN_CROWN))
    # Leaves that were fed only through what goes would hang in the air until they decayed.
    kept &= fed(kept, standing) | ~fed(cover.leaves, cover.logs)
    return trees & cover.logs | cover.leaves & ~kept


def _unseen(ours: Patch, cover: Cover, solid: Mask) -> Mask:
    """Soil that is buried before and after, which may as well stay the world's own, ores and all."""
    earth = np.where(ours.known, ours.build.map(is_soil), cover.soil)
    buried: Mask = solid & cover.soil & ndimage.binary_erosion(earth, FACES, border_value=1)
    return buried


def _uprooted(after: Build, growth: Mask, changed: Mask) -> Mask:
    """Vines, snow and plants that have lost what held them, and would drop."""
    gone = np.zeros(after.size, bool)

    def at(cell: Cell) -> BlockState:
        return AIR if after[cell] == AIR or gone[cell] else after[cell]

    def holds(cell: Cell) -> bool:
        state = after[cell]
        if (other := partner(state)) and not other.accepts(at(beside(cell, other.direction))):
            return False
        if state.name == "bee_nest":  # it needs nothing, but hangs under a crown
            return at(beside(cell, "up")) != AIR or at(beside(cell, "down")) != AIR
        return all(any(test(at(moved(cell, by))) for by, test in need.options) for need in needs(state))

    while loose := [cell for cell in cells_of(_beside(changed) & growth & ~gone) if not holds(cell)]:
        changed = np.zeros(after.size, bool)
        changed[tuple(np.transpose(loose))] = True
        gone |= changed
    return gone


def _trespass(ours: Patch, cover: Cover, solid: Mask) -> list[Finding]:
    cells = list(cells_of(solid & cover.built))
    return [
        Finding(
            rule="ground",
            component="build",
            position=cell,
            message=f"It would replace {len(cells):,} blocks that are not natural, such as the "
            f"{cover.patch.build[cell].name} at {' '.join(map(str, moved(ours.corner, cell)))}.",
            remedy="Choose another place; `hearthwright survey` finds a clear one.",
        )
        for cell in cells[:1]
    ]
