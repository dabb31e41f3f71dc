"""Blocks drawn as rows of characters: upright pictures, and stacks of layers."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import Annotated, Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field, model_validator

from hearthwright.blocks.sides import AXIS, Cell
from hearthwright.blocks.state import BlockState
from hearthwright.blueprint.operations.base import Based, Block, Facing
from hearthwright.blueprint.workpiece import Workpiece, box_at

Row: TypeAlias = str | tuple[str, ...]
_BLANKS = ("", ".", " ", "air", "minecraft:air", "void", "transparent")


def _unless_blank(value: object) -> object:
    return None if isinstance(value, str) and value.strip().lower() in _BLANKS else value


def _names_in(rows: object, depth: int) -> Iterator[str]:
    """The entries of rows that are written as lists."""
    if isinstance(rows, list | tuple):
        for row in rows:
            yield from _names_in(row, depth - 1) if depth else [row] * isinstance(row, str)


class Drawing(Based):
    legend: Annotated[
        dict[str, Annotated[Block | None, BeforeValidator(_unless_blank)]],
        Field(description="From a character to its block. A dot or a space places nothing."),
    ] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _names_stand_for_themselves(cls, step: Any) -> Any:
        if not isinstance(step, Mapping) or not isinstance(legend := step.get("legend") or {}, Mapping):
            return step
        names = (*_names_in(step.get("grid"), 1), *_names_in(step.get("layers"), 2))
        return {**step, "legend": {name: name for name in names if len(name) > 1} | dict(legend)}

    @model_validator(mode="after")
    def _all_in_legend(self) -> Self:
        used = set[str]().union(*(row for sheet in self.sheets() for row in sheet))
        if unknown := sorted(used - {*self.legend, *_BLANKS}):
            raise ValueError(f"the legend has no block for {', '.join(map(repr, unknown[:10]))}")
        if not any(map(self.legend.get, used)):
            raise ValueError("the drawing has no block in it")
        return self

    @abstractmethod
    def sheets(self) -> Sequence[Sequence[Row]]: ...

    def extent(self) -> Cell:
        """Columns, sheets and rows."""
        sheets = self.sheets()
        return max(len(row) for sheet in sheets for row in sheet), len(sheets), max(map(len, sheets))

    def numbers(self) -> NDArray[np.int32]:
        """[column, sheet, row]: the place in the legend, counted from 1."""
        places = {symbol: number for number, symbol in enumerate(self.legend, 1)}
        numbers = np.zeros(self.extent(), np.int32)
        for level, sheet in enumerate(self.sheets()):
            for line, row in enumerate(sheet):
                numbers[: len(row), level, line] = [places.get(symbol, 0) for symbol in row]
        return numbers

    def draw(self, work: Workpiece, numbers: NDArray[np.int32], *more: BlockState) -> None:
        box = box_at(self.cell(work), numbers.shape)
        for number, state in enumerate((*self.legend.values(), *more), 1):
            if state:
                work.fill(box, state, numbers == number)


class PixelArt(Drawing):
    """An upright picture, top row first, seen from the `facing` side. `base` is its lowest corner."""

    grid: tuple[Row, ...]
    facing: Facing = "south"
    frame: bool = False
    frame_block: Block | None = None

    def sheets(self) -> Sequence[Sequence[Row]]:
        return [self.grid]

    def apply(self, work: Workpiece) -> None:
        width, _, height = self.extent()
        work.check(
            box_at(self.cell(work), (width, height, 1) if AXIS[self.facing] == "z" else (1, height, width))
        )
        picture = self.numbers()[:: 1 if self.facing in ("south", "west") else -1, 0, ::-1]
        picture = np.pad(picture, int(self.frame), constant_values=len(self.legend) + 1)
        upright = picture[:, :, None] if AXIS[self.facing] == "z" else picture.T[None]
        self.draw(work, upright, self.frame_block or BlockState("black_wool"))


class Layers(Drawing):
    """Level drawings from the bottom up. Rows run north to south, and characters west to east."""

    layers: tuple[tuple[Row, ...], ...]

    def sheets(self) -> Sequence[Sequence[Row]]:
        return self.layers

    def apply(self, work: Workpiece) -> None:
        work.check(box_at(self.cell(work), self.extent()))
        work.spend(prod(self.extent()))
        self.draw(work, self.numbers())
