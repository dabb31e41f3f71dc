"""A hedge maze, square or round, with a fountain or a gazebo at its centre."""

from hearthwright import Garden
from hearthwright.cli import run

DESIGN = Garden("maze", width=47, elements=("topiary", "bench"))

if __name__ == "__main__":
    run(DESIGN)
