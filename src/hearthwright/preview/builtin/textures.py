"""Built-in textures by name, painted from the recipes in textures.toml."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.state import BlockState
from hearthwright.preview.builtin import patterns, sprites
from hearthwright.preview.builtin.canvas import Canvas, colour
from hearthwright.preview.mesh import Texture

UNKNOWN = "unknown"

_STEPS: dict[str, Callable[..., None]] = {step.__name__: step for step in (*patterns.STEPS, *sprites.STEPS)}
_LOOKS_THE_SAME = re.compile("^(waxed|infested|suspicious|potted|attached)_|(?<=_)wall_")
_CUT_FROM = re.compile("_(stairs|slab|wall|fence|fence_gate|button|pressure_plate|(hanging_)?sign|pane)$")
_TINTED_BY_THE_GAME = re.compile(".*leaves|grass_block.*")


@cache
def recipes() -> dict[str, str]:
    document = tomllib.loads(files(__package__).joinpath("textures.toml").read_text("utf-8"))
    found = {}
    for family in document["family"]:
        for member, values in family["members"].items():
            for name, recipe in family["textures"].items():
                found[name.replace("*", member)] = recipe.replace("*", member).format(*values.split())
    return found | dict(document["textures"])


def material(block: str) -> str:
    """The name of the texture that a block is made of."""
    name = _LOOKS_THE_SAME.sub("", block.rpartition(":")[2])
    # A block from a mod or a later version often ends in the name of one that we know.
    while name:
        stem = _CUT_FROM.sub("", name)
        for guess in name, f"{stem}_planks", stem, f"{stem}s", f"{stem}_block", f"oak_{name}":
            if guess in recipes():
                return guess
        name = name.partition("_")[2]
    return UNKNOWN


def variant(name: str, suffix: str) -> str:
    """Such as the top or the front, if it differs."""
    return f"{name}_{suffix}" if f"{name}_{suffix}" in recipes() else name


@lru_cache(maxsize=4096)
def texture(name: str) -> Texture:
    canvas = Canvas(name)
    _follow(name, canvas)
    block = name.removesuffix("_top")
    cube = block in all_blocks() and all_blocks().shape(BlockState(block)) == FULL_CUBE
    replaceable = cube and not _TINTED_BY_THE_GAME.fullmatch(name)
    return Texture(canvas.pixels.clip(0, 255).round().astype(np.uint8), name if replaceable else "")


def _follow(name: str, canvas: Canvas) -> None:
    for step in recipes()[name].split(","):
        word, *arguments = step.split()
        if word.startswith("="):
            canvas.pixels = texture(word[1:]).pixels.astype(float)
        else:
            _STEPS[word](canvas, *(colour(one) if one[0] == "#" else float(one) for one in arguments))
