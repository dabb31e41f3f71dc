"""The SQLite file that holds the history and the audit trail."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from pydantic import Field

from hearthwright.model.errors import FileError
from hearthwright.workshop.settings import Settings

SCHEMA_VERSION = 1

_PATIENCE = 30
"""Seconds to wait for another process's transaction."""
_TABLES = (
    """CREATE TABLE changes (id INTEGER PRIMARY KEY AUTOINCREMENT, world TEXT NOT NULL, key TEXT NOT NULL,
    kind TEXT NOT NULL, name TEXT NOT NULL, dimension TEXT NOT NULL, low TEXT NOT NULL, high TEXT NOT NULL,
    status TEXT NOT NULL, made TEXT NOT NULL, details TEXT NOT NULL)""",
    "CREATE TABLE debts (id INTEGER PRIMARY KEY, world TEXT NOT NULL, dimension TEXT NOT NULL, command TEXT)",
    "CREATE TABLE audit (id INTEGER PRIMARY KEY, time TEXT, server TEXT, command TEXT, reply TEXT)",
)


class HomeSettings(Settings):
    hearthwright_home: Path = Path("~/.hearthwright")
    hearthwright_backup_quota_mb: float = Field(1024, gt=0, description="a number of megabytes, such as 1024")


def home() -> Path:
    return HomeSettings.read().hearthwright_home.expanduser().absolute()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@contextmanager
def transaction(folder: Path) -> Iterator[sqlite3.Connection]:
    """Each has a connection of its own, so any thread or process may open one. Raises FileError."""
    path = folder / "history.sqlite"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            database.execute("BEGIN IMMEDIATE")
            _prepare(database, path)
            yield database
            database.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise FileError(
            f"Cannot use the history in {path}: {error}.",
            remedy="Set HEARTHWRIGHT_HOME to a folder that can be written. Move a damaged file away.",
        ) from error


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise FileError(
            f"{path} has schema version {version}, and this version reads up to {SCHEMA_VERSION}.",
            remedy="Upgrade Hearthwright.",
        )
    if not version:
        for table in _TABLES:
            database.execute(table)
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
