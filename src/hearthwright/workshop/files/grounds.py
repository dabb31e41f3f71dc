"""Land to build on, read from a survey or from the blocks of a schematic."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from hearthwright.formats.files import load
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.model.ground import Ground
from hearthwright.server.land.cover import Cover
from hearthwright.server.land.survey import Survey, load_survey
from hearthwright.server.patches import Patch

_SCHEMATICS = ".litematic", ".schem", ".schematic", ".nbt", ".mcstructure"


def load_ground(source: Build | str | PathLike[str]) -> Ground:
    """The land in a schematic, a survey file or a Build. Raises FileError.

    Trees and plants are looked through. Whatever is built, and any column without soil, is an obstacle.
    """
    return survey_in(source).ground


def survey_in(source: Build | str | PathLike[str]) -> Survey:
    """A schematic's coordinates count from its lowest corner."""
    if not isinstance(source, Build):
        if Path(source).suffix.lower() not in _SCHEMATICS:
            return load_survey(Path(source))
        source = load(source)
    cover = Cover(Patch(source, (0, 0, 0)), landscaped=True)
    if not cover.soil.any():
        raise FileError(
            f"{source.name} holds no soil or rock to build on.", remedy="Give a schematic of some land."
        )
    return Survey.of(cover, "minecraft:overworld")
