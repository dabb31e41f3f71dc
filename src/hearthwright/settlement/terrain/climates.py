"""What the ground is made of in each climate, and what grows there.

Only blocks that a survey takes for natural are used, so that placed land can be built on.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from hearthwright.settlement.terrain.landforms import LANDFORMS
from hearthwright.settlement.terrain.spec import Terrain

Names = tuple[str, ...]

_GREY = (
    *("deepslate", "tuff", "stone", "granite", "andesite", "stone", "tuff"),
    *("stone", "andesite", "tuff", "stone", "andesite"),
)
_BUFF = ("terracotta", "sandstone", "white_terracotta", "sandstone", "sandstone", "white_terracotta")
_RED = (
    *("terracotta", "orange_terracotta", "red_sandstone", "white_terracotta", "terracotta"),
    *("red_terracotta", "orange_terracotta", "terracotta", "white_terracotta", "brown_terracotta"),
)
_VOLCANIC = ("tuff", "deepslate", "andesite", "smooth_basalt", "stone", "tuff", "deepslate")


@dataclass(frozen=True, kw_only=True)
class Climate:
    name: str
    turf: str = "grass_block"
    soil: str = "dirt"
    worn: Names = ("moss_block",)
    """What covers a bank that is too steep for turf."""
    steepest: float = 1.15
    """The slope at which bare rock takes over."""
    strata: Names = _GREY
    """Beds, from the lowest up, over and over."""
    scree: Names = ("gravel", "andesite", "gravel", "tuff")
    strand: str = "sand"
    boulders: Names = ("stone", "andesite")
    """Each has a slab."""
    snowline: float = 0.66
    """As an altitude."""
    woods: Names = ("oak", "oak", "birch")
    """Each grove is mostly of one of these."""
    waterside: str = "willow"
    upland: str = "spruce"
    litter: Names = ("moss_block", "podzol")
    flowers: float = 1
    arid: bool = False
    """Only the water's edge is green."""


CLIMATES = {
    "temperate": Climate(name="temperate"),
    "boreal": Climate(
        name="boreal",
        strand="gravel",
        snowline=0.56,
        woods=("spruce", "spruce", "spruce", "birch"),
        waterside="birch",
        litter=("podzol", "podzol", "moss_block"),
        flowers=0.6,
    ),
    "snowy": Climate(
        name="snowy",
        turf="snow_block",
        worn=("snow_block",),
        strand="gravel",
        snowline=0.3,
        woods=("spruce",),
        waterside="spruce",
        litter=(),
        flowers=0,
    ),
    "desert": Climate(
        name="desert",
        turf="sand",
        soil="sandstone",
        worn=("sand",),
        strata=_BUFF,
        scree=("sandstone", "sand"),
        boulders=("sandstone",),
        snowline=9,
        woods=("palm",),
        waterside="palm",
        upland="palm",
        litter=(),
        flowers=0,
        steepest=0.85,
        arid=True,
    ),
    "tropical": Climate(
        name="tropical",
        steepest=1.6,
        snowline=9,
        woods=("palm", "azalea", "palm", "oak"),
        waterside="palm",
        upland="azalea",
        litter=("moss_block",),
    ),
}


def climate_of(terrain: Terrain) -> Climate:
    climate = CLIMATES[terrain.climate or LANDFORMS[terrain.landform].climate]
    if terrain.landform == "volcano":
        return replace(climate, strata=_VOLCANIC)
    if climate.arid and terrain.landform in ("canyon", "mountains"):
        return replace(
            climate,
            turf="red_sand",
            soil="terracotta",
            worn=("terracotta", "red_sand"),
            strata=_RED,
            scree=("red_sand", "terracotta", "red_sandstone"),
            boulders=("red_sandstone",),
        )
    return climate
