"""Writes blocks/data/tones.txt: the mean colour of the south face of each full block.

python scripts/measure_tones.py ASSETS    (a client jar or a resource pack)
"""

import sys
from pathlib import Path

import numpy as np

import hearthwright.blocks
from hearthwright.blocks.registry import FULL_CUBE, registry
from hearthwright.blocks.state import BlockState
from hearthwright.preview.looks import Looks
from hearthwright.preview.mesh import SIDES
from hearthwright.preview.pack import open_assets


def main(assets: str) -> None:
    looks, lines = Looks(open_assets(assets)), []
    for name in sorted(registry().names):
        state = BlockState(name)
        faces = [quad for quad in looks.of(state).mesh if SIDES[quad.side] == "south"]
        if faces and registry().shape(state) == FULL_CUBE:
            pixels = faces[0].texture.pixels.reshape(-1, 4)
            mean = np.average(pixels[:, :3], axis=0, weights=pixels[:, 3] + 1e-6)
            lines.append(f"{name} {bytes(mean.round().astype(np.uint8)).hex()}\n")
    (Path(hearthwright.blocks.__file__).parent / "data" / "tones.txt").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
