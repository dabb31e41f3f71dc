"""Palettes as the Java formats write them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.state import AIR, BlockState
from hearthwright.formats.limits import MAX_STATES, check_count
from hearthwright.formats.nbt import Tags

VOID = BlockState("structure_void")

_LOWER_CASE_KEYS = 5006  # the data version, of Java 26.3, that renamed Name and Properties


class Palette:
    """Numbers states as they are met, with air as 0. A structure void counts as air."""

    def __init__(self) -> None:
        self._numbers = {AIR: 0}

    @property
    def states(self) -> tuple[BlockState, ...]:
        return tuple(self._numbers)

    def numbers(self, states: Iterable[BlockState]) -> NDArray[np.uint16]:
        known = self._numbers
        numbers = [0 if state == VOID else known.setdefault(state, len(known)) for state in states]
        check_count(len(known), MAX_STATES, "block states")
        return np.array(numbers, np.uint16)


def voids(states: Iterable[BlockState]) -> NDArray[np.bool_]:
    return np.array([state == VOID for state in states], bool)


def states_from_tags(entries: Sequence[Any]) -> list[BlockState]:
    check_count(len(entries), MAX_STATES, "block states")
    return [_state(entry) for entry in entries]


def states_to_tags(states: Iterable[BlockState], data_version: int) -> list[Tags]:
    name, properties = ("id", "properties") if data_version >= _LOWER_CASE_KEYS else ("Name", "Properties")
    return [
        {name: state.id} | ({properties: dict(state.properties)} if state.properties else {})
        for state in states
    ]


def _state(entry: Any) -> BlockState:
    """The newest games write a default state as its bare name, which a mixed list wraps."""
    tags: Tags = {"": entry} if isinstance(entry, str) else entry
    name = tags[next((key for key in ("id", "") if key in tags), "Name")]
    properties = tags.get("Properties", tags.get("properties", {})).items()
    return BlockState(name.unpack(), tuple((key, str(value.unpack())) for key, value in properties))
