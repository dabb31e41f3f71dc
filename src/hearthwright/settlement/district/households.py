"""Which buildings a district has, in the order in which they choose their plots."""

from __future__ import annotations

from concurrent.futures import Executor
from random import Random

from hearthwright.architecture.palette import Palette
from hearthwright.design.parts import Design, Materials
from hearthwright.settlement.district.repertoire import LANDMARKS, repertoire
from hearthwright.settlement.district.spec import District
from hearthwright.settlement.housing.house import House
from hearthwright.settlement.housing.making import make_houses
from hearthwright.settlement.housing.materials import shared_materials

_PALETTES = {
    "temperate": ("burgher", "burgher", "burgher", "merchant"),
    "boreal": ("nordic", "merchant"),
    "snowy": ("nordic", "red_farm"),
    "desert": ("dune", "whitewash"),
    "tropical": ("harvest", "whitewash"),
}
_SECOND_LANDMARK = 36
"""A town of so many buildings has both, unless it is built from the user's designs."""


def landmarks(district: District) -> list[Design]:
    if district.landmark == "none":
        return []
    others = [design for name, design in LANDMARKS.items() if name != district.landmark]
    return [
        LANDMARKS[district.landmark],
        *others * (district.buildings >= _SECOND_LANDMARK and not district.designs),
    ]


def households(
    district: District, seed: int, game: str, executor: Executor | None
) -> tuple[list[House], Palette]:
    """The landmarks, and then the rest from about the tallest to about the lowest."""
    rng, own, grand = Random(f"{seed:x}/households"), district.designs, landmarks(district)
    stated = district.materials or next((design.materials for design in own if design.materials), None)
    climate = (district.terrain and district.terrain.climate) or "temperate"
    materials, palette = shared_materials(stated, seed, usual=_PALETTES[climate])
    count = district.buildings - len(grand)
    if own:
        designs = [own[number % len(own)] for number in range(count)]
    else:
        designs = repertoire(
            count, materials, rng, mottled=stated in (None, Materials(palette=materials.palette))
        )
    houses = make_houses(
        [[design] for design in (*grand, *designs)], materials, seed, game=game, executor=executor
    )
    rest = sorted(houses[len(grand) :], key=lambda house: -house.height * rng.uniform(0.85, 1.15))
    return [*houses[: len(grand)], *rest], palette
