"""A Terrain as a Build of its own: a slab of land, or a landform raised on ground that was given."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.checks.contract.inspect import inspect
from hearthwright.geometry.masks import grown
from hearthwright.model.build import Build
from hearthwright.model.contract import Row
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground
from hearthwright.model.layout import Layout, Requirement
from hearthwright.settlement.country import Country
from hearthwright.settlement.terrain.land import away_from, ramp, stream
from hearthwright.settlement.terrain.relief import FOOTROOM, shaped
from hearthwright.settlement.terrain.spec import DEFAULT_SIZE, Terrain

_TALLEST_TREE = 22
_SILHOUETTE = {"sample_count": "8", "min_y_variance": "3"}
"""A contract's usual limits."""
_LEAST_SILHOUETTE = 5
_MOST_REPLANS = 4


def landscape(terrain: Terrain, seed: int, ground: Ground | None, game: str) -> Build:
    if ground:
        return _finished(_raised(terrain, seed, ground, game), 0)
    return _slab(terrain, seed, game)[0]


def ground_of(terrain: Terrain, seed: int) -> Ground:
    return shaped(terrain, _slab(terrain, seed, DEFAULT_GAME)[1], DEFAULT_SIZE).ground


def _slab(terrain: Terrain, seed: int, game: str) -> tuple[Build, int]:
    """With the seed that it was drawn from: land that is flat wherever it is sampled is drawn again."""
    for replans in range(_MOST_REPLANS + 1):
        drawn = stream(seed, f"again/{replans}").getrandbits(64) if replans else seed
        country = Country(terrain, drawn, headroom=_TALLEST_TREE, footroom=3, game=game)
        country.plant_wild()
        build = _finished(country, replans)
        whole = {"region_a": "0 0 0", "region_b": " ".join(str(side - 1) for side in build.size)}
        meant_flat = terrain.relief and terrain.relief < _LEAST_SILHOUETTE
        if meant_flat or inspect(build, [Row("silhouette", whole | _SILHOUETTE)], (0, 0, 0)).ok:
            break
    return build, drawn


def _finished(country: Country, replans: int) -> Build:
    fluids = ("landform", "lava", country.land.lava), ("water", "water", country.water * (not country.given))
    promises = tuple(
        Requirement(field=field, kind="blocks", expected={"names": [name], "least": least})
        for field, name, depths in fluids
        if (least := int(depths[country.plot].sum()) // 4)
    )
    return country.finish(country.terrain.title, Layout(requirements=promises, replans=replans))


def _raised(terrain: Terrain, seed: int, ground: Ground, game: str) -> Country:
    """In the middle of the ground. It dies away towards its own edge, and towards water and obstacles."""
    if set(terrain.water or ()) - {"none"}:
        raise DesignError(
            "Given ground is not flooded.",
            fields=["Terrain/water", "ground"],
            remedy="Leave out one of them.",
        )
    width, depth = ground.heights.shape
    size = terrain.width or min(width, DEFAULT_SIZE[0]), terrain.depth or min(depth, DEFAULT_SIZE[1])
    if size[0] > width or size[1] > depth or min(size) < 32:
        raise DesignError(
            f"It needs {max(size[0], 32)}x{max(size[1], 32)} columns, and the ground has {width}x{depth}.",
            fields=["ground"],
            remedy="Give a larger ground, or a smaller width and depth.",
        )
    form = shaped(replace(terrain, water=("none",)), seed, size)
    rise = form.heights - FOOTROOM
    country = Country(ground, seed, headroom=int(rise.max()) + _TALLEST_TREE, game=game, like=terrain)
    site = tuple(
        slice((whole - part) // 2, (whole + part) // 2)
        for whole, part in zip(country.area, size, strict=True)
    )
    barred = np.pad((country.obstacles | (country.water > 0))[site], 1, constant_values=True)
    inside = away_from(barred)[1:-1, 1:-1] - 1.5 * country.bedding.patches[site].clip(0)
    share, old, before = ramp(inside, 1, 0.16 * min(size)), country.heights[site], country.surface
    wanted = int(np.median(old)) + rise
    new = np.maximum(old, np.rint(old + share * (wanted - old)).astype(int))
    crater = grown(form.lava > 0)
    if (new != wanted)[crater].any() or not (new > old).any():
        raise DesignError(
            "Water, obstacles or higher ground are in the way of the summit.",
            fields=["ground"],
            remedy="Choose more open ground, or a greater relief.",
        )
    raised = np.zeros(country.area, bool)
    raised[site] = inside > 1
    country.heights[site], country.land.lava[site] = new, form.lava
    country.land.heat[site], country.land.altitude[site] = form.heat * (share > 0.5), form.altitude * share
    country.bedding.lay(raised, before)
    country.plant_wild(raised)
    return country
