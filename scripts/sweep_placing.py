"""Places every example in the sandbox by each path, under each fault, on each terrain, and undoes it.

    python scripts/sweep_placing.py [--rounds A:B] [EXAMPLE ...]

Rounds 0:3 give each example each path, fault and terrain; 0:9 each pair of path and fault; 0:18 all cases.
"""

import argparse
import os
import sys
import tempfile
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from sweeping import EXAMPLES

from hearthwright.blocks.registry import registry
from hearthwright.cli.client import load_client
from hearthwright.cli.values import seeds
from hearthwright.commands.differences import comparable, contents
from hearthwright.model.errors import HearthwrightError
from hearthwright.sandbox.game import Sandbox
from hearthwright.server.world import World
from hearthwright.workshop.live.builds import standing
from hearthwright.workshop.live.placing import place
from hearthwright.workshop.live.undoing import undo
from hearthwright.workshop.memory.backups import Backups
from hearthwright.workshop.sources import Finished

PATHS, FAULTS, TERRAINS = ("fill", "worldedit", "template"), ("clean", "drops", "kill"), ("flat", "forest")
WATCHED = (-48, 48, -48), (47, 127, 47)


class Killed(BaseException):
    """As after kill -9, no later command reaches the server."""


class Mortal:
    """A channel that dies at the first command for which `dies` is true."""

    longest = 1446

    def __init__(self, sandbox, dies=lambda command: False):
        self.sandbox, self.dies, self.dead = sandbox, dies, False

    def send(self, command):
        assert len(command.encode()) <= self.longest
        self.dead = self.dead or self.dies(command)
        if self.dead:
            raise Killed
        return self.sandbox.run(command)

    def close(self):
        pass


def after_writes(count):
    writes = []

    def dies(command):
        writes.extend(filter(None, [path_of(command)]))
        return len(writes) > count

    return dies


def path_of(command):
    words = command.removeprefix("execute in ").split(" run ")[-1].lstrip("/").split()
    paths = {"fill": "fill", "setblock": "fill", "place": "template"}
    return paths.get(words[0]) or ("worldedit" if words[0] in ("set", "walls", "replace") else None)


def numbered(build, numbers, *, among_trees):
    """The world's own trees change a hedge's distance from a log, which has no effect."""

    def number(state):
        state = state.having(distance=7) if among_trees and state.get("persistent") == "true" else state
        return numbers.setdefault(registry().complete(state), len(numbers))

    return build.map(number, np.uint16)


def wrong_cells(sandbox, build, corner, *, among_trees=False, **where):
    """Against the sandbox's own snapshot."""
    found = sandbox.snapshot((corner, tuple((np.add(corner, build.size) - 1).tolist())), **where)
    numbers = {}
    differs = np.not_equal(*(numbered(each, numbers, among_trees=among_trees) for each in (found, build)))
    cells = np.argwhere(differs if build.untouched is None else differs & ~build.untouched).tolist()
    return [
        (tuple(np.add(cell, corner).tolist()), str(build[tuple(cell)]), str(found[tuple(cell)]))
        for cell in cells
    ]


def data_of(build):
    return {cell: comparable(contents(tags)) for cell, tags in build.block_entities.items() if contents(tags)}


def leftovers(sandbox):
    """What a run that has ended must not leave behind."""
    found = {
        "drops": sandbox.drops,
        "markers": [each for each in sandbox.entities if each.kind == "marker"],
        "forced chunks": [chunk for tickets in sandbox.realm.tickets.values() for chunk in tickets.forced],
    }
    return {what: len(things) for what, things in found.items() if things}


def faults_of(name, method, fault, terrain, folder):
    source = load_client(EXAMPLES / f"{name}.py")
    sandbox = Sandbox(terrain=terrain, worldedit=method == "worldedit", folder=folder, pause_after=None)
    first = sandbox.snapshot(WATCHED)
    sandbox.faults.drop = 200 if fault == "drops" else 0
    own = source.build()
    on_ground = terrain == "forest"
    if on_ground and any(part.kind == "jetty" for part in own.layout.components):
        source = Finished(own)  # a jetty is refused on a dry slope, so the house brings its own water
    options = {"at": (0, 64, 0), "on_ground": on_ground, "method": method}
    options["folder"] = folder if method == "template" else None
    if fault == "kill":
        writes = 1 if method == "template" else Random(name).randrange(1, 300)
        dies = after_writes(writes)
        if method == "template":
            dies = lambda _: any(path_of(each) == method for each in sandbox.log[-1:])  # noqa: E731
        try:
            place(World(Mortal(sandbox, dies), backoff=0), source, **options)
            yield "it ended before it was killed"
        except Killed:
            pass
    world = World(Mortal(sandbox), backoff=0)
    placed = place(world, source, **options)
    if not placed.ok:
        yield f"place: {[each.message for each in placed.findings if each.severity == 'error'][:3]}"
    if placed.id is None:
        return
    if placed.resumed != (fault == "kill"):
        yield f"resumed is {placed.resumed}"
    if (used := set(map(path_of, sandbox.log)) - {None, "fill"}) != {method} - {"fill"}:
        yield f"the work was done by {used or 'fills'}"
    if not on_ground:
        build, corner = own, placed.low
    else:
        wanted = Backups().read(standing(world)[0], "wanted")
        build, corner = wanted.build, wanted.corner
    if wrong := wrong_cells(sandbox, build, corner, among_trees=terrain == "forest"):
        yield f"{len(wrong)} cells differ after placing: {wrong[:2]}"
    if not (undone := undo(world)).ok:
        yield f"undo: {[each.message for each in undone.findings][:3]}"
    sandbox.tick(100)
    if wrong := wrong_cells(sandbox, first, WATCHED[0]):
        yield f"{len(wrong)} cells differ after undo: {wrong[:2]}"
    last = sandbox.snapshot(WATCHED)
    if data_of(last) != data_of(first) or len(last.entities) != len(first.entities):
        yield "block data or entities differ after undo"
    sandbox.faults.drop = 0
    if (left := leftovers(sandbox)) or "true" not in sandbox.run("gamerule doTileDrops"):
        yield f"left behind: {left or 'the game rule'}"


def main():
    names = sorted(path.stem for path in EXAMPLES.glob("*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", nargs="*", default=names)
    parser.add_argument("--rounds", type=seeds, default=range(18))
    flags = parser.parse_args()
    runs = failed = 0
    for turn, name in product(flags.rounds, flags.examples):
        row = names.index(name)
        case = PATHS[(row + turn) % 3], FAULTS[(row // 3 + turn + turn // 3) % 3], TERRAINS[(row + turn) % 2]
        with tempfile.TemporaryDirectory() as folder:
            os.environ |= {"HEARTHWRIGHT_HOME": f"{folder}/home", "WORLDEDIT_COMMAND_DELAY_MS": "0"}
            (world := Path(folder, "world")).mkdir()
            (world / "level.dat").touch()
            try:
                faults = list(faults_of(name, *case, world))
            except HearthwrightError as error:
                faults = [f"refused: {error.message}"]
        runs, failed = runs + 1, failed + bool(faults)
        print(turn, name, *case, "; ".join(faults) or "ok", flush=True)
    print(f"{runs - failed} of {runs} passed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
