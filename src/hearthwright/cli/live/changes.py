"""What `place` and `undo` share: their flags of consent, asking about a conflict, and their report."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from hearthwright.cli.live import shared
from hearthwright.cli.output import DONE, FAILED_CHECKS, Answer, finding_lines
from hearthwright.model.finding import Report

if TYPE_CHECKING:
    from hearthwright.workshop.live.changed import Changed


def add_consent_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--dry-run", action="store_true", help="change nothing; show the bounds, the counts and the time")
    add("--force", "--yes", action="store_true", help="overwrite other builds and players' later work")
    add("--move-players", action="store_true", help="teleport players off the site instead of refusing")


def carried_out(change: Callable[[bool], Changed], flags: Namespace) -> Answer:
    """`change` takes whether to force. At a terminal, a conflict is put to the user."""
    told = change(flags.force)
    if told.status == "refused" and told.needs_force and not flags.json and sys.stdin and sys.stdin.isatty():
        shared.confirm(finding_lines(Report(told.findings), {}), yes=False)
        told = change(True)
    low, high = (" ".join(map(str, cell)) for cell in (told.low, told.high))
    lines = [
        f"{told.name}: from {low} to {high} in {told.dimension}",
        *finding_lines(Report(told.findings), {}),
        *(f"Done: {step}." for step in told.done),
        *(f"Not done: {step}." for step in told.not_done),
        _verdict(told),
    ]
    return Answer(DONE if told.ok else FAILED_CHECKS, lines, told.to_dict())


def _verdict(told: Changed) -> str:
    work = f"{told.cells:,} cells" + f" and {told.entities:,} entities" * bool(told.entities)
    cost = f"{told.trips:,} commands and {told.seconds:,.0f} s"
    summary = f"{work} by {told.method}, {told.repaired:,} repaired, in {cost}"
    return {
        "placed": f"{'Resumed and placed' if told.resumed else 'Placed'} as build {told.id}: {summary}."
        + f" To take it back: hearthwright undo {told.id}",
        "undone": f"Undid build {told.id}: {summary}.",
        "unchanged": "It is so already. Nothing was changed.",
        "planned": f"Dry run: {work} would change, in about {cost}. Nothing was changed.",
        "refused": "Refused. Nothing was changed.",
        "failed": f"Failed: {told.wrong:,} cells differ. Nothing was changed.",
        "partial": f"Build {told.id} is only partly changed. Its backup is kept.",
    }[told.status]
