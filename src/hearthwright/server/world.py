"""One dimension of a live server."""

from __future__ import annotations

import re
from contextlib import AbstractContextManager
from copy import copy

from hearthwright.blocks.games import Game
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.layout import Box
from hearthwright.server import probing
from hearthwright.server.channel import Channel
from hearthwright.server.chunks import Loader
from hearthwright.server.exchange import BACKOFF, Audit, Exchange, failure
from hearthwright.server.replies import REMEDIES, Kind, Reply, parse
from hearthwright.server.rules import FILL_LIMIT, read_rule
from hearthwright.server.watching import UNWATCHED, Watcher

OVERWORLD, NETHER, END = "minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"

_NICKNAMES = {"nether": NETHER, "end": END}
_DIMENSION = re.compile(r"[a-z0-9_.-]+:[a-z0-9_./-]+")
# Paper keeps rules and time for each world.
_LOCAL = re.compile(
    r"(clone|data|fill|forceload|function|gamerule|kill|place|setblock|summon|tag|teleport|time|tp) "
)


def dimension_named(text: str) -> str:
    """The id for `nether`, `The End` or `minecraft:overworld`."""
    typed = text.strip().lower().replace(" ", "_")
    name = _NICKNAMES.get(typed, typed if ":" in typed else f"minecraft:{typed}")
    if not _DIMENSION.fullmatch(name):
        raise HearthwrightError(
            f"{text[:60]!r} is not a dimension.",
            remedy="Use overworld, nether, end or an id such as pack:moon.",
        )
    return name


class World:
    """For one thread at a time. `game` overrides detection."""

    def __init__(
        self,
        channel: Channel,
        *,
        dimension: str = OVERWORLD,
        audit: Audit | None = None,
        game: Game | None = None,
        backoff: float = BACKOFF,
        address: str = "",
    ) -> None:
        self.dimension = dimension_named(dimension)
        self.address = address
        """Host and port, by which a history tells servers apart."""
        self.exchange = Exchange(channel, audit, backoff)
        self.loader = Loader()
        self._game = game
        self._heights: dict[str, tuple[int, int]] = {}
        self._fill_limits: dict[str, int] = {}

    def within(self, dimension: str) -> World:
        """Another dimension, over the same connection."""
        other = copy(self)
        other.dimension = dimension_named(dimension)
        return other

    @property
    def audit(self) -> Audit | None:
        return self.exchange.audit

    @audit.setter
    def audit(self, audit: Audit | None) -> None:
        self.exchange.audit = audit

    @property
    def trips(self) -> int:
        return self.exchange.trips

    @property
    def latency(self) -> float:
        """The mean seconds of a round trip so far."""
        return self.exchange.seconds / max(self.trips, 1)

    @property
    def room(self) -> int:
        """The most bytes in a command given to `run`, `attempt` or `ask`."""
        return self.exchange.channel.longest - len(self._placed("fill ")) + len("fill ")

    @property
    def game(self) -> Game:
        if self._game is None:
            self._game = probing.game(self.within(OVERWORLD))
        return self._game

    @property
    def heights(self) -> tuple[int, int]:
        """The lowest and highest y. Measured once a chunk is loaded; until then, the unmodified game's."""
        if self.dimension not in self._heights:
            usual = (0, 255) if self.dimension in (NETHER, END) else (-64, 319)
            if not (measured := probing.heights(self, usual)):
                return usual
            self._heights[self.dimension] = measured
        return self._heights[self.dimension]

    @property
    def fill_limit(self) -> int:
        """The most cells in the box of a fill or clone."""
        if self.dimension not in self._fill_limits:
            self._fill_limits[self.dimension] = int(read_rule(self, FILL_LIMIT).value)
        return self._fill_limits[self.dimension]

    def run(self, command: str, *, repeatable: bool = True) -> Reply:
        """As `attempt`, but a reply that is an error raises ServerError."""
        reply = self.attempt(command, repeatable=repeatable)
        if reply.is_error:
            raise failure(self._placed(command), reply.text, REMEDIES[reply.kind])
        return reply

    def attempt(self, command: str, *, repeatable: bool = True) -> Reply:
        """Any reply that is known, errors included. A lost or unknown one raises ServerError.

        A dropped command looks like a silent chain, so silence is believed only the second time.
        If the command is not `repeatable`, a lost reply raises UncertainError.
        """
        sent = self._placed(command)
        for _ in range(1 + repeatable):
            text = self.exchange.send(
                sent, repeatable=repeatable, is_lost=lambda text: parse(sent, text).kind is Kind.LOST
            )
            if (reply := parse(sent, text)).kind is not Kind.SILENT:
                break
        if reply.kind in (Kind.LOST, Kind.UNKNOWN):
            raise failure(sent, reply.text, REMEDIES[reply.kind])
        return reply

    def ask(self, command: str, *, repeatable: bool = True) -> str:
        """The text of the reply, unjudged. An empty one may be a silent chain or a dropped command."""
        return self.exchange.send(self._placed(command), repeatable=repeatable, is_lost=lambda _: False)

    def loaded(self, box: Box, *, watcher: Watcher = UNWATCHED) -> AbstractContextManager[None]:
        """Keeps the box's chunks loaded, and then releases those that nobody had marked before."""
        return self.loader.holding(self, box, watcher)

    def _placed(self, command: str) -> str:
        # `in` does not fork, so it hides no error.
        if self.dimension == OVERWORLD:
            return command
        if command.startswith("execute "):
            return f"execute in {self.dimension} {command.removeprefix('execute ')}"
        return f"execute in {self.dimension} run {command}" if _LOCAL.match(command) else command
