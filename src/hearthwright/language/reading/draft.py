"""Gathers what a request says, refuses what contradicts, and makes the Brief."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from hearthwright.blocks.sides import SIDES
from hearthwright.design.limits import blocks_called
from hearthwright.design.materials import ramp_of
from hearthwright.language.brief import Brief
from hearthwright.model.errors import RequestError

_TURNS = {"front": 0, "left": 1, "back": 2, "right": 3}
_NAMED_BY = {"features": "name", "parts": "kind", "rooms": "purpose", "furniture": "block"}
_NOT_COUNTED = ("count", "several")


def contradiction(first: str, second: str) -> RequestError:
    return RequestError(f"The request says both {first!r} and {second!r}.", remedy="Keep one of them.")


@dataclass
class Draft:
    stated: dict[str, tuple[Any, str]] = field(default_factory=dict)
    """Each field's value, with the words that gave it."""
    assumed: dict[str, Any] = field(default_factory=dict)
    """What words hint at, which gives way to anything stated."""
    listed: dict[str, list[tuple[Any, str]]] = field(default_factory=dict)
    made_of: set[str] = field(default_factory=set)
    """Words that follow "made of". Their materials come before those that only describe."""
    implying: set[str] = field(default_factory=set)
    """Words that only bring a listed thing with them, as "greenhouse" does a glass roof."""
    understood: list[tuple[str, str]] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)
    unknown_blocks: list[str] = field(default_factory=list)

    def value(self, name: str) -> Any:
        return self.stated[name][0] if name in self.stated else self.assumed.get(name)

    def note(self, words: str, meaning: str) -> None:
        self.understood.append((words, meaning.replace("_", " ")))

    def state(self, name: str, value: object, words: str) -> None:
        earlier, earlier_words = self.stated.setdefault(name, (value, words))
        if earlier != value:
            raise contradiction(earlier_words, words)
        self.note(words, f"{name}: {value}")

    def withdraw(self, name: str) -> str:
        """Forgets what was stated, and returns the words that gave it."""
        _, words = self.stated.pop(name)
        self.understood = [each for each in self.understood if each[0] != words]
        return words

    def assume(self, name: str, value: object, words: str) -> None:
        if name not in self.stated:
            self.note(words, f"{name}: {value}, unless stated")
        self.assumed[name] = value

    def add(self, name: str, item: Any, words: str, meaning: str) -> None:
        self.listed.setdefault(name, []).append((item, words))
        self.note(words, meaning)

    def _check_exclusions(self) -> None:
        for name, words in self.listed.get("without", ()):
            for kind, key in _NAMED_BY.items():
                for item, wanted in self.listed.get(kind, ()):
                    if item[key] == name:
                        raise contradiction(words, wanted)
        for word, words in self.listed.get("avoid", ()):
            blocks = [
                (ramp_of(item["material"]).main, said) for item, said in self.listed.get("finishes", ())
            ]
            blocks += [(item["block"], said) for item, said in self.listed.get("furniture", ())]
            blocks += [(item["colour"], said) for item, said in self.listed.get("tints", ())]
            for block, wanted in blocks:
                if block == word or block in blocks_called(word):
                    raise contradiction(words, wanted)

    def _merged(self, name: str) -> list[Any]:
        """A thing that is mentioned twice is one thing, unless the mentions differ in side, crop or room."""
        items = [item for item, _ in self.listed[name]]
        if name not in _NAMED_BY:
            return [item for index, item in enumerate(items) if item not in items[:index]]
        merged: list[dict[str, Any]] = []
        for item in items:
            for other in merged:
                if all(
                    other.get(key, value) == value for key, value in item.items() if key not in _NOT_COUNTED
                ):
                    counts = [each["count"] for each in (item, other) if "count" in each]
                    other |= item | ({"count": max(counts)} if counts else {})
                    break
            else:
                merged.append(dict(item))
        return merged

    def _turn_sides(self) -> None:
        """Front, back, left and right, as seen from before the door."""
        for item, _ in (*self.listed.get("features", ()), *self.listed.get("parts", ())):
            if item.get("side") in _TURNS:
                self.assumed.setdefault("facing", "south")
                item["side"] = SIDES[(SIDES.index(self.value("facing")) + _TURNS[item["side"]]) % 4]

    def brief(self) -> Brief:
        self._check_exclusions()
        self._turn_sides()
        self.listed.get("finishes", []).sort(key=lambda finish: finish[1] not in self.made_of)
        fields = self.assumed | {name: value for name, (value, _) in self.stated.items()}
        fields |= {name: self._merged(name) for name in self.listed}
        try:
            return Brief.model_validate(fields)
        except ValidationError as error:
            fault = error.errors()[0]
            if "le" not in fault.get("ctx", ()):
                raise
            name = str(fault["loc"][0])
            words = next(words for item, words in self.listed[name] if item.get("count") == fault["input"])
            raise RequestError(
                f"{words!r} is more than one building can have.",
                remedy=f"Ask for at most {fault['ctx']['le']}.",
            ) from None
