"""A giant duck from a 3D model, in the model's own colours."""

from pathlib import Path

from hearthwright import Statue
from hearthwright.cli import run

DESIGN = Statue(Path(__file__).with_name("duck.ply"), height=22, name="Duck")

if __name__ == "__main__":
    run(DESIGN)
