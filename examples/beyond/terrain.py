"""A snow-capped ridge over a tarn, with a stream that steps down through spruce woods."""

from hearthwright import Terrain
from hearthwright.cli import run

DESIGN = Terrain("mountains", water=("lake", "river"), width=128, depth=128, relief=54, name="Mountain tarn")

if __name__ == "__main__":
    run(DESIGN)
