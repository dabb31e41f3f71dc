"""Block entities of any size: reading, comparing, saving and restoring them.

A copy in the world's command storage is exact and never passes through a command. The copy in the backup
file is for when that storage is gone.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hearthwright.blocks.kinds import BED, named
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.commands.differences import comparable, contents, may_hold_data
from hearthwright.commands.java import state_text
from hearthwright.commands.snbt import Snbt
from hearthwright.commands.splitting import Splitter, fits, path_step
from hearthwright.geometry.masks import cells_of
from hearthwright.model.boxes import moved
from hearthwright.model.build import Build
from hearthwright.model.errors import CommandError, ServerError
from hearthwright.server.exchange import UncertainError
from hearthwright.server.meaning import meaning
from hearthwright.server.printed import Folded, as_array, as_tag, parse_printed
from hearthwright.server.questions import tested
from hearthwright.server.replies import Kind
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World

STORAGE = "hearthwright:backups"

_KEY = re.compile(r"[\w-]{1,64}", re.ASCII)
_LONGEST_LIST = 4096
_TIMERS = frozenset(
    {"BurnTime", "CookTime", "lit_time_remaining", "cooking_time_spent", "BrewTime", "CookingTimes", "Delay"}
    | {"TransferCooldown", "TicksInHive", "ticks_in_hive", "ticks_since_song_started", "TickCount", "Age"}
)


class _TooLongError(ValueError):
    """The data cannot be read whole."""


def read_block_data(world: World, cell: Cell) -> dict[str, Any] | None:
    """A block's data without its position. None if it has none, or if it cannot be read whole."""
    return _read(world, _block(cell), "")


def same_data(first: Mapping[str, Any] | None, second: Mapping[str, Any] | None) -> bool:
    """Whether two readings of a block agree, but for the timers that run in furnaces, hives and the like."""
    return bool(comparable(_timeless(contents(first))) == comparable(_timeless(contents(second))))


def shows(world: World, cell: Cell, state: BlockState, tags: Mapping[str, Any], data_version: int) -> bool:
    """Whether a block has the text, items and patterns that a Build gives it."""
    if not (wanted := meaning(state, tags, data_version)):
        return True
    found = meaning(state, read_block_data(world, cell) or {}, world.game.data_version)
    return all(found.get(key, ()) == value for key, value in wanted.items())


def save_block_data(
    world: World, backup: Build, corner: Cell, key: str, *, watcher: Watcher = UNWATCHED
) -> Build:
    """Copies the data of a backup's blocks to command storage under `key`, and gives the backup with it.

    Raises ServerError if any of it cannot be saved.
    """
    cells, saved = _holders(backup), {}
    for done, cell in enumerate(cells):
        watcher.step("saving block data", done, len(cells))
        at = moved(corner, cell)
        path = _path(key, at)
        command = f"data modify storage {STORAGE} {path} set from {_block(at)}"
        if (reply := world.attempt(command)).kind is Kind.ABSENT:
            continue
        if reply.is_error or not _stored(world, path):
            raise ServerError(
                f"The {backup[cell].name} at {_words(at)} cannot be saved: {reply.text[:200]}",
                command=command,
                reply=reply.text,
                remedy="Move that block away, or choose another site.",
            )
        if (tags := _read(world, f"storage {STORAGE}", path)) is not None:
            saved[cell] = tags
    return replace(backup, block_entities=saved)


def restore_block_data(
    world: World, backup: Build, corner: Cell, key: str, *, watcher: Watcher = UNWATCHED
) -> list[Cell]:
    """Gives saved data back to a backup's blocks, once they are in place. Returns world cells that failed."""
    cells, failed = _holders(backup), []
    for done, cell in enumerate(cells):
        watcher.step("restoring block data", done, len(cells))
        at = moved(corner, cell)
        if not _restore(world, at, backup[cell], _path(key, at), backup.block_entities.get(cell)):
            failed.append(at)
    return failed


def release_block_data(world: World, key: str) -> None:
    world.run(f"data remove storage {STORAGE} {_root(key)}")


def _restore(world: World, cell: Cell, state: BlockState, path: str, filed: Mapping[str, Any] | None) -> bool:
    stored = _stored(world, path)
    old = _read(world, f"storage {STORAGE}", path) if stored else filed
    if old is None and not stored:
        return _printed(world, _block(cell)) is None
    if old is not None and (now := read_block_data(world, cell)) is not None and same_data(old, now):
        return True
    if tested(world, f"execute if {_block(cell)} {state.name}").kind is Kind.FAILED:
        return False
    for afresh in range(3):
        # A merge keeps what the old data lacks, such as a name or a lock. Only a new block is sure not to.
        if afresh or old is None:
            for each in ("barrier", state_text(state, world.game)):
                world.run(f"setblock {_words(cell)} {each}")
        if stored:
            world.run(f"data modify {_block(cell)} {{}} merge from storage {STORAGE} {path}")
        elif not _send(world, cell, contents(old)):
            return False
        if old is None or same_data(old, read_block_data(world, cell)):
            return True
    return False


def _send(world: World, cell: Cell, tags: Mapping[str, Any]) -> bool:
    """From the file. A piece that is lost shows in the comparison that follows."""
    snbt = Snbt(world.game, line_breaks=True)
    try:
        whole = f"data merge {_block(cell)} {snbt.of(tags)}"
        pieces = Splitter(snbt, world.room).merging
        commands = [whole] if fits(whole, world.room) else pieces(tags, f"data modify {_block(cell)}")
    except CommandError:
        return False
    for command in commands:
        with suppress(UncertainError):
            world.ask(command, repeatable=False)
    return True


def _holders(backup: Build) -> list[Cell]:
    """A bed's block entity is always empty."""
    return cells_of(
        backup.map(lambda state: may_hold_data(state) and not named(state, f"{BED}|piston_head"))
        & (True if backup.untouched is None else ~backup.untouched)
    )


def _words(cell: Cell) -> str:
    return "{} {} {}".format(*cell)


def _block(cell: Cell) -> str:
    return f"block {_words(cell)}"


def _root(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise ValueError(f"{key!r} cannot name a backup in command storage.")
    return f"backup_{key}"


def _path(key: str, cell: Cell) -> str:
    return "{}.at_{}_{}_{}".format(_root(key), *cell)


def _stored(world: World, path: str) -> bool:
    return _printed(world, f"storage {STORAGE} {path}.id") is not None


def _printed(world: World, target: str) -> str | None:
    reply = world.run(f"data get {target}".rstrip())
    return reply.value if reply.kind is Kind.VALUE else None


def _read(world: World, holder: str, path: str) -> dict[str, Any] | None:
    try:
        if (value := _fetched(world, holder, path)) is None:
            return None
        return {key: tag for key, tag in as_tag(value).items() if key not in ("x", "y", "z")}
    except (ValueError, CommandError):
        return None


def _fetched(world: World, holder: str, path: str) -> Any:
    text = _printed(world, f"{holder} {path}")
    return None if text is None else _unfolded(world, holder, path, parse_printed(text, world.game))


def _unfolded(world: World, holder: str, path: str, value: Any) -> Any:
    """With the members that the game left out of long lists, fetched one by one."""
    if isinstance(value, dict):
        return {
            key: _unfolded(world, holder, f"{path}.{path_step(key)}".lstrip("."), each)
            if isinstance(each, dict | list)
            else each
            for key, each in value.items()
        }
    if not isinstance(value, list):
        return value
    members = [_unfolded(world, holder, f"{path}[{index}]", each) for index, each in enumerate(value)]
    if not isinstance(value, Folded):
        return members
    if _printed(world, f"{holder} {path}[{_LONGEST_LIST}]") is not None:
        raise _TooLongError
    while (more := _fetched(world, holder, f"{path}[{len(members)}]")) is not None:
        members.append(more)
    return as_array(value.kind, members) if value.kind else members


def _timeless(tag: Any) -> Any:
    if isinstance(tag, Mapping):
        return {key: _timeless(value) for key, value in tag.items() if key not in _TIMERS}
    return [_timeless(each) for each in tag] if isinstance(tag, list) else tag
