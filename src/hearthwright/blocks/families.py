"""Blocks that belong together: a cube with its stairs, slab and wall, and the parts of a wood."""

from dataclasses import dataclass
from functools import cache

from hearthwright.blocks.games import DEFAULT_GAME, NEWEST_GAME
from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.state import BlockState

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
def family(cube: str, game: str = DEFAULT_GAME) -> Family:
    stem = cube.removesuffix("_planks").removesuffix("_block").removesuffix("s")
    stairs, slab, wall = (
        name if (name := f"{stem}_{shape}") in registry(game) else None
        for shape in ("stairs", "slab", "wall")
    )
    return Family(cube, stairs, slab, wall)


def log_of(wood: str, *, stripped: bool = False, bark: bool = False) -> str:
    """The wood's log; with `bark`, the kind without end grain."""
    part = (("log", "wood"), ("stem", "hyphae"))[wood in _FUNGI][bark]
    return f"{'stripped_' if stripped else ''}{wood}_{part}"


@cache
def family_of(name: str) -> Family:
    """The family that a cube, stairs, slab or wall of any game belongs to."""
    blocks = registry(NEWEST_GAME)
    # Planks come first, because a block of bamboo would claim the same stairs.
    for cube in sorted(blocks.names, key=lambda cube: not cube.endswith("_planks")):
        found = family(cube, NEWEST_GAME)
        if name in (found.stairs, found.slab, found.wall) and blocks.shape(BlockState(cube)) == FULL_CUBE:
            return found
    return family(name, NEWEST_GAME)


def wood_of(name: str) -> str | None:
    """The wood of planks, or of their stairs or slab."""
    return next((wood for wood in WOODS if family_of(name).cube == f"{wood}_planks"), None)


def railing_of(name: str) -> str | None:
    """The fence or the wall that goes with a block."""
    fence = family_of(name).cube.removesuffix("_planks") + "_fence"
    return fence if fence in registry(NEWEST_GAME) else family_of(name).wall


def leaves_of(wood: str) -> str:
    return {"crimson": "nether_wart_block", "warped": "warped_wart_block"}.get(wood, f"{wood}_leaves")
