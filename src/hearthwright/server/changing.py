"""Making the world match: write the differences, verify, repair, let it tick, and verify again."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import Mask
from hearthwright.server.damming import dammed
from hearthwright.server.patches import Patch
from hearthwright.server.site import read_into
from hearthwright.server.verifying import differing
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.server.writers import WorldEditLimits, Written, write

SETTLING_TICKS = 40

_REPAIRS = 4
_STILL_POLLS = 8


@dataclass(frozen=True)
class Manner:
    """How blocks are to be written."""

    method: str = "auto"
    folder: Path | None = None
    worldedit: WorldEditLimits = field(default_factory=WorldEditLimits)


@dataclass(frozen=True)
class Result:
    written: tuple[Written, ...]
    """The first pass, and then each repair."""
    repaired: int
    wrong: Mask
    settled: bool
    """False if the world did not tick, so that sand and water have yet to move."""


def bring_about(
    world: World,
    wanted: Patch,
    site: Patch,
    manner: Manner,
    watcher: Watcher,
    restore_data: Callable[[], Sequence[Cell]] = tuple,
) -> Result:
    """`site` is what stands in the same box now. `restore_data` gives the cells that it failed on."""
    written = [_write(world, wanted, site, manner, watcher)]
    settled: bool | None = None
    wrong = _wrong(world, wanted, watcher, restore_data)
    faulty = wrong.copy()
    while True:
        if wrong.any() and len(written) <= _REPAIRS and not written[0].halted:
            standing = read_into(world, site.overlaid(wanted), wrong, watcher, site.build.palette)
            written.append(_write(world, wanted, standing, Manner("fill"), watcher))
            # What had to be repaired once the world ticked may break again when it does.
            settled = None if settled is None else settle(world, watcher)
        elif settled is None:
            settled = settle(world, watcher)
        else:
            return Result(tuple(written), int((faulty & ~wrong).sum()), wrong, settled)
        wrong = _wrong(world, wanted, watcher, restore_data)
        faulty |= wrong


def _write(world: World, wanted: Patch, site: Patch, manner: Manner, watcher: Watcher) -> Written:
    return write(
        world,
        wanted.build,
        wanted.corner,
        existing=dammed(world, wanted, site, watcher).build,
        method=manner.method,
        folder=manner.folder,
        worldedit=manner.worldedit,
        watcher=watcher,
    )


def _wrong(world: World, wanted: Patch, watcher: Watcher, restore_data: Callable[[], Sequence[Cell]]) -> Mask:
    unrestored = wanted.mask_of(restore_data())
    return differing(world, wanted.build, wanted.corner, watcher=watcher) | unrestored


def settle(world: World, watcher: Watcher) -> bool:
    """Waits for sand to fall and water to flow. False if the server is paused, as an empty one may be."""
    start = latest = _game_time(world)
    still = 0
    while latest - start < SETTLING_TICKS and still < _STILL_POLLS:
        watcher.step("Letting the world tick", latest - start, SETTLING_TICKS)
        time.sleep(world.exchange.backoff / 2)
        before, latest = latest, _game_time(world)
        still = 0 if latest > before else still + 1
    return latest - start >= SETTLING_TICKS


def _game_time(world: World) -> int:
    return world.run("time query gametime").count or 0
