"""A cursor over one command, which reads and complains as the game's parser does."""

import re
from collections.abc import Container

UNKNOWN_COMMAND = "Unknown or incomplete command, see below for error"
_INCORRECT = "Incorrect argument for command"
_TRAILING = "Expected whitespace to end one argument, but found trailing data"
_CONTEXT = 10

_TOKEN = re.compile("[^ ]*")
_UNQUOTED = re.compile(r"[0-9A-Za-z_.+-]*")
_NUMBER = re.compile(r"[0-9.-]*")
_BLANKS = re.compile(r"\s*")
_IDENTIFIER = re.compile(r"[0-9a-z_:/.-]*")
_WELL_FORMED = re.compile(r"(?:([0-9a-z_.-]*):)?([0-9a-z_/.-]*)")
INT_MAX = 2**31 - 1


class RefusedError(Exception):
    """A command failed as it ran. The text is the game's reply."""


class UnreadableError(Exception):
    """A command could not be parsed, so none of it ran."""

    def __init__(self, message: str, text: str, at: int) -> None:
        super().__init__(message)
        self.message = message
        self.context = f"{'...' if at > _CONTEXT else ''}{text[max(0, at - _CONTEXT) :]}<--[HERE]"


class Reader:
    __slots__ = ("at", "text")

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def error(self, message: str, at: int | None = None) -> UnreadableError:
        return UnreadableError(message, self.text, self.at if at is None else at)

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def take(self, expected: str) -> bool:
        found = self.text.startswith(expected, self.at)
        self.at += len(expected) * found
        return found

    def expect(self, expected: str) -> None:
        if not self.take(expected):
            raise self.error(f"Expected '{expected}'")

    def span(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        if found is None:
            return ""
        self.at = found.end()
        return found[0]

    def blanks(self) -> None:
        self.span(_BLANKS)

    def more(self) -> bool:
        """Step to the next argument, if there is one."""
        left = len(self.text) - self.at
        if not left:
            return False
        if self.text[self.at] != " ":
            raise self.error(_TRAILING)
        if left == 1:
            raise self.error(_INCORRECT)
        self.at += 1
        return True

    def next(self) -> "Reader":
        """Step to an argument that must be there."""
        if not self.more():
            raise self.error(UNKNOWN_COMMAND)
        return self

    def end(self) -> None:
        if self.more():
            raise self.error(_INCORRECT)

    def maybe(self, words: Container[str]) -> str:
        """One of these words if it stands here, or else the empty string."""
        start = self.at
        word = self.span(_TOKEN)
        if word in words:
            return word
        self.at = start
        return ""

    def literal(self, words: Container[str]) -> str:
        if word := self.maybe(words):
            return word
        raise self.error(_INCORRECT)

    def option(self, words: Container[str], default: str = "") -> str:
        """A last or further argument that is one of these words."""
        return self.literal(words) if self.more() else default

    def token(self) -> str:
        return self.span(_TOKEN)

    def rest(self) -> str:
        rest, self.at = self.text[self.at :], len(self.text)
        return rest

    def unquoted(self) -> str:
        return self.span(_UNQUOTED)

    def string(self) -> str:
        quote = self.peek()
        if quote not in ('"', "'"):
            return self.unquoted()
        self.at += 1
        letters: list[str] = []
        while letter := self.peek():
            self.at += 1
            if letter == quote:
                return "".join(letters)
            if letter == "\\" and (letter := self.peek()):
                if letter not in (quote, "\\"):
                    raise self.error(f"Invalid escape sequence '\\{letter}' in quoted string")
                self.at += 1
            letters.append(letter)
        raise self.error("Unclosed quoted string")

    def integer(self, least: int = -INT_MAX - 1, most: int = INT_MAX) -> int:
        start = self.at
        digits = self.span(_NUMBER)
        if not digits:
            raise self.error("Expected integer")
        try:
            number = int(digits)
        except ValueError:
            number = INT_MAX + 1
        if not -INT_MAX - 1 <= number <= INT_MAX:
            raise self.error(f"Invalid integer '{digits}'", start)
        if number < least:
            raise self.error(f"Integer must not be less than {least}, found {number}", start)
        if number > most:
            raise self.error(f"Integer must not be more than {most}, found {number}", start)
        return number

    def double(self, kind: str = "double") -> float:
        start = self.at
        digits = self.span(_NUMBER)
        if not digits:
            raise self.error(f"Expected {kind}")
        try:
            return float(digits)
        except ValueError:
            raise self.error(f"Invalid {kind} '{digits}'", start) from None

    def boolean(self) -> bool:
        start = self.at
        word = self.string()
        if not word:
            raise self.error("Expected boolean")
        if word not in ("true", "false"):
            raise self.error(f"Invalid boolean, expected 'true' or 'false' but found '{word}'", start)
        return word == "true"

    def identifier(self) -> str:
        """A name with its namespace, which is `minecraft` if left out."""
        start = self.at
        parts = _WELL_FORMED.fullmatch(self.span(_IDENTIFIER))
        if parts is None:
            raise self.error("Invalid ID", start)
        return f"{parts[1] or 'minecraft'}:{parts[2]}"
