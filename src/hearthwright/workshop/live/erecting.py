"""One placing, from the first look at the site to the record of what it left."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.commands.differences import may_hold_data
from hearthwright.geometry.masks import Mask
from hearthwright.model.errors import ServerError
from hearthwright.model.finding import Finding, Report
from hearthwright.server.changing import Manner, bring_about
from hearthwright.server.edits import by_hand
from hearthwright.server.guarding import Guard, OccupiedError, at_risk
from hearthwright.server.patches import Patch
from hearthwright.server.site import (
    other_data,
    read_again,
    read_site,
    refuse_outside,
    surroundings,
    with_data,
)
from hearthwright.server.summoning import missing, summon, summons
from hearthwright.server.verifying import differing
from hearthwright.server.world import World
from hearthwright.server.writers import estimate
from hearthwright.workshop.live import conflicts
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.live.promises import Promise, run_raw
from hearthwright.workshop.live.telling import (
    finding_of,
    having_done,
    lacking,
    noting,
    telling_how_to_go_on,
    with_moved,
    with_result,
)
from hearthwright.workshop.memory.backups import Backups
from hearthwright.workshop.memory.history import Record, Status
from hearthwright.workshop.memory.recording import begin, seal
from hearthwright.workshop.memory.sessions import Session

_TRIPS_A_LAYER = 60
"""To read a layer of the site: fewer on a plain, and more in a forest."""
_BLOCKS_A_TRIP = 7
"""To verify them three times, with their data."""


@dataclass(frozen=True, kw_only=True)
class Job:
    world: World
    name: str
    wanted: Patch
    at: Cell
    fingerprint: str
    request: str
    promise: Promise | None
    findings: tuple[Finding, ...] = ()
    earlier: Record | None
    """The same blocks at the same place, finished or not."""
    recheck: Callable[[], Report] = Report
    by: str | None = None
    """The player who asked for it."""

    @property
    def tag(self) -> str:
        return f"hearthwright.{self.fingerprint}"


def erect(work: Session, job: Job, manner: Manner) -> Changed:
    world, (low, high) = job.world, job.wanted.box
    told = Changed(status="placed", name=job.name, dimension=world.dimension, low=low, high=high)
    told = noting(told, *job.findings)
    with world.loaded(surroundings(job.wanted.box), watcher=work.watcher):
        refuse_outside(world, job.wanted.box)
        return _Erection(work, job, manner, told).run()


class _Erection:
    """`told` grows with each step, so that a failure can say what was done before it."""

    def __init__(self, work: Session, job: Job, manner: Manner, told: Changed) -> None:
        self.work, self.job, self.manner, self.told = work, job, manner, told
        self.world, self.wanted, self.watcher = job.world, job.wanted, work.watcher
        self.record = job.earlier if job.earlier and job.earlier.resumable else None
        self.standing = job.earlier if job.earlier and job.earlier.status == Status.DONE else None
        is_summoned = self.standing or (self.record and self.record.details.get("summoned"))
        self.summons = {} if is_summoned else missing(self.world, summons(self.world, job.wanted, job.tag))
        self.raw = job.promise.raw if job.promise and not self.standing else ()
        self.site: Patch | None = None
        """As just read: with its margin for a backup, or on a resume within the box."""

    def run(self) -> Changed:
        earlier = self.record or self.standing
        self.told = replace(self.told, id=earlier.id if earlier else None, resumed=bool(self.record))
        try:
            with self.work.with_markers(self.world):
                differs = self._differing() if earlier or self.work.consent.dry_run else self._read()
                self.told = replace(self.told, cells=int(differs.sum()))
                edited = self._edits(differs)
                if not (
                    self.record or self.summons or self.raw or (edited if self.standing else differs.any())
                ):
                    return self._unchanged()
                self.told = noting(self.told, *edited, *self._obstacles(differs))
                if self.work.consent.dry_run:
                    return self._planned(differs)
                if not self.told.ok:
                    return replace(self.told, status="refused")
                self._change(differs)
        except ServerError as error:
            found = finding_of(error, "occupied" if isinstance(error, OccupiedError) else "server")
            if self.record:
                return lacking(self.told, "the rest: run it again, or undo it", found)
            cells = self.told.cells or int(self._differing().sum())
            told = lacking(self.told, "the backup, and so no block was written", found)
            return replace(told, status="failed", cells=cells, wrong=cells)
        return self.told

    def _differing(self, wanted: Patch | None = None) -> Mask:
        build, corner = (wanted or self.wanted).build, self.wanted.corner
        # Dirt passes for grass that has died, but a resume must not take it for grass that was laid.
        exact = self.record is not None
        return differing(self.world, build, corner, watcher=self.watcher, exact=exact, stage="Comparing")

    def _read(self) -> Mask:
        """Where little is in place yet, the reading that the backup needs is the cheapest comparison too."""
        self.site = read_site(self.world, self.wanted, self.watcher)
        differs = self.wanted.unlike(self.site.framed(self.wanted.box))
        holders = self.wanted.holding(may_hold_data) & ~differs
        return differs | self._differing(self.wanted.only(holders)) if holders.any() else differs

    def _edits(self, differs: Mask) -> list[Finding]:
        """What players did since this same build was placed, or begun."""
        world, wanted, force = self.world, self.wanted, self.work.consent.force
        if self.record:
            before = Backups().read(self.record, "before", world.game).framed(wanted.box).only(wanted.known)
            guess = wanted.overlaid(before, differs)
            now = read_again(world, guess, self.watcher, wanted.build.palette)
            self.site = now = with_data(world, now, differs, self.watcher)
            data = differs & conflicts.refilled(now, before, wanted)
            return list(
                conflicts.edits(now, differs & conflicts.strays(now, before, wanted), data, force=force)
            )
        if self.standing and differs.any():
            after = Backups().read(self.standing, "after", world.game).framed(wanted.box).only(differs)
            now = with_data(world, read_again(world, after, self.watcher), differs, self.watcher)
            return list(conflicts.edits(now, after.unlike(now, by_hand), other_data(after, now), force=force))
        return []

    def _obstacles(self, differs: Mask) -> list[Finding]:
        if not differs.any():
            return []
        consent, own = self.work.consent, self.record or self.standing
        # A build that we went over by consent is not asked about again.
        others = [
            r for r in self.work.history.records() if r.kind == "place" and r.id > (own.id if own else 0)
        ]
        return [
            *conflicts.overlaps(others, self.world.dimension, self.wanted, differs, force=consent.force),
            *conflicts.occupying(self.world, at_risk(self.wanted, differs), self.job.tag, consent),
        ]

    def _unchanged(self) -> Changed:
        told = replace(self.told, status="unchanged", cells=0)
        if not (cells := self.told.cells):
            return told
        message = f"{cells:,} cells differ through use or by themselves, as an open door does, and were left."
        return noting(told, Finding(rule="verify", severity="note", message=message))

    def _planned(self, differs: Mask) -> Changed:
        wanted, manner = self.wanted, self.manner
        todo = wanted.only(differs).build
        trips = estimate(self.world, todo, method=manner.method, folder=manner.folder)
        trips += int(np.count_nonzero(wanted.build.grid)) // _BLOCKS_A_TRIP
        trips += 0 if self.record else _TRIPS_A_LAYER * wanted.build.size[1]
        return replace(self.told, status="planned", trips=trips, entities=len(self.summons))

    def _change(self, differs: Mask) -> None:
        work, job, world, wanted = self.work, self.job, self.world, self.wanted
        blocks = wanted.framed(wanted.box)  # without the entities
        box = at_risk(wanted, differs) if differs.any() else None
        guard = Guard(world, box, self.watcher, move_players=work.consent.move_players, ignoring=job.tag)
        if self.record:
            before = Backups().read(self.record, "before", world.game)
            # What is right already is left as it is, though its chest be full.
            site = blocks.overlaid(self.site or blocks, differs)
        else:
            details = {
                "at": job.at,
                "fingerprint": job.fingerprint,
                "request": job.request,
                "promise": job.promise and job.promise.to_dict(),
                "tag": job.tag,
                "by": job.by,
                "entities": len(self.summons),
            }
            read = self.site or read_site(world, wanted, self.watcher)
            self.record, before = begin(
                work, world, wanted, read, kind="place", name=job.name, details=details
            )
            site = before.framed(wanted.box)
            self.told = replace(self.told, id=self.record.id)
        record = self.record
        self.told = having_done(self.told, f"backed up {int(before.known.sum()):,} cells")
        advice = f"Build {record.id} is unfinished: run hearthwright place --resume, or hearthwright undo."
        with telling_how_to_go_on(advice):
            guard.look()
            with work.without_drops(world):
                result = bring_about(world, blocks, site, self.manner, guard)
            self.told = with_result(with_moved(self.told, guard.moved), result, blocks)
            record = self._run_steps(self._summon(record))
            seal(work, world, record, before, blocks, Status.PARTIAL if self.told.not_done else Status.DONE)
            if job.promise:
                self._checked("the plan's contract", job.promise.inspect(world, job.at, blocks, self.watcher))
            self.told = noting(self.told, *(f for f in job.recheck().findings if f not in self.told.findings))

    def _summon(self, record: Record) -> Record:
        absent = summon(self.world, self.summons, self.watcher)
        self.told = replace(self.told, entities=len(self.summons) - absent)
        if not absent:
            return self.work.history.update(record, summoned=True)
        message = f"{absent:,} of its entities could not be summoned."
        found = Finding(rule="entities", message=message, remedy="See hearthwright builds --audit 50.")
        self.told = lacking(self.told, f"{absent:,} entities", found)
        return record

    def _run_steps(self, record: Record) -> Record:
        """Each is counted before it is sent, so that a resume never runs one twice."""
        for number in range(record.details.get("steps_run", 0), len(self.raw)):
            self.watcher.step("Running the plan's commands", number, len(self.raw))
            record = self.work.history.update(record, steps_run=number + 1)
            self.told = noting(self.told, run_raw(self.world, self.raw[number]))
        return record

    def _checked(self, what: str, findings: tuple[Finding, ...]) -> None:
        kept = tuple(each for each in self.told.findings if not each.rule.startswith("contract"))
        self.told = having_done(
            replace(self.told, findings=(*kept, *findings)), f"checked {what} in the world"
        )
