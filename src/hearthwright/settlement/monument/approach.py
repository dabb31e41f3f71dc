"""The lit path that leads to a monument on land."""

import numpy as np

from hearthwright.blocks.sides import Cell, ahead, beside
from hearthwright.geometry.masks import Mask, grown, shrunk
from hearthwright.model.layout import WalkRecord
from hearthwright.settlement.country import Country
from hearthwright.settlement.housing.materials import shared_materials
from hearthwright.settlement.lanes.network import Lanes
from hearthwright.settlement.terrain.slab import rim_of

_ON_GIVEN_GROUND = 9
"""How far out it goes. The world has its own ways."""
_LENGTH = 22
_MOST_ENDS = 4


def approach(country: Country, pad: Mask, court: Cell, front: str) -> WalkRecord | None:
    """From the `court`, out to the edge of made-up land. None if water, cliffs or obstacles leave no way."""
    gate = beside(court, front)
    if gate not in country.canvas:
        return None
    lanes = Lanes(country, shared_materials(None, country.seed, usual=("burgher",))[1], country.seed, "path")
    reach = grown(pad, _ON_GIVEN_GROUND) if country.given else country.plot
    rim = rim_of(reach & shrunk(np.pad(country.plot, 1), 2)[1:-1, 1:-1])
    ends = np.argwhere(rim & ~grown((country.water > 0) | country.obstacles | pad, 2))
    aside, length = (np.hypot(*(ends - at).T) for at in (ahead(gate[::2], front, _LENGTH), gate[::2]))
    climb = np.abs(country.heights[tuple(ends.T)] + 1 - gate[1])
    # A path rises half a block a step, and must wind where the land is steeper.
    cost = aside + 3 * (3 * climb - length).clip(0) + 2 * (_LENGTH - length).clip(0) * (not country.given)
    for x, z in ends[np.argsort(cost, kind="stable")[::12][:_MOST_ENDS]].tolist():
        if lane := lanes.connect(gate, (x, z)):
            lanes.build()
            return WalkRecord(name="path", start=lane.places[-1], goals=(court,), lit=lanes.light())
    return None
