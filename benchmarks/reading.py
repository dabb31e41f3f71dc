"""Counts the round trips that verifying and reading take in the sandbox, and checks what they find.

python benchmarks/reading.py [FOLDER OF SCHEMATICS]
"""

import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np

from hearthwright import load
from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.cli.client import load_client
from hearthwright.sandbox.game import Sandbox
from hearthwright.server.reading import read_region
from hearthwright.server.verifying import differing
from hearthwright.server.world import World
from hearthwright.translation.java import translate

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
CORNER = (0, 60, 0)


class Metered:
    """A channel that counts the bytes of the replies."""

    longest = 1446

    def __init__(self, sandbox):
        self.sandbox, self.received = sandbox, 0

    def send(self, command):
        reply = self.sandbox.run(command)
        self.received += len(reply.encode())
        return reply

    def close(self):
        pass


def measured(sandbox, box, work):
    """The result of `work(world)`, its trips and its megabytes of replies."""
    world = World(channel := Metered(sandbox))
    with world.loaded(box):
        _ = world.game
        before = world.trips
        return work(world), world.trips - before, channel.received / 1e6


def verifying(build):
    """Trips per 10,000 blocks where the house stands, and where nothing of it does."""
    sandbox = Sandbox()
    box = CORNER, tuple(np.add(CORNER, build.size).tolist())
    blocks = build.map(lambda state: state.name not in AIR_NAMES).sum()
    _, absent, _ = measured(sandbox, box, lambda world: differing(world, build, CORNER))
    sandbox.paste(build, CORNER)
    wrong, standing, _ = measured(sandbox, box, lambda world: differing(world, build, CORNER))
    assert not wrong.any(), build.name
    return standing * 10_000 / blocks, absent * 10_000 / blocks


def vanilla(build):
    """Some files were saved with mods. Their blocks become stone, and their properties go."""

    def plain(state):
        if state.name not in registry():
            return BlockState("stone")
        kept = (pair for pair in state.properties if not registry().problems(BlockState(state.name, (pair,))))
        return BlockState(state.name, tuple(kept))

    build = translate(build, DEFAULT_GAME, substitute=True)
    return replace(build, palette=tuple(map(plain, build.palette)), entities=())


def report(title, builds):
    for case, trips in zip(("standing", "absent"), zip(*map(verifying, builds), strict=True), strict=True):
        print(f"{title}, {case}: least {min(trips):.0f}, median {median(trips):.0f}, most {max(trips):.0f}")


def reading(terrain, box):
    sandbox = Sandbox(terrain=terrain)
    found, trips, megabytes = measured(sandbox, box, lambda world: read_region(world, box))
    assert (found.map(str, object) == sandbox.snapshot(box).map(str, object)).all()
    print(f"Reading {terrain} {found.size}: {trips} trips, {megabytes:.2f} MB")


if __name__ == "__main__":
    report("Examples", [load_client(path).build(0) for path in sorted(EXAMPLES.glob("*.py"))])
    if len(sys.argv) > 1:
        report("Files", [vanilla(load(path)) for path in sorted(Path(sys.argv[1]).glob("*.nbt"))])
    reading("forest", ((0, 56, 0), (44, 85, 44)))
    reading("flat", ((0, 40, 0), (127, 103, 127)))
    reading("forest", ((0, 40, 0), (127, 103, 127)))
