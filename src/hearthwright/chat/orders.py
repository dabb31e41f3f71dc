"""What a player typed, as an order. Nothing here is ever a path, a command or a selector."""

import re
from dataclasses import dataclass
from math import floor
from typing import Any

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import RequestError, suggest

LONGEST = 256
"""The game lets nobody type more."""

SUFFIXES = {
    "litematic": ".litematic",
    "schem": ".schem",
    "schematic": ".schem",
    "nbt": ".nbt",
    "mcstructure": ".mcstructure",
    "mcpack": ".mcpack",
    "function": ".mcfunction",
    "mcfunction": ".mcfunction",
    "datapack": ".zip",
    "glb": ".glb",
}

_VERBS = ("cancel", "undo", "status", "resume", "list", "help")
_FLAGS = ("--at", "--dry-run", "--export", "--seed")
_CALL = re.compile(r"!(build|builder)(?: (.*))?", re.IGNORECASE)
# A phone turns two hyphens into a dash.
_FLAG = re.compile(r"(?:^| )(?:--|\u2014)([a-z][a-z-]*)=?", re.IGNORECASE)
_NUMBER = r"([+-]?[0-9]{1,8}(?:\.[0-9]+)?)"
_POINT = re.compile(rf"{_NUMBER}[ ,]+{_NUMBER}[ ,]+{_NUMBER}(?: |$)(?![ ,]*[0-9.+-]+$)")
_SEED = re.compile(r"([+-]?[0-9]{1,18})(?: |$)")


@dataclass(frozen=True, kw_only=True)
class Order:
    verb: str
    """`build`, or one of cancel, undo, status, resume, list and help."""
    words: str = ""
    at: Cell | None = None
    seed: int = 0
    dry_run: bool = False
    suffix: str | None = None
    """Of the file to export."""
    number: int | None = None
    """Of the build to undo or resume."""


def is_for_us(text: str) -> bool:
    return bool(_CALL.fullmatch(" ".join(text.split())))


def read_order(text: str) -> Order:
    """Of a text that `is_for_us`. Raises RequestError."""
    call = _CALL.fullmatch(" ".join(text.split()))
    if not call or len(text) > LONGEST:
        raise RequestError(f"A request starts with !build and has at most {LONGEST} characters.")
    if call[1].lower() == "builder":
        raise RequestError("There is only one builder, so nothing to choose.", remedy="See !build help.")
    rest = call[2] or "help"
    verb, _, after = rest.lower().partition(" ")
    if verb == "rate":
        raise RequestError("Ratings are not kept.", remedy="For another take on it, add --seed 1.")
    if verb in ("--help", "-h", "?"):
        return Order(verb="help")
    return _plain_order(verb, after) if verb in _VERBS else _build_order(rest)


def _plain_order(verb: str, after: str) -> Order:
    if verb in ("undo", "resume") and re.fullmatch(r"#?[0-9]{1,9}", after):
        return Order(verb=verb, number=int(after.lstrip("#")))
    if after and verb != "help":
        raise RequestError(f"I do not understand what follows {verb}.", remedy=f"Type just !build {verb}.")
    return Order(verb=verb)


def _build_order(text: str) -> Order:
    first, *parts = _FLAG.split(text)
    words, options = [first], dict[str, Any]()
    for flag, after in zip(parts[::2], parts[1::2], strict=True):
        name, value, rest = _option(f"--{flag.lower()}", after.strip())
        if options.setdefault(name, value) != value:
            raise RequestError(f"--{flag} is given twice.", remedy="Give it once.")
        words.append(rest)
    if not (description := " ".join(" ".join(words).split())):
        raise RequestError("What should I build?", remedy="Try !build stone cottage with a porch.")
    return Order(verb="build", words=description, **options)


def _option(flag: str, after: str) -> tuple[str, object, str]:
    """The field of an Order, its value, and the words that go on after it."""
    match flag:
        case "--dry-run":
            return "dry_run", True, after
        case "--at":
            if not (point := _POINT.match(after)):
                raise RequestError(
                    "--at takes three numbers, such as --at 120,64,-340.",
                    remedy="Leave it out to build in front of you.",
                )
            return "at", tuple(floor(float(each)) for each in point.groups()), after[point.end() :]
        case "--seed":
            if not (seed := _SEED.match(after)):
                raise RequestError("--seed takes a whole number, such as --seed 7.")
            return "seed", int(seed[1]), after[seed.end() :]
        case "--export":
            name, _, rest = after.partition(" ")
            if not (suffix := SUFFIXES.get(name.lower().removeprefix("."))):
                raise RequestError("--export takes a format.", remedy=suggest(name, SUFFIXES))
            return "suffix", suffix, rest
        case "--to":
            raise RequestError("There is no --to.", remedy="Say the size in words, such as 12 by 9.")
    raise RequestError(f"There is no {flag[:20]}.", remedy=suggest(flag, _FLAGS))
