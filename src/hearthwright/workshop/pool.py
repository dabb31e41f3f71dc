"""The processes that a command or a face works on."""

import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context


def ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller stops the pool


@contextmanager
def house_builders() -> Iterator[Executor]:
    """Up to one for each core, started only when there is work. A face has threads, so none is forked."""
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=ignore_interrupts)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
