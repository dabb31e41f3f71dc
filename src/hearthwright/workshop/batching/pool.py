"""The processes that a command or a face works on."""

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context

from hearthwright.model.errors import HearthwrightError

_MOST_ON_WINDOWS = 61


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller stops the pool


@contextmanager
def house_builders(workers: int | None = None, *, start: str | None = "spawn") -> Iterator[Executor]:
    """Up to one for each core. A face has threads, so it must not fork; `start=None` is the system's way."""
    if workers and sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    pool = ProcessPoolExecutor(workers, mp_context=get_context(start), initializer=_ignore_interrupts)
    try:
        yield pool
    except BrokenProcessPool:
        raise HearthwrightError(
            "A worker process ended without an answer.",
            remedy='In a script, put the call under `if __name__ == "__main__":`, since each worker imports '
            "the script. Otherwise it may have run out of memory.",
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
