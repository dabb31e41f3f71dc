"""Every block state is one that the game accepts."""

from collections.abc import Iterator

import numpy as np

from hearthwright.blocks.registry import registry
from hearthwright.checks.cells import as_cell, counted
from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.errors import suggest


def check(scene: Scene) -> Iterator[Fault]:
    game, blocks = registry(), scene.blocks
    numbers: dict[str, list[int]] = {}
    for number, state in enumerate(blocks.written):
        for problem in game.problems(state):
            numbers.setdefault(problem, []).append(number)
    # Another version may well have the block; there is no telling from here.
    foreign = scene.build.data_version != game.data_version
    for problem, wrong in numbers.items():
        places = np.argwhere(np.isin(blocks.grid, wrong))
        name = blocks.written[wrong[0]].name
        if name in game:
            domains = game.records[name]["properties"]
            allowed = "; ".join(f"{key}={'|'.join(values)}" for key, values in domains.items())
            remedy = f"It takes {allowed or 'no properties'}."
        elif foreign or ":" in name:
            remedy = "Place the build in a game that has this block, or replace it."
        else:
            remedy = suggest(name, game.names)
        message = f"{problem} ({counted(len(places), 'block')})."
        yield Fault(as_cell(places[0]), message, remedy, severity="warning" if foreign else "error")
