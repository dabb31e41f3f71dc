"""Fills the dark pockets that walls, roofs and earth shut in between them."""

from __future__ import annotations

from collections import Counter

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import GLASS, named
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.blocks.support import needs
from hearthwright.checks.rules.spawning import unlit_places
from hearthwright.checks.scene import Scene
from hearthwright.checks.validate import validate
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.masks import cells_of
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build


def spawn_proofed(build: Build) -> Build:
    """A pocket that nobody can enter is filled with what surrounds it; a dark ledge in a room gets a rug.

    Only finished blocks show what is shut in. The report is remembered, so a sound build costs nothing here.
    """
    if all(finding.rule != "spawning" for finding in validate(build).findings):
        return build
    scene = Scene(build, build.layout)
    places = unlit_places(scene)
    spaces = scene.air.around(places)
    entered = np.isin(spaces, scene.stand_spaces[scene.reached])
    empty = scene.blocks.map(lambda state: state.name in AIR_NAMES)
    changes: dict[Cell, BlockState] = {}
    for space in np.unique(spaces[~entered]):
        pocket = scene.air.space == space
        lining = (scene.blocks[cell] for cell in cells_of(ndimage.binary_dilation(pocket) & scene.air.solid))
        plain = Counter(state for state in lining if not needs(state) and not named(state, GLASS))
        for state, _ in plain.most_common(1):
            changes |= dict.fromkeys(cells_of(pocket & empty), state)
    # A rug that the house already has is one that its limits allow.
    if rug := min((state for state in scene.blocks.states if named(state, ".*_carpet")), default=None):
        changes |= {cell: rug for cell in map(as_cell, places[entered]) if empty[cell]}
    return finished(build.edited(changes))
