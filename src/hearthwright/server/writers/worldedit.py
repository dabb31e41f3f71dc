"""The large plain boxes of a build by WorldEdit, and all else by fills."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.commands.compiling import compile_build
from hearthwright.commands.differences import may_hold_data
from hearthwright.commands.java import state_text
from hearthwright.commands.placement import Placement, Stage
from hearthwright.model.build import Build
from hearthwright.model.errors import CommandError, ServerError
from hearthwright.server.writers.fills import Filler
from hearthwright.server.writers.tiles import tiles
from hearthwright.server.writers.worldedit_session import Session, WorldEditLimits

_BULK = (Stage.CLEAR, Stage.SOLIDS)
"""Nothing in these stages rests on anything, so their boxes can be cut anywhere."""
_PER_EDIT = 3
_OVERHEAD = 9
"""The commands that open, prove and close a session, at most."""
_LEAST_VOLUME = 64
_PROBE = BlockState("barrier")


def with_worldedit(
    placements: Sequence[Placement],
    build: Build,
    existing: Build | None,
    fill_limit: int,
    limits: WorldEditLimits,
    *,
    sparing: bool,
) -> tuple[Sequence[Placement], set[int]]:
    """The placements, with boxes as large as a selection, and the numbers of those that WorldEdit gets.

    If `sparing`, it gets only those that save round trips, and none unless they pay for the session.
    """
    if sparing and limits.selection_volume <= _PER_EDIT * fill_limit:
        return placements, set()
    bulk = placements
    if any(2 * each.volume > min(fill_limit, limits.selection_volume) for each in placements):
        bulk = compile_build(build, existing=existing, limit=limits.selection_volume)
    merged = [each for each in placements if each.stage not in _BULK]
    merged += (each for each in bulk if each.stage in _BULK)
    merged.sort(key=lambda each: min(each.stage, Stage.LEAVES))

    # WorldEdit may spill a chest that it writes over, which a fill never does.
    stored = np.zeros(build.size, bool) if existing is None else existing.map(may_hold_data)
    plain = [
        number
        for number, each in enumerate(merged)
        if each.stage in _BULK and not may_hold_data(each.state) and not stored[each.slices].any()
    ]
    plain.sort(key=lambda number: -merged[number].volume)
    del plain[max(0, (limits.commands - _OVERHEAD) // _PER_EDIT) :]
    if not sparing:
        return merged, {*plain[:1], *(number for number in plain if merged[number].volume >= _LEAST_VOLUME)}
    fills = [len(_as_fills(each, fill_limit)) for each in merged]
    chosen = {number for number in plain if fills[number] > _PER_EDIT}
    trips = _OVERHEAD + sum(_PER_EDIT if number in chosen else count for number, count in enumerate(fills))
    return (merged, chosen) if trips < len(placements) else (placements, set())


def _as_fills(placement: Placement, limit: int) -> list[Placement]:
    if placement.volume <= limit:
        return [placement]
    parts = [
        replace(placement, low=low, high=high) for low, high in tiles((placement.low, placement.high), limit)
    ]
    return parts[::-1] if placement.stage == Stage.CLEAR else parts


class Editor:
    """After WorldEdit's first failure, fills do the rest, unless the limits forbid that."""

    def __init__(self, filler: Filler, existing: Build | None, limits: WorldEditLimits) -> None:
        self.filler, self.existing, self.limits = filler, existing, limits
        self.session = Session(filler.world, limits)
        self.edits = 0
        self.fault: ServerError | None = None

    def write(self, placements: Sequence[Placement], chosen: set[int], *, optional: bool) -> None:
        """If WorldEdit is `optional`, its absence is no fault."""
        try:
            self.session.open()
        except ServerError as error:
            self.fault, chosen = None if optional else error, set()
        try:
            for number, placement in enumerate(placements):
                self.filler.pause(placement, number, len(placements))
                if number in chosen and self._edit(placement):
                    continue
                if self.fault and not self.limits.fallback:
                    self.filler.fail(placement, self.fault)
                    self.filler.halted = True
                    return
                for part in _as_fills(placement, self.filler.world.fill_limit):
                    self.filler.put(part)
        finally:
            if self.edits:
                self.session.close()

    def _edit(self, placement: Placement) -> bool:
        if self.fault:
            return False
        try:
            state = state_text(placement.state, self.filler.world.game)
            if not self.edits:
                self._prove_world(placement)
            self.session.set(self.filler.box_of(placement), state)
        except CommandError:
            return False
        except ServerError as error:
            self.fault = error
            return False
        self.edits += 1
        return True

    def _prove_world(self, placement: Placement) -> None:
        """A server may have many worlds, and an edit in the wrong one would have no backup."""
        cell = self._doomed(placement)
        probe = Placement(cell, cell, _PROBE, Stage.SOLIDS)
        self.filler.put(probe)
        try:
            seen = self.session.count(self.filler.box_of(probe)[0], _PROBE.id)
        finally:
            self.filler.put(replace(probe, state=placement.state))
        if not seen:
            raise ServerError(
                "WorldEdit's world is not the one that is being built in.",
                remedy="Set WORLDEDIT_WORLD to the level-name of server.properties.",
            )

    def _doomed(self, placement: Placement) -> Cell:
        """A cell of the box whose block goes anyway."""
        if self.existing is None:
            return placement.low
        other = self.existing.map(lambda state: state.name != placement.state.name)[placement.slices]
        x, y, z = (int(at) for at in np.add(placement.low, np.unravel_index(other.argmax(), other.shape)))
        return x, y, z
