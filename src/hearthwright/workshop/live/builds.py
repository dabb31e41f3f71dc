"""What has been built in a world, by us or by others, and giving up backups."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.model.finding import Finding, Report
from hearthwright.server import ledger
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.workshop.live.telling import finding_of
from hearthwright.workshop.memory.backups import Backups
from hearthwright.workshop.memory.history import Record, Status
from hearthwright.workshop.memory.recording import discard_backup, enter
from hearthwright.workshop.memory.sessions import history_of, session


@dataclass(frozen=True, kw_only=True)
class Listed:
    id: int | None = None
    """None if it is not in our history, and so cannot be undone from here."""
    source: str
    """`history`, `world` for another computer's build, or `mcbuilder`."""
    kind: str = "place"
    name: str
    status: str
    dimension: str | None
    low: tuple[int, ...] | None
    high: tuple[int, ...] | None = None
    made: str | None = None
    backup_bytes: int = 0


@dataclass(frozen=True)
class Builds:
    builds: tuple[Listed, ...]
    backup_bytes: int
    """Of all worlds, which share the quota."""
    quota_bytes: int
    findings: tuple[Finding, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | Report(self.findings).to_dict()


def standing(world: World) -> list[Record]:
    """The changes that can be undone, newest first."""
    return [record for record in history_of(world).records() if record.undoable]


def builds(world: World) -> Builds:
    """Ours, oldest first, and then those that only the world knows of."""
    backups, records = Backups(), history_of(world).records()[::-1]
    listed = [replace(_ours(record), backup_bytes=backups.size(record)) for record in records]
    keys, findings = {record.key for record in records}, []
    listed += [_from_ledger(entry) for key, entry in ledger.entries(world).items() if key not in keys]
    try:
        listed += map(_from_registry, ledger.registered(world))
    except ServerError as error:
        findings.append(finding_of(error, "registry", "warning"))
    return Builds(tuple(listed), backups.size(), backups.quota, tuple(findings))


def release(world: World, number: int, *, watcher: Watcher = UNWATCHED) -> Listed:
    """Deletes a backup. The build stays, and can no longer be undone."""
    with session(world, watcher) as work:
        record = work.history.numbered(number)
        if record.status == Status.UNDONE:
            raise HearthwrightError(f"Build {record.title} was undone, and has no backup.")
        record = work.history.update(record, Status.RELEASED)
        discard_backup(world, record)
        enter(world, record)
        return _ours(record)


def _ours(record: Record) -> Listed:
    same = {
        name: getattr(record, name) for name in ("id", "kind", "name", "dimension", "low", "high", "made")
    }
    return Listed(source="history", status=record.status.value, **same)


def _from_ledger(entry: Any) -> Listed:
    entry = entry if isinstance(entry, dict) else {}
    words: Any = {name: str(entry.get(name, "")) for name in ("kind", "name", "status", "dimension", "made")}
    return Listed(source="world", low=_cell(entry.get("low")), high=_cell(entry.get("high")), **words)


def _from_registry(row: dict[str, Any]) -> Listed:
    return Listed(
        source="mcbuilder",
        name="/".join(str(row[part]) for part in ("project", "element") if row.get(part)),
        status=str(row.get("status") or ""),
        dimension=row["dimension"] and str(row["dimension"]),
        low=_cell([row.get(axis) for axis in "xyz"]),
    )


def _cell(value: Any) -> tuple[int, ...] | None:
    is_cell = isinstance(value, list) and len(value) == 3 and all(isinstance(at, int) for at in value)
    return tuple(map(int, value)) if is_cell else None
