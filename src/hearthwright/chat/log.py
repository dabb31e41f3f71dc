"""Hearing the players through the server's log."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hearthwright.model.errors import FileError

NAME = r"\.?[A-Za-z0-9_]{1,16}"
"""Bedrock players come through Floodgate with a dot."""

_TIME = r"\d\d:\d\d:\d\d"
_THREAD = r"\[(?:Server thread|Async Chat Thread - #\d+)/INFO\]"
# No part before the name matches free text, so whatever a player can write comes too late to be a sender.
_CHAT = re.compile(
    rf"(?:\[{_TIME}\] {_THREAD}|\[{_TIME} INFO\]): (?:\[Not Secure\] )?<({NAME})> (.*?)(?:\x1b\[0?m)?\r?"
)
_LONGEST_LINE = 4096
_LANDMARK = 256


def chat_in(line: str) -> tuple[str, str] | None:
    """Who spoke, and what they said."""
    found = _CHAT.fullmatch(line)
    return (found[1], found[2]) if found else None


class Log:
    """Starts at the end. The file is open only while it is read, or Windows could not rotate it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            with path.open("rb") as file:
                self._offset = file.seek(0, os.SEEK_END)
                file.seek(max(0, self._offset - _LANDMARK))
                self._landmark = file.read(self._offset - file.tell())
        except OSError as error:
            raise FileError(
                f"Cannot read {path}: {(error.strerror or 'it failed').lower()}.",
                remedy="Give the logs/latest.log of a server that has been started.",
            ) from None
        # The rest of a line is never read as a line: a player could have chosen how it starts.
        self._is_mid_line = self._landmark[-1:] not in (b"", b"\n")

    def heard(self) -> list[tuple[str, str]]:
        """The chat since the last call."""
        try:
            lines = [chat_in(line.decode(errors="replace")) for line in self._new_lines()]
        except (FileNotFoundError, PermissionError):
            return []  # it is being rotated
        return [each for each in lines if each]

    def _new_lines(self) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            # If what was last read is no longer there, the log was rotated or truncated.
            file.seek(self._offset - len(self._landmark))
            if file.read(len(self._landmark)) != self._landmark:
                self._offset, self._landmark, self._is_mid_line = file.seek(0), b"", False
            while (line := file.readline(_LONGEST_LINE)).endswith(b"\n") or len(line) == _LONGEST_LINE:
                was_mid_line, self._is_mid_line = self._is_mid_line, not line.endswith(b"\n")
                self._offset += len(line)
                self._landmark = (self._landmark + line)[-_LANDMARK:]
                if not (was_mid_line or self._is_mid_line):
                    yield line[:-1]
