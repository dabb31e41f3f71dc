"""What holds what up, and so in which order blocks can be put in or taken out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.kinds import named, wet
from hearthwright.blocks.neighbours import Kind, kind_of
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.sides import STEP, Cell
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.blocks.support import needs
from hearthwright.commands.placement import Stage
from hearthwright.geometry.masks import Mask

Numbers: TypeAlias = NDArray[np.intp]

STAGE_SPAN = 1 << 24
"""A rank is a stage times this, plus the length of the chain of supports within the stage."""

_LAST = Stage.DATA * STAGE_SPAN - 1
_CLINGING = "vine|glow_lichen|sculk_vein|resin_clump"
_STAGES = {
    "water|lava|bubble_column": Stage.FLUIDS,
    "farmland": Stage.FARMLAND,
    ".*_leaves": Stage.LEAVES,
    "(red_|suspicious_)?sand|(suspicious_)?gravel|.*_concrete_powder|.*anvil|dragon_egg": Stage.FALLING,
    "(red|brown)_mushroom|kelp(_plant)?|(tall_)?seagrass|lily_pad|frogspawn": Stage.PLANTS,
    "chorus_.*|.*_coral_block": Stage.PLANTS,
    "piston_head|nether_portal|fire|tripwire|scaffolding|redstone_block": Stage.ATTACHMENTS,
}
_SOILS = tuple(map(BlockState, ("farmland", "sand", "dirt", "soul_sand", "clay")))
_STONE = BlockState("stone")


@lru_cache(maxsize=8192)
def stage_of(state: BlockState) -> Stage:
    """The earliest stage at which a block may go in."""
    if state.name in AIR_NAMES:
        return Stage.CLEAR
    for names, stage in _STAGES.items():
        if named(state, names):
            return stage
    tests = [test for need in needs(state) for _, test in need.options]
    if any(not test(_STONE) and any(map(test, _SOILS)) for test in tests):
        return Stage.PLANTS
    if wet(state):
        return Stage.FLUIDS
    if partner(state):
        return Stage.PAIRS
    if tests:
        return Stage.ATTACHMENTS
    return Stage.SOLIDS if kind_of(state.name) == Kind.FIXED else Stage.CONNECTING


class Holds(NamedTuple):
    """One row for each neighbour that meets a need of a cell. Cells are indices into the flat grid."""

    cell: Numbers
    holder: Numbers
    need: Numbers
    """Rows with one number are alternatives."""
    rise: Numbers
    """1 if the holder is straight above, -1 if straight below, else 0."""
    lasts: Numbers
    """Whether what the holder becomes meets the need too."""


class Pairs(NamedTuple):
    """The lower halves and feet, and their upper halves and heads. A chest's halves stand alone."""

    first: Numbers
    second: Numbers


def groups(cells: Numbers, *keys: Numbers) -> Iterator[Numbers]:
    """The cells that agree in every key, each key being a value for each cell."""
    if len(cells):
        order = np.lexsort(keys)
        changes = np.any([np.diff(key[order]) != 0 for key in keys], axis=0)
        yield from np.split(cells[order], np.flatnonzero(changes) + 1)


def _by_state(grid: Numbers, chosen: Sequence[bool], among: Mask) -> Iterator[tuple[int, Numbers]]:
    cells = np.flatnonzero(np.array(chosen)[grid] & among)
    for group in groups(cells, grid.flat[cells]):
        yield int(grid.flat[group[0]]), group


def _beside(cells: Numbers, offset: Cell, shape: tuple[int, ...]) -> tuple[Numbers, Numbers]:
    """The cells that have a neighbour there within the grid, and those neighbours."""
    moved = np.array(np.unravel_index(cells, shape)) + np.array(offset)[:, None]
    inside = ((moved >= 0) & (moved < np.array(shape)[:, None])).all(axis=0)
    return cells[inside], np.ravel_multi_index(tuple(moved[:, inside]), shape)


def _faces(state: BlockState) -> int:
    return sum(state.get(side) == "true" for side in STEP) if named(state, _CLINGING) else 0


def holds_in(grid: Numbers, palette: Sequence[BlockState], among: Mask, after: Numbers) -> Holds:
    """What holds the cells `among`. `after` is the grid as it will be."""
    rows, count = [np.empty((5, 0), np.intp)], 0
    for number, group in _by_state(grid, [bool(needs(state)) for state in palette], among):
        for need in needs(palette[number]):
            faces_held = np.zeros(len(group), np.intp)
            for offset, test in need.options:
                cells, holders = _beside(group, offset, grid.shape)
                found, where = np.unique([grid.flat[holders], after.flat[holders]], return_inverse=True)
                now, later = np.array([test(palette[at]) for at in found], bool)[where.reshape(2, -1)]
                rise = np.full(len(cells), 0 if offset[0] or offset[2] else offset[1])
                members = np.searchsorted(group, cells)
                if (faces := _faces(palette[number])) > 1:
                    # It loses each face that nothing holds, so each is a need. The vine above comes last.
                    now &= faces_held[members] < faces
                    faces_held[members] += now
                    count += len(group)
                rows.append(np.array([cells, holders, count + members, rise, later])[:, now])
            count += len(group)
    return Holds(*np.concatenate(rows, axis=1))


def pairs_in(grid: Numbers, palette: Sequence[BlockState], among: Mask) -> Pairs:
    """The doors, beds and tall plants that have both halves `among` the cells."""
    rows = [np.empty((2, 0), np.intp)]
    leading = [state.get("half") == "lower" or state.get("part") == "foot" for state in palette]
    for number, group in _by_state(grid, leading, among):
        if other := partner(palette[number]):
            cells, seconds = _beside(group, STEP[other.direction], grid.shape)
            found, where = np.unique(grid.flat[seconds], return_inverse=True)
            whole = np.array([other.accepts(palette[at]) for at in found], bool)[where] & among.flat[seconds]
            rows.append(np.array([cells, seconds])[:, whole])
    return Pairs(*np.concatenate(rows, axis=1))


class Order(NamedTuple):
    rank: Numbers
    """For each cell of the flat grid, a number that is not below its support's."""
    hanging: Numbers
    """The cells that hang from a like block of their own rank. Each such column must be one box."""


def order_of(
    grid: Numbers, palette: Sequence[BlockState], among: Mask, pairs: Pairs, *, columns: bool
) -> Order:
    """When each of the cells `among` can go in. The others stand already.

    With `columns` a block may share the rank of the one below it, for a caller that goes bottom-up,
    and that of a like one that it hangs from. Otherwise its rank is above its support's.
    """
    flat = grid.ravel()
    earliest = np.array([stage_of(state) * STAGE_SPAN for state in palette], np.intp)[flat]
    rank = np.where(among.ravel(), earliest, -1)
    holds = holds_in(grid, palette, among, grid)
    plain = np.array([_faces(state) < 2 for state in palette])[flat[holds.cell]]
    hangs = columns & (holds.rise > 0) & plain & (flat[holds.cell] == flat[holds.holder])
    step = 1 - (hangs | (columns & (holds.rise < 0)))
    _, first_rows, need = np.unique(holds.need, return_index=True, return_inverse=True)
    needy = holds.cell[first_rows]
    # Ranks come down from the last, so blocks that hold only each other stay there and the loop ends.
    rank[needy] = _LAST
    while True:
        rank[pairs.second] = rank[pairs.first]
        met = np.full(len(needy), _LAST)
        np.minimum.at(met, need, rank[holds.holder] + step)
        before = rank[needy]
        rank[needy] = earliest[needy]
        np.maximum.at(rank, needy, met)
        if (rank[needy] == before).all():
            held_sooner = rank[holds.holder] + hangs + step <= rank[holds.cell]
            return Order(rank, np.setdiff1d(holds.cell[hangs], holds.cell[held_sooner]))
