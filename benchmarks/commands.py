"""Counts the commands for each house against plain greedy box merging on the same cells.

python benchmarks/commands.py [FOLDER OF SCHEMATICS]
"""

import sys
import time
from pathlib import Path

import numpy as np

from hearthwright import load
from hearthwright.blocks.state import AIR
from hearthwright.cli.client import load_client
from hearthwright.commands.compiling import compile_build
from hearthwright.commands.placement import FILL_LIMIT, Stage

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def greedy_boxes(grid, cells):
    """From each cell still to do, grow along x, then z, then y. It pays no heed to a safe order."""
    left = np.where(cells, grid.astype(int), -1)
    count = 0
    for y, z, x in np.argwhere(cells.transpose(1, 2, 0)).tolist():
        if (number := left[x, y, z]) < 0:
            continue
        box = [slice(at, at + 1) for at in (x, y, z)]
        for axis in (0, 2, 1):
            while box[axis].stop < left.shape[axis]:
                larger = [*box[:axis], slice(box[axis].start, box[axis].stop + 1), *box[axis + 1 :]]
                if left[tuple(larger)].size > FILL_LIMIT or (left[tuple(larger)] != number).any():
                    break
                box = larger
        left[tuple(box)] = -1
        count += 1
    return count


def counts(build):
    """Blocks; ours and greedy without air; ours and greedy with it. Neither side counts data or entities."""
    touched = np.ones(build.size, bool) if build.untouched is None else ~build.untouched
    blocks = touched & build.map(lambda state: state != AIR)
    ours = [each for each in compile_build(build) if each.stage < Stage.DATA]
    return (
        int(blocks.sum()),
        sum(each.state != AIR for each in ours),
        greedy_boxes(build.grid, blocks),
        len(ours),
        greedy_boxes(build.grid, touched),
    )


def table(title, builds):
    """Prints a row for each build, and says whether ours never needed more, without air and with it."""
    print(f"{title:38}  blocks    ours  greedy  ours+air  greedy+air  seconds")
    rows = []
    for name, build in builds:
        rows.append(counts(build))
        start = time.process_time()
        compile_build(build)
        print("{:38}{:8}{:8}{:8}{:10}{:12}{:9.2f}".format(name, *rows[-1], time.process_time() - start))
    blocks, *totals = np.sum(rows, axis=0)
    print(
        "{:46}{:8.2f}{:8.2f}{:10.2f}{:12.2f}\n".format(
            "blocks a command", *(blocks / each for each in totals)
        )
    )
    return all(row[1] <= row[2] for row in rows), all(row[3] <= row[4] for row in rows)


def main(folders):
    met = [table("examples", ((p.stem, load_client(p).build(0)) for p in sorted(EXAMPLES.glob("*.py"))))]
    for folder in map(Path, folders):
        paths = sorted(path for path in folder.iterdir() if path.suffix in (".nbt", ".schem", ".litematic"))
        met.append(table(folder.name, ((path.stem, load(path)) for path in paths)))
    blocks, with_air = np.all(met, axis=0)
    print(f"Never more than greedy merging: {blocks} for the blocks, {with_air} with the clearing too.")
    return 0 if blocks else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
