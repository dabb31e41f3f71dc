"""Builds an edited design, opening again as few of its recorded choices as will let it stand."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hearthwright.architecture.dice import within
from hearthwright.language.revising.draft import (
    Draft,
    Edit,
    Table,
    edited,
    is_rounded,
    items_of,
    lasting,
    purposes_of,
)
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError, RequestError

MOST_TRIALS = 24
_ESSENTIAL = ("sleeping", "kitchen", "living")

# What is opened together, and how much its change would be missed.
_OF_ITEM = {("width", "depth", "align"): 1, ("width", "depth", "align", "level"): 3}
_OF_ITEM |= {("width", "depth", "align", "level", "side"): 4}
_OF_VOLUME: dict[tuple[str, ...], int] = {
    **{(f"roof/{name}",): 2 for name in ("dormers", "cross_gables", "ridge", "profile", "overhang")},
    ("roof/dormers", "roof/cross_gables"): 3,
    ("roof/cupola",): 3,
    ("join/offset", "join/sink"): 3,
    ("join/offset", "join/sink", "join/align"): 4,
    ("roof/pitch",): 5,
    ("stair",): 5,
    ("chimney",): 5,
    ("elevation",): 6,
    ("join/offset", "join/sink", "join/align", "join/side"): 8,
}
_OF_DESIGN: dict[tuple[str, ...], int] = {
    ("entrance/align",): 1,
    ("entrance/style",): 2,
    ("entrance/align", "entrance/volume", "entrance/level"): 5,
    **{(f"site/{name}",): 3 for name in ("margin", "trees", "paving", "boundary", "planting")},
    ("entrance/align", "entrance/volume", "entrance/level", "entrance/side"): 11,
}
_ROOMS_SHARE, _WALLS_MOVE, _ROOM_GOES, _ITEM_GOES = 6, 7, 9, 10


def _fewer_rooms(path: str, level: Table, firm: frozenset[str]) -> Iterator[tuple[int, Edit]]:
    rooms = level.get("rooms") or []
    if len(rooms) < 2:
        return
    *others, first, second = rooms
    purposes = list(dict.fromkeys(purposes_of(first) + purposes_of(second)))
    blocks = [
        name for room in (first, second) if isinstance(room, dict) for name in room.get("furnishings", ())
    ]
    counted = [f"rooms/{purpose}" in firm for room in (first, second) for purpose in purposes_of(room)]
    if not any(counted):
        yield _ROOMS_SHARE, {path: [*others, {"purposes": purposes, "furnishings": blocks}]}
    for index, room in reversed(list(enumerate(rooms))):
        if isinstance(room, str) and room not in _ESSENTIAL and f"rooms/{room}" not in firm:
            yield _ROOM_GOES, {path: rooms[:index] + rooms[index + 1 :]}


def _ways(document: Table, firm: frozenset[str]) -> Iterator[tuple[int, Edit]]:
    for fields, cost in _OF_DESIGN.items():
        yield cost, dict.fromkeys(fields)
    for path, _, item in items_of(document):
        for fields, cost in _OF_ITEM.items():
            yield cost, {f"{path}/{name}": None for name in fields}
        for volume in document["volumes"] if "volume" in item else ():
            moved = {f"{path}/{name}": None for name in ("width", "depth", "align", "level")}
            yield 6, moved | {f"{path}/volume": volume["name"]}
        yield _ITEM_GOES, {path: None}
    for volume in document["volumes"]:
        name = volume["name"]
        for fields, cost in _OF_VOLUME.items():
            if "join" in volume or not fields[0].startswith("join"):
                yield cost, {f"{name}/{each}": None for each in fields}
        sizes = {f"{name}/{key}": min(48, volume[key] + 2) for key in ("width", "depth") if key in volume}
        for path, size in () if is_rounded(volume) else sizes.items():
            yield _WALLS_MOVE, {path: size}
        yield _WALLS_MOVE + 1, sizes
        for index, level in enumerate(volume.get("levels", ())):
            at = f"{name}/levels/{index}"
            yield 2, {f"{at}/layout": None}
            if overhang := level.get("overhang"):
                yield 5, {f"{at}/overhang": overhang + (1 if overhang < 0 else -1)}
            if level.get("kind") == "loft":
                yield 5, {f"{at}/height": min(3, level.get("height", 1) + 1)}
            yield from _fewer_rooms(f"{at}/rooms", level, firm)


def _bears_on(path: str, error: DesignError) -> bool:
    # A level's rooms may fit in another layout, and an attachment on another wall.
    near = re.sub(r"/layout$", "/rooms", re.sub(r"^(attachments/\d+)/.*", r"\1", path))
    return any(within(near, field) or within(field, near) for field in error.fields)


def _gist(error: DesignError) -> tuple[object, ...]:
    return error.fields, re.sub(r"\d+|north|east|south|west", "", error.message)


@dataclass
class _Search:
    draft: Draft
    build: Callable[[Table], Build]
    trials: int = 0

    def attempt(self, document: Table) -> Build | DesignError:
        self.trials += 1
        try:
            return self.build(document)
        except DesignError as error:
            return error

    def ways(self, document: Table, error: DesignError, firm: frozenset[str]) -> list[Edit]:
        """Those that would be missed least come first."""
        found: list[Edit] = []
        for _, way in sorted(_ways(document, firm), key=lambda each: each[0]):
            edit = {path: value for path, value in way.items() if lasting(document, path) not in firm}
            edit = {
                path: value for path, value in edit.items() if edited(document, {path: value}) != document
            }
            if edit not in found and any(_bears_on(path, error) for path in edit):
                found.append(edit)
        return found

    def eased(self, document: Table, error: DesignError) -> Build | DesignError:
        """Keeps a step only if it cures this conflict. Where no one step does, they add up."""
        firm, seen = self.draft.kept | self.draft.asked, [_gist(error)]
        while ways := self.ways(document, error, firm):
            for way in ways:
                if self.trials >= MOST_TRIALS:
                    return error
                result = self.attempt(edited(document, way))
                if isinstance(result, Build):
                    return result
                if _gist(result) not in seen:
                    seen.append(_gist(result))
                    document, error = edited(document, way), result
                    break
            else:
                # Walls grow, and rooms are joined, a step at a time.
                steps = [way for way in ways if any(not isinstance(new, str | None) for new in way.values())]
                document = edited(document, (steps or ways)[0])
        return error


def settled(draft: Draft, build: Callable[[Table], Build]) -> Build:
    """`build` raises DesignError for a design that does not stand. Raises RequestError if none does."""
    search = _Search(draft, build)
    first = search.attempt(draft.document)
    if isinstance(first, Build):
        return first
    for alternative in draft.alternatives:
        if isinstance(result := search.attempt(edited(draft.document, alternative)), Build):
            return result
    if isinstance(result := search.eased(draft.document, first), Build):
        return result
    ways = search.ways(draft.document, first, frozenset(draft.asked))
    stated = sorted({lasting(draft.document, path) for way in ways for path in way} & draft.kept)
    remedy = f"You stated {', '.join(stated)} earlier: ask to change that too." if stated else first.remedy
    raise RequestError(f"That cannot be built. {first.message}", remedy=remedy)
