"""Shapes that are lists of parts in shapes.toml."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.resources import files

from hearthwright.blocks.state import BlockState
from hearthwright.preview.builtin.textures import material, texture, variant
from hearthwright.preview.mesh import YAW, Mesh, box, card, crossed, pointed, rotated, turned

_TILT = {"floor": 0, "wall": 90, "ceiling": 180}
_POINTS = re.compile(".*(rod|barrel|piston|shulker_box|amethyst_.*)")


def dressed(name: str, bounds: Sequence[float], *, fit: bool = False, lit: bool = False) -> Mesh:
    """A box in a texture, with that texture's top, bottom and front where it has them."""
    top = variant(name, "top")
    bottom = variant(name, "bottom")
    names = name, top, top if bottom == name else bottom, variant(name, "front")
    side, up, down, front = (texture(variant(one, "lit") if lit else one) for one in names)
    return box(bounds, side, top=up, bottom=down, front=front, fit=fit)


_KINDS: dict[str, Callable[[str, Sequence[float]], Mesh]] = {
    "box": dressed,
    "fit": partial(dressed, fit=True),
    "card": lambda name, bounds: card(bounds, texture(name)),
    "cross": lambda name, bounds: crossed(texture(name), low=bounds[1], high=bounds[4]),
}


@cache
def _shapes() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("shapes.toml").read_text("utf-8"))


def assembled(state: BlockState) -> Mesh:
    """Empty for a block that has no entry."""
    parts = next((parts for names, parts in _shapes().items() if re.fullmatch(names, state.name)), [])
    mesh = []
    for part in parts:
        words = part.split()
        if "=" in words[0]:
            key, values = words.pop(0).split("=")
            if (state.name if key == "name" else state.get(key)) not in values.split("|"):
                continue
        kind, name, *numbers = words
        piece = _KINDS[kind](material(state.name) if name == "@" else name, list(map(float, numbers[:6])))
        mesh += rotated(piece, numbers[6], float(numbers[7])) if numbers[6:] else piece
    return oriented(mesh, state)


def oriented(mesh: Mesh, state: BlockState) -> Mesh:
    """A mesh that stands upright and faces north, turned as the state says."""
    facing = state.get("facing", "north")
    if state.get("rotation").isdecimal():
        # Heads count their turns from the north, and signs and banners from the south.
        return turned(
            mesh, y=int(state.get("rotation")) * 22.5 + 180 * state.name.endswith(("sign", "banner"))
        )
    if state.get("axis"):
        # A portal stays upright, and its axis says which way it runs.
        return mesh if state.name == "nether_portal" else pointed(mesh, state.get("axis"))
    if _POINTS.fullmatch(state.name):
        return pointed(mesh, state.get("facing", "up"))
    if facing not in YAW:
        return turned(mesh, x=90 if facing == "down" else -90)
    east_west = state.get("shape").endswith(("east", "west")) and state.name.endswith("rail")
    return turned(mesh, x=_TILT.get(state.get("face"), 0), y=YAW[facing] + 90 * east_west)
