"""Blocks that belong together: a cube with its stairs, slab and wall, and the parts of a wood."""

from dataclasses import dataclass
from functools import cache

from hearthwright.blocks.registry import registry

WOODS = ("oak", "spruce", "birch", "jungle", "acacia", "dark_oak", "mangrove", "cherry", "crimson", "warped")
COLOURS = (
    *("white", "light_gray", "gray", "black", "brown", "red", "orange", "yellow"),
    *("lime", "green", "cyan", "light_blue", "blue", "purple", "magenta", "pink"),
)
_FUNGI = ("crimson", "warped")


@dataclass(frozen=True)
class Family:
    """Block names. A shape that the game lacks is None."""

    cube: str
    stairs: str | None
    slab: str | None
    wall: str | None


@cache
def family(cube: str) -> Family:
    stem = cube.removesuffix("_planks").removesuffix("_block").removesuffix("s")
    stairs, slab, wall = (
        name if (name := f"{stem}_{shape}") in registry() else None for shape in ("stairs", "slab", "wall")
    )
    return Family(cube, stairs, slab, wall)


def log_of(wood: str, *, stripped: bool = False, bark: bool = False) -> str:
    """The wood's log; with `bark`, the kind without end grain."""
    part = (("log", "wood"), ("stem", "hyphae"))[wood in _FUNGI][bark]
    return f"{'stripped_' if stripped else ''}{wood}_{part}"
