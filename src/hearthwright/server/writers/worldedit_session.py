"""Speaking to WorldEdit as the console does: finding it, keeping to its limits, and reading its replies."""

import re
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic, sleep

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import ServerError
from hearthwright.model.layout import Box
from hearthwright.server.world import World

_ANSWERS = {
    "world": "Set the world override",
    "sel": "Cuboid:|Selection cleared",
    "pos1": "First position set|Position already set",
    "pos2": "Second position set|Position already set",
    "set": "Operation completed",
    "count": "Counted: ",
    "desel": "Selection cleared",
}
"""The only commands that are ever sent, and how each says yes. Each of them is safe to repeat."""

_ARGUMENT = re.compile(r"[\w.:/,=\[\]-]*", re.ASCII)
_VERSION = re.compile(r"WorldEdit version (\S+)")
_FAWE = re.compile("FastAsyncWorldEdit|FAWE")
_HURRIED = re.compile("spam|too fast|slow down", re.IGNORECASE)
_BUKKIT_SUFFIXES = {"overworld": "", "the_nether": "_nether", "the_end": "_the_end"}
_ATTEMPTS = 4
_LEAST_BACKOFF = 0.05
_MOST_BACKOFF = 4


@dataclass(frozen=True, kw_only=True)
class WorldEditLimits:
    enabled: bool = True
    selection_volume: int = 50_000
    commands: int = 100
    """For one build."""
    fallback: bool = True
    delay: float = 0.05
    """The least seconds from one edit to the next."""
    level: str = "world"
    """The `level-name` of server.properties."""


@dataclass(frozen=True)
class Presence:
    version: str | None
    usable: bool
    """FastAsyncWorldEdit works on another thread, so nothing tells when its edit is done."""

    def __str__(self) -> str:
        if self.version is None:
            return "WorldEdit is not installed"
        return f"WorldEdit {self.version}" if self.usable else "FastAsyncWorldEdit does not answer in order"


def detect(world: World) -> Presence:
    """Changes nothing."""
    # One empty reply may be a lost one. Two are a plugin that answers later.
    reply = world.ask("worldedit version") or world.ask("worldedit version")
    found = _VERSION.search(reply)
    if not reply or _FAWE.search(reply):
        return Presence(found[1] if found else "", usable=False)
    return Presence(found and found[1], usable=bool(found))


class Session:
    """Every method raises ServerError if WorldEdit does not say yes."""

    def __init__(self, world: World, limits: WorldEditLimits) -> None:
        self.world, self.limits = world, limits
        self.sent = 0
        self._slashes = "//"
        self._backoff = 1
        self._edited = -float("inf")

    def open(self) -> None:
        """Paper up to 1.21.5 takes one slash, and other servers two. Each names its worlds in its own way."""
        if not (presence := detect(self.world)).usable:
            raise ServerError(f"{presence}.", remedy="Install WorldEdit 7.3, or use the method fill.")
        first, *others = self._names()
        reply = self._send("world", first)
        if "<--[HERE]" in reply or reply.startswith("Unknown command"):
            self._slashes = "/"
            reply = self._send("world", first)
        while not re.search(_ANSWERS["world"], reply):
            if not others:
                raise ServerError(
                    f"WorldEdit has no world {first!r}.",
                    remedy="Set WORLDEDIT_WORLD to the level-name of server.properties.",
                    command=f"{self._slashes}world {first}",
                    reply=reply,
                )
            reply = self._send("world", others.pop(0))
        self.say("sel", "cuboid")

    def count(self, cell: Cell, state: str) -> int:
        self._select((cell, cell))
        found = re.search(r"Counted: (\d+)", self.say("count", state))
        return int(found[1]) if found else 0

    def set(self, box: Box, state: str) -> None:
        self._select(box)
        sleep(max(0, self._edited + self.limits.delay * self._backoff - monotonic()))
        self._edited = monotonic()
        self.say("set", state)

    def close(self) -> None:
        """The console shares the selection, and must not find ours in it."""
        with suppress(ServerError):
            self.say("desel")

    def say(self, verb: str, argument: str = "") -> str:
        reply = self._send(verb, argument)
        if not re.search(_ANSWERS[verb], reply):
            command = f"{self._slashes}{verb} {argument}".strip()
            raise ServerError(
                f"WorldEdit answered `{command}` with {reply[:200]!r}.",
                remedy="Check WorldEdit's limits and permissions, or use the method fill.",
                command=command,
                reply=reply,
            )
        return reply

    def _select(self, box: Box) -> None:
        for verb, cell in zip(("pos1", "pos2"), box, strict=True):
            self.say(verb, ",".join(map(str, cell)))

    def _send(self, verb: str, argument: str) -> str:
        if verb not in _ANSWERS or not _ARGUMENT.fullmatch(argument):
            raise ServerError(f"{f'{verb} {argument}'[:80]!r} is not a WorldEdit command that is allowed.")
        for attempt in range(_ATTEMPTS):
            if self.sent >= self.limits.commands:
                raise ServerError(
                    f"The limit of {self.limits.commands:,} WorldEdit commands was reached.",
                    remedy="Raise WORLDEDIT_MAX_COMMANDS_PER_BUILD.",
                )
            if attempt:
                self._backoff = min(self._backoff * 2, _MOST_BACKOFF)
                sleep(max(self.limits.delay, _LEAST_BACKOFF) * self._backoff)
            self.sent += 1
            reply = self.world.ask(f"{self._slashes}{verb} {argument}".strip())
            if reply and not _HURRIED.search(reply):
                break
        return reply

    def _names(self) -> list[str]:
        level, dimension = self.limits.level.lower().replace(" ", "_"), self.world.dimension
        space, _, name = dimension.rpartition(":")
        bukkit = _BUKKIT_SUFFIXES.get(name, f"_{space}_{name}")
        return [level + bukkit, f"{level}_{dimension}"]
