"""Every error that Hearthwright raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class HearthwrightError(Exception):
    """The root class. `message` names the cause and `remedy` says what to do about it."""

    def __init__(self, message: str, *, remedy: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}".strip()


class DesignError(HearthwrightError):
    """A design is malformed or contradicts itself. `fields` are the paths at fault, such as `hall/width`."""

    def __init__(self, message: str, *, fields: Iterable[str] = (), remedy: str = "") -> None:
        super().__init__(message, remedy=remedy)
        self.fields = tuple(fields)

    def __str__(self) -> str:
        return f"{', '.join(self.fields)}: {super().__str__()}" if self.fields else super().__str__()


class RequestError(HearthwrightError):
    """A request in words cannot be read, or asks for what cannot be built."""


class FileError(HearthwrightError):
    """A file cannot be read or written."""


class StepError(HearthwrightError):
    """A blueprint or a plan is malformed, or past a limit. The message names the step or the line."""


class TranslationError(HearthwrightError):
    """A Build cannot be given to the game that was asked for."""


class CommandError(HearthwrightError):
    """A Build holds something that cannot be said in commands."""


class UnreachableError(HearthwrightError):
    """Another program, such as a server or a scheduler, does not answer."""


class ServerError(HearthwrightError):
    """A server answers, but did not do as it was told. `reply` is what it said to `command`."""

    def __init__(self, message: str, *, command: str = "", reply: str = "", remedy: str = "") -> None:
        super().__init__(message, remedy=remedy)
        self.command, self.reply = command, reply


class RuleError(HearthwrightError):
    """A user's rule went wrong at that line of that file. Its own error is the `__cause__`."""

    def __init__(self, message: str, *, file: str | None, line: int | None) -> None:
        super().__init__(message)
        self.file, self.line = file, line


def suggest(word: object, known: Iterable[str]) -> str:
    """A remedy for a word that is not one of `known`."""
    options = sorted(known)
    nearest = get_close_matches(str(word).lower(), options, n=1, cutoff=0.6 if len(options) < 40 else 0.4)
    if nearest:
        return f"Did you mean {nearest[0]!r}?"
    return f"Use one of: {', '.join(options[:40])}{', ...' if len(options) > 40 else '.'}"
