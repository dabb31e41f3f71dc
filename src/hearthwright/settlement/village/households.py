"""Which houses a village has, and in what materials."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from random import Random

from hearthwright.architecture.palette import Palette
from hearthwright.design.parts import Materials
from hearthwright.design.values import Choice
from hearthwright.model.finding import Finding
from hearthwright.settlement.housing.house import House
from hearthwright.settlement.housing.likeness import ALIKE
from hearthwright.settlement.housing.making import make_houses
from hearthwright.settlement.housing.materials import shared_materials
from hearthwright.settlement.village.repertoire import COTTAGE, CROFT, DWELLINGS, repertoire
from hearthwright.settlement.village.spec import Village

_PALETTES = {
    "temperate": ("burgher", "burgher", "burgher", "merchant", "merchant", "harvest", "harvest", "red_farm"),
    "fishing": ("merchant", "burgher", "burgher", "verdigris"),
    "boreal": ("nordic", "merchant"),
    "snowy": ("nordic", "red_farm"),
    "desert": ("dune", "whitewash"),
    "tropical": ("harvest", "whitewash"),
}
_KIN = 0.95
"""Houses from one design may be this much alike: a porch or a dormer must tell them apart."""


def households(
    village: Village, count: int, seed: int, game: str, executor: Executor | None, small: bool
) -> tuple[list[House], Palette]:
    climate = (village.terrain and village.terrain.climate) or "temperate"
    usual = _PALETTES["fishing" if (village.trade, climate) == ("fishing", "temperate") else climate]
    materials, palette = shared_materials(village.materials or _lent(village), seed, usual=usual)
    if own := village.designs:
        orders = [[own[n % len(own)], own[(n + 1) % len(own)], *DWELLINGS] for n in range(count)]
    elif small:
        orders = [[(CROFT, COTTAGE)[number % 2], COTTAGE, *DWELLINGS] for number in range(count)]
    else:
        chosen = repertoire(count, village.trade, Random(f"{seed:x}/repertoire"))
        orders = [[design, *DWELLINGS] for design in chosen]
    houses = make_houses(orders, materials, seed, game=game, executor=executor, unlike=_KIN if own else ALIKE)
    return houses, palette


def _lent(village: Village) -> Materials | Choice | None:
    """The first design that has materials lends them to the rest."""
    return next((design.materials for design in village.designs if design.materials), None)


def substitutions(village: Village, houses: Sequence[House]) -> Iterator[Finding]:
    names = {design.name for design in village.designs}
    if names and (others := sum(house.build.name not in names for house in houses)):
        yield Finding(
            rule="variety",
            severity="warning",
            component="build",
            message=f"The designs gave too few different shapes, so built-in houses make up {others}.",
            remedy="Leave more of each design open, or give more designs.",
        )
