"""A knight in weathered copper, on a pedestal among trees."""

from hearthwright import Statue, Terrain
from hearthwright.cli import run

DESIGN = Statue(form="figure", material="copper", inscription="To the founders", name="Founder",
                terrain=Terrain("plains", water="none", relief=5, planting="groves"))

if __name__ == "__main__":
    run(DESIGN)
