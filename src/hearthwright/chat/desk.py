"""Takes the players' orders, keeps them in one queue, and says how each went."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from hearthwright.chat import replies
from hearthwright.chat.orders import Order, is_for_us, read_order
from hearthwright.chat.voice import Voice
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.sources import Source
from hearthwright.workshop.studio.errands import Errands
from hearthwright.workshop.studio.jobs import Job, Lane

MOST_ORDERS = 16
PROGRESS_SECONDS = 10

_MOST_STRANGERS = 1000
_QUOTED = 40

Reply = Job[list[str]]


@dataclass(frozen=True)
class _Ticket:
    player: str
    title: str
    job: Reply


class Desk:
    """`hear` returns at once, and is for one thread."""

    def __init__(self, errands: Errands, voice: Voice, allowed: frozenset[str]) -> None:
        self._errands, self._voice, self._allowed = errands, voice, allowed
        self._queue = Lane("chat", 1)
        self._tickets: list[_Ticket] = []
        self._strangers: set[str] = set()

    def hear(self, player: str, text: str) -> None:
        if not is_for_us(text):
            return
        if player.lower() not in self._allowed:
            self._turn_away(player)
            return
        self._voice.note(f"<{player}> {replies.plain(text)}")
        self._tickets = [each for each in self._tickets if not each.job.ended]
        try:
            lines = self._answer(player, read_order(text))
        except HearthwrightError as error:
            lines = [replies.trouble(error)]
        for line in lines:
            self._voice.tell(player, line)

    def close(self) -> None:
        """Cancels every order, and waits for a safe step."""
        self._queue.close()

    def _turn_away(self, player: str) -> None:
        """Once, so that a stranger cannot keep the bot talking."""
        if player not in self._strangers and len(self._strangers) < _MOST_STRANGERS:
            self._strangers.add(player)
            if self._voice.is_idle:
                self._voice.tell(player, "You are not on the list of players who may build.")

    def _answer(self, player: str, order: Order) -> list[str]:
        own = [each for each in self._tickets if each.player.lower() == player.lower()]
        match order.verb:
            case "help":
                return list(replies.HELP)
            case "status":
                return list(map(self._status, own)) or [
                    f"You have nothing in the queue, which holds {len(self._tickets)}."
                ]
            case "cancel":
                for ticket in reversed(own):
                    ticket.job.cancel()
                return [] if own else ["You have nothing in the queue to cancel."]
        self._enqueue(player, order)
        return []

    def _status(self, ticket: _Ticket) -> str:
        if ticket.job.state == "waiting":
            return f"{ticket.title}: waiting, behind {self._tickets.index(ticket)}."
        return f"{ticket.title}: {_progress(ticket.job)}"

    def _enqueue(self, player: str, order: Order) -> None:
        if not (order.dry_run or order.suffix):
            self._errands.refuse_unless_able()
        if (ahead := len(self._tickets)) >= MOST_ORDERS:
            raise HearthwrightError(f"The queue is full, with {ahead}.", remedy="Ask again later.")
        words = order.words if len(order.words) <= _QUOTED else f"{order.words[: _QUOTED - 3]}..."
        title = f'"{words}"' if words else order.verb.capitalize()
        if ahead or words:
            self._voice.tell(player, f"{title}: {f'waiting, behind {ahead}' if ahead else 'on it'}.")
        job: Reply = self._queue.start(order.verb, lambda job: self._work(player, order, job))
        self._tickets.append(_Ticket(player, title, job))
        job.on_change(self._reporter(player, title))

    def _reporter(self, player: str, title: str) -> Callable[[Reply], None]:
        told = monotonic()

        def report(job: Reply) -> None:
            nonlocal told
            lines = (job.result or []) if job.ended else []
            if job.error:
                lines = [replies.trouble(job.error)]
                if job.state == "failed" and lines != [str(job.error)]:
                    self._voice.note(str(job.error))
            elif not job.progress:
                told = monotonic()
            elif not job.ended and monotonic() - told >= PROGRESS_SECONDS and self._voice.is_idle:
                told, lines = monotonic(), [_progress(job)]
            for line in lines:
                self._voice.tell(player, f"{title}: {line}")

        return report

    def _work(self, player: str, order: Order, job: Reply) -> list[str]:
        errands, watcher = self._errands, job.watcher
        match order.verb:
            case "list":
                return replies.listed(errands.builds(player))
            case "undo":
                return [replies.changed(errands.undo(player, order.number, watcher))]
            case "resume":
                return [replies.changed(errands.resume(player, order.number, watcher))]
        source = errands.source(order.words)
        if order.suffix or (order.dry_run and not errands.can_place):
            line = self._without_placing(player, order, source, job)
        else:
            line = replies.changed(
                errands.place(
                    player, source, at=order.at, seed=order.seed, dry_run=order.dry_run, watcher=watcher
                )
            )
        return [line, *replies.left_out(source.last_account())]

    def _without_placing(self, player: str, order: Order, source: Source, job: Reply) -> str:
        piece = self._errands.make(source, order.seed)
        job.watcher.step("Checking", 1, 1)
        if not order.suffix:
            return f"Dry run: {replies.described(piece)} I cannot look at the site."
        if order.dry_run or not piece.report.ok:
            return f"{'Dry run: ' * order.dry_run}{replies.described(piece)} Nothing was saved."
        path = self._errands.export(player, piece, order.suffix, order.at)
        self._voice.note(f"Saved {path}")
        return f"Saved as {path.name}. {replies.described(piece)}"


def _progress(job: Reply) -> str:
    if not job.progress:
        return "starting."
    stage, done, total = job.progress
    return f"{stage.lower()}, {100 * done // max(total, 1)}%."
