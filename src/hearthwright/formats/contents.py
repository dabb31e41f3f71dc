"""What the Java formats share: where block entities and entities are, and notes on what is left behind."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from math import dist, floor, isfinite
from typing import Any

import nbtlib
import numpy as np

from hearthwright.blocks.block_entities import block_entity_id
from hearthwright.blocks.sides import Cell
from hearthwright.formats.nbt import Tags
from hearthwright.model.boxes import as_cell, in_grid
from hearthwright.model.build import Build
from hearthwright.model.finding import Finding
from hearthwright.model.turning_tags import TILE

_CELL_KEYS = (TILE, ("SleepingX", "SleepingY", "SleepingZ"))
_CELL_ARRAYS = ("block_pos", "sleeping_pos")
# A painting of even size has its middle on a block's edge. By its facing, the way back into its own block.
_INTO_PAINTINGS_BLOCK = ((-1, -1, 0), (0, -1, -1), (1, -1, 0), (0, -1, 1))
_RIDING_DISTANCE = 8
_NAMED = 12


def note(message: str, remedy: str = "", position: Cell | None = None) -> Finding:
    return Finding(rule="file", severity="warning", position=position, message=message, remedy=remedy)


def noted(build: Build, *notes: Finding) -> Build:
    return replace(build, notes=(*build.notes, *notes))


def listing(names: Collection[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(sorted(names)[:_NAMED]) + more


def xyz(tags: Tags, prefix: str = "") -> Cell:
    """Of x, y and z, or with a prefix of such as WEOffsetX."""
    return as_cell(tags[prefix + axis] for axis in ("XYZ" if prefix else "xyz"))


def without(tags: Tags, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in tags.items() if key not in keys}


def with_block_entities(build: Build, found: Iterable[tuple[Cell, Tags]]) -> Build:
    given = {cell: without(tags, "x", "y", "z") for cell, tags in found}
    inside = {cell: tags for cell, tags in given.items() if in_grid(cell, build.size)}
    build = replace(build, block_entities=inside)
    if lost := len(given) - len(inside):
        return noted(build, note(f"Block entities that lie outside the file's blocks are left out: {lost}."))
    return build


def identified_block_entities(build: Build) -> Iterator[tuple[Cell, Tags]]:
    """In order, and each with an `id`, which some versions of Litematica leave out."""
    for cell in sorted(build.block_entities):
        yield cell, {"id": block_entity_id(build[cell]), **build.block_entities[cell]}


def position_of(entity: Tags) -> list[float]:
    position = [float(at) for at in entity["Pos"]]
    if len(position) != 3 or not all(map(isfinite, position)):
        raise ValueError("an entity's position is not three numbers")
    return position


def block_of(entity: Tags) -> Cell:
    """The cell that an entity is in, or hangs in."""
    position = position_of(entity)
    if entity.get("id") in ("minecraft:painting", "Painting"):
        way = _INTO_PAINTINGS_BLOCK[int(entity.get("facing", entity.get("Facing", 0))) % 4]
        position = [at + step / 4 for at, step in zip(position, way, strict=True)]
    return as_cell(map(floor, position))


def entity_at(entity: Tags, position: Iterable[Any]) -> Tags:
    """Files leave the block that an entity hangs in, and its passengers, in the old world's coordinates."""
    moved = {**entity, "Pos": position_of({"Pos": position})}
    cell = block_of(moved)
    for keys in _CELL_KEYS:
        if keys[0] in entity:
            moved |= dict(zip(keys, map(nbtlib.Int, cell), strict=True))
    moved |= {key: nbtlib.IntArray(cell) for key in _CELL_ARRAYS if key in entity}
    if "Passengers" in entity:
        moved["Passengers"] = [
            entity_at(rider, np.add(moved["Pos"], _seat(entity, rider))) for rider in entity["Passengers"]
        ]
    return moved


def entities_from_world(entities: Sequence[Tags], corner: Cell, size: Cell) -> tuple[Tags, ...]:
    """WorldEdit saves positions in the world, and other tools count from the corner. The box tells which."""
    positions = np.array([position_of(entity) for entity in entities]).reshape(-1, 3)
    readings = positions - corner, positions
    best = max(readings, key=lambda places: int(((places >= -1) & (places <= np.add(size, 1))).all(1).sum()))
    return tuple(map(entity_at, entities, best))


def _seat(vehicle: Tags, rider: Tags) -> Any:
    """Where the rider is from its vehicle. If the file does not tell, the game seats it."""
    if "Pos" in vehicle and "Pos" in rider:
        below, above = position_of(vehicle), position_of(rider)
        if dist(below, above) < _RIDING_DISTANCE:
            return np.subtract(above, below)
    return 0
