"""Rules that users write: what they are shown, what they yield, and running them."""

import inspect
import operator
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from fnmatch import fnmatchcase
from typing import TypeAlias, get_args

from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import Cell
from hearthwright.checks.scene import Scene
from hearthwright.geometry.masks import cells_of
from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError, RuleError, suggest
from hearthwright.model.finding import Severity
from hearthwright.model.layout import RoomRecord
from hearthwright.translation.states import SYNONYMS


def _cell(position: Cell) -> Cell:
    try:
        x, y, z = map(operator.index, position)
    except (TypeError, ValueError):
        remedy = "Give three whole numbers, as (x, y, z)."
        raise HearthwrightError(f"{position!r} is not a position.", remedy=remedy) from None
    return x, y, z


@dataclass(frozen=True)
class Fault:
    """What a rule yields. `position` is None for a fault of the whole building."""

    position: Cell | None
    message: str
    remedy: str = ""
    _: KW_ONLY
    severity: Severity = "error"

    def __post_init__(self) -> None:
        if self.position is not None:
            object.__setattr__(self, "position", _cell(self.position))
        if not (isinstance(self.message, str) and self.message and isinstance(self.remedy, str)):
            raise HearthwrightError(
                "A Fault's message and remedy are text.",
                remedy='Write Fault(position, "Why.", "What to do.")',
            )
        if self.severity not in get_args(Severity):
            raise HearthwrightError(
                f"{self.severity!r} is not a severity.", remedy=suggest(self.severity, get_args(Severity))
            )


class Inspection:
    """What a rule is given. Each measurement is made on first use and shared with the built-in rules."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @property
    def build(self) -> Build:
        return self._scene.build

    @property
    def rooms(self) -> tuple[RoomRecord, ...]:
        """The Layout's, or without one, those found in the blocks, which have no purposes."""
        return self._scene.rooms

    def find(self, *names: str) -> list[Cell]:
        """The cells of blocks with any of these names, in which `*` stands for any letters."""
        blocks = self._scene.blocks
        known = {*all_blocks().names, *(state.name for state in blocks.written)}
        wanted = set()
        for name in names:
            pattern = str(name).removeprefix("minecraft:")
            matching = {each for each in known if fnmatchcase(each, pattern)}
            # A misspelt name would otherwise make a rule that can never fail.
            if not matching and ":" not in pattern:
                raise HearthwrightError(f"No block is named {name!r}.", remedy=suggest(name, known))
            wanted |= {name for each in matching for name in SYNONYMS.get(each, (each,))}
        return cells_of(self.build.map(lambda state: state.name in wanted))

    def light(self, position: Cell) -> int:
        """Block light from 0 to 15, as at night."""
        cell = _cell(position)
        return int(self._scene.light[cell]) if self._scene.blocks.holds(cell) else 0

    def indoors(self, position: Cell) -> bool:
        """Whether there is air in the cell that is cut off from the sky with the doors shut."""
        return self._scene.air.indoors(_cell(position))

    def reachable(self, position: Cell) -> bool:
        """Whether a visitor can walk to stand with their feet in the cell, and walk back."""
        return bool(self._scene.usable[self._scene.walk.at(_cell(position))].any())


Rule: TypeAlias = Callable[[Inspection], Iterable[Fault]]


def checked_rules(rules: object) -> dict[str, Rule]:
    example = "Write {'mine:no_torches': no_torches}, with a function for each name."
    if not isinstance(rules, Mapping):
        raise HearthwrightError(f"The rules are a {type(rules).__name__}, not a mapping.", remedy=example)
    for name, rule in rules.items():
        if not (isinstance(name, str) and re.fullmatch(r"\w+:\w+", name)):
            remedy = "Give it a namespace, as in 'mine:no_torches', so that it cannot clash with ours."
            raise HearthwrightError(f"{name!r} cannot name a rule.", remedy=remedy)
        if not callable(rule):
            raise HearthwrightError(
                f"Rule {name} is a {type(rule).__name__}, not a function.", remedy=example
            )
    return dict(rules)


def faults_of(name: str, rule: Rule, scene: Scene) -> list[Fault]:
    """Raises RuleError, from the rule's own error, with the place in its code."""
    try:
        return list(_yielded(rule(Inspection(scene))))
    except Exception as error:
        code = getattr(inspect.unwrap(getattr(rule, "func", rule)), "__code__", None)
        file, line = (code.co_filename, code.co_firstlineno) if code else (None, None)
        trace = error.__traceback__
        while trace:
            frame_file = trace.tb_frame.f_code.co_filename
            if frame_file == file or (file is None and frame_file != __file__):
                file, line = frame_file, trace.tb_lineno
            trace = trace.tb_next
        raise RuleError(f"Rule {name} failed: {error}", file=file, line=line) from error


def _yielded(faults: object) -> Iterator[Fault]:
    remedy = "A rule yields Fault(position, message), or returns a list of them."
    if not isinstance(faults, Iterable) or isinstance(faults, str):
        raise HearthwrightError(f"The rule returned {faults!r:.60}, not its faults.", remedy=remedy)
    for fault in faults:
        if not isinstance(fault, Fault):
            error = HearthwrightError(f"The rule gave {fault!r:.60}, which is not a Fault.", remedy=remedy)
            if isinstance(faults, Generator):
                faults.throw(error)  # so that the traceback ends at the yield
            raise error
        yield fault
