"""Putting back what a change replaced."""

from dataclasses import replace
from functools import partial
from time import monotonic

from hearthwright.blocks.support import needs
from hearthwright.geometry.masks import Mask, grown, neighbour
from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.model.finding import Finding
from hearthwright.server import ledger
from hearthwright.server.block_data import restore_block_data
from hearthwright.server.changing import Manner, bring_about
from hearthwright.server.drifting import TURF, covers
from hearthwright.server.edits import by_hand, wild_leaves
from hearthwright.server.guarding import Guard, OccupiedError, at_risk
from hearthwright.server.occupants import remove_tagged
from hearthwright.server.patches import Patch
from hearthwright.server.site import other_data, read_again, with_data, without_data
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.server.writers import estimate, write
from hearthwright.server.writers.outcome import FILL
from hearthwright.workshop.live import conflicts
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.live.telling import (
    finding_of,
    lacking,
    noting,
    telling_how_to_go_on,
    with_moved,
    with_result,
)
from hearthwright.workshop.live.worldedit_settings import WorldEditSettings
from hearthwright.workshop.memory.backups import Backups
from hearthwright.workshop.memory.history import History, Record, Status
from hearthwright.workshop.memory.recording import discard_backup
from hearthwright.workshop.memory.sessions import Consent, Session, session


def undo(
    world: World,
    number: int | None = None,
    *,
    force: bool = False,
    move_players: bool = False,
    dry_run: bool = False,
    watcher: Watcher = UNWATCHED,
) -> Changed:
    """Takes back that change, or the latest. If it is cut short, asking again finishes it."""
    start = world.trips, monotonic()
    manner = Manner(worldedit=WorldEditSettings.read().limits())
    with session(world, watcher, Consent(force, move_players, dry_run)) as work:
        record = _chosen(work.history, number)
        if record.status == Status.UNDONE:
            return replace(_told(record), status="unchanged")
        world, before = world.within(record.dimension), Backups().read(record, "before", world.game)
        with world.loaded(before.box, watcher=watcher), work.with_markers(world):
            return work.timed(_undo(work, world, record, before, manner), *start)


def _chosen(history: History, number: int | None) -> Record:
    if number is None:
        records = history.records(Status.UNDOING) or [each for each in history.records() if each.undoable]
        if not records:
            raise HearthwrightError(
                "There is nothing to undo in this world.", remedy="See hearthwright builds."
            )
        return records[0]
    if (record := history.numbered(number)).status == Status.RELEASED:
        raise HearthwrightError(
            f"The backup of build {record.title} was released.", remedy="Remove it with hearthwright clear."
        )
    return record


def _told(record: Record) -> Changed:
    return Changed(
        status="undone",
        id=record.id,
        name=record.name,
        dimension=record.dimension,
        low=record.low,
        high=record.high,
        resumed=record.status == Status.UNDOING,
    )


def _undo(work: Session, world: World, record: Record, before: Patch, manner: Manner) -> Changed:
    start = world.trips
    consent, backups, tag = work.consent, Backups(), record.details.get("tag")
    wanted = backups.read(record, "wanted", world.game).framed(before.box)
    is_sealed = backups.path(record, "after").exists()
    after = backups.read(record, "after", world.game) if is_sealed else before.overlaid(wanted)
    ours = wanted.known & before.known
    now = read_again(world, after.only(before.known), work.watcher, before.build.palette)
    now = with_data(world, now, ours, work.watcher)

    scope = ours | _disturbed(before, after, now, is_sealed) | _smothered(before, wanted, now)
    todo = scope & (before.unlike(now) | other_data(before, now))
    if record.status == Status.DONE:
        blocks, data = after.unlike(now, by_hand), other_data(after, now)
    else:
        blocks, data = conflicts.strays(now, before, after), conflicts.refilled(now, before, after)
    # A player's torch on the outside of our wall would fall with it.
    hung = now.holding(needs) & ~scope & grown(todo, corners=False)
    later = [each for each in work.history.records() if each.id > record.id]
    told = noting(
        replace(_told(record), cells=int(todo.sum())),
        *conflicts.overlaps(later, world.dimension, before, todo, force=consent.force),
        *conflicts.edits(now, blocks & (todo | hung), data & todo, force=consent.force),
    )
    box = at_risk(before, todo) if todo.any() else None
    told = noting(told, *conflicts.occupying(world, box, tag, consent) if box else ())
    target = without_data(before.only(scope))
    site = without_data(now).overlaid(now, todo)
    if consent.dry_run:
        # The real run looks just as this one did, and then verifies twice.
        trips = estimate(world, target.build, existing=site.build) + 2 * (world.trips - start)
        return replace(told, status="planned", trips=trips, entities=record.details.get("entities", 0))
    if not told.ok:
        return replace(told, status="refused")

    guard = Guard(world, box, work.watcher, move_players=consent.move_players, ignoring=tag)
    restore = partial(restore_block_data, world, before.only(scope).build, before.corner, record.key)
    record = work.history.update(record, Status.UNDOING)
    try:
        with telling_how_to_go_on(f"Build {record.id} is partly undone: run hearthwright undo {record.id}."):
            guard.look()
            with work.without_drops(world):
                told = _without_entities(world, record, told)
                result = bring_about(world, target, site, manner, guard, partial(restore, watcher=guard))
                _restore_cave_air(world, before, guard)
            told = with_result(with_moved(told, guard.moved), result, target)
            if not told.not_done:
                _finish(work, world, record, later, before.only(scope))
    except ServerError as error:
        found = finding_of(error, "occupied" if isinstance(error, OccupiedError) else "server")
        return lacking(told, "the rest: run it again", found)
    return told


def _disturbed(before: Patch, after: Patch, now: Patch, is_sealed: bool) -> Mask:
    """The cells round a change that it altered, and that nobody has built on since."""
    if not is_sealed:
        return before.unlike(now) & (~before.unlike(now, by_hand) | now.holding(lambda s: s.name == "air"))
    decayed = before.holding(wild_leaves) & before.unlike(now)
    return (before.unlike(after) | decayed) & ~after.unlike(now, by_hand)


def _smothered(before: Patch, wanted: Patch, now: Patch) -> Mask:
    """Grass dies under a floor, and may do so long after the build was recorded."""
    died = before.holding(lambda state: state.name in TURF) & now.holding(lambda state: state.name == "dirt")
    covered: Mask = neighbour(wanted.holding(covers), "up")
    return died & covered


def _restore_cave_air(world: World, before: Patch, watcher: Watcher) -> None:
    """Water that drains from a cave leaves plain air, which verifying takes for the same."""
    caves = before.holding(lambda state: state.name == "cave_air")
    if caves.any():
        now = read_again(world, before.only(caves), watcher)
        drained = now.holding(lambda state: state.name == "air")
        wanted, existing = (each.only(drained).build for each in (before, now))
        write(world, wanted, before.corner, existing=existing, method=FILL, watcher=watcher)


def _without_entities(world: World, record: Record, told: Changed) -> Changed:
    if not (added := record.details.get("entities", 0)):
        return told
    told = replace(told, entities=remove_tagged(world, record.details["tag"]))
    if told.entities < added and record.details.get("summoned") and not told.resumed:
        message = f"{added - told.entities:,} of its entities are gone, or have left the loaded chunks."
        remedy = f"To remove one that turns up: /kill @e[tag={record.details['tag']}]"
        return noting(told, Finding(rule="entities", severity="warning", message=message, remedy=remedy))
    return told


def _finish(work: Session, world: World, record: Record, later: list[Record], restored: Patch) -> None:
    backups = Backups()
    # The backup of a build on top holds blocks of this one, which its undo must not bring back.
    for other in later:
        if other.undoable and conflicts.sharing([other], world.dimension, restored, restored.known):
            theirs = backups.read(other, "before")
            backups.write(other, "before", theirs.only(~restored.framed(theirs.box).known))
    ledger.strike(world, record.key)
    work.history.update(record, Status.UNDONE)
    discard_backup(world, record)
