"""What the live commands have in common: the connection, progress, Ctrl-C and asking first."""

from __future__ import annotations

import signal
import sys
import threading
import time
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

from hearthwright.cli.output import tell
from hearthwright.model.errors import HearthwrightError
from hearthwright.server.watching import Watcher

if TYPE_CHECKING:
    from hearthwright.server.world import World
    from hearthwright.workshop.live.connecting import ServerSettings

Commands: TypeAlias = "_SubParsersAction[Any]"

_QUIET_SECONDS = 2


def add_connection_flags(
    parser: ArgumentParser, *, dimension: bool = True, port: str = "--port", json: bool = True
) -> None:
    """Also adds --game and --json."""
    if json:
        parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add = parser.add_argument_group("the server").add_argument
    add("--host", help="its address (default: MINECRAFT_HOST, or localhost)")
    add(port, dest="port", help="its RCON port (default: MINECRAFT_RCON_PORT, or 25575)")
    add("--password", help="its RCON password (default: MINECRAFT_RCON_PASSWORD, which others cannot see)")
    add("--game", metavar="V", help="its Java version (default: MINECRAFT_VERSION, or detected)")
    if dimension:
        add(
            "--dimension",
            metavar="D",
            default="overworld",
            help="overworld (the default), nether, end or an id",
        )


def settings(flags: Namespace) -> ServerSettings:
    from hearthwright.workshop.live.connecting import ServerSettings

    return ServerSettings.given(host=flags.host, port=flags.port, password=flags.password, game=flags.game)


def connected(flags: Namespace) -> AbstractContextManager[World]:
    from hearthwright.workshop.live.connecting import connect

    return connect(settings(flags), dimension=getattr(flags, "dimension", None) or "overworld")


@contextmanager
def watching() -> Iterator[Watcher]:
    """Shows progress on standard error. Ctrl-C cancels at the next safe step; a second one stops at once."""
    shown = time.monotonic()

    def show(stage: str, done: int, total: int) -> None:
        nonlocal shown
        if time.monotonic() - shown >= _QUIET_SECONDS:
            shown = time.monotonic()
            tell(f"{stage[:1].upper()}{stage[1:]}: {done:,} of {total:,}")

    def interrupt(*_: object) -> None:
        if watcher.cancelled:
            raise KeyboardInterrupt
        watcher.cancel()

    watcher = Watcher(show)
    with _on_interrupt(interrupt):
        yield watcher


@contextmanager
def cancelling_on_terminate(watcher: Watcher) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda *_: watcher.cancel())
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def confirm(lines: Iterable[str], *, yes: bool) -> None:
    """Shows what is about to happen, and raises unless --yes was given or the user agrees."""
    if yes:
        return
    tell("\n".join([*lines, "Go ahead? [y/N]"]))
    with _on_interrupt(signal.default_int_handler):
        try:
            answer = sys.stdin.readline() if sys.stdin else ""
        except OSError:
            answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise HearthwrightError("Nothing was changed.", remedy="Answer y, or add --yes.")


@contextmanager
def _on_interrupt(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
