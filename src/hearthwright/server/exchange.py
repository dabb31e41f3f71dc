"""One command and its reply, sent again only where that is safe."""

import logging
import time
from collections.abc import Callable

from hearthwright.model.errors import CommandError, ServerError, UnreachableError
from hearthwright.server.channel import Channel, NoReplyError, NotSentError
from hearthwright.server.replies import plain

Audit = Callable[[str, str], None]
"""Takes each command as sent, and its reply."""

RETRIES = 3
BACKOFF = 0.5
NO_REPLY = "(no reply)"
_SHOWN = 160

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class UncertainError(ServerError):
    """A command that must not run twice got no reply. Look at the world to learn whether it ran."""


def failure(command: str, reply: str, remedy: str) -> ServerError:
    said = f'replied "{_shortened(reply)}"' if reply else "gave an empty reply"
    return ServerError(
        f"To `{_shortened(command)}` the server {said}.", command=command, reply=reply, remedy=remedy
    )


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


class Exchange:
    """What the dimensions of one server share."""

    def __init__(self, channel: Channel, audit: Audit | None, backoff: float) -> None:
        self.channel, self.audit, self.backoff = channel, audit, backoff
        self.trips = 0
        self.seconds = 0.0

    def send(self, command: str, *, repeatable: bool, is_lost: Callable[[str], bool]) -> str:
        """After the last retry, a reply that `is_lost` is returned as it is."""
        if (size := len(command.encode())) > self.channel.longest:
            raise CommandError(
                f"`{_shortened(command)}` has {size:,} bytes, and the server takes {self.channel.longest:,}."
            )
        retries = 0
        while True:
            try:
                reply = self._once(command)
                if not is_lost(reply) or retries == RETRIES:
                    return reply
                trouble, was_sent = "Its reply was lost.", True
            except (NotSentError, NoReplyError) as error:
                trouble, was_sent = error.message, isinstance(error, NoReplyError)
                if retries == RETRIES:
                    raise UnreachableError(
                        f"`{_shortened(command)}` was tried {RETRIES + 1} times. {trouble}",
                        remedy=error.remedy,
                    ) from None
            _log.warning("`%s`: %s", _shortened(command), trouble)
            if was_sent and not repeatable:
                raise UncertainError(
                    f"`{_shortened(command)}` may or may not have run, and is not safe to repeat. {trouble}",
                    command=command,
                    remedy="Run `hearthwright doctor`, and then this again.",
                )
            time.sleep(self.backoff * 2**retries)
            retries += 1

    def _once(self, command: str) -> str:
        reply, start = NO_REPLY, time.perf_counter()
        try:
            reply = plain(self.channel.send(command))
        finally:
            self.trips += 1
            self.seconds += time.perf_counter() - start
            if self.audit:
                self.audit(command, reply)
        return reply
