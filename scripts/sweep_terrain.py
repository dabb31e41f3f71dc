"""Hold every landform, with every water and climate, to `validate` and to a contract's rows for terrain.

python scripts/sweep_terrain.py --seeds 0:20 --side 96
"""

import argparse
import sys
from collections import Counter
from random import Random

import numpy as np
from sweeping import seed_range

from hearthwright import Build, Terrain, generate, validate
from hearthwright.blocks.kinds import TERRAIN, named
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.contract.inspect import inspect
from hearthwright.checks.rules.fluids import spilling
from hearthwright.model.contract import Row

LANDFORMS = "plains", "hills", "mountains", "canyon", "volcano"
WATERS = None, "none", "river", "lake", "coast", "island", ("river", "lake"), ("river", "coast")
WATERS += ("river", "island"), ("river", "lake", "coast", "island")
CLIMATES = None, "temperate", "boreal", "snowy", "desert", "tropical"
CONTOURS = 24


def contract(build: Build) -> list[Row]:
    """The plugin's default limits: 3 of relief in 8 samples, no straight run over 7, no block over 70%."""
    x, y, z = (side - 1 for side in build.size)
    rock = build.map(lambda state: named(state, f"{TERRAIN}|smooth_basalt"))
    core = f"{x // 4} 0 {z // 4}", f"{x - x // 4} {y} {z - z // 4}"
    commonest = np.bincount(build.grid[x // 4 : x - x // 4, 0, z // 4 : z - z // 4].ravel()).argmax()
    mix = {"palette": build.palette[commonest].name, "max_single_ratio": "0.7"}
    relief = {"sample_count": "8", "min_y_variance": "3"}
    rows = [
        Row("silhouette", {"region_a": "0 0 0", "region_b": f"{x} {y} {z}", **relief}),
        Row("block_mix_ratios", {"region_a": core[0], "region_b": core[1], **mix}),
    ]
    # The slab's four sides, then lines that start on the ground, for its shores and contours.
    lines = [(f"{x // 5} 0 {side}", f"{x - x // 5} 0 {side}") for side in (2, z - 2)]
    lines += [(f"{side} 0 {z // 5}", f"{side} 0 {z - z // 5}") for side in (2, x - 2)]
    rng = Random(0)
    for number in range(CONTOURS):
        a, b = rng.randint(0, x - 15), rng.randint(0, z - 15)
        top = np.flatnonzero(rock[a, :, b]).max(initial=0)
        lines.append((f"{a} {top} {b}", f"{a + 15 * (number % 2)} {top} {b + 15 * (1 - number % 2)}"))
    return rows + [Row("edge_irregularity", {"from": a, "to": b, "max_collinear_run": "7"}) for a, b in lines]


def broken_rows(build: Build) -> list[tuple[str, str]]:
    """A line on the ground may have no edge near it, and is then passed over. The slab's sides may not."""
    rows = contract(build)
    firm, loose = (inspect(build, part, (0, 0, 0)).findings for part in (rows[:-CONTOURS], rows[-CONTOURS:]))
    found = [*firm, *(each for each in loose if "Cannot be checked" not in each.message)]
    return [(each.rule, each.message) for each in found if each.severity == "error"]


def spills(build: Build) -> int:
    """Cells of water or lava that have an open side or floor, were the Build pasted in mid-air."""
    return sum(int(spilling(Blocks(build), fluid, in_mid_air=True).sum()) for fluid in ("water", "lava"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=seed_range, default=range(20), help="A:B for seeds A to B-1")
    parser.add_argument("--side", type=int, default=96)
    options = parser.parse_args()
    failures = Counter()
    for landform in LANDFORMS:
        for seed in options.seeds:
            water, climate = WATERS[seed % len(WATERS)], Random(f"{landform}{seed}").choice(CLIMATES)
            terrain = Terrain(landform, water=water, climate=climate, width=options.side, depth=options.side)
            build = generate(terrain, seed)
            faults = [(each.rule, each.message) for each in validate(build).findings] + broken_rows(build)
            faults += [("spill", f"{count} cells") for count in [spills(build)] if count]
            failures.update({rule for rule, _ in faults})
            for rule, message in faults[:3]:
                print(f"{landform} {water} {climate} seed {seed}: {rule}: {message}", flush=True)
    print(f"{len(LANDFORMS) * len(options.seeds)} terrains; failures: {dict(failures) or 'none'}")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
