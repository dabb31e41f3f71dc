"""The .nbt that the game's structure block saves."""

import re

import numpy as np

from hearthwright.formats.contents import (
    block_of,
    entity_at,
    identified_block_entities,
    note,
    noted,
    position_of,
    with_block_entities,
)
from hearthwright.formats.extras import extras_of, untouched_of, with_extras
from hearthwright.formats.flattening import flattened
from hearthwright.formats.limits import MAX_STRUCTURE_BLOCKS, check_size
from hearthwright.formats.nbt import Tags, serialise
from hearthwright.formats.nbt_blocks import BlockList
from hearthwright.formats.palette import Palette, states_from_tags, states_to_tags, voids
from hearthwright.formats.writing import Options, Written
from hearthwright.model.boxes import as_cell
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError

_UNVERSIONED = 500  # what the game assumes for a structure without a DataVersion
_NOT_IN_A_NAME = re.compile("[^a-z0-9_.-]")


def recognises(root: Tags) -> bool:
    return "size" in root and "blocks" in root and ("palette" in root or "palettes" in root)


def read(root: Tags, name: str) -> Build:
    """Cells that the file leaves out are untouched. Of several palettes, as in shipwrecks, the first."""
    size = as_cell(root["size"])
    check_size(size)
    palettes = [root["palette"]] if "palette" in root else root["palettes"]
    states = states_from_tags(palettes[0])
    blocks = root["blocks"] or BlockList(np.empty((0, 4), np.int32), [])
    others = np.array([[*as_cell(tags["pos"]), int(tags["state"])] for tags in blocks.others], np.int32)

    palette = Palette()
    numbers = palette.numbers(states)
    grid, untouched = np.zeros(size, np.uint16), np.ones(size, bool)
    for rows in blocks.rows, others.reshape(-1, 4):
        cells, indices = rows[:, :3], rows[:, 3]
        if ((cells < 0) | (cells >= size)).any():
            raise ValueError("a block lies outside the structure")
        if ((indices < 0) | (indices >= len(states))).any():
            raise ValueError("a block is not in the palette")
        grid[tuple(cells.T)] = numbers[indices]
        untouched[tuple(cells.T)] = voids(states)[indices]
    build = Build(
        grid=grid,
        palette=palette.states,
        name=name,
        untouched=untouched if untouched.any() else None,
        entities=tuple(entity_at(tags["nbt"], tags["pos"]) for tags in root.get("entities", ())),
        data_version=int(root.get("DataVersion", _UNVERSIONED)),
    )
    build = with_block_entities(build, ((as_cell(b["pos"]), b["nbt"]) for b in blocks.others if "nbt" in b))
    if len(palettes) > 1:
        build = noted(build, note(f"The file has {len(palettes)} palettes, of which the first is used."))
    return with_extras(flattened(build), root)


def write(build: Build, options: Options) -> Written:
    """Untouched cells are left out, so that the game leaves them alone."""
    check_size(build.size)
    untouched = untouched_of(build)
    plain = np.ones(build.size, bool) if untouched is None else ~untouched
    if np.count_nonzero(plain) > MAX_STRUCTURE_BLOCKS:
        raise FileError(
            f"It is over a structure's limit of {MAX_STRUCTURE_BLOCKS:,} blocks, air included.",
            remedy="Save it as a .schem or a .litematic.",
        )
    palette = Palette()
    grid = palette.numbers(build.palette)[build.grid]
    others: list[Tags] = []
    for cell, tags in identified_block_entities(build):
        others.append({"pos": cell, "state": grid[cell], "nbt": tags})
        plain[cell] = False
    root = {
        "DataVersion": build.data_version,
        "size": build.size,
        "palette": states_to_tags(palette.states, build.data_version),
        "blocks": BlockList(np.column_stack([*np.nonzero(plain), grid[plain]]).astype(np.int32), others),
        "entities": [
            {"pos": position_of(tags), "blockPos": block_of(tags), "nbt": {**tags, "Pos": position_of(tags)}}
            for tags in build.entities
        ],
    }
    name = _NOT_IN_A_NAME.sub("_", options.stem.lower())
    corner = " ".join(f"~{-at or ''}" for at in build.anchor)
    renaming = note(f"The game cannot load a structure named {options.stem!r}.", f"Rename it to {name}.nbt.")
    return Written(
        serialise({**root, **extras_of(build)}),
        notes=() if name == options.stem else (renaming,),
        commands=(f"/place template minecraft:{name} {corner}",),
    )
