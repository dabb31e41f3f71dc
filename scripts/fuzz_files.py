"""Fuzz one reader with atheris. A file must load or raise FileError, and what loads must survive saving.

pip install atheris
python scripts/fuzz_files.py TARGET [--seconds 40]

`bytes` and `mcpack` change the bytes of valid files. The other targets change tags, and so get past the NBT.
"""

import argparse
import gzip
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import nbtlib
import numpy as np

TAG_TARGETS = "litematic", "litematic-1.12", "sponge-2", "sponge-3", "structure", "mcedit", "mcstructure"
TARGETS = ("bytes", "mcpack", *TAG_TARGETS)
OLD_STATES = "air", "chest[facing=east]", "skull[facing=up]", "bed", "wool[color=red]", "standing_banner"
EDGES = (0, 1, -1, 2, 3, 4, 7, 16, 127, 128, 255, 1000, 1343, 32767, 5023, 2**31 - 1, -(2**31))
ODD_VALUES = (
    *("", "minecraft:", "a[b", "mod:thing", "minecraft:air", "minecraft:structure_void", "🔥\0", "[" * 2000),
    *(0.5, float("nan"), float("inf"), -1e300, nbtlib.Long(2**63 - 1), nbtlib.Short(-1), nbtlib.Byte(-128)),
    *(
        [],
        {},
        [[]],
        [{}],
        [""],
        [1, 2],
        [0.5] * 3,
        [1] * 1100,
        nbtlib.ByteArray([]),
        nbtlib.IntArray([1, 2, 3]),
    ),
)


def sample_build() -> Any:
    from hearthwright.blocks.state import BlockState
    from hearthwright.model.build import Build
    from hearthwright.model.layout import Layout

    names = "air", "chest[facing=east]", "oak_sign", "red_bed", "oak_fence[waterlogged=true]", "white_banner"
    grid = (np.arange(12, dtype=np.uint16) % 6).reshape(2, 2, 3)
    stack = {"id": "minecraft:stone", "count": 2, "Slot": nbtlib.Byte(0)}
    rider = {"id": "minecraft:cat", "Pos": [0.5, 1.0, 0.5]}
    return Build(
        grid=grid,
        palette=tuple(map(BlockState.parse, names)),
        untouched=grid == 0,
        block_entities={
            (0, 0, 1): {"id": "minecraft:chest", "Items": [stack]},
            (0, 0, 2): {"front_text": {"messages": ['"Hello"'] * 4, "color": "red"}},
            (0, 1, 2): {"patterns": [{"color": "red", "pattern": "minecraft:cross"}]},
        },
        entities=({**rider, "id": "minecraft:painting", "TileX": 0, "facing": 1, "Passengers": [rider]},),
        layout=Layout(),
    )


def mcedit_tags() -> dict[str, Any]:
    extra = {"ench": [{"id": 16, "lvl": 1}], "display": {"Name": "x"}, "EntityTag": {"id": "Pig"}}
    stacks = [{"id": name, "Damage": 3, "tag": extra} for name in (267, "minecraft:spawn_egg", "mod:thing")]
    held = {
        54: {"id": "Chest", "Items": stacks, "CustomName": "x"},
        26: {"id": "minecraft:bed", "color": 3},
        140: {"id": "FlowerPot", "Item": 38, "Data": 1},
        144: {"id": "Skull", "SkullType": 3, "Rot": 2},
        176: {"id": "Banner", "Base": 1, "Patterns": [{"Color": 2}]},
        25: {"id": "Music", "note": 5},
        63: {"id": "Sign", "Text1": "x"},
        52: {"id": "MobSpawner", "EntityId": "Pig"},
    }
    return {
        **{"Width": 8, "Height": 3, "Length": 1, "Materials": "Alpha"},
        "Blocks": nbtlib.ByteArray(np.uint8([*held, *(54, 54, 64, 175, 85, 139, 53, 2) * 2]).view(np.int8)),
        "Data": nbtlib.ByteArray([2] * 16 + [8] * 8),
        "AddBlocks": nbtlib.ByteArray([0] * 11 + [1]),
        "SchematicaMapping": {"minecraft:chest": 54, "mod:thing": 258},
        "TileEntities": [{**tags, "x": x, "y": 0, "z": 0} for x, tags in enumerate(held.values())],
        "Entities": [{"id": "ItemFrame", "Pos": [0.5] * 3, "Facing": 1, "TileX": 9, "Item": stacks[0]}],
        **{f"WE{kind}{axis}": 1 for kind in ("Offset", "Origin") for axis in "XYZ"},
    }


@cache
def seed_file(target: str) -> bytes:
    from hearthwright.blocks.state import BlockState
    from hearthwright.formats import litematic, mcpack, mcstructure, nbt, sponge, structure
    from hearthwright.formats.writing import Options

    if target == "mcedit":
        return gzip.decompress(nbt.serialise(mcedit_tags()))
    build = sample_build()
    if target in ("mcstructure", "mcpack"):
        return (mcpack if target == "mcpack" else mcstructure).write(build, Options()).content
    if target == "litematic-1.12":
        build = replace(build, data_version=1343, palette=tuple(map(BlockState.parse, OLD_STATES)))
    module = {"litematic": litematic, "sponge": sponge, "structure": structure}[target.partition("-")[0]]
    return gzip.decompress(module.write(build, Options(schem_version=3 if "3" in target else 2)).content)


def plain(value: Any) -> Any:
    """A copy in plain dicts and lists, which take any change."""
    if hasattr(value, "rows"):
        return [{"pos": row[:3], "state": row[3]} for row in value.rows.tolist()] + plain(value.others)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def places(tree: Any) -> Iterator[tuple[Any, Any]]:
    for key in list(tree) if isinstance(tree, dict) else range(min(len(tree), 12)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


def changed_tags(target: str, choices: bytes) -> bytes:
    """Every four bytes choose a tag, a kind of change and its value."""
    from hearthwright.formats import nbt

    root = plain(nbt.parse(seed_file(target)))
    for high, low, kind, value in zip(*[iter(choices)] * 4, strict=False):
        if not (found := list(places(root))):
            break
        holder, key = found[(high << 8 | low) % len(found)]
        other_holder, other_key = found[value % len(found)]
        if kind % 6 == 0:
            del holder[key]
        elif kind % 6 == 1:
            holder[key] = plain(ODD_VALUES[value % len(ODD_VALUES)])
        elif kind % 6 == 2:
            holder[key] = plain(other_holder[other_key])
        elif isinstance(holder[key], nbtlib.Array) and len(holder[key]):
            numbers = np.array(holder[key])
            numbers.view(np.uint8)[kind // 6 % numbers.nbytes] = value
            holder[key] = type(holder[key])(numbers)
        else:
            holder[key] = EDGES[value % len(EDGES)]
    return nbt.serialise(root, bedrock=target == "mcstructure")


def changed_bytes(target: str, choices: bytes) -> bytes:
    kind = TAG_TARGETS[sum(choices[:1]) % len(TAG_TARGETS)] if target == "bytes" else target
    content = bytearray(seed_file(kind))
    for high, low, value in zip(*[iter(choices[1:])] * 3, strict=False):
        content[(high << 8 | low) % len(content)] = value
    return bytes(content)


def attempt(target: str, choices: bytes, folder: Path) -> bool:
    """Whether the changed file loaded."""
    from hearthwright import save
    from hearthwright.formats.files import load
    from hearthwright.model.errors import FileError

    try:
        content = (changed_tags if target in TAG_TARGETS else changed_bytes)(target, choices)
    except (TypeError, FileError):  # NBT cannot hold the change
        return False
    (folder / "changed").write_bytes(content)
    try:
        build = load(folder / "changed")
    except FileError:
        return False
    if build.grid.size < 1000:
        path = folder / ("again" + (".litematic", ".schem", ".nbt")[sum(choices) % 3])
        path.unlink(missing_ok=True)
        with suppress(FileError):
            save(build, path)
        if path.exists() and load(path).map(str, object).tolist() != build.map(str, object).tolist():
            raise AssertionError(f"{path.suffix} changed a block")
    return True


def main() -> None:
    import atheris

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=40)
    arguments = parser.parse_args()
    with atheris.instrument_imports(include=["hearthwright.formats", "hearthwright.translation"]):
        import hearthwright.formats.files  # noqa: F401
    with tempfile.TemporaryDirectory() as folder:
        atheris.Setup(
            [
                sys.argv[0],
                f"-max_total_time={arguments.seconds}",
                "-max_len=12",
                "-len_control=0",
                "-timeout=10",
            ],
            lambda choices: attempt(arguments.target, choices, Path(folder)),
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
