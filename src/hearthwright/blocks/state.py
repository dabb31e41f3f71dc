"""Block states as immutable values."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache

_TEXT = re.compile(r"\s*([\w.:/-]+)\s*(?:\[(.*)\])?\s*")
_PROPERTY = re.compile(r"\s*(\w+)\s*=\s*([\w.-]+)\s*")


@dataclass(frozen=True, slots=True, order=True)
class BlockState:
    """A block and the properties written for it. Vanilla names carry no `minecraft:` prefix."""

    name: str
    properties: tuple[tuple[str, str], ...] = ()
    _hash: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name.removeprefix("minecraft:"))
        object.__setattr__(self, "properties", tuple(sorted(self.properties)))
        object.__setattr__(self, "_hash", hash((self.name, self.properties)))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[BlockState], tuple[object, ...]]:
        return BlockState, (self.name, self.properties)  # another process hashes text differently

    @staticmethod
    def parse(text: str) -> BlockState:
        """Read `oak_stairs[facing=east]`. Raises ValueError for anything else."""
        return _parse(text)

    @property
    def id(self) -> str:
        """The name with its namespace."""
        return self.name if ":" in self.name else f"minecraft:{self.name}"

    def get(self, key: str, default: str = "") -> str:
        for name, value in self.properties:
            if name == key:
                return value
        return default

    def having(self, **properties: str | int | bool) -> BlockState:
        """A copy with these properties set."""
        changes = {key: str(value).lower() for key, value in properties.items()}
        return BlockState(self.name, tuple((dict(self.properties) | changes).items()))

    def __str__(self) -> str:
        written = ",".join(f"{key}={value}" for key, value in self.properties)
        return f"{self.id}[{written}]" if written else self.id


@lru_cache(maxsize=8192)
def _parse(text: str) -> BlockState:
    whole = _TEXT.fullmatch(text)
    parts = whole[2].split(",") if whole and whole[2] else []
    pairs = [(found[1], found[2]) for part in parts if (found := _PROPERTY.fullmatch(part))]
    if not whole or len(dict(pairs)) != len(parts):
        raise ValueError(f"{text!r} is not a block state; write it like oak_stairs[facing=east]")
    return BlockState(whole[1], tuple(pairs))


@lru_cache(maxsize=8192, typed=True)
def block(name: str, **properties: str | int | bool) -> BlockState:
    """Shorthand: `block("lantern", hanging=True)`."""
    return BlockState(name).having(**properties)


def blockstates_equivalent(a: BlockState | str, b: BlockState | str) -> bool:
    """Whether name and written properties agree, in any order. Defaults are not filled in."""
    first, second = (_parse(state) if isinstance(state, str) else state for state in (a, b))
    return first == second


AIR = BlockState("air")
AIR_NAMES = frozenset({"air", "cave_air", "void_air"})
