"""What the flags ask for, as the workshop's values."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from hearthwright.cli import words
from hearthwright.cli.client import blaming, load_client
from hearthwright.model.errors import DesignError, FileError, HearthwrightError
from hearthwright.workshop import use_cases
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.files.conversion import BEDROCK, Conversion
from hearthwright.workshop.files.destinations import Destination
from hearthwright.workshop.sources import (
    BlueprintFile,
    DesignFile,
    FileSource,
    MonumentFile,
    SchematicFile,
    Source,
    file_source,
)

_MISTAKEN_SUFFIXES = ".txt", ".yaml", ".yml"


@contextmanager
def source(flags: Namespace) -> Iterator[Source]:
    """While it is open, a mistake in a client is shown at its line."""
    if (path := words.path_in(flags.source)) is None:
        yield words.request(flags).source()
        return
    words.refuse_flags(flags, path)
    if path.suffix.lower() == ".py":
        client = _with_blueprint_flags(load_client(path), flags)
        with blaming(path):
            yield client
        return
    try:
        yield _with_blueprint_flags(file_source(path), flags)
    except FileError as error:
        if path.suffix.lower() not in _MISTAKEN_SUFFIXES:
            raise
        remedy = "A design's name must end in .py, .json or .toml, and a plan's in .toon."
        raise FileError(error.message, remedy=remedy) from error


def _with_blueprint_flags(found: Source, flags: Namespace) -> Source:
    given = {
        "parameters": dict(flags.param) or None,
        "allow": tuple(flags.allow) or None,
        "design_plan": flags.design_plan,
        "min_quality": flags.min_quality,
    }
    stated = {name: value for name, value in given.items() if value is not None}
    if isinstance(found, BlueprintFile):
        return replace(found, **stated)
    if stated:
        raise HearthwrightError(
            f"{' '.join(flags.source)} is not a blueprint.",
            remedy="Leave out --param, --allow, --design-plan and --min-quality.",
        )
    return found


def finished_file(path: Path) -> FileSource:
    """A file that needs no seed."""
    found = file_source(path)
    if isinstance(found, MonumentFile):
        return SchematicFile(path)  # which says what can be read
    if path.suffix.lower() == ".py" or isinstance(found, DesignFile):
        raise FileError(f"{path} is a design, not a schematic.", remedy=f"Use: hearthwright build {path}")
    return found


def amendments(flags: Namespace) -> Amendments:
    """Checked here, so that a slip in a flag is not shown as one in the design."""
    given = Amendments(
        plot=flags.plot,
        avoid=tuple(flags.avoid),
        tier=flags.tier,
        site=flags.site,
        max_size=flags.max_size,
        max_floor=flags.max_floor,
        reroll=tuple(flags.reroll),
        parallel=True,
    )
    try:
        given.limits()
    except DesignError as error:
        flag = "--" + error.fields[0].split("/")[1].replace("_", "-")
        raise HearthwrightError(f"{flag}: {error.message}", remedy=error.remedy) from error
    return given


def conversion(flags: Namespace) -> Conversion:
    if flags.substitute and not flags.game:
        raise HearthwrightError("--substitute is for another game.", remedy="Add one, as in --game 1.20.1.")
    return Conversion(
        game=flags.game,
        substitute=flags.substitute,
        replace=dict(flags.replace),
        rotate=flags.rotate,
        mirror=flags.mirror,
    )


def output_path(flags: Namespace) -> Path | None:
    usual = Path("output.mcpack" if flags.game == BEDROCK else "output.litematic")
    given: Path | None = flags.output
    return given or (None if flags.install else usual)


def destination(flags: Namespace, path: Path | None) -> Destination:
    if flags.game_dir and not flags.install:
        raise HearthwrightError("--game-dir says where to install.", remedy="Add --install.")
    return Destination(
        path=path,
        install=flags.install,
        game_folder=flags.game_dir,
        schem_version=flags.schem_version,
        assets=flags.assets,
        at=flags.at,
    )


def optional_picture(flags: Namespace, *, model: bool = False) -> use_cases.Picture | None:
    if not flags.preview and (flags.view or (flags.assets and not model)):
        raise HearthwrightError("--view and --assets describe a picture.", remedy="Add --preview house.png.")
    return picture(flags.preview, flags) if flags.preview else None


def picture(path: Path, flags: Namespace) -> use_cases.Picture:
    return use_cases.Picture(path, flags.view or use_cases.Picture.view, flags.assets)
