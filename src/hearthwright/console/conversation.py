"""What one browser has asked for, and what came of it. It outlives the page, so a reload repeats nothing."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, TypeVar

from hearthwright.console.remedies import explained
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.studio import Job

T = TypeVar("T")

_MOST_EXCHANGES = 60
_LONGEST_SHOWN = 300


async def outcome(job: Job[T]) -> T:
    await job.finished()
    return job.outcome()


@dataclass(eq=False)
class Exchange:
    """A request and its one response, which changes in place."""

    key: str
    identity: Hashable
    symbol: str
    asked: str
    state: Literal["busy", "done", "failed"] = "busy"
    reply: tuple[str, ...] = ()
    offers: dict[str, Callable[[], object]] = field(default_factory=dict)
    """Buttons, by their text."""

    def say(self, *lines: str) -> None:
        self.reply = tuple(line for line in lines if line)

    @contextmanager
    def answering(self) -> Iterator[None]:
        self.state = "busy"
        try:
            yield
        except HearthwrightError as error:
            self.state = "failed"
            self.say(*explained(error))
        else:
            self.state = "done"


class Conversation:
    def __init__(self) -> None:
        self.exchanges: list[Exchange] = []
        self._keys = count(1)

    def begin(self, identity: Hashable, symbol: str, asked: str) -> Exchange | None:
        """None while the same request is under way. Repeating the latest one answers it again in place."""
        if any(each.identity == identity and each.state == "busy" for each in self.exchanges):
            return None
        repeats = self.exchanges and self.exchanges[-1].identity == identity
        key = self.exchanges.pop().key if repeats else f"exchange-{next(self._keys)}"
        shown = asked if len(asked) <= _LONGEST_SHOWN else f"{asked[:_LONGEST_SHOWN]}\u2026"
        exchange = Exchange(key, identity, symbol, shown)
        self.exchanges = [*self.exchanges, exchange][-_MOST_EXCHANGES:]
        return exchange
