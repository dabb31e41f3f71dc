"""The Sponge .schem of WorldEdit 7. Where WorldEdit and the specification differ, it follows WorldEdit."""

from math import prod
from typing import Any

import nbtlib
import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.legacy import FLATTENED
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.formats.contents import (
    entities_from_world,
    entity_at,
    identified_block_entities,
    note,
    noted,
    position_of,
    with_block_entities,
    without,
    xyz,
)
from hearthwright.formats.extras import extras_of, with_extras
from hearthwright.formats.flattening import flattened
from hearthwright.formats.limits import MAX_STATES, SPLIT, check_count, check_size
from hearthwright.formats.nbt import Tags, serialise
from hearthwright.formats.palette import Palette, voids
from hearthwright.formats.writing import Options, Written
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError

BIOMES_LEFT_OUT = note("The file's biomes are left out.")

_SIZE = ("Width", "Height", "Length")
_MAX_SIDE = 65_535
_MAX_STATE_TEXT = 1024
_VARINT_BYTES = 3
_CHUNK = 1 << 19
_NO_ROTATION = (nbtlib.Float(0), nbtlib.Float(0))
_UNVERSIONED = note("The file names no game version. Like WorldEdit, this takes it for Java 1.13.2.")


def recognises(root: Tags) -> bool:
    tags = _schematic(root)
    return "Width" in tags and ("BlockData" in tags or ("Version" in tags and "Data" not in tags))


def read(root: Tags, name: str) -> Build:
    tags = _schematic(root)
    version, size = int(tags.get("Version", 1)), size_of(tags)
    if not 1 <= version <= 3:
        raise FileError(
            f"It is a Sponge schematic of version {version}; versions 1 to 3 can be read.",
            remedy="Save it again with `//schem save NAME sponge.2`.",
        )
    metadata, offset = tags.get("Metadata", {}), as_cell(tags.get("Offset", (0, 0, 0)))
    entities = [_from_entry(entry, version) | {"Pos": entry["Pos"]} for entry in tags.get("Entities", ())]
    if version == 3:
        blocks = tags["Blocks"]
        placed = tuple(entity_at(entity, entity["Pos"]) for entity in entities)
    else:
        blocks = {**tags, "Data": tags["BlockData"]}
        placed = entities_from_world(entities, offset, size)
        # Here Offset is where the blocks lay in their world, and says nothing of pasting.
        offset = xyz(metadata, "WEOffset") if "WEOffsetX" in metadata else (0, 0, 0)

    states, indices = _blocks(blocks["Palette"], blocks["Data"], size)
    palette, data_version = Palette(), int(tags.get("DataVersion", 0))
    build = Build(
        grid=palette.numbers(states)[indices],
        palette=palette.states,
        name=str(metadata["Name"].unpack()) if "Name" in metadata else name,
        untouched=voids(states)[indices] if voids(states).any() else None,
        entities=placed,
        data_version=data_version if data_version > 0 else FLATTENED,
        anchor=as_cell(-at for at in offset),
        notes=() if data_version > 0 else (_UNVERSIONED,),
    )
    entries = blocks.get("BlockEntities", blocks.get("TileEntities", ()))
    build = with_block_entities(build, ((as_cell(e["Pos"]), _from_entry(e, version)) for e in entries))
    if "Biomes" in tags or "BiomeData" in tags:
        build = noted(build, BIOMES_LEFT_OUT)
    return with_extras(flattened(build), tags)


def write(build: Build, options: Options) -> Written:
    """The blocks lie at 0, 0, 0 of their world, where every tool agrees on an entity's position."""
    version = options.schem_version
    if version not in (2, 3):
        raise FileError(f"Sponge version {version} cannot be written.", remedy="Use 2 or 3.")
    check_size(build.size)
    if max(build.size) > _MAX_SIDE:
        raise FileError(f"A side of it is over the format's limit of {_MAX_SIDE:,} blocks.", remedy=SPLIT)
    palette = Palette()
    data = _varints(palette.numbers(build.palette)[build.grid].transpose(1, 2, 0).ravel())
    numbers = {_text(state): number for number, state in enumerate(palette.states)}
    block_entities = [
        _to_entry(tags, nbtlib.IntArray(cell), version) for cell, tags in identified_block_entities(build)
    ]
    offset = [-at for at in build.anchor]
    tags: dict[str, Any] = {
        "Version": version,
        "DataVersion": build.data_version,
        **{key: nbtlib.Short.from_unsigned(side) for key, side in zip(_SIZE, build.size, strict=True)},
        "Metadata": {"Name": build.name, "Author": "Hearthwright"},
        # WorldEdit refuses a file in which an entity has no Rotation.
        "Entities": [
            _to_entry({"Rotation": _NO_ROTATION, **entity}, position_of(entity), version)
            for entity in build.entities
        ],
        **extras_of(build),
    }
    if version == 3:
        tags["Metadata"]["WorldEdit"] = {"Origin": nbtlib.IntArray(build.anchor)}
        tags["Offset"] = nbtlib.IntArray(offset)
        tags["Blocks"] = {"Palette": numbers, "Data": data, "BlockEntities": block_entities}
        return Written(serialise({"Schematic": tags}))
    tags["Metadata"] |= {f"WEOffset{axis}": at for axis, at in zip("XYZ", offset, strict=True)}
    tags["Offset"] = nbtlib.IntArray((0, 0, 0))
    tags |= {
        "PaletteMax": len(numbers),
        "Palette": numbers,
        "BlockData": data,
        "BlockEntities": block_entities,
    }
    return Written(serialise(tags, name="Schematic"))


def size_of(tags: Tags) -> Cell:
    """Sides are shorts without a sign."""
    size = as_cell(
        side.as_unsigned if isinstance(side, nbtlib.Short) else side for side in map(tags.__getitem__, _SIZE)
    )
    check_size(size)
    return size


def _schematic(root: Tags) -> Tags:
    """Version 3 is nested, and so is the version 2 of some tools."""
    inner = root.get("Schematic")
    return inner if isinstance(inner, dict) else root


def _from_entry(entry: Tags, version: int) -> dict[str, Any]:
    """A block entity or entity in the game's own form."""
    data = (
        entry["Data"] if version == 3 and "Data" in entry else without(entry, "Id", "Pos", "ContentVersion")
    )
    return {"id": entry["Id"], **without(data, "id")} if "Id" in entry else dict(data)


def _to_entry(tags: Tags, position: Any, version: int) -> Tags:
    data = without(tags, "id", "Pos")
    return {**({"Data": data} if version == 3 else data), "Id": tags["id"], "Pos": position}


def _text(state: BlockState) -> str:
    text = str(state)
    if _state(text) != state:
        raise ValueError(f"{text!r} is not a block state")
    return text


def _state(text: str) -> BlockState:
    check_count(len(text), _MAX_STATE_TEXT, "characters in a block state")
    return BlockState.parse(text)


def _blocks(palette: Tags, data: Any, size: Cell) -> tuple[list[BlockState], NDArray[np.uint16]]:
    """The states, and each cell's place among them. The file's own numbers may have gaps."""
    check_count(len(palette), MAX_STATES, "block states")
    numbers = [int(number) for number in palette.values()]
    if not numbers or min(numbers) < 0 or max(numbers) >> 7 * _VARINT_BYTES:
        raise ValueError("its palette is empty or wrongly numbered")
    places = np.full(max(numbers) + 2, -1, np.int32)
    places[numbers] = range(len(numbers))
    encoded, cells = np.frombuffer(data.data, np.uint8), np.empty(prod(size), np.uint16)
    filled = 0
    while len(encoded):
        values, used = _decoded(encoded[:_CHUNK])
        found = places.take(values, mode="clip")
        if found.min() < 0:
            raise ValueError("a block is not in the palette")
        if filled + len(found) > len(cells):
            raise ValueError("it has more blocks than its size allows")
        cells[filled : filled + len(found)] = found
        encoded, filled = encoded[used:], filled + len(found)
    if filled < len(cells):
        raise ValueError("it has fewer blocks than its size needs")
    x, y, z = size
    return [_state(text) for text in palette], cells.reshape(y, z, x).transpose(2, 0, 1)


def _decoded(encoded: NDArray[np.uint8]) -> tuple[NDArray[Any], int]:
    """The whole varints in these bytes, and how many bytes they take."""
    if encoded.max() < 128:
        return encoded, len(encoded)
    ends = np.flatnonzero(encoded < 128)
    lengths = np.diff(ends, prepend=-1)
    if not len(ends) or lengths.max() > _VARINT_BYTES:
        raise ValueError("a block's number is cut off or too long")
    values = encoded[ends].astype(np.int32)
    for back in range(1, _VARINT_BYTES):
        longer = np.flatnonzero(lengths > back)
        values[longer] = values[longer] << 7 | encoded[ends[longer] - back] & 127
    return values, int(ends[-1]) + 1


def _varints(cells: NDArray[np.uint16]) -> Any:
    parts = []
    for start in range(0, len(cells), _CHUNK):
        chunk = cells[start : start + _CHUNK]
        width = max(1, -(-int(chunk.max()).bit_length() // 7))
        groups, needed = np.empty((len(chunk), width), np.uint8), np.ones((len(chunk), width), bool)
        for place in range(width):
            rest = chunk >> 7 * place
            groups[:, place] = rest & 127 | (rest > 127).view(np.uint8) << 7
            if place:
                needed[:, place] = rest > 0
        parts.append(groups[needed])
    return nbtlib.ByteArray(np.concatenate(parts).view(np.int8))
