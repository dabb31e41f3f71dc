"""Single blocks between Java and Bedrock. What takes a neighbour or a block entity is in `translation`."""

from __future__ import annotations

import gzip
import json
import re
from collections.abc import KeysView, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, TypeAlias

from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState

BEDROCK_GAME = "1.26.0"
JAVA_GAME = "26.1"
"""The Java version whose names these functions take and give."""

Value: TypeAlias = bool | int | str

_KEPT = "bedrock:"
_NOT_IN_JAVA_NAMES = re.compile(r"[^a-z0-9_./-]")
_NOT_IN_JAVA_PROPERTIES = re.compile(r"[^a-z0-9_]")


@dataclass(frozen=True)
class BedrockState:
    """A Bedrock block with all, some or none of its states. Vanilla names carry no `minecraft:` prefix."""

    name: str
    states: tuple[tuple[str, Value], ...] = ()

    @staticmethod
    def of(name: str, states: Mapping[str, Value] | None = None) -> BedrockState:
        """As people write them: capitals do not matter, and `"true"` or `"3"` may be text."""
        typed = {key.strip().lower(): _typed(value) for key, value in (states or {}).items()}
        return BedrockState(name.strip().lower().removeprefix("minecraft:"), tuple(sorted(typed.items())))

    @property
    def id(self) -> str:
        return self.name if ":" in self.name else f"minecraft:{self.name}"


def to_bedrock(state: BlockState) -> BedrockState | None:
    """None if Bedrock lacks the block. Properties that are left out or wrong take their defaults."""
    if state.name.startswith(_KEPT):
        states = {key.replace("__", ":"): value for key, value in state.properties}
        return BedrockState.of(state.name.removeprefix(_KEPT).replace("/", ":", 1), states)
    table = tables()["to_bedrock"].get(state.name)
    if table is None:
        return None
    if "attached" in table["keys"] and state.get("rotation", "0") not in ("0", "4", "8", "12"):
        state = state.having(attached=True)  # a sign on two straight chains has only four directions
    record = registry(JAVA_GAME).records[state.name]
    values = (
        state.get(key) if state.get(key) in record["properties"][key] else record["defaults"][key]
        for key in table["keys"]
    )
    name, states = table["rows"][",".join(values)]
    return BedrockState.of(name, _parsed(states))


@lru_cache(maxsize=8192)
def to_java(block: BedrockState) -> BlockState | None:
    """The nearest Java state, complete, for a block of Bedrock 1.17 or later. None if the name is unknown."""
    if block.name not in bedrock_names():
        return None
    given = dict(block.states)
    if block.name.endswith("_hanging_sign") and {"facing_direction", "ground_sign_direction"} <= given.keys():
        # The game reads one of the two directions, and leaves anything in the other.
        turns_freely = given.get("hanging") and given.get("attached_bit")
        del given["facing_direction" if turns_freely else "ground_sign_direction"]
    _, text = min(_rows(block.name), key=lambda row: _distance(given, row[0]))
    return registry(JAVA_GAME).complete(BlockState.parse(text))


def unknown_states(block: BedrockState) -> list[str]:
    """The states that no version of Bedrock has, which `to_java` has to guess at or pass over."""
    values = tables()["values"]
    return [f"{key}={value}" for key, value in block.states if value not in values.get(key, ())]


def kept(block: BedrockState) -> BlockState:
    """A visible stand-in for a block that Java lacks, such as `bedrock:allow`. `to_bedrock` undoes it."""
    properties = {
        _NOT_IN_JAVA_PROPERTIES.sub("_", key.replace(":", "__")): re.sub(r"[^\w.-]", "_", str(value).lower())
        for key, value in block.states
    }
    name = _NOT_IN_JAVA_NAMES.sub("_", block.name.replace(":", "/"))
    return BlockState(_KEPT + name, tuple(properties.items()))


def bedrock_names() -> KeysView[str]:
    """Every name that `to_java` knows, old ones included."""
    rows: dict[str, Any] = tables()["to_java"]
    return rows.keys()


@cache
def tables() -> dict[str, Any]:
    """What scripts/distil_bedrock.py wrote."""
    packed = files("hearthwright.blocks").joinpath("data", f"bedrock-{BEDROCK_GAME}.json.gz").read_bytes()
    data: dict[str, Any] = json.loads(gzip.decompress(packed))
    return data


@cache
def _rows(name: str) -> list[tuple[dict[str, Value], str]]:
    return [(_parsed(states), java) for states, java in tables()["to_java"][name].items()]


def _distance(given: Mapping[str, Value], row: Mapping[str, Value]) -> int:
    """A wrong word costs most, as it may be another material; then a wrong switch; then a near number."""
    total = 0
    for key, value in given.items():
        other = row.get(key)
        if other is None or isinstance(value, str) or isinstance(other, str):
            total += 1000 * (other != value)
        else:
            total += abs(value - other) * (50 if isinstance(other, bool) else 1)
    return total


def _parsed(states: str) -> dict[str, Value]:
    return {key: _typed(value) for key, value in (pair.split("=") for pair in states.split(",") if pair)}


def _typed(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return (
        int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else {"true": True, "false": False}.get(word, word)
    )
