"""What a survey found, and survey.toon."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import toon_format
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import BaseModel, Field, ValidationError
from scipy import ndimage

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Mask, top_of
from hearthwright.model.disk import decoded, read_bytes, write_bytes
from hearthwright.model.errors import FileError
from hearthwright.model.ground import Ground
from hearthwright.server.land.cover import Cover

SURVEY_VERSION = 1
MOST_COLUMNS = 128
"""Along a side."""
_MOST_BYTES = 1 << 20
_OPEN, _TREE, _WATER, _BUILT = ".", "T", "~", "X"
_SITE_SIDES = 24, 20, 16, 12, 8


class Site(NamedTuple):
    """A square that is dry and free of builds."""

    x: int
    y: int
    z: int
    """Of the top block of soil, at its middle and its usual level."""
    side: int
    rise: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Survey:
    dimension: str
    origin: Column
    """The world's x and z at [0, 0] of the ground."""
    ground: Ground
    wooded: Mask
    surface: dict[str, int]
    """How many columns each block of soil tops."""

    @classmethod
    def of(cls, cover: Cover, dimension: str) -> Survey:
        tops, blocks = top_of(cover.soil), cover.patch.build
        names = Counter(blocks[x, int(y), z].name for (x, z), y in np.ndenumerate(tops) if y >= 0)
        return cls(
            dimension=dimension,
            origin=cover.patch.corner[::2],
            ground=cover.ground,
            wooded=np.max(cover.leaves | (cover.trunks > 0), axis=1),
            surface=dict(names.most_common()),
        )

    @cached_property
    def _signs(self) -> np.ndarray[Any, Any]:
        assert self.ground.obstacles is not None and self.ground.water is not None
        kinds = [self.ground.obstacles, self.ground.water > 0, self.wooded]
        return np.select(kinds, [_BUILT, _WATER, _TREE], _OPEN)

    @cached_property
    def flattest(self) -> Site | None:
        """Of the largest size that fits anywhere. Of equals, the one nearest the middle."""
        heights, barred = self.ground.heights, np.isin(self._signs, (_BUILT, _WATER))
        for side in (side for side in _SITE_SIDES if side <= min(heights.shape)):
            free = np.argwhere(~sliding_window_view(barred, (side, side)).any(axis=(2, 3)))
            if len(free):
                squares = sliding_window_view(heights, (side, side))
                roughness = squares.std(axis=(2, 3))[tuple(free.T)].round(2)
                off_centre = np.hypot(*(free + (side - np.array(heights.shape)) / 2).T)
                x, z = free[np.lexsort((off_centre, roughness))[0]].tolist()
                level, rise = int(np.median(squares[x, z])), int(np.ptp(squares[x, z]))
                return Site(self.origin[0] + x + side // 2, level, self.origin[1] + z + side // 2, side, rise)
        return None

    def summary(self) -> dict[str, Any]:
        (west, north), heights = self.origin, self.ground.heights
        spans = ndimage.find_objects(ndimage.label(self._signs == _BUILT, np.ones((3, 3)))[0])
        kinds = {"open": _OPEN, "trees": _TREE, "water": _WATER, "built": _BUILT}
        return {
            "survey_version": SURVEY_VERSION,
            "dimension": self.dimension,
            "area": {"x": west, "z": north, "width": heights.shape[0], "depth": heights.shape[1]},
            "ground_level": {
                "lowest": int(heights.min()),
                "usual": int(np.median(heights)),
                "highest": int(heights.max()),
            },
            "columns": {name: int((self._signs == sign).sum()) for name, sign in kinds.items()},
            "surface": self.surface,
            "flattest": self.flattest and self.flattest._asdict(),
            "obstructions": [
                {
                    "x": west + x.start,
                    "z": north + z.start,
                    "width": x.stop - x.start,
                    "depth": z.stop - z.start,
                }
                for x, z in filter(None, spans)
            ],
        }

    def save(self, path: Path) -> None:
        assert self.ground.water is not None
        maps = {
            "cover": [{"row": "".join(row)} for row in self._signs.T],
            "heights": self.ground.heights.T.tolist(),
            "water": self.ground.water.T.tolist(),
        }
        write_bytes(path, f"{toon_format.encode(self.summary() | maps)}\n".encode())


class _Origin(BaseModel):
    x: int = Field(ge=-30_000_000, le=30_000_000)
    z: int = Field(ge=-30_000_000, le=30_000_000)


class _Row(BaseModel):
    row: str = Field(pattern=f"^[{_OPEN}{_TREE}{_WATER}{_BUILT}]+$")


class _Document(BaseModel):
    """What is read back. The rest follows from it."""

    dimension: str
    area: _Origin
    surface: dict[str, int] = {}
    cover: list[_Row] = Field(min_length=1, max_length=MOST_COLUMNS)
    heights: list[list[Annotated[int, Field(ge=-2048, le=2048)]]]
    water: list[list[Annotated[int, Field(ge=0, le=4096)]]]


def load_survey(path: Path) -> Survey:
    def refusal(why: str, remedy: str = "Make one with `hearthwright survey`.") -> FileError:
        return FileError(f"{path} cannot be read as a survey: {why}.", remedy=remedy)

    try:
        text = decoded(read_bytes(path, limit=_MOST_BYTES))
        found = toon_format.decode(text.replace("\r\n", "\n"))
    except UnicodeError:
        raise refusal("it is not UTF-8 text", "Save it as UTF-8.") from None
    except (toon_format.ToonDecodeError, RecursionError) as error:
        raise refusal(str(error).rstrip(".")) from None
    version = found.get("survey_version") if isinstance(found, dict) else None
    if not isinstance(version, int):
        raise refusal("it has no survey_version")
    if version > SURVEY_VERSION:
        raise refusal(f"its version, {version}, is newer than {SURVEY_VERSION}", "Update Hearthwright.")
    try:
        document = _Document.model_validate(found)
    except ValidationError as error:
        raise refusal(f"{'/'.join(map(str, error.errors()[0]['loc']))} is missing or wrong") from None
    rows = [list(each.row) for each in document.cover]
    shapes = {
        (len(grid), len(row)) for grid in (rows, document.heights, document.water) for row in grid or [[]]
    }
    if len(shapes) > 1 or len(rows[0]) > MOST_COLUMNS:
        raise refusal(f"cover, heights and water must have one size, at most {MOST_COLUMNS} a side")
    signs = np.array(rows).T
    return Survey(
        dimension=document.dimension,
        origin=(document.area.x, document.area.z),
        ground=Ground(
            np.transpose(document.heights), water=np.transpose(document.water), obstacles=signs == _BUILT
        ),
        wooded=signs == _TREE,
        surface=document.surface,
    )
