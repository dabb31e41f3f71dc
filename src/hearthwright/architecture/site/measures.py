"""Distances and directions over the columns of a site. Plain numpy, as planning uses them."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from hearthwright.architecture.plan import Outlet, Plan
from hearthwright.blocks.sides import AXIS, SIDES, STEP, Column, Side, beside
from hearthwright.geometry.masks import Field, Heights, Mask, bounds_of, neighbour
from hearthwright.geometry.noise import smooth_noise

FAR = 24


def distance(mask: Mask, limit: int = FAR) -> Field:
    """How far each column is from the mask, as the crow flies. Exact up to `limit`, and `limit` beyond."""
    return _distance(mask.shape, mask.tobytes(), limit).copy()


@lru_cache(maxsize=32)  # each feature, and each pass of planning, asks about the same masks
def _distance(shape: Column, cells: bytes, limit: int) -> Field:
    mask = np.frombuffer(cells, bool).reshape(shape)
    result: Field = np.full(shape, float(limit))
    if not mask.any():
        return result
    near = bounds_of(mask).grown(limit).slices
    z = np.arange(mask[near].shape[1])
    last = np.maximum.accumulate(np.where(mask[near], z, -limit), axis=1)
    coming = np.minimum.accumulate(np.where(mask[near], z, len(z) + limit)[:, ::-1], axis=1)[:, ::-1]
    in_row = (
        np.minimum(np.minimum(z - last, coming - z), limit).astype(np.int16 if limit < 128 else np.int32) ** 2
    )
    squared = in_row.copy()
    for step in range(1, min(limit, len(in_row))):
        further = in_row + step * step
        np.minimum(squared[step:], further[:-step], out=squared[step:])
        np.minimum(squared[:-step], further[step:], out=squared[:-step])
    result[near] = np.sqrt(squared, dtype=float)
    return result


def distance_from(area: Column, point: tuple[float, float]) -> Field:
    x, z = np.indices(area)
    result: Field = np.hypot(x - point[0], z - point[1])
    return result


def towards(area: Column, side: str) -> Heights:
    """A coordinate that grows towards a side."""
    x, z = np.indices(area)
    result: Heights = x * STEP[side][0] + z * STEP[side][2]
    return result


def around(grid: Heights, beyond: int) -> Heights:
    """The four neighbours' values, stacked."""
    return np.stack([neighbour(grid, side, beyond) for side in SIDES])


def patches(plan: Plan, name: str, scale: float) -> Field:
    """Smooth noise from 0 to 1 over the columns."""
    return smooth_noise(plan.dice.generator(f"site/{name}"), plan.area, scale)


def sheltered(plan: Plan) -> Mask:
    """The columns under the house, its eaves and its attachments."""
    mask = plan.footprint.copy()
    for shell in plan.shells:
        mask |= shell.mask
    for rect, _, _ in plan.held:
        mask[rect.slices] = True
    return mask


def main_outlet(plan: Plan) -> Outlet:
    """Where the approach ends: the main outlet nearest the entrance, or else the entrance's own threshold."""
    sill = beside(plan.entrance.frame.origin, "up")
    return min(
        (outlet for outlet in plan.outlets if outlet.main),
        key=lambda outlet: abs(outlet.place[0] - sill[0]) + abs(outlet.place[2] - sill[2]),
        default=Outlet(component=plan.entrance.component, place=sill, facing=plan.entrance.facing, main=True),
    )


def all_outlets(plan: Plan) -> list[Outlet]:
    """The main one first."""
    return list(dict.fromkeys([main_outlet(plan), *plan.outlets]))


def bank_side(plan: Plan) -> Side:
    """Where the land lies from a house that stands in water."""
    facing, downhill = main_outlet(plan).facing, plan.setting.downhill
    flanks = [SIDES[(SIDES.index(facing) + turn) % 4] for turn in (1, -1)]
    if facing != downhill:
        return facing
    x, _, z = main_outlet(plan).place
    plan.dice.stream("site/bank").shuffle(flanks)
    return min(flanks, key=lambda side: abs(plan.bounds.edge(side) - (z if AXIS[side] == "z" else x)))
