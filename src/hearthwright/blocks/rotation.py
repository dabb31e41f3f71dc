"""Turning block states about the vertical axis, and mirroring them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar, cast

from hearthwright.blocks.registry import Registry
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import BlockState

Word = TypeVar("Word", bound=str)

_PLACES: dict[str, int] = {side: index for index, side in enumerate(SIDES)}
_OTHER_AXIS = {"x": "z", "z": "x"}
_OTHER_HAND = {"left": "right", "right": "left"}
_HANDED = frozenset({"hinge", "shape", "side_chain", "type"})
_SIXTEENTHS = {str(number): number for number in range(16)}
_RAILS = ("north_south", "east_west", "north_east", "north_west", "south_east", "south_west")
_RAIL_BETWEEN = {frozenset(shape.split("_")): shape for shape in _RAILS}
_DRAWN = frozenset({"facing", "axis", "rotation"})


@dataclass(frozen=True, slots=True)
class Turn:
    """East and west swapped if `mirror`, and then quarter turns clockwise, seen from above."""

    quarters: int = 0
    mirror: bool = False

    def step(self, place: int, circle: int) -> int:
        """A place on a dial of `circle` steps that runs clockwise from north, or from south."""
        return ((-place if self.mirror else place) + self.quarters * circle // 4) % circle

    def side(self, word: Word) -> Word:
        """Any word but the four sides stays as it is."""
        return cast(Word, SIDES[self.step(_PLACES[word], 4)]) if word in _PLACES else word

    def axis(self, word: str) -> str:
        return _OTHER_AXIS.get(word, word) if self.quarters % 2 else word

    def value(self, key: str, value: str) -> str:
        """Goes by the words alone, so that it serves for the blocks of any version or mod."""
        if value in _PLACES:
            return self.side(value)
        if key.endswith("axis"):
            return self.axis(value)
        if key == "rotation" and value in _SIXTEENTHS:
            return str(self.step(_SIXTEENTHS[value], 16))
        words = [self.side(word) for word in value.split("_")]
        if rail := _RAIL_BETWEEN.get(frozenset(words)):
            return rail if value in _RAILS else value
        if self.mirror and key in _HANDED:
            words = [_OTHER_HAND.get(word, word) for word in words]
        return "_".join(words)


def turned_state(state: BlockState, turn: Turn, blocks: Registry) -> BlockState:
    """Turns every property. One that is left to its default is written out if the turn changes it."""
    defaults = blocks.records[state.name]["defaults"] if state.name in blocks else {}
    if any(key not in defaults for key, _ in state.properties):
        defaults = {}  # another version's properties, as a jigsaw's `facing` before `orientation`
    written = {turn.side(key) for key, _ in state.properties}
    whole = defaults | dict(state.properties)
    moved = ((turn.side(key), turn.value(key, value)) for key, value in whole.items())
    kept = ((key, value) for key, value in moved if key in written or value != defaults.get(key))
    return BlockState(state.name, tuple(kept))


@lru_cache(maxsize=8192)
def rotated(state: BlockState, turns: int) -> BlockState:
    """The state after quarter turns clockwise, seen from above. Covers facing, axis, arms and rotation."""
    turn = Turn(turns)
    moved = (
        (turn.side(key), turn.value(key, value) if key in _DRAWN else value)
        for key, value in state.properties
    )
    return BlockState(state.name, tuple(moved))
