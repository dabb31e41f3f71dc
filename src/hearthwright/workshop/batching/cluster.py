"""A Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from hearthwright.model.errors import HearthwrightError, UnreachableError

_PATIENCE = 5


@contextmanager
def cluster_at(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError as error:
        remedy = 'Run: python -m pip install "hearthwright[cluster]"'
        raise HearthwrightError("A scheduler needs Dask, which is not installed.", remedy=remedy) from error
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except ValueError as error:
        remedy = "Write it as tcp://host:8786."
        raise HearthwrightError(f"{address!r} is not a scheduler's address.", remedy=remedy) from error
    except OSError as error:
        remedy = "Start `dask scheduler` there, or check the address."
        raise UnreachableError(f"No Dask scheduler answers at {address}.", remedy=remedy) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError as error:
            remedy = f"Start one with: dask worker {address}"
            raise UnreachableError(f"The scheduler at {address} has no workers.", remedy=remedy) from error
        yield client.get_executor(pure=False)
