"""Building for another game: the blocks that it lacks are avoided like any others."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hearthwright.blocks.games import DEFAULT_GAME, Game, game_named
from hearthwright.blocks.registry import registry
from hearthwright.design.limits import Limits, blocks_called
from hearthwright.design.parts import Design
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.finding import Finding
from hearthwright.translation.states import name_in


def _game(name: str) -> Game:
    try:
        return game_named(name)
    except ValueError as error:
        raise DesignError(str(error), fields=["game"]) from None


def _lacking(game: Game) -> list[str]:
    return [name for name in registry().names if name_in(name, game) not in registry(game)]


def _words(names: list[str]) -> list[str]:
    """The fewest of the names that, avoided, rule out all of them."""
    words, covered = [], set[str]()
    for name in sorted(names, key=len):
        if name not in covered:
            words.append(name)
            covered.update(blocks_called(name))
    return words


def _without(lacking: list[str], game: Game, design: Design, build: Callable[[Design], Build]) -> Build:
    limits = design.limits or Limits()
    words = [word for word in _words(lacking) if word not in limits.avoid]
    try:
        return build(replace(design, limits=replace(limits, avoid=(*limits.avoid, *words))))
    except DesignError as error:
        for reason in (f"is avoided as {word!r}" for word in words):
            if reason in error.message:
                raise DesignError(
                    error.message.replace(reason, f"Java {game.name} does not have"),
                    fields=[field for field in error.fields if field != "limits/avoid"],
                    remedy=error.remedy.replace(
                        "ease limits/avoid", f"build for Java {DEFAULT_GAME} or later"
                    ),
                ) from None
        raise


def built_for(name: str, design: Design, build: Callable[[Design], Build]) -> Build:
    """A seed gives the same house in every game, unless that house has a block which the game lacks."""
    game, made = _game(name), build(design)
    if game.name == DEFAULT_GAME:
        return made
    lacking = _lacking(game)
    if used := sorted({made.palette[number].name for number in np.unique(made.grid)}.intersection(lacking)):
        made = _without(lacking, game, design, build)
        message = f"Java {game.name} lacks {', '.join(used)}, so other blocks were chosen."
        note = Finding(rule="translation", severity="warning", component="build", message=message)
        made = replace(made, notes=(*made.notes, note))
    return translated_for(name, made)


def translated_for(name: str, made: Build) -> Build:
    """A Build that was generated for the default game, in another."""
    if (game := _game(name)).name == DEFAULT_GAME:
        return made
    from hearthwright.translation.java import translate

    # The user never saw the default game's names, so there is no renaming to tell of.
    translated = translate(made, game.name)
    changes = translated.notes[len(made.notes) :]
    return replace(translated, notes=(*made.notes, *(note for note in changes if note.severity != "note")))
