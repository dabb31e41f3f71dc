"""Tells soil from trees, water and builds. Whatever is not known to be natural is somebody's build."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.kinds import EMPTY, TERRAIN, WATER, named
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.masks import TOUCHING, Mask, top_of
from hearthwright.model.build import Build
from hearthwright.model.ground import Ground
from hearthwright.server.patches import Patch

Labels = NDArray[np.int_]

_SOIL = (
    f"(?!dirt_path|farmland|ice$)(?:{TERRAIN})|powder_snow|dripstone_block|magma_block|raw_(iron|copper)_block"
    "|smooth_basalt|(budding_)?amethyst(_block)?|infested_(stone|deepslate)|sculk|end_stone|.*_coral_block"
)
_TRUNK = "(?!stripped).*_log|mangrove_roots|mushroom_stem|.*_mushroom_block|creaking_heart"
_GROWTH = (
    "grass|(short|tall)(_dry)?_grass|(large_)?fern|.*bush|.*_sapling|.*_tulip|dandelion|poppy|blue_orchid|allium"
    "|azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley|sunflower|lilac|peony|pink_petals|wildflowers"
    "|.*_eyeblossom|leaf_litter|(brown|red)_mushroom|snow|(pale_)?moss_carpet|(flowering_)?azalea|sugar_cane"
    "|cactus(_flower)?|bamboo|pumpkin|melon|lily_pad|vine|cocoa|bee_nest|glow_lichen|sculk_vein|hanging_roots"
    "|pale_hanging_moss|mangrove_propagule|cave_vines(_plant)?|spore_blossom|.*_dripleaf(_stem)?|sea_pickle"
    "|pointed_dripstone|.*_coral(_wall)?(_fan)?|.*amethyst_(bud|cluster)|chorus_(plant|flower)|resin_clump"
)
_ROCKS = "|(stone|andesite|(red_)?sandstone)_slab"
LEAF_REACH = 6
"""Leaves decay beyond this many steps from a log."""
_DEEP = 12
"""A build this far under the surface, such as a mine, is no obstacle."""
FACES = ndimage.generate_binary_structure(3, 1)


def is_soil(state: BlockState) -> bool:
    return named(state, _SOIL)


def _wood(state: BlockState) -> str:
    return state.name.removesuffix("_log").removesuffix("_leaves")


def spread(labels: Labels, through: Mask, steps: int = LEAF_REACH) -> Labels:
    """Each cell takes the label that is the fewest steps away."""
    for _ in range(steps):
        labels = np.where(through & (labels == 0), ndimage.grey_dilation(labels, footprint=FACES), labels)
    return labels


class Cover:
    """Masks are indexed as the patch's grid."""

    def __init__(self, patch: Patch, *, landscaped: bool = False) -> None:
        """Where the land itself is `landscaped`, its hand-made trees and rocks count as wild ones."""
        self.patch, blocks = patch, patch.build
        self.soil: Mask = blocks.map(is_soil)
        self.water: Mask = blocks.map(lambda state: named(state, f"{WATER}|ice"))
        self.growth: Mask = blocks.map(lambda state: named(state, _GROWTH + _ROCKS * landscaped))
        self.empty: Mask = blocks.map(lambda state: named(state, EMPTY))
        self.leaves: Mask = blocks.map(
            lambda state: named(state, ".*_leaves") and (landscaped or state.get("persistent") != "true")
        )
        logs: Mask = blocks.map(lambda state: named(state, _TRUNK + "|(?!stripped).*_wood" * landscaped))
        made = ~(self.soil | self.water | self.growth | self.empty | self.leaves | logs)
        self.trunks: Labels = self._trunks(blocks, logs, made)
        """A number for each tree that may be felled."""
        self.built: Mask = made | (logs & (self.trunks == 0))
        """With lava, and trees that something is built on or against."""
        self.logs = logs

    def _trunks(self, blocks: Build, logs: Mask, made: Mask) -> Labels:
        labels = ndimage.label(logs, TOUCHING)[0]
        crowns = self.leaves | blocks.map(lambda state: named(state, ".*_mushroom_block"))
        crowned = np.isin(labels, labels[ndimage.binary_dilation(crowns, FACES)])
        used = np.isin(labels, labels[ndimage.binary_dilation(made, FACES)])
        return np.where(crowned & ~used, labels, 0)

    @cached_property
    def trees(self) -> Labels:
        """The trunks with their leaves, which go to the nearest log of their own wood, or else of any."""
        blocks, protected = self.patch.build, self.trunks.max() + 1
        logs = np.where(self.logs & self.built, protected, self.trunks)
        owners = logs.copy()
        for wood in {_wood(state) for state in blocks.palette if named(state, ".*_leaves")}:
            alike = np.array([_wood(state) == wood for state in blocks.palette])[blocks.grid]
            owners = np.maximum(owners, spread(logs * alike, self.leaves & alike))
        owners = np.where(owners > 0, owners, spread(logs, self.leaves))
        return np.where(owners == protected, 0, owners)

    @cached_property
    def ground(self) -> Ground:
        """Heights are the world's y. A column without soil is an obstacle."""
        tops = top_of(self.soil)
        levels = np.arange(self.soil.shape[1])[None, :, None]
        depths = np.maximum(top_of(self.water & (levels > tops[:, None, :])) - tops, 0)
        obstacles = (tops < 0) | (self.built & (levels > tops[:, None, :] - _DEEP)).any(axis=1)
        return Ground(tops + self.patch.corner[1], water=depths, obstacles=obstacles)
