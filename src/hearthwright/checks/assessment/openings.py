"""Doors and windows."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import BARS, DOOR
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, beside
from hearthwright.checks.assessment.results import FoundFeature
from hearthwright.checks.assessment.survey import Survey
from hearthwright.geometry.masks import Mask, neighbour
from hearthwright.model.boxes import as_cell


def find_doors(survey: Survey) -> Iterator[FoundFeature]:
    """A door that is flat against a wall is panelling, and is left out."""
    blocks = survey.blocks
    for cell in blocks.find(DOOR, half="lower"):
        head = beside(cell, "up")
        facing = blocks[cell].get("facing", "north")
        # An open door may have been hung sideways, to look shut.
        for side in sorted(SIDES[:2], key=lambda side: AXIS[side] != AXIS[facing]):
            ends = [end for way in (side, OPPOSITE[side]) if blocks.holds(end := beside(head, way))]
            if blocks[head].name == blocks[cell].name and not any(survey.cube[end] for end in ends):
                inside = sum(bool(survey.indoors[end]) for end in ends) == 2
                yield FoundFeature("door", (cell, head), "inside" if inside else "outside")
                break
            if blocks[cell].get("open") != "true":
                break


def outlooks(survey: Survey) -> dict[str, Mask]:
    """For each side, the glass, bars and lattices that look out that way from a room."""
    lattice = survey.blocks.named(f".*_fence|{BARS}") & neighbour(survey.bulk, "down", False)
    filling = survey.glass | (lattice & neighbour(survey.bulk, "up", False))
    room = survey.indoors & ~survey.glass
    room |= survey.glass & survey.beside(room)  # the inner pane of two
    outdoors = ~survey.indoors & ~survey.cube
    if not room.any():
        return {side: survey.glass & neighbour(~survey.solid, side, True) for side in SIDES}
    return {
        side: filling & neighbour(outdoors, side, True) & neighbour(room, OPPOSITE[side], False)
        for side in SIDES
    }


def find_windows(survey: Survey) -> Iterator[FoundFeature]:
    looking = np.logical_or.reduce(list(outlooks(survey).values()))
    # A window is whole even where furniture or a sill hides some of it.
    labels = ndimage.label(looking | (survey.glass & (survey.indoors | survey.cube)))[0]
    spans = ndimage.find_objects(labels)
    for number in np.unique(labels[looking]):
        span = spans[number - 1]
        low, high = as_cell(each.start for each in span), as_cell(each.stop - 1 for each in span)
        glazed = (survey.glass[span] & (labels[span] == number)).any()
        yield FoundFeature("window", (low, high), "glazed" if glazed else "lattice")
