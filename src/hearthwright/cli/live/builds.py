"""`hearthwright builds`."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING

from hearthwright.cli import values
from hearthwright.cli.live import shared
from hearthwright.cli.output import DONE, Answer, finding_lines
from hearthwright.model.finding import Report

if TYPE_CHECKING:
    from hearthwright.workshop.live.builds import Listed

_MEGABYTE = 1 << 20


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("builds", help="list what was placed in a server's world")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--release", metavar="ID", type=values.count, help="delete this backup; the build stays for good")
    add(
        "--audit",
        metavar="N",
        type=values.count,
        nargs="?",
        const=50,
        help="show the last N commands sent to any server (default: 50)",
    )
    shared.add_connection_flags(parser, dimension=False)


def run(flags: Namespace) -> Answer:
    if flags.audit:
        return _audit(flags.audit)

    from hearthwright.workshop.live.builds import builds, release

    with shared.connected(flags) as world, shared.watching() as watcher:
        released = flags.release and release(world, flags.release, watcher=watcher)
        found = builds(world)
    lines = [
        *([f"Released the backup of build {released.id}."] if released else []),
        *(map(_line, found.builds) if found.builds else ["Nothing has been placed in this world."]),
        *finding_lines(Report(found.findings), {}),
        f"Backups take {found.backup_bytes / _MEGABYTE:,.2f} of {found.quota_bytes / _MEGABYTE:,.0f} MB.",
    ]
    return Answer(DONE, lines, found.to_dict())


def _line(build: Listed) -> str:
    box = " to ".join(" ".join(map(str, cell)) for cell in (build.low, build.high) if cell)
    where = " in ".join(filter(None, (box, build.dimension)))
    words = f"{build.id or build.source:>9}", f"{build.status:<11}", f"{build.kind:<5}", build.name, where
    return "  ".join([*words, build.made or ""]).rstrip().replace("\n", " ")


def _audit(count: int) -> Answer:
    from hearthwright.workshop.memory.audit import latest_commands

    entries = latest_commands(count)
    lines = [f"{e.time}  {e.server}  {e.command}  ->  {e.reply}".replace("\n", "\\n") for e in entries]
    data = Report().to_dict() | {"commands": [asdict(entry) for entry in entries]}
    return Answer(DONE, lines or ["No command has been sent yet."], data)
