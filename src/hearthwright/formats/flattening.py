"""A Build of Java 1.12 or older as one of 1.13, with what those games worked out as they ran."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks import legacy
from hearthwright.blocks.kinds import named
from hearthwright.blocks.neighbours import kind_of
from hearthwright.blocks.sides import SIDES, STEP, Cell, turned
from hearthwright.blocks.state import BlockState
from hearthwright.formats.contents import listing, note, noted
from hearthwright.formats.legacy_tags import ABSORBED, Upgrader, restated
from hearthwright.formats.nbt import Tags
from hearthwright.formats.palette import Palette
from hearthwright.geometry.finishing import finished
from hearthwright.model.build import Build

_TALL_PLANT = "sunflower|lilac|tall_grass|large_fern|rose_bush|peony"
_UNSHAPED = "redstone_wire|tripwire|chorus_plant"
_SHAPE = (*SIDES, "up", "shape", "in_wall")
_WALL_ARMS = {"none": "false", "low": "true", "tall": "true"}
_SLICE = 1 << 21  # cells finished at once, to bound the memory


def flattened(build: Build) -> Build:
    """For a Build whose palette has the old names. One of 1.13 or later is returned as it is."""
    if build.data_version >= legacy.FLATTENING:
        return build
    converted = [legacy.from_state(state) for state in build.palette]
    return repaired(build, converted, [str(state) for state in build.palette])


def repaired(build: Build, converted: Sequence[legacy.Converted], written: Sequence[str]) -> Build:
    """For each number in the grid, its state in 1.13 and how the file wrote it."""
    work = _Workpiece(build.grid, [entry.state for entry in converted])
    for cell, tags in build.block_entities.items():
        work.restate_cell(cell, tags)
    work.join("up", ".*_door", _whole_door)
    work.join("up", _TALL_PLANT, _whole_plant)
    for side in "east", "south":
        work.join(side, "(trapped_)?chest", _double_chest(side))
    work.join("up", "grass_block|podzol|mycelium|snow|snow_block", _under_snow)
    work.shape()

    upgrader = Upgrader()
    upgraded = {cell: upgrader.holder(tags) for cell, tags in build.block_entities.items()}
    grid, palette = work.result()
    build = replace(
        build,
        grid=grid,
        palette=palette,
        block_entities={cell: tags for cell, tags in upgraded.items() if tags.get("id") not in ABSORBED},
        entities=tuple(map(upgrader.holder, build.entities)),
        data_version=legacy.FLATTENED,
    )
    inexact = {f"{old} as {new.state}" for old, new in zip(written, converted, strict=True) if not new.exact}
    unshaped = {state.name for state in palette if named(state, _UNSHAPED)}
    reports = (
        (inexact, "Some blocks are not of Java 1.12, and are kept so", "Replace them, or install their mod."),
        (
            upgrader.unconverted,
            "Some items keep their old form, which newer games drop",
            "Put them in again.",
        ),
        (unshaped, "Some blocks are not joined to their neighbours", "Update them in the game."),
    )
    return noted(build, *(note(f"{text}: {listing(names)}.", how) for names, text, how in reports if names))


Pair = tuple[BlockState, BlockState]


def _whole_door(lower: BlockState, upper: BlockState) -> Pair:
    if (lower.name, lower.get("half"), upper.get("half")) != (upper.name, "lower", "upper"):
        return lower, upper
    whole = lower.having(hinge=upper.get("hinge"), powered=upper.get("powered"))
    return whole, whole.having(half="upper")


def _whole_plant(lower: BlockState, upper: BlockState) -> Pair:
    joined = (lower.get("half"), upper.get("half")) == ("lower", "upper")
    return lower, lower.having(half="upper") if joined else upper


def _under_snow(below: BlockState, above: BlockState) -> Pair:
    return below.having(snowy=True) if below.get("snowy") and not above.get("snowy") else below, above


def _double_chest(side: str) -> Callable[[BlockState, BlockState], Pair]:
    def join(first: BlockState, second: BlockState) -> Pair:
        for facing in SIDES:
            if first == second and (first.get("facing"), first.get("type")) == (facing, "single"):
                if turned(facing, 1) == side:
                    return first.having(type="left"), first.having(type="right")
                if turned(facing, -1) == side:
                    return first.having(type="right"), first.having(type="left")
        return first, second

    return join


class _Workpiece:
    def __init__(self, grid: NDArray[np.uint16], states: Sequence[BlockState]) -> None:
        self._palette = Palette()
        self._grid = self._palette.numbers(states)[grid]
        self._first_states = self._palette.states

    def restate_cell(self, cell: Cell, tags: Tags) -> None:
        self._grid[cell] = self._palette.numbers([restated(self._first_states[self._grid[cell]], tags)])[0]

    def join(self, side: str, pattern: str, join: Callable[[BlockState, BlockState], Pair]) -> None:
        """Restates each two such blocks of which the second lies on that side of the first.

        Pairs that begin on even cells come first, so that no block is in two pairs at once.
        """
        grid = np.moveaxis(self._grid, STEP[side].index(1), 0)
        for start in 0, 1:
            states = self._palette.states
            wanted = np.array([named(state, pattern) for state in states])
            if not wanted.any():
                return
            first, second = grid[start:-1:2], grid[start + 1 :: 2]
            both = wanted[first] & wanted[second]
            first[both], second[both] = self._changed(first[both], second[both], states, states, join)

    def shape(self) -> None:
        """Gives fences, panes, walls, gates and stairs their shapes, a slice at a time."""
        if not any(kind_of(state.name) for state in self._palette.states):
            return
        axis = int(np.argmax(self._grid.shape))
        grid = np.moveaxis(self._grid, axis, 0)
        step = max(1, _SLICE // grid[0].size)
        for start in range(0, len(grid), step):
            states, margin = self._palette.states, min(start, 2)
            part = np.moveaxis(grid[start - margin : start + step + 2], 0, axis)
            done = finished(Build(grid=part, palette=states))
            shapes = np.moveaxis(done.grid, axis, 0)[margin : margin + step]
            own = grid[start : start + step]
            shaped = np.array([bool(kind_of(state.name)) for state in states])[own]
            own[shaped], _ = self._changed(own[shaped], shapes[shaped], states, done.palette, _with_shape_of)

    def result(self) -> tuple[NDArray[np.uint16], tuple[BlockState, ...]]:
        """Without the states that the repairs have replaced."""
        states, palette = self._palette.states, Palette()
        used = np.zeros(len(states), bool)
        used[self._grid] = True
        numbers = np.zeros(len(states), np.uint16)
        numbers[used] = palette.numbers(states[number] for number in np.flatnonzero(used))
        return numbers[self._grid], palette.states

    def _changed(
        self,
        first: NDArray[np.uint16],
        second: NDArray[np.uint16],
        first_states: Sequence[BlockState],
        second_states: Sequence[BlockState],
        change: Callable[[BlockState, BlockState], Pair],
    ) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
        """Applies `change` once for each distinct pair."""
        codes = first.astype(np.uint32) << 16 | second
        pairs = np.unique(codes)
        changed = [change(first_states[pair >> 16], second_states[pair & 0xFFFF]) for pair in pairs.tolist()]
        which = np.searchsorted(pairs, codes)
        numbers = self._palette.numbers(state for pair in changed for state in pair)
        return numbers[0::2][which], numbers[1::2][which]


def _with_shape_of(state: BlockState, modern: BlockState) -> Pair:
    shape = {key: _WALL_ARMS.get(value, value) for key, value in modern.properties if key in _SHAPE}
    return state.having(**shape), state
