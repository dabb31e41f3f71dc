"""What each block state does in a world, worked out once and numbered."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.kinds import SAND, named, wet
from hearthwright.blocks.neighbours import ARMED, Kind, kind_of
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.sides import SIDES, STEP
from hearthwright.blocks.state import AIR, AIR_NAMES, BlockState
from hearthwright.blocks.support import needs, solid
from hearthwright.sandbox.block_data import has_data

SNOW = "snow|snow_block|powder_snow"
_FALLS = f"{SAND}|(suspicious_)?gravel|.*_concrete_powder|.*anvil|dragon_egg"
_BREAKS_LATER = (
    "cactus|sugar_cane|bamboo|(cave|weeping|twisting)_vines.*|kelp.*|pointed_dripstone|.*leaf_stem"
)
_LOOKS_ONLY_AT_SUPPORT = (
    ".*(torch|_button|_door|lantern|_sign|_banner|cake|_pressure_plate|_fan|_bud|_cluster|_coral)"
    "|ladder|lever|bell|tripwire_hook|cocoa|spore_blossom|hanging_roots"
)
_LIVE_CORAL = "(?!dead_).*_coral(_block|_fan|_wall_fan)?"


class Nature:
    """One complete state. There is one Nature for each, so they are compared with `is`."""

    def __init__(self, state: BlockState, number: int, game: str) -> None:
        self.state, self.name, self.number = state, state.name, number
        self.modern = BlockState("short_grass") if state.name == "grass" else state
        """The state under the name that the rules of shape, light and support know."""
        self.air = state.name in AIR_NAMES
        self.cube = registry(game).shape(state) == FULL_CUBE
        self.solid = solid(self.modern)
        self.blocks_motion = self.solid and state.name not in ("cobweb", "bamboo_sapling")
        self.has_data = has_data(state)
        self.fluid = "lava" if state.name == "lava" else "water" if wet(state) else ""
        self.liquid = state.name in ("water", "lava")
        self.level = int(state.get("level")) if self.liquid else 0
        """0 is a source, 1 to 7 ever shallower, and 8 falling."""
        self.leaves = state.name.endswith("_leaves")
        self.falls = named(state, _FALLS)
        self.tilled = state.name in ("farmland", "dirt_path")
        self.coral = named(state, _LIVE_CORAL)
        self.breaks_later = named(state, _BREAKS_LATER)
        self.kind = kind_of(state.name)
        self.partner = partner(state)
        # A candle needs a hold to be placed by hand, but never looks again.
        self.needs = () if named(state, ".*candle") else needs(self.modern)
        self.checks = self._checks()
        """The directions in which a change makes it look for its support at once."""
        self.watches = self.checks | self._watches()
        """The directions in which a change may alter or break it at once."""
        self.waits = bool(
            self.fluid or self.leaves or self.falls or self.tilled or self.coral or self.breaks_later
        )
        """Whether a change beside it books a tick."""
        # Bare grass is left out, or the whole ground would be: it only answers snow, which is counted.
        self.lively = named(state, f"{SNOW}|lava") or bool(self.watches and state.get("snowy") != "false")
        """Whether the order of changes beside it matters."""

    def _checks(self) -> frozenset[str]:
        if not self.needs or self.falls or self.breaks_later or self.state.get("attachment") == "double_wall":
            return frozenset()
        if self.name == "vine":
            return frozenset((*SIDES, "up"))
        if not named(self.state, _LOOKS_ONLY_AT_SUPPORT):
            return frozenset(STEP)
        offsets = {offset for need in self.needs for offset, _ in need.options}
        return frozenset(direction for direction, step in STEP.items() if step in offsets)

    def _watches(self) -> set[str]:
        state = self.state
        found: set[str] = set(SIDES) if self.kind in (*ARMED, Kind.GATE, Kind.STAIRS) else set()
        if self.kind == Kind.WALL or state.get("snowy"):
            found.add("up")
        if self.partner:
            found.add(self.partner.direction)
        if state.name.endswith("chest") and state.get("type"):
            found.update(SIDES)
        if state.get("signal_fire") or named(state, "(cave|weeping)_vines.*"):
            found.add("down")
        if named(state, "kelp.*|twisting_vines.*"):
            found.add("up")
        if state.name == "bell":
            found.update(SIDES)
        if state.name.endswith("_concrete_powder"):
            found.update(STEP)
        return found


class Natures:
    """The states of one game that have been met so far. Air is number 0."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.numbered: list[Nature] = []
        self._known: dict[BlockState, Nature] = {}
        self._tables: dict[object, NDArray[Any]] = {}
        self._lock = Lock()
        self.air = self.of(AIR)
        self.void = self.of(BlockState("void_air"))

    def of(self, state: BlockState) -> Nature:
        """Properties that are left out take their defaults. Raises ValueError for what the game lacks."""
        found = self._known.get(state)
        if found is None:
            blocks = registry(self.game)
            if problems := blocks.problems(state):
                raise ValueError(problems[0])
            whole = blocks.complete(state)
            with self._lock:
                if whole not in self._known:
                    self.numbered.append(Nature(whole, len(self.numbered), self.game))
                    self._known[whole] = self.numbered[-1]
                found = self._known[state] = self._known[whole]
        return found

    def named(self, name: str) -> Nature:
        return self.of(BlockState.parse(name))

    def table(self, key: object, test: Callable[[Nature], bool] | None = None) -> NDArray[np.bool_]:
        """For each number, the answer of `test`, or else the attribute that `key` names."""
        table = self._tables.get(key, np.zeros(0, bool))
        if new := self.numbered[len(table) :]:
            answers = [test(nature) if test else getattr(nature, str(key)) for nature in new]
            table = self._tables[key] = np.concatenate([table, np.array(answers, bool)])
        return table


natures = cache(Natures)
