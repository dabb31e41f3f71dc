"""What is known of the server. All browsers share it, as they share the world."""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Any, TypeVar

from nicegui import background_tasks

from hearthwright.console.conversation import outcome
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.live.builds import Listed
from hearthwright.workshop.live.diagnosing import Diagnosis
from hearthwright.workshop.studio import Job, Studio

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 30
_MOST_LISTED = 30


class Link:
    def __init__(self, studio: Studio, *, sandbox: bool) -> None:
        self.studio, self.sandbox = studio, sandbox
        self.status: Diagnosis | None = None
        self.trouble: HearthwrightError | None = None
        self.history: tuple[Listed, ...] = ()
        """Newest first."""
        self.job: Job[Any] | None = None
        """The change that is under way."""
        self.placed: set[int] = set()
        """The builds that this console has placed, in any browser."""
        self.changes = 0
        self.looking, self._looked = False, -inf

    def keep_fresh(self) -> None:
        """Open pages call this, so a console that nobody looks at leaves the server alone."""
        if monotonic() - self._looked > _SECONDS_BETWEEN_LOOKS:
            self.look()

    def look(self) -> None:
        if self.studio.has_server and not (self.looking or self.job):
            self.looking = True
            background_tasks.create(self._look())

    def change(self, start: Callable[[], Job[T]]) -> Job[T]:
        """Takes the one turn at once. Await `ended` to give it back."""
        if self.job:
            raise HearthwrightError("The server is busy with another change.", remedy="Wait, or cancel that.")
        self.job = job = start()
        return job

    async def ended(self, job: Job[T]) -> T:
        """The history is read again first, so that a response and the list never disagree."""
        await job.finished()
        await self._look()
        self.job = None
        self.changes += bool(job.result and getattr(job.result, "ok", True))
        if job.state == "cancelled":  # its own remedy is for the command line
            raise HearthwrightError(
                "Cancelled.", remedy="Whatever was begun is in the history. Undo it, or ask again to finish."
            )
        return job.outcome()

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()

    async def _look(self) -> None:
        try:
            status = await outcome(self.studio.status())
            listed = (await outcome(self.studio.history())).builds
        except HearthwrightError as error:
            self.status, self.trouble = None, error
        else:
            self.status, self.trouble = status, None
            self.history = tuple(each for each in reversed(listed) if each.id is not None)[:_MOST_LISTED]
        self.looking, self._looked = False, monotonic()
