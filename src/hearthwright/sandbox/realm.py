"""All that a running server holds: dimensions, entities, storage, rules and clocks."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from uuid import UUID

from nbtlib import Byte, Compound, Float, Int, String

from hearthwright.model.build import Build
from hearthwright.sandbox.entities import Entity, Point, uuid_in
from hearthwright.sandbox.faults import Faults
from hearthwright.sandbox.reader import RefusedError
from hearthwright.sandbox.releases import RULES, Release
from hearthwright.sandbox.tickets import Chunk, Tickets, around, chunk_of
from hearthwright.sandbox.world import END, NETHER, OVERWORLD, Dimension

TICKS_A_SECOND = 20
_MOST_FORKS = 1 << 20
_PLAYER_RADIUS = 8
_RANDOM_TICK_RADIUS = 2
_RANDOM_BATCH = 200
"""Random ticks come so many ticks' worth at a time, which is far cheaper."""


class Realm:
    def __init__(
        self, release: Release, terrain: str, seed: int, folder: Path | None, faults: Faults
    ) -> None:
        self.release, self.seed, self.folder, self.faults = release, seed, folder, faults
        self.modern = release.has("new_snbt")
        self.dice = Random(seed)
        self.dimensions = {
            name: Dimension(name, release.game, terrain, seed=seed, data_version=release.data_version)
            for name in (OVERWORLD, NETHER, END)
        }
        self.tickets = {name: Tickets() for name in self.dimensions}
        self.spawn: Point = (0.0, float(max(self.dimensions[OVERWORLD].height(0, 0), 0)), 0.0)
        self.entities: dict[UUID, Entity] = {}
        self.players: list[Entity] = []
        self.killed: list[Entity] = []
        self.selected: dict[str, list[Entity]] = {}
        """What each selector last found. Whatever changes an entity or loads a chunk clears it."""
        self.storage: dict[str, Any] = {}
        self.scores: dict[str, dict[str, int]] = {}
        self.templates: dict[str, Build | None] = {}
        self.functions: dict[str, Callable[[Any], int]] = {}
        self.chain_length = 0
        """How many commands the running function has run."""
        self.stopped = threading.Event()
        """Set by `stop`. Whoever serves the sandbox decides what comes of it."""
        self.chat: list[str] = []
        self.rules = {name: default for name, _, default in RULES}
        self.difficulty = "Easy"
        self.game_time, self.day_time = 0, 1000
        self.clock_paused, self.clock_rate = False, 1.0
        self._counts_forks = release.has("fork_limit")
        self._moments = count(1)
        self._drops_seen = dict.fromkeys(self.dimensions, 0)
        self._follow_players()

    @property
    def fork_limit(self) -> int:
        """A chain that forks into so many is silently given up."""
        return min(self.rules["maxCommandForkCount"] if self._counts_forks else _MOST_FORKS, _MOST_FORKS)

    def set_rule(self, name: str, value: bool | int) -> None:
        self.rules[name] = value
        for dimension in self.dimensions.values():
            dimension.tile_drops = bool(self.rules["doTileDrops"])

    def force(self, dimension: str, chunks: set[Chunk]) -> None:
        self.tickets[dimension].forced = chunks
        self.tickets[dimension].reload(next(self._moments))
        self.selected.clear()

    def present(self) -> list[Entity]:
        """Those that a selector can find: a chunk's saved entities come a tick after its blocks."""
        return [
            entity
            for entity in self.entities.values()
            if (chunk := chunk_of(entity.position[0], entity.position[2]))
            in (tickets := self.tickets[entity.dimension]).loaded
            and entity.arrived >= tickets.waking.get(chunk, entity.arrived)
        ]

    def summon(self, kind: str, dimension: str, position: Point, tags: Mapping[str, Any]) -> Entity:
        uuid = uuid_in(tags) or UUID(int=self.dice.getrandbits(128), version=4)
        if uuid in self.entities:
            raise RefusedError("Unable to summon entity due to duplicate UUIDs")
        entity = self.entities[uuid] = Entity(kind, dimension, position, uuid)
        entity.load(tags, not self.modern)
        self.move(entity, dimension, position)
        return entity

    def move(self, entity: Entity, dimension: str, position: Point) -> None:
        entity.dimension, entity.arrived = dimension, next(self._moments)
        entity.move(position)
        self.selected.clear()
        if entity.kind == "player":
            self._follow_players()

    def kill(self, victims: Iterable[Entity]) -> None:
        """A player is back at the spawn at once."""
        for entity in victims:
            if entity.kind != "marker":
                self.killed.append(entity)
            if entity.kind == "player":
                self.move(entity, OVERWORLD, self.spawn)
            else:
                self.entities.pop(entity.uuid, None)
        self.selected.clear()

    def join(self, name: str, dimension: str, position: Point) -> Entity:
        self.leave(name)
        offline = hashlib.md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest()
        tags = Compound(Health=Float(20), playerGameType=Int(0), OnGround=Byte(1))
        player = Entity("player", dimension, position, UUID(bytes=offline, version=3), name, data=tags)
        self.entities[player.uuid] = player
        self.players.append(player)
        self.move(player, dimension, position)
        return player

    def leave(self, name: str) -> None:
        for player in [player for player in self.players if player.name == name]:
            self.players.remove(player)
            del self.entities[player.uuid]
            self._follow_players()

    def tick(self, ticks: int) -> None:
        if ticks <= 0:
            return
        batches = (self.game_time + ticks) // _RANDOM_BATCH - self.game_time // _RANDOM_BATCH
        speed = self.rules["randomTickSpeed"] * _RANDOM_BATCH * batches
        self.game_time += ticks
        if self.rules["doDaylightCycle"] and not self.clock_paused:
            self.day_time += round(ticks * self.clock_rate)
        for name, dimension in self.dimensions.items():
            if self.tickets[name].waking:
                self.tickets[name].waking.clear()
                self.selected.clear()
            if speed > 0 and (growing := self._growing(name)):
                dimension.tick(ticks - 1)
                dimension.tick(1, random_speed=speed, chunks=growing)
            else:
                dimension.tick(ticks)
        self.scatter_drops()

    def scatter_drops(self) -> None:
        """Make item entities of what has dropped since the last call."""
        for name, dimension in self.dimensions.items():
            for drop in dimension.drops[self._drops_seen[name] :]:
                x, y, z = drop.cell
                stack = self.stack(drop.item, drop.count)
                self.summon("item", name, (x + 0.5, y + 0.0, z + 0.5), Compound(Item=stack))
            self._drops_seen[name] = len(dimension.drops)

    def stack(self, item: str, number: int) -> Any:
        if self.release.has("components"):
            return Compound(id=String(item), count=Int(number))
        return Compound(id=String(item), Count=Byte(min(number, 127)))

    def _growing(self, dimension: str) -> list[Chunk]:
        forced = self.tickets[dimension].forced if self.release.has("clocks") else set()
        return sorted(forced | self._round_players(dimension, _RANDOM_TICK_RADIUS))

    def _round_players(self, dimension: str, radius: int) -> set[Chunk]:
        places = (player.position for player in self.players if player.dimension == dimension)
        return set[Chunk]().union(*(around(chunk_of(x, z), radius) for x, _, z in places))

    def _follow_players(self) -> None:
        for name, tickets in self.tickets.items():
            near = self._round_players(name, _PLAYER_RADIUS)
            if name == OVERWORLD and not self.release.has("no_spawn_chunks"):
                near |= around((0, 0), 1 if self.release.has("small_spawn") else 9)
            tickets.keep(near)
        self.selected.clear()
