"""Makes up the ground for each kind of terrain, and says which part of it the plot must show."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from hearthwright.architecture.plan import Plan
from hearthwright.architecture.site.measures import (
    bank_side,
    distance,
    distance_from,
    main_outlet,
    patches,
    sheltered,
    towards,
)
from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.blocks.sides import Side, ahead, turned
from hearthwright.geometry.masks import Field, Mask
from hearthwright.model.ground import Ground

Relief: TypeAlias = tuple[Ground, Mask]
"""The ground, and the columns that make it what it is: the hill, the bay, the bank."""


def make_relief(plan: Plan) -> Relief:
    return _TERRAINS[plan.setting.terrain](plan)


def _beyond(plan: Plan, side: Side) -> tuple[Field, Field, float]:
    """How far each column is past the house towards a side and off its axis, and its half width."""
    along, across = towards(plan.area, side), towards(plan.area, turned(side, 1))
    low, high = across[plan.footprint].min(), across[plan.footprint].max()
    return (
        (along - along[plan.footprint].max()).astype(float),
        across - (low + high) / 2,
        float(high - low) / 2,
    )


def _wobble(plan: Plan, name: str, scale: float) -> Field:
    return 2 * patches(plan, name, scale) - 1


def _rounded(plan: Plan, rise: Field) -> Ground:
    return Ground(plan.grade + np.rint(rise).astype(int))


def _level(plan: Plan) -> Relief:
    outlet = main_outlet(plan)
    forecourt = distance_from(plan.area, ahead((outlet.place[0], outlet.place[2]), outlet.facing, 7)) < 6
    fade = np.clip((distance(plan.footprint | plan.taken | forecourt, 6) - 2) / 4, 0, 1)
    rise = np.clip(_wobble(plan, "relief", 9) * 1.6 + 0.1, 0, 1.4) * fade
    return _rounded(plan, rise), np.zeros(plan.area, bool)


def _incline(plan: Plan) -> tuple[Field, Field]:
    """The slope's rise over grade, and the distance past the downhill wall along its curving contours."""
    past, _, _ = _beyond(plan, plan.setting.downhill)
    length, fall = -float(past[plan.footprint].min()), plan.setting.fall
    past = past + 3 * _wobble(plan, "contours", 7) * np.clip(distance(plan.footprint) / 5, 0.1, 1)
    stations = [-length - 14, -length - 7, -length - 0.5, 0, 6, 16]
    return np.interp(past, stations, [1, 0.6, 0, -fall, -fall - 0.8, -fall - 1.4]), past


def _slope(plan: Plan) -> Relief:
    return _rounded(plan, _incline(plan)[0]), np.zeros(plan.area, bool)


def _hill(plan: Plan) -> Relief:
    behind, off, half = _beyond(plan, turned(plan.setting.downhill, 2))
    length, height = -float(behind[plan.footprint].min()), plan.setting.fall + 2
    off = off + plan.dice.stream("site/summit").uniform(-2, 2)
    reach = np.where(behind < 4, 4 + 0.8 * length, min(4 + 0.6 * height, 11))
    spread = np.hypot((behind - 4) / reach, off / (half + min(4 + height / 2, 11)))
    spread = np.clip(spread + 0.1 * _wobble(plan, "relief", 5), 0, 1)
    return _rounded(plan, height * np.cos(spread * np.pi / 2) ** 1.1), spread < 0.9


def _flooded(plan: Plan, rise: Field, wet: Mask, surface: int) -> Ground:
    """Water to `surface` over grade, shallow by the shore."""
    out = distance(~wet) + _wobble(plan, "bed", 4)
    depth = np.where(wet, 1 + (out > 2.5), 0)
    heights = np.where(wet, surface - depth, np.maximum(np.rint(rise).astype(int), surface))
    return Ground(plan.grade + heights, water=depth)


def _shore(plan: Plan) -> Relief:
    past, off, half = _beyond(plan, plan.setting.downhill)
    rng = plan.dice.stream("site/bay")
    off = off + rng.uniform(-2, 2)
    line = 4.2 + 1.3 * np.sin(off / 3.2 + rng.uniform(0, 6.3)) - np.minimum((off / (half + 4)) ** 2, 2)
    rise, surface = _incline(plan)[0], -plan.setting.fall - 1
    beach = surface + np.maximum(line - past - 1.2, 0) * 0.8
    rise = np.where(past > 1, np.minimum(rise, beach), rise)
    return _flooded(plan, rise, past > line, surface), np.hypot((past - 6) / 7.5, off / (half + 6)) < 1


def _islet(plan: Plan) -> Field:
    """How far inland each column is on a spit behind the house, where a tree hides nothing."""
    facing = plan.entrance.facing
    hand = 1 if facing in ("south", "west") else -1
    middle = np.array(plan.bounds.center)
    ring = np.argwhere(np.abs(distance(sheltered(plan)) - SPECIES[plan.setting.trees].reach - 2) < 0.6)
    aim = np.array(ahead(ahead((0, 0), turned(facing, hand), 2), facing, -1))
    x, z = ring[((ring - middle) @ aim / np.hypot(*(ring - middle).T)).argmax()]
    return 3.2 - distance_from(plan.area, (x, z)) + _wobble(plan, "islet", 3)


def _water(plan: Plan) -> Relief:
    side, outlet = bank_side(plan), main_outlet(plan)
    past, off, half = _beyond(plan, side)
    column = outlet.place[0], outlet.place[2]
    # Far enough for the steps to come down and a short boardwalk to follow.
    line = max(past[column] + (outlet.place[1] - plan.grade + 1) * (side == outlet.facing), 4.0)
    line = min(line, 10)
    # The bank lies across from where the steps come down, and runs back from there along the house.
    landfall = float(off[ahead(column, outlet.facing, 4)])
    off, half = off - landfall / 2, half + abs(landfall) / 3
    inland = past - line + 1.4 * _wobble(plan, "bank", 5) + np.minimum((off / (half + 4)) ** 2 * 2, 3)
    bank = np.hypot((past - line - 1) / 5, off / (half + 5)) < 1
    if side == plan.entrance.facing and plan.setting.trees != "none":
        inland = np.maximum(inland, _islet(plan))
    ground = _flooded(plan, np.clip((inland - 1) / 3, 0, 1), inland < 0, 0)
    return ground, bank | (distance(plan.footprint) < 6)


_TERRAINS: dict[str, Callable[[Plan], Relief]] = {
    "level": _level,
    "slope": _slope,
    "hill": _hill,
    "shore": _shore,
    "water": _water,
}
