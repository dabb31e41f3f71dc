"""The blocks of one game version: their properties, defaults and collision boxes."""

from __future__ import annotations

import gzip
import json
from collections.abc import KeysView
from functools import cache
from importlib.resources import files
from typing import TypeAlias, TypedDict

from hearthwright.blocks.state import BlockState

DEFAULT_GAME = "1.21.1"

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


@cache
def registry(game: str = DEFAULT_GAME) -> Registry:
    return Registry(game)
