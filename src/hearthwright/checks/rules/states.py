"""Every block state is one that the Build's own game accepts."""

from collections.abc import Iterator

import numpy as np

from hearthwright.blocks.games import GAMES, NEWEST_GAME, PATCH_RELEASES, Game, game_of
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.checks.cells import counted
from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.boxes import as_cell
from hearthwright.model.errors import suggest
from hearthwright.translation.states import name_in, respelt, upgraded

_FLATTENING = 1519
"""1.13. A file that claims less usually gives no version at all."""

_Problem = tuple[str, str, bool]
"""What is wrong, its remedy, and whether it is only a warning, as a mod or another version explains it."""


def check(scene: Scene) -> Iterator[Fault]:
    blocks, version = scene.blocks, scene.build.data_version
    # Such a version may well have a block that we do not know; there is no telling from here.
    uncharted = not _FLATTENING <= version <= GAMES[NEWEST_GAME].data_version + PATCH_RELEASES
    game = GAMES[NEWEST_GAME] if uncharted else game_of(version)
    own_words = abs(version - game.data_version) <= PATCH_RELEASES
    numbers: dict[_Problem, list[int]] = {}
    for number, written in enumerate(blocks.written):
        state = written if own_words else respelt(upgraded(written, version), game)
        if registry(game).problems(state):
            for problem in _problems(state, game, scene.declared):
                numbers.setdefault(problem, []).append(number)
    for (fault, remedy, slight), wrong in numbers.items():
        places = np.argwhere(np.isin(blocks.grid, wrong))
        message = f"{fault} ({counted(len(places), 'block')})."
        yield Fault(
            as_cell(places[0]), message, remedy, severity="warning" if slight or uncharted else "error"
        )


def _unknown(state: BlockState, game: Game, declared: bool) -> _Problem:
    fault, name = registry(game).problems(state)[0], state.name
    if ":" in name:
        return fault, "Place the build in a game that has its mod, or replace it.", True
    if name_in(name, game) != name:
        return fault, f"This version calls it {name_in(name, game)}.", not declared
    if first := next((other for other in GAMES if name in registry(other)), None):
        return fault, f"Convert the build to Java {first}, which has it, or replace it.", False
    return fault, suggest(name, registry(game).names), False


def _problems(state: BlockState, game: Game, declared: bool) -> Iterator[_Problem]:
    if state.name not in registry(game):
        yield _unknown(state, game, declared)
        return
    domains = registry(game).records[state.name]["properties"]
    allowed = "; ".join(f"{key}={'|'.join(values)}" for key, values in domains.items())
    for key, value in state.properties:
        if key not in domains and not declared:
            fault = f"Blocks have a property {key!r} that Java {game.name} does not give them"
            yield fault, "Remove it, unless the game has the mod that added it.", True
        elif value not in domains.get(key, ()):
            yield f"{state.name} cannot have {key}={value}", f"It takes {allowed or 'no properties'}.", False
