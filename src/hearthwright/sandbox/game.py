"""The stand-in server."""

import math
import threading
from collections.abc import Callable, Iterator, MutableSequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from nbtlib import Compound, Double, List, String

from hearthwright.blocks.games import DEFAULT_GAME, Game
from hearthwright.blocks.sides import Cell
from hearthwright.model.build import Build
from hearthwright.sandbox.commands.datapacks import load_functions
from hearthwright.sandbox.commands.dispatch import read_command, reply_to
from hearthwright.sandbox.commands.templates import add_entities
from hearthwright.sandbox.entities import Entity, Point
from hearthwright.sandbox.faults import Fate, Faults
from hearthwright.sandbox.loot import Drop
from hearthwright.sandbox.realm import TICKS_A_SECOND, Realm
from hearthwright.sandbox.releases import release_named
from hearthwright.sandbox.world import OVERWORLD, Box, Dimension
from hearthwright.sandbox.worldedit import WorldEdit

_MOST_TICKS_AT_ONCE = 24000


def _spelt(dimension: str) -> str:
    return dimension if ":" in dimension else f"minecraft:{dimension}"


class Sandbox:
    """Unless it is being served, time passes only by `pace` seconds a command, `wait` and `tick`.

    `pause_after` is the seconds that an empty server of 1.21.2 or later goes on ticking; None for ever.
    """

    def __init__(
        self,
        version: str | Game = DEFAULT_GAME,
        *,
        terrain: str = "flat",
        worldedit: bool | str = False,
        folder: str | PathLike[str] | None = None,
        seed: int = 0,
        faults: Faults | None = None,
        pace: float = 0.05,
        pause_after: float | None = 60,
    ) -> None:
        self.release = release_named(version.name if isinstance(version, Game) else version)
        self.game = self.release.game
        self.realm = Realm(self.release, terrain, seed, Path(folder) if folder else None, faults or Faults())
        load_functions(self.realm, read_command)
        self.worldedit: WorldEdit | None = None
        if worldedit:
            self.worldedit = WorldEdit(
                self.realm.dimensions, platform="paper" if worldedit is True else worldedit
            )
        self.log: MutableSequence[str] = []
        """Every command that arrived, dropped ones too."""
        self.pace, self.pause_after = pace, pause_after
        self._lock = threading.RLock()
        self._clock: Callable[[], float] | None = None
        self._then = self._owed = 0.0
        self._empty_ticks = 0

    @property
    def faults(self) -> Faults:
        return self.realm.faults

    @faults.setter
    def faults(self, faults: Faults) -> None:
        self.realm.faults = faults

    @property
    def drops(self) -> list[Drop]:
        """Every item that has fallen to the ground, in any dimension."""
        return [drop for dimension in self.realm.dimensions.values() for drop in dimension.drops]

    @property
    def entities(self) -> list[Entity]:
        """Players and those in unloaded chunks too."""
        return list(self.realm.entities.values())

    @property
    def paused(self) -> bool:
        return self._ticks_to_pause() <= 0

    def dimension(self, name: str = OVERWORLD) -> Dimension:
        return self.realm.dimensions[_spelt(name)]

    def run(self, command: str) -> str:
        """The reply. Raises ConnectionResetError or TimeoutError where a fault takes it away."""
        with self._lock:
            self.log.append(command)
            self._catch_up(self.pace + self.faults.delay)
            fate = self.faults.fate()
            if fate is Fate.DROPPED:
                return ""
            reply = self._reply_to(command)
        if fate is Fate.CUT_OFF:
            raise ConnectionResetError("The sandbox closed the connection.")
        if fate is Fate.UNANSWERED:
            raise TimeoutError("The sandbox stays silent.")
        return reply

    def tick(self, count: int = 1) -> None:
        """Tick the world, paused or not."""
        with self._lock:
            self.realm.tick(count)

    def wait(self, seconds: float) -> None:
        """Let time pass without sleeping. A paused world does not tick."""
        with self._lock:
            due, self._owed = divmod(self._owed + seconds * TICKS_A_SECOND + 1e-9, 1)
            ticks = int(max(0, min(due, self._ticks_to_pause(), _MOST_TICKS_AT_ONCE)))
            self._empty_ticks = 0 if self.realm.players else self._empty_ticks + ticks
            self.realm.tick(ticks)

    @contextmanager
    def timed_by(self, clock: Callable[[], float]) -> Iterator[None]:
        """Meanwhile, the ticks that are due by this clock of seconds are run before each command."""
        self._clock, self._then = clock, clock()
        try:
            yield
        finally:
            with self._lock:
                self._catch_up(0)
                self._clock = None

    def join(self, name: str, position: Point | None = None, *, dimension: str = OVERWORLD) -> Entity:
        """A player, who stands still. The chunks round about are loaded."""
        with self._lock:
            self._catch_up(0)
            self._empty_ticks = 0
            x, y, z = position or (0.5, self.realm.spawn[1], 0.5)
            return self.realm.join(name, _spelt(dimension), (float(x), float(y), float(z)))

    def leave(self, name: str) -> None:
        with self._lock:
            self._catch_up(0)
            self.realm.leave(name)

    def snapshot(self, box: Box, *, dimension: str = OVERWORLD) -> Build:
        """The blocks and entities in the box, loaded or not. Players and dropped items are left out."""
        with self._lock:
            inside = (
                entity
                for entity in self.realm.entities.values()
                if entity.dimension == _spelt(dimension)
                and entity.kind not in ("player", "item")
                and all(low <= at < high + 1 for low, high, at in zip(*box, entity.position, strict=True))
            )
            entities = tuple(_saved(entity, box[0]) for entity in inside)
            return replace(self.dimension(dimension).snapshot(box), entities=entities)

    def paste(self, build: Build, corner: Cell, *, dimension: str = OVERWORLD) -> None:
        """Set the scene: a Build's very blocks and entities, with no updates."""
        with self._lock:
            self.dimension(dimension).paste(build, corner)
            add_entities(self.realm, _spelt(dimension), build, corner)

    def _reply_to(self, command: str) -> str:
        if self.worldedit:
            self.worldedit.faults.deaf = self.faults.deaf
            if (reply := self.worldedit.run(command)) is not None:
                return reply
        return reply_to(command, self.realm)

    def _ticks_to_pause(self) -> float:
        if self.pause_after is None or self.realm.players or not self.release.has("pausing"):
            return math.inf
        return self.pause_after * TICKS_A_SECOND - self._empty_ticks

    def _catch_up(self, unclocked: float) -> None:
        if self._clock is None:
            self.wait(unclocked)
        else:
            then, self._then = self._then, self._clock()
            self.wait(self._then - then)


def _saved(entity: Entity, corner: Cell) -> Any:
    position = List[Double]([at - low for at, low in zip(entity.position, corner, strict=True)])
    return Compound(entity.nbt(), id=String(f"minecraft:{entity.kind}"), Pos=position)
