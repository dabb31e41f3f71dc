"""Blocks that come in two halves: doors, beds, tall plants and double chests."""

from dataclasses import dataclass

from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import OPPOSITE, SIDES
from hearthwright.blocks.state import BlockState

_OTHER_HALF = {
    "lower": "upper",
    "upper": "lower",
    "foot": "head",
    "head": "foot",
    "left": "right",
    "right": "left",
}
_SHARED = ("facing", "hinge", "open")


@dataclass(frozen=True)
class Partner:
    """Where the other half lies, and a state that would do for it."""

    direction: str
    state: BlockState

    def accepts(self, found: BlockState) -> bool:
        found = all_blocks().complete(found)
        keys = (*_SHARED, "half", "part", "type")
        return found.name == self.state.name and all(found.get(key) == self.state.get(key) for key in keys)


def partner(state: BlockState) -> Partner | None:
    """The other half of a block, or None if it is whole by itself."""
    if all_blocks().problems(state):
        return None
    state = all_blocks().complete(state)
    half, part, kind, facing = (state.get(key) for key in ("half", "part", "type", "facing"))
    young_crop = state.name == "pitcher_crop" and int(state.get("age")) < 3
    if half in ("lower", "upper") and not young_crop:
        return Partner("up" if half == "lower" else "down", state.having(half=_OTHER_HALF[half]))
    if part:
        return Partner(facing if part == "foot" else OPPOSITE[facing], state.having(part=_OTHER_HALF[part]))
    if kind in ("left", "right"):
        clockwise = dict(zip(map(str, SIDES), SIDES[1:] + SIDES[:1], strict=True))[facing]
        return Partner(
            clockwise if kind == "left" else OPPOSITE[clockwise], state.having(type=_OTHER_HALF[kind])
        )
    return None
