"""The blocks of a Build, carried to a game: renamed, replaced as asked, or substituted."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from hearthwright.blocks.games import Game, game_of
from hearthwright.blocks.registry import all_blocks, registry
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.model.build import Build
from hearthwright.model.errors import TranslationError, suggest
from hearthwright.model.finding import Severity
from hearthwright.translation.passage import Passage
from hearthwright.translation.states import fitted, name_in, respelt, spelt_for
from hearthwright.translation.substitutes import substituted

_MOST_LISTED = 40
_ARMS = {"true": "low", "false": "none", "low": "true", "tall": "true", "none": "false"}


def _replacements(replace: Mapping[str, str], game: Game) -> dict[str, BlockState]:
    """By the game's name for the block that is to go."""
    found = {}
    for old_text, new_text in replace.items():
        try:
            old, new = (BlockState.parse(text.lower()) for text in (old_text, new_text))
        except ValueError as error:
            raise TranslationError(f"{error}.", remedy="Use --replace OLD=NEW.") from None
        if old.properties:
            raise TranslationError(f"{old_text} is a state, not a block.", remedy=f"Replace {old.name}.")
        new = respelt(new, game)
        if ":" not in new.name and (problems := registry(game).problems(new)):
            remedy = "" if new.name in registry(game) else suggest(new.name, registry(game).names)
            raise TranslationError(f"{old.name} cannot be replaced: {problems[0]}.", remedy=remedy)
        found[name_in(old.name, game)] = new
    return found


def _replaced(state: BlockState, new: BlockState, game: Game) -> BlockState:
    if ":" in new.name:
        return BlockState(new.name, new.properties or state.properties)
    # A fence's arms become a wall's, and a wall's a fence's.
    domains = registry(game).records[new.name]["properties"]
    arms = {
        side: _ARMS[arm]
        for side in SIDES
        if (arm := state.get(side)) in _ARMS and arm not in domains.get(side, ())
    }
    return fitted(state.having(**arms), new.name, game).having(**dict(new.properties))


def _lost(state: BlockState, made: BlockState, passage: Passage) -> list[str]:
    """The properties that were not at their defaults and are gone."""
    record = registry(game_of(passage.source)).records.get(state.name) or all_blocks().records.get(state.name)
    defaults = record["defaults"] if record else {}
    return [
        f"{key}={value}" for key, value in state.properties if value not in (made.get(key), defaults.get(key))
    ]


def _refusal(lacking: Counter[tuple[str, str | None]], game: Game) -> TranslationError:
    """Blocks without a substitute come first, as they need an answer."""
    rows = sorted(lacking.items(), key=lambda row: (row[0][1] is not None, -row[1], row[0][0]))
    listed = [
        f"{name} x{count} ({f'substitute: {other}' if other else 'no substitute'})"
        for (name, other), count in rows
    ]
    more = f", and {len(rows) - _MOST_LISTED} more" if len(rows) > _MOST_LISTED else ""
    helps = any(other for _, other in lacking)
    return TranslationError(
        f"Java {game.name} lacks these blocks: {', '.join(listed[:_MOST_LISTED])}{more}.",
        remedy="Use --substitute, or --replace OLD=NEW." if helps else "Use --replace OLD=NEW.",
    )


def _first_cells(build: Build) -> tuple[list[int], list[int]]:
    """For each palette entry, how many cells hold it and the flat index of the first."""
    flat = build.grid.ravel()
    counts, firsts = np.zeros(len(build.palette), np.int64), np.zeros(len(build.palette), np.int64)
    step = 1 << 20  # a slice at a time, to keep the memory small
    for start in reversed(range(0, flat.size, step)):
        numbers, at, found = np.unique(flat[start : start + step], return_index=True, return_counts=True)
        counts[numbers] += found
        firsts[numbers] = start + at
    return counts.tolist(), firsts.tolist()


def translate_palette(build: Build, replace: Mapping[str, str], passage: Passage) -> tuple[BlockState, ...]:
    """One state for each of the Build's. In the Build's own game, only what `replace` names changes."""
    game, made = passage.game, list(build.palette)
    wanted = _replacements(replace, game)
    unused = set(wanted)
    said: list[tuple[str, Severity]]
    lacking = Counter[tuple[str, str | None]]()
    for number, (old, count, first) in enumerate(zip(build.palette, *_first_cells(build), strict=True)):
        x, y, z = map(int, np.unravel_index(first, build.size))
        passage.position = x, y, z
        state = spelt_for(old, passage.source, game)
        asked = next((name for name in (name_in(old.name, game), state.name) if name in wanted), None)
        if asked:
            new = _replaced(state, wanted[asked], game)
            said = [(f"{old.name} is replaced by {new.name}", "note")]
            unused -= {asked} if count else set()
        elif passage.source == game.data_version:
            continue
        elif ":" in old.name:
            new, said = old, [(f"The modded block {old.name} is kept as it is", "warning")]
        elif state.name in registry(game):
            new = fitted(state, state.name, game)
            said = [(f"{old.name} is now called {new.name}", "note")] if new.name != old.name else []
            for pair in _lost(state, new, passage):
                said.append(
                    (f"{new.name} cannot have {pair} in Java {game.name}, so that is left out", "warning")
                )
        else:
            other = substituted(state, game)
            if count and not (other and passage.substitute):
                lacking[old.name, other.name if other else None] += count
            new = other or AIR  # air only for an entry that no cell holds
            said = [(f"Java {game.name} lacks {old.name}, so {new.name} takes its place", "warning")]
        made[number] = new
        for message, severity in said if count else ():
            passage.say(message, severity=severity, count=count)
    if lacking:
        raise _refusal(lacking, game)
    passage.position = None
    for name in sorted(unused):
        passage.say(f"There is no {name} to replace", suggest(name, {s.name for s in build.palette}), count=0)
    return tuple(made)
