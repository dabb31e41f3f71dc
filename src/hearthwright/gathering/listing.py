"""A list of materials, as rows, a table, CSV and JSON."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any, Literal, TypeAlias

MATERIALS_VERSION = 1
SHULKER_SLOTS = 27

Flag: TypeAlias = Literal["unobtainable", "unknown"]

_COLUMNS = ("item", "name", "count", "stack_size", "stacks", "remainder", "shulker_boxes", "flag")


@dataclass(frozen=True, kw_only=True)
class MaterialRow:
    item: str
    """The id, with its namespace."""
    name: str
    count: int
    stack_size: int
    flag: Flag | None = None

    @property
    def stacks(self) -> int:
        """Full stacks."""
        return self.count // self.stack_size

    @property
    def remainder(self) -> int:
        return self.count % self.stack_size

    @property
    def shulker_boxes(self) -> float:
        """The share of a box's slots that it fills, rounded up to a hundredth."""
        return ceil(100 * _slots(self) / SHULKER_SLOTS) / 100


@dataclass(frozen=True, kw_only=True)
class MaterialList:
    """Iterating gives the rows, the most numerous first."""

    rows: tuple[MaterialRow, ...]
    game: str
    """The Java version whose items these are."""
    raw: bool = False
    notes: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[MaterialRow]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def shulker_boxes(self) -> int:
        """Boxes that hold everything, with different items sharing a box."""
        return ceil(sum(map(_slots, self.rows)) / SHULKER_SLOTS)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": MATERIALS_VERSION,
            "game": self.game,
            "raw": self.raw,
            "items": [{column: getattr(row, column) for column in _COLUMNS} for row in self.rows],
            "shulker_boxes": self.shulker_boxes,
            "notes": list(self.notes),
        }

    def to_csv(self) -> str:
        """A heading and the rows, without totals or notes."""
        text = io.StringIO()
        cells = ([_inert(getattr(row, column)) for column in _COLUMNS] for row in self.rows)
        csv.writer(text, lineterminator="\n").writerows([_COLUMNS, *cells])
        return text.getvalue()

    def to_table(self) -> str:
        lines = [("Item", "Count", "Stacks", "Boxes", ""), *map(_line, self.rows)]
        name, count, stacks, boxes = (max(len(line[column]) for line in lines) for column in range(4))
        table = [
            f"{a:<{name}}  {b:>{count}}  {c:<{stacks}}  {d:>{boxes}}  {e}".rstrip() for a, b, c, d, e in lines
        ]
        total = sum(row.count for row in self.rows)
        summary = (
            f"{total:,} item{'s' * (total != 1)} of {len(self)} kind{'s' * (len(self) != 1)}, "
            f"in {self.shulker_boxes:,} shulker box{'es' * (self.shulker_boxes != 1)}."
        )
        return "\n".join([*table, "", summary, *map(_printable, self.notes)])


def _slots(row: MaterialRow) -> int:
    """One shulker box cannot go into another."""
    return 0 if row.item.endswith("shulker_box") else ceil(row.count / row.stack_size)


def _line(row: MaterialRow) -> tuple[str, str, str, str, str]:
    stacks = f"{row.stacks:,} x {row.stack_size}" + f" + {row.remainder}" * bool(row.remainder)
    return (
        _printable(row.item if row.flag == "unknown" else row.name),
        f"{row.count:,}",
        stacks if row.stacks and row.stack_size > 1 else "",
        f"{row.shulker_boxes:.2f}",
        row.flag or "",
    )


def _printable(text: str) -> str:
    """A name comes from someone's file, and must not move a terminal's cursor."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _inert(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    text = _printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
