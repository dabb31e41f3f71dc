"""A Build, carried to another Java version."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import floor
from typing import Any

import numpy as np

from hearthwright.blocks.games import PATCH_RELEASES, Game, game_named
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.model.build import Build
from hearthwright.model.errors import TranslationError
from hearthwright.model.layout import Layout, Requirement
from hearthwright.translation.block_entities import moved_to, translate_block_entity
from hearthwright.translation.entities import translate_entity
from hearthwright.translation.palette import translate_palette
from hearthwright.translation.passage import BY_HAND, Data, Passage, bare
from hearthwright.translation.states import name_in

_MALFORMED = (TypeError, ValueError, LookupError, AttributeError, OverflowError, RecursionError)
_LISTS_OF_BLOCKS = ("names", "blocks")


def translate(build: Build, game: str, *, substitute: bool = False, replace: Mapping[str, str] = {}) -> Build:
    """The Build as that Java game has it. What changed, or could not be converted, is added to its `notes`.

    `replace` maps block names to others. Any further block that the game lacks raises TranslationError,
    unless `substitute` lets a like one take its place.
    """
    try:
        target = game_named(game)
    except ValueError as error:
        raise TranslationError(str(error)) from None
    if target.data_version == build.data_version and not replace:
        return build
    passage = Passage(build.data_version, target, substitute)
    states = translate_palette(build, replace, passage)
    palette = tuple(dict.fromkeys(states))
    numbers = {state: number for number, state in enumerate(palette)}
    return dataclasses.replace(
        build,
        grid=np.array([numbers[state] for state in states], np.uint16)[build.grid],
        palette=palette,
        block_entities=dict(_block_entities(build, states, passage)),
        entities=tuple(_entities(build, passage)),
        data_version=target.data_version,
        layout=build.layout and _layout(build.layout, dict(zip(build.palette, states, strict=True)), target),
        notes=(*build.notes, *passage.findings()),
    )


def _carried(data: Data, convert: Callable[..., Any], owner: str, passage: Passage) -> Any:
    """A file can hold any NBT at all, so data of the wrong shape is kept as it is."""
    if abs(passage.source - passage.game.data_version) <= PATCH_RELEASES:
        return data
    try:
        return convert(data, passage=passage)
    except _MALFORMED:
        passage.say(f"The data of {owner} is not as the game writes it, and is kept unconverted", BY_HAND)
        return data


def _block_entities(
    build: Build, states: tuple[BlockState, ...], passage: Passage
) -> Iterator[tuple[Cell, Data]]:
    now = dict(zip(build.palette, states, strict=True))
    for cell, data in build.block_entities.items():
        passage.position, old = cell, build[cell]
        name = now.get(old, old).name
        if (held := moved_to(data, old.name, name)) is None:
            passage.say(f"{name} cannot hold the contents of {old.name}, so they are left out", BY_HAND)
        else:
            yield cell, _carried(held, partial(translate_block_entity, block=name), name, passage)


def _entities(build: Build, passage: Passage) -> Iterator[Data]:
    for entity in build.entities:
        try:
            x, y, z = map(floor, entity["Pos"])
            passage.position = x, y, z
        except _MALFORMED:
            passage.position = None
        if (made := _carried(entity, translate_entity, bare(entity.get("id")), passage)) is not None:
            yield made


def _layout(layout: Layout, states: Mapping[BlockState, BlockState], game: Game) -> Layout:
    """What asked for a block now asks for what took its place. What forbade a block still forbids it."""
    successors = defaultdict[str, set[str]](set)
    for old, new in states.items():
        if new.name not in AIR_NAMES:
            successors[old.name].add(new.name)

    def restated(wanted: Requirement) -> Requirement:
        expected, heirs = dict(wanted.expected), {} if wanted.kind == "absent" else successors
        for key in _LISTS_OF_BLOCKS:
            if isinstance(names := expected.get(key), list | tuple):
                now = (
                    new
                    for name in map(bare, names)
                    for new in sorted(heirs.get(name) or [name_in(name, game)])
                )
                expected[key] = type(names)(dict.fromkeys(now))
        return dataclasses.replace(wanted, expected=expected)

    return dataclasses.replace(layout, requirements=tuple(map(restated, layout.requirements)))
