"""Entity selectors, player names and UUIDs."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import UUID

import numpy as np

from hearthwright.blocks.registry import registry
from hearthwright.sandbox.entities import Entity, Found, Point
from hearthwright.sandbox.nbt_reading import read_compound
from hearthwright.sandbox.nbt_values import fits
from hearthwright.sandbox.reader import INT_MAX, Reader, RefusedError
from hearthwright.sandbox.releases import Release
from hearthwright.sandbox.sender import Sender

_RANGE = re.compile(r"(?:[0-9-]|\.(?!\.))*(?:\.\.(?:[0-9-]|\.(?!\.))*)?")
_UUID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_SORTS = ("nearest", "furthest", "random", "arbitrary")
MODES = ("survival", "creative", "adventure", "spectator")
_AXES = ("x", "y", "z")
_SPANS = ("dx", "dy", "dz")
_ONCE = (*_AXES, *_SPANS, "distance", "limit", "sort", "type", "name", "gamemode")
_OPTIONS = (*_ONCE, "tag", "nbt", "team")
_MOST_REMEMBERED = 64


@dataclass
class Selector:
    text: str = ""
    myself: bool = False
    players: bool = False
    limit: int = INT_MAX
    sort: str = "arbitrary"
    numbers: dict[str, float] = field(default_factory=dict)
    distance: tuple[float, float] | None = None
    tests: list[Callable[[Entity], bool]] = field(default_factory=list)

    def find(self, sender: Sender) -> list[Entity]:
        """Treat the list as read-only."""
        if self.myself:
            found = [sender.entity] if sender.entity else []
            found = [entity for entity in found if all(test(entity) for test in self.tests)]
        else:
            found = self._matching(sender)
        if not found or not (self.numbers or self.distance or self.sort != "arbitrary"):
            return found if len(found) <= self.limit else found[: self.limit]
        x, y, z = (self.numbers.get(axis, at) for axis, at in zip(_AXES, sender.position, strict=True))
        if self.numbers or self.distance:
            found = self._within(found if isinstance(found, Found) else Found(found), (x, y, z))
            found = [entity for entity in found if entity.dimension == sender.dimension]
        if self.sort == "random":
            found = sender.realm.dice.sample(found, len(found))
        elif self.sort != "arbitrary":
            found = sorted(
                found, key=lambda e: math.dist(e.position, (x, y, z)), reverse=self.sort == "furthest"
            )
        return found[: self.limit]

    def some(self, sender: Sender, what: str = "entity") -> list[Entity]:
        if found := self.find(sender):
            return found
        raise RefusedError(f"No {what} was found")

    def _matching(self, sender: Sender) -> list[Entity]:
        selected = sender.realm.selected
        if self.text not in selected:
            if len(selected) > _MOST_REMEMBERED:
                selected.clear()
            found = sender.realm.players if self.players else sender.realm.present()
            for test in self.tests:
                found = list(filter(test, found))
            selected[self.text] = Found(found)
        return selected[self.text]

    def _within(self, found: Found, origin: Point) -> list[Entity]:
        kept = np.ones(len(found), bool)
        if self.distance:
            away = np.linalg.norm(found.positions - np.array(origin), axis=1)
            kept &= (away >= self.distance[0]) & (away <= self.distance[1])
        if not self.numbers.keys().isdisjoint(_SPANS):
            ends = np.array(origin) + np.array([[0, 0, 0], [self.numbers.get(name, 0) for name in _SPANS]])
            low, high = found.bodies
            kept &= ((low < ends.max(axis=0) + 1) & (high > ends.min(axis=0))).all(axis=1)
        return [found[row] for row in np.flatnonzero(kept).tolist()]


def read_selector(reader: Reader, release: Release, *, one: bool = False, players: bool = False) -> Selector:
    start = reader.at
    selector = _read_pattern(reader, release) if reader.take("@") else _read_name(reader)
    selector.text = reader.text[start : reader.at]
    if one and selector.limit > 1:
        what = "player" if players else "entity"
        raise reader.error(f"Only one {what} is allowed, but the provided selector allows more than one", 0)
    if players and not (selector.players or selector.myself):
        raise reader.error(
            "Only players may be affected by this command, but the provided selector includes entities", 0
        )
    return selector


def read_range(reader: Reader) -> tuple[float, float]:
    start = reader.at
    low, dots, high = reader.span(_RANGE).partition("..")
    if not low and not high:
        raise reader.error("Expected value or range of values", start)
    try:
        bounds = float(low or "-inf"), float((high if dots else low) or "inf")
    except ValueError:
        raise reader.error(f"Invalid double '{reader.text[start : reader.at]}'", start) from None
    if bounds[0] > bounds[1]:
        raise reader.error("Min cannot be bigger than max", start)
    return bounds


def _read_name(reader: Reader) -> Selector:
    start = reader.at
    name = reader.string()
    if _UUID.fullmatch(name):
        uuid = UUID(name)
        return Selector(limit=1, tests=[lambda entity: entity.uuid == uuid])
    if not 0 < len(name) <= 16:
        raise reader.error("Invalid name or UUID", start)
    return Selector(limit=1, players=True, tests=[lambda entity: entity.name.lower() == name.lower()])


def _read_pattern(reader: Reader, release: Release) -> Selector:
    letter = reader.peek()
    if not letter:
        raise reader.error("Missing selector type")
    if letter not in "aeprs" + "n" * release.has("nearest_selector"):
        raise reader.error(f"Unknown selector type '@{letter}'")
    reader.at += 1
    selector = Selector(
        myself=letter == "s",
        players=letter in "apr",
        limit=INT_MAX if letter in "ae" else 1,
        sort={"p": "nearest", "n": "nearest", "r": "random"}.get(letter, "arbitrary"),
    )
    if not reader.take("["):
        return selector
    spent = {"limit", "sort"} if selector.myself else {"type"} if selector.players else set()
    reader.blanks()
    while reader.peek() not in ("]", ""):
        start = reader.at
        key = reader.string()
        if key not in _OPTIONS:
            raise reader.error(f"Unknown option '{key}'", start)
        if key in spent:
            raise reader.error(f"Option '{key}' isn't applicable here")
        reader.blanks()
        if not reader.take("="):
            raise reader.error(f"Expected value for option '{key}'", start)
        reader.blanks()
        if key in _ONCE and reader.peek() != "!":
            spent.add(key)
        _read_option(reader, release, selector, key)
        reader.blanks()
        if not reader.take(","):
            break
        reader.blanks()
    if not reader.take("]"):
        raise reader.error("Expected end of options")
    return selector


def _read_option(reader: Reader, release: Release, selector: Selector, key: str) -> None:
    start = reader.at
    if key in _AXES or key in _SPANS:
        selector.numbers[key] = reader.double()
    elif key == "distance":
        selector.distance = read_range(reader)
        if any(-math.inf < bound < 0 for bound in selector.distance):
            raise reader.error("Distance cannot be negative", start)
    elif key == "limit":
        selector.limit = reader.integer()
        if selector.limit < 1:
            raise reader.error("Limit must be at least 1", start)
    elif key == "sort":
        selector.sort = reader.unquoted()
        if selector.sort not in _SORTS:
            raise reader.error(f"Invalid or unknown sort type '{selector.sort}'", start)
    else:
        wanted = not reader.take("!")
        reader.blanks()
        test = _read_test(reader, release, key)
        selector.tests.append(test if wanted else lambda entity: not test(entity))
        player_only = key == "type" and reader.text[start : reader.at] in ("player", "minecraft:player")
        selector.players |= player_only or key == "gamemode"


def _read_test(reader: Reader, release: Release, key: str) -> Callable[[Entity], bool]:
    start = reader.at
    if key == "type":
        named = reader.identifier()
        kind = named.removeprefix("minecraft:")
        if kind not in registry(release.game).entity_names and kind != "player":
            raise reader.error(f"Invalid or unknown entity type '{named}'", start)
        return lambda entity: entity.kind == kind
    if key == "nbt":
        pattern = read_compound(reader, release.has("new_snbt"))
        return lambda entity: fits(pattern, entity.nbt())
    word = reader.string() if key == "name" else reader.unquoted()
    if key == "name":
        return lambda entity: entity.name == word
    if key == "gamemode":
        if word not in MODES:
            raise reader.error(f"Invalid or unknown game mode '{word}'", start)
        return lambda entity: MODES[entity.data.get("playerGameType", 0)] == word
    if key == "team":
        return lambda entity: not word
    return (lambda entity: word in entity.tags) if word else (lambda entity: not entity.tags)
