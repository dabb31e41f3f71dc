"""The roofs of a building and their kinds."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from hearthwright.checks.assessment.results import FoundFeature
from hearthwright.checks.assessment.slopes import pitched_roofs
from hearthwright.checks.assessment.survey import Survey, box_over, parts_of
from hearthwright.checks.roofs import Heights
from hearthwright.geometry.masks import Mask, grown, shrunk

_LEAST_ROOF = 6
"""Columns of room under it."""


def _tops(survey: Survey) -> Heights:
    """The height of each cell's upper face."""
    half = survey.blocks.map(lambda state: state.get("type") == "bottom")
    return np.asarray(survey.layers + 1 - half / 2)


def roof_heights(survey: Survey) -> Heights:
    """NaN off the footprint."""
    return np.where(survey.roof_y >= 0, survey.on_roof(_tops(survey)), np.nan)


def _without_spikes(heights: Heights) -> Heights:
    """Chimneys and finials cut down to what stands round them, and their sockets filled."""
    ring = np.ones((3, 3), bool)
    ring[1, 1] = False
    second = ndimage.rank_filter(np.nan_to_num(heights), -2, footprint=ring, mode="constant")
    least = ndimage.minimum_filter(np.nan_to_num(heights), footprint=ring, mode="constant")
    return np.where((heights > second + 1) | (heights < least), second, heights)


def _eaves(survey: Survey, heights: Heights) -> Heights:
    """The top of whatever carries the roof on beyond the walls."""
    tops, limit = _tops(survey), ndimage.maximum_filter(np.nan_to_num(heights), 3) + 3
    return np.asarray(np.where(survey.bulk & (tops <= limit[:, None]), tops, 0).max(axis=1))


def _flat_kind(survey: Survey, deck: Mask, y: int) -> str:
    """`y` is the layer above the deck."""
    outline = (grown(deck) & ~deck).sum()
    rails = (survey.rail & ~survey.indoors)[:, y : y + 1].any(axis=1)
    if (rails & grown(deck) & ~shrunk(deck)).sum() >= outline / 5:
        return "terrace"
    for layer in range(y, min(y + 2, len(survey.layers))):
        labels = ndimage.label(survey.cube[:, layer])[0]
        small = (np.bincount(labels.ravel()) <= 3)[labels] & (labels > 0)
        if np.unique(labels[small & grown(deck, 2) & ~shrunk(deck)]).size >= max(6, outline / 6):
            return "battlement"
    return "flat"


def _is_shed(heights: Heights) -> bool:
    for turned in heights, heights.T:
        across, along = (steps[~np.isnan(steps)] for steps in (np.diff(turned, axis=0), np.diff(turned)))
        one_way = abs(np.sign(across).sum()) >= max(4, 0.3 * across.size)
        if one_way and along.size and (along == 0).mean() >= 0.7:
            return True
    return False


def find_roofs(survey: Survey) -> Iterator[FoundFeature]:
    uncut = roof_heights(survey)
    heights = _without_spikes(uncut)
    left = survey.over_rooms & ~np.isnan(heights)

    def roof(columns: Mask, kind: str) -> FoundFeature:
        left[columns] = False
        under = survey.roof_y[columns]
        return FoundFeature("roof", box_over(columns, np.percentile(under, 10), int(under.max())), kind)

    grown_over = survey.on_roof(survey.soil | survey.blocks.named(".*_wood"))
    for house in parts_of(survey.footprint):
        if (grown_over & house).sum() >= 0.4 * house.sum():
            yield roof(house, "earth")
    for ridge in pitched_roofs(heights, uncut, _eaves(survey, heights)):
        own = (ridge.columns & left).sum()
        if own >= _LEAST_ROOF and own >= 0.4 * (ridge.columns & survey.over_rooms).sum():
            yield roof(ridge.columns, ridge.kind)
    for height in np.unique(heights[left])[::-1]:
        for deck in parts_of((heights == height) & survey.footprint, 9):
            broad = ndimage.binary_erosion(deck, np.ones((3, 3), bool)).any()
            if broad and (deck & left).sum() >= _LEAST_ROOF:
                deck = np.asarray(ndimage.binary_fill_holes(deck) & survey.footprint)
                yield roof(deck, _flat_kind(survey, deck, int(np.ceil(height))))
    for rest in parts_of(left, 9):
        if _is_shed(np.where(rest, heights, np.nan)):
            yield roof(grown(rest) & ~np.isnan(heights), "shed")
