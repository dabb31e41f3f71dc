"""A change that can be undone: a verified backup before it, and a record of what it left."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

from hearthwright.geometry.masks import Mask
from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.model.layout import Box
from hearthwright.server import ledger
from hearthwright.server.block_data import release_block_data, save_block_data
from hearthwright.server.guarding import Guard
from hearthwright.server.patches import Patch
from hearthwright.server.site import read_again, read_site, refuse_outside, surroundings, with_data
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.workshop.memory.backups import Backups
from hearthwright.workshop.memory.history import Record, Status
from hearthwright.workshop.memory.sessions import NAMELESS, Session, session

_LONGEST_NAME = 80


def begin(
    work: Session,
    world: World,
    wanted: Patch,
    site: Patch,
    *,
    kind: str,
    name: str,
    details: Mapping[str, Any],
) -> tuple[Record, Patch]:
    """Backs up the site, with its blocks' data. If that fails, nothing is recorded and nothing is kept."""
    if work.history.world == NAMELESS:
        raise ServerError(
            "The server accepts commands, but keeps nothing in its storage, so no backup can be made.",
            remedy="Run `hearthwright doctor`. A proxy or a plugin may be swallowing commands.",
        )
    (low, high), backups = wanted.box, Backups()
    record = Record(
        key=f"b{uuid4().hex[:15]}",
        kind=kind,
        name=name[:_LONGEST_NAME],
        dimension=world.dimension,
        low=low,
        high=high,
        status=Status.BACKING_UP,
        details=details,
    )
    backups.refuse_excess()
    for abandoned in work.history.records(Status.BACKING_UP):
        _forget(work, world, abandoned)
    record = work.history.add(record)
    try:
        before = Patch(
            save_block_data(world, site.build, site.corner, record.key, watcher=work.watcher), site.corner
        )
        backups.write(record, "before", before)
        backups.write(record, "wanted", wanted)
        backups.refuse_excess()
        enter(world, replace(record, status=Status.UNFINISHED))
        # Else a crash could keep the new blocks and lose the stored contents of the old ones.
        world.run("save-all flush")
    except HearthwrightError:
        with suppress(HearthwrightError):
            _forget(work, world, record)
        raise
    return work.history.update(record, Status.UNFINISHED), before


def seal(work: Session, world: World, record: Record, before: Patch, wanted: Patch, status: Status) -> Record:
    """Notes what stands there now, so that undo can tell our work from that of players."""
    wanted = wanted.framed(before.box)
    after = read_again(world, before.overlaid(wanted), work.watcher, before.build.palette)
    Backups().write(record, "after", with_data(world, after, wanted.known, work.watcher))
    enter(world, replace(record, status=status))
    return work.history.update(record, status)


def discard_backup(world: World, record: Record) -> None:
    release_block_data(world, record.key)
    Backups().remove(record)


def _forget(work: Session, world: World, record: Record) -> None:
    Backups().remove(record)
    release_block_data(world, record.key)
    ledger.strike(world, record.key)
    work.history.remove(record)


def enter(world: World, record: Record) -> None:
    fields = "kind", "name", "dimension", "low", "high", "made"
    ledger.enter(world, record.key, {f: getattr(record, f) for f in fields} | {"status": record.status.value})


@dataclass
class Change:
    id: int
    site: Build
    """The box as it was."""
    watcher: Guard
    """Step with this one while writing, so that players are looked for again."""
    expected: Build | None = None
    failed: bool = False

    def expect(self, build: Build) -> None:
        """What the box should hold in the end. It saves reading the box again."""
        self.expected = build


@contextmanager
def recorded(
    world: World,
    box: Box,
    *,
    kind: str,
    name: str,
    touched: Mask | None = None,
    move_players: bool = False,
    watcher: Watcher = UNWATCHED,
) -> Iterator[Change]:
    """For a caller that does its own writing, within the box or only within its `touched` cells."""
    scope = Patch.whole(box, world.game.data_version, touched)
    with session(world, watcher) as work, world.loaded(surroundings(box), watcher=watcher):
        refuse_outside(world, box)
        guard = Guard(world, box, watcher, move_players=move_players)
        guard.look()
        with work.with_markers(world):
            record, before = begin(
                work, world, scope, read_site(world, scope, watcher), kind=kind, name=name, details={}
            )
            site = before.framed(box)
            change = Change(record.id, site.build, guard)
            guard.look()
            with work.without_drops(world):
                yield change
            after = site.overlaid(Patch(change.expected, box[0])) if change.expected else site
            status = Status.PARTIAL if change.failed else Status.DONE
            seal(work, world, record, before, after.only(scope.known), status)
