"""The .mcstructure that Bedrock's structure block exports."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.formats.extras import extras_of, with_extras
from hearthwright.formats.limits import MAX_BEDROCK_CELLS, MAX_STATES, check_count, check_size
from hearthwright.formats.nbt import Tags, serialise
from hearthwright.formats.writing import Options, Written
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.settling import with_leaves_counted
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.model.finding import Finding
from hearthwright.translation.bedrock import NO_BLOCK, Structure, build_of, structure_of
from hearthwright.translation.bedrock_values import block_of, block_tags

LARGEST = (64, 384, 64)
"""What a structure block holds."""

_WRITTEN_VERSION = 1
_NEWEST_VERSION = 2
"""Bedrock 26.50 saves layers as arrays, and leaves out an empty second layer. It still reads version 1."""


def recognises(root: Tags) -> bool:
    return "size" in root and "structure" in root and "format_version" in root


def read(root: Tags, name: str) -> Build:
    if root["format_version"] > _NEWEST_VERSION:
        raise FileError(
            f"Its format_version is {int(root['format_version'])}; the newest known is {_NEWEST_VERSION}.",
            remedy="Upgrade Hearthwright.",
        )
    width, height, depth = map(int, root["size"])
    size = width, height, depth
    check_size(size)
    check_count(prod(size), MAX_BEDROCK_CELLS, "cells in a Bedrock structure")
    body, origin = root["structure"], [int(at) for at in root.get("structure_world_origin", (0, 0, 0))]
    palette = body["palette"].get("default", {"block_palette": ()})
    # Half, as any block may also be waterlogged.
    check_count(len(palette["block_palette"]), MAX_STATES // 2 - 1, "block states")
    block_entities = {}
    for index, tags in palette.get("block_position_data", {}).items():
        if "block_entity_data" in tags:
            x, y, z = map(int, np.unravel_index(int(index), size))
            block_entities[x, y, z] = _paired_within(tags["block_entity_data"], x, z)
    structure = Structure(
        layers=_layers(body["block_indices"], size, len(palette["block_palette"])),
        palette=tuple(map(block_of, palette["block_palette"])),
        block_entities=block_entities,
        entities=tuple(
            {**tags, "Pos": [float(at) - low for at, low in zip(tags["Pos"], origin, strict=True)]}
            for tags in body.get("entities", ())
        ),
    )
    return with_extras(finished(with_leaves_counted(build_of(structure, name))), root)


def write(build: Build, options: Options) -> Written:
    if build.grid.size > MAX_BEDROCK_CELLS:
        raise FileError(
            f"It is over the limit of {MAX_BEDROCK_CELLS:,} cells in a Bedrock structure.",
            remedy="Save it as .mcpack, which is cut into tiles.",
        )
    structure = structure_of(build)
    notes = structure.notes
    if any(extent > most for extent, most in zip(build.size, LARGEST, strict=True)):
        size, most = ("x".join(map(str, extents)) for extents in (build.size, LARGEST))
        message = f"Its size of {size} is over the {most} that a structure block holds."
        remedy = "Save it as .mcpack, which is cut into tiles."
        notes += (Finding(rule="bedrock", severity="warning", message=message, remedy=remedy),)
    return Written(encoded(structure, (0, 0, 0), build.size, extras_of(build)), notes)


def encoded(structure: Structure, low: Cell, high: Cell, extras: Tags) -> bytes:
    """The part from `low` to just before `high`, as if saved in a world whose origin is the structure's."""
    layers = structure.layers[:, low[0] : high[0], low[1] : high[1], low[2] : high[2]]
    size, whole = layers.shape[1:], structure.layers.shape[1:]

    def holds(place: Sequence[float]) -> bool:
        """What lies outside the whole box goes with the nearest part."""
        return all(low[axis] <= min(max(place[axis], 0), whole[axis] - 1) < high[axis] for axis in range(3))

    position_data = {
        str(np.ravel_multi_index(tuple(np.subtract(cell, low)), size)): {
            "block_entity_data": {**data, **dict(zip("xyz", cell, strict=True))}
        }
        for cell, data in structure.block_entities.items()
        if holds(cell)
    }
    palette = {
        "block_palette": list(map(block_tags, structure.palette)),
        "block_position_data": position_data,
    }
    root = {
        "format_version": _WRITTEN_VERSION,
        "size": size,
        "structure": {
            "block_indices": [layer.ravel() for layer in layers],
            "entities": [entity for entity in structure.entities if holds(entity["Pos"])],
            "palette": {"default": palette},
        },
        "structure_world_origin": low,
    }
    return serialise({**root, **extras}, bedrock=True)


def _layers(lists: Any, size: Cell, states: int) -> Any:
    if len(lists) not in (1, 2) or any(len(layer) != prod(size) for layer in lists):
        raise ValueError("its layers of blocks do not match its size")
    second = lists[1] if len(lists) == 2 else np.full(prod(size), NO_BLOCK, np.int32)
    layers = np.stack([np.asarray(lists[0]), np.asarray(second)])
    if layers.dtype.kind != "i" or layers.min() < NO_BLOCK or layers.max() >= states:
        raise ValueError("a block is not in the palette")
    return layers.astype(np.int32).reshape(2, *size)


def _paired_within(data: Tags, x: int, z: int) -> Tags:
    """A chest names its other half by world coordinates."""
    if "pairx" not in data:
        return data
    return {**data, "pairx": x + data["pairx"] - data["x"], "pairz": z + data["pairz"] - data["z"]}
