"""The last pass over a Build: the states that the game would compute, so that placing changes nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.neighbours import ARMED, Kind, kind_of, takes_arm, wall_under
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.model.build import Build

Numbers = NDArray[Any]

_FACINGS: dict[str, int] = {side: number for number, side in enumerate(SIDES)}
_STAIR_SHAPES = ("straight", "outer_left", "outer_right", "inner_left", "inner_right")
_LEFT, _RIGHT = 3, 1  # quarter turns clockwise


def finished(build: Build) -> Build:
    """Shapes panes, bars, fences, walls, gates and stair corners, and fills in default properties.

    Cells outside the box count as air. The palette comes back sorted, with air first and nothing unused.
    """
    work = _Workpiece(build)
    kinds = work.table(lambda state: kind_of(state.name))[work.cells]
    shaped = np.flatnonzero(kinds)
    places = {kind: shaped[kinds[shaped] == kind] for kind in Kind}
    # Stairs come first, because a corner changes which of their faces take an arm.
    _turn_stairs(work, places[Kind.STAIRS])
    _lower_gates(work, places[Kind.GATE])
    for kind in ARMED:
        if kind != Kind.WALL:
            work.restate(places[kind], _arms(work, places[kind], kind), _with_arms)
    _raise_walls(work, places[Kind.WALL])
    return work.result(build)


class _Workpiece:
    """The grid inside a rim of air, flattened so that a neighbour is one addition away."""

    def __init__(self, build: Build) -> None:
        self.states: list[BlockState] = []
        self._numbers: dict[BlockState, int] = {}
        self.number(AIR)
        numbers = np.array([self.number(_complete(state)) for state in build.palette], np.int32)
        self.grid = np.zeros([extent + 2 for extent in build.size], np.int32)
        self.grid[1:-1, 1:-1, 1:-1] = numbers[build.grid]
        self.cells = self.grid.reshape(-1)
        strides = np.array(self.grid.strides) // self.grid.itemsize
        self.up = int(strides[1])
        self.steps = np.array([STEP[side] for side in SIDES]) @ strides

    def number(self, state: BlockState) -> int:
        if state not in self._numbers:
            self._numbers[state] = len(self.states)
            self.states.append(state)
        return self._numbers[state]

    def table(self, value: Callable[[BlockState], int]) -> Numbers:
        return np.array([value(state) for state in self.states], np.int8)

    def restate(
        self, places: Numbers, codes: Numbers, change: Callable[[BlockState, int], BlockState]
    ) -> None:
        """Apply `change` once for each distinct pair of state and code."""
        count = len(self.states)
        pairs, which = np.unique(codes.astype(np.int64) * count + self.cells[places], return_inverse=True)
        numbers = [self.number(change(self.states[pair % count], pair // count)) for pair in pairs.tolist()]
        self.cells[places] = np.array(numbers, np.int32)[which]

    def result(self, build: Build) -> Build:
        used = np.flatnonzero(np.bincount(self.cells))[1:].tolist()
        order = [0, *sorted(used, key=lambda n: (self.states[n].name, self.states[n].properties))]
        renumbered = np.zeros(len(self.states), np.uint16)
        renumbered[order] = np.arange(len(order))
        palette = tuple(self.states[number] for number in order)
        return replace(build, grid=renumbered[self.grid[1:-1, 1:-1, 1:-1]], palette=palette)


def _turn_stairs(work: _Workpiece, places: Numbers) -> None:
    facings = work.table(_facing)
    # 0 for anything but stairs, which join only others that are the same way up.
    halves = work.table(lambda s: (kind_of(s.name) == Kind.STAIRS) * (1 + (s.get("half") == "top")))
    own = work.cells[places]
    facing = facings[own]

    def turn_of_neighbour(turns: int) -> Numbers:
        """How the stairs on that side are turned from ours; -1 if there are none."""
        other = work.cells[places + work.steps[(facing + turns) % 4]]
        return np.where(halves[other] == halves[own], (facings[other] - facing) % 4, -1)

    behind, right, before, left = map(turn_of_neighbour, range(4))
    # A corner does not form where it would break a straight run.
    corners = [
        (behind == _LEFT) & (right != 0),
        (behind == _RIGHT) & (left != 0),
        (before == _LEFT) & (left != 0),
        (before == _RIGHT) & (right != 0),
    ]
    work.restate(places, np.select(corners, [1, 2, 3, 4]), _with_shape)


def _lower_gates(work: _Workpiece, places: Numbers) -> None:
    walls = work.table(lambda state: kind_of(state.name) == Kind.WALL)
    hinge = work.steps[(work.table(_facing)[work.cells[places]] + 1) % 4]
    in_wall = walls[work.cells[places + hinge]] | walls[work.cells[places - hinge]]
    work.restate(places, in_wall, lambda state, code: state.having(in_wall=bool(code)))


def _raise_walls(work: _Workpiece, places: Numbers) -> None:
    """Top down, because a wall's height and post follow the finished block above it."""

    def change(state: BlockState, code: int) -> BlockState:
        return wall_under(state, _bits(code % 16), work.states[code // 16])

    arms = _arms(work, places, Kind.WALL)
    layers = places // work.up % work.grid.shape[1]
    for layer in np.unique(layers)[::-1]:
        here = layers == layer
        work.restate(places[here], work.cells[places[here] + work.up] * 16 + arms[here], change)


def _arms(work: _Workpiece, places: Numbers, kind: Kind) -> Numbers:
    """One bit for each of SIDES."""
    arms = np.zeros(len(places), np.int64)
    for bit, side in enumerate(SIDES):
        numbers, which = np.unique(work.cells[places + work.steps[bit]], return_inverse=True)
        joins = [takes_arm(work.states[number], OPPOSITE[side], kind) for number in numbers.tolist()]
        arms |= np.array(joins, np.int64)[which] << bit
    return arms


def _facing(state: BlockState) -> int:
    return _FACINGS.get(state.get("facing"), 0)


def _bits(code: int) -> tuple[bool, ...]:
    return tuple(bool(code >> bit & 1) for bit in range(4))


@lru_cache(maxsize=8192)
def _complete(state: BlockState) -> BlockState:
    return registry().complete(state)


@lru_cache(maxsize=8192)
def _with_arms(state: BlockState, code: int) -> BlockState:
    return state.having(**dict(zip(SIDES, _bits(code), strict=True)))


@lru_cache(maxsize=8192)
def _with_shape(state: BlockState, code: int) -> BlockState:
    return state.having(shape=_STAIR_SHAPES[code])
