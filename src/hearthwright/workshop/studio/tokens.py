"""Proof that a change was tried as a dry run first."""

from collections.abc import Mapping
from secrets import token_hex
from threading import Lock

from hearthwright.model.errors import HearthwrightError

_MOST = 256
_REMEDY = "Make a dry run with exactly these arguments, and give the token from its result."


class Tokens:
    def __init__(self) -> None:
        self._issued: dict[str, Mapping[str, object]] = {}
        self._lock = Lock()

    def issue(self, arguments: Mapping[str, object]) -> str:
        with self._lock:
            self._issued[token := token_hex(8)] = arguments
            if len(self._issued) > _MOST:
                del self._issued[next(iter(self._issued))]
        return token

    def redeem(self, token: str | None, arguments: Mapping[str, object]) -> None:
        """Once only. A token that is given with other arguments stays good for its own."""
        if not token:
            raise HearthwrightError("This changes the world, so it needs a token.", remedy=_REMEDY)
        with self._lock:
            if (tried := self._issued.get(token)) is None:
                raise HearthwrightError("That token is unknown, or was used already.", remedy=_REMEDY)
            if tried["change"] != arguments["change"]:
                raise HearthwrightError(f"That token is for a dry run of {tried['change']}.", remedy=_REMEDY)
            if differing := [name for name in arguments if tried[name] != arguments[name]]:
                raise HearthwrightError(
                    f"That token's dry run had another value for: {', '.join(differing)}.", remedy=_REMEDY
                )
            del self._issued[token]
