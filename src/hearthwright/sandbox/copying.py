"""Whole boxes at once: cloning, comparing, and placing a structure template."""

from collections.abc import Mapping

import numpy as np

from hearthwright.blocks.sides import SIDES, Cell, beside
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import between, contains, moved, size_of, with_rim
from hearthwright.model.layout import Box
from hearthwright.sandbox.block_data import Tags, same_tags
from hearthwright.sandbox.chunks import INNER, Numbers, box_at, cells_of, touching
from hearthwright.sandbox.level import Level
from hearthwright.sandbox.natures import Nature
from hearthwright.sandbox.reshaping import UPDATE_ORDER, fitted

_QUIET_BARRIERS = 4786
"""By 26.1, the barriers that a clone lays first tell no neighbour."""


def compare(level: Level, box: Box, corner: Cell, *, masked: bool) -> int | None:
    ours, theirs = level.read(box), level.read(box_at(corner, size_of(box)))
    counted = ours != level.natures.air.number if masked else np.ones(ours.shape, bool)
    if ((ours != theirs) & counted).any():
        return None
    offset = between(box[0], corner)
    for cell in cells_of(level.natures.table("has_data")[ours], box[0]):
        if not same_tags(level.data[cell], level.data[moved(cell, offset)]):
            return None
    return int(np.count_nonzero(counted))


def clone(
    source: Level, box: Box, target: Level, corner: Cell, where: Mask, *, move: bool, strict: bool
) -> int:
    """The game turns the destination to barriers, then places cubes, block entities and the rest in turn."""
    natures, offset = source.natures, between(box[0], corner)
    numbers, barrier = source.read(box), natures.named("barrier")
    holders = where & natures.table("has_data")[numbers]
    cubes = where & natures.table("cube")[numbers] & ~holders
    stages = (cubes, holders, where & ~cubes & ~holders)
    data = {moved(cell, offset): source.data[cell] for cell in cells_of(holders, box[0])}
    booked = [(cell, due - source.time) for cell, due in source.booked.items() if contains(box, cell)]
    quiet = strict or target.version >= _QUIET_BARRIERS
    if move:
        for filler, updates in (barrier, not quiet), (natures.air, not strict):
            for stage in reversed(stages):
                put_all(source, box[0], np.full_like(numbers, filler.number), stage, updates=updates)
    barriers = np.full_like(numbers, barrier.number)
    for stage in reversed(stages):
        put_all(target, corner, barriers, stage, updates=not quiet, backwards=True)
    count = sum(put_all(target, corner, numbers, stage, updates=not strict) for stage in stages)
    for cell, tags in data.items():
        target.load(cell, tags)
    for cell, delay in booked:
        target.book(moved(cell, offset), target.time + delay)
    return count


def put_all(
    level: Level, corner: Cell, numbers: Numbers, where: Mask, *, updates: bool, backwards: bool = False
) -> int:
    """Put these very states, unfitted, and count those that changed."""
    count, slow = level.put_quiet(box_at(corner, numbers.shape), numbers, where, updates=updates)
    pairs = list(zip(cells_of(slow, corner), numbers.T[slow.T].tolist(), strict=True))
    for cell, number in reversed(pairs) if backwards else pairs:
        count += level.put(cell, level.natures.numbered[number], updates=updates, hooks=updates)
    return count


def place_template(
    level: Level, corner: Cell, numbers: Numbers, listed: Mask, data: Mapping[Cell, Tags], *, strict: bool
) -> None:
    """Cubes go first, then the rest, then blocks with data, each from the ground up. Then all are fitted."""
    natures, box = level.natures, box_at(corner, numbers.shape)
    before = level.read(box)
    holders = np.zeros(numbers.shape, bool)
    for cell in data:
        holders[cell] = listed[cell]
    cubes = natures.table("cube")[numbers]
    _, slow = level.put_quiet(box, numbers, listed, updates=not strict)
    placed = listed & ~slow & (before != numbers)
    for stage in cubes & ~holders, ~cubes & ~holders, holders:
        for y, x, z in np.argwhere((stage & slow).transpose(1, 0, 2)).tolist():
            cell = moved(corner, (x, y, z))
            if holders[x, y, z]:
                level.put(cell, natures.named("barrier"), updates=False)
            elif not strict and level.at(cell).name != natures.numbered[numbers[x, y, z]].name:
                level.spill(cell)
            if level.put(cell, natures.numbered[numbers[x, y, z]], updates=not strict, hooks=not strict):
                placed[x, y, z] = True
                level.load(cell, data.get((x, y, z), {}))
    _waterlog(level, corner, placed, before, numbers, updates=not strict)
    if not strict:
        announce(level, box, placed, among_themselves=False)
        for cell in cells_of(placed & level.having(box, "lively"), corner):  # what cannot stay just vanishes
            level.put(cell, fitted(level, cell, level.at(cell), level.version), updates=False)


def announce(level: Level, box: Box, changed: Mask, *, among_themselves: bool = True) -> None:
    """Give the updates that were held back while these cells changed."""
    wide = with_rim(box)
    inside = np.zeros(size_of(wide), bool)
    inside[INNER] = changed
    near = touching(inside)
    for cell in cells_of(level.having(wide, "waits") & near, wide[0]):
        if (own := level.at(cell)).waits:
            level.wake(cell, own)
    lively = level.having(wide, "lively")
    told = (lively | (touching(lively) & level.having(wide, "watches"))) & near
    for cell in cells_of(told if among_themselves else told & ~inside, wide[0]):
        for direction in UPDATE_ORDER:
            other = beside(cell, direction)
            if contains(box, other) and inside[between(wide[0], other)]:
                level.notify(cell, level.at(cell), direction)


def _waterlog(
    level: Level, corner: Cell, placed: Mask, before: Numbers, numbers: Numbers, *, updates: bool
) -> None:
    """Water that was there stays in what can hold it, and creeps on through such blocks."""
    table = level.natures.table
    dry = placed & table("dry", _can_be_flooded)[numbers]
    springs = table("spring", lambda nature: nature.fluid == "water" and not nature.level)
    brought = set(cells_of(placed & springs[numbers], corner))
    soaked = cells_of(dry & springs[before], corner)
    waiting = set(cells_of(dry & ~springs[before], corner)) if table("fluid")[before].any() else set()

    def is_spring(cell: Cell) -> bool:
        near = level.at(cell)
        return near.fluid == "water" and not near.level and cell not in brought

    while True:
        for cell in soaked:
            if _can_be_flooded(own := level.at(cell)):
                level.put(cell, level.natures.of(own.state.having(waterlogged=True)), updates=updates)
        soaked = [cell for cell in waiting if any(is_spring(beside(cell, side)) for side in ("up", *SIDES))]
        if not soaked:
            return
        waiting.difference_update(soaked)


def _can_be_flooded(nature: Nature) -> bool:
    return nature.state.get("waterlogged") == "false" and nature.state.get("type") != "double"
