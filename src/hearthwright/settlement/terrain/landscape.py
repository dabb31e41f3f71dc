"""A Terrain as a Build of its own."""

from __future__ import annotations

from hearthwright.model.build import Build
from hearthwright.model.ground import Ground
from hearthwright.settlement.country import Country
from hearthwright.settlement.terrain.spec import Terrain


def landscape(terrain: Terrain, seed: int, ground: Ground | None, game: str) -> Build:
    country = Country(ground or terrain, seed, headroom=22, footroom=3, game=game)
    country.plant_wild(country.plot)
    return country.finish(terrain.title)
