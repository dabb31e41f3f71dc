"""Saving and loading a 256x64x256 town, beside litemapy in the same run, and the cost of crafted files.

python benchmarks/files.py [--crafted]

Times are CPU seconds. Memory is read with `resource`, which Windows lacks.
"""

import argparse
import gzip
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

import nbtlib
import numpy as np

from hearthwright import save
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.formats import litematic, nbt, sponge, structure
from hearthwright.formats.files import load
from hearthwright.formats.limits import MAX_BEDROCK_CELLS, MAX_BYTES, MAX_TAGS
from hearthwright.formats.writing import Options
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def town() -> Build:
    """Ground, and hollow boxes whose every block is one of 149 at random. Above the roofs it is untouched."""
    palette = (AIR, *(registry().complete(BlockState(name)) for name in registry().names if name != "air"))
    x, y, z = np.ogrid[:256, :64, :256]
    x, z = x % 32, z % 32
    boxes = (x < 24) & (z < 24) & (y < 32) & ((x % 23 == 0) | (z % 23 == 0) | (y % 8 == 7))
    grid = (boxes | (y < 2)) * np.random.default_rng(0).integers(1, 150, (256, 64, 256), np.uint16)
    return Build(grid=grid, palette=palette[:150], untouched=np.broadcast_to(y >= 40, grid.shape))


def compare(folder: Path) -> None:
    import litemapy

    build, ours = town(), {}
    print(f"{np.count_nonzero(build.grid):,} blocks")
    for suffix in ".litematic", ".schem", ".nbt":
        path = folder / f"town{suffix}"
        saving = median(seconds(partial(save, build, path)) for _ in range(3))
        loading = median(seconds(partial(load, path)) for _ in range(3))
        ours[suffix] = saving, loading
        print(f"{suffix:11} save {saving:.3f} s, load {loading:.3f} s, {path.stat().st_size >> 10} KiB")
    read = []
    loading = seconds(lambda: read.append(litemapy.Schematic.load(str(folder / "town.litematic"))))
    saving = seconds(lambda: read[0].save(str(folder / "theirs.litematic")))
    print(f"litemapy    save {saving:.3f} s, load {loading:.3f} s")
    our_saving, our_loading = ours[".litematic"]
    print(f"Faster by: save {saving / our_saving:.0f} times, load {loading / our_loading:.0f} times")


def crafted_files() -> Iterator[tuple[str, bytes]]:
    def listed(kind: int, count: int, item: bytes) -> bytes:
        return b"\x0a\0\0\x09\0\1a" + bytes([kind]) + count.to_bytes(4) + item * count + b"\0"

    yield "unpacks past the limit", gzip.compress(bytes(MAX_BYTES * 2), 1)
    yield "2 million tags in a list", listed(10, 2_000_000, b"\0")
    yield "2 million tags in a compound", b"\x0a\0\0" + b"\x08\0\1a\0\0" * 2_000_000 + b"\0"
    yield "just under the limit of tags", listed(10, MAX_TAGS - 9, b"\0")
    yield "as many arrays", listed(7, MAX_TAGS // 5 - 9, (660).to_bytes(4) + bytes(660))
    yield "wide text", listed(8, 970, b"\xff\xff" + "🔥".encode() + b"a" * 65_531)
    yield "deep nesting", b"\x0a\0\0" * 100_000
    size = 512, 128, 512
    full = Build(grid=np.ones(size, np.uint16), palette=(AIR, BlockState("stone")))
    yield "largest .litematic", litematic.write(full, Options()).content
    yield "largest .schem", sponge.write(full, Options()).content
    part = Build(grid=full.grid[:, :11], palette=full.palette)
    yield "largest .nbt", structure.write(part, Options()).content
    layer = nbtlib.IntArray(np.zeros(MAX_BEDROCK_CELLS, np.int32))
    stone = {"default": {"block_palette": [{"name": "minecraft:stone", "states": {}}]}}
    body = {"block_indices": [layer], "palette": stone}
    root = {"format_version": 2, "size": [1, 1, MAX_BEDROCK_CELLS], "structure": body}
    yield "longest .mcstructure", nbt.serialise(root, bedrock=True)
    for name, number in ("chests", 54), ("fences", 85):
        blocks = {"Blocks": nbtlib.ByteArray(np.full(full.grid.size, number, np.int8))}
        blocks["Data"] = nbtlib.ByteArray(np.full(full.grid.size, 2, np.int8))
        sides = dict(zip(("Width", "Height", "Length"), size, strict=True))
        yield f"largest .schematic, all {name}", nbt.serialise(sides | blocks)


def measure(path: Path) -> None:
    start, outcome = process_time(), "loads"
    try:
        load(path)
    except FileError:
        outcome = "refused"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"{path.name:34} {outcome:8} {process_time() - start:5.2f} s {peak:5} MiB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crafted", action="store_true", help="time and peak memory of the worst files")
    parser.add_argument("--craft", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--measure", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure(arguments.measure)
    elif arguments.craft:
        for name, content in crafted_files():
            (arguments.craft / name).write_bytes(content)
    else:
        with tempfile.TemporaryDirectory() as folder:
            if not arguments.crafted:
                compare(Path(folder))
                return
            # A process inherits its parent's peak, so the files are made in one of their own.
            subprocess.run([sys.executable, __file__, "--craft", folder], check=True)
            for path in sorted(Path(folder).iterdir()):
                subprocess.run([sys.executable, __file__, "--measure", path], check=True)


if __name__ == "__main__":
    main()
