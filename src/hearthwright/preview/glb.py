"""A Build as a binary glTF model: y is up, one unit is a block, and all textures are in one atlas."""

from __future__ import annotations

import io
import json
import struct
from collections.abc import Iterator
from math import isqrt
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hearthwright.blocks.sides import STEP
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.preview.looks import Look, Looks, is_wet
from hearthwright.preview.mesh import SIDES, Floats, Quad, Texture
from hearthwright.preview.pack import open_assets

MAX_FACES = 1_000_000
"""Visible rectangles. Each takes 152 bytes of the file."""

_SOLID = 128  # beside the bits of `Look.joins`
_TRIANGLES = np.array([0, 2, 1, 1, 2, 3], np.uint32)
_FLOAT, _UNSIGNED, _VERTICES, _INDICES, _NEAREST, _CLAMP = 5126, 5125, 34962, 34963, 9728, 33071

Placed = tuple[Quad, NDArray[np.intp]]
"""A quad, and the cells that show it."""


def glb_of(build: Build, assets: str | PathLike[str] | None = None) -> bytes:
    """With the built-in textures, unless `assets` is the path of a game jar or resource pack."""
    looks = Looks(open_assets("builtin" if assets is None else assets))
    placed, faces = [], 0
    for quad, cells in _visible(build, looks):
        placed.append((quad, cells))
        if (faces := faces + len(cells)) > MAX_FACES:
            raise FileError(
                f"It is over the limit of {MAX_FACES:,} visible faces for a 3D model.",
                remedy="Export the build in smaller parts.",
            )
    if not placed:
        raise FileError("It has no visible block to make a 3D model of.", remedy="Export another build.")
    atlas = _Atlas([quad for quad, _ in placed])
    file = _File()
    primitives = []
    materials: list[dict[str, Any]] = []
    for mode, blended in (("MASK", False), ("BLEND", True)):
        if group := [entry for entry in placed if atlas.translucent[entry[0].texture] == blended]:
            primitives.append(_primitive(file, group, atlas) | {"material": len(materials)})
            surface = {"baseColorTexture": {"index": 0}, "metallicFactor": 0}
            materials.append({"alphaMode": mode, "pbrMetallicRoughness": surface})
    return file.packed(
        asset={"version": "2.0", "generator": "Hearthwright"},
        scene=0,
        scenes=[{"nodes": [0]}],
        nodes=[{"name": build.name, "mesh": 0}],
        meshes=[{"primitives": primitives}],
        materials=materials,
        textures=[{"source": 0, "sampler": 0}],
        samplers=[{"magFilter": _NEAREST, "minFilter": _NEAREST, "wrapS": _CLAMP, "wrapT": _CLAMP}],
        images=[{"mimeType": "image/png", "bufferView": file.view(atlas.png)}],
    )


def _visible(build: Build, looks: Looks) -> Iterator[Placed]:
    wet = build.map(is_wet)
    # Each palette entry has two keys: as it is, and under water.
    keys = build.grid.astype(np.int32) * 2
    keys[:, :-1] += wet[:, :-1] & wet[:, 1:]
    used: dict[int, Look] = {
        key: looks.of(build.palette[key // 2], submerged=bool(key % 2))
        for key in np.flatnonzero(np.bincount(keys.ravel())).tolist()
    }
    hides, drawn = np.zeros(2 * len(build.palette), np.uint8), np.zeros(2 * len(build.palette), bool)
    for key, look in used.items():
        hides[key], drawn[key] = look.joins | _SOLID * look.solid, bool(look.mesh)
    around = np.pad(hides[keys], 1)
    buried = np.ones(build.size, bool)
    for step in STEP.values():
        buried &= (
            around[tuple(slice(1 + d, 1 + d + n) for d, n in zip(step, build.size, strict=True))] >= _SOLID
        )
    shown = np.flatnonzero(drawn[keys] & ~buried)
    shown = shown[np.argsort(keys.flat[shown], kind="stable")]
    present, starts = np.unique(keys.flat[shown], return_index=True)
    for key, group in zip(present.tolist(), np.split(shown, starts[1:]), strict=False):
        cells = np.column_stack(np.unravel_index(group, build.size))
        for quad in used[key].mesh:
            outward = np.array(STEP[SIDES[quad.side]])
            on_edge = np.abs((quad.points - 8) @ outward - 8).max() < 1e-6
            hidden = around[tuple((cells + 1 + outward).T)] & (_SOLID | quad.joins) * on_edge
            if not hidden.all() and _normal(quad).any():
                yield quad, cells[hidden == 0]


class _Atlas:
    """Each texture is repeated as far as its quads reach, and has a rim so that neighbours do not bleed."""

    def __init__(self, quads: list[Quad]) -> None:
        reach: dict[Texture, list[Floats]] = {}
        for quad in quads:
            reach.setdefault(quad.texture, []).append(_texels(quad))
        self.translucent = {texture: bool((texture.pixels[..., 3] % 255).any()) for texture in reach}
        patches = {}
        for texture, texels in reach.items():
            low = np.floor(np.min(texels, axis=(0, 1)) + 1e-6).astype(int)
            high = np.maximum(np.ceil(np.max(texels, axis=(0, 1)) - 1e-6).astype(int), low + 1)
            rows = texture.pixels.take(np.arange(low[1], high[1]), 0, mode="wrap")
            patch = rows.take(np.arange(low[0], high[0]), 1, mode="wrap")
            patches[texture] = low, np.pad(patch, ((1, 1), (1, 1), (0, 0)), mode="edge")
        height, width = np.max([patch.shape[:2] for _, patch in patches.values()], axis=0).tolist()
        across = isqrt(len(patches) - 1) + 1
        self._size = [1 << (across * side - 1).bit_length() for side in (width, height)]
        pixels = np.zeros((self._size[1], self._size[0], 4), np.uint8)
        self._origins = {}
        for number, (texture, (low, patch)) in enumerate(patches.items()):
            x, y = number % across * width, number // across * height
            pixels[y : y + patch.shape[0], x : x + patch.shape[1]] = patch
            self._origins[texture] = (x + 1, y + 1) - low
        stream = io.BytesIO()
        Image.fromarray(pixels).save(stream, "PNG")
        self.png = stream.getvalue()

    def uv(self, quad: Quad) -> Floats:
        return np.asarray((_texels(quad) + self._origins[quad.texture]) / self._size)


class _File:
    """The binary chunk, and the views and accessors that describe it."""

    def __init__(self) -> None:
        self._binary = bytearray()
        self._views: list[dict[str, int]] = []
        self._accessors: list[dict[str, Any]] = []

    def view(self, content: bytes, **fields: int) -> int:
        self._views.append(
            {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content)} | fields
        )
        self._binary += content + bytes(-len(content) % 4)
        return len(self._views) - 1

    def vectors(self, parts: list[Floats]) -> int:
        rows = np.concatenate([part.reshape(-1, part.shape[-1]) for part in parts], dtype="<f4")
        bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        return self._accessor(rows, _VERTICES, componentType=_FLOAT, type=f"VEC{rows.shape[1]}", **bounds)

    def indices(self, faces: int) -> int:
        rows = (4 * np.arange(faces, dtype=np.uint32)[:, None] + _TRIANGLES).ravel().astype("<u4")
        return self._accessor(rows, _INDICES, componentType=_UNSIGNED, type="SCALAR")

    def packed(self, **document: Any) -> bytes:
        binary = self._binary
        document |= {"accessors": self._accessors, "bufferViews": self._views}
        text = json.dumps(
            document | {"buffers": [{"byteLength": len(binary)}]}, separators=(",", ":")
        ).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON")
        return b"".join((header, text, struct.pack("<I4s", len(binary), b"BIN"), binary))

    def _accessor(self, rows: NDArray[Any], target: int, **fields: Any) -> int:
        self._accessors.append(
            {"bufferView": self.view(rows.tobytes(), target=target), "count": len(rows)} | fields
        )
        return len(self._accessors) - 1


def _primitive(file: _File, group: list[Placed], atlas: _Atlas) -> dict[str, Any]:
    attributes = {
        "POSITION": file.vectors([cells[:, None] + _corners(quad.points) / 16 for quad, cells in group]),
        "NORMAL": file.vectors([np.tile(_normal(quad), (4 * len(cells), 1)) for quad, cells in group]),
        "TEXCOORD_0": file.vectors([np.tile(atlas.uv(quad), (len(cells), 1)) for quad, cells in group]),
    }
    return {"attributes": attributes, "indices": file.indices(sum(len(cells) for _, cells in group))}


def _corners(three: Floats) -> Floats:
    return np.vstack([three, three[1] + three[2] - three[0]])


def _texels(quad: Quad) -> Floats:
    height, width, _ = quad.texture.pixels.shape
    return np.asarray(_corners(quad.uv) / 16 * (width, height))


def _normal(quad: Quad) -> Floats:
    """Zero for a quad without area."""
    across, down = quad.points[1:] - quad.points[0]
    normal = np.cross(down, across)
    return np.asarray(normal / (np.linalg.norm(normal) or 1))
