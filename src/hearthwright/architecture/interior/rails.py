"""Rails round stairwells."""

from __future__ import annotations

from hearthwright.architecture.interior.room import Room
from hearthwright.architecture.palette import Wood
from hearthwright.blocks.sides import OPPOSITE, SIDES, ahead

_FENCE_SHARE = 0.3
"""The most of a room's floor that a fence may take."""


def rail_wells(room: Room, wood: Wood) -> None:
    """A fence where the floor can spare it; else trapdoors on edge, which a player walks along."""
    board = room.board
    wells = board.of(room.plan.storey.well & room.plan.columns)
    for well in board.parts(wells):
        usable = room.vacant & room.tall
        edge = board.spread(well) & usable
        corners = board.grown(well) & usable & ~edge & board.spread(edge) & ~board.spread(room.keep)
        fence = edge | corners
        roomy = well.bit_count() > 1 and fence.bit_count() <= _FENCE_SHARE * room.area
        if roomy and not fence & room.needed and room.cut_off(fence) == 0:
            room.blocks |= {room.cell(column): wood.fence for column in board.columns(fence)}
            room.occupy(fence)
            room.area -= fence.bit_count()  # A rail is no furniture, and leaves the room no fuller.
            continue
        for column in board.columns(edge):
            drop = next(side for side in SIDES if board.of([ahead(column, side)]) & well)
            room.blocks[room.cell(column)] = wood.panel(OPPOSITE[drop])
        room.vacant &= ~edge
