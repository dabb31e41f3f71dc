"""The keys of a plan: what it is called, where it stands and which game it is for."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from hearthwright.blocks.games import game_named
from hearthwright.blocks.sides import Cell
from hearthwright.blueprint.plans.cells import point_of
from hearthwright.blueprint.plans.document import Entry, fault, shown
from hearthwright.blueprint.plans.editions import BEDROCK, JAVA
from hearthwright.model.errors import StepError

PLAN_VERSION = 1
OURS = "hearthwright"
"""The group of keys that other readers ignore."""

_DIMENSIONS = {"overworld": "overworld", "nether": "the_nether", "end": "the_end"}
_T = TypeVar("_T")


class Header:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._keys = [entry for entry in entries if not entry.is_table]
        self._read(OURS, "format_version", _known_version)
        self.project = self._read("plan", "project", str) or ""
        self.element = self._read("plan", "element", str) or ""
        self.dimension = self._read("plan", "dimension", _dimension) or "overworld"
        self.anchor = self._point("plan", "anchor") or self._nested_anchor()
        self.name = self._read(OURS, "name", str) or self.element or self.project
        self.edition = self._read(OURS, "edition", _edition) or self._read("plan", "edition", _edition)
        self.game = self._read(OURS, "game", _game)
        self.corners = self._point(OURS, "corner_a"), self._point(OURS, "corner_b")

    def _read(self, group: str, name: str, convert: Callable[[str], _T]) -> _T | None:
        groups = (group, "") if group == "plan" else (group,)
        found = [entry for entry in self._keys if entry.name == name and entry.group in groups]
        if len(found) > 1:
            raise fault(found[1].line, f"{name} is given on line {found[0].line} too.", "Keep one of them.")
        try:
            return convert(found[0].rows[0].cells["value"]) if found else None
        except StepError as error:
            raise fault(found[0].line, error.message, error.remedy) from None

    def _point(self, group: str, name: str) -> Cell | None:
        return self._read(group, name, lambda text: point_of(text, name))

    def _nested_anchor(self) -> Cell | None:
        axes = [entry for entry in self._keys if entry.group == "anchor"]
        text = " ".join(f"{axis.name}: {axis.rows[0].cells['value']}" for axis in axes)
        try:
            return point_of(text, "anchor") if axes else None
        except StepError as error:
            raise fault(axes[0].line, error.message, error.remedy) from None


def _known_version(text: str) -> None:
    if text not in map(str, range(1, PLAN_VERSION + 1)):
        raise StepError(
            f"format_version is {shown(text)}, and this version reads up to {PLAN_VERSION}.",
            remedy="Upgrade Hearthwright.",
        )


def _dimension(text: str) -> str:
    name = text.lower().removeprefix("minecraft:").replace(" ", "_")
    if ":" not in name and name.removeprefix("the_") not in _DIMENSIONS:
        raise StepError(f"There is no dimension {shown(text)}.", remedy="Use overworld, nether or the_end.")
    return _DIMENSIONS.get(name.removeprefix("the_"), name)


def _edition(text: str) -> str:
    if text.lower() not in (JAVA, BEDROCK):
        raise StepError(f"There is no edition {shown(text)}.", remedy=f"Use {JAVA} or {BEDROCK}.")
    return text.lower()


def _game(text: str) -> str:
    try:
        return game_named(text[:60]).name
    except ValueError as error:
        raise StepError(str(error), remedy="Name one of them, or upgrade Hearthwright.") from None
