"""Speed and memory, each beside a yardstick that is timed in the same run.

python benchmarks/speed.py [--audit FOLDER]

FOLDER holds `audit.py`, an independent checker whose `audit(path)` reads and judges one .litematic.
Memory is read with `resource`, which Windows lacks.
"""

import argparse
import importlib
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from math import prod
from pathlib import Path
from statistics import median
from time import perf_counter

from hearthwright import Design, Level, Roof, Site, Volume, generate, save, validate
from hearthwright.cli.client import load_client

ROOT = Path(__file__).resolve().parents[1]
SEEDS = 0, 1, 2


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def make(design: Design, components: dict | None, seed: int, path: Path) -> None:
    build = generate(design, seed, components=components)
    if not validate(build).ok:
        raise SystemExit(f"{design.name} fails its checks with seed {seed}")
    save(build, path)


def examples(path: Path, audit: Callable[[Path], object] | None) -> None:
    ours, ratios = [], []
    for client in map(load_client, sorted((ROOT / "examples").glob("*.py"))):
        work = partial(make, client.design, client.components)
        work(99, path)  # warm
        for seed in SEEDS:
            ours.append(seconds(partial(work, seed, path)))
            if audit:
                ratios.append(ours[-1] / seconds(partial(audit, path)))
    print(f"generate, validate and save: median {median(ours):.2f} s, slowest {max(ours):.2f} s")
    if ratios:
        print(f"  {median(ratios):.2f} times the audit of the same file (median of {len(ratios)})")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1 << (20 if sys.platform == "darwin" else 10)
    )
    print(f"  peak memory {peak:.0f} MB" + ", the audit's included" * bool(audit))


def scaling(path: Path) -> None:
    def timed(width: int, depth: int, storeys: int) -> tuple[int, float]:
        block = Volume(
            "block", width=width, depth=depth, levels=Level(height=4, repeat=storeys), roof=Roof(kind="gable")
        )
        design = Design("Block", volumes=block, attachments=(), site=Site(features=()))
        times = [seconds(partial(make, design, None, seed, path)) for seed in SEEDS]
        return prod((width, depth, 4 * storeys)), median(times)

    small_volume, small_time = timed(13, 9, 2)
    for shape in (13, 9, 20), (45, 26, 2), (26, 15, 6):
        volume, time = timed(*shape)
        label = "{}x{} with {} storeys".format(*shape)
        print(f"{label}: {volume / small_volume:.1f} times the volume, {time / small_time:.1f} times as long")


def start_up(path: Path) -> None:
    def run(*words: object) -> float:
        command = partial(subprocess.run, [sys.executable, *map(str, words)], check=True, capture_output=True)
        return median(seconds(command) for _ in range(5))

    bare = run("-c", "pass")
    for label, time in (
        ("hearthwright --help", run("-m", "hearthwright", "--help")),
        ("python generate.py", run(ROOT / "generate.py", "--output", path)),
    ):
        print(f"{label}: {time:.2f} s, {time / bare:.0f} times a bare Python start")


def preview(path: Path) -> None:
    from hearthwright import preview as draw

    client = load_client(ROOT / "generate.py")
    building = seconds(partial(make, client.design, None, 0, path))
    picture = partial(draw, client.build(0), path.with_suffix(".png"), view="southeast", assets="builtin")
    picture()
    time = median(seconds(picture) for _ in range(5))
    print(f"a warm 1024x768 preview: {time:.2f} s, {time / building:.1f} times the building of its house")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--audit", metavar="FOLDER")
    folder, audit = parser.parse_args().audit, None
    if folder:
        sys.path.insert(0, folder)
        audit = importlib.import_module("audit").audit
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "house.litematic"
        examples(path, audit)
        scaling(path)
        start_up(path)
        preview(path)


if __name__ == "__main__":
    main()
