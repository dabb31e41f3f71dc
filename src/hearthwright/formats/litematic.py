"""Litematica's .litematic."""

from dataclasses import dataclass
from math import prod
from typing import Any

import nbtlib
import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR_NAMES
from hearthwright.formats.contents import entity_at, note, noted, position_of, with_block_entities, xyz
from hearthwright.formats.extras import extras_of, with_extras
from hearthwright.formats.flattening import flattened
from hearthwright.formats.limits import MAX_CELLS, MAX_REGIONS, check_count, check_size
from hearthwright.formats.nbt import Tags, serialise
from hearthwright.formats.palette import Palette, states_from_tags, states_to_tags, voids
from hearthwright.formats.writing import Options, Written
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.version import __version__

READ_VERSIONS = range(4, 8)

# Litematica refuses a version above its own: 6 came with Java 1.18, and 7 after 1.20.4.
_VERSION_FROM = {0: 5, 2860: 6, 3701: 7}
_UNVERSIONED = {4: 1343, 5: 1631}  # Java 1.12.2 and 1.13.2
_CHUNK = 1 << 18  # cells unpacked at once; a multiple of 8, so that each chunk starts on a byte


def recognises(root: Tags) -> bool:
    return "Regions" in root and "Version" in root


def read(root: Tags, name: str) -> Build:
    """All regions in one box. The gaps between them are untouched."""
    if root["Version"] not in READ_VERSIONS:
        raise FileError(
            f"It is a litematic of version {int(root['Version'])}; "
            f"versions {READ_VERSIONS[0]} to {READ_VERSIONS[-1]} can be read.",
            remedy="Save it again with a Litematica that writes one of these.",
        )
    check_count(len(root["Regions"]), MAX_REGIONS, "regions")
    regions = [_Region(tags) for tags in root["Regions"].values()]
    if not regions:
        raise FileError("It has no region.", remedy="Select at least one block.")
    lowest = np.min([region.lowest for region in regions], axis=0)
    size = as_cell(np.max([region.lowest + region.size for region in regions], axis=0) - lowest)
    check_size(size)
    check_count(sum(prod(region.size) for region in regions), MAX_CELLS, "cells in its regions")

    palette = Palette()
    grid, untouched = np.zeros(size, np.uint16), np.ones(size, bool)
    block_entities: list[tuple[Cell, Tags]] = []
    entities = []
    for region in regions:
        start = region.lowest - lowest
        box = tuple(map(slice, start, start + region.size))
        states = states_from_tags(region.tags["BlockStatePalette"])
        indices = _unpack(region.tags["BlockStates"], _bits(len(states)), region.size)
        if indices.max() >= len(states):
            raise ValueError("a block is not in the palette")
        # Where regions overlap, one's air does not erase the other's blocks.
        numbers = palette.numbers(states)[indices]
        np.copyto(grid[box], numbers, where=numbers != 0)
        untouched[box] &= voids(states)[indices]
        # Block entities count from the region's lowest corner, entities from its Position.
        block_entities += [(as_cell(start + xyz(tags)), tags) for tags in region.tags.get("TileEntities", ())]
        for tags in region.tags.get("Entities", ()):
            entities.append(entity_at(tags, position_of(tags) + (region.position - lowest)))
    del indices, numbers

    build = Build(
        grid=grid,
        palette=palette.states,
        name=str(root.get("Metadata", {}).get("Name", nbtlib.String(name)).unpack()),
        untouched=untouched if untouched.any() else None,
        entities=tuple(entities),
        data_version=int(root.get("MinecraftDataVersion") or _UNVERSIONED[min(root["Version"], 5)]),
        anchor=as_cell(-lowest),
    )
    build = with_block_entities(build, block_entities)
    if any(region.tags.get(f"Pending{kind}Ticks") for region in regions for kind in ("Block", "Fluid")):
        build = noted(build, note("The file's pending block and fluid ticks are left out."))
    return with_extras(flattened(build), root)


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
        "Position": {axis: -at for axis, at in zip("xyz", build.anchor, strict=True)},
        "Size": size,
        "BlockStatePalette": states_to_tags(palette.states, build.data_version),
        "BlockStates": _pack(grid, _bits(len(palette.states))),
        "TileEntities": block_entities,
        "Entities": [{**tags, "Pos": position_of(tags)} for tags in build.entities],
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
        "Version": max(number for first, number in _VERSION_FROM.items() if build.data_version >= first),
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
        signed = np.array(xyz(self.tags["Size"]))
        self.size = as_cell(abs(signed))
        check_size(self.size)
        self.position = np.array(xyz(self.tags["Position"]))
        self.lowest = self.position + np.minimum(signed + 1, 0)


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
    if not isinstance(longs, nbtlib.LongArray):
        raise TypeError("a region's blocks are not an array of longs")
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
