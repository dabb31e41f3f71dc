"""Progress out of long work, and a cancel into it."""

from collections.abc import Callable
from threading import Event

from hearthwright.model.errors import HearthwrightError


class Cancelled(HearthwrightError):  # noqa: N818
    """The work was stopped on request."""

    def __init__(self, message: str = "Cancelled.", *, remedy: str = "") -> None:
        super().__init__(message, remedy=remedy)


class Watcher:
    """`on_step(stage, done, total)` is called in the thread that does the work."""

    def __init__(self, on_step: Callable[[str, int, int], None] | None = None) -> None:
        self._on_step = on_step
        self._cancelled = Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def step(self, stage: str, done: int, total: int) -> None:
        """Call it only where stopping is safe: it raises Cancelled."""
        if self._on_step:
            self._on_step(stage, done, total)
        if self.cancelled:
            raise Cancelled

    def cancel(self) -> None:
        """From any thread."""
        self._cancelled.set()


class _Unwatched(Watcher):
    def cancel(self) -> None:
        raise TypeError("UNWATCHED is shared by all work; make a Watcher to cancel with")


UNWATCHED: Watcher = _Unwatched()
