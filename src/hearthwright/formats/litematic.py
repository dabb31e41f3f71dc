"""Litematica's .litematic."""

from dataclasses import dataclass
from math import prod
from typing import Any

import nbtlib
import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR_NAMES
from hearthwright.formats.extras import extras_of, with_extras
from hearthwright.formats.limits import MAX_CELLS, SPLIT, check_size
from hearthwright.formats.nbt import Tags, serialise
from hearthwright.formats.palette import Palette, state_from_tags, state_to_tags, voids
from hearthwright.formats.writing import Options, Written
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.version import __version__

READ_VERSIONS = range(5, 8)
WRITTEN_VERSION = 6
"""Version 7 has the same layout, and fewer tools accept it."""

_CHUNK = 1 << 18  # cells unpacked at once; a multiple of 8, so that each chunk starts on a byte


def recognises(root: Tags) -> bool:
    return "Regions" in root and "Version" in root


def read(root: Tags, name: str) -> Build:
    """All regions in one box. The gaps between them are untouched."""
    if root["Version"] not in READ_VERSIONS:
        raise FileError(
            f"It is a litematic of version {int(root['Version'])}; "
            f"versions {READ_VERSIONS[0]} to {READ_VERSIONS[-1]} can be read.",
            remedy="Save it again with Litematica for Minecraft 1.13 to 1.21.",
        )
    regions = [_Region(tags) for tags in root["Regions"].values()]
    if not regions:
        raise FileError("It has no region.", remedy="Select at least one block.")
    lowest = np.min([region.lowest for region in regions], axis=0)
    size = _cell(np.max([region.lowest + region.size for region in regions], axis=0) - lowest)
    check_size(size)
    if sum(prod(region.size) for region in regions) > MAX_CELLS:
        raise FileError(f"Its regions add up to over the limit of {MAX_CELLS:,} cells.", remedy=SPLIT)

    palette = Palette()
    grid, untouched = np.zeros(size, np.uint16), np.ones(size, bool)
    block_entities: dict[Cell, Tags] = {}
    entities = []
    for region in regions:
        start = region.lowest - lowest
        box = tuple(map(slice, start, start + region.size))
        states = [state_from_tags(tags) for tags in region.tags["BlockStatePalette"]]
        indices = _unpack(region.tags["BlockStates"], _bits(len(states)), region.size)
        # Where regions overlap, one's air does not erase the other's blocks.
        numbers = palette.numbers(states)[indices]
        np.copyto(grid[box], numbers, where=numbers != 0)
        untouched[box] &= voids(states)[indices]
        # Block entities count from the region's lowest corner, entities from its Position.
        for tags in region.tags.get("TileEntities", ()):
            if all(0 <= at < extent for at, extent in zip(_xyz(tags), region.size, strict=True)):
                data = {key: value for key, value in tags.items() if key not in ("x", "y", "z")}
                block_entities[_cell(start + _xyz(tags))] = data
        for tags in region.tags.get("Entities", ()):
            position = np.array(tags["Pos"], float) + (region.position - lowest)
            entities.append({**tags, "Pos": position.tolist()})

    build = Build(
        grid=grid,
        palette=palette.states,
        name=root.get("Metadata", {}).get("Name", nbtlib.String(name)).unpack(),
        untouched=untouched if untouched.any() else None,
        block_entities=block_entities,
        entities=tuple(entities),
        data_version=int(root["MinecraftDataVersion"]),
    )
    return with_extras(build, root)


def write(build: Build, options: Options) -> Written:
    """One region, and no clock time, so that equal Builds give equal bytes."""
    check_size(build.size)
    palette = Palette()
    grid = palette.numbers(build.palette)[build.grid]
    size = dict(zip("xyz", build.size, strict=True))
    block_entities = [
        {**build.block_entities[cell], **dict(zip("xyz", cell, strict=True))}
        for cell in sorted(build.block_entities)
    ]
    region = {
        "Position": dict.fromkeys("xyz", 0),
        "Size": size,
        "BlockStatePalette": [state_to_tags(state) for state in palette.states],
        "BlockStates": _pack(grid, _bits(len(palette.states))),
        "TileEntities": block_entities,
        "Entities": [{**tags, "Pos": [float(at) for at in tags["Pos"]]} for tags in build.entities],
        "PendingBlockTicks": [],
        "PendingFluidTicks": [],
    }
    solid = np.array([state.name not in AIR_NAMES for state in palette.states])
    metadata = {
        "Name": build.name,
        "Author": "Hearthwright",
        "Description": f"Written by Hearthwright {__version__}",
        "RegionCount": 1,
        "TotalBlocks": int(np.count_nonzero(solid[grid])),
        "TotalVolume": grid.size,
        "EnclosingSize": size,
        "TimeCreated": nbtlib.Long(0),
        "TimeModified": nbtlib.Long(0),
    }
    root = {
        "MinecraftDataVersion": build.data_version,
        "Version": WRITTEN_VERSION,
        "SubVersion": 1,
        "Metadata": metadata,
        "Regions": {build.name or "Unnamed": region},
    }
    return Written(serialise({**root, **extras_of(build)}))


@dataclass
class _Region:
    """A negative Size runs back from Position, but the blocks are stored from the lowest corner."""

    tags: Tags

    def __post_init__(self) -> None:
        signed = np.array(_xyz(self.tags["Size"]))
        self.size = _cell(abs(signed))
        check_size(self.size)
        self.position = np.array(_xyz(self.tags["Position"]))
        self.lowest = self.position + np.minimum(signed + 1, 0)


def _xyz(tags: Tags) -> Cell:
    return int(tags["x"]), int(tags["y"]), int(tags["z"])


def _cell(vector: NDArray[Any]) -> Cell:
    x, y, z = vector.tolist()
    return x, y, z


def _bits(states: int) -> int:
    return max(2, (states - 1).bit_length())


def _pack(grid: NDArray[np.uint16], bits: int) -> Any:
    """Cells in y, z, x order, each `bits` wide, running across the boundaries of the longs."""
    cells = np.ascontiguousarray(grid.transpose(1, 2, 0), "<u2").reshape(-1, 1).view(np.uint8)
    packed = b"".join(
        np.packbits(
            np.unpackbits(cells[start : start + _CHUNK], axis=1, count=bits, bitorder="little"),
            bitorder="little",
        ).tobytes()
        for start in range(0, len(cells), _CHUNK)
    )
    return nbtlib.LongArray(np.frombuffer(packed + bytes(-len(packed) % 8), "<i8"))


def _unpack(longs: Any, bits: int, size: Cell) -> NDArray[np.uint16]:
    count = prod(size)
    packed = np.asarray(longs).astype("<i8").view(np.uint8)
    if len(packed) * 8 < count * bits:
        raise ValueError("a region has fewer blocks than its size needs")
    weights = (1 << np.arange(bits)).astype(np.uint16)
    cells = np.empty(count, np.uint16)
    for start in range(0, count, _CHUNK):
        chunk = cells[start : start + _CHUNK]
        spread = np.unpackbits(packed[start * bits // 8 :], count=len(chunk) * bits, bitorder="little")
        chunk[:] = spread.reshape(-1, bits) @ weights
    x, y, z = size
    return cells.reshape(y, z, x).transpose(2, 0, 1)
