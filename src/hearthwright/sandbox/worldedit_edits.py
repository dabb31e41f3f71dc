"""WorldEdit's patterns and masks, and how one of its edits is written and taken back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.masks import Mask
from hearthwright.model.layout import Box
from hearthwright.sandbox.block_data import Tags
from hearthwright.sandbox.chunks import Numbers, box_at, cells_of
from hearthwright.sandbox.copying import announce, put_all
from hearthwright.sandbox.tags import Filter, tag_members
from hearthwright.sandbox.world import Dimension

_OUTER_COMMA = re.compile(r",(?![^\[]*\])")
_WEIGHTED = re.compile(r"(?:(\d{1,9}(?:\.\d+)?)%)?(.*)", re.DOTALL)


class RefusedError(Exception):
    """Its text is WorldEdit's reply."""


@dataclass(frozen=True)
class Edit:
    world: Dimension
    corner: Cell
    numbers: Numbers
    where: Mask
    data: Mapping[Cell, Tags]

    def apply(self) -> "Edit":
        """All blocks go in as given, and only then are neighbours told. Gives the edit that undoes it."""
        level, box = self.world.level, box_at(self.corner, self.where.shape)
        before = level.read(box)
        holders = cells_of(self.where & level.having(box, "has_data"), self.corner)
        undoing = Edit(
            self.world, self.corner, before, self.where, {cell: level.data[cell] for cell in holders}
        )
        for cell in holders:
            level.empty(cell)
        put_all(level, self.corner, self.numbers, self.where, updates=False)
        for cell, tags in self.data.items():
            level.load(cell, tags)
        announce(level, box, self.where & (before != self.numbers))
        return undoing


def pattern(text: str, world: Dimension, size: tuple[int, ...], dice: np.random.Generator) -> Numbers:
    """A block for each cell, from `stone` or `70%stone,30%andesite`."""
    parts = [found for part in _OUTER_COMMA.split(text) if (found := _WEIGHTED.fullmatch(part))]
    numbers = np.array([world.level.natures.of(_state(part[2], world)).number for part in parts], np.uint16)
    weights = np.array([float(part[1] or 1) for part in parts])
    if len(parts) == 1 or not weights.any():
        return np.full(size, numbers[0])
    return dice.choice(numbers, size, p=weights / weights.sum())


def mask(text: str, world: Dimension, box: Box) -> Mask:
    """The cells that match `stone,dirt`, `##logs` or `#existing`, or with `!` those that do not."""
    wanted = text.lstrip("!")
    if wanted == "#existing":
        found = ~world.level.having(box, "air")
    elif wanted.startswith("##"):
        if tag_members(wanted[1:], world.game.name) is None:
            raise RefusedError(f"No match for '{wanted}'.")
        found = world.where(box, Filter(wanted[1:]))
    else:
        states = [_state(part, world) for part in _OUTER_COMMA.split(wanted)]
        found = np.logical_or.reduce([world.where(box, Filter(s.name, s.properties)) for s in states])
    return ~found if (len(text) - len(wanted)) % 2 else found


def _state(text: str, world: Dimension) -> BlockState:
    blocks = registry(world.game)
    try:
        state = BlockState.parse(text.lower())
    except ValueError:
        raise RefusedError(f"Bad state format in {text}") from None
    if state.name not in blocks:
        raise RefusedError(f"Block name '{text.partition('[')[0]}' was not recognized.")
    domains = blocks.records[state.name]["properties"]
    for key, value in state.properties:
        if key not in domains:
            raise RefusedError(f"Unknown property '{key}' for block '{state.id}'")
        if value not in domains[key]:
            raise RefusedError(f"Unknown value '{value}' for property '{key}'")
    return state
