"""What a player's hand would add to blocks that were placed by name: second halves, arms and corners."""

from dataclasses import replace

import numpy as np

from hearthwright.blocks.games import game_of
from hearthwright.blocks.kinds import named
from hearthwright.blocks.neighbours import kind_of
from hearthwright.blocks.pairs import Partner, partner
from hearthwright.blocks.registry import all_blocks, registry
from hearthwright.blocks.sides import AXIS, STEP, Cell, beside
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.formats.contents import entity_at, position_of
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.masks import cells_of
from hearthwright.model.boxes import moved
from hearthwright.model.build import Build
from hearthwright.model.errors import StepError
from hearthwright.model.finding import Finding

MOST_HALVES = 100_000
_WHICH_HALF = ("half", "part")


def completed(build: Build, *, add_halves: bool = True) -> Build:
    """Every state comes back whole, and no property that was written is changed."""
    return _shaped(_paired(build) if add_halves else build)


def _shaped(build: Build) -> Build:
    blocks, shaped = registry(game_of(build.data_version)), finished(build)

    def whole(written: BlockState) -> BlockState:
        if named(written, ".*_leaves") and written.name in blocks and not written.get("persistent"):
            written = written.having(persistent=True)
        return blocks.complete(written)

    numbers: dict[BlockState, int] = {}
    grid = build.map(lambda state: numbers.setdefault(whole(state), len(numbers)), np.uint16)
    joined = build.map(lambda state: state.name in blocks and bool(kind_of(state.name)))
    count = len(shaped.palette)
    pairs, which = np.unique(
        build.grid[joined].astype(np.int64) * count + shaped.grid[joined], return_inverse=True
    )
    states = (
        whole(shaped.palette[pair % count].having(**dict(build.palette[pair // count].properties)))
        for pair in pairs.tolist()
    )
    grid[joined] = np.array([numbers.setdefault(state, len(numbers)) for state in states], np.uint16)[which]
    used = np.zeros(len(numbers), bool)
    used[grid] = used[0] = True
    palette = tuple(state for state, number in numbers.items() if used[number])
    return replace(build, grid=(np.cumsum(used) - 1).astype(np.uint16)[grid], palette=palette)


def _other_half(state: BlockState) -> Partner | None:
    """A chest is whole without its other half."""
    found = partner(state)
    return found if found and any(map(found.state.get, _WHICH_HALF)) else None


def _paired(build: Build) -> Build:
    halves = {state: other for state in build.palette if (other := _other_half(state))}
    if not halves:
        return build
    found = build.map(halves.__contains__)
    if found.sum() > MOST_HALVES:
        raise StepError(f"There are over {MOST_HALVES:,} doors, beds and tall plants.", remedy="Use fewer.")

    def order(cell: Cell) -> tuple[bool, int]:
        """Stated halves first. Of two that are not stated, the lower or the foot comes first."""
        direction = halves[build[cell]].direction
        axis = "xyz".index(AXIS[direction])
        return not any(map(build[cell].get, _WHICH_HALF)), cell[axis] * STEP[direction][axis]

    settled: dict[Cell, BlockState] = {}
    remarks: dict[tuple[str, bool], list[Cell]] = {}
    for cell in sorted(cells_of(found), key=order):
        if cell in settled:
            continue
        state = build[cell]
        there = beside(cell, halves[state].direction)
        occupant = settled.get(there, build[there])
        if there not in settled and (pair := _joined(state, occupant)):
            settled[cell], settled[there] = pair
        elif there in settled or occupant in halves:
            message = f"Half of {state.name} stands alone, because {occupant.name} is where the rest belongs."
            remarks.setdefault((message, True), []).append(cell)
        else:
            settled[cell], settled[there] = state, _mate(state)
            lost = "" if occupant.name in AIR_NAMES else f" in place of {occupant.name}"
            remarks.setdefault((f"Added the other half of {state.name}{lost}.", False), []).append(cell)
    notes = (
        Finding(
            rule="blueprint",
            severity="warning" if alone else "note",
            position=cells[0],
            message=message + (f" This happens {len(cells):,} times." if len(cells) > 1 else ""),
            remedy="Leave room for both halves." if alone else "",
        )
        for (message, alone), cells in remarks.items()
    )
    return _edited_anywhere(replace(build, notes=(*build.notes, *notes)), settled)


def _mate(state: BlockState) -> BlockState:
    """The other half, with only the properties that were written for this one."""
    other = _other_half(state)
    assert other
    return state.having(**{key: value for key in _WHICH_HALF if (value := other.state.get(key))})


def _joined(state: BlockState, other: BlockState) -> tuple[BlockState, BlockState] | None:
    """Two blocks as the halves of one, each taking what only the other states."""
    mate = _mate(state)
    if other.name != state.name or any(other.get(key, mate.get(key)) != mate.get(key) for key in _WHICH_HALF):
        return None
    if mate.get("part") and other.get("facing") not in ("", all_blocks().complete(state).get("facing")):
        return None  # that bed points another way
    shared = {key: value for key, value in other.properties if key not in _WHICH_HALF}
    first = BlockState(state.name, tuple((shared | dict(state.properties)).items()))
    return first, mate.having(**shared)


def _edited_anywhere(build: Build, changes: dict[Cell, BlockState]) -> Build:
    """As `Build.edited`, but the box grows for a half that lies outside it."""
    cells = np.array([(0, 0, 0), np.subtract(build.size, 1), *changes])
    before, after = -cells.min(axis=0), cells.max(axis=0) + 1 - build.size
    if before.any() or after.any():
        margins = np.column_stack([before, after])
        untouched = np.zeros(build.size, bool) if build.untouched is None else build.untouched
        build = replace(
            build,
            grid=np.pad(build.grid, margins),
            untouched=np.pad(untouched, margins, constant_values=True),
            block_entities={moved(cell, before): tags for cell, tags in build.block_entities.items()},
            entities=tuple(entity_at(tags, position_of(tags) + before) for tags in build.entities),
            anchor=moved(build.anchor, before),
            notes=tuple(replace(n, position=n.position and moved(n.position, before)) for n in build.notes),
        )
    return build.edited({moved(cell, before): state for cell, state in changes.items()})
