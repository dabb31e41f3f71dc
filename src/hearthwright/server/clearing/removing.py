"""Taking blocks out, and proving that they are gone."""

from dataclasses import replace

import numpy as np

from hearthwright.blocks.state import AIR, AIR_NAMES, BlockState
from hearthwright.commands.differences import in_the_way
from hearthwright.geometry.masks import Mask
from hearthwright.model.layout import Box
from hearthwright.server.damming import dammed
from hearthwright.server.patches import Patch
from hearthwright.server.questions import COMPARED_AT_MOST, counted
from hearthwright.server.reading import read_region
from hearthwright.server.verifying import differing
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.server.writers import Failure, write
from hearthwright.server.writers.tiles import tiles


def is_air(state: BlockState) -> bool:
    return state.name in AIR_NAMES


def is_empty(world: World, box: Box) -> bool:
    """A masked comparison of a box with itself counts its blocks. Its limit follows no game rule."""
    corners = (" ".join(map(str, (*low, *high, *low))) for low, high in tiles(box, COMPARED_AT_MOST))
    return not any(counted(world, f"execute if blocks {each} masked") for each in corners)


def with_dependents(site: Patch, chosen: Mask) -> Mask:
    """Also what rests or hangs on those cells and would drop, and the other halves of doors and beds."""
    palette = (*site.build.palette, AIR)
    old = site.build.grid.astype(np.intp)
    new = np.where(chosen, len(palette) - 1, old)
    return chosen | in_the_way(old, new, palette, chosen, site.known)


def air_over(site: Patch, cells: Mask) -> Patch:
    return Patch.whole(site.box, site.build.data_version, cells)


def remove(world: World, site: Patch, gone: Mask, *, wipe: bool, watcher: Watcher) -> tuple[Failure, ...]:
    """Block drops must be off for a `wipe`, which fills whole tiles with no heed to what holds what."""
    target = air_over(site, np.ones_like(gone) if wipe else gone)
    if not wipe or gone.size > world.fill_limit:  # Nothing flows during a single fill.
        site = dammed(world, target, site, watcher)
    existing = None if wipe else replace(site.build, block_entities={}, entities=())
    written = write(world, target.build, site.corner, existing=existing, method="fill", watcher=watcher)
    return written.failures


def found(world: World, expected: Patch, watcher: Watcher) -> Patch:
    """What stands in those cells. Only the cells that differ are read."""
    if not (wrong := differing(world, expected.build, expected.corner, watcher=watcher, data=False)).any():
        return expected
    read = read_region(world, expected.box, wanted=wrong, likely=expected.build.palette, watcher=watcher)
    return expected.overlaid(Patch(read, expected.corner), wrong)


def remaining(site: Patch, now: Patch, gone: Mask, *, wipe: bool) -> Mask:
    """Water that runs in from outside is not a leftover, and nor is what takes a removed block's place."""
    if wipe:
        return now.holding(lambda state: not is_air(state) and not _is_running(state))
    return gone & ~site.unlike(now, lambda was, found: was.name != found.name)


def _is_running(state: BlockState) -> bool:
    return state.name in ("water", "lava") and state.get("level") != "0"
