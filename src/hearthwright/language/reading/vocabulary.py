"""The phrases that the reader knows: those of `data/*.toml`, and the names of blocks."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, TypeAlias

from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.state import BlockState
from hearthwright.design.materials import is_unfit
from hearthwright.language.reading.words import singular

Senses: TypeAlias = dict[str, str]
"""What a phrase can mean, as {sense: value}: "tower" is both a `building` and a `part`."""

# The order settles a typo that is as near to one word as to another.
_FILES = ("buildings", "fittings", "materials", "grammar", "elsewhere")
_READ_IN_PIECES = r".*_(stairs|slab|wall|door|fence|gate|wall_.*)|.*air|light|target|water|fire|wheat"
_NO_FURNITURE = r".*(portal|gateway|piston_head|_crop|_stem|_plant)|lava|farmland|kelp|sugar_cane|cactus"


@dataclass(frozen=True)
class Vocabulary:
    exact: dict[tuple[str, ...], Senses]
    singulars: dict[tuple[str, ...], Senses]
    words: dict[str, int]
    """Every word of every phrase, with its place in the files."""
    longest: int
    implied: dict[str, dict[str, Any]]

    def senses(self, words: Sequence[str]) -> Senses | None:
        return self.exact.get(tuple(words)) or self.singulars.get(tuple(map(singular, words)))

    def knows(self, word: str) -> bool:
        return word in self.words or singular(word) in self.words


def spelt_out(listed: str) -> Iterator[tuple[str, ...]]:
    """The phrases of "a, {b|c} d": a, b d and c d."""
    for pattern in filter(str.strip, listed.split(",")):
        for choice in product(*(piece.split("|") for piece in re.split(r"[{}]", pattern))):
            yield tuple("".join(choice).split())


def _blocks() -> Iterator[tuple[str, Senses]]:
    for name in registry().names:
        if re.fullmatch(_READ_IN_PIECES, name):
            continue
        if registry().shape(BlockState(name)) == FULL_CUBE:
            senses = {"unfit" if is_unfit(name) else "material": name}
        else:
            senses = {"unfit" if re.fullmatch(_NO_FURNITURE, name) else "furniture": name}
        bare = name.removesuffix("_block")
        for spelling in dict.fromkeys((name, bare, name.replace("gray", "grey"))):
            yield spelling, senses


@cache
def vocabulary() -> Vocabulary:
    exact: dict[tuple[str, ...], Senses] = {}
    implied: dict[str, dict[str, Any]] = {}
    for name in _FILES:
        tables = tomllib.loads(files(__package__).joinpath("data", f"{name}.toml").read_text("utf-8"))
        for listed, fields in tables.pop("implied", {}).items():
            implied[listed] = fields
            for phrase in spelt_out(listed):
                exact.setdefault(phrase, {})["implied"] = listed
        for sense, table in tables.items():
            for value, listed in table.items():
                for phrase in spelt_out(listed):
                    exact.setdefault(phrase, {})[sense] = value
    singulars = {tuple(map(singular, phrase)): senses for phrase, senses in exact.items()} | exact
    for name, senses in _blocks():
        phrase = tuple(name.split("_"))
        known = singulars.setdefault(tuple(map(singular, phrase)), senses)
        if "furniture" in known and "material" in senses:
            known.setdefault("material", senses["material"])
    words = dict.fromkeys(word for phrase in (*exact, *singulars) for word in phrase)
    places = {word: place for place, word in enumerate(words)}
    return Vocabulary(exact, singulars, places, max(map(len, singulars)), implied)
