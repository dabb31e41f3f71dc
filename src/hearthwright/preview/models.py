"""The game's blockstate and model files, turned into meshes."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from hearthwright.blocks.state import BlockState
from hearthwright.preview.mesh import Mesh, Texture, face, rotated, turned
from hearthwright.preview.pack import Assets, UnusableAssetError

_DEEPEST = 32

# The game colours these by biome or state. The first match counts, and other blocks are left as they are.
_TINTS = {
    "spruce_leaves": (104, 156, 104),
    "birch_leaves": (136, 172, 88),
    "(cherry|pale_oak|.*azalea)_leaves": (255, 255, 255),
    ".*_leaves|vine": (130, 186, 70),
    ".*(grass|fern|grass_block)|sugar_cane|pink_petals|bush": (152, 198, 96),
    "lily_pad": (62, 140, 60),
    ".*(melon|pumpkin)_stem": (170, 180, 50),
    "water_cauldron": (70, 126, 220),
    "redstone_wire": (190, 24, 16),
}


def modelled(assets: Assets, state: BlockState) -> Mesh:
    """Raises UnusableAssetError if anything that the state needs is absent or malformed."""
    tint = next((colour for names, colour in _TINTS.items() if re.fullmatch(names, state.name)), None)
    try:
        mesh = []
        for choice in _choices(assets.document("blockstates", state.name), state):
            use = choice[0] if isinstance(choice, list) else choice
            model = _model(assets, use["model"], tint)
            mesh += turned(model, x=use.get("x", 0), y=use.get("y", 0), uvlock=use.get("uvlock", False))
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise UnusableAssetError(state.name) from error
    if not all(np.abs(quad.points - 8).max() < 48 and np.isfinite(quad.uv).all() for quad in mesh):
        raise UnusableAssetError(state.name)
    return mesh


def _choices(document: Any, state: BlockState) -> list[Any]:
    if "multipart" in document:
        return [part["apply"] for part in document["multipart"] if _holds(part.get("when", {}), state)]
    return [
        choice
        for key, choice in document["variants"].items()
        if _holds(dict(pair.split("=") for pair in key.split(",") if pair), state)
    ][:1]


def _holds(condition: Any, state: BlockState) -> bool:
    for word, combine in ("OR", any), ("AND", all):
        if word in condition:
            return combine(_holds(part, state) for part in condition[word])
    wanted = {key: str(value).lower() for key, value in condition.items()}
    return all(
        (state.get(key) in values.removeprefix("!").split("|")) != values.startswith("!")
        for key, values in wanted.items()
    )


def _model(assets: Assets, reference: str, tint: tuple[int, int, int] | None) -> Mesh:
    names: dict[str, Any] = {}
    elements = None
    for _ in range(_DEEPEST):
        document = assets.document("models", reference)
        names = document.get("textures", {}) | names
        elements = document.get("elements") if elements is None else elements
        reference = document.get("parent", "")
        if reference.removeprefix("minecraft:") in ("", "block/block"):
            break
    mesh = []
    for element in elements or ():
        faces = []
        for side, look in element["faces"].items():
            texture = assets.texture(_resolve(look["texture"], names))
            if tint and look.get("tintindex", -1) >= 0:
                texture = _tinted(texture, tint)
            bounds = (*element["from"], *element["to"])
            faces += face(bounds, side, texture, uv=look.get("uv"), turn=look.get("rotation", 0))
        if turn := element.get("rotation"):
            angles = {turn["axis"]: turn["angle"]} if "axis" in turn else {a: turn.get(a, 0) for a in "xyz"}
            for axis, angle in angles.items():
                faces = rotated(faces, axis, angle, about=turn["origin"], rescale=turn.get("rescale", False))
        mesh += [replace(quad, thin=not element.get("shade", True)) for quad in faces]
    return mesh


def _resolve(name: str, names: dict[str, Any]) -> str:
    for _ in range(_DEEPEST):
        value = names[name.removeprefix("#")]
        name = str(value["sprite"] if isinstance(value, dict) else value)
        if not name.startswith("#"):
            return name
    raise UnusableAssetError(name)


@lru_cache(maxsize=256)
def _tinted(texture: Texture, tint: tuple[int, int, int]) -> Texture:
    return Texture((texture.pixels * (np.array([*tint, 255]) / 255)).astype(np.uint8))
