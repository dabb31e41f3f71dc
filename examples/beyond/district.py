"""An old river town of 60 buildings: a market with its town hall, a church, quays and stone bridges."""

from hearthwright import District, Materials
from hearthwright.cli import run

DESIGN = District(60, materials=Materials(palette="burgher"), name="River town")

if __name__ == "__main__":
    run(DESIGN)
