"""Sole use of a world, with a note of all that must be put right if we are killed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from time import monotonic

from hearthwright.model.errors import HearthwrightError
from hearthwright.server import ledger
from hearthwright.server.chunks import Chunk
from hearthwright.server.markers import MARKER_TAG
from hearthwright.server.rules import BLOCK_DROPS, read_rule, set_rule
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.memory.history import History

NAMELESS = "nameless"
"""Stands for a world that has no identity, and so no history."""
_SETTLING_SECONDS = 2


@dataclass(frozen=True)
class Consent:
    force: bool = False
    move_players: bool = False
    dry_run: bool = False


_USUAL = Consent()


@dataclass(frozen=True)
class Session:
    world: World
    history: History
    watcher: Watcher
    consent: Consent

    def timed(self, told: Changed, trips: int, start: float) -> Changed:
        """With the cost since then or, after a dry run, the time that its estimate of trips will take."""
        if told.status == "planned":
            return replace(told, seconds=round(told.trips * self.world.latency + _SETTLING_SECONDS, 1))
        return replace(told, trips=self.world.trips - trips, seconds=round(monotonic() - start, 1))

    @contextmanager
    def without_drops(self, world: World) -> Iterator[None]:
        """What breaks leaves no item behind, which undo would double."""
        was = read_rule(world, BLOCK_DROPS)
        debts = self.history.owe(world.dimension, [f"gamerule {was.name} {was.value}"])
        try:
            set_rule(world, BLOCK_DROPS, "false")
            yield
        finally:
            set_rule(world, BLOCK_DROPS, was.value)
            self.history.paid(debts)

    @contextmanager
    def with_markers(self, world: World) -> Iterator[None]:
        """Whoever summons them removes them, unless cut off."""
        commands = [f"kill @e[type=marker,tag={MARKER_TAG}]"] * (self.history.world != NAMELESS)
        debts = self.history.owe(world.dimension, commands)
        yield
        self.history.paid(debts)


def history_of(world: World, *, create: bool = False) -> History:
    return History(ledger.identity(world, create=create) or NAMELESS)


@contextmanager
def session(world: World, watcher: Watcher, consent: Consent = _USUAL) -> Iterator[Session]:
    """Unless it is a dry run, it first puts right what an earlier run left."""
    dry_run = consent.dry_run
    history = history_of(world, create=not dry_run)
    marks: dict[tuple[str, Chunk], int] = {}

    def note(dimension: str, chunks: Sequence[Chunk], is_marked: bool) -> None:
        keys = [(dimension, chunk) for chunk in chunks]
        if is_marked:
            commands = (f"forceload remove {x * 16} {z * 16}" for x, z in chunks)
            marks.update(zip(keys, history.owe(dimension, commands), strict=True))
        else:
            history.paid([marks.pop(key) for key in keys if key in marks])

    with history.locked(watcher):
        # Debts to a nameless world could be paid to another.
        is_accountable = history.world != NAMELESS
        if is_accountable and not dry_run:
            _pay(world, history)
        listener = world.loader.on_marks
        world.loader.on_marks = note if is_accountable else listener
        try:
            yield Session(world, history, watcher, consent)
        except HearthwrightError:
            if is_accountable and not dry_run:
                with suppress(HearthwrightError):
                    _pay(world, history)
            raise
        finally:
            world.loader.on_marks = listener


def _pay(world: World, history: History) -> None:
    """Chunks last, since markers can be found only while theirs are loaded."""
    for number, dimension, command in sorted(history.debts(), key=lambda d: d[2].startswith("forceload")):
        world.within(dimension).attempt(command)
        history.paid([number])
