"""Roofs as shells: a top and a soffit over each column, with the top in half blocks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import SIDES, Column
from hearthwright.geometry.masks import Heights, Mask, bounds_of, grown, neighbour, prism
from hearthwright.geometry.rect import Rect

FAR = 1 << 10


class Cap(IntEnum):
    """The block on top of a column."""

    STAIR = 0
    SLAB = 1
    CUBE = 2


@dataclass(eq=False, kw_only=True)
class Shell:
    """Arrays are [x, z] and mean something only within `mask`."""

    owner: str
    mask: Mask
    core: Mask
    """The columns within the walls. The rest of `mask` overhangs."""
    base: int
    """The y from which the body under the roof is solid, where no room takes it."""
    top: Heights
    """The upper surface in half blocks."""
    cap: Heights
    facing: Heights
    """Uphill, as an index into SIDES."""
    eave: Mask
    verge: Mask
    ridge: Mask
    axis: str | None = None
    """Along the ridge; None where the roof comes to a point."""
    minor: bool = False
    """A dormer or cross-gable, let into its owner's main roof."""

    @cached_property
    def cap_y(self) -> Heights:
        return (self.top - 1) // 2

    @cached_property
    def soffit(self) -> Heights:
        """The lowest block of each column: deep enough to meet its lowest neighbour, so steep slopes seal."""
        caps = np.where(self.mask, self.cap_y, FAR)
        lowest = np.minimum.reduce([neighbour(caps, side, FAR) for side in SIDES])
        # A slab is too thin to meet the column below it, so it rests on a further block.
        soffit: Heights = np.minimum(caps - ((self.cap == Cap.SLAB) & (lowest < caps)), lowest + 1)
        return soffit

    def body(self, height: int) -> Mask:
        """What lies between the walls and under the roof."""
        return prism(self.core, self.base, self.soffit - 1, height)


def rises(pitch: float, profile: str, run: int, overhang: int) -> list[int]:
    """The rise in half blocks at each of `run` steps inward from the eave."""
    halves = round(2 * pitch)
    if profile == "gambrel":
        lower = max(1, (run - overhang + 1) // 2) + overhang - 1
        upper = [2] * ((run - lower + 1) // 2)
        return [*[2] * (overhang - 1), *[max(halves, 4)] * (lower - overhang + 1), *upper, *[1] * run][:run]
    if profile == "dome":
        radius = run - overhang + 0.5
        arc = [
            round(halves * (radius**2 - (radius - step - 0.5) ** 2) ** 0.5)
            for step in range(run - overhang + 1)
        ]
        return [*[1] * (overhang - 1), *(max(high - low, 1) for low, high in pairwise([0, *arc]))]
    if profile == "bellcast":
        # Flatter than the pitch at the eave and steeper at the ridge, in whole blocks.
        curve = [round(pitch * run * (step / max(run, 1)) ** 1.45) for step in range(run + 1)]
        return [2 * min(max(high - low, 1), 3) for low, high in pairwise(curve)]
    if halves == 1:
        return [1] * run
    whole, spare = divmod(halves, 2)
    # Steep roofs flare over their overhang, which keeps the wall under the eave low.
    flare = [2] * min(overhang - (halves <= 4), run)
    return flare + [2 * (whole + spare * (step % 2)) for step in range(run - len(flare))]


def rises_to(peak: int, run: int, *, halves: bool) -> tuple[int, list[int]]:
    """The top of the eave and the rises, in half blocks, that put the ridge `peak` blocks above the eave."""
    if peak >= run or not halves:
        return 2, (2 * np.diff(np.rint(np.linspace(0, peak, run + 1)))).astype(int).tolist()
    if 2 * peak >= run:
        steep = max(2 * peak - 1 - run, 0)
        return 2, [2] * steep + [1] * (run - steep)
    return 1, np.diff(np.rint(np.linspace(0, 2 * peak + 1, run + 1))).astype(int).tolist()


@lru_cache(maxsize=64)  # a dormer is tried at every place along its slope
def _patch(
    size: Column, slopes: tuple[tuple[str, int], ...], steps: tuple[int, ...], eave_top: int
) -> dict[str, NDArray[Any]]:
    """The arrays of a pitched Shell, over its own outline alone."""
    (x, z), starts = np.indices(size), dict(slopes)
    edges = {"north": z, "east": size[0] - 1 - x, "south": size[1] - 1 - z, "west": x}
    falls = np.stack([edges[side] + starts[side] if side in starts else np.full(size, FAR) for side in SIDES])
    inward, nearest = falls.min(axis=0), falls.argmin(axis=0)
    opposite = np.take_along_axis(falls, ((nearest + 2) % 4)[None], axis=0)[0]
    top, cap = _surface(inward, steps, eave_top)
    rim = np.logical_or.reduce([edges[side] == 0 for side in SIDES])
    return {
        "mask": np.ones(size, bool),
        "top": top,
        "cap": cap,
        "facing": (nearest + 2) % 4,
        "eave": inward == 0,
        "verge": rim & (inward > 0),
        "ridge": opposite - inward <= 1,
    }


def _surface(inward: Heights, steps: Sequence[int], eave_top: int) -> tuple[Heights, Heights]:
    tops = eave_top + np.concatenate([[0], np.cumsum(steps)]).astype(int)
    climbed = np.array([steps[0] if steps else 2, *steps])
    caps = np.where(tops % 2, Cap.SLAB, np.where(climbed >= 2, Cap.STAIR, Cap.CUBE))
    index = np.clip(inward, 0, len(steps))
    return tops[index], caps[index]


def pitched(
    *,
    owner: str,
    core: Mask,
    outer: Rect,
    slopes: dict[str, int],
    steps: Sequence[int],
    eave_top: int,
    base: int,
    axis: str | None,
    minor: bool = False,
) -> Shell:
    """A roof over `outer` that falls towards each side in `slopes`; the other sides are verges.

    A slope's value is how many steps up the profile it starts: more than 0 makes a half-hip.
    """
    arrays = {}
    for name, patch in _patch(
        (outer.width, outer.depth), tuple(slopes.items()), tuple(steps), eave_top
    ).items():
        arrays[name] = np.zeros(core.shape, patch.dtype)
        arrays[name][outer.slices] = patch
    return Shell(owner=owner, core=core, base=base, axis=axis, minor=minor, **arrays)


def _depth_within(mask: Mask) -> NDArray[np.float64]:
    """How far each column lies in from the outline; 0 on the outermost ring."""
    inside, outside = np.argwhere(mask), np.argwhere(grown(mask) & ~mask)
    depth = np.zeros(mask.shape)
    depth[mask] = np.sqrt(((inside[:, None] - outside[None]) ** 2).sum(axis=2).min(axis=1)) - 1
    return depth


def conical(*, owner: str, core: Mask, mask: Mask, steps: Sequence[int], eave_top: int, base: int) -> Shell:
    """A roof that rises from every point of an outline."""
    inward = _depth_within(mask)
    if min(steps) < 2:
        top, cap = _surface(inward.round().astype(int), steps, eave_top)
    else:  # a steep cone is rounder if the columns between rings take heights between them
        heights = np.interp(inward * len(steps) / inward.max(), range(len(steps) + 1), np.cumsum([0, *steps]))
        top, cap = eave_top + 2 * (heights / 2).round().astype(int), np.full(mask.shape, Cap.STAIR)
    middle_x, middle_z = np.argwhere(mask).mean(axis=0)
    dx, dz = np.indices(mask.shape) - np.array([middle_x, middle_z])[:, None, None]
    facing: Heights = np.where(np.abs(dx) > np.abs(dz), np.where(dx > 0, 3, 1), np.where(dz > 0, 0, 2))
    return Shell(
        owner=owner,
        mask=mask,
        core=core,
        base=base,
        top=top,
        cap=cap,
        facing=facing,
        eave=mask & (inward == 0),
        verge=np.zeros_like(mask),
        ridge=mask & (inward == inward.max()),
    )


def domed(*, owner: str, core: Mask, halves: bool) -> Shell:
    """Half an ellipsoid within the walls, on a deck one block thick that covers the rest of the grid."""
    walls, (x, z) = bounds_of(core), np.indices(core.shape)
    dx, dz = (2 * x - walls.x0 - walls.x1) / walls.width, (2 * z - walls.z0 - walls.z1) / walls.depth
    heights = min(walls.width, walls.depth) / 2 * np.sqrt(np.maximum(1 - dx**2 - dz**2, 0))
    top = 2 + (np.rint(2 * heights) if halves else 2 * np.rint(heights)).astype(int)
    nowhere = np.zeros_like(core)
    return Shell(
        owner=owner,
        mask=~nowhere,
        core=core,
        base=0,
        top=top,
        cap=np.where(top % 2, Cap.SLAB, Cap.CUBE),
        facing=np.zeros_like(top),
        eave=nowhere,
        verge=nowhere,
        ridge=nowhere,
    )
