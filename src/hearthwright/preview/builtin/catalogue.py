"""Which built-in shape draws each block."""

import numpy as np

from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.preview.mesh import WATER, Mesh, Texture, box, boxes, joining

_GREY = Texture(np.array([[(170, 160, 150, 255)]], np.uint8))
_WATER = Texture(np.array([[(60, 120, 200, 170)]], np.uint8))


def built_in(state: BlockState) -> Mesh:
    return boxes(_GREY, *registry().shape(state))


def additions(state: BlockState) -> Mesh:
    return []


def water(state: BlockState, submerged: bool) -> Mesh:
    return joining(box((0.01, 0.01, 0.01, 15.99, 16 if submerged else 14, 15.99), _WATER), WATER)
