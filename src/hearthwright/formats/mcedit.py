"""The .schematic of MCEdit, Schematica and WorldEdit 6, with the numeric ids of Java 1.12 and older."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks import legacy
from hearthwright.blocks.state import BlockState
from hearthwright.formats.contents import entities_from_world, noted, with_block_entities, xyz
from hearthwright.formats.flattening import repaired
from hearthwright.formats.nbt import Tags
from hearthwright.formats.palette import voids
from hearthwright.formats.sponge import BIOMES_LEFT_OUT, size_of
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError


def recognises(root: Tags) -> bool:
    return all(key in root for key in ("Blocks", "Data", "Width"))


def read(root: Tags, name: str) -> Build:
    """The Build is one of Java 1.13.2."""
    if root.get("Materials", "Alpha") != "Alpha":
        raise FileError(
            f"Its blocks are those of Minecraft {root['Materials']}, and only Java Edition's can be read.",
            remedy="Convert it with MCEdit.",
        )
    width, height, length = size = size_of(root)
    codes = _codes(root, prod(size))
    used = np.zeros(1 << 16, bool)
    used[codes] = True
    names = _names(root)
    ids = [divmod(code, 16) for code in np.flatnonzero(used).tolist()]
    converted = [_converted(number, data, names.get(number)) for number, data in ids]
    grid = (np.cumsum(used) - 1).astype(np.uint16)[codes].reshape(height, length, width).transpose(2, 0, 1)
    del codes
    states = tuple(entry.state for entry in converted)
    corner = xyz(root, "WEOrigin") if "WEOriginX" in root else (0, 0, 0)
    build = Build(
        grid=grid,
        palette=states,
        name=name,
        untouched=voids(states)[grid] if voids(states).any() else None,
        entities=entities_from_world(root.get("Entities", ()), corner, size),
        anchor=as_cell(-at for at in xyz(root, "WEOffset")) if "WEOffsetX" in root else (0, 0, 0),
    )
    build = with_block_entities(build, ((xyz(tags), tags) for tags in root.get("TileEntities", ())))
    build = repaired(build, converted, [f"{number}:{data}" for number, data in ids])
    return noted(build, BIOMES_LEFT_OUT) if "Biomes" in root else build


def _codes(root: Tags, count: int) -> NDArray[np.uint16]:
    """Sixteen times the id, plus the data value."""
    low, data = _bytes(root["Blocks"]), _bytes(root["Data"])
    if len(low) != count or len(data) != count:
        raise ValueError("its blocks do not match its size")
    codes = low.astype(np.uint16)
    if "AddBlocks" in root:
        packed = _bytes(root["AddBlocks"])
        # WorldEdit fills the low half of a byte first, and MCEdit and Schematica the high half.
        for start, shift in enumerate((0, 4) if "WEOriginX" in root else (4, 0)):
            every_other = codes[start::2][: len(packed)]
            every_other |= (packed[: len(every_other)] >> shift & 15).astype(np.uint16) << 8
    elif "Add" in root:
        codes |= (_bytes(root["Add"]) & 15).astype(np.uint16) << 8
    codes <<= 4
    codes |= data & 15
    return codes


def _bytes(tag: Any) -> NDArray[np.uint8]:
    return np.frombuffer(tag.data, np.uint8)


def _names(root: Tags) -> dict[int, str]:
    """What the ids meant in the game that saved the file, as Schematica and MCEdit record it."""
    names = {int(number): name.unpack() for number, name in root.get("BlockIDs", {}).items()}
    return names | {int(number): name for name, number in root.get("SchematicaMapping", {}).items()}


def _converted(number: int, data: int, name: str | None) -> legacy.Converted:
    known = None if name is None else legacy.block_id(name)
    if known is None and name is not None and ":" in name.removeprefix("minecraft:"):
        return legacy.Converted(BlockState(name.lower()).having(data=data), False)
    return legacy.from_id(number if known is None else known, data)
