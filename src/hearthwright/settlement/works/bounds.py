"""The boundary and the keep-out areas, as masks over the ground."""

from __future__ import annotations

from typing import Protocol

import numpy as np
from PIL import Image, ImageDraw

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import Mask
from hearthwright.geometry.rect import Rect
from hearthwright.model.ground import Ground
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.works.areas import Area

WIDEST = 256


class Bounded(Protocol):
    @property
    def boundary(self) -> Area | None: ...

    @property
    def keep_out(self) -> tuple[Area, ...]: ...


def area_mask(size: Column, area: Area) -> Mask:
    """The columns on its outline are inside."""
    picture = Image.new("1", size)
    if len(area) == 2:
        rect = Rect.around(area)
        ImageDraw.Draw(picture).rectangle((rect.x0, rect.z0, rect.x1, rect.z1), fill=1)
    else:
        ImageDraw.Draw(picture).polygon(area, fill=1, outline=1)
    return np.array(picture).T


def bounds(settlement: Bounded, size: Column) -> tuple[Mask, Mask]:
    """What lies inside the boundary, and what is kept out."""
    kept_out = np.zeros(size, bool)
    for area in settlement.keep_out:
        kept_out |= area_mask(size, area)
    boundary = settlement.boundary
    return area_mask(size, boundary) if boundary else np.ones(size, bool), kept_out


def dry_columns(settlement: Bounded, terrain: Terrain | None, ground: Ground | None) -> int:
    """The most that could be built on, told without making the land."""
    width, depth = (terrain.width, terrain.depth) if terrain else (None, None)
    inside, kept_out = bounds(
        settlement, ground.heights.shape if ground else (width or WIDEST, depth or WIDEST)
    )
    room = inside & ~kept_out
    if ground and ground.obstacles is not None:
        room &= ~ground.obstacles
    if ground and ground.water is not None:
        room &= ground.water <= 0
    return int(room.sum())
