"""What differs between two resolved designs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from hearthwright.architecture.dice import within
from hearthwright.language.revising.draft import Table, items_of, levels_of, purposes_of


@dataclass(frozen=True)
class Change:
    path: str
    before: str | None
    after: str | None
    """None where there is no such thing."""
    asked: bool
    """False if it had to give way."""

    def __str__(self) -> str:
        if self.before is None:
            return f"{self.path}: added ({self.after})"
        return f"{self.path}: " + ("removed" if self.after is None else f"{self.before} -> {self.after}")

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _room(room: Any) -> str:
    blocks = room.get("furnishings") if isinstance(room, dict) else None
    return "+".join(purposes_of(room)) + (f" with {' and '.join(blocks)}" if blocks else "")


def _level(level: Table) -> str:
    return f"{level['kind']} [{', '.join(map(_room, level.get('rooms', ())))}]"


def _said(path: str, value: Any) -> str | None:
    if value is None:
        return None
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        say = {"levels": _level, "rooms": _room}.get(path.rpartition("/")[2], str)
        return ", ".join(map(say, value)) or None
    if isinstance(value, dict):
        side = value.get("join", value).get("side")
        size = f"{value['width']}x{value['depth']}" if {"width", "depth"} <= value.keys() else None
        return ", ".join(filter(None, (size, side))) or ", ".join(map(str, value.values()))
    return f"{value:g}" if isinstance(value, float) else str(value)


def _differences(path: str, old: Any, new: Any) -> Iterator[tuple[str, Any, Any]]:
    if path.endswith("/levels") and old and new and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(f"{path}/{key}".lstrip("/"), old.get(key), new.get(key))
    elif (old or None) != (new or None) and not (path.endswith("/overhang_sides") and None in (old, new)):
        yield path, old, new


def _parts(document: Table) -> Table:
    """By lasting names."""
    parts = {
        volume["name"]: {"shape": "rectangle"} | volume | {"levels": levels_of(volume)}
        for volume in document["volumes"]
    }
    parts |= {name: dict(document.get(name, {})) for name in ("materials", "entrance", "site", "limits")}
    parts["site"].pop("features", None)
    return parts | {name: item for _, name, item in items_of(document)}


def changes_between(old: Table, new: Table, meant: Iterable[str]) -> tuple[Change, ...]:
    """Those that were asked for come first."""
    meant = list(meant)
    changes = [
        Change(path, _said(path, a), _said(path, b), any(within(path, part) for part in meant))
        for path, a, b in _differences("", _parts(old), _parts(new))
    ]
    return tuple(sorted(changes, key=lambda change: not change.asked))
