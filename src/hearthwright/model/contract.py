"""What a plan promises of its blocks, in the world's coordinates."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """Kept as written, so that a row which makes no sense becomes a finding and is never dropped."""

    table: str
    """`acceptance`, or a table of the `quality_contract` such as `walkability`."""
    cells: Mapping[str, str]
    """By column name."""
    line: int | None = None
