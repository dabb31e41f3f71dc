"""Single pictures of any Build, with the assets loaded once."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError, suggest
from hearthwright.preview.camera import Camera, Size, orbiting, overhead, standing
from hearthwright.preview.cutaway import cut_open
from hearthwright.preview.levels import Level, Room, levels_of
from hearthwright.preview.lighting import Lighting, develop
from hearthwright.preview.looks import Looks
from hearthwright.preview.marks import Mark, is_near, level_of, marked
from hearthwright.preview.pack import open_assets
from hearthwright.preview.plan import PAPER, PlanFrame, annotate
from hearthwright.preview.scene import Scene, stage
from hearthwright.preview.viewpoints import viewpoint

CORNERS = {"southeast": 140.0, "southwest": 220.0, "northwest": 320.0, "northeast": 40.0}
DEFAULT_SIZE = (1024, 768)
SMALLEST_SIDE, LARGEST_SIDE = 32, 4096

_CUTAWAY = Lighting(elevation=60, sun=(0.85, 0.74, 0.56), bounce=(0.24, 0.21, 0.19), reach=1.8, lamps=0.9)
_INDOORS = Lighting(
    sky=(0.66, 0.66, 0.70), ground=(0.70, 0.62, 0.52), bounce=(0.20, 0.16, 0.13), reach=2.2, lamps=1.7
)
_PLAN = Lighting(
    sun=(0, 0, 0), sky=(1.3, 1.3, 1.3), bounce=(0.4, 0.4, 0.4), reach=1.0, lamps=0.2, backdrop=(PAPER, PAPER)
)


class Renderer:
    """`assets` is a game jar or resource pack, "builtin", or None to look for the installed game."""

    def __init__(self, assets: str | os.PathLike[str] | None = None) -> None:
        self._looks = Looks(open_assets(assets))

    def exterior(
        self,
        build: Build,
        corner: str | float = "southeast",
        *,
        elevation: float = 24,
        size: Size = DEFAULT_SIZE,
        marks: Sequence[Mark] = (),
    ) -> Image.Image:
        """From a corner, or from any bearing in degrees: 180 faces the south side."""
        azimuth, size = _azimuth(corner), checked_size(size)
        scene = stage(build, self._looks)
        camera = orbiting(scene.outline(), azimuth, elevation, size)
        picture = _shoot(scene, camera, Lighting(azimuth=_sun_beside(azimuth)), shadow=True)
        return marked(picture, marks, camera, build)

    def cutaway(
        self,
        build: Build,
        level: int | None = None,
        *,
        corner: str | float = "southeast",
        elevation: float = 50,
        size: Size = DEFAULT_SIZE,
        marks: Sequence[Mark] = (),
    ) -> Image.Image:
        """One level opened from above; by default the lowest."""
        azimuth, size = _azimuth(corner), checked_size(size)
        levels = levels_of(build)
        chosen = _pick(levels, level)
        shown = cut_open(build, levels, chosen, azimuth, elevation)
        scene = stage(build, self._looks, shown=shown)
        camera = orbiting(scene.outline(), azimuth, elevation, size)
        picture = _shoot(scene, camera, replace(_CUTAWAY, azimuth=_sun_beside(azimuth)), shadow=True)
        return marked(picture, _on(chosen, levels, marks), camera, build, shown)

    def plan(
        self, build: Build, level: int | None = None, *, size: Size = DEFAULT_SIZE, marks: Sequence[Mark] = ()
    ) -> Image.Image:
        """One level from above, labelled; by default the lowest."""
        levels = levels_of(build)
        chosen = _pick(levels, level)
        frame = PlanFrame.around(levels, checked_size(size))
        scene = stage(build, self._looks, shown=frame.shown(build, levels, chosen))
        camera = overhead((frame.west, build.size[1] + 1, frame.north), frame.block_pixels, frame.size)
        picture = annotate(_shoot(scene, camera, _PLAN), build, chosen, frame)
        return marked(picture, _on(chosen, levels, marks), camera, build, np.zeros(build.size, bool))

    def eye_level(
        self,
        build: Build,
        eye: Sequence[float],
        azimuth: float,
        *,
        elevation: float = -8,
        field: float = 90,
        size: Size = DEFAULT_SIZE,
    ) -> Image.Image:
        """From a point, looking along a bearing, with `field` degrees across the picture."""
        camera = standing(eye, azimuth, elevation, field, checked_size(size))
        return _shoot(stage(build, self._looks), camera, _INDOORS)

    def interior(self, build: Build, room: Room, *, size: Size = DEFAULT_SIZE) -> Image.Image:
        """One room at eye level."""
        return _inside(stage(build, self._looks), build, room, checked_size(size))

    def interiors(self, build: Build, *, size: Size = DEFAULT_SIZE) -> list[tuple[str, Image.Image]]:
        """A caption and an eye-level view for every room."""
        size = checked_size(size)
        scene = stage(build, self._looks)
        return [
            (
                f"{level.title}: {room.label or f'room {number}'}",
                _inside(scene, build, room, size),
            )
            for level in levels_of(build)
            for number, room in enumerate(level.rooms, 1)
        ]


def checked_size(size: object) -> Size:
    match size:
        case (int(width), int(height)) if all(
            SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (width, height)
        ):
            return width, height
    raise HearthwrightError(
        f"{size!r} is not a size for a picture.",
        remedy=f"Give a width and a height, each from {SMALLEST_SIDE} to {LARGEST_SIDE} pixels.",
    )


def _azimuth(corner: str | float) -> float:
    if not isinstance(corner, str):
        return corner
    if corner not in CORNERS:
        raise HearthwrightError(f"There is no corner {corner!r}.", remedy=suggest(corner, CORNERS))
    return CORNERS[corner]


def _sun_beside(azimuth: float) -> float:
    """The sun follows the camera, so that the wall which faces it most is lit in every view."""
    return azimuth + (62 if np.sin(np.radians(4 * azimuth)) <= 0 else -62)


def _pick(levels: tuple[Level, ...], number: int | None) -> Level:
    for level in levels:
        if number in (None, level.number):
            return level
    numbers = ", ".join(str(level.number) for level in levels)
    raise HearthwrightError(f"There is no level {number}.", remedy=f"Use one of: {numbers}.")


def _on(level: Level, levels: tuple[Level, ...], marks: Sequence[Mark]) -> list[Mark]:
    """Those that belong to a level and lie within the part of the site that its pictures show."""
    return [mark for mark in marks if is_near(mark, levels) and level_of(mark, levels) is level]


def _inside(scene: Scene, build: Build, room: Room, size: Size) -> Image.Image:
    return _shoot(scene, standing(*viewpoint(build, room), -12, 95, size), _INDOORS)


def _shoot(scene: Scene, camera: Camera, lighting: Lighting, *, shadow: bool = False) -> Image.Image:
    from hearthwright.preview.caster import cast_rays  # numba is slow to import

    return develop(cast_rays(scene, camera, lighting), lighting, shadow=shadow)
