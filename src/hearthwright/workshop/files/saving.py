"""Saving a Build as anything that a suffix names. Some writers live in layers that `formats` cannot see."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path

from hearthwright.blocks.sides import Cell
from hearthwright.formats.files import FORMATS
from hearthwright.formats.writing import Options, Written
from hearthwright.model.build import Build
from hearthwright.model.disk import refuse_unwritable, write_bytes
from hearthwright.model.errors import FileError, suggest
from hearthwright.model.finding import Finding

_Writer = Callable[[Build, Options], Written]

# Imported on first use, so that saving a schematic does not wait for the renderer.
_OTHER_WRITERS = {
    ".glb": ("workshop.files.model_files", "write_glb"),
    ".toon": ("blueprint.plans.writing", "write_plan"),
    ".mcfunction": ("workshop.files.command_files", "write_function"),
    ".zip": ("workshop.files.command_files", "write_datapack"),
}


@dataclass(frozen=True, kw_only=True)
class Saved:
    path: Path
    companions: tuple[Path, ...] = ()
    """Files written beside it, such as a plan's structures."""
    notes: tuple[Finding, ...] = ()
    """What the format could not hold."""
    commands: tuple[str, ...] = ()
    """What a player types in the game to place it."""


def save(
    build: Build,
    path: str | PathLike[str],
    *,
    schem_version: int = 2,
    assets: str | PathLike[str] | None = None,
    at: Cell | None = None,
    bedrock: bool = False,
) -> Saved:
    """Write the format that the suffix names. Equal Builds give equal bytes. Raises FileError.

    `at` and `bedrock` are for plans and commands.
    """
    path = Path(path)
    written = encode(build, path, Options(schem_version=schem_version, assets=assets, at=at, bedrock=bedrock))
    return Saved(path=path, companions=store(written, path), notes=written.notes, commands=written.commands)


def encode(build: Build, path: Path, options: Options) -> Written:
    write = writer_for(path)
    if options.schem_version not in (2, 3):
        raise FileError(
            f"There is no writer for Sponge version {options.schem_version!r}.", remedy="Use 2 or 3."
        )
    try:
        return write(build, options.named(path.stem))
    except FileError as error:
        raise FileError(f"Cannot write {path}. {error.message}", remedy=error.remedy) from error
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise FileError(
            f"Cannot write {path}. The Build holds data that the format cannot ({error}).",
            remedy="Use NBT values in block entities, give entities a Pos, and keep the Layout to JSON.",
        ) from error


def store(written: Written, path: Path) -> tuple[Path, ...]:
    """Returns the companions. They go first, so that a plan never names a structure that is not there."""
    companions = {path.parent / name: content for name, content in written.companions.items()}
    for place in companions:
        refuse_unwritable(place)
    for place, content in (companions | {path: written.content}).items():
        write_bytes(place, content)
    return tuple(companions)


def writer_for(path: Path) -> _Writer:
    writers = {known.suffix: known.write for known in FORMATS if known.write} | {
        suffix: partial(_write_with, *place) for suffix, place in _OTHER_WRITERS.items()
    }
    if path.suffix.lower() not in writers:
        raise FileError(
            f"Cannot write {path}. Its suffix names no format that can be written.",
            remedy=suggest(path.suffix, writers),
        )
    return writers[path.suffix.lower()]


def _write_with(module: str, name: str, build: Build, options: Options) -> Written:
    write: _Writer = getattr(import_module(f"hearthwright.{module}"), name)
    return write(build, options)
