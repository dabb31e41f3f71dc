"""A Build as a plan.toon that leaves the worker nothing to decide."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import toon_format

from hearthwright.blocks.bedrock import BEDROCK_GAME, JAVA_GAME
from hearthwright.blocks.games import game_of
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR, AIR_NAMES, BlockState
from hearthwright.blueprint.plans.cells import WORLD_BORDER, WORLD_HEIGHT, point_text
from hearthwright.blueprint.plans.document import CONTRACT, MAX_BYTES
from hearthwright.blueprint.plans.editions import BEDROCK, JAVA
from hearthwright.blueprint.plans.header import OURS, PLAN_VERSION
from hearthwright.blueprint.plans.parts import Module, fitted_cells, fittings, repeated
from hearthwright.blueprint.plans.steps import COLUMNS, MAX_STEPS
from hearthwright.blueprint.plans.structures import NAMESPACE
from hearthwright.blueprint.workpiece import Workpiece, box_at
from hearthwright.checks.contract.drafting import contract_of
from hearthwright.commands.bedrock import state_text
from hearthwright.commands.compiling import compile_build
from hearthwright.commands.ordering import stage_of
from hearthwright.commands.placement import Placement, Stage
from hearthwright.commands.privileges import privilege_notes
from hearthwright.commands.snbt import Snbt
from hearthwright.formats import mcstructure, structure
from hearthwright.formats.contents import block_of, entity_at, position_of, without
from hearthwright.formats.extras import untouched_of
from hearthwright.formats.limits import check_count
from hearthwright.formats.writing import Options, Written
from hearthwright.model.boxes import between, moved
from hearthwright.model.build import Build
from hearthwright.model.contract import Row
from hearthwright.model.errors import FileError
from hearthwright.model.layout import Box
from hearthwright.translation.bedrock import structure_of
from hearthwright.translation.java import translate
from hearthwright.translation.states import respelt

_REPEATS, _FITTINGS = "repeated-parts", "fittings"
_PHASES: dict[Stage | str, str] = {
    Stage.CLEAR: "site-prep",
    Stage.SOLIDS: "shell",
    _REPEATS: _REPEATS,
    Stage.LEAVES: "foliage",
    Stage.FALLING: "loose-ground",
    Stage.CONNECTING: "stairs-and-joinery",
    Stage.PAIRS: "doors-and-beds",
    Stage.ATTACHMENTS: "detail-and-lighting",
    Stage.FLUIDS: "water",
    Stage.FARMLAND: "farmland",
    Stage.PLANTS: "planting",
    _FITTINGS: _FITTINGS,
    Stage.DATA: "contents",
    Stage.ENTITIES: "entities",
}
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|0\.[0-9]{0,5}[1-9]")


class _Step(NamedTuple):
    phase: str
    box: Box
    op: str
    block: str
    note: str = ""


def write_plan(build: Build, options: Options) -> Written:
    """With the anchor at `options.at`. Raises a HearthwrightError for a Build that no plan can hold."""
    at, box = _site(build, options)
    game, origin = game_of(build.data_version).name, box[0]
    build = translate(replace(build, notes=(), untouched=untouched_of(build)), game)
    _refuse_bad_states(build, game)
    title = _slug(build.name) or "build"
    project = _slug(options.project) or title
    notes = structure_of(build).notes if options.bedrock else build.notes
    notes += privilege_notes(build)
    placements, modules = _divided(build, options.bedrock)
    snbt = Snbt(game_of(build.data_version), line_breaks=True)
    steps = [_step(placement, origin, snbt, options.bedrock) for placement in placements]
    companions, blueprints = {}, {}
    for phase, module in modules:
        element, suffix, content = _saved(module, options.bedrock)
        companions[f"{project}_{element}{suffix}"] = content
        blueprints[element] = name = f"{NAMESPACE}:{project}_{element}"
        boxes = (box_at(moved(place, origin), module.build.size) for place in module.places)
        steps += [_Step(phase, each, "place-structure", name) for each in boxes]
    if not 0 < len(steps) <= MAX_STEPS:
        raise FileError(
            f"It takes {len(steps):,} steps, and a plan has from 1 to {MAX_STEPS:,}.",
            remedy="Save it as a schematic.",
        )
    by_phase = {name: [step for step in steps if step.phase == name] for name in _PHASES.values()}
    phases = dict(enumerate(filter(None, by_phase.values()), 1))
    tables = _contract(contract_of(build, origin), options.bedrock)
    acceptance = [{"phase": 0, **row} | {"phase": len(phases)} for row in tables.pop("acceptance", [])]
    document = {
        "plan": {
            "project": project,
            "element": _slug(options.stem) if _slug(options.stem) not in ("", "plan") else title,
            "dimension": options.dimension,
            "anchor": "{{x: {}, y: {}, z: {}}}".format(*at),
            "summary": f"{'x'.join(map(str, build.size))} {build.name}, in {len(steps)} steps",
        },
        OURS: {
            "format_version": PLAN_VERSION,
            "name": build.name,
            "edition": BEDROCK if options.bedrock else JAVA,
            "game": game,
            **({"bedrock_game": BEDROCK_GAME} if options.bedrock else {}),
            "corner_a": point_text(box[0]),
            "corner_b": point_text(box[1]),
        },
        "phases": [{"id": number, "name": held[0].phase} for number, held in phases.items()],
        "materials": _materials(build, options.bedrock),
        "blueprints": [{"element": element, "structure": name} for element, name in blueprints.items()],
        "steps": [row for number, held in phases.items() for row in _rows(number, held)],
        "acceptance": acceptance,
        "envelopes": [_envelope(number, held) for number, held in phases.items()],
        CONTRACT: tables,
    }
    text = toon_format.encode({key: value for key, value in document.items() if value})
    content = f"{text}\n".encode()
    check_count(len(content), MAX_BYTES, "bytes in a plan")
    return Written(content, notes=notes, companions=companions)


def _site(build: Build, options: Options) -> tuple[Cell, Box]:
    if options.at is None:
        raise FileError("A plan has absolute coordinates.", remedy="Say where it goes, with --at X Y Z.")
    low, high = box = box_at(between(build.anchor, options.at), build.size)
    bottom, top = WORLD_HEIGHT
    if low[1] < bottom or high[1] > top:
        least, most = bottom + build.anchor[1], top + 1 - build.size[1] + build.anchor[1]
        raise FileError(
            f"It would stand from y={low[1]} to y={high[1]}, and the world runs from {bottom} to {top}.",
            remedy=f"Give a y from {least} to {most}." if least <= most else "Make it lower.",
        )
    if max(map(abs, (*low, *high))) > WORLD_BORDER:
        raise FileError("It would stand outside the world.", remedy=f"Keep within {WORLD_BORDER:,} of 0.")
    Workpiece().check(box)  # or it could not be read again
    return options.at, box


def _refuse_bad_states(build: Build, game: str) -> None:
    for state in (build.palette[number] for number in np.unique(build.grid)):
        if ":" not in state.name and (problems := registry(game).problems(state)):
            raise FileError(
                f"{problems[0]}.", remedy="Name a block to take its place, with --replace OLD=NEW."
            )


def _divided(build: Build, bedrock: bool) -> tuple[list[Placement], list[tuple[str, Module]]]:
    """What plain steps place, and the structures with their phases."""
    last = []
    if bedrock:
        fitted = fitted_cells(build)
        last = [(_FITTINGS, module) for module in fittings(build, fitted)]
        grid = np.where(fitted, len(build.palette), build.grid).astype(np.uint16)
        build = replace(build, grid=grid, palette=(*build.palette, AIR), block_entities={}, entities=())
    modules, placements = repeated(build, compile_build(build))
    return placements, [*((_REPEATS, module) for module in modules), *last]


def _saved(module: Module, bedrock: bool) -> tuple[str, str, bytes]:
    """The name ends in a digest, so that two plans in one folder or world keep their own parts."""
    content = (mcstructure.write if bedrock else structure.write)(module.build, Options()).content
    element = f"{_slug(module.word)}-{sha256(content).hexdigest()[:6]}"
    return element, ".mcstructure" if bedrock else ".nbt", content


def _slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:40].rstrip("-")


def _step(placement: Placement, origin: Cell, snbt: Snbt, bedrock: bool) -> _Step:
    phase, data = _PHASES[placement.stage], placement.data or {}
    box = moved(placement.low, origin), moved(placement.high, origin)
    if placement.stage == Stage.DATA:
        return _Step(phase, box, "block-nbt", "", snbt.of(data))
    if placement.stage == Stage.ENTITIES:
        entity = entity_at(data, np.add(position_of(data), origin))
        cell, tags = block_of(entity), without(entity, "id", "UUID")
        return _Step(phase, (cell, cell), "spawn", BlockState(str(entity["id"])).id, snbt.of(tags))
    block = state_text(_newest(placement.state)).replace(" ", "") if bedrock else str(placement.state)
    return _Step(phase, box, "set" if box[0] == box[1] else "fill", block)


def _newest(state: BlockState) -> BlockState:
    return respelt(state, JAVA_GAME)


def _id(state: BlockState, bedrock: bool) -> str:
    return state_text(_newest(state)).partition(" ")[0] if bedrock else state.id


def _rows(phase: int, steps: Sequence[_Step]) -> Iterator[dict[str, Any]]:
    for seq, (_, (low, high), op, block, note) in enumerate(steps, 1):
        cells = phase, seq, op, point_text(low), point_text(high) if op == "fill" else "", block, note
        yield dict(zip(COLUMNS, cells, strict=True))


def _envelope(phase: int, steps: Sequence[_Step]) -> dict[str, Any]:
    corners = np.array([corner[::2] for step in steps for corner in step.box])
    low, high = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return {"phase": phase, "corner_a": point_text(low), "corner_b": point_text(high)}


def _materials(build: Build, bedrock: bool) -> list[dict[str, Any]]:
    """The commonest first. A block's role is the phase in which such blocks go in."""
    counts = Counter[tuple[str, str]]()
    for state, count in zip(build.palette, np.bincount(build.grid.ravel()).tolist(), strict=False):
        if count and state.name not in (*AIR_NAMES, "structure_void"):
            counts[_PHASES[stage_of(state)], _id(state, bedrock)] += count
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return [{"role": role, "block": block, "count": count} for (role, block), count in ranked]


def _contract(rows: Sequence[Row], bedrock: bool) -> dict[str, list[dict[str, Any]]]:
    def theirs(names: str) -> str:
        return ",".join(_id(BlockState(name), bedrock) for name in names.split(","))

    tables = defaultdict[str, list[dict[str, Any]]](list)
    for row in rows:
        cells = {
            key: theirs(text) if key in ("expect", "palette") else text for key, text in row.cells.items()
        }
        # The encoder would put quotes round text that looks like a number.
        tables[row.table].append({key: float(t) if _NUMBER.fullmatch(t) else t for key, t in cells.items()})
    return dict(tables)
