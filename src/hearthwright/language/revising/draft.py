"""A resolved design while it is being edited, as its JSON document."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from hearthwright.architecture.dice import within
from hearthwright.model.errors import RequestError

Table: TypeAlias = dict[str, Any]
Edit: TypeAlias = dict[str, Any]
"""New values by path. None leaves a field open, and drops an item from its list."""

LISTS = ("attachments", "site/features")


def _slot(document: Table, path: str) -> tuple[Any, Any]:
    first, *steps = path.split("/")
    names = [volume["name"] for volume in document["volumes"]]
    holder: Any = document
    *route, last = ["volumes", str(names.index(first)), *steps] if first in names else [first, *steps]
    for step in route:
        holder = holder[int(step)] if isinstance(holder, list) else holder.setdefault(step, {})
    return holder, int(last) if isinstance(holder, list) else last


def value_at(document: Table, path: str) -> Any:
    holder, key = _slot(document, path)
    return holder[key] if isinstance(holder, list) else holder.get(key)


def _write(document: Table, path: str, value: Any) -> None:
    holder, key = _slot(document, path)
    if value is not None:
        holder[key] = deepcopy(value)
    elif isinstance(holder, list) or key in holder:
        del holder[key]


def edited(document: Table, edit: Edit) -> Table:
    document = deepcopy(document)
    for path, value in edit.items():
        _write(document, path, value)
    return document


def items_of(document: Table) -> Iterator[tuple[str, str, Table]]:
    """Each attachment and feature, with its path and a name that outlasts the removal of other kinds."""
    for path in LISTS:
        kinds: list[str] = []
        for index, item in enumerate(value_at(document, path) or ()):
            if "kind" not in item:
                continue  # A house without a site never decides its optional features.
            kinds.append(item["kind"])
            number = kinds.count(item["kind"])
            yield f"{path}/{index}", f"{path}/{item['kind']}" + f"-{number}" * (number > 1), item


def lasting(document: Table, path: str) -> str:
    """`attachments/1/side` is `attachments/porch/side`."""
    return next(
        (name + path.removeprefix(at) for at, name, _ in items_of(document) if within(path, at)), path
    )


def levels_of(volume: Table) -> list[Table]:
    """With repeats written out, so that a level's place is its number."""
    return [
        {"kind": "storey"} | {key: deepcopy(value) for key, value in level.items() if key != "repeat"}
        for level in volume["levels"]
        for _ in range(level.get("repeat", 1))
    ]


def purposes_of(room: Any) -> list[str]:
    return [room] if isinstance(room, str) else list(room["purposes"])


def is_rounded(volume: Table) -> bool:
    return bool(volume.get("shape", "rectangle") != "rectangle")


def cannot(message: str, remedy: str = "Ask for another change.") -> RequestError:
    return RequestError(message, remedy=remedy)


@dataclass
class Draft:
    document: Table
    seed: int
    kept: frozenset[str] = frozenset()
    """The fields that the user stated earlier."""
    asked: set[str] = field(default_factory=set)
    """The fields that these words state, and so cannot give way."""
    meant: set[str] = field(default_factory=set)
    """The parts that these words are about."""
    alternatives: list[Edit] = field(default_factory=list)
    """Other ways to do what was asked, to try before anything old is disturbed."""

    @property
    def volumes(self) -> list[Table]:
        return list(self.document["volumes"])

    @property
    def main(self) -> Table:
        return self.volumes[0]

    def get(self, path: str) -> Any:
        return value_at(self.document, path)

    def ask(self, path: str, value: Any) -> None:
        self.asked.add(lasting(self.document, path))
        self.choose(path, value)

    def choose(self, path: str, value: Any) -> None:
        """A way to do what was asked, which may yet give way."""
        self.meant.add(lasting(self.document, path))
        _write(self.document, path, value)

    def give_way(self, path: str, value: Any) -> None:
        """For what the change plainly leaves no place for."""
        _write(self.document, path, value)

    def is_free(self, path: str) -> bool:
        return path not in self.kept and path not in self.asked

    def items(self, kinds: Iterable[str] | None = None) -> list[tuple[str, Table]]:
        """Last first, so that they can be dropped in turn."""
        found = [(at, item) for at, _, item in items_of(self.document)]
        return [(at, item) for at, item in reversed(found) if kinds is None or item["kind"] in kinds]
