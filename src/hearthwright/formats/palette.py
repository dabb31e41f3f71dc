"""Palettes as the Java formats write them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.state import AIR, BlockState
from hearthwright.formats.limits import MAX_STATES, SPLIT
from hearthwright.formats.nbt import Tags
from hearthwright.model.errors import FileError

VOID = BlockState("structure_void")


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
        if len(known) > MAX_STATES:
            raise FileError(f"It is over the limit of {MAX_STATES:,} block states.", remedy=SPLIT)
        return np.array(numbers, np.uint16)


def voids(states: Iterable[BlockState]) -> NDArray[np.bool_]:
    return np.array([state == VOID for state in states], bool)


def state_from_tags(tags: Tags) -> BlockState:
    properties = tags.get("Properties", {}).items()
    return BlockState(tags["Name"].unpack(), tuple((key, str(value.unpack())) for key, value in properties))


def state_to_tags(state: BlockState) -> Tags:
    return {"Name": state.id} | ({"Properties": dict(state.properties)} if state.properties else {})
