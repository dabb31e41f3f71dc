"""Reading what a change will overwrite or disturb, and what has become of it since."""

from collections.abc import Collection
from dataclasses import replace

from hearthwright.blocks.kinds import LOG, named
from hearthwright.blocks.state import BlockState
from hearthwright.commands.differences import may_hold_data
from hearthwright.commands.ordering import stage_of
from hearthwright.commands.placement import Stage
from hearthwright.geometry.masks import Mask, grown, neighbour
from hearthwright.model.boxes import moved
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.layout import Box
from hearthwright.server.block_data import read_block_data, same_data
from hearthwright.server.edits import wild_leaves
from hearthwright.server.patches import Patch
from hearthwright.server.reading import read_region
from hearthwright.server.verifying import differing
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World

MARGIN = 2

_LEAF_REACH = 6
_STACK_REACH = 18
"""The tallest bamboo, and the margin."""
_STACKED = "sugar_cane|cactus|bamboo|kelp(_plant)?|.*vines?(_plant)?|pointed_dripstone|scaffolding|chorus_.*"


def surroundings(box: Box) -> Box:
    """All that a change to the box can disturb and a backup covers, whatever the world's height."""
    reach = _LEAF_REACH, _STACK_REACH, _LEAF_REACH
    return moved(box[0], (-far for far in reach)), moved(box[1], reach)


def refuse_outside(world: World, box: Box) -> None:
    (bottom, top), low, high = world.heights, box[0][1], box[1][1]
    if low < bottom or high > top:
        remedy = f"Place it {bottom - low} higher." if low < bottom else f"Place it {high - top} lower."
        raise HearthwrightError(
            f"It would reach from y {low} to {high}, and {world.dimension} reaches from {bottom} to {top}.",
            remedy=remedy if high - low <= top - bottom else "Choose a lower build.",
        )


def read_site(world: World, touched: Patch, watcher: Watcher) -> Patch:
    """The states of the cells that the Patch knows, of a margin, and of what could fall or decay beyond."""
    (low, high), (bottom, top) = surroundings(touched.box), world.heights
    box = (low[0], max(low[1], bottom), low[2]), (high[0], min(high[1], top), high[2])
    inner = touched.framed(box).known
    site = read_into(world, Patch.unknown(box, world.game.data_version), grown(inner, MARGIN), watcher)
    if site.holding(wild_leaves).any():
        logs = inner & site.holding(lambda state: named(state, LOG))
        site = read_into(world, site, grown(logs, _LEAF_REACH, corners=False) & ~site.known, watcher)
    while (beyond := _ends_of_stacks(site)).any():
        site = read_into(world, site, beyond, watcher)
    return site.cropped(site.known)


def _ends_of_stacks(site: Patch) -> Mask:
    stacked = site.holding(lambda state: named(state, _STACKED))
    falling = site.holding(lambda state: stage_of(state) == Stage.FALLING)
    ends: Mask = (neighbour(stacked | falling, "down") | neighbour(stacked, "up")) & ~site.known
    return ends


def read_into(
    world: World, site: Patch, mask: Mask, watcher: Watcher, likely: Collection[BlockState] = ()
) -> Patch:
    """With the states of these cells as the world has them, and without their data."""
    if not mask.any():
        return site
    box = site.bounds(mask)
    wanted = mask[tuple(slice(a - at, b - at + 1) for a, b, at in zip(*box, site.corner, strict=True))]
    read = read_region(world, box, wanted=wanted, likely=tuple(likely), watcher=watcher)
    return site.overlaid(Patch(read, box[0]).framed(site.box), mask)


def read_again(world: World, expected: Patch, watcher: Watcher, likely: Collection[BlockState] = ()) -> Patch:
    """The states of the known cells. Verifying is cheaper than reading, so only surprises are read."""
    expected = without_data(expected)
    surprises = differing(world, expected.build, expected.corner, watcher=watcher, exact=True, data=False)
    return read_into(world, expected, surprises, watcher, likely)


def with_data(world: World, site: Patch, mask: Mask, watcher: Watcher) -> Patch:
    """With the data of the blocks within the mask, as the world has it."""
    cells, found = site.cells(mask & site.holding(may_hold_data)), {}
    for done, cell in enumerate(cells):
        watcher.step("Reading block data", done, len(cells))
        if (data := read_block_data(world, cell)) is not None:
            found[moved(cell, (-at for at in site.corner))] = data
    return Patch(replace(site.build, block_entities=found), site.corner)


def without_data(site: Patch) -> Patch:
    return Patch(replace(site.build, block_entities={}), site.corner)


def other_data(one: Patch, other: Patch) -> Mask:
    """Of two Patches of one box, the cells where both have data, and it differs."""
    ours, theirs = one.build.block_entities, other.build.block_entities
    cells = (cell for cell in ours.keys() & theirs.keys() if not same_data(ours[cell], theirs[cell]))
    return one.mask_of(moved(cell, one.corner) for cell in cells)
