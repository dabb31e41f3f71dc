"""Every command that was sent to a server, and its reply. The login is no command, so no password is here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from hearthwright.workshop.memory.database import home, now, transaction

KEPT_COMMANDS = 200_000
LONGEST_REPLY = 300

_BATCH = 500
_BATCH_SECONDS = 1.0


@dataclass(frozen=True)
class Entry:
    time: str
    server: str
    command: str
    reply: str


@contextmanager
def audit_trail(server: str) -> Iterator[Callable[[str, str], None]]:
    """Gives the function to call with each command and its reply. A kill loses at most the last batch."""
    folder, written = home(), monotonic()
    waiting: list[tuple[str, ...]] = []

    def flush() -> None:
        nonlocal written
        with transaction(folder) as database:
            database.executemany("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?)", waiting)
            database.execute("DELETE FROM audit WHERE id <= (SELECT max(id) FROM audit) - ?", [KEPT_COMMANDS])
        waiting.clear()
        written = monotonic()

    def note(command: str, reply: str) -> None:
        texts = server, command, reply[:LONGEST_REPLY]
        waiting.append((now(), *(text.encode(errors="backslashreplace").decode() for text in texts)))
        if len(waiting) >= _BATCH or monotonic() - written > _BATCH_SECONDS:
            flush()

    flush()  # a history that cannot be written is refused before the first command
    try:
        yield note
    finally:
        flush()


def latest_commands(count: int) -> tuple[Entry, ...]:
    """Oldest first."""
    query = "SELECT time, server, command, reply FROM audit ORDER BY id DESC LIMIT ?"
    with transaction(home()) as database:
        rows = database.execute(query, [min(count, KEPT_COMMANDS)]).fetchall()
    return tuple(Entry(*row) for row in reversed(rows))
