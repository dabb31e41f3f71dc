"""The blocks of one game version: their properties, defaults and collision boxes."""

from __future__ import annotations

import gzip
import json
from collections.abc import KeysView
from copy import copy
from functools import cache
from importlib.resources import files
from typing import TypeAlias, TypedDict

from hearthwright.blocks.games import DEFAULT_GAME as DEFAULT_GAME
from hearthwright.blocks.games import NEWEST_GAME, Game, game_named
from hearthwright.blocks.state import BlockState

Shape: TypeAlias = tuple[tuple[float, ...], ...]
"""Boxes of (x0, y0, z0, x1, y1, z1) in sixteenths of a block."""

FULL_CUBE: Shape = ((0, 0, 0, 16, 16, 16),)


class BlockRecord(TypedDict):
    properties: dict[str, list[str]]
    defaults: dict[str, str]
    shapes: list[int]
    emission: int  # of the default state only
    opacity: int


class Registry:
    """Answers for any state: an unknown block is a plain cube and a bad value is the default."""

    def __init__(self, game: str) -> None:
        packed = files("hearthwright.blocks").joinpath("data", f"java-{game}.json.gz").read_bytes()
        data = json.loads(gzip.decompress(packed))
        self.game = game
        self.data_version: int = data["data_version"]
        self.records: dict[str, BlockRecord] = data["blocks"]
        self._shapes: list[list[list[float]]] = data["shapes"]
        self.item_names = frozenset[str](data["items"])
        self.entity_names = frozenset[str](data["entities"])

    @property
    def names(self) -> KeysView[str]:
        return self.records.keys()

    def __contains__(self, name: str) -> bool:
        return name in self.records

    def problems(self, state: BlockState) -> list[str]:
        """Why the game would reject this state; empty if it would not."""
        if state.name not in self.records:
            return [f"{state.id} is not a block of Java {self.game}"]
        domains = self.records[state.name]["properties"]
        return [
            f"{state.name} cannot have {key}={value}"
            for key, value in state.properties
            if value not in domains.get(key, ())
        ]

    def complete(self, state: BlockState) -> BlockState:
        """The state with defaults for the properties that it leaves out."""
        if state.name not in self.records:
            return state
        merged = self.records[state.name]["defaults"] | dict(state.properties)
        return BlockState(state.name, tuple(merged.items()))

    def shape(self, state: BlockState) -> Shape:
        """What a player collides with."""
        if state.name not in self.records:
            return FULL_CUBE
        record = self.records[state.name]
        index = 0
        for key, values in record["properties"].items():
            value = state.get(key)
            index = index * len(values) + values.index(value if value in values else record["defaults"][key])
        shapes = record["shapes"]
        return tuple(map(tuple, self._shapes[shapes[index if len(shapes) > 1 else 0]]))


_loaded = cache(Registry)


@cache
def registry(game: Game | str = DEFAULT_GAME) -> Registry:
    """The blocks of one game. Raises ValueError for a game that is not supported."""
    return _loaded((game if isinstance(game, Game) else game_named(game)).name)


@cache
def all_blocks() -> Registry:
    """The blocks of every game at once, which the rules of shape, light and support go by.

    A block that was renamed is there under its newest name and under the default game's.
    """
    union, default = copy(registry(NEWEST_GAME)), registry()
    shift = len(union._shapes)
    union._shapes = union._shapes + default._shapes
    union.records = union.records | {
        name: {**record, "shapes": [shift + number for number in record["shapes"]]}
        for name, record in default.records.items()
        if name not in union or union.records[name]["properties"] == record["properties"]
    }
    return union
