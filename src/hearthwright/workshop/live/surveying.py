"""Reading real ground."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hearthwright.model.disk import read_bytes, refuse_unwritable
from hearthwright.model.errors import FileError, HearthwrightError
from hearthwright.model.finding import Report
from hearthwright.server.land.cover import Cover
from hearthwright.server.land.sounding import Area, read_land
from hearthwright.server.land.survey import MOST_COLUMNS, Survey
from hearthwright.server.occupants import locate
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World


@dataclass(frozen=True)
class Surveyed:
    survey: Survey
    output: Path | None

    def to_dict(self) -> dict[str, Any]:
        return Report().to_dict() | self.survey.summary() | {"output": self.output and str(self.output)}


def area_round(x: int, z: int, size: tuple[int, int]) -> Area:
    west, north = x - size[0] // 2, z - size[1] // 2
    return west, north, west + size[0] - 1, north + size[1] - 1


def round_player(world: World, name: str) -> tuple[World, tuple[int, int]]:
    """The dimension that a player is in, and their x and z."""
    player = locate(world, name)
    return world.within(player.dimension), player.cell[::2]


def survey(
    world: World,
    *,
    x: int,
    z: int,
    size: tuple[int, int] = (48, 48),
    output: Path | None = None,
    watcher: Watcher = UNWATCHED,
) -> Surveyed:
    """The area with this middle. No block is changed."""
    if not all(1 <= side <= MOST_COLUMNS for side in size):
        raise HearthwrightError(
            f"Cannot survey {size[0]}x{size[1]} columns.", remedy=f"Keep each side from 1 to {MOST_COLUMNS}."
        )
    if output:
        _refuse_output(output)
    found = Survey.of(Cover(read_land(world, area_round(x, z, size), watcher)), world.dimension)
    if output:
        found.save(output)
    return Surveyed(found, output)


def _refuse_output(path: Path) -> None:
    if path.suffix.lower() != ".toon":
        raise FileError(f"Cannot write a survey to {path}.", remedy="End its name in .toon.")
    refuse_unwritable(path)
    if path.is_file() and path.stat().st_size and b"survey_version" not in read_bytes(path, limit=16 << 20):
        raise FileError(f"{path} is not a survey, and would be lost.", remedy="Choose another name with -o.")
