"""Replies go out in order from a thread of their own, so that a slow one holds up no work."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

from hearthwright.chat.replies import plain
from hearthwright.model.errors import HearthwrightError

Speak = Callable[[str, str], None]
"""Takes a player's name and one short line."""

_MOST_UNSAID = 100
_LAST_WORDS_SECONDS = 5


class Voice:
    """`note` gets each line for the admin, also where there is no way to `speak` in the game."""

    def __init__(self, speak: Speak | None, note: Callable[[str], None]) -> None:
        self.note, self._speak = note, speak
        self._unsaid: SimpleQueue[tuple[str, str] | None] = SimpleQueue()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def is_idle(self) -> bool:
        return self._unsaid.empty()

    def tell(self, player: str, text: str) -> None:
        self.note(f"To {player}: {(line := plain(text))}")
        if self._unsaid.qsize() < _MOST_UNSAID:
            self._unsaid.put((player, line))

    def close(self) -> None:
        self._unsaid.put(None)
        self._thread.join(_LAST_WORDS_SECONDS)

    def _run(self) -> None:
        while reply := self._unsaid.get():
            try:
                if self._speak:
                    self._speak(*reply)
            except HearthwrightError as error:
                self.note(f"A reply to {reply[0]} was not delivered. {error.message}")
