"""The channel through a player's chat box, for a server without RCON."""

import json
import re
import time
from collections.abc import Callable
from itertools import count
from queue import Empty, SimpleQueue
from secrets import token_hex
from threading import Lock

from hearthwright.model.errors import CommandError, HearthwrightError
from hearthwright.server.channel import NoReplyError, NotSentError

LONGEST = 256

# The server adds 20 for each line, takes off 1 a tick, and above 200 kicks all but operators.
_COST = 20
_ALLOWED = 140
"""Leaves room for three lines that the network holds up and delivers together."""
_TICKS_A_SECOND = 10
"""Half of what a server should manage."""
_GAP = 1 / 200
"""Paper kicks even an operator at 500 packets a second."""
_FULL_RIGHTS = 4
"""`save-all`, which a backup needs, takes no less."""
_ILLEGAL = re.compile("[\x00-\x1f\x7f§]")
_FEEDBACK = re.compile(r"(?:commands?|arguments?|parsing|permissions)\.")


class PlayerChannel:
    """Whoever plays the player passes on what happens to it: `stands`, `hears` and `close`.

    Chat does not say which command a message answers, but commands run in order. So each is followed by
    a private mark, and its reply is the feedback that came before the mark.
    """

    longest = LONGEST

    def __init__(
        self,
        type_line: Callable[[str], None],
        *,
        timeout: float,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._type_line, self._timeout, self._clock, self._sleep = type_line, timeout, clock, sleep
        self._level, self._dimension = 0, ""
        self._spam, self._typed_at = 0.0, clock()
        self._typing = Lock()
        self._secret, self._numbers = f"hw{token_hex(8)}-", count()
        self._heard: SimpleQueue[str] = SimpleQueue()
        self._is_closed = False

    @property
    def is_operator(self) -> bool:
        return self._level >= _FULL_RIGHTS

    def stands(self, level: int, dimension: str) -> None:
        self._level, self._dimension = level, dimension.removeprefix("minecraft:")

    def hears(self, text: str, key: str) -> None:
        """A system message, with the key of its wording if it is the game's own."""
        if _FEEDBACK.match(key) or (not key and text.startswith(self._secret)):
            self._heard.put(text)

    def close(self) -> None:
        self._is_closed = True
        self._heard.put("")

    def say(self, text: str) -> None:
        """In the open chat, which needs no rights."""
        self._type(_ILLEGAL.sub(" ", text).lstrip("/ ")[:LONGEST])

    def send(self, command: str) -> str:
        if _ILLEGAL.search(command):
            raise CommandError(
                "A player cannot type a command that holds § or a line break.", remedy="Use RCON for this."
            )
        if self._dimension != "overworld":
            # Commands for the overworld do not name it, and would act on wherever the player is.
            raise HearthwrightError("The bot is not in the overworld.", remedy="Teleport it back there.")
        while not self._heard.empty():
            self._heard.get()
        mark = f"{self._secret}{next(self._numbers)}"
        self._type(f"/{command}")
        self._type(f"/tellraw @s {json.dumps(mark)}")
        return self._reply_before(mark)

    def _reply_before(self, mark: str) -> str:
        parts: list[str] = []
        while not self._is_closed:
            try:
                text = self._heard.get(timeout=self._timeout)
            except Empty:
                break
            if text == mark:
                return "".join(parts)
            # An older mark ends the late reply to a command that was given up.
            parts = [] if text.startswith(self._secret) else [*parts, text]
        raise NoReplyError(
            "The bot got no reply.", remedy="Check that the server runs and takes vanilla's commands."
        )

    def _type(self, line: str) -> None:
        while True:
            if self._is_closed:
                raise NotSentError("The bot has left the game.", remedy="Start hearthwright chat again.")
            if line.startswith("/") and not self.is_operator:
                raise HearthwrightError("The bot is not an operator.", remedy="Give it /op, or set up RCON.")
            with self._typing:
                since = self._clock() - self._typed_at
                # An operator's lines are counted too, and would be held against one who is no longer.
                spam = max(0.0, self._spam - since * _TICKS_A_SECOND) + _COST
                wait = _GAP - since if self.is_operator else (spam - _ALLOWED) / _TICKS_A_SECOND
                if wait <= 0:
                    self._spam, self._typed_at = spam, self._clock()
                    self._type_line(line)
                    return
            self._sleep(min(max(wait, _GAP), 1))
