"""Where a Build is to be saved: a path, the game's schematics folder, or both."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from hearthwright.blocks.sides import Cell
from hearthwright.model.disk import game_folder, is_device, refuse_unwritable
from hearthwright.model.errors import FileError
from hearthwright.workshop.files.conversion import BEDROCK

if TYPE_CHECKING:
    from hearthwright.blueprint.plans.reading import Plan
    from hearthwright.model.build import Build
    from hearthwright.model.finding import Finding

BEDROCK_SUFFIXES = ".mcpack", ".mcstructure"
PLACED = ".toon", ".mcfunction", ".zip"
_ANY_EDITION = ".glb", ".toon", ".mcfunction"
_LITEMATICA_OPENS = ".litematic", ".schem", ".nbt"
_LONGEST_STEM = 60


@dataclass(frozen=True, kw_only=True)
class Delivery:
    path: Path | None = None
    installed: Path | None = None
    """The copy in the game's folder."""
    companions: tuple[Path, ...] = ()
    notes: tuple[Finding, ...] = ()
    commands: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Destination:
    path: Path | None = None
    install: bool = False
    game_folder: Path | None = None
    schem_version: int | None = None
    assets: str | None = None
    at: Cell | None = None
    """Where in the world a plan or commands put the anchor."""

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ".litematic"

    def placed_at(self, at: Cell) -> Destination:
        """If its format has a place in the world."""
        return replace(self, at=at) if self.suffix in PLACED else self

    def refuse_faults(self, game: str | None, *, placed: bool = False) -> None:
        """Before any work is done, and so that one file is not replaced and the next refused."""
        self.refuse_mismatch(game, placed=placed)
        if self.path:
            refuse_unwritable(self.path)
        if self.install:
            refuse_unwritable(self._schematics() / "any")

    def refuse_mismatch(self, game: str | None, *, placed: bool = False) -> None:
        """`placed` is for a source that has a place in the world of its own."""
        if self.at and self.suffix not in PLACED:
            raise FileError(f"A {self.suffix} has no place in the world.", remedy="Leave out --at.")
        if self.suffix == ".toon" and not (self.at or placed):
            raise FileError("A plan needs a place in the world.", remedy="Add one, as in --at 120 64 -340.")
        if self.schem_version and self.suffix != ".schem":
            raise FileError("A Sponge version is for a .schem.", remedy="End the output's name in .schem.")
        if (
            game
            and self.suffix not in _ANY_EDITION
            and (game == BEDROCK) != (self.suffix in BEDROCK_SUFFIXES)
        ):
            edition, usual = ("Bedrock", ".mcpack") if game == BEDROCK else (f"Java {game}", ".litematic")
            raise FileError(f"A {self.suffix} is not a file for {edition}.", remedy=f"Save it as a {usual}.")
        if self.install and self.suffix not in _LITEMATICA_OPENS:
            raise FileError(
                f"A {self.suffix} does not belong in the schematics folder.",
                remedy="Install a .litematic, .schem or .nbt. Bedrock imports a .mcpack when you open it.",
            )

    def deliver(self, build: Build, game: str | None = None, plan: Plan | None = None) -> Delivery:
        from hearthwright.formats.writing import Options
        from hearthwright.workshop.files.saving import encode, store

        if not (self.path or self.install):
            return Delivery()
        path = self.path or Path(stem_of(build) + self.suffix)
        options = Options(
            schem_version=self.schem_version or 2,
            assets=self.assets,
            at=self.at or (plan.at if plan else None),
            bedrock=game == BEDROCK,
        )
        written = encode(build, path, options)
        installed = self._free_place(path, written.content) if self.install else None
        companions = store(written, self.path) if self.path else ()
        if installed:
            store(written, installed)
        return Delivery(
            path=self.path,
            installed=installed,
            companions=companions,
            notes=written.notes,
            commands=written.commands,
        )

    def _schematics(self) -> Path:
        folder = self.game_folder.expanduser() if self.game_folder else game_folder()
        if not folder.is_dir():
            raise FileError(
                f"There is no game folder at {folder}.",
                remedy="Give the folder that holds saves and options.txt with --game-dir.",
            )
        return folder / "schematics"

    def _free_place(self, path: Path, content: bytes) -> Path:
        """The player did not name this path, so a schematic of theirs that stands there is kept."""
        stems = (path.stem if number == 1 else f"{path.stem} ({number})" for number in count(1))
        places = (self._schematics() / f"{stem}{self.suffix}" for stem in stems)
        return next(place for place in places if not place.exists() or _holds(place, content))


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False


def stem_of(build: Build) -> str:
    """A name from a stranger's file may hold anything."""
    words = "-".join(re.findall(r"\w+", build.name.lower().replace("'", "")))[:_LONGEST_STEM] or "build"
    seed = build.layout.seed if build.layout else None
    stem = words if seed is None else f"{words}-{str(seed)[:20]}"
    return f"{stem}-build" if is_device(stem) else stem
