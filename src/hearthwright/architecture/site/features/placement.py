"""Finds each feature the best place round the house, and levels the ground there."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from hearthwright.architecture.plan import Outlet, Plan
from hearthwright.architecture.scene import Land
from hearthwright.architecture.site.measures import (
    all_outlets,
    distance,
    distance_from,
    main_outlet,
    sheltered,
    towards,
)
from hearthwright.blocks.sides import SIDES, STEP, Column, Side, turned
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Field, Mask, grown, mask_of
from hearthwright.geometry.noise import smooth_noise
from hearthwright.geometry.rect import Rect, outward

_TRIM = 2
"""How far posts, sills and hoods stand out from a wall."""
_LOW, _TALL = 4, 7
"""Up to the first height nothing is hidden. From the second, a feature stays off the whole front."""
_ROUGHEST = 2.5
"""The most that the ground under a feature may deviate from its level, as a root mean square."""


@dataclass(frozen=True, kw_only=True)
class Liking:
    """Where a kind of feature looks best."""

    bearing: float = 0.5
    """0 is before the house, 0.5 beside it and 1 behind it."""
    faces: Literal["path", "front", "away"] = "path"
    """Towards the way to the door, as the house does, or with its back to the house."""
    wayside: float = 0.0
    """How strongly it is drawn to the foot of the way in."""
    standoff: float = 0.0
    """How far from the walls it would rather stand."""
    gap: int = 2
    """Free columns between it and other things."""


def summed(field: NDArray[Any], rect: Rect) -> NDArray[Any]:
    """For each column, the sum over a rectangle of offsets from it. The field's edge continues outwards."""
    total = field
    for axis, (low, high) in enumerate((rect.extent("x"), rect.extent("z"))):
        size = field.shape[axis]
        running = total.take(np.arange(low - 1, size + high), axis, mode="clip").cumsum(axis)
        before = (slice(None),) * axis
        total = running[(*before, slice(-size, None))] - running[(*before, slice(size))]
    return total


def in_world(frame: Frame, rect: Rect) -> Rect:
    return Rect.around([frame.column(rect.x0, rect.z0), frame.column(rect.x1, rect.z1)])


def offsets(out: Side, rect: Rect) -> Rect:
    return in_world(Frame((0, 0, 0), out), rect)


def rect_mask(plan: Plan, rect: Rect) -> Mask:
    mask = np.zeros(plan.area, bool)
    mask[rect.slices] = True
    return mask


def house_mask(plan: Plan) -> Mask:
    """The columns under the walls and everything that hangs on them."""
    return grown(plan.footprint, _TRIM) | sheltered(plan)


def _run(land: Land, outlet: Outlet) -> int:
    onward = Frame(outlet.place, outlet.facing).column(0, 2)
    return 2 + max(outlet.place[1] - 1 - int(land.heights[onward] + land.water[onward]), 0)


def lanes(plan: Plan, land: Land) -> Mask:
    """Room before every outlet for its steps and the start of its path."""
    mask = np.zeros(plan.area, bool)
    for outlet in all_outlets(plan):
        frame, half = Frame(outlet.place, outlet.facing), outlet.width // 2 + (outlet.width > 1)
        mask[in_world(frame, Rect(-half, 1, half, _run(land, outlet))).slices] = True
    return mask


def foot_of_way(plan: Plan, land: Land) -> Column:
    """About where the steps from the entrance meet the ground."""
    outlet = main_outlet(plan)
    return Frame(outlet.place, outlet.facing).column(0, _run(land, outlet))


def edge_mask(plan: Plan) -> Mask:
    """The rim of the canvas, which is needed for the plot's margin."""
    if plan.lot:
        return ~plan.on_plot
    whole = Rect(0, 0, plan.area[0] - 1, plan.area[1] - 1)
    return ~rect_mask(plan, whole.grown(-plan.setting.margin - 3))


def approach_mask(plan: Plan, half_width: int) -> Mask:
    """The ground straight before the entrance, and before the steps that lead to it."""
    outlet, far = main_outlet(plan), max(plan.area)
    strip = Rect(-half_width, 0, half_width, far)
    frames = plan.entrance.frame, Frame(outlet.place, outlet.facing)
    return rect_mask(plan, in_world(frames[0], strip)) | rect_mask(plan, in_world(frames[1], strip))


def sides_of(plan: Plan, offset: tuple[float, float] = (0, 0)) -> NDArray[np.intp]:
    """The side of the house, as an index into SIDES, on which each column lies after an offset."""
    past = [
        towards(plan.area, side) + np.dot(offset, STEP[side][::2]) - outward(side) * plan.bounds.edge(side)
        for side in SIDES
    ]
    sides: NDArray[np.intp] = np.argmax(past, axis=0)
    return sides


def middle_of(rect: Rect) -> tuple[float, float]:
    return (rect.x0 + rect.x1) / 2, (rect.z0 + rect.z1) / 2


def best_of(costs: dict[Side, Field]) -> tuple[Column, Side] | None:
    """The cheapest column and facing, if any is finite."""
    out = min(costs, key=lambda side: costs[side].min())
    x, z = divmod(int(costs[out].argmin()), costs[out].shape[1])
    return ((x, z), out) if np.isfinite(costs[out][x, z]) else None


def find_place(
    plan: Plan,
    land: Land,
    name: str,
    rect: Rect,
    *,
    height: int,
    liking: Liking,
    side: Side | None = None,
    door: Column | None = None,
    beside: Frame | None = None,
    within: float = np.inf,
) -> Frame | None:
    """A frame on the ground for a rectangle of (u, w), or None if there is no room. Changes nothing.

    `door` is the column that a path must reach. `beside` is a feature to line up with, and `within` the
    furthest that the rectangle may lie from the walls on average.
    """
    rng = plan.dice.generator(f"site/{name}/place/{plan.dice.tries}")
    front, house, wet = plan.entrance.facing, house_mask(plan), land.water > 0
    along, across = towards(plan.area, front), towards(plan.area, turned(front, 1))
    before = (along > along[plan.footprint].mean()) & (across >= across[plan.footprint].min())
    before &= across <= across[plan.footprint].max()
    solid = house | plan.taken | wet | edge_mask(plan)
    blocked = grown(house, liking.gap - 1) | grown(plan.taken, liking.gap) | grown(wet) | solid
    blocked |= lanes(plan, land) | approach_mask(plan, 2 + (height > _LOW)) | (before & (height >= _TALL))
    to_house = distance(plan.footprint, 40)
    dislike = np.abs(to_house - liking.standoff) + before * (2.0 if height <= _LOW else 6.0)
    dislike += liking.wayside * distance_from(plan.area, foot_of_way(plan, land))
    whim = 2.5 * smooth_noise(rng, plan.area, 5)
    hand, bearing = rng.choice((-1, 1)), liking.bearing + rng.uniform(-0.1, 0.1)
    x, z = np.indices(plan.area)
    centre, path = middle_of(plan.bounds), plan.entrance.frame.column(0, 6)

    costs: dict[Side, Field] = {}
    for out in SIDES:
        box = offsets(out, rect)
        count, (du, dw) = box.width * box.depth, middle_of(box)
        level = summed(land.heights, box) / count
        rough = np.sqrt(np.maximum(summed(land.heights**2, box) / count - level**2, 0))
        fits = (summed(blocked, box) == 0) & (rough <= _ROUGHEST) & (summed(to_house, box) <= within * count)
        fits &= level + height + 2 < plan.size[1]
        if door:
            fits &= summed(solid, offsets(out, Rect(door[0] - 1, rect.z1 + 1, door[0] + 1, rect.z1 + 2))) == 0
        if side:
            fits &= sides_of(plan, (du, dw)) == SIDES.index(side)
        # Complex numbers, so that dividing by a direction gives the angle from it.
        here = x + du + 1j * (z + dw)
        from_house, to_path = here - complex(*centre), complex(*path) - here
        around = np.angle(from_house / _heading(front)) / np.pi
        aim = {"path": to_path, "front": _heading(front), "away": from_house}[liking.faces]
        cost = summed(dislike, box) / count + whim + 2 * rough + 0.5 * np.abs(level - plan.grade)
        cost += 9 * np.abs(np.abs(around) - bearing) + (hand * around < 0)
        cost += 2.5 * (1 - np.cos(np.angle(aim / _heading(out)))) + 1.5 * (out == turned(front, 2))
        if beside:
            apart = np.abs(x - beside.origin[0]), np.abs(z - beside.origin[2])
            cost += 0.25 * np.hypot(*apart) + 0.3 * np.minimum(*apart) + (out != beside.out)
        costs[out] = np.where(fits, cost, np.inf)

    if not (best := best_of(costs)):
        return None
    column, out = best
    ground = land.heights[offsets(out, rect).shifted(*column).slices]
    return Frame((column[0], round(float(ground.mean())), column[1]), out)


def _heading(side: Side) -> complex:
    return complex(*STEP[side][::2])


def level_ground(plan: Plan, land: Land, where: Mask, y: int) -> None:
    """Cuts and fills to `y`, and banks the ground round it, but not where others have a claim."""
    fixed = (grown(plan.footprint, _TRIM) | plan.taken | lanes(plan, land) | (land.water > 0)) & ~where
    slack = np.ceil(distance(where) - 1.5).clip(0).astype(int)
    land.heights[:] = np.where(fixed, land.heights, land.heights.clip(y - slack, y + slack))
    land.water[where] = 0


def occupy(plan: Plan, land: Land, frame: Frame, rect: Rect, door: Column | None = None) -> None:
    """Levels the place that `find_place` gave, and marks it as taken."""
    where = rect_mask(plan, in_world(frame, rect))
    step = mask_of(plan.area, [frame.column(door[0], rect.z1 + 1)] if door else [])
    level_ground(plan, land, where | step, frame.origin[1])
    plan.taken |= where
