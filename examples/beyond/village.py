"""A farming village of twelve buildings in rough hills, with a river through it."""

from hearthwright import Terrain, Village
from hearthwright.cli import run

DESIGN = Village(name="Millbrook", houses=12, terrain=Terrain("hills", water="river", roughness=0.8), villagers=True)

if __name__ == "__main__":
    run(DESIGN)
