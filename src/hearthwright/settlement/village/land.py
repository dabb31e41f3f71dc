"""The land that a village gets, and how many houses it has room for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from hearthwright.architecture.palette import Palette
from hearthwright.geometry.masks import Mask
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground
from hearthwright.settlement.housing.house import House
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.village.spec import Village
from hearthwright.settlement.works.bounds import dry_columns
from hearthwright.settlement.works.opening import open_site
from hearthwright.settlement.works.worksite import Worksite

_GREEN, _SMALLEST_PLOT, _EASY_PLOT = 220, 130, 600
"""In columns."""


def house_count(village: Village, seed: int, ground: Ground | None) -> int:
    """Refuses what plainly cannot fit, before any house is made."""
    columns, fewest = dry_columns(village, village.terrain, ground), max(2, len(village.designs))
    usual = min(Random(f"{seed:x}/houses").randint(8, 11), (columns - _GREEN) // _EASY_PLOT)
    count = village.houses or max(usual, fewest)
    if columns < (needed := _GREEN + _SMALLEST_PLOT * count):
        raise no_room(
            village, f"{count} houses need over {needed} columns of dry land, and there are {columns}."
        )
    return count


def no_room(village: Village, message: str) -> DesignError:
    limits = [name for name in ("boundary", "keep_out", "terrain") if getattr(village, name)]
    return DesignError(
        message,
        fields=[f"Village/{name}" for name in ("houses", *limits)],
        remedy="Ask for fewer or smaller houses, or give them wider or gentler ground.",
    )


def survey(
    village: Village,
    seed: int,
    ground: Ground | None,
    game: str,
    houses: Sequence[House],
    palette: Palette,
    side: int,
) -> tuple[Worksite, Mask]:
    """As `open_site`, with what the village's terrain leaves open made to suit it."""
    terrain = village.terrain or Terrain("hills")
    if village.trade == "fishing" and terrain.water is None:
        terrain, side = replace(terrain, water=("coast",)), int(1.06 * side)
    corners = np.array(village.boundary or [(0, 0), (side - 8, side - 8)])
    width, depth = (corners.max(axis=0) + corners.min(axis=0).clip(8, 24)).clip(32, 256).tolist()
    if terrain.landform == "hills" and not (terrain.relief or terrain.width or terrain.depth):
        terrain = replace(terrain, relief=int(min(width, depth) * (0.06 + 0.1 * (terrain.roughness or 0.3))))
    site, kept_out = open_site(
        village, ground or terrain, seed, size=(width, depth), houses=houses, palette=palette, game=game
    )
    if village.trade == "fishing" and not (site.allowed & site.wet).any():
        raise DesignError(
            "A fishing village needs open water within its bounds, and there is none.",
            fields=["Village/trade", "ground" if ground else "Village/terrain"],
            remedy="Give land with a coast, a lake or a river, or choose farming.",
        )
    return site, kept_out
