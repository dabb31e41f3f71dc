"""Fresh land for a settlement, with its bounds marked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hearthwright.architecture.palette import Palette
from hearthwright.blocks.sides import Column
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, shrunk
from hearthwright.model.ground import Ground
from hearthwright.settlement.country import Country
from hearthwright.settlement.housing.house import House
from hearthwright.settlement.lanes.network import Lanes
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.works.bounds import Bounded, bounds
from hearthwright.settlement.works.worksite import Worksite

_ABOVE_THE_ROOFS = 6


def open_site(
    settlement: Bounded,
    land: Terrain | Ground,
    seed: int,
    *,
    size: Column,
    houses: Sequence[House],
    palette: Palette,
    game: str,
    paving: str = "path",
) -> tuple[Worksite, Mask]:
    """Fresh land, with all that is out of bounds taken already. Also returns what is kept out."""
    if isinstance(land, Ground):
        inside, kept_out = bounds(settlement, land.heights.shape)
        barred = ~inside | kept_out
        land = replace(land, obstacles=barred if land.obstacles is None else barred | land.obstacles)
    country = Country(
        land,
        seed,
        size=size,
        headroom=max(20, *(house.height for house in houses)) + _ABOVE_THE_ROOFS,
        footroom=max(house.grade for house in houses) + 4,
        game=game,
    )
    inside, kept_out = bounds(settlement, country.area)
    barred = ~inside | kept_out | country.obstacles
    country.taken |= barred & ~country.obstacles
    country.canvas.claims |= kept_out[:, None, :] * np.uint8(Claim.RESERVED.value)
    allowed = country.plot & shrunk(np.pad(~barred, 1))[1:-1, 1:-1]
    lanes = Lanes(country, palette, seed, paving=paving)
    lanes.keep_out = ~allowed
    return Worksite(country=country, lanes=lanes, palette=palette, allowed=allowed), kept_out
