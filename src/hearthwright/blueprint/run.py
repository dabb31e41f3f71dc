"""Runs a blueprint's steps in order, and says which step is at fault."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np
from pydantic import AliasChoices, TypeAdapter, ValidationError

from hearthwright.blocks.games import Game, game_named
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.blueprint.limits import BlueprintLimits, material_of
from hearthwright.blueprint.names import resolve_block
from hearthwright.blueprint.operations import OPERATIONS, Operation
from hearthwright.blueprint.operations.base import IGNORED_KEYS, Point
from hearthwright.blueprint.palette import Palette
from hearthwright.blueprint.syntax import line_of
from hearthwright.blueprint.templates import Value, expanded
from hearthwright.blueprint.workpiece import MOST_CELLS, Workpiece
from hearthwright.model.boxes import size_of
from hearthwright.model.build import Build
from hearthwright.model.errors import StepError, suggest


class Run:
    def __init__(
        self,
        *,
        palette: object,
        size: object,
        game: Game | str,
        allow: Iterable[str] | None,
        limits: BlueprintLimits,
    ) -> None:
        try:
            self._game = game if isinstance(game, Game) else game_named(game)
        except ValueError as error:
            raise StepError(str(error), remedy="Choose one of those.") from None
        self._palette, self._limits = Palette(palette, self._game), limits
        self._size = None if size is None else _declared_size(size)
        self._allowed = None if allow is None else _families(allow, self._game)
        self._work = Workpiece(most_cells=min(MOST_CELLS, prod(limits.size)))
        self._step = ""
        """The step that is being taken, as messages name it."""
        self._first_use: dict[str, str] = {}
        self._first_outside: str | None = None

    def warn(self, message: str, remedy: str) -> None:
        self._work.note(message, severity="warning", remedy=remedy)

    def take(self, number: int, step: object, values: Mapping[str, Value]) -> None:
        work, noted = self._work, len(self._work.notes)
        op = step.get("op") if isinstance(step, Mapping) else None
        op = op.strip().lower() if isinstance(op, str) else ""
        details = [op] * (op in OPERATIONS) + [f"line {line_of(step)}"] * bool(line_of(step))
        self._step = f"Step {number}" + (f" ({', '.join(details)})" if details else "")
        try:
            self._operation(op, step, values).apply(work)
            self._check_bounds()
        except StepError as error:
            raise StepError(f"{self._step}: {error.message}", remedy=error.remedy) from None
        work.notes[noted:] = [replace(n, message=f"{self._step}: {n.message}") for n in work.notes[noted:]]

    def result(self, name: str) -> Build:
        for correction in self._palette.corrections:
            self._work.note(correction)
        for fault in self._palette.faults:
            self.warn(f"In the palette, and not used: {fault.message}", fault.remedy)
        if self._first_outside and self._size and self._work.bounds:
            low, high = self._work.bounds
            self.warn(
                f"{self._first_outside} is the first to go beyond the size of {_spelt(self._size)}. "
                f"The steps reach from {low} to {high}, and nothing was cut off.",
                "Points run from 0 to one less than the size. Correct the points, or `size`.",
            )
        build = self._work.result(name=name, data_version=self._game.data_version)
        self._check_blocks(build)
        return build

    def _operation(self, op: str, step: object, values: Mapping[str, Value]) -> Operation:
        if not isinstance(step, Mapping) or not op:
            raise StepError(
                "It is not an object with an `op`.",
                remedy='Write it like {"op": "set", "block": "stone", "pos": [0, 0, 0]}.',
            )
        if op not in OPERATIONS:
            raise StepError(f"There is no operation {op!r:.40}.", remedy=suggest(op[:40], OPERATIONS))
        given = {key: value for key, value in step.items() if value is not None and key not in IGNORED_KEYS}
        try:
            return OPERATIONS[op].model_validate(expanded(given, values), context={"resolve": self._resolve})
        except ValidationError as error:
            raise _explained(error, OPERATIONS[op]) from None

    def _resolve(self, text: str) -> BlockState:
        state = self._palette.resolve(text)
        if state.name not in self._first_use:
            self._first_use[state.name] = self._step
            if self._palette.lacks(state):
                self.warn(f"{state.name} is not in the palette.", "Add it to `palette`.")
        return state

    def _check_bounds(self) -> None:
        if (bounds := self._work.bounds) is None:
            return
        if any(extent > most for extent, most in zip(size_of(bounds), self._limits.size, strict=True)):
            raise StepError(
                f"The build spans {_spelt(size_of(bounds))}, and the limit is {_spelt(self._limits.size)}.",
                remedy="Make it smaller.",
            )
        if self._size and not self._first_outside:
            beyond = any(at >= extent for at, extent in zip(bounds[1], self._size, strict=True))
            self._first_outside = self._step if beyond or min(bounds[0]) < 0 else None

    def _check_blocks(self, build: Build) -> None:
        """On the result, since an operation may add blocks that no step names, such as a railing."""
        counts = np.bincount(build.grid.ravel(), minlength=len(build.palette)).tolist()
        used = [
            (s.name, n) for s, n in zip(build.palette, counts, strict=True) if n and s.name not in AIR_NAMES
        ]
        names, limits = sorted({name for name, _ in used}), self._limits
        if self._allowed is not None and (
            barred := [n for n in names if material_of(n) not in self._allowed]
        ):
            where = [
                f"{n} in {self._first_use.get(n, 'a part that an operation adds').lower()}" for n in barred
            ]
            raise StepError(
                f"Not among the allowed blocks: {'; '.join(where)}.",
                remedy=f"Allow them, or use only {', '.join(sorted(self._allowed)) or 'air'} in any shape.",
            )
        if len(families := sorted(set(map(material_of, names)))) > limits.families:
            raise StepError(
                f"The blueprint uses {len(families)} materials, and the limit is {limits.families}: "
                f"{', '.join(families[:40])}.",
                remedy="Use fewer. Stairs, slabs and other shapes count with their block.",
            )
        if (total := sum(count for _, count in used)) > limits.blocks:
            raise StepError(
                f"The blueprint places {total:,} blocks, and the limit is {limits.blocks:,}.",
                remedy="Make it smaller, or hollow.",
            )


def _spelt(size: Cell) -> str:
    return " x ".join(map(str, size))


def _declared_size(written: object) -> Cell:
    remedy = 'Write it like {"width": 9, "height": 8, "depth": 7}.'
    try:
        size: Cell = TypeAdapter(Point).validate_python(written)
    except ValidationError:
        raise StepError("`size` is not three whole numbers.", remedy=remedy) from None
    if not 1 <= min(size) <= max(size) <= MOST_CELLS:
        raise StepError("A side of `size` is out of range.", remedy=remedy)
    return size


def _families(allow: Iterable[str], game: Game) -> set[str]:
    try:
        return {material_of(resolve_block(text, game)[0].name) for text in allow}
    except StepError as error:
        raise StepError(f"In the allowed blocks: {error.message}", remedy=error.remedy) from None


def _keys(operation: type[Operation]) -> list[str]:
    """Each field under every name that it is written with."""
    aliases = [field.validation_alias or name for name, field in operation.model_fields.items()]
    return [
        str(key) for each in aliases for key in (each.choices if isinstance(each, AliasChoices) else [each])
    ]


def _explained(error: ValidationError, operation: type[Operation]) -> StepError:
    # A misspelt key also makes the right one missing, and is the better clue.
    fault: Any = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    path, keys = fault["loc"], _keys(operation)
    if len(path) == 2 and path[1] in (0, 1, 2) and fault["type"].startswith("int"):
        path = path[0], "xyz"[path[1]]
    key = ".".join(map(str, path))[:60]
    if fault["type"] == "extra_forbidden":
        if key in (*keys, *operation.model_fields):
            return StepError(f"`{key}` is also given under another name.", remedy="Keep one of them.")
        remedy = suggest(key, keys) if keys else "Leave it out."
        return StepError(f"This operation has no key `{key}`.", remedy=remedy)
    if fault["type"] == "missing":
        return StepError(f"`{key}` is missing.", remedy="Add it.")
    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should").rstrip(".")
    if not key:
        return StepError(f"{cause[:1].upper()}{cause[1:]}.", remedy="Correct the step.")
    return StepError(f"`{key}` is {fault['input']!r:.60}, but {cause}.", remedy="Correct that value.")
