"""Every block state is one that the game accepts."""

from collections.abc import Iterator

import numpy as np

from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.checks.blocks import RENAMED
from hearthwright.checks.cells import as_cell, counted
from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.errors import suggest

_Problem = tuple[str, str, bool]
"""What is wrong, its remedy, and whether a mod or another version would explain it."""


def check(scene: Scene) -> Iterator[Fault]:
    blocks = scene.blocks
    # Another version may well have the block; there is no telling from here.
    foreign = scene.build.data_version != registry().data_version
    numbers: dict[_Problem, list[int]] = {}
    for number, state in enumerate(blocks.written):
        if registry().problems(state) and not (foreign and state.name in RENAMED):
            for problem in _problems(state, foreign, scene.declared):
                numbers.setdefault(problem, []).append(number)
    for (fault, remedy, explicable), wrong in numbers.items():
        places = np.argwhere(np.isin(blocks.grid, wrong))
        message = f"{fault} ({counted(len(places), 'block')})."
        slight = foreign or (explicable and not scene.declared)
        yield Fault(as_cell(places[0]), message, remedy, severity="warning" if slight else "error")


def _problems(state: BlockState, foreign: bool, declared: bool) -> Iterator[_Problem]:
    game, name = registry(), state.name
    if name not in game:
        if name in RENAMED:
            remedy = f"This version calls it {RENAMED[name]}."
        elif foreign or ":" in name:
            remedy = "Place the build in a game that has this block, or replace it."
        else:
            remedy = suggest(name, game.names)
        yield game.problems(state)[0], remedy, name in RENAMED or ":" in name
        return
    domains = game.records[name]["properties"]
    allowed = "; ".join(f"{key}={'|'.join(values)}" for key, values in domains.items())
    for key, value in state.properties:
        if key not in domains and not declared:
            fault = f"Blocks have a property {key!r} that Java {game.game} does not give them"
            yield fault, "Remove it, unless the game has the mod that added it.", True
        elif value not in domains.get(key, ()):
            yield f"{name} cannot have {key}={value}", f"It takes {allowed or 'no properties'}.", False
