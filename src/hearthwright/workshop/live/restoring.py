"""Taking back everything that was placed in a world."""

from collections.abc import Container
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR_NAMES
from hearthwright.model.errors import FileError, ServerError
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.workshop.live.builds import standing
from hearthwright.workshop.live.conflicts import sharing
from hearthwright.workshop.live.undoing import undo
from hearthwright.workshop.memory.backups import Backups
from hearthwright.workshop.memory.history import Record, Status


@dataclass(frozen=True, kw_only=True)
class Restoration:
    id: int
    name: str
    dimension: str
    low: Cell
    high: Cell
    undone: bool = False
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Restored:
    builds: tuple[Restoration, ...]
    """Newest first."""
    dry_run: bool

    @property
    def ok(self) -> bool:
        return self.dry_run or all(each.undone for each in self.builds)

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, **asdict(self)}


def restore_all(
    world: World,
    *,
    move_players: bool = False,
    dry_run: bool = False,
    agreed: Container[int] | None = None,
    watcher: Watcher = UNWATCHED,
) -> Restored:
    """In every dimension. Clearings stay, and a build that cannot be undone does not stop the others.

    It is a dry run too if a build stands whose id is not among those `agreed`.
    """
    records = standing(world)
    builds = [
        Restoration(id=each.id, name=each.name, dimension=each.dimension, low=each.low, high=each.high)
        for each in records
        if each.kind != "clear" and not _cleared_away(each, records)
    ]
    dry_run |= agreed is not None and any(build.id not in agreed for build in builds)
    if not dry_run:
        builds = [_undone(world, build, move_players, watcher) for build in builds]
    return Restored(tuple(builds), dry_run)


def _cleared_away(build: Record, records: list[Record]) -> bool:
    """Whether later clearings have removed every block that it brought."""
    clearings = [r for r in records if r.kind == "clear" and r.status == Status.DONE and r.id > build.id]
    if not clearings:
        return False
    try:
        wanted = Backups().read(build, "wanted")
        brought = wanted.unlike(Backups().read(build, "before").framed(wanted.box))
        brought &= wanted.holding(lambda state: state.name not in AIR_NAMES)
        removed = sharing(clearings, build.dimension, wanted, brought).values()
    except FileError:
        return False  # Its undo will say which backup is missing.
    return bool(removed) and np.array_equal(np.logical_or.reduce(list(removed)), brought)


def _undone(world: World, build: Restoration, move_players: bool, watcher: Watcher) -> Restoration:
    try:
        changed = undo(world, build.id, move_players=move_players, watcher=watcher)
    except (FileError, ServerError) as error:
        return replace(build, problems=(str(error),))
    errors = (
        f"{each.message} {each.remedy}".strip() for each in changed.findings if each.severity == "error"
    )
    return replace(build, undone=changed.ok, problems=tuple(errors))
