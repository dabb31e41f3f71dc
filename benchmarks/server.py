"""Places, verifies and clears in a sandbox, over RCON on loopback with 5 ms added to each round trip.

python benchmarks/server.py [house] [castle] [examples] [clear]

The seconds at 60 ms are computed: those at 5 ms, and 55 ms more for each trip.
"""

import os
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from hearthwright import load_blueprint, save
from hearthwright.blocks.registry import registry
from hearthwright.cli.client import load_client
from hearthwright.sandbox.faults import Faults
from hearthwright.sandbox.game import Sandbox
from hearthwright.sandbox.rcon import serve
from hearthwright.server.verifying import differing
from hearthwright.server.writers import WorldEditLimits, write
from hearthwright.workshop.live.clearing import clear_region
from hearthwright.workshop.live.connecting import ServerSettings, connect
from hearthwright.workshop.live.placing import place
from hearthwright.workshop.sources import SchematicFile

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent / "examples"
NEAR, FAR = 0.005, 0.060
AT = (0, 64, 0)
SAMPLE = 300
"""The setblocks that are timed for each example. The castle's are all sent."""


@dataclass
class Cost:
    trips: int = 0
    near: float = 0
    cpu: float = 0
    """Ours and the sandbox's. Unlike the other seconds, it hardly depends on the machine's load."""

    @property
    def far(self):
        return self.near + self.trips * (FAR - NEAR)

    def __str__(self):
        return (
            f"{self.trips:7,} trips {self.near:7.2f} s at 5 ms {self.far:7.1f} s at 60 ms {self.cpu:6.2f} CPU"
        )


@contextmanager
def server(**options):
    with TemporaryDirectory() as home:
        os.environ["HEARTHWRIGHT_HOME"] = home
        sandbox = Sandbox(faults=Faults(delay=NEAR), **options)
        with serve(sandbox, port=0, password="benchmark") as port:
            settings = ServerSettings.given(host="127.0.0.1", port=port, password="benchmark", game="1.21.1")
            with connect(settings) as world:
                yield sandbox, world


@contextmanager
def timed(world):
    cost, start = Cost(), clocks(world)
    yield cost
    cost.trips, cost.near, cost.cpu = since(start, world)


def clocks(world):
    return world.trips, time.perf_counter(), time.process_time()


def since(start, world):
    return (now - then for now, then in zip(clocks(world), start, strict=True))


def told(name, cost, remark="", met=True):
    print(f"{name:32}{cost}  {remark}{'' if met else '  MISSED'}", flush=True)
    return met


def box_of(build):
    low = np.subtract(AT, build.anchor)
    return tuple(low.tolist()), tuple((low + build.size - 1).tolist())


def example(name):
    return load_client(EXAMPLES / f"{name}.py").build(0)


def block_by_block(build, most=None):
    """One setblock for each cell that has to change. Past `most`, the time is scaled from those."""
    with server() as (sandbox, world), world.loaded(box := box_of(build)):
        complete = registry().complete
        ours, theirs = (
            each.map(lambda s: str(complete(s)), object) for each in (build, sandbox.snapshot(box))
        )
        cells = np.argwhere((ours != theirs) & (True if build.untouched is None else ~build.untouched))
        cells = cells[np.argsort(cells[:, 1], kind="stable")]
        with timed(world) as cost:
            for cell in cells[:most]:
                world.run(f"setblock {' '.join(map(str, cell + box[0]))} {ours[tuple(cell)]}")
    scale = len(cells) / cost.trips
    return Cost(len(cells), cost.near * scale, cost.cpu * scale)


def placing(build, method, limits=None):
    """The cost of writing, and of then verifying."""
    with TemporaryDirectory() as folder, server(worldedit=True, folder=folder) as (sandbox, world):
        site, corner = sandbox.snapshot(box := box_of(build)), box[0]
        options = {"method": method, "folder": Path(folder), "worldedit": limits or WorldEditLimits()}
        with world.loaded(box):
            with timed(world) as cost:
                written = write(world, build, corner, existing=site, **options)
            with timed(world) as verifying:
                wrong = differing(world, build, corner)
    if written.method != method or wrong.any():
        raise SystemExit(f"{build.name} by {written.method}: {wrong.sum()} cells are wrong. {written.notes}")
    return cost, verifying


def faster(name, cost, slow, *, judged=True):
    trips, near, far = slow.trips / cost.trips, slow.near / cost.near, slow.far / cost.far
    remark = f"{trips:.0f}x in trips, {near:.0f}x at 5 ms, {far:.0f}x at 60 ms"
    return told(name, cost, remark, min(trips, near, far) > 50 or not judged)


def house():
    """Backed up, placed by fills, verified, left to settle and verified again: under 30 s."""
    for name, terrain in (
        ("stone_cottage", "flat"),
        ("red_roof_farmstead", "flat"),
        ("stone_cottage", "forest"),
    ):
        with TemporaryDirectory() as folder, server(terrain=terrain) as (_, world):
            save(example(name), path := Path(folder, "house.schem"))
            with timed(world) as cost:
                changed = place(world, SchematicFile(path), at=AT, method="fill")
        yield told(f"{name}, {terrain}", cost, f"{changed.cells:,} cells", changed.ok and cost.near < 30)


def castle():
    """Over 50 times faster than block by block, by fills and by WorldEdit."""
    build = load_blueprint(HERE / "castle.json")
    told("block by block", slow := block_by_block(build))
    for method in "fill", "worldedit":
        yield faster(method, placing(build, method)[0], slow)
    cost, _ = placing(build, "worldedit", WorldEditLimits(delay=0.2))
    faster("worldedit, 200 ms between edits", cost, slow, judged=False)


def examples(names=()):
    """By template over 50 times faster than block by block; verified in 300 trips for 10,000 blocks."""
    for name in names or sorted(path.stem for path in EXAMPLES.glob("*.py")):
        build = example(name)
        cost, verifying = placing(build, "template")
        yield faster(name, cost, block_by_block(build, SAMPLE))
        blocks = int(build.map(lambda state: state.name != "air").sum())
        rate = verifying.trips * 10_000 / blocks
        yield told("  verifying", verifying, f"{rate:.0f} trips for 10,000 of {blocks:,} blocks", rate <= 300)


def clear():
    """128x64x128 of forest, wiped, verified and recorded: under 30 s, backup aside."""
    with server(terrain="forest") as (sandbox, world):
        step, backed_up = sandbox.run, []

        def run(command):
            if command == "save-all flush":
                backed_up.append(Cost(*since(start, world)))
            return step(command)

        sandbox.run, start = run, clocks(world)
        with timed(world) as whole:
            cleared = clear_region(world, (0, 40, 0), (127, 103, 127))
    told("its backup", backup := backed_up[0])
    cost = Cost(whole.trips - backup.trips, whole.near - backup.near, whole.cpu - backup.cpu)
    remark = f"{sum(cleared.removed.values()):,} blocks, {sum(cleared.remaining.values()):,} left"
    yield told("clearing", cost, remark, cleared.ok and cost.near < 30)


def main(names):
    parts, met = {part.__name__: part for part in (house, castle, examples, clear)}, []
    for name in names or parts:
        print(f"\n{name}: {parts[name].__doc__}")
        met += parts[name]()
    if hasattr(os, "getloadavg"):
        print(f"\nLoad average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")
    print(f"{met.count(False)} of {len(met)} missed.")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
