"""A whole Build as Bedrock has it, and back."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.bedrock import JAVA_GAME, BedrockState, kept, to_bedrock, to_java, unknown_states
from hearthwright.blocks.games import DEFAULT_GAME, GAMES
from hearthwright.blocks.kinds import WATER
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.sides import Cell, beside
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.model.boxes import in_grid
from hearthwright.model.build import Build
from hearthwright.model.errors import TranslationError
from hearthwright.model.finding import Finding
from hearthwright.translation import bedrock_entities as entities
from hearthwright.translation.bedrock_block_entities import (
    block_entity_to_bedrock,
    block_entity_to_java,
    needs_block_entity,
)
from hearthwright.translation.bedrock_values import Losses, Tags
from hearthwright.translation.java import translate
from hearthwright.translation.passage import bare
from hearthwright.translation.states import fitted

NO_BLOCK = -1

_AIR = BedrockState("air")
_WATER = BedrockState.of("water", {"liquid_depth": 0})
_VOID = "structure_void"
_SPECIAL = {"air", _VOID, *entities.FRAMES.values()}
_GROWTH = {"kelp": "up", "twisting_vines": "up", "weeping_vines": "down", "cave_vines": "down"}
_UNJOINED = ("redstone_wire", "tripwire", "chorus_plant")


@dataclass(frozen=True, kw_only=True, eq=False)
class Structure:
    """Bedrock's blocks in a box. Every position is counted from its lowest corner."""

    layers: NDArray[np.int32]
    """`[layer, x, y, z]` indexes `palette`, or is NO_BLOCK. The second layer is the water in a block."""
    palette: tuple[BedrockState, ...]
    block_entities: Mapping[Cell, Tags]
    entities: tuple[Tags, ...]
    notes: tuple[Finding, ...] = ()


def structure_of(build: Build) -> Structure:
    """Raises TranslationError for a block that Bedrock lacks."""
    build, losses = _for_game(replace(build, notes=()), JAVA_GAME), Losses()
    numbers: dict[BedrockState, int] = {}
    used = np.unique(build.grid).tolist()
    blocks = {number: to_bedrock(build.palette[number]) for number in used}
    if lacking := sorted({build.palette[number].name for number in used if blocks[number] is None}):
        raise TranslationError(
            f"Bedrock lacks {', '.join(lacking[:20])}{' and more' * (len(lacking) > 20)}.",
            remedy="Name a block to take the place of each, with --replace OLD=NEW.",
        )
    table = np.full((2, len(build.palette)), NO_BLOCK, np.int32)
    for number, block in blocks.items():
        if block and block.name != _VOID:
            table[0, number] = numbers.setdefault(block, len(numbers))
        if _holds_water(build.palette[number]):
            table[1, number] = numbers.setdefault(_WATER, len(numbers))
    layers = table[:, build.grid]
    if build.untouched is not None:
        layers[:, build.untouched] = NO_BLOCK

    block_entities: dict[Cell, Tags] = {}
    for cell in sorted({*_cells(build.map(needs_block_entity)), *build.block_entities}):
        losses.at = cell
        if data := block_entity_to_bedrock(build[cell], build.block_entities.get(cell, {}), losses):
            block_entities[cell] = data | _pairing(build[cell], cell)
    standing: list[Tags] = []
    for entity in build.entities:
        losses.at = cell = entities.cell_of(entity["Pos"])
        if bare(entity.get("id", "")) not in entities.FRAMES:
            if theirs := entities.entity_to_bedrock(entity, len(standing), losses):
                standing.append(theirs)
        elif in_grid(cell, build.size) and build[cell] == AIR and cell not in block_entities:
            frame, block_entities[cell] = entities.frame_to_bedrock(entity, losses)
            layers[0][cell] = numbers.setdefault(frame, len(numbers))
        else:
            losses.add("An item frame is left out, as in Bedrock it needs a cell to itself")
    return Structure(
        layers=layers,
        palette=tuple(numbers),
        block_entities=block_entities,
        entities=tuple(standing),
        # What Java's versions pass on unconverted has been reported here as left out.
        notes=(*(note for note in build.notes if "kept unconverted" not in note.message), *losses.findings()),
    )


def build_of(structure: Structure, name: str) -> Build:
    """For the default game, or the oldest later one that has every block. Neighbours are not yet joined."""
    losses = Losses()
    build = _plain_blocks(structure, name, losses)
    changes: dict[Cell, BlockState] = {}
    block_entities: dict[Cell, Tags] = {}
    hanging: list[Tags] = []
    frames = np.array([block.name in entities.FRAMES.values() for block in (*structure.palette, _AIR)])
    framed = _cells(frames[structure.layers[0]])
    for cell in framed:
        losses.at, block = cell, structure.palette[structure.layers[0][cell]]
        hanging.append(entities.frame_to_java(block, structure.block_entities.get(cell, {}), cell, losses))
    for cell in sorted(structure.block_entities.keys() - set(framed)):
        losses.at = cell
        changes[cell], data = block_entity_to_java(build[cell], structure.block_entities[cell], losses)
        if data:
            block_entities[cell] = data
    build = build.edited(changes)
    build = joined_up(build).edited(_joined_chests(build, structure))
    for entity in structure.entities:
        losses.at = entities.cell_of(entity["Pos"])
        if ours := entities.entity_to_java(entity, losses):
            hanging.append(ours)
    build = replace(build, block_entities=block_entities, entities=tuple(hanging), notes=losses.findings())
    for game in list(GAMES)[list(GAMES).index(DEFAULT_GAME) :]:
        with suppress(TranslationError):
            return _for_game(build, game)
    return build


def joined_up(build: Build) -> Build:
    """Blocks read one by one from Bedrock's, with what their halves and stems tell of them."""
    return build.edited(_joined_halves(build) | _stems(build))


def _for_game(build: Build, game: str) -> Build:
    """The tables' Java version is only a stop on the way, so its renamings are not worth a note."""
    build = translate(build, game)
    return replace(build, notes=tuple(note for note in build.notes if note.severity != "note"))


def _plain_blocks(structure: Structure, name: str, losses: Losses) -> Build:
    """Each distinct pair of layers is translated once."""
    blocks = (BedrockState(_VOID), *structure.palette)
    first, second = structure.layers
    keys = (first + 1).astype(np.int64) * len(blocks) + second + 1
    pairs, firsts, which, counts = np.unique(keys.ravel(), True, True, True)
    numbers, table, voids = {AIR: 0}, [], []
    for pair, place, count in zip(pairs.tolist(), firsts.tolist(), counts.tolist(), strict=True):
        x, y, z = map(int, np.unravel_index(place, first.shape))
        losses.at = x, y, z
        block, inner = blocks[pair // len(blocks)], blocks[pair % len(blocks)]
        if block.name in ("air", _VOID) and inner.name not in _SPECIAL:
            block, inner = inner, _AIR
        table.append(numbers.setdefault(_state(block, inner, count, losses), len(numbers)))
        voids.append(block.name == _VOID)
    return Build(
        grid=np.array(table, np.uint16)[which].reshape(first.shape),
        palette=tuple(numbers),
        name=name,
        untouched=np.array(voids)[which].reshape(first.shape) if any(voids) else None,
        data_version=GAMES[JAVA_GAME].data_version,
    )


def _state(block: BedrockState, inner: BedrockState, count: int, losses: Losses) -> BlockState:
    state = AIR if block.name in _SPECIAL else to_java(block)
    if state is None:
        state = kept(block)
        losses.add(f"Java lacks {block.id}, so it is kept as {state.name}", count)
    elif unknown := unknown_states(block):
        losses.add(
            f"{block.id} has the unknown state {', '.join(unknown)}, and is read as {state.name}", count
        )
    if state.name in _UNJOINED:
        losses.add(f"{state.name} is not joined up, as Bedrock does not save its connections", count)
    if state.get("persistent") == "false":
        state = state.having(distance=1)  # at the default of 7, leaves decay even beside a log
    wet = inner.name in ("water", "flowing_water")
    if state.get("waterlogged"):
        state = state.having(waterlogged=wet)
    if inner.name not in ("air", _VOID) and not (
        wet and (_holds_water(state) or re.fullmatch(WATER, state.name))
    ):
        losses.add(f"The {inner.name} that shares a cell with {block.name} is left out", count)
    return state


def _joined_halves(build: Build) -> dict[Cell, BlockState]:
    """Bedrock reads a door's hinge from its upper half and the rest, as of a tall plant, from the lower."""
    changes = {}
    for cell in _cells(build.map(lambda state: state.get("half") == "lower")):
        above = beside(cell, "up")
        lower, upper = build[cell], build[above]
        if upper.get("half") == "upper" and bool(upper.get("hinge")) == bool(lower.get("hinge")):
            changes[cell] = lower = lower.having(hinge=upper.get("hinge")) if lower.get("hinge") else lower
            wet: dict[str, Any] = (
                {"waterlogged": upper.get("waterlogged")} if lower.get("waterlogged") else {}
            )
            changes[above] = lower.having(half="upper", **{key: value for key, value in wet.items() if value})
    return changes


def _stems(build: Build) -> dict[Cell, BlockState]:
    """Java has another block for the part of a vine that is not its tip."""
    changes = {}
    for cell in _cells(build.map(lambda state: state.name in _GROWTH)):
        tip = build[cell]
        if build[beside(cell, _GROWTH[tip.name])].name.removesuffix("_plant") == tip.name:
            changes[cell] = fitted(tip, f"{tip.name}_plant", JAVA_GAME)
    return changes


def _joined_chests(build: Build, structure: Structure) -> dict[Cell, BlockState]:
    changes: dict[Cell, BlockState] = {}
    for cell, data in structure.block_entities.items():
        if "pairx" not in data or build[cell].get("type") != "single" or cell in changes:
            continue
        other = int(data["pairx"]), cell[1], int(data["pairz"])
        for kind in ("left", "right"):
            half = build[cell].having(type=kind)
            mate = partner(half)
            if mate and beside(cell, mate.direction) == other and other not in changes:
                joined = build[other].having(type=mate.state.get("type"))
                if mate.accepts(joined):
                    changes[cell], changes[other] = half, joined
    return changes


def _pairing(state: BlockState, cell: Cell) -> dict[str, Any]:
    if not state.name.endswith("chest") or not state.get("type"):
        return {}
    if mate := partner(state):
        x, _, z = beside(cell, mate.direction)
        return {"pairx": x, "pairz": z, "pairlead": state.get("type") == "right"}
    return {"forceunpair": True}  # or the game joins it to any chest beside it


def _holds_water(state: BlockState) -> bool:
    return state.get("waterlogged") == "true" or (
        state.name != "water" and bool(re.fullmatch(WATER, state.name))
    )


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    return [(x, y, z) for x, y, z in np.argwhere(mask).tolist()]
