"""The built-in mesh of any block state."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from hearthwright.blocks.kinds import BARS
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.state import BlockState
from hearthwright.preview.builtin.parts import assembled, dressed, oriented
from hearthwright.preview.builtin.textures import material, texture, variant
from hearthwright.preview.mesh import (
    SIDES,
    WATER,
    YAW,
    Mesh,
    box,
    card,
    crossed,
    joining,
    moved,
    pointed,
    turned,
)

_RIPE = {"beetroots": 3, "nether_wart": 3}
_BORROWED = re.compile(".*?(_stairs|_slab|_wall|_fence|_fence_gate|_door|_trapdoor|_pane|_carpet)")


def built_in(state: BlockState) -> Mesh:
    if mesh := assembled(state):
        return mesh
    name = material(state.name)
    draw = next((draw for names, draw in _DRAWN.items() if re.fullmatch(names, state.name)), _as_it_collides)
    return draw(state, name)


def additions(state: BlockState) -> Mesh:
    """What the game draws in code on top of a block's model."""
    return assembled(BlockState("bell_body")) if state.name == "bell" else []


def water(state: BlockState, submerged: bool) -> Mesh:
    level = int(state.get("level")) if state.name == "water" and state.get("level").isdecimal() else 0
    height = 16 if submerged else 14 - 1.7 * (level if level < 8 else 0)
    # A hair inside the cell, so that the faces of a waterlogged block come first.
    return joining(box((0.001, 0.001, 0.001, 15.999, height, 15.999), texture("water")), WATER)


def _collision(state: BlockState) -> Sequence[Sequence[float]]:
    """A block that we do not know borrows the shape of one with the same ending."""
    if state.name not in all_blocks() and (found := _BORROWED.fullmatch(state.name)):
        like = next(name for name in all_blocks().names if name.endswith(found[1]))
        state = replace(state, name=like)
    return all_blocks().shape(state)


def _as_it_collides(state: BlockState, name: str) -> Mesh:
    shape = _collision(state)
    if shape == FULL_CUBE:
        return oriented(dressed(name, shape[0], lit=state.get("lit") == "true"), state)
    # What a player walks through, and is not listed elsewhere, is a plant.
    return [quad for bounds in shape for quad in dressed(name, bounds)] or _plant(state, name)


def _plant(state: BlockState, name: str) -> Mesh:
    # The top of a tall plant grows out of its lower half.
    sunk = 7 * (state.get("half") == "upper")
    return crossed(texture(variant(name, state.get("half"))), low=-sunk, high=16 - sunk)


def _potted(state: BlockState, name: str) -> Mesh:
    stems = {"cactus": (6, 6, 6, 10, 15, 10), "bamboo": (7, 6, 7, 9, 16, 9)}
    plant = dressed(name, stems[name]) if name in stems else crossed(texture(name), width=12, low=4)
    return assembled(BlockState("flower_pot")) + plant


def _crop(state: BlockState, name: str) -> Mesh:
    age = int(state.get("age")) if state.get("age").isdecimal() else 0
    grown = min((age + 1) / (_RIPE.get(state.name, 7) + 1), 1)
    look = texture(name if grown > 0.7 or name == "nether_wart" else "seedling")
    row = card((0, -1, 4, 16, 2 + 13 * grown, 4), look, fit=True)
    return [quad for yaw in YAW.values() for quad in turned(row, y=yaw)]


def _arms(state: BlockState, arm: Callable[[str], Mesh]) -> Mesh:
    """One arm, drawn towards the north, for each side that is joined."""
    joined = {side: value for side in YAW if (value := state.get(side, "none")) not in ("none", "false")}
    return [quad for side, value in joined.items() for quad in turned(arm(value), y=YAW[side], uvlock=True)]


def _fence(state: BlockState, name: str) -> Mesh:
    rails = dressed(name, (7, 6, 0, 9, 9, 6)) + dressed(name, (7, 12, 0, 9, 15, 6))
    return dressed(name, (6, 0, 6, 10, 16, 10)) + _arms(state, lambda _: rails)


def _wall(state: BlockState, name: str) -> Mesh:
    post = dressed(name, (4, 0, 4, 12, 16, 12)) if state.get("up") != "false" else []
    return post + _arms(state, lambda height: dressed(name, (5, 0, 0, 11, 16 if height == "tall" else 14, 8)))


def _pane(state: BlockState, name: str) -> Mesh:
    arms = _arms(state, lambda _: card((8, 0, 0, 8, 16, 8), texture(name)))
    return arms or box((7, 0, 7, 9, 16, 9), texture(name))


def _door(state: BlockState, name: str) -> Mesh:
    """Drawn shut or open with its hinges on the left, then mirrored if they are on the right."""
    look = texture(variant(name, state.get("half")))
    leaf = box((0, 0, 13, 16, 16, 16), look)
    leaf = [
        replace(quad, uv=quad.uv * (-1, 1) + (16, 0)) if SIDES[quad.side] == "north" else quad
        for quad in leaf
    ]
    if state.get("open") == "true":
        leaf = moved(turned(leaf, y=-90), (-13, 0, 0))
    if state.get("hinge") == "right":
        leaf = [replace(quad, points=quad.points * (-1, 1, 1) + (16, 0, 0)).reversed() for quad in leaf]
    return turned(leaf, y=YAW.get(state.get("facing"), 0))


def _clinging(state: BlockState, name: str) -> Mesh:
    sheet = card((0, 15.4, 0, 16, 15.4, 16), texture(name))
    sides = [side for side in (*YAW, "up", "down") if state.get(side) == "true"] or ["up"]
    return [quad for side in sides for quad in pointed(sheet, side)]


def _snow(state: BlockState, name: str) -> Mesh:
    layers = int(state.get("layers")) if state.get("layers").isdecimal() else 1
    return dressed(name, (0, 0, 0, 16, 2 * min(max(layers, 1), 8), 16))


_DRAWN: dict[str, Callable[[BlockState, str], Mesh]] = {
    "potted_.*": _potted,
    "wheat|carrots|potatoes|beetroots|nether_wart": _crop,
    ".*_fence": _fence,
    ".*_wall": _wall,
    f".*_pane|{BARS}": _pane,
    ".*_door": _door,
    "vine|glow_lichen|sculk_vein|resin_clump": _clinging,
    "snow": _snow,
}
