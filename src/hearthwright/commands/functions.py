"""Java function files: commands that run within a tick's allowance, in loaded chunks, with no drops."""

from collections.abc import Sequence
from itertools import product

from hearthwright.blocks.sides import Cell
from hearthwright.commands.java import Target, java_commands
from hearthwright.commands.placement import Placement
from hearthwright.model.errors import CommandError

NAMESPACE = "hearthwright"
CHAIN_LIMIT = 65536
"""The game stops a function after this many commands, and only its log says so."""
PART_LENGTH = 10000
MOST_CHUNKS = 4096

_DROPS = f"storage {NAMESPACE}:rules"


def one_function(placements: Sequence[Placement], target: Target) -> list[str]:
    """Raises CommandError if the game would stop before its end."""
    lines = _without_drops([line for each in placements for line in java_commands(each, target)], target)
    # The clauses of an `execute` count too, as does the command that starts the function.
    cost = 1 + len(lines) + 2 * sum(line.startswith("execute ") for line in lines)
    if cost > CHAIN_LIMIT:
        raise CommandError(
            f"It takes {cost:,} commands, and the game stops a function at {CHAIN_LIMIT:,}.",
            remedy="Save it as a datapack (.zip) with --at X Y Z, which builds over several ticks.",
        )
    return lines


def chained_functions(
    placements: Sequence[Placement], target: Target, name: str, size: Cell
) -> dict[str, list[str]]:
    """By path. `name` loads the chunks; then a part runs each tick; the last releases the chunks it loaded.

    The game runs a scheduled function in the Overworld, and from no player, so the origin is absolute.
    """
    store, call = f"storage {NAMESPACE}:{name}", f"schedule function {NAMESPACE}:{name}"
    chunks = {f"c{number}": chunk for number, chunk in enumerate(_chunks(target.origin.corner, size))}
    # Marks are not counted, so a chunk that someone else keeps loaded must stay so: adding it fails.
    load = [
        f"execute in minecraft:overworld unless data {store} {{chunks:{{{key}:1b}}}} "
        f"store success {store} chunks.{key} byte 1 run forceload add {x} {z}"
        for key, (x, z) in chunks.items()
    ]
    wait = [
        f"data modify {store} ready set value 1b",
        *(f"execute unless loaded {x} 0 {z} run data remove {store} ready" for x, z in chunks.values()),
        f"execute if data {store} ready run {call}/part_1 1t",
        f"execute unless data {store} ready run {call}/wait 5t",
    ]
    release = [
        *(
            f"execute if data {store} {{chunks:{{{key}:1b}}}} run forceload remove {x} {z}"
            for key, (x, z) in chunks.items()
        ),
        f"data remove {store} chunks",
        f"data remove {store} ready",
    ]
    functions = {name: [*load, f"{call}/wait 1t"], f"{name}/wait": wait, f"{name}/release": release}
    parts = _parts(placements, target)
    for number, part in enumerate(parts, 1):
        following = f"part_{number + 1}" if number < len(parts) else "release"
        functions[f"{name}/part_{number}"] = [*_without_drops(part, target), f"{call}/{following} 1t"]
    return functions


def _chunks(corner: Cell, size: Cell) -> list[tuple[int, int]]:
    """The first column of each."""
    xs, zs = (range(corner[axis] // 16 * 16, corner[axis] + size[axis], 16) for axis in (0, 2))
    if len(xs) * len(zs) > MOST_CHUNKS:
        raise CommandError(
            f"It covers {len(xs) * len(zs):,} chunks, and a datapack loads at most {MOST_CHUNKS:,}.",
            remedy="Save it in smaller pieces.",
        )
    return list(product(xs, zs))


def _parts(placements: Sequence[Placement], target: Target) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for placement in placements:
        if len(parts[-1]) >= PART_LENGTH and not placement.completes_pair:
            parts.append([])
        parts[-1] += java_commands(placement, target)
    return parts


def _without_drops(lines: list[str], target: Target) -> list[str]:
    """What stood there before is unknown, and breaks as its support goes. The rule ends as it began."""
    if target.places_strictly:
        return lines
    return [
        f"execute store result {_DROPS} drops byte 1 run gamerule doTileDrops",
        "gamerule doTileDrops false",
        *lines,
        f"execute if data {_DROPS} {{drops:1b}} run gamerule doTileDrops true",
    ]
