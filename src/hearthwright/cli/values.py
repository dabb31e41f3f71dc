"""The values of flags, as people type them."""

import os
import re
from argparse import ArgumentTypeError
from pathlib import Path

from hearthwright.blocks.games import game_named
from hearthwright.workshop.files.conversion import BEDROCK
from hearthwright.workshop.live.coordinates import cell_in

_PLOT = re.compile(r"([0-9]{1,6}) *[xX\u00d7] *([0-9]{1,6})")


def path(text: str) -> Path:
    """Windows shells leave `~` to the program, and every shell does within quotes."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (it raises nothing for ~nobody)


def seeds(text: str) -> range:
    found = re.fullmatch(r"(-?[0-9]+) *: *(-?[0-9]+)", text.strip())
    if not found or int(found[1]) >= int(found[2]):
        raise ArgumentTypeError(f"{text!r} is not a rising range such as 0:50, which is seeds 0 to 49")
    return range(int(found[1]), int(found[2]))


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def size(text: str) -> tuple[int, int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,6})[xX\u00d7]([0-9]{1,6})[xX\u00d7]([0-9]{1,6})", text.strip())):
        raise ArgumentTypeError(f"{text!r} is not a width, height and depth such as 64x40x64")
    return int(found[1]), int(found[2]), int(found[3])


def names(text: str) -> list[str]:
    if not (names := [name.strip() for name in text.split(",") if name.strip()]):
        raise ArgumentTypeError("expected a name such as copper")
    return names


def plot(text: str) -> tuple[int, int]:
    if not (found := _PLOT.fullmatch(text.strip())):
        raise ArgumentTypeError(f"{text!r} is not a width and a depth such as 15x17")
    return int(found[1]), int(found[2])


def game(text: str) -> str:
    if text.strip().lower() == BEDROCK:
        return BEDROCK
    try:
        return game_named(text).name
    except ValueError as error:
        raise ArgumentTypeError(f"{str(error).rstrip('.')}, or {BEDROCK}") from error


def replacement(text: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"\s*([\w.:/-]+)\s*=\s*([\w.:/-]+)\s*", text.lower())):
        raise ArgumentTypeError(f"{text!r} is not two block names such as tuff_bricks=stone_bricks")
    return found[1], found[2]


def degrees(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", text.strip()) or int(text) % 90:
        raise ArgumentTypeError(f"{text!r} is not 0, 90, 180 or 270 degrees")
    return int(text) % 360


def point(text: str) -> tuple[int, int, int]:
    if not (cell := cell_in(text)):
        raise ArgumentTypeError(f"{text!r} is not three coordinates such as 120 64 -340")
    return cell


def parameter(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip() and value.strip()):
        raise ArgumentTypeError(f"{text!r} is not a name and a value such as width=11")
    return name.strip(), value.strip()


def column(text: str) -> tuple[int, int]:
    """x and z. A y between them, as the debug screen shows it, is passed over."""
    words = text.replace(",", " ").split()
    try:
        return point(" 0 ".join(words) if len(words) == 2 else text)[::2]
    except ArgumentTypeError:
        raise ArgumentTypeError(f"{text!r} is not an x and a z such as 120 -340") from None


def area(text: str) -> tuple[int, int]:
    return plot(f"{text}x{text}" if text.strip().isdecimal() else text)
