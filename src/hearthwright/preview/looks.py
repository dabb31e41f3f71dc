"""How each block state looks: from the assets where they suffice, otherwise built in."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.preview.builtin.catalogue import additions, built_in, water
from hearthwright.preview.mesh import GLASS, SIDES, WATER, Mesh, Quad, Texture, joining
from hearthwright.preview.models import modelled
from hearthwright.preview.pack import Assets, UnusableAssetError
from hearthwright.translation.states import SYNONYMS, name_in

INVISIBLE = AIR_NAMES | {"structure_void", "barrier", "light", "moving_piston"}

_WATER = ("water", "bubble_column")
_ALWAYS_WET = re.compile("water|bubble_column|kelp(_plant)?|(tall_)?seagrass")
_GLASSY = re.compile(".*glass|(frosted_)?ice|(slime|honey)_block")


@dataclass(frozen=True, eq=False)
class Look:
    mesh: Mesh
    joins: int = 0
    solid: bool = False
    """An opaque full cube."""


class Looks:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._known: dict[tuple[BlockState, bool], Look] = {}

    def of(self, state: BlockState, *, submerged: bool = False) -> Look:
        if (state, submerged) not in self._known:
            mesh = self._mesh(state)
            joins = GLASS if _GLASSY.fullmatch(state.name) else 0
            look = Look(joining(mesh, joins) if joins else mesh, joins, _is_solid(mesh))
            if is_wet(state):
                look = Look(water(state, submerged) + look.mesh, joins | WATER, look.solid)
            self._known[state, submerged] = look
        return self._known[state, submerged]

    def _mesh(self, state: BlockState) -> Mesh:
        if state.name in INVISIBLE or state.name in _WATER:
            return []
        ours = all_blocks().complete(replace(state, name=name_in(state.name, DEFAULT_GAME)))
        # Assets may be older or newer than the file, so try each name that the block has had.
        for name in SYNONYMS.get(state.name, (state.name,)):
            with suppress(UnusableAssetError):
                if mesh := modelled(self._assets, replace(ours, name=name)):
                    return mesh + additions(ours)
        return [self._retextured(quad) for quad in built_in(ours) + additions(ours)]

    def _retextured(self, quad: Quad) -> Quad:
        """A pack of textures alone still dresses the built-in shapes."""
        with suppress(UnusableAssetError):
            if quad.texture.name:
                return replace(quad, texture=self._assets.texture(f"block/{quad.texture.name}"))
        return quad


def sawn(look: Look) -> Look:
    """With a dark top, so that a wall cut through stands out from the floor."""

    def darkened(quad: Quad) -> Quad:
        pixels = quad.texture.pixels * (0.3, 0.3, 0.3, 1) + (26, 24, 28, 0)
        return replace(quad, texture=Texture(pixels.astype(np.uint8)))

    return replace(look, mesh=[darkened(quad) if SIDES[quad.side] == "up" else quad for quad in look.mesh])


def is_wet(state: BlockState) -> bool:
    return state.get("waterlogged") == "true" or bool(_ALWAYS_WET.fullmatch(state.name))


def _is_solid(mesh: Mesh) -> bool:
    whole = (quad for quad in mesh if (np.abs(quad.points - 8) == 8).all())
    return len({quad.side for quad in whole if quad.texture.pixels[..., 3].min() == 255}) == 6
