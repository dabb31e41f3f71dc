"""Materials for outdoor floors, chosen to suit the palette and to stand out from it."""

from __future__ import annotations

from hearthwright.architecture.palette import Palette, Wood
from hearthwright.blocks.kinds import WATER, named
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState

_BOARDS = {"oak": "birch", "jungle": "birch", "acacia": "birch"}


def boards(palette: Palette) -> Wood:
    """For decks and piers: a pale wood that is not the posts' own."""
    return Wood.of(_BOARDS.get(palette.timber.species, "oak"))


def sandy(palette: Palette) -> bool:
    return any(word in palette.base.ramp.main for word in ("sand", "mud", "quartz"))


def in_place_of(old: BlockState, state: BlockState) -> BlockState:
    """Waterlogged where it replaces water."""
    soaks = named(old, WATER) and "waterlogged" in registry().records[state.name]["properties"]
    return state.having(waterlogged=True) if soaks else state
