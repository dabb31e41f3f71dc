"""A Build, carried to another Java version."""

import dataclasses
from collections.abc import Mapping

from hearthwright.blocks.games import game_named
from hearthwright.model.build import Build
from hearthwright.model.errors import TranslationError
from hearthwright.translation.states import translate_state


def translate(build: Build, game: str, *, substitute: bool = False, replace: Mapping[str, str] = {}) -> Build:
    """The Build as that game has it."""
    target = game_named(game)
    if target.data_version == build.data_version:
        return build
    states = [translate_state(state, build.data_version, target) for state in build.palette]
    if lacking := {old.name for old, new in zip(build.palette, states, strict=True) if new is None}:
        raise TranslationError(f"Java {target.name} lacks {', '.join(sorted(lacking))}.")
    return dataclasses.replace(build, palette=tuple(filter(None, states)), data_version=target.data_version)
