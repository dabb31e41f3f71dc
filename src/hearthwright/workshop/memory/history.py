"""What was changed in one world, and what a run that was killed still owes it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import HearthwrightError
from hearthwright.server.watching import Watcher
from hearthwright.workshop.memory.database import home, now, transaction

_LOCK_POLL = 0.2


class Status(StrEnum):
    BACKING_UP = "backing up"
    """Nothing was written yet. Only a kill leaves such a record, and the next change removes it."""
    UNFINISHED = "unfinished"
    """Backed up, and then killed, cancelled or cut off."""
    PARTIAL = "partial"
    DONE = "done"
    UNDOING = "undoing"
    UNDONE = "undone"
    RELEASED = "released"
    """It stands, and its backup was given up."""


@dataclass(frozen=True, kw_only=True)
class Record:
    id: int = 0
    key: str
    """Names its files and its storage. Unlike `id`, it is unique among all who share the world."""
    kind: str
    name: str
    dimension: str
    low: Cell
    high: Cell
    status: Status = Status.UNFINISHED
    made: str = field(default_factory=now)
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def undoable(self) -> bool:
        return self.status not in (Status.UNDONE, Status.RELEASED)

    @property
    def resumable(self) -> bool:
        return self.status in (Status.UNFINISHED, Status.PARTIAL)

    @property
    def title(self) -> str:
        return f"{self.id} ({self.name})"


class History:
    def __init__(self, world: str) -> None:
        """`world` is the identity kept in the world itself, which outlasts a change of host or port."""
        self.world, self.folder = world, home()

    def records(self, *statuses: Status) -> list[Record]:
        """Newest first. By default, all that got as far as writing."""
        wanted = set(statuses) or set(Status) - {Status.BACKING_UP}
        with transaction(self.folder) as database:
            rows = database.execute("SELECT * FROM changes WHERE world = ? ORDER BY id DESC", [self.world])
            return [_record(row) for row in rows if row["status"] in wanted]

    def numbered(self, number: int) -> Record:
        if found := next((record for record in self.records() if record.id == number), None):
            return found
        raise HearthwrightError(f"This world has no build {number}.", remedy="See hearthwright builds.")

    def add(self, record: Record) -> Record:
        name = record.name.encode(errors="replace").decode()
        values = (
            *(self.world, record.key, record.kind, name, record.dimension),
            *(json.dumps(record.low), json.dumps(record.high), record.status, record.made),
            json.dumps(record.details),
        )
        with transaction(self.folder) as database:
            added = database.execute(f"INSERT INTO changes VALUES (NULL{', ?' * len(values)})", values)
            return replace(record, id=added.lastrowid or 0, name=name)

    def update(self, record: Record, status: Status | None = None, **details: Any) -> Record:
        record = replace(record, status=status or record.status, details={**record.details, **details})
        with transaction(self.folder) as database:
            values = record.status, json.dumps(record.details), record.id
            database.execute("UPDATE changes SET status = ?, details = ? WHERE id = ?", values)
        return record

    def remove(self, record: Record) -> None:
        with transaction(self.folder) as database:
            database.execute("DELETE FROM changes WHERE id = ?", [record.id])

    def owe(self, dimension: str, commands: Iterable[str]) -> list[int]:
        """Notes the commands that take back what we are about to do."""
        with transaction(self.folder) as database:
            insert = "INSERT INTO debts VALUES (NULL, ?, ?, ?)"
            return [database.execute(insert, (self.world, dimension, c)).lastrowid or 0 for c in commands]

    def debts(self) -> list[tuple[int, str, str]]:
        """Each one's number, dimension and command, newest first."""
        query = "SELECT id, dimension, command FROM debts WHERE world = ? ORDER BY id DESC"
        with transaction(self.folder) as database:
            return [tuple(row) for row in database.execute(query, [self.world])]

    def paid(self, debts: Iterable[int]) -> None:
        with transaction(self.folder) as database:
            database.executemany("DELETE FROM debts WHERE id = ?", [[debt] for debt in debts])

    @contextmanager
    def locked(self, watcher: Watcher) -> Iterator[None]:
        """One change to a world at a time. The system frees the lock of a process that is killed."""
        with transaction(self.folder):
            lock = sqlite3.connect(self.folder / f"{self.world}.lock", timeout=_LOCK_POLL)
        with closing(lock):
            while not _taken(lock):
                watcher.step("Waiting for another change to this world", 0, 1)
            yield


def _taken(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _record(row: sqlite3.Row) -> Record:
    return Record(
        **{name: row[name] for name in ("id", "key", "kind", "name", "dimension", "made")},
        low=tuple(json.loads(row["low"])),
        high=tuple(json.loads(row["high"])),
        status=Status(row["status"]),
        details=json.loads(row["details"]),
    )
