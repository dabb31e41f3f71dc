"""A town's name in gold, on a wall."""

from hearthwright import Lettering
from hearthwright.cli import run

DESIGN = Lettering("Welcome to\nÅlesund", material="gold", name="Town sign")

if __name__ == "__main__":
    run(DESIGN)
