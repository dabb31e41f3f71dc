"""Clearing a stated region of a live world, as a change that `undo` takes back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import volume
from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.model.layout import Box
from hearthwright.server.clearing import removing, terrain
from hearthwright.server.clearing.choosing import Choice
from hearthwright.server.clearing.footing import secure
from hearthwright.server.clearing.terrain import DEFAULT_LAYERS, Layer, Repaired
from hearthwright.server.guarding import OccupiedError
from hearthwright.server.patches import Patch
from hearthwright.server.reading import read_region
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.server.writers import Failure
from hearthwright.workshop.memory.recording import recorded
from hearthwright.workshop.memory.sessions import Consent, session

MOST_CELLS = 1 << 22
MOST_WIDTH = 256
_LISTED = 20


@dataclass(frozen=True, kw_only=True)
class Cleared:
    """Of a dry run, what would be done."""

    low: Cell
    high: Cell
    dimension: str
    dry_run: bool
    id: int | None = None
    """The number for `undo`. There is none if nothing had to change."""
    removed: Mapping[str, int] = field(default_factory=dict)
    remaining: Mapping[str, int] = field(default_factory=dict)
    remaining_at: tuple[Cell, ...] = ()
    """The first few."""
    layers: tuple[Repaired, ...] = ()
    failures: tuple[Failure, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.dry_run or not (self.remaining or any(each.filled < each.air for each in self.layers))

    @property
    def changes_nothing(self) -> bool:
        return not (self.removed or self.remaining or any(each.air for each in self.layers))

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, **asdict(self)}


def region_between(one: Cell, other: Cell) -> Box:
    """Any two opposite corners. It needs no server, so too large a region is refused at once."""
    (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(one, other, strict=True))
    box = (x0, y0, z0), (x1, y1, z1)
    if volume(box) > MOST_CELLS or max(x1 - x0, z1 - z0) >= MOST_WIDTH:
        raise HearthwrightError(
            f"The region is {x1 - x0 + 1:,} x {y1 - y0 + 1:,} x {z1 - z0 + 1:,}, and one that can be "
            f"backed up has at most {MOST_CELLS:,} cells and is at most {MOST_WIDTH} wide and deep.",
            remedy="Clear it in parts.",
        )
    return box


def clear_region(
    world: World,
    one: Cell,
    other: Cell,
    *,
    blocks: Sequence[str] | None = None,
    repair_terrain: bool = False,
    layers: Sequence[str] | None = None,
    move_players: bool = False,
    dry_run: bool = False,
    watcher: Watcher = UNWATCHED,
) -> Cleared:
    """Removes everything, or only `blocks`: groups, names and #tags. With `()` it only repairs."""
    asked = region_between(one, other)
    choice = None if blocks is None else Choice.of(blocks, world.game)
    ground = terrain.layers_named(layers or DEFAULT_LAYERS, world.game) if repair_terrain else ()
    with (
        session(world, watcher, Consent(dry_run=dry_run)) as work,
        world.loaded(asked, watcher=watcher),
        work.with_markers(world),
    ):
        box, notes = _within_the_world(world, asked, wipe=choice is None)
        ground = _layers_for(box, ground)
        report = Cleared(low=box[0], high=box[1], dimension=world.dimension, dry_run=dry_run, notes=notes)
        gone = touched = np.ones(np.subtract(box[1], box[0]) + 1, bool)
        # A wipe touches every cell, so its backup is the only reading that it needs.
        if dry_run or choice:
            report, gone, touched = _foreseen(world, report, choice, ground, watcher)
            if dry_run or report.changes_nothing:
                return report
        elif not ground and removing.is_empty(world, box):
            return report
        secure(world, box, gone, move_players=move_players)
    name = ", ".join([*(["wipe"] if blocks is None else blocks), *["terrain"] * bool(ground)])
    with recorded(
        world, box, kind="clear", name=name, touched=touched, move_players=move_players, watcher=watcher
    ) as change:
        site, report = Patch(change.site, box[0]).only(touched), replace(report, removed={}, layers=())
        report, now = _removed(world, site, gone if choice else None, report, change.watcher)
        report, now = _repaired(world, now, ground, report, change.watcher)
        change.expect(now.build)
        change.failed = not report.ok
    return replace(report, id=change.id)


def _foreseen(
    world: World, report: Cleared, choice: Choice | None, layers: Sequence[Layer], watcher: Watcher
) -> tuple[Cleared, Mask, Mask]:
    """The counts to expect, the cells to empty, and those together with the cells to fill."""
    if choice:
        choice.check_tags(world, report.low)
    site = Patch(read_region(world, (report.low, report.high), watcher=watcher), report.low)
    gone = removing.with_dependents(site, choice.within(world, site)) if choice else _blocks_of(site)
    emptied = site.overlaid(removing.air_over(site, gone))
    expected = tuple(terrain.foreseen(emptied, layer) for layer in layers)
    touched = np.logical_or.reduce([gone, *(terrain.holes(site, layer) for layer in layers)])
    return replace(report, removed=_counts(site, gone), layers=expected), gone, touched


def _within_the_world(world: World, box: Box, *, wipe: bool) -> tuple[Box, tuple[str, ...]]:
    (x0, y0, z0), (x1, y1, z1) = box
    floor, ceiling = world.heights
    bottom, top = max(y0, floor + wipe), min(y1, ceiling)
    if bottom > top:
        raise HearthwrightError(
            "The region lies outside the heights that can be cleared.",
            remedy=f"Keep y between {floor + wipe} and {ceiling}.",
        )
    notes = [f"The world's floor at y={floor} stays, so that nobody falls out."] * (wipe and y0 <= floor)
    notes += [f"The world reaches from y={floor} to {ceiling}."] * (y0 < floor or y1 > ceiling)
    return ((x0, bottom, z0), (x1, top, z1)), tuple(notes)


def _layers_for(box: Box, layers: Sequence[Layer]) -> tuple[Layer, ...]:
    if not (inside := terrain.layers_in(box, layers)) and layers:
        raise HearthwrightError(
            f"The layers lie from y={layers[0].bottom} to {layers[-1].top}, and none is in the region.",
            remedy="Give layers of your own, such as --layers dirt=90..99,grass_block=100.",
        )
    return inside


def _blocks_of(site: Patch) -> Mask:
    return site.holding(lambda state: not removing.is_air(state))


def _removed(
    world: World, site: Patch, chosen: Mask | None, report: Cleared, watcher: Watcher
) -> tuple[Cleared, Patch]:
    """With nothing `chosen`, it is a wipe."""
    wipe = chosen is None
    gone = _blocks_of(site) if chosen is None else chosen & _blocks_of(site)
    if not gone.any():
        return report, site
    failures = removing.remove(world, site, gone, wipe=wipe, watcher=watcher)
    now = site.overlaid(removing.found(world, removing.air_over(site, site.known if wipe else gone), watcher))
    left = removing.remaining(site, now, gone, wipe=wipe)
    report = replace(
        report,
        removed=_counts(site, gone & ~left),
        remaining=_counts(now, left),
        remaining_at=tuple(site.cells(left)[:_LISTED]),
        failures=failures,
    )
    return report, now


def _repaired(
    world: World, site: Patch, layers: Sequence[Layer], report: Cleared, watcher: Watcher
) -> tuple[Cleared, Patch]:
    """A layer that fails costs neither the clearing nor the other layers."""
    for layer in layers:
        try:
            counted, site = terrain.repair(world, site, layer, watcher)
        except OccupiedError:
            raise
        except ServerError as error:
            counted = replace(terrain.foreseen(site, layer), failures=(Failure.of(site.box, error),))
        report = replace(report, layers=(*report.layers, counted))
    return report, site


def _counts(site: Patch, cells: Mask) -> dict[str, int]:
    """By name, the commonest first."""
    names: Counter[str] = Counter()
    for number, count in enumerate(np.bincount(site.build.grid[cells]).tolist()):
        names[site.build.palette[number].name] += count
    return dict((+names).most_common())
