"""What a server is, learnt from commands that change nothing. Vanilla long had no `version` command."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from hearthwright.blocks.games import GAMES, Game
from hearthwright.model.errors import ServerError
from hearthwright.server.replies import Kind

if TYPE_CHECKING:
    from hearthwright.server.world import World

FIRST_BLOCKS = {
    "pitcher_plant": "1.20.1",
    "short_grass": "1.20.4",
    "heavy_core": "1.21.1",
    "resin_block": "1.21.4",
    "leaf_litter": "1.21.8",  # from 1.21.5, which lacks only the dried ghast and stores text the new way
    "iron_chain": "1.21.11",
    "golden_dandelion": "26.1",
}
"""A block that came with each game and stayed, oldest first. No earlier game has it as an experiment,
but for the heavy core in 1.20.5."""

_SECTION = 16
_MOST_SECTIONS = 127


def game(world: World) -> Game:
    def lacks(block: str) -> bool:
        # A command is parsed before it is run, so the chunk need not be loaded.
        return world.attempt(f"execute if block 0 0 0 minecraft:{block}").kind is Kind.NOT_UNDERSTOOD

    known = bisect_left(list(FIRST_BLOCKS), True, key=lacks)
    if not known:
        raise ServerError(
            "The server is older than Java 1.20, or does not take vanilla's commands.",
            remedy="Use a vanilla or Paper server of 1.20 or later.",
        )
    name = list(FIRST_BLOCKS.values())[known - 1]
    if name == "1.20.4" and world.attempt("gamerule spawnChunkRadius").kind is Kind.VALUE:
        raise ServerError(
            "The server is Java 1.20.5 or 1.20.6, whose items are those of 1.21 and whose blocks are not.",
            remedy="Update it, or set MINECRAFT_VERSION=1.20.4 and expect containers to stay empty.",
        )
    return GAMES[name]


def heights(world: World, usual: tuple[int, int]) -> tuple[int, int] | None:
    """A datapack can change them, in whole sections. None if no loaded chunk is known."""
    held = world.loader.in_use(world.dimension)
    x, z = (held[0] * _SECTION, held[1] * _SECTION) if held else ("~", "~")

    def test(y: int) -> Kind:
        return world.attempt(f"execute if block {x} {y} {z} minecraft:air").kind

    if test(0) not in (Kind.PASSED, Kind.FAILED):
        return None

    def end(expected: int, step: int) -> int:
        if test(expected + step) is Kind.OUTSIDE and test(expected) is not Kind.OUTSIDE:
            return expected
        ends = [step * _SECTION * n - (step > 0) for n in range(step > 0, _MOST_SECTIONS + 1)]
        return ends[bisect_left(ends, True, key=lambda y: test(y) is Kind.OUTSIDE) - 1]

    return end(usual[0], -1), end(usual[1], 1)
