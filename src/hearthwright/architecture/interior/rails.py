"""Rails round stairwells."""

from __future__ import annotations

from hearthwright.architecture.interior.room import Room
from hearthwright.blocks.rotation import rotated
from hearthwright.blocks.sides import SIDES, ahead

_FENCE_SHARE = 0.2
"""The most of a room's floor that a fence may take."""


def _top_newels(room: Room, corners: int) -> None:
    """A pot plant on each corner post makes the rail a part of the room."""
    for column in room.board.columns(corners):
        cell, pot = room.cell(column, 1), room.kit.state("plant", room.rng)
        if room[room.cell(column)].name.endswith("_fence") and room.admits(cell, pot):
            room.blocks[cell] = pot


def rail_wells(room: Room) -> None:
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
            room.blocks |= {
                room.cell(column): room.kit.state("rail", room.rng) for column in board.columns(fence)
            }
            _top_newels(room, corners)
            room.occupy(fence)
            room.area -= fence.bit_count()  # A rail is no furniture, and leaves the room no fuller.
            continue
        for column in board.columns(edge):
            drop = next(side for side in SIDES if board.of([ahead(column, side)]) & well)
            room.blocks[room.cell(column)] = rotated(room.kit.state("baluster", room.rng), SIDES.index(drop))
        room.vacant &= ~edge
