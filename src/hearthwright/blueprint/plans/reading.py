"""A plan.toon as a Build and the contract that it has to meet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from hearthwright.blocks.games import DEFAULT_GAME, GAMES, game_named
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR
from hearthwright.blueprint.completion import completed
from hearthwright.blueprint.plans.document import CONTRACT, MAX_BYTES, Entry, entries_of, fault
from hearthwright.blueprint.plans.editions import (
    BEDROCK,
    JAVA,
    edition_by_vote,
)
from hearthwright.blueprint.plans.header import Header
from hearthwright.blueprint.plans.operations import BLOCK_OPERATIONS, Worker, operation_of
from hearthwright.blueprint.plans.steps import COLUMNS, MAX_STEPS, in_order
from hearthwright.blueprint.plans.structures import Library
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.settling import with_leaves_counted
from hearthwright.model.build import Build
from hearthwright.model.contract import Row
from hearthwright.model.disk import decoded, read_bytes
from hearthwright.model.errors import StepError
from hearthwright.model.finding import Report
from hearthwright.translation.bedrock import joined_up

_PLAN_TABLES = ("phases", "materials", "blueprints", "steps", "envelopes", "protect")
_OTHER_DIALECT = ("modules", "placements", "commands")


@dataclass(frozen=True, kw_only=True, eq=False)
class Plan:
    project: str
    element: str
    dimension: str
    at: Cell
    """Where in the world the Build's anchor is."""
    build: Build
    origin: Cell
    """Where in the world the Build's lowest corner is."""
    contract: tuple[Row, ...]
    """The acceptance rows and the quality contract, as written."""
    bedrock: bool
    """Whether its ids were read as Bedrock's."""
    raw: tuple[str, ...]
    """The commands of the `run` steps, in order. They are not part of the Build."""

    def inspect(self, build: Build | None = None, origin: Cell | None = None) -> Report:
        """Hold the plan's own blocks to its contract, or others whose lowest corner is at `origin`."""
        from hearthwright.checks.contract.inspect import inspect

        return inspect(build or self.build, self.contract, origin or self.origin, bedrock=self.bedrock)


def load_plan(
    path: str | PathLike[str], *, game: str = DEFAULT_GAME, structures: Mapping[str, Build] | None = None
) -> Plan:
    """Read a plan.toon. Raises StepError, or FileError if there is no such file.

    `game` is for a plan that names none. `structures`, by name, come before the files beside the plan.
    """
    path = Path(path)
    try:
        game = game_named(game).name
    except ValueError as error:
        raise StepError(str(error)) from None
    try:
        return _plan(decoded(read_bytes(path, limit=MAX_BYTES)), path, game, structures or {})
    except UnicodeDecodeError:
        raise StepError(f"Cannot read {path}. It is not UTF-8 text.", remedy="Save it as UTF-8.") from None
    except StepError as error:
        raise StepError(f"Cannot read {path}. {error.message}", remedy=error.remedy) from None


def _plan(text: str, path: Path, game: str, structures: Mapping[str, Build]) -> Plan:
    entries, work = list(entries_of(text)), Workpiece()
    header = Header(entries)
    game, steps = header.game or game, _steps(entries, work)
    edition = header.edition or _edition(steps, work, game)
    low, high = header.corners
    if low and high:
        work.fill((low, high), AIR, np.zeros(1, bool))
    worker = Worker(work, Library(path.parent, header.project, game, structures), edition, game)
    for step in steps:
        worker.carry_out(step)
    origin = work.bounds[0] if work.bounds else (0, 0, 0)
    at = header.anchor or origin
    build = work.result(
        name=header.name or path.stem, anchor=at, data_version=GAMES[game].data_version, finish=False
    )
    # A worker's setblock places one half of a door, so the other is not added here either.
    build = (
        finished(with_leaves_counted(joined_up(build)))
        if edition == BEDROCK
        else completed(build, add_halves=False)
    )
    return Plan(
        project=header.project,
        element=header.element,
        dimension=header.dimension,
        at=at,
        build=build,
        origin=origin,
        contract=tuple(_contract(entries)),
        bedrock=edition == BEDROCK,
        raw=tuple(worker.raw),
    )


def _table(entries: Sequence[Entry], name: str) -> list[Row]:
    return [row for entry in entries if entry.name == name and entry.is_table for row in entry.rows]


def _steps(entries: Sequence[Entry], work: Workpiece) -> list[Row]:
    written, phases = _table(entries, "steps"), _table(entries, "phases")
    foreign = [entry.line for entry in entries if entry.name in _OTHER_DIALECT and entry.is_table]
    if foreign := foreign + [phase.line or 0 for phase in phases if "file" in phase.cells]:
        raise fault(
            min(foreign),
            "This is the dialect with modules and JSON files of phases, which cannot be read.",
            "Write the plan with one steps table.",
        )
    if not written:
        raise StepError("It has no steps.", remedy=f"Add a table steps[1]{{{','.join(COLUMNS)}}}: with rows.")
    if len(written) > MAX_STEPS:
        raise StepError(
            f"It is over the limit of {MAX_STEPS:,} steps.", remedy="Split it into several plans."
        )
    steps = in_order(written, phases)
    if moved := next((step for step, other in zip(steps, written, strict=True) if step is not other), None):
        work.note(
            f"Line {moved.line}: The file has this step too late. Steps go by phase, then by seq.",
            severity="warning",
            rule="plan",
            remedy="Renumber the steps if the file's order was meant.",
        )
    if unread := {key for step in steps for key, value in step.cells.items() if value} - set(COLUMNS):
        work.note(
            f"These columns of steps are not read: {', '.join(sorted(unread))[:200]}.",
            severity="warning",
            rule="plan",
            remedy=f"Use {', '.join(COLUMNS)}.",
        )
    return steps


def _edition(steps: Sequence[Row], work: Workpiece, game: str) -> str:
    def ids(*operations: str) -> list[str]:
        return [step.cells.get("block", "") for step in steps if operation_of(step) in operations]

    if ids("block-nbt", "set-slot") or edition_by_vote(ids(*BLOCK_OPERATIONS), ids("spawn"), game) == JAVA:
        return JAVA
    work.note("The plan is read as Bedrock's, which more of its ids are than Java's.", rule="plan")
    return BEDROCK


def _contract(entries: Sequence[Entry]) -> Iterator[Row]:
    """Any table that we do not know is passed on, so that the inspector reports it."""
    for entry in entries:
        promised = entry.is_table or entry.group == CONTRACT or entry.name in (CONTRACT, "acceptance")
        if promised and entry.name not in _PLAN_TABLES:
            yield from entry.rows
