"""Placements in the words of Java Edition. Nothing from a file reaches a command unchecked or unquoted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import floor
from typing import Any

from hearthwright.blocks.games import NBT_TEXT, Game
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.commands.placement import Origin, Placement, Stage
from hearthwright.commands.snbt import Snbt
from hearthwright.commands.splitting import Splitter, fits
from hearthwright.commands.summoning import hung_at, spot_of, summoned
from hearthwright.model.errors import CommandError, suggest

RCON_LONGEST = 1446
"""The bytes of a command that fit the one packet that a server reads."""

_RESOURCE = re.compile(r"([a-z0-9_.-]+:)?[a-z0-9_./-]+")
_WORD = re.compile(r"[A-Za-z0-9_.+-]+")
UNFINISHED = "hearthwright.unfinished"


@dataclass(frozen=True, kw_only=True)
class Target:
    """The game that will run the commands, and how they get there."""

    game: Game
    origin: Origin
    dimension: str | None = None
    strict: bool = True
    """From 1.21.5, place without updating neighbours, so that no block is reshaped or dropped."""
    longest: int | None = None
    """The most bytes in a command."""
    line_breaks: bool = False
    """Whether a command may hold a line break, as over RCON. Only games before 1.21.5 need one."""
    tag: str | None = None
    """Given to every entity, to find it again."""

    def __post_init__(self) -> None:
        if self.dimension is not None:
            _checked(self.dimension, _RESOURCE, "dimension")
        if self.tag is not None:
            _checked(self.tag, _WORD, "tag")

    @property
    def places_strictly(self) -> bool:
        return self.strict and self.game.data_version >= NBT_TEXT


def java_commands(placement: Placement, target: Target) -> tuple[str, ...]:
    """One command, without a slash, or several if its data is past `longest`. Raises CommandError.

    After a failure, repeat all of a placement's commands or none: an `append` adds again, as does a `summon`.
    """
    write = {Stage.DATA: _block_data, Stage.ENTITIES: _entity}.get(placement.stage, _blocks)
    try:
        commands = write(placement, target)
        if not all(fits(command, target.longest) for command in commands):
            raise CommandError(
                f"It cannot be said in commands of {target.longest:,} bytes.",
                remedy="Place the build from a datapack or a structure file.",
            )
    except CommandError as error:
        raise CommandError(f"At {placement.low}: {error.message}", remedy=error.remedy) from None
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise CommandError(
            f"At {placement.low}: The data is not as the game writes it ({error}).",
            remedy="Remove that data.",
        ) from error
    return tuple(commands)


@lru_cache(maxsize=8192)
def state_text(state: BlockState, game: Game) -> str:
    """Raises CommandError for a state that the game would reject. A mod's block is taken on trust."""
    _checked(state.name, _RESOURCE, "block name")
    for word in (word for pair in state.properties for word in pair):
        _checked(word, _WORD, "block property")
    if ":" not in state.name and (problems := registry(game).problems(state)):
        raise CommandError(
            f"{problems[0]}.", remedy="Correct it, or name a block to take its place with --replace OLD=NEW."
        )
    return str(state)


def _checked(text: str, form: re.Pattern[str], what: str) -> str:
    if not form.fullmatch(text):
        raise CommandError(
            f"{text[:60]!r} is not a valid {what}.", remedy="Use small letters, digits and underscores."
        )
    return text


def _executed(target: Target, *clauses: str) -> str:
    """What goes before a command that names a position."""
    clauses = (f"in {target.dimension}", *clauses) if target.dimension else clauses
    return f"execute {' '.join(clauses)} run " if clauses else ""


def _blocks(placement: Placement, target: Target) -> list[str]:
    # Fluids need their update, or they would never start to flow.
    mode = " strict" if target.places_strictly and placement.stage != Stage.FLUIDS else ""
    state = state_text(placement.state, target.game)
    return [f"{_executed(target)}{target.origin.filling(placement)} {state}{mode}"]


def _block_data(placement: Placement, target: Target) -> list[str]:
    snbt, data = Snbt(target.game, target.line_breaks), placement.data or {}
    start, block = _executed(target), f"block {target.origin.of(placement.low)}"
    if fits(whole := f"{start}data merge {block} {snbt.of(data)}", target.longest):
        return [whole]
    return Splitter(snbt, target.longest).merging(data, f"{start}data modify {block}")


def _entity(placement: Placement, target: Target) -> list[str]:
    snbt, entity, origin = Snbt(target.game, target.line_breaks), placement.data or {}, target.origin
    data, spot = summoned(entity, target.tag), spot_of(entity)
    kind = _entity_id(str(data.pop("id", "")), target.game)
    if not origin.relative:
        x, y, z = (floor(at) + corner for at, corner in zip(spot, origin.corner, strict=True))
        cell: Cell = (x, y, z)
        data |= hung_at(entity, cell, target.game)
    # A player stands anywhere within a block, and an entity's offset is counted from that block's corner.
    start = f"{_executed(target, *['align xyz'] * origin.relative)}summon {kind} {origin.of(spot)} "
    if fits(whole := start + snbt.of(data), target.longest):
        return [whole]
    first = _first_part(data, start, snbt, target.longest)
    rest = {key: value for key, value in data.items() if key not in first}
    it = f"@e[type={kind},tag={UNFINISHED},limit=1]"
    return [
        start + snbt.of(first),
        *Splitter(snbt, target.longest).merging(rest, f"data modify entity {it}"),
        f"tag {it} remove {UNFINISHED}",
    ]


def _first_part(data: Mapping[str, Any], start: str, snbt: Snbt, longest: int | None) -> dict[str, Any]:
    """What goes into the summon: passengers, which cannot be added later, and the shortest of the rest."""
    first = {key: data[key] for key in ("Passengers",) if key in data}
    first["Tags"] = [*data.get("Tags", ()), UNFINISHED]
    for key in sorted(data, key=lambda key: len(snbt.of(data[key]))):
        if key not in first and fits(start + snbt.of(first | {key: data[key]}), longest):
            first[key] = data[key]
    return first


def _entity_id(text: str, game: Game) -> str:
    name = _checked(text, _RESOURCE, "entity name").removeprefix("minecraft:")
    known = registry(game).entity_names - {"player", "fishing_bobber"}
    if ":" not in name and name not in known:
        raise CommandError(f"Java {game.name} cannot summon {name}.", remedy=suggest(name, known))
    return name if ":" in name else f"minecraft:{name}"
