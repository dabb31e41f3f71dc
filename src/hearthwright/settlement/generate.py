"""From a Design or a composition, and a seed, to a Build."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hearthwright.blocks.games import DEFAULT_GAME, game_named
from hearthwright.model.errors import DesignError
from hearthwright.settlement.composition import Composition
from hearthwright.version import __version__

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hearthwright.architecture.custom.drawing import Component
    from hearthwright.design.parts import Design
    from hearthwright.model.build import Build
    from hearthwright.model.ground import Ground


def generate(
    design: Design | Composition,
    seed: int = 0,
    *,
    ground: Ground | None = None,
    components: Mapping[str, type[Component]] | None = None,
    reroll: Sequence[str] = (),
    game: str = DEFAULT_GAME,
    executor: Executor | None = None,
) -> Build:
    """What this seed picks from a Design, or a composition such as a Village. Raises DesignError.

    `ground` is real terrain to build on. `game` is the Java version to build for, such as `1.20.1`.
    For a Design, `components` gives the classes for kinds such as `mine:dovecote`, and `reroll` lists paths
    such as `hall/roof` to draw again, each leaving the rest as it was.
    A settlement's houses are made on the `executor`, which is left open and changes no block.
    """
    _refuse_mistaken(design, ground)
    if not isinstance(design, Composition):
        from hearthwright.architecture.generate import generate as generate_house

        return generate_house(design, seed, ground=ground, components=components, reroll=reroll, game=game)
    for field, given in ("components", components), ("reroll", reroll):
        if given:
            raise DesignError(
                f"This is for a Design, and a {type(design).__name__} has none.",
                fields=[field],
                remedy="Leave it out. Another seed gives another result.",
            )
    if not hasattr(seed, "__index__"):
        raise DesignError(f"{seed!r} is not a seed.", fields=["seed"], remedy="Use a whole number.")
    try:
        game = game_named(game).name
    except ValueError as error:
        raise DesignError(str(error), fields=["game"]) from None
    return _composed(design, operator.index(seed), ground, game, executor)


def _refuse_mistaken(design: object, ground: object) -> None:
    if isinstance(design, type):
        name = design.__name__
        raise DesignError(f"{name} is a class, and not one of its values.", remedy=f"Pass {name}(...).")
    if ground is None:
        return
    from hearthwright.model.ground import Ground

    if not isinstance(ground, Ground):
        raise DesignError(
            f"A {type(ground).__name__} is not a Ground.",
            fields=["ground"],
            remedy="Pass Terrain(...).ground(seed), load_ground(file) or Ground(heights).",
        )


def _composed(
    composition: Composition, seed: int, ground: Ground | None, game: str, executor: Executor | None
) -> Build:
    from hearthwright.model.layout import Layout
    from hearthwright.settlement.document import to_document

    build = composition._compose(seed, ground=ground, game=game, executor=executor)
    # A schematic is shared, so it names a picture without the folders of whoever made it.
    document = to_document(composition, lambda name: Path(name).name)
    layout = replace(build.layout or Layout(), composition=document, seed=seed, library_version=__version__)
    return replace(build, layout=layout)
