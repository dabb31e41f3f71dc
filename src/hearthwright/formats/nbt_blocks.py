"""A vanilla structure's list of blocks as one array, because a tag for each takes seconds and gigabytes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

KEY = b"blocks"
RECORD_BYTES = 36

_POS, _STATE = b"\x09\0\x03pos\x03\0\0\0\x03", b"\x03\0\x05state"
_POS_FIELDS = [("pos_head", "V11"), ("pos", ">i4", 3)]
_STATE_FIELDS = [("state_head", "V8"), ("state", ">i4")]
_POS_FIRST = np.dtype([*_POS_FIELDS, *_STATE_FIELDS, ("end", "u1")])
_STATE_FIRST = np.dtype([*_STATE_FIELDS, *_POS_FIELDS, ("end", "u1")])
_RUN = re.compile(
    b"(?:%b.{12}%b.{4}\0)++|(?:%b.{4}%b.{12}\0)++" % tuple(map(re.escape, (_POS, _STATE, _STATE, _POS))),
    re.DOTALL,
)


@dataclass(frozen=True, eq=False)
class BlockList:
    rows: NDArray[np.int32]
    """x, y, z and state of the blocks that have nothing more."""
    others: list[Mapping[str, Any]]


def run_length(content: bytes, at: int, most: int) -> int:
    """How many blocks of nothing but `pos` and `state`, in one order, begin here."""
    run = _RUN.match(content, at, at + most * RECORD_BYTES)
    return (run.end() - at) // RECORD_BYTES if run else 0


def read_run(content: bytes, at: int, rows: NDArray[np.int32]) -> None:
    records = np.frombuffer(content, _POS_FIRST if content[at] == _POS[0] else _STATE_FIRST, len(rows), at)
    rows[:, :3], rows[:, 3] = records["pos"], records["state"]


def run_bytes(rows: NDArray[np.int32]) -> bytes:
    records = np.zeros(len(rows), _POS_FIRST)
    records["pos_head"], records["state_head"] = np.void(_POS), np.void(_STATE)
    records["pos"], records["state"] = rows[:, :3], rows[:, 3]
    return records.tobytes()
