"""A villager at each door, with the trade that the house has a job site for."""

from __future__ import annotations

from typing import Any

import numpy as np
from nbtlib import Byte, Compound, Double, Float, Int, List, String

from hearthwright.blocks.sides import SIDES
from hearthwright.settlement.housing.house import Plot

_PROFESSIONS = {
    **{"brewing_stand": "cleric", "blast_furnace": "armorer", "loom": "shepherd", "composter": "farmer"},
    **{"fletching_table": "fletcher", "stonecutter": "mason", "cartography_table": "cartographer"},
    **{"lectern": "librarian", "smithing_table": "toolsmith", "grindstone": "weaponsmith"},
    **{"smoker": "butcher", "cauldron": "leatherworker", "barrel": "fisherman"},
}
"""The most telling first."""
_DRESS = {"boreal": "taiga", "snowy": "snow", "desert": "desert", "tropical": "jungle"}


def villager(plot: Plot, climate: str) -> Any:
    build = plot.house.build
    names = {build.palette[number].name for number in np.unique(build.grid)}
    if any("fishing" in room.purposes for room in plot.house.layout.rooms):
        names &= {"barrel"}
    profession = next((trade for name, trade in _PROFESSIONS.items() if name in names), "none")
    x, y, z = plot.landing
    kind = {"type": _DRESS.get(climate, "plains"), "profession": profession}
    return Compound(
        id=String("minecraft:villager"),
        Pos=List[Double]([x + 0.5, y, z + 0.5]),
        Rotation=List[Float]([90 * ((SIDES.index(plot.house.out) + 2) % 4), 0]),
        PersistenceRequired=Byte(1),
        VillagerData=Compound({key: String(f"minecraft:{it}") for key, it in kind.items()}, level=Int(1)),
        Xp=Int(profession != "none"),  # without any, it forgets its trade before it finds the job site
    )
