"""Work that goes on in another thread, to be watched, awaited or cancelled."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from secrets import token_hex
from threading import RLock
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar, cast

from hearthwright.model.errors import HearthwrightError
from hearthwright.server.watching import Cancelled, Watcher

T = TypeVar("T")
State = Literal["waiting", "running", "done", "failed", "cancelled"]

MOST_WAITING = 64
_MOST_ENDED = 100
_log = logging.getLogger(__name__)


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


class Job(Generic[T]):
    """`done` means that there is a result, which may itself be a refusal: see its `ok`."""

    def __init__(self, kind: str, work: Callable[[Job[T]], T]) -> None:
        self.id, self.kind = f"job-{token_hex(4)}", kind
        self.state: State = "waiting"
        self.progress: Progress | None = None
        self.result: T | None = None
        self.error: HearthwrightError | None = None
        self.token: str | None = None
        """Of a dry run that found nothing in the way."""
        self.watcher = Watcher(self._step)
        self._work: Callable[[Job[T]], T] | None = work
        self._listeners: list[Callable[[Job[T]], object]] = []
        self._lock = RLock()
        self._end: Future[None] = Future()
        self._end.set_running_or_notify_cancel()  # so that one who stops waiting does not end it for all

    @property
    def ended(self) -> bool:
        return self.state not in ("waiting", "running")

    def on_change(self, listener: Callable[[Job[T]], object]) -> Self:
        """It is called now, and then from the working thread. It sees the end exactly once."""
        with self._lock:
            self._listeners.append(listener)
            self._tell(listener)
        return self

    def cancel(self) -> None:
        """Running work stops at its next safe step. If there is none left, it ends as `done`."""
        with self._lock:
            self.watcher.cancel()
            if self.state == "waiting":
                self._finish("cancelled", Cancelled())

    def wait(self, timeout: float | None = None) -> bool:
        """Whether it has ended."""
        return bool(wait([self._end], timeout).done)

    async def finished(self, timeout: float | None = None) -> bool:
        """As `wait`, for an event loop."""
        end = asyncio.wrap_future(self._end)
        await asyncio.wait([end], timeout=timeout)
        return not end.cancel()

    def outcome(self) -> T:
        """Waits for the result, or raises the error."""
        self.wait()
        if self.error:
            raise self.error
        return cast(T, self.result)

    def run(self) -> None:
        with self._lock:
            if not (work := self._work):
                return
            self._become("running")
        try:
            self.result = work(self)
        except HearthwrightError as error:
            self._finish("cancelled" if isinstance(error, Cancelled) else "failed", error)
        except Exception as error:  # a face must hear of a bug too, or it would wait for ever
            _log.exception("%s went wrong", self.kind)
            said = f"Hearthwright went wrong ({type(error).__name__}: {error!s:.200})."
            self._finish("failed", HearthwrightError(said, remedy="Please report it, with what you asked."))
        else:
            self._finish("done", None)

    def _step(self, stage: str, done: int, total: int) -> None:
        self.progress = Progress(stage, done, total)
        self._become("running")

    def _finish(self, state: State, error: HearthwrightError | None) -> None:
        self.error, self._work = error, None
        self._become(state)
        self._end.set_result(None)

    def _become(self, state: State) -> None:
        with self._lock:
            self.state = state
            for listener in tuple(self._listeners):
                self._tell(listener)

    def _tell(self, listener: Callable[[Job[T]], object]) -> None:
        try:
            listener(self)
        except Exception:  # a closed page must not leave a house half placed
            _log.exception("A listener to %s went wrong", self.kind)


class Lane:
    """Jobs start in the order given, `workers` at a time. The latest that ended are remembered."""

    def __init__(self, name: str, workers: int) -> None:
        self._threads = ThreadPoolExecutor(workers, f"hearthwright-{name}")
        self._jobs: list[Job[Any]] = []
        self._lock = RLock()

    def start(self, kind: str, work: Callable[[Job[T]], T]) -> Job[T]:
        job = Job(kind, work)
        with self._lock:
            if sum(each.state == "waiting" for each in self._jobs) >= MOST_WAITING:
                raise HearthwrightError(
                    f"{MOST_WAITING} jobs are waiting already.", remedy="Let some finish, or cancel them."
                )
            forgotten = [each for each in self._jobs if each.ended][:-_MOST_ENDED]
            self._jobs = [*(each for each in self._jobs if each not in forgotten), job]
            self._threads.submit(job.run)
        return job

    def jobs(self) -> list[Job[Any]]:
        return list(self._jobs)

    def close(self) -> None:
        for job in reversed(self.jobs()):
            job.cancel()
        self._threads.shutdown()
