"""An old river town of 100 buildings: a market with its town hall, a church, quays and stone bridges."""

from hearthwright import District
from hearthwright.cli import run

DESIGN = District(100, name="River town")

if __name__ == "__main__":
    run(DESIGN)
