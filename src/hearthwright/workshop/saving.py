"""Saving a Build as anything that a suffix names. Some writers live in layers that `formats` cannot see."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from hearthwright.formats.files import FORMATS
from hearthwright.formats.writing import Options, Written
from hearthwright.model.build import Build
from hearthwright.model.disk import write_bytes
from hearthwright.model.errors import FileError, suggest
from hearthwright.model.finding import Finding

_Writer = Callable[[Build, Options], Written]


@dataclass(frozen=True, kw_only=True)
class Saved:
    path: Path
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
) -> Saved:
    """Write the format that the suffix names. Equal Builds give equal bytes. Raises FileError."""
    path = Path(path)
    written = encode(build, path, Options(schem_version=schem_version, assets=assets))
    write_bytes(path, written.content)
    return Saved(path=path, notes=written.notes, commands=written.commands)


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


def writer_for(path: Path) -> _Writer:
    writers = {known.suffix: known.write for known in FORMATS if known.write} | {".glb": _glb}
    if path.suffix.lower() not in writers:
        raise FileError(
            f"Cannot write {path}. Its suffix names no format that can be written.",
            remedy=suggest(path.suffix, writers),
        )
    return writers[path.suffix.lower()]


def _glb(build: Build, options: Options) -> Written:
    from hearthwright.preview.glb import glb_of

    return Written(glb_of(build, options.assets))
