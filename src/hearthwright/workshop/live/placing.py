"""Placing a build in a live world: look first, back up, write, verify, and remember."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import floor
from pathlib import Path
from time import monotonic
from typing import Any

from hearthwright.blocks.sides import Cell
from hearthwright.model.boxes import moved
from hearthwright.model.errors import FileError, HearthwrightError
from hearthwright.model.finding import Report
from hearthwright.server.changing import Manner
from hearthwright.server.patches import Patch
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.server.writers import check_method
from hearthwright.workshop.amendments import UNAMENDED, Amendments
from hearthwright.workshop.files.conversion import UNCONVERTED, Conversion
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.live.erecting import Job, erect
from hearthwright.workshop.live.grounding import checked_in_place, on_ground
from hearthwright.workshop.live.promises import Promise
from hearthwright.workshop.live.siting import Sited, Wish, fingerprint, patch_of, sited
from hearthwright.workshop.live.telling import shifted
from hearthwright.workshop.live.worldedit_settings import WorldEditSettings
from hearthwright.workshop.memory.backups import Backups
from hearthwright.workshop.memory.history import Record, Status
from hearthwright.workshop.memory.sessions import Consent, Session, session
from hearthwright.workshop.sources import FileSource, Finished, PlanFile, Source


def refuse_faults(source: Source, at: object, near: str | None, method: str, folder: Path | None) -> None:
    """What is wrong whatever the server says, so that it can be told before connecting."""
    check_method(method, folder)
    if folder is not None and not folder.is_dir():
        raise FileError(
            f"{folder} is not a folder.", remedy="Give the folder that holds the world's level.dat."
        )
    if isinstance(source, FileSource) and not source.path.is_file():
        raise FileError(f"Cannot read {source.path}: there is no such file.", remedy="Check the path.")
    is_plan = isinstance(source, PlanFile) or (isinstance(source, Finished) and source.plan)
    if at is not None and near is not None:
        raise HearthwrightError("It cannot go to two places.", remedy="Give --at or --near, not both.")
    if at is None and near is None and not is_plan:
        raise HearthwrightError("Where should it go?", remedy="Add --at X Y Z, or --near PLAYER.")


def _cell(at: Any) -> Cell:
    try:
        x, y, z = map(floor, at)
    except (OverflowError, TypeError, ValueError):
        raise HearthwrightError(f"{at!r:.60} is no place.", remedy="Give x, y and z as numbers.") from None
    return x, y, z


def _manner(method: str, folder: Path | None) -> Manner:
    check_method(method, folder)
    return Manner(method, folder, WorldEditSettings.read().limits())


def place(
    world: World,
    source: Source,
    *,
    at: Cell | None = None,
    near: str | None = None,
    on_ground: bool = False,
    dimension: str | None = None,
    seed: int = 0,
    amendments: Amendments = UNAMENDED,
    conversion: Conversion = UNCONVERTED,
    method: str = "auto",
    folder: Path | None = None,
    trust: bool = False,
    force: bool = False,
    move_players: bool = False,
    dry_run: bool = False,
    by: str | None = None,
    watcher: Watcher = UNWATCHED,
) -> Changed:
    """Asked again after a kill, it goes on where it stopped. A plan needs neither `at` nor `near`.

    A refusal or a failure is a result that is not `ok`. Bad input, a lost server and a cancel raise.
    """
    refuse_faults(source, at, near, method, folder)
    manner, start = _manner(method, folder), (world.trips, monotonic())
    wish = Wish(
        source=source,
        at=None if at is None else _cell(at),
        near=near,
        on_ground=on_ground,
        dimension=dimension,
        seed=seed,
        amendments=amendments,
        conversion=conversion,
        trust=trust,
    )
    site = sited(world, wish)
    if not site.report.ok:
        return _failing_checks(site, site.report)
    with session(world, watcher, Consent(force, move_players, dry_run)) as work:
        job = _job(work, site, wish)
        return work.timed(erect(work, replace(job, by=by), manner) if isinstance(job, Job) else job, *start)


def resume(
    world: World,
    number: int | None = None,
    *,
    method: str = "auto",
    folder: Path | None = None,
    force: bool = False,
    move_players: bool = False,
    dry_run: bool = False,
    watcher: Watcher = UNWATCHED,
) -> Changed:
    """Finishes that placing, or the latest that was cut short, from the history alone."""
    manner, start = _manner(method, folder), (world.trips, monotonic())
    with session(world, watcher, Consent(force, move_players, dry_run)) as work:
        for record in work.history.records(Status.UNFINISHED, Status.PARTIAL):
            if record.kind == "place" and number in (None, record.id):
                return work.timed(erect(work, _recorded_job(world, record), manner), *start)
    raise HearthwrightError("No build in this world is unfinished.", remedy="See hearthwright builds.")


def _job(work: Session, site: Sited, wish: Wish) -> Job | Changed:
    records = [each for each in work.history.records() if each.undoable]
    for record in records:
        # Our own house has changed the ground, and a player has moved on since the run that was cut short.
        is_bound = record.resumable or (wish.on_ground and wish.near is None)
        if is_bound and record.details.get("request") == site.request:
            return _recorded_job(site.world, record)
    build, corner, report = site.build, site.corner, site.report
    recheck: Callable[[], Report] = Report
    if wish.on_ground:
        x, z = (corner[axis] + build.size[axis] // 2 for axis in (0, 2)) if wish.near else site.at[::2]
        with work.with_markers(site.world):
            grounded = on_ground(
                site.world,
                wish.source,
                x=x,
                z=z,
                seed=wish.seed,
                amendments=wish.amendments,
                conversion=wish.conversion,
                watcher=work.watcher,
            )
        build, corner, report = grounded.build, grounded.corner, grounded.report
        if not report.ok:
            return _failing_checks(replace(site, build=build, at=moved(build.anchor, corner)), report)

        def recheck() -> Report:
            return Report(
                shifted(checked_in_place(site.world, grounded, watcher=work.watcher).findings, corner)
            )

    wanted = patch_of(build, corner, site.world)
    mark = fingerprint(wanted, site.world)
    return Job(
        world=site.world,
        name=build.name,
        wanted=wanted,
        at=moved(build.anchor, corner),
        fingerprint=mark,
        request=site.request,
        promise=site.promise,
        findings=shifted(report.findings, corner),
        earlier=next((each for each in records if each.details.get("fingerprint") == mark), None),
        recheck=recheck,
    )


def _recorded_job(world: World, record: Record) -> Job:
    details = record.details
    return Job(
        world=world.within(record.dimension),
        name=record.name,
        wanted=Backups().read(record, "wanted", world.game),
        at=tuple(details["at"]),
        fingerprint=details["fingerprint"],
        request=details["request"],
        promise=details["promise"] and Promise.from_dict(details["promise"]),
        earlier=record,
    )


def _failing_checks(site: Sited, report: Report) -> Changed:
    low, high = Patch(site.build, site.corner).box
    return Changed(
        status="refused",
        name=site.build.name,
        dimension=site.world.dimension,
        low=low,
        high=high,
        findings=shifted(report.findings, low),
    )
