"""The .nbt that the game's structure block saves."""

import numpy as np

from hearthwright.formats.extras import with_extras
from hearthwright.formats.limits import check_size
from hearthwright.formats.nbt import Tags
from hearthwright.formats.nbt_blocks import BlockList
from hearthwright.formats.palette import Palette, state_from_tags, voids
from hearthwright.model.build import Build

_UNVERSIONED = 500  # what the game assumes for a structure without a DataVersion


def recognises(root: Tags) -> bool:
    return "size" in root and "blocks" in root and ("palette" in root or "palettes" in root)


def read(root: Tags, name: str) -> Build:
    """Cells that the file leaves out are untouched. Of several palettes, as in shipwrecks, the first."""
    width, height, depth = map(int, root["size"])
    size = width, height, depth
    check_size(size)
    entries = root["palette"] if "palette" in root else root["palettes"][0]
    states = [state_from_tags(tags) for tags in entries]
    listed = root["blocks"] or BlockList(np.empty((0, 4), np.int32), [])
    blocks = listed.others
    rows = np.array([[*tags["pos"], tags["state"]] for tags in blocks], np.int32).reshape(len(blocks), 4)
    rows = np.concatenate([rows, listed.rows])
    cells, indices = rows[:, :3], rows[:, 3]
    if ((cells < 0) | (cells >= size)).any():
        raise ValueError("a block lies outside the structure")
    if ((indices < 0) | (indices >= len(states))).any():
        raise ValueError("a block is not in the palette")

    palette = Palette()
    grid, untouched = np.zeros(size, np.uint16), np.ones(size, bool)
    grid[tuple(cells.T)] = palette.numbers(states)[indices]
    untouched[tuple(cells.T)] = voids(states)[indices]
    build = Build(
        grid=grid,
        palette=palette.states,
        name=name,
        untouched=untouched if untouched.any() else None,
        block_entities={
            (x, y, z): {key: value for key, value in tags["nbt"].items() if key not in ("x", "y", "z")}
            for (x, y, z), tags in zip(cells[: len(blocks)].tolist(), blocks, strict=True)
            if "nbt" in tags
        },
        entities=tuple(
            {**tags["nbt"], "Pos": [float(at) for at in tags["pos"]]} for tags in root.get("entities", ())
        ),
        data_version=int(root.get("DataVersion", _UNVERSIONED)),
    )
    return with_extras(build, root)
