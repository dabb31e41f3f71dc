"""One connection to a server, shared by the work and by what is said to the players meanwhile."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Lock

from hearthwright.model.errors import HearthwrightError
from hearthwright.server.channel import Channel
from hearthwright.server.player import PlayerChannel
from hearthwright.server.world import World
from hearthwright.workshop.live.connecting import ServerSettings, rcon, world_over

__all__ = ["Link", "PlayerChannel", "rcon_link"]


class _OneAtATime:
    def __init__(self, channel: Channel) -> None:
        self._channel, self._lock, self.longest = channel, Lock(), channel.longest

    def send(self, command: str) -> str:
        with self._lock:
            return self._channel.send(command)

    def close(self) -> None:
        with self._lock:
            self._channel.close()


class Link:
    """For any thread. Vanilla would mix up the replies of two connections that talk at once."""

    def __init__(self, channel: Channel, settings: ServerSettings) -> None:
        self._player = channel if isinstance(channel, PlayerChannel) else None
        self._channel, self._settings = _OneAtATime(channel), settings

    @property
    def has_rights(self) -> bool:
        return not self._player or self._player.is_operator

    def world(self) -> AbstractContextManager[World]:
        """A new one for each piece of work, since the server may have been restarted."""
        if self._player and self.has_rights and not self._channel.send("list"):
            raise HearthwrightError(
                "The server does not tell players what their commands did.",
                remedy="Turn the game rule sendCommandFeedback on, or set up RCON.",
            )
        return world_over(self._channel, self._settings)

    def tell(self, player: str, text: str) -> None:
        """`player` must be a name, and `text` one short line."""
        component = json.dumps({"text": text, "color": "gold"}, ensure_ascii=False)
        World(self._channel).ask(f"tellraw {player} {component}")


@contextmanager
def rcon_link(settings: ServerSettings) -> Iterator[Link]:
    with rcon(settings) as channel:
        yield Link(channel, settings)
