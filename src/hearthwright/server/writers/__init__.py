"""A Build into the world, by the quickest path that the server offers. All paths give the same blocks."""

from pathlib import Path

from hearthwright.blocks.sides import Cell
from hearthwright.commands.compiling import Pasting, compile_build
from hearthwright.model.build import Build
from hearthwright.model.errors import CommandError, FileError, HearthwrightError, ServerError, suggest
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.server.writers.fills import STAGE, Filler
from hearthwright.server.writers.outcome import AUTO, FILL, METHODS, TEMPLATE, WORLDEDIT, Failure, Written
from hearthwright.server.writers.template import pasting_for, place_template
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
    filler, start = Filler(world, corner, tag, watcher), world.trips
    used = _by_template(filler, build, existing, method, folder) or _by_boxes(
        filler, build, existing, method, worldedit
    )
    failures, notes = tuple(filler.failures), tuple(filler.notes)
    return Written(
        method=used, commands=world.trips - start, failures=failures, notes=notes, halted=filler.halted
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
    filler = Filler(world, (0, 0, 0), None, UNWATCHED)
    if folder is not None and (pasting := _worth_pasting(filler, build, existing, method)):
        return len(pasting.before) + _TEMPLATE_TRIPS + len(pasting.after)
    return len(compile_build(build, existing=existing, limit=world.fill_limit))


def check_method(method: str, folder: Path | None) -> None:
    if method not in METHODS:
        raise HearthwrightError(f"{method!r} is not a way to place.", remedy=suggest(method, METHODS))
    if method == TEMPLATE and folder is None:
        raise HearthwrightError(
            "A template is placed from the world's folder.",
            remedy="Give that folder, or use the method fill.",
        )


def _worth_pasting(filler: Filler, build: Build, existing: Build | None, method: str) -> Pasting | None:
    if method not in (AUTO, TEMPLATE):
        return None
    pasting = pasting_for(filler, build, existing)
    return pasting if pasting.cells.sum() > _TEMPLATE_TRIPS * (method == AUTO) else None


def _by_template(
    filler: Filler, build: Build, existing: Build | None, method: str, folder: Path | None
) -> str | None:
    """The method that did the work, or None if no template was tried."""
    if folder is None or not (pasting := _worth_pasting(filler, build, existing, method)):
        return None
    filler.write(pasting.before)
    filler.watcher.step(STAGE, 0, 1)
    try:
        place_template(filler, build, existing, pasting.cells, Path(folder))
    except (CommandError, FileError, ServerError) as error:
        filler.notes.append(f"Fills took the place of the template. {error}")
        placements = compile_build(build, existing=existing, limit=filler.world.fill_limit)
        filler.write(placements[len(pasting.before) :])
        return FILL
    filler.write(pasting.after)
    return TEMPLATE


def _by_boxes(
    filler: Filler, build: Build, existing: Build | None, method: str, limits: WorldEditLimits
) -> str:
    limit = filler.world.fill_limit
    placements = compile_build(build, existing=existing, limit=limit)
    if method in (AUTO, WORLDEDIT) and limits.enabled:
        merged, chosen = with_worldedit(placements, build, existing, limit, limits, sparing=method == AUTO)
        if chosen:
            editor = Editor(filler, existing, limits)
            editor.write(merged, chosen, optional=method == AUTO)
            if editor.fault and limits.fallback:
                filler.notes.append(f"Fills took over from WorldEdit. {editor.fault}")
            return WORLDEDIT if editor.edits else FILL
    elif method == WORLDEDIT:
        filler.notes.append("Fills were used, because WORLDEDIT_ENABLED is false.")
    filler.write(placements)
    return FILL
