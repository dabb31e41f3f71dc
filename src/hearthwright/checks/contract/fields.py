"""The cells of one row, read as points, numbers and words."""

import re
from collections.abc import Iterable

import numpy as np

from hearthwright.blocks.sides import Cell, Column
from hearthwright.checks.cells import Numbers
from hearthwright.model.boxes import as_cell
from hearthwright.model.contract import Row
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.layout import Box

LONGEST_LINE = 4096
MOST_SAMPLES = 4096

_WHOLE = r"[-+]?[0-9]{1,8}"
_NAMES = ("name", "surface_name", "edge_name", "landform_name", "coast_name", "note", "trigger_note")


class UncheckableError(HearthwrightError):
    """Why a row can be called neither kept nor broken. `position` is the Build's own."""

    def __init__(self, message: str, *, remedy: str, position: Cell | None = None) -> None:
        super().__init__(message, remedy=remedy)
        self.position = position


def spelt(numbers: Iterable[int]) -> str:
    """Coordinates as a plan writes them."""
    return " ".join(map(str, numbers))


def numbers_in(text: str) -> tuple[int, ...]:
    """Empty unless the text is only whole numbers."""
    words = text.replace(",", " ").split()
    return tuple(map(int, words)) if all(re.fullmatch(_WHOLE, word) for word in words) else ()


def around(*points: Cell, margin: Cell = (0, 0, 0)) -> Box:
    return as_cell(np.min(points, axis=0) - margin), as_cell(np.max(points, axis=0) + margin)


def line_between(start: tuple[int, ...], end: tuple[int, ...]) -> Numbers:
    """One point for each block of the longer horizontal span. The points are `x z` or `x y z`."""
    length = max(abs(start[0] - end[0]), abs(start[-1] - end[-1])) + 1
    if length > LONGEST_LINE:
        raise UncheckableError(
            f"the line is {length:,} blocks long, and the limit is {LONGEST_LINE:,}.",
            remedy="Split it into several rows.",
        )
    return np.floor(np.linspace(start, end, length) + 0.5).astype(np.intp)


class Fields:
    """Points are the world's. A cell that is missing or malformed raises UncheckableError."""

    def __init__(self, row: Row) -> None:
        self.table = row.table.strip().lower()
        self._cells = {key.strip().lower(): text.strip() for key, text in row.cells.items()}
        self.name = next((self._cells[key] for key in _NAMES if self.has(key)), None)

    def has(self, column: str) -> bool:
        return bool(self._cells.get(column))

    def text(self, column: str, *, empty: bool = False) -> str:
        if column not in self._cells or not (empty or self.has(column)):
            raise UncheckableError(f"the row has no `{column}`.", remedy=f"Fill in its `{column}` column.")
        return self._cells[column]

    def malformed(self, column: str, wanted: str) -> UncheckableError:
        return UncheckableError(
            f"`{column}` is {self.text(column)[:80]!r}.", remedy=f"Write `{column}` as {wanted}."
        )

    def point(self, column: str) -> Cell:
        if len(numbers := numbers_in(self.text(column))) != 3:
            raise self.malformed(column, "three whole numbers, `x y z`")
        return as_cell(numbers)

    def column(self, column: str) -> Column:
        if len(numbers := numbers_in(self.text(column))) not in (2, 3):
            raise self.malformed(column, "whole numbers, `x z` or `x y z`")
        return numbers[0], numbers[-1]

    def box(self, stem: str) -> Box:
        return around(self.point(f"{stem}_a"), self.point(f"{stem}_b"))

    def whole(self, column: str, least: int = -30_000_000, most: int = 30_000_000) -> int:
        text = self.text(column).removesuffix(".0")
        if not (re.fullmatch(_WHOLE, text) and least <= int(text) <= most):
            raise self.malformed(column, f"a whole number from {least:,} to {most:,}")
        return int(text)

    def ratio(self, column: str) -> float:
        text = self.text(column)
        if not (re.fullmatch(r"[0-9]*\.?[0-9]+", text) and float(text) <= 1):
            raise self.malformed(column, "a number from 0 to 1, such as 0.7")
        return float(text)
