"""A finished monument set on land."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage

from hearthwright.blocks.sides import Column
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import grown
from hearthwright.model.boxes import moved
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground
from hearthwright.settlement.country import Country
from hearthwright.settlement.monument.approach import approach
from hearthwright.settlement.monument.masonry import stamp
from hearthwright.settlement.terrain.spec import Terrain

_SURROUNDINGS, _SMALLEST_LAND, _LARGEST_LAND = 44, 64, 256
_FOR_A_LANDFORM = 96
"""Of land with a mountain, a canyon or a volcano, which the monument must not crowd out."""
_GLADE = 7
"""Trees keep this far off, so that the monument is seen."""


def sited(piece: Build, land: Terrain | Ground, seed: int, game: str, *, front: str | None) -> Build:
    """A piece on a plinth has a `front`, to which a path leads. Its lowest layer replaces the turf."""
    width, height, depth = piece.size
    is_bold = isinstance(land, Terrain) and land.landform not in ("plains", "hills")
    least = _FOR_A_LANDFORM if is_bold else _SMALLEST_LAND
    wide, deep = (min(max(side + _SURROUNDINGS, least), _LARGEST_LAND) for side in (width, depth))
    country = Country(land, seed, size=(wide, deep), headroom=max(height + 2, 24), game=game)
    x, z = _best_place(country, (width + 2, depth + 2))
    pad = np.zeros(country.area, bool)
    pad[x : x + width + 2, z : z + depth + 2] = True
    flood_line = country.surface[grown(pad) & (country.water > 0)].max(initial=0)
    level = int(max(np.median(country.surface[pad]), flood_line))
    country.grade(pad, level)
    corner = x + 1, level + (not front), z + 1

    stamp(country.canvas, piece, corner)
    country.canvas.claims[:, level + 1 :] |= pad[:, None] * np.uint8(Claim.RESERVED.value)
    country.block_entities.update({moved(cell, corner): tags for cell, tags in piece.block_entities.items()})
    assert piece.layout
    layout, anchor = piece.layout.translated(corner), moved(piece.anchor, corner)
    if front and (path := approach(country, pad, anchor, front)):
        layout = replace(layout, walks=(*layout.walks, path))
    if not country.given:
        country.plant_wild(~grown(pad, _GLADE))
    build = country.finish(piece.name, layout, anchor=anchor)
    return replace(build, notes=(*piece.notes, *build.notes))


def _best_place(country: Country, size: Column) -> Column:
    """The corner of the place that is driest, most level and nearest the middle."""
    spare = np.subtract(country.area, size)
    if spare.min() >= 0:
        corners = tuple(
            slice(side // 2, side // 2 + room + 1) for side, room in zip(size, spare, strict=True)
        )

        def mean(field: ArrayLike) -> NDArray[np.float64]:
            return ndimage.uniform_filter(np.asarray(field, float), size)[corners]

        heights = country.surface
        roughness = np.sqrt((mean(heights**2) - mean(heights) ** 2).clip(0))
        off_centre = np.hypot(*(np.indices(roughness.shape) - spare[:, None, None] / 2))
        cost = (
            roughness
            + 40 * mean(country.water > 0)
            + 20 * mean(~country.plot)
            + off_centre / (6 if country.given else 4)
        )
        if not country.given and country.terrain.landform == "hills":
            cost -= mean(heights) / 3  # it crowns one
        cost[ndimage.maximum_filter(country.obstacles, size)[corners]] = np.inf
        if np.isfinite(cost.min()):
            x, z = np.unravel_index(cost.round(3).argmin(), cost.shape)
            return int(x), int(z)
    raise DesignError(
        f"The monument needs {size[0]}x{size[1]} blocks of free land, and there is no such place.",
        fields=["ground" if country.given else "terrain"],
        remedy="Give more land, make the monument smaller, or leave its plinth off.",
    )
