"""A Build as a function file or a datapack, for players who have no server and no mods."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from hearthwright.blocks.bedrock import JAVA_GAME
from hearthwright.blocks.games import NBT_TEXT, Game, game_of
from hearthwright.blocks.sides import Cell
from hearthwright.commands.bedrock import bedrock_commands, not_carried
from hearthwright.commands.compiling import compile_build
from hearthwright.commands.differences import comparable
from hearthwright.commands.functions import NAMESPACE, chained_functions, one_function
from hearthwright.commands.java import Target
from hearthwright.commands.placement import Origin, Placement
from hearthwright.commands.privileges import privilege_notes
from hearthwright.commands.snbt import on_one_line
from hearthwright.formats.mcpack import safe_name, zipped
from hearthwright.formats.writing import Options, Written
from hearthwright.model.build import Build
from hearthwright.model.errors import CommandError
from hearthwright.model.finding import Finding, Severity
from hearthwright.translation.java import translate

BEDROCK_LINES = 10000

_SINGULAR_FOLDERS = 45
"""The datapack format from which the folder is `function`."""
_LAST_WHOLE_FORMAT = 81
_WORLD_HEIGHTS = range(-64, 320)
_WORLD_EDGE = 30_000_000
_SURELY_LOADED = 64
"""Blocks from a player, at a short render distance."""


def write_function(build: Build, options: Options) -> Written:
    """A `.mcfunction`. Raises CommandError, or TranslationError for a block that the game lacks."""
    origin, name = Origin.placing(build.anchor, options.at), safe_name(options.stem)
    if options.bedrock:
        lines, notes = _bedrock(build, origin)
        folder, call = "functions in a behaviour pack", name
    else:
        placements, target, notes = _java(build, origin)
        lines = one_function(placements, target)
        folder, call = f"{_folder(target.game)} in a datapack", f"{NAMESPACE}:{name}"
    notes += [*_place_notes(build, origin), *_loading_notes(build, origin)]
    notes.append(_note(f"The game finds it as {name}.mcfunction, in the folder {folder}."))
    return Written(_text(lines), tuple(notes), ("/reload", f"/function {call}"))


def write_datapack(build: Build, options: Options) -> Written:
    """A `.zip` for a world's `datapacks` folder. Raises as `write_function` does."""
    if options.bedrock:
        raise CommandError("Bedrock has no datapacks.", remedy="Save it as .mcpack or .mcfunction.")
    origin, name = Origin.placing(build.anchor, options.at), safe_name(options.stem)
    placements, target, notes = _java(build, origin)
    notes += _place_notes(build, origin)
    if origin.relative:
        functions = {name: one_function(placements, target)}
        notes += _loading_notes(build, origin)
    else:
        functions = chained_functions(placements, target, name, build.size)
    where = "where you stand" if origin.relative else "in the Overworld"
    notes.append(
        _note(f"Put it in the datapacks folder of a Java {target.game.name} world. It builds {where}.")
    )
    files = {f"{_folder(target.game)}/{path}.mcfunction": _text(lines) for path, lines in functions.items()}
    archive = zipped({"pack.mcmeta": _description(build.name, target.game)} | files)
    return Written(archive, tuple(notes), ("/reload", f"/function {NAMESPACE}:{name}"))


def _java(build: Build, origin: Origin) -> tuple[list[Placement], Target, list[Finding]]:
    game = game_of(build.data_version)
    build = translate(replace(build, notes=()), game.name)
    placements = list(compile_build(build))
    notes = [*build.notes, *privilege_notes(build)]
    for index, each in enumerate(placements):
        if each.data and game.data_version < NBT_TEXT:
            placements[index] = replace(each, data=on_one_line(each.data))
            if comparable(placements[index].data) != comparable(each.data):
                message = (
                    f"Line breaks in a text become spaces: a Java {game.name} function cannot hold them."
                )
                notes.append(_note(message, "warning", "Save as .nbt or .schem to keep them.", each.low))
    names = {str((each.data or {}).get("id", each.state.id)) for each in placements}
    if mods := sorted({name.split(":")[0] for name in names if ":" in name} - {"minecraft"}):
        message = f"The game rejects the whole function unless it has these mods: {', '.join(mods[:10])}."
        notes.append(_note(message, "warning", "Install them, or use --replace OLD=NEW."))
    return placements, Target(game=game, origin=origin), notes


def _bedrock(build: Build, origin: Origin) -> tuple[list[str], list[Finding]]:
    placements = compile_build(translate(build, JAVA_GAME))
    lines = [line for each in placements for line in bedrock_commands(each, origin)]
    if len(lines) > BEDROCK_LINES:
        raise CommandError(
            f"It takes {len(lines):,} commands, and Bedrock stops a function at {BEDROCK_LINES:,}.",
            remedy="Save it as .mcpack.",
        )
    return lines, list(not_carried(placements))


def _place_notes(build: Build, origin: Origin) -> list[Finding]:
    if origin.relative:
        return []
    (x, bottom, z), (width, height, depth) = origin.corner, build.size
    if max(-x, -z, x + width, z + depth) > _WORLD_EDGE:
        raise CommandError(
            "It would lie beyond the edge of the world.", remedy=f"Keep x and z within {_WORLD_EDGE:,} of 0."
        )
    if bottom in _WORLD_HEIGHTS and bottom + height - 1 in _WORLD_HEIGHTS:
        return []
    message = f"It reaches from y {bottom} to {bottom + height - 1}, and the Overworld from -64 to 319."
    return [_note(message, "warning", "Move it up or down: a command that reaches outside does nothing.")]


def _loading_notes(build: Build, origin: Origin) -> list[Finding]:
    message = "Commands do nothing in chunks that are not loaded."
    if not origin.relative:
        return [_note(message, remedy=f"Stand near {origin.of(build.anchor)} when you run it.")]
    reach = max(max(-origin.corner[axis], origin.corner[axis] + build.size[axis]) for axis in (0, 2))
    remedy = f"Set the render and simulation distances to {reach // 16 + 2} chunks or more."
    return [_note(message, remedy=remedy)] if reach > _SURELY_LOADED else []


def _note(message: str, severity: Severity = "note", remedy: str = "", at: Cell | None = None) -> Finding:
    return Finding(rule="commands", severity=severity, position=at, message=message, remedy=remedy)


def _folder(game: Game) -> str:
    return f"data/{NAMESPACE}/{'function' if game.pack_format[0] >= _SINGULAR_FOLDERS else 'functions'}"


def _description(name: str, game: Game) -> bytes:
    major, _ = game.pack_format
    pack: dict[str, Any] = {"description": name}
    if major > _LAST_WHOLE_FORMAT:
        pack |= {"min_format": game.pack_format, "max_format": game.pack_format}
    else:
        pack["pack_format"] = major
    return json.dumps({"pack": pack}, indent=2).encode()


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
