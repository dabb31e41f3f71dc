"""The mean colour of each full block's side."""

from functools import cache
from importlib.resources import files
from typing import TypeAlias

Tone: TypeAlias = tuple[int, ...]


@cache
def tones() -> dict[str, Tone]:
    """Red, green and blue by block name."""
    lines = files("hearthwright.blocks").joinpath("data/tones.txt").read_text("utf-8").splitlines()
    return {name: tuple(bytes.fromhex(tone)) for name, tone in map(str.split, lines)}


def lightness(tone: Tone) -> float:
    """From 0 to 255."""
    return 0.3 * tone[0] + 0.59 * tone[1] + 0.11 * tone[2]


def chroma(tone: Tone) -> int:
    """How far from grey, from 0 to 255."""
    return max(tone) - min(tone)
