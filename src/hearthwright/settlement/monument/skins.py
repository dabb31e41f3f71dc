"""The colour of a mesh at points on its faces."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.settlement.monument.pictures import MOST_PIXELS, in_colour

Skin: TypeAlias = Callable[[NDArray[np.intp], NDArray[np.float64]], NDArray[np.float64]]
"""From faces and the weights of their corners to [face, point, RGBA], each from 0 to 255."""

_UNSET = (102, 102, 102)  # What trimesh gives a material that states no colour.


def skin_of(mesh: Any, suffix: str) -> Skin | None:
    """None for a mesh without colours."""
    visual, gltf = mesh.visual, suffix in (".glb", ".gltf")
    material = getattr(visual, "material", None)
    tint = getattr(material, "baseColorFactor" if gltf else "diffuse", None)
    image = getattr(material, "baseColorTexture" if gltf else "image", None)
    if tint is not None and tuple(tint[:3]) == _UNSET:
        tint = None
    # trimesh stands a grey square in for a texture that is missing.
    if image is not None and image.format and visual.uv is not None:
        if image.width * image.height > MOST_PIXELS:
            raise ValueError("The texture is too large.")
        texture = np.array(in_colour(image))
        if gltf and visual.material.alphaMode in (None, "OPAQUE"):
            texture[..., 3] = 255
        shade = _shown(tint, gltf) / 255 if gltf and tint is not None else np.ones(4)
        return _textured(texture, np.nan_to_num(visual.uv[mesh.faces]), shade)
    painted = visual.vertex_attributes.get("color") if gltf and material else None
    if visual.kind == "vertex" or painted is not None:
        corners = _shown(visual.vertex_colors if painted is None else painted, gltf)[mesh.faces]
    elif visual.kind == "face":
        corners = _shown(visual.face_colors, gltf)[:, None].repeat(3, axis=1)
    elif tint is not None:
        corners = np.broadcast_to(_shown(tint, gltf), (len(mesh.faces), 3, 4))
    else:
        return None
    return lambda faces, weights: weights @ corners[faces]


def _shown(colours: NDArray[Any], linear: bool) -> NDArray[np.float64]:
    """Opaque sRGB. glTF keeps its factors and its vertex colours as linear light."""
    parts = colours[..., :3] / (np.iinfo(colours.dtype).max if colours.dtype.kind in "iu" else 1)
    if linear:
        parts = np.where(parts <= 0.0031308, 12.92 * parts, 1.055 * parts ** (1 / 2.4) - 0.055)
    return np.asarray(255 * np.insert(parts, 3, 1, axis=-1))


def _textured(texture: NDArray[np.uint8], corners: NDArray[np.float64], shade: NDArray[np.float64]) -> Skin:
    height, width, _ = texture.shape

    def skin(faces: NDArray[np.intp], weights: NDArray[np.float64]) -> NDArray[np.float64]:
        u, v = np.moveaxis(weights @ corners[faces], -1, 0)
        rows, columns = np.floor((1 - v) * height).astype(int), np.floor(u * width).astype(int)
        return np.asarray(texture[rows % height, columns % width] * shade)

    return skin
