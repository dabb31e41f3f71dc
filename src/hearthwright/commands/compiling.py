"""A Build as few placements, in an order in which nothing drops."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import floor
from typing import NamedTuple

import numpy as np

from hearthwright.blocks.games import game_of
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.commands.boxes import boxes_over
from hearthwright.commands.differences import comparable, contents, in_the_way, may_hold_data, over_tilled
from hearthwright.commands.ordering import (
    STAGE_SPAN,
    Numbers,
    Order,
    Pairs,
    groups,
    order_of,
    pairs_in,
    stage_of,
)
from hearthwright.commands.placement import FILL_LIMIT, Placement, Stage
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import in_grid
from hearthwright.model.build import Build
from hearthwright.model.errors import CommandError
from hearthwright.model.layout import Box

_AIR = 0


def compile_build(
    build: Build, *, existing: Build | None = None, limit: int = FILL_LIMIT
) -> tuple[Placement, ...]:
    """What turns a site into the Build, in order. No box has over `limit` cells, or an untouched one.

    `existing` is what stands there now, and then only the differences are written. Its untouched cells
    count as unknown, and its entities are left where they are.
    """
    changes = _changes(build, existing, limit)
    new, palette, written = changes.new, changes.palette, changes.written
    return (
        *changes.removals,
        *_clearing(changes.cleared, changes.spare_air, limit),
        *_blocks(new, palette, written & (new != _AIR), changes.kept, limit),
        *_block_data(build, written),
        *_entities(build, existing),
    )


class Pasting(NamedTuple):
    """For a writer that puts many cells in at once, and so needs no boxes for them."""

    before: Sequence[Placement]
    cells: Mask
    after: Sequence[Placement]


def compile_pasting(build: Build, *, existing: Build | None, limit: int, late: Collection[str]) -> Pasting:
    """As `compile_build`. Blocks with a name in `late` come after the pasted cells, and so do entities."""
    changes = _changes(build, existing, limit)
    held = changes.written & np.array([state.name in late for state in changes.palette])[changes.new]
    after = _blocks(changes.new, changes.palette, held, None, limit) if held.any() else ()
    return Pasting(changes.removals, changes.written & ~held, (*after, *_entities(build, existing)))


class _Changes(NamedTuple):
    palette: list[BlockState]
    new: Numbers
    removals: list[Placement]
    written: Mask
    cleared: Mask
    spare_air: Mask
    kept: Mask | None


def _changes(build: Build, existing: Build | None, limit: int) -> _Changes:
    if limit < 1:
        raise CommandError(f"A fill cannot be limited to {limit} blocks.", remedy="Use a limit of 1 or more.")
    if existing is not None and existing.size != build.size:
        raise CommandError(
            f"The site is of size {existing.size}, and the build of size {build.size}.",
            remedy="Read the site over the same box as the build.",
        )
    palette, (new, old) = _numbered(build, existing or build)
    touched = _touched(build)
    if existing is None:
        removals, written, spare_air, kept = [], touched, touched, None
        cleared = touched & ((new == _AIR) | over_tilled(new, palette))
        # A door's half copies an old half that it finds in its partner's cell.
        cleared.flat[np.concatenate(pairs_in(new, palette, touched))] = True
    else:
        new, known = np.where(touched, new, old), _touched(existing)
        changed = touched & ((new != old) | ~known | _other_data(build, existing))
        out = in_the_way(old, new, palette, changed, touched)
        removals = list(_removals(old, palette, out, limit))
        written = changed | out
        cleared = changed & ((new == _AIR) | over_tilled(new, palette) & ~known) & ~out
        spare_air = touched & known & (out | (old == _AIR))
        kept = touched & ~written
    return _Changes(palette, new, removals, written, cleared, spare_air, kept)


def _touched(build: Build) -> Mask:
    return np.ones(build.size, bool) if build.untouched is None else ~build.untouched


def _numbered(*builds: Build) -> tuple[list[BlockState], list[Numbers]]:
    """One palette for all, in which a state has one number whether or not it spells out its defaults."""
    blocks = registry(game_of(builds[0].data_version))
    numbers = {AIR: _AIR}
    grids = []
    for build in builds:
        table = [numbers.setdefault(blocks.complete(state), len(numbers)) for state in build.palette]
        grids.append(np.array(table, np.intp)[np.ascontiguousarray(build.grid)])
    return list(numbers), grids


def _other_data(build: Build, existing: Build) -> Mask:
    differs = np.zeros(build.size, bool)
    for cell in {*build.block_entities, *existing.block_entities}:
        ours, theirs = (comparable(contents(each.block_entities.get(cell))) for each in (build, existing))
        if ours != theirs and in_grid(cell, build.size):
            differs[cell] = True
    return differs


@dataclass(frozen=True)
class _Step:
    """A box of one rank and, if it holds halves, the box of their other halves."""

    rank: int
    box: Box
    number: int
    other: tuple[Box, int] | None = None


def _steps(
    grid: Numbers, among: Mask, order: Order, pairs: Pairs, limit: int, spare: Mask | None = None
) -> Iterator[_Step]:
    """`spare` cells may be run over by boxes of their own number."""
    flat, rank = grid.ravel(), order.rank
    single = among.copy()
    single.flat[np.concatenate(pairs)] = False
    cells = np.flatnonzero(single)
    # The game fills upwards, so what hangs is loose for a moment, and an update from the side breaks it.
    strand = np.zeros(len(cells), np.intp)
    if len(order.hanging):
        x, _, z = np.unravel_index(cells, grid.shape)
        column = (flat[cells] * grid.shape[0] + x) * grid.shape[2] + z
        strand = np.where(np.isin(column, column[np.searchsorted(cells, order.hanging)]), column, 0)
    for group in groups(cells, flat[cells], rank[cells], strand):
        number = int(flat[group[0]])
        same = None if spare is None or len(group) == 1 else spare & (grid == number)
        for box in boxes_over(np.array(np.unravel_index(group, grid.shape)), limit, same):
            yield _Step(int(rank[group[0]]), box, number)
    first, second = pairs
    for rows in groups(np.arange(len(first)), flat[first], flat[second], second - first, rank[first]):
        halves = np.array(np.unravel_index(first[rows], grid.shape))
        one, other = first[rows[0]], second[rows[0]]
        shift = np.array(np.unravel_index(other, grid.shape)) - halves[:, 0]
        for box in boxes_over(halves, limit):
            low, high = map(tuple, (box + shift).tolist())
            yield _Step(int(rank[one]), box, int(flat[one]), ((low, high), int(flat[other])))


def _removals(old: Numbers, palette: Sequence[BlockState], out: Mask, limit: int) -> Iterator[Placement]:
    """Building in reverse. A door drops from its lower half and a bed from its head, so those go first."""
    pairs = pairs_in(old, palette, out)
    order = order_of(old, palette, out, pairs, columns=False)
    bed = np.array([bool(state.get("part")) for state in palette])[old.flat[pairs.first]]
    pairs = Pairs(*np.where(bed, pairs[::-1], pairs))
    steps = _steps(np.zeros_like(old), out, order, pairs, limit)
    for step in sorted(steps, key=lambda step: (-step.rank, -step.box[1][1], step.box)):
        yield Placement(*step.box, AIR, Stage.REMOVE)
        if step.other:
            yield Placement(*step.other[0], AIR, Stage.REMOVE, completes_pair=True)


def _clearing(cleared: Mask, spare: Mask, limit: int) -> Iterator[Placement]:
    """Top down, so that no sand is left over a hole."""
    if cleared.any():
        boxes = boxes_over(np.array(np.nonzero(cleared)), limit, spare, overlap=True)
        for box in sorted(boxes, key=lambda box: (-box[1][1], box)):
            yield Placement(*box, AIR, Stage.CLEAR)


def _blocks(
    new: Numbers, palette: Sequence[BlockState], written: Mask, kept: Mask | None, limit: int
) -> Iterator[Placement]:
    pairs = pairs_in(new, palette, written)
    order = order_of(new, palette, written, pairs, columns=limit >= new.shape[1])
    if kept is not None:
        inert = [stage_of(state) == Stage.SOLIDS and not may_hold_data(state) for state in palette]
        kept = kept & np.array(inert)[new]
    steps = _steps(new, written, order, pairs, limit, kept)
    for step in sorted(steps, key=lambda step: (step.rank, step.box[0][1], step.box)):
        stage = Stage(step.rank // STAGE_SPAN)
        yield Placement(*step.box, palette[step.number], stage)
        if step.other:
            yield Placement(*step.other[0], palette[step.other[1]], stage, completes_pair=True)


def _block_data(build: Build, written: Mask) -> Iterator[Placement]:
    for cell in sorted(build.block_entities):
        if in_grid(cell, build.size) and written[cell] and (data := contents(build.block_entities[cell])):
            yield Placement(cell, cell, build[cell], Stage.DATA, data)


def _entities(build: Build, existing: Build | None) -> Iterator[Placement]:
    standing = Counter(map(comparable, existing.entities if existing else ()))
    for entity in build.entities:
        standing[key := comparable(entity)] -= 1
        if standing[key] < 0:
            try:
                x, y, z = map(floor, entity["Pos"])
            except (LookupError, OverflowError, TypeError, ValueError):
                raise CommandError(
                    f"The entity {str(entity.get('id'))[:60]!r} has no position.",
                    remedy="Give it a Pos of three numbers, or remove it.",
                ) from None
            yield Placement((x, y, z), (x, y, z), AIR, Stage.ENTITIES, entity)
