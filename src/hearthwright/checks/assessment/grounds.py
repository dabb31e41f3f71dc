"""Moats, pools, ponds and fields."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import wet
from hearthwright.checks.assessment.results import FoundFeature
from hearthwright.checks.assessment.survey import Survey, box_over, highest, parts_of, spread
from hearthwright.geometry.masks import Mask, grown
from hearthwright.model.boxes import box_of

_WIDEST_BRIDGE = 6
_WIDEST_MOAT = 10


def _moat(survey: Survey, water: Mask) -> Mask | None:
    """The water that rings dry land with the building on it, but for a causeway."""
    house = survey.footprint if survey.footprint.any() else survey.mass[:, 1:].any(axis=1)
    if not house.any() or (water & house).sum() > 0.1 * house.sum():
        return None
    reach = _WIDEST_BRIDGE // 2
    for ring in parts_of(water, 20, np.ones((3, 3), bool)), parts_of(grown(water, reach), 20):
        for part in ring:
            bridged = grown(np.pad(part & water, reach + 1), reach)
            island = ndimage.binary_fill_holes(bridged) & ~bridged
            island = grown(island, reach)[reach + 1 : -reach - 1, reach + 1 : -reach - 1]
            narrow = ndimage.distance_transform_cdt(np.pad(part & water, 1)).max() <= _WIDEST_MOAT // 2 + 1
            if narrow and (island & house).sum() > house.sum() / 2:
                return np.asarray(part & water)
    return None


def find_waters(survey: Survey) -> Iterator[FoundFeature]:
    cells = survey.water | survey.blocks.map(wet) & spread(survey.water)
    water, surface = np.asarray(cells.any(axis=1)), highest(cells)
    if (moat := _moat(survey, water)) is not None:
        yield FoundFeature("moat", box_of(cells & moat[:, None]))
        water = water & ~moat
    land = np.pad((survey.solid | cells).any(axis=1), 1)
    brink = ~ndimage.binary_erosion(land, iterations=2)[1:-1, 1:-1]
    for body in parts_of(water, 6):
        y = int(np.median(surface[body]))
        bank = spread(body) & ~body
        # Water that the edge of the build cuts through is a river or a lake, and a channel waters a field.
        if (body & brink).sum() > 4 or not ndimage.binary_erosion(body, np.ones((2, 2), bool)).any():
            continue
        box = box_over(body, y, y)
        paved = survey.built[:, y][bank].mean()
        regular = body.sum() == (box[1][0] - box[0][0] + 1) * (box[1][2] - box[0][2] + 1)
        kind = "pool" if paved >= (0.6 if regular else 0.95) else "pond"
        yield FoundFeature(kind, box_of(cells & body[:, None]))


def find_fields(survey: Survey) -> Iterator[FoundFeature]:
    tilled = survey.blocks.named("farmland")
    for field in parts_of(tilled | (survey.blocks.map(wet) & survey.beside(tilled)), 6):
        if (field & tilled).sum() >= 6:
            yield FoundFeature("field", box_of(field))
