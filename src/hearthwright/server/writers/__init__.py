"""A Build into the world, by the quickest path that the server offers. All paths give the same blocks."""

from collections.abc import Sequence
from pathlib import Path

from hearthwright.blocks.sides import Cell
from hearthwright.commands.compiling import compile_build
from hearthwright.commands.placement import Placement
from hearthwright.model.build import Build
from hearthwright.model.errors import CommandError, FileError, HearthwrightError, ServerError, suggest
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.server.writers.fills import Filler
from hearthwright.server.writers.outcome import AUTO, FILL, METHODS, TEMPLATE, WORLDEDIT, Failure, Written
from hearthwright.server.writers.template import parted, place_template
from hearthwright.server.writers.worldedit import Editor, with_worldedit
from hearthwright.server.writers.worldedit_session import WorldEditLimits

__all__ = ["METHODS", "Failure", "WorldEditLimits", "Written", "check_method", "estimate", "write"]

_TEMPLATE_TRIPS = 8
"""Placing it, and loading and releasing its chunks."""
_DEFAULT_LIMITS = WorldEditLimits()


def write(
    world: World,
    build: Build,
    corner: Cell,
    *,
    existing: Build | None = None,
    method: str = AUTO,
    folder: Path | None = None,
    worldedit: WorldEditLimits = _DEFAULT_LIMITS,
    tag: str | None = None,
    watcher: Watcher = UNWATCHED,
) -> Written:
    """Puts the Build's lowest corner at `corner`, whose chunks must be loaded. A path that fails falls back.

    With `existing`, only the differences are written. `folder` is the world's, and `tag` goes on each entity.
    What the server refuses is collected. Only a lost server or a cancel raises.
    """
    check_method(method, folder)
    placements: Sequence[Placement] = compile_build(build, existing=existing, limit=world.fill_limit)
    filler, start = Filler(world, corner, tag, watcher), world.trips
    used, notes = FILL, []
    before, inside, after = parted(placements, strict=filler.target.places_strictly)
    if folder is not None and _by_template(inside, method):
        filler.write(before)
        try:
            place_template(filler, build, existing, inside, Path(folder))
            used, placements = TEMPLATE, after
        except (CommandError, FileError, ServerError) as error:
            notes.append(f"Fills took the place of the template. {error}")
            placements = placements[len(before) :]
    elif method in (AUTO, WORLDEDIT) and worldedit.enabled:
        merged, chosen = with_worldedit(
            placements, build, existing, world.fill_limit, worldedit, sparing=method == AUTO
        )
        if chosen:
            editor = Editor(filler, existing, worldedit)
            editor.write(merged, chosen, optional=method == AUTO)
            used, placements = WORLDEDIT if editor.edits else FILL, ()
            if editor.fault and worldedit.fallback:
                notes.append(f"Fills took over from WorldEdit. {editor.fault}")
    elif method == WORLDEDIT:
        notes.append("Fills were used, because WORLDEDIT_ENABLED is false.")
    filler.write(placements)
    return Written(
        method=used, commands=world.trips - start, failures=tuple(filler.failures), notes=tuple(notes)
    )


def estimate(
    world: World,
    build: Build,
    *,
    existing: Build | None = None,
    method: str = AUTO,
    folder: Path | None = None,
) -> int:
    """About how many round trips `write` takes. It changes nothing."""
    placements = compile_build(build, existing=existing, limit=world.fill_limit)
    before, inside, after = parted(placements, strict=False)
    if folder is not None and _by_template(inside, method):
        return len(before) + _TEMPLATE_TRIPS + len(after)
    return len(placements)


def check_method(method: str, folder: Path | None) -> None:
    if method not in METHODS:
        raise HearthwrightError(f"{method!r} is not a way to place.", remedy=suggest(method, METHODS))
    if method == TEMPLATE and folder is None:
        raise HearthwrightError(
            "A template is placed from the world's folder.",
            remedy="Give that folder, or use the method fill.",
        )


def _by_template(placements: Sequence[Placement], method: str) -> bool:
    return len(placements) > {TEMPLATE: 0, AUTO: _TEMPLATE_TRIPS}.get(method, len(placements))
