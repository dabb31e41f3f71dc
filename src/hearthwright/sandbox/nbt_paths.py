"""Paths into NBT, such as `Items[{Slot:0b}].id`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from nbtlib import Compound

from hearthwright.sandbox.nbt_reading import read_compound
from hearthwright.sandbox.nbt_values import copied, fits, kind_of, listed, members, same
from hearthwright.sandbox.reader import Reader, RefusedError

_NAME = re.compile(r"""[^ "'\[\].{}]*""")

Change = Callable[[Any], Any]
"""From a tag to what takes its place; None removes it."""


@dataclass(frozen=True)
class _Step:
    end: int
    """How much of the path's text leads here."""
    key: str | None = None
    in_list: bool = False
    index: int | None = None
    pattern: Any = None

    def takes(self, tag: Any) -> bool:
        return self.pattern is None or fits(self.pattern, tag)

    def places(self, tags: list[Any]) -> list[int]:
        if self.index is None:
            return [place for place, tag in enumerate(tags) if self.takes(tag)]
        return [self.index % len(tags)] if -len(tags) <= self.index < len(tags) else []

    def children(self, tag: Any) -> list[Any]:
        if self.in_list:
            tags = members(tag)
            return [tags[place] for place in self.places(tags)]
        if self.key is None:
            return [tag] if self.takes(tag) else []
        found = isinstance(tag, Mapping) and self.key in tag and self.takes(tag[self.key])
        return [tag[self.key]] if found else []


@dataclass(frozen=True)
class NbtPath:
    text: str
    steps: tuple[_Step, ...]
    mixed_lists: bool

    def found(self, root: Any) -> list[Any]:
        tags = [root]
        for step in self.steps:
            tags = [child for tag in tags for child in step.children(tag)]
        return tags

    def get(self, root: Any) -> list[Any]:
        tags = [root]
        for step in self.steps:
            tags = [child for tag in tags for child in step.children(tag)]
            if not tags:
                raise RefusedError(f"Found no elements matching {self.text[: step.end]}")
        return tags

    def changed(self, root: Any, change: Change, missing: Any = None) -> tuple[Any, int]:
        """A changed copy and the number of changes. With `missing`, what is not there is made first."""
        count, deepest = 0, 0

        def apply(tag: Any, depth: int, made: bool) -> Any:
            nonlocal count, deepest
            deepest = max(deepest, depth)
            if depth == len(self.steps):
                new = change(tag)
                count += new is None or made or not same(new, tag)
                return new
            step = self.steps[depth]
            if step.in_list:
                tags = members(tag)
                places = step.places(tags)
                if not places and missing is not None and step.index is None and isinstance(tag, list):
                    places, made = [len(tags)], True
                    tags.append(self._blank(depth, missing))
                for place in places:
                    tags[place] = apply(tags[place], depth + 1, made)
                return self.refilled(tag, [each for each in tags if each is not None]) if places else tag
            if step.key is None:
                return apply(tag, depth + 1, made) if step.takes(tag) else tag
            if isinstance(tag, Mapping):
                if step.key not in tag and missing is not None:
                    tag, made = Compound({**tag, step.key: self._blank(depth, missing)}), True
                if step.children(tag):
                    tags_by_key = {**tag, step.key: apply(tag[step.key], depth + 1, made)}
                    return Compound({key: each for key, each in tags_by_key.items() if each is not None})
            return tag

        new = apply(root, 0, False)
        if missing is not None and deepest < len(self.steps) - 1:
            raise RefusedError(f"Found no elements matching {self.text[: self.steps[deepest].end]}")
        return (new, count) if new is not None else (root, 0)

    def set(self, root: Any, tag: Any) -> tuple[Any, int]:
        last = self.steps[-1]
        if last.key is None and not last.in_list:
            return root, 0  # the game cannot replace a root
        return self.changed(root, lambda _: copied(tag), tag)

    def _blank(self, depth: int, missing: Any) -> Any:
        if self.steps[depth].pattern is not None:
            return copied(self.steps[depth].pattern)
        if depth + 1 == len(self.steps):
            return copied(missing)
        return listed([]) if self.steps[depth + 1].in_list else Compound()

    def refilled(self, old: Any, tags: list[Any]) -> Any:
        """The list or array with these members; as it was if it cannot hold them."""
        if isinstance(old, np.ndarray):
            if not all(isinstance(tag, int) for tag in tags):
                return old
            return copied(np.array([int(tag) for tag in tags], np.int64).astype(old.dtype))
        return listed(tags) if self.mixed_lists or len({kind_of(tag) for tag in tags}) < 2 else old


def read_path(reader: Reader, modern: bool) -> NbtPath:
    start = reader.at
    steps: list[_Step] = []
    while reader.peek() not in ("", " "):
        steps.append(_read_step(reader, modern, start))
        if reader.peek() not in ("", " ", "[", "{"):
            reader.expect(".")
    if not steps:
        raise reader.error("Invalid NBT path element")
    return NbtPath(reader.text[start : reader.at], tuple(steps), modern)


def _read_step(reader: Reader, modern: bool, start: int) -> _Step:
    if reader.peek() == "{" and reader.at == start:
        pattern = read_compound(reader, modern)
        return _Step(reader.at - start, pattern=pattern)
    if reader.take("["):
        pattern = read_compound(reader, modern) if reader.peek() == "{" else None
        index = reader.integer() if pattern is None and reader.peek() != "]" else None
        reader.expect("]")
        return _Step(reader.at - start, in_list=True, index=index, pattern=pattern)
    key = reader.string() if reader.peek() in ('"', "'") else reader.span(_NAME)
    if not key:
        raise reader.error("Invalid NBT path element")
    pattern = read_compound(reader, modern) if reader.peek() == "{" else None
    return _Step(reader.at - start, key=key, pattern=pattern)
