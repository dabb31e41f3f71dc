"""Data too long for one command, put together in command storage.

A block or an entity reloads its data after every change and drops what is incomplete, so the pieces
cannot go to it directly.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearthwright.commands.snbt import Snbt
from hearthwright.model.errors import CommandError

STORAGE = "hearthwright:scratch"
ROOT = "data"


def fits(command: str, longest: int | None) -> bool:
    return longest is None or len(command.encode()) <= longest


@dataclass(frozen=True)
class Splitter:
    snbt: Snbt
    longest: int | None

    def merging(self, data: Mapping[str, Any], modify: str) -> list[str]:
        """`modify` starts the command for the receiver, as in `data modify block 1 2 3`."""
        return [
            *self._put(ROOT, "set", ROOT, data, ""),
            f"{modify} {{}} merge from storage {STORAGE} {ROOT}",
            f"data remove storage {STORAGE} {ROOT}",
        ]

    def _put(self, parent: str, verb: str, path: str, tag: Any, key: str) -> Iterator[str]:
        """Sets or appends at `parent`, after which the tag is at `path`."""
        start = f"data modify storage {STORAGE} {parent} {verb} value "
        if fits(whole := start + self.snbt.of(tag, key), self.longest):
            yield whole
        elif isinstance(tag, Mapping):
            yield start + "{}"
            for name, value in tag.items():
                inner = f"{path}.{path_step(name)}"
                yield from self._put(inner, "set", inner, value, name)
        elif isinstance(tag, list | tuple | np.ndarray):
            yield start + self.snbt.of(tag[:0] if isinstance(tag, np.ndarray) else [])
            for index, member in enumerate(self.snbt.members(tag)):
                yield from self._put(path, "append", f"{path}[{index}]", member, key)
        else:
            raise CommandError(
                f"The value at {path.removeprefix(ROOT + '.')[:80]} needs a command of "
                f"{len(whole.encode()):,} bytes, and the limit is {self.longest:,}.",
                remedy="Shorten that text, or place the build from a datapack or a structure file.",
            )


def path_step(name: str) -> str:
    """A path knows double quotes only, and no escapes but their own."""
    if not name.isprintable():
        raise CommandError(f"The key {name[:40]!r} cannot be named in a path.", remedy="Rename it.")
    if name.isascii() and name.isidentifier():
        return str(name)
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
