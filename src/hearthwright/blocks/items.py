"""The items of one game version: their names, stack sizes and crafting recipes."""

import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from hearthwright.blocks.games import Game


@dataclass(frozen=True)
class Recipe:
    makes: int
    ingredients: Mapping[str, int]
    any_wood: bool = False
    """The ingredients name oak, and another wood will do."""


@dataclass(frozen=True)
class Item:
    title: str
    """As the game shows it in English."""
    stack_size: int
    recipe: Recipe | None = None


@cache
def items(game: Game) -> Mapping[str, Item]:
    """By name, without `minecraft:`."""
    packed = files("hearthwright.blocks").joinpath("data", f"items-{game.name}.json.gz").read_bytes()
    data = json.loads(gzip.decompress(packed))
    recipes = {name: Recipe(*recipe) for name, recipe in data["recipes"].items()}
    return {name: Item(title, stack, recipes.get(name)) for name, (title, stack) in data["items"].items()}
