"""A way to give a server one command and hear its reply."""

from typing import Protocol

from hearthwright.model.errors import UnreachableError


class NotSentError(UnreachableError):
    """The command never left, so it may be sent again whatever it does."""


class NoReplyError(UnreachableError):
    """The command left and nothing came back. The server may still run it."""


class Channel(Protocol):
    longest: int
    """The most bytes in a command."""

    def send(self, command: str) -> str:
        """The whole reply. Raises NotSentError or NoReplyError, and connects anew at the next call."""

    def close(self) -> None: ...
